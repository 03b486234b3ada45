import { conditionTerms } from '../effects.ts';
import { Refusal } from '../refusal.ts';
import type { Character } from '../state.ts';
import { isNpc } from '../state.ts';
import { sum, type Term } from '../working.ts';
import { takeStun } from './damage.ts';
import type { Check, Event } from './events.ts';
import { DEFEND } from './reactions.ts';
import { resistsActively } from './resist.ts';
import { defensiveBonus, levelOf, rollBonus } from './roll.ts';
import { type Result, resolve, type World } from './run.ts';
import type { Torg, TorgScene } from './scene.ts';
import { worldOf } from './scene.ts';
import { isUnconscious, resistanceTerm, type Sheet } from './sheet.ts';
import type { Rating } from './skills.ts';
import { termOf } from './skills.ts';
import { roundAt } from './time.ts';

export interface Attack {
  total: number;
  /** What is defended with, in place of psionic resistance. */
  rating?: Rating;
  /** What the attacker's circumstances add to the defence. */
  modifiers?: Term[];
  passive?: boolean;
  damage?: boolean;
}

/** Defends against another's total, which wins a tie. It takes no time and ignores the penalty. The unconscious are passive. */
export function defend(sheet: Sheet, attack: Attack, world: World): Result {
  return resolve(sheet, world, (run) => {
    const { rating } = attack;
    const active = !isUnconscious(sheet) && (rating !== undefined || resistsActively(run, attack.passive));
    const roll = active ? rollBonus(run, 'defence', rating?.skilled) : undefined;
    const bonus = roll ? defensiveBonus(roll.bonus) : 0;
    const skill = [
      rating ? termOf(rating) : resistanceTerm(sheet),
      ...(attack.modifiers ?? []),
      ...(roll ? conditionTerms(sheet.effects) : []),
    ];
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

/**
 * Judges a use or an attack again, with its target's active defence in place of the passive value, or else offers that
 * defence. Without a `rating` it is psionic resistance.
 */
export function allowDefence(scene: TorgScene, target: Character<Torg>, check: Check, rating?: Rating): void {
  const { sheet } = target;
  if (!scene.dice(target).spentOn(DEFEND.on).includes(DEFEND.kind)) {
    // An NPC is always offered resistance, since its absence would tell of the sheet.
    const uniform = check.kind === 'use' && isNpc(target);
    const able = (rating !== undefined || sheet.resistance !== undefined) && !isUnconscious(sheet);
    if (check.success && (able || uniform)) scene.offer(target, { ...DEFEND, uniform });
    return;
  }
  if (!rating && sheet.resistance === undefined)
    throw new Refusal('An active defence needs the psionic resistance skill, so the passive value stands.');
  const defender = defend(
    sheet,
    { total: check.total, rating, modifiers: check.against.slice(1) },
    worldOf(scene, target),
  );
  const difficulty = checkOf(defender.events, 'defence')?.total ?? 0;
  const margin = check.total - difficulty;
  Object.assign(check, {
    against: [{ label: 'defence', value: difficulty }],
    difficulty,
    success: margin >= 0,
    level: levelOf(margin),
    defended: true,
  });
  scene.apply(target, defender);
}
