import { isShield } from '../../src/rules/alternity/duration.ts';
import type { Check } from '../../src/rules/alternity/events.ts';
import type { Result } from '../../src/rules/alternity/run.ts';
import { maxPpOf, type Sheet } from '../../src/rules/alternity/sheet.ts';
import { strengthOf } from '../../src/rules/alternity/steps.ts';
import type { Button } from '../../src/table/reply/button.ts';
import type { Opening } from '../../src/table/system.ts';
import { button, dropButton } from '../common/buttons.ts';

/** An hourly check comes round again, so its failure is not worth stopping the GM for. */
function worth({ degree, kind }: Check): Opening['could'] {
  if (strengthOf(degree) > 0) return degree === 'amazing' ? 'nothing' : 'improve';
  return kind === 'recovery' || kind === 'fatigue' ? 'remedy' : 'rescue';
}

export function openings({ sheet, events }: Result): Opening[] {
  const check = events.findLast((event) => event.type === 'check');
  if (!check || check.veiled || check.liftedFrom || sheet.lastResort === 0) return [];
  return [{ label: 'Last Resort', kind: 'last-resort', on: check.purpose, could: worth(check) }];
}

export function nextSteps(sheet: Sheet, power?: string): Button[] {
  const which = { ...(power && { power }) };
  const paid = sheet.running.filter(({ name }) => !isShield(name) && (!power || name === power));
  const upkeep = paid.some(({ kept }) => !kept)
    ? button('Keep up', 'maintain', { keep: true, ...which }, { style: 'primary' })
    : button('Maintain', 'maintain', which);
  return [
    ...(paid.length > 0 ? [upkeep] : []),
    ...(sheet.running.length > 0 ? [dropButton(sheet.running, power)] : []),
    ...(sheet.pp < maxPpOf(sheet) || sheet.fatigue > 0
      ? [button('Rest', 'recover'), ...(sheet.running.length > 0 ? [] : [button('Sleep 8h', 'recover', { for: '8h' })])]
      : []),
  ];
}
