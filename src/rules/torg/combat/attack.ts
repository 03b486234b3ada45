// Attacks, of one on one, one on many or many on one, and a power that is aimed at someone.

import { Refusal } from '../../../text/refusal.ts';
import { conditionTerms } from '../../effects.ts';
import { paired } from '../../fight/pairs.ts';
import type { Term } from '../../working.ts';
import { modifiers, sum } from '../../working.ts';
import { takeBlow } from '../character/damage.ts';
import { defenceIn, ratingIn, termOf } from '../character/skills.ts';
import { check } from '../check.ts';
import type { Event } from '../events.ts';
import type { Power } from '../power.ts';
import type { Declared, Order } from '../psionics/multi-action.ts';
import { bonusFor, rankActions, successesAmong } from '../psionics/multi-action.ts';
import type { Round } from '../psionics/round.ts';
import { ACTION_ROUND, beginRound, declaredRound, finishRound } from '../psionics/round.ts';
import { letGoIfOrdered } from '../psionics/upkeep.ts';
import type { Run } from '../run.ts';
import type { TorgScene } from '../scene.ts';
import { runOn } from '../scene.ts';
import type { Sheet } from '../sheet.ts';
import { requireConscious, resistanceOf } from '../sheet.ts';
import type { Weapon } from '../weapons.ts';
import { damageValue, isMelee } from '../weapons.ts';
import { heldDefence, rollOrOfferDefence } from './defend.ts';

export interface AttackOptions {
  modifier?: number;
  stun?: boolean;
  /** Other actions in the round. */
  actions?: number;
  order?: Order;
}

export interface Attacker {
  id: number;
  weapon: Weapon;
}

/** Plays an attacker's round. `act` makes their checks, before upkeep. */
function playRound<Value>(run: Run, weapon: Weapon, declared: Declared, act: (round: Round) => Value): Value {
  const { sheet } = run;
  requireConscious(sheet);
  const { actions = 1, later = 0 } = declared;
  const planned = declaredRound(run, actions - later);
  if (planned && later > 0) throw new Refusal('This round’s actions are declared already. Leave out actions:.');
  if (!planned && !run.fight?.paid) letGoIfOrdered(run, declared);
  if (sheet.weapons.length > 0) sheet.lastWeapon = weapon.name;
  const round = planned ?? beginRound(run, ACTION_ROUND, rankActions(sheet, declared), declared);
  const value = act(round);
  finishRound(run, round);
  return value;
}

function skillWith(sheet: Sheet, weapon: Weapon): { terms: Term[]; skilled: boolean } {
  const rating = ratingIn(sheet, weapon.skill, 'dexterity');
  return { terms: [termOf(rating), ...conditionTerms(sheet.effects)], skilled: rating.skilled };
}

/** Those who share a die go by the least skilled of them, and the weakest weapon. */
function weakest(scene: TorgScene, group: readonly Attacker[]): { terms: Term[]; skilled: boolean; damage: Term[] } {
  const members = group.map(({ id, weapon }) => {
    const { sheet } = scene.character(id);
    return { ...skillWith(sheet, weapon), damage: damageValue(weapon, sheet.strength), melee: isMelee(weapon) };
  });
  const values = members.map(({ terms }) => terms[0]?.value ?? 0);
  if (Math.max(...values) - Math.min(...values) > 1 || new Set(members.map(({ melee }) => melee)).size > 1)
    throw new Refusal(
      'To attack as one they must be within a point in skill, and all shoot or all strike. Have them attack apart.',
    );
  const least = (pick: (member: (typeof members)[number]) => Term[]): Term[] =>
    members.map(pick).toSorted((a, b) => sum(a) - sum(b))[0] ?? [];
  return {
    terms: least(({ terms }) => terms),
    skilled: members.every(({ skilled }) => skilled),
    damage: least(({ damage }) => damage),
  };
}

/** One die, for one attacker on any number of targets, or for a group on one. Without a target it only makes a total. */
function attack(
  scene: TorgScene,
  group: readonly Attacker[],
  targetIds: readonly number[],
  options: AttackOptions,
): void {
  const [lead, ...others] = group;
  if (!lead) return;
  const { modifier, stun, actions = 0, order } = options;
  const { terms, skilled, damage } = weakest(scene, group);
  const melee = isMelee(lead.weapon);
  const kind = melee ? 'melee' : 'ranged';
  const count = Math.max(1, targetIds.length);
  const declared = { actions: count + actions, later: actions, first: order === 'first' ? count : 0 };
  // The group is as slow as its busiest member.
  const busiest = Math.max(
    0,
    ...others.map(({ id, weapon }) =>
      runOn(scene, id, (run) => playRound(run, weapon, declared, ({ ranks }) => ranks.onAction(0))),
    ),
  );

  const skill = [...terms, ...modifiers({ 'many on one': bonusFor(group.length) })];
  const targets = targetIds.map((id) => scene.character(id));
  const checks = runOn(scene, lead.id, (run) =>
    playRound(run, lead.weapon, declared, ({ ranks, roll }) =>
      (targets.length > 0 ? targets : [undefined]).map((target, index) => {
        const defence = target
          ? [termOf(defenceIn(target.sheet, melee)), ...heldDefence(target.sheet, kind)]
          : [{ label: 'defence', value: 0 }];
        const against = [
          ...defence,
          ...modifiers({ 'multi-action': Math.max(busiest, ranks.onAction(index)), modifier }),
        ];
        return check(
          run,
          { kind: 'attack', power: lead.weapon.name, target: target?.id, skill, against },
          roll(skilled),
        );
      }),
    ),
  );

  for (const [index, target] of targets.entries()) {
    const made = checks[index];
    if (!made) continue;
    rollOrOfferDefence(scene, target, made, kind);
    const hits = successesAmong(group.length, made.total - (made.difficulty ?? 0));
    if (others.length > 0) made.hits = hits;
    const total = [...damage, ...modifiers({ bonus: made.bonus, 'many on one': bonusFor(hits) })];
    if (hits > 0)
      runOn(scene, target.id, (run) => takeBlow(run, { total, kind: 'physical', stun, spread: bonusFor(count) }));
  }
}

/** Those who share a target share a die, and so do the targets of one attacker. */
export function attackAll(
  scene: TorgScene,
  attackers: readonly Attacker[],
  targetIds: readonly number[],
  options: AttackOptions,
): void {
  const pairs = paired(attackers, targetIds);
  const outnumbered = attackers.length > targetIds.length && targetIds.length > 0;
  if (outnumbered)
    for (const id of targetIds)
      attack(
        scene,
        pairs.flatMap(([who, target]) => (target === id ? who : [])),
        [id],
        options,
      );
  else
    for (const one of attackers)
      attack(
        scene,
        [one],
        pairs.flatMap(([who, target]) => (who === one ? (target ?? []) : [])),
        options,
      );
}

/** What a power's use must reach: dodge against physical damage, and otherwise psionic resistance. */
export function resistanceTo({ damage }: Power, target: Sheet): Term {
  const passive =
    damage === 'physical' ? termOf(defenceIn(target, false)) : { label: 'resistance', value: resistanceOf(target) };
  const [held] = heldDefence(target, damage === 'physical' ? 'ranged' : 'psionic');
  return held ? { label: 'active defence', value: passive.value + held.value } : passive;
}

/** Lets each target of a power's use defend, unless the GM gave the DN, and then deals its damage. */
export function landUses(scene: TorgScene, power: Power, events: readonly Event[], resisted: boolean): void {
  const uses = events.filter((event) => event.type === 'check').filter(({ kind }) => kind === 'use');
  for (const use of uses) {
    if (use.target === undefined) continue;
    const target = scene.character(use.target);
    if (resisted) rollOrOfferDefence(scene, target, use, power.damage === 'physical' ? 'ranged' : 'psionic');
    const { damage: kind, stun, effect = 0 } = power;
    const total = [{ label: 'effect', value: effect }, ...modifiers({ bonus: use.bonus })];
    if (kind && use.success)
      runOn(scene, target.id, (run) => takeBlow(run, { total, kind, stun, spread: bonusFor(uses.length) }));
  }
}
