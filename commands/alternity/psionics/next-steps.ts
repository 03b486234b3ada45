import { dropButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { maxPpOf, paidFor, type Sheet } from '#rules/alternity/sheet';
import { type Button, button } from '#table';
import { maintainCommand } from './maintain.ts';

export function nextSteps(sheet: Sheet, power?: string): Button[] {
  const paid = sheet.active.filter((one) => !one.standing && (!power || one.name === power));
  const upkeep = paid.some(({ kept }) => !kept)
    ? button('Keep up', maintainCommand, { keep: true, power }, { style: 'primary' })
    : button('Maintain', maintainCommand, { power }, { purpose: 'upkeep' });
  const rests = [button('Rest', COMMANDS.recover, {}, { purpose: 'rest' })];
  if (paidFor(sheet).length === 0) rests.push(button('Sleep 8h', COMMANDS.recover, { for: '8h' }, { purpose: 'rest' }));
  return [
    ...(paid.length > 0 ? [upkeep] : []),
    ...(sheet.active.length > 0 ? [dropButton(sheet.active, power)] : []),
    ...(sheet.pp < maxPpOf(sheet) || sheet.fatigue + sheet.stun > 0 || sheet.knockedOut ? rests : []),
  ];
}
