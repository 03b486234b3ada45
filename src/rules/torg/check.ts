import { sum } from '#rules/working';
import { raisesTo } from './cards.ts';
import type { Check, CheckKind, Event } from './events.ts';
import { levelOf } from './roll.ts';
import type { BonusRoll } from './round-state.ts';
import type { Run } from './run.ts';
import type { Settings } from './settings.ts';
import { roundAt } from './time.ts';

export type CheckSpec = Pick<
  Check,
  'kind' | 'power' | 'target' | 'skill' | 'skillName' | 'attribute' | 'against' | 'added'
>;

/** A tie normally succeeds. With `ties: fail`, activation and keep-ready checks must beat the DN. */
export function marginNeeded(kind: CheckKind, settings: Settings): number {
  return (kind === 'activation' || kind === 'keep-ready') && settings.ties === 'fail' ? 1 : 0;
}

export function check(run: Run, spec: CheckSpec, roll: BonusRoll): Check {
  const skill = [...spec.skill, ...raisesTo(run.reactions, roll.purpose, spec.attribute)];
  const total = sum(skill) + roll.bonus;
  const event: Check = {
    type: 'check',
    ...spec,
    skill,
    round: roundAt(run.sheet.time),
    roll,
    bonus: roll.bonus,
    total,
  };
  if (spec.against.length > 0) {
    event.difficulty = sum(spec.against);
    event.success = total - event.difficulty >= marginNeeded(spec.kind, run.settings);
    if (event.success) event.level = levelOf(total - event.difficulty);
  }
  run.events.push(event);
  return event;
}

export function checkOf(events: readonly Event[], kind: Check['kind']): Check | undefined {
  return events.filter((event) => event.type === 'check').findLast((event) => event.kind === kind);
}
