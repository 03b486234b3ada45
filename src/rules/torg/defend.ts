import { Refusal } from '../refusal.ts';
import { sum, type Term } from '../working.ts';
import { takeStun } from './damage.ts';
import type { Check, Event } from './events.ts';
import { resistsActively } from './resist.ts';
import { defensiveBonus, levelOf, rollBonus } from './roll.ts';
import { type Result, resolve, type World } from './run.ts';
import { isUnconscious, resistanceTerm, type Sheet } from './sheet.ts';
import { roundAt } from './time.ts';

export interface Attack {
  total: number;
  /** What the attacker's circumstances add to the defence. */
  modifiers?: Term[];
  passive?: boolean;
  damage?: boolean;
}

/** Defends against another's total, which wins a tie. It takes no time and ignores the penalty. The unconscious are passive. */
export function defend(sheet: Sheet, attack: Attack, world: World): Result {
  return resolve(sheet, world, (run) => {
    const roll = !isUnconscious(sheet) && resistsActively(run, attack.passive) ? rollBonus(run, 'defence') : undefined;
    const bonus = roll ? defensiveBonus(roll.bonus) : 0;
    const skill = [resistanceTerm(sheet), ...(attack.modifiers ?? [])];
    const total = sum(skill) + bonus;
    const against = [{ label: 'attack', value: attack.total }];
    const verdict = { difficulty: attack.total, success: total > attack.total };
    run.events.push({
      type: 'check',
      kind: 'defence',
      round: roundAt(sheet.time),
      skill,
      roll,
      bonus,
      total,
      against,
      ...verdict,
    });
    if (attack.damage && attack.total > total) takeStun(run, attack.total - total, 'hit in defence');
  });
}

export function checkOf(events: readonly Event[], kind: Check['kind']): Check | undefined {
  return events.filter((event) => event.type === 'check' && !event.veiled).findLast((event) => event.kind === kind);
}

/** Judges a use again, with its target's active defence in place of the passive value. */
export function defendAgainstUse(
  attacker: Result,
  target: Sheet,
  world: World,
): { attacker: Result; defender?: Result } {
  const use = checkOf(attacker.events, 'use');
  if (!use) return { attacker };
  if (target.resistance === undefined)
    throw new Refusal('An active defence needs the psionic resistance skill, so the passive value stands.');
  const defender = defend(target, { total: use.total, modifiers: use.against.slice(1) }, world);
  const difficulty = checkOf(defender.events, 'defence')?.total ?? 0;
  const against = [{ label: 'defence', value: difficulty }];
  const judged: Check = {
    ...use,
    against,
    difficulty,
    success: use.total >= difficulty,
    level: levelOf(use.total - difficulty),
  };
  return {
    attacker: { ...attacker, events: attacker.events.map((event) => (event === use ? judged : event)) },
    defender,
  };
}
