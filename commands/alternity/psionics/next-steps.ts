import { button, dropButton } from '#commands/lib/buttons';
import { maxPpOf, paidFor, type Sheet } from '#rules/alternity/sheet';
import type { Button } from '#table';

export function nextSteps(sheet: Sheet, power?: string): Button[] {
  const which = { ...(power && { power }) };
  const paid = sheet.active.filter((one) => !one.standing && (!power || one.name === power));
  const upkeep = paid.some(({ kept }) => !kept)
    ? button('Keep up', 'maintain', { keep: true, ...which }, { style: 'primary' })
    : button('Maintain', 'maintain', which);
  return [
    ...(paid.length > 0 ? [upkeep] : []),
    ...(sheet.active.length > 0 ? [dropButton(sheet.active, power)] : []),
    ...(sheet.pp < maxPpOf(sheet) || sheet.fatigue + sheet.stun > 0 || sheet.knockedOut
      ? [
          button('Rest', 'recover'),
          ...(paidFor(sheet).length > 0 ? [] : [button('Sleep 8h', 'recover', { for: '8h' })]),
        ]
      : []),
  ];
}
