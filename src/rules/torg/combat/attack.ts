// Attacks, of one on one, one on many or many on one, and a power that is aimed at someone.

import { living } from '#rules/combat';
import { paired } from '#rules/fight/pairs';
import { type Character, coverOf } from '#rules/state';
import type { Interaction } from '#rules/torg/attributes';
import { takeBlow } from '#rules/torg/character/damage';
import { defenceIn, effectTerms, ratingIn, termOf } from '#rules/torg/character/skills';
import { check } from '#rules/torg/check';
import { CONDITIONS, conditionsOn, endConditionsOn } from '#rules/torg/conditions';
import type { Event } from '#rules/torg/events';
import type { Power } from '#rules/torg/power';
import { bonusFor, type Declared, successesAmong } from '#rules/torg/psionics/multi-action';
import type { Round } from '#rules/torg/psionics/round';
import { playRound } from '#rules/torg/psionics/upkeep';
import type { Run } from '#rules/torg/run';
import { runOn, type TorgScene } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { isDead, isUnconscious, resistanceOf, type Sheet } from '#rules/torg/sheet';
import { damageValue, isMelee, type Weapon } from '#rules/torg/weapons';
import { modifiers, sum, type Term } from '#rules/working';
import { listNames } from '#text/lookup';
import { Refusal } from '#text/refusal';
import { defendOrOffer, heldDefence, ratingAgainst } from './defend.ts';
import { landInteraction, readInteraction } from './interaction.ts';

export interface AttackOptions {
  modifier?: number;
  stun?: boolean;
  /** Other actions in the round. */
  actions?: number;
  order?: 'first' | 'last';
  /** It is made with this skill, and no weapon. */
  interaction?: Interaction;
}

export interface Attacker {
  id: number;
  weapon: Weapon;
}

const COVER = [3, 5, 8];

/** Cover hinders ranged weapons, and powers that do physical damage. */
export function coverAgainst(means: Weapon | Power, target: Pick<Character, 'position'>): number | undefined {
  const isHindered = 'skill' in means ? !isMelee(means) : means.damage === 'physical';
  return isHindered ? coverOf(target, COVER) : undefined;
}

/** An attacker's round. A weapon attack uses up an aim. */
function playAttack<Value>(
  run: Run,
  weapon: Weapon | undefined,
  declared: Declared,
  act: (round: Round) => Value,
): Value {
  const { sheet } = run;
  if (weapon && sheet.weapons.length > 0) sheet.lastWeapon = weapon.name;
  if (weapon) endConditionsOn(sheet, 'weapon attack');
  return playRound(run, declared, act);
}

function skillWith(sheet: Sheet, { skill }: Weapon, aims: boolean): { terms: Term[]; skilled: boolean } {
  const rating = ratingIn(sheet, skill);
  const aim = (aims ? conditionsOn(sheet) : []).flatMap(({ name, onWeaponAttack }) =>
    modifiers({ [name === CONDITIONS.aiming.name ? 'aim' : name]: onWeaponAttack }),
  );
  return { terms: [termOf(rating), ...effectTerms(sheet, skill), ...aim], skilled: rating.skilled };
}

/** Those who share a die go by the least skilled of them, and the weakest weapon. */
function weakest(
  scene: TorgScene,
  group: readonly Attacker[],
  aims: boolean,
): { terms: Term[]; skilled: boolean; damage: Term[] } {
  const members = group.map(({ id, weapon }) => {
    const { sheet } = scene.character(id);
    return { ...skillWith(sheet, weapon, aims), damage: damageValue(weapon, sheet.strength), melee: isMelee(weapon) };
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
  const { modifier, stun, actions = 0, order, interaction } = options;
  const { terms, skilled, damage } = weakest(scene, group, !interaction);
  const kind = interaction ?? (isMelee(lead.weapon) ? 'melee' : 'ranged');
  const count = Math.max(1, targetIds.length);
  const declared = { actions: count + actions, later: actions, first: order === 'first' ? count : 0 };
  // The group is as slow as its busiest member.
  const busiest = Math.max(
    0,
    ...others.map(({ id, weapon }) =>
      runOn(scene, id, (run) =>
        playAttack(run, interaction ? undefined : weapon, declared, ({ ranks }) => ranks.onAction(0)),
      ),
    ),
  );

  const skill = [...terms, ...modifiers({ 'many on one': bonusFor(group.length) })];
  const targets = targetIds.map((id) => scene.character(id));
  const checks = runOn(scene, lead.id, (run) =>
    playAttack(run, interaction ? undefined : lead.weapon, declared, ({ ranks, roll }) =>
      (targets.length > 0 ? targets : [undefined]).map((target, index) => {
        const defence = target
          ? [termOf(ratingAgainst(target.sheet, kind)), ...heldDefence(target.sheet, kind)]
          : [{ label: 'defence', value: 0 }];
        const cover = target && !interaction ? coverAgainst(lead.weapon, target) : undefined;
        const added = modifiers({ cover, 'multi-action': Math.max(busiest, ranks.onAction(index)), modifier });
        const against = [...defence, ...added];
        return check(
          run,
          {
            kind: interaction ? 'interaction' : 'attack',
            power: lead.weapon.name,
            target: target?.id,
            skill,
            against,
            added,
          },
          roll(skilled),
        );
      }),
    ),
  );

  for (const [index, target] of targets.entries()) {
    const made = checks[index];
    if (!made) continue;
    defendOrOffer(scene, target, made, kind, scene.reactionsOf(target));
    const margin = made.total - (made.difficulty ?? 0);
    if (interaction) {
      Object.assign(made, readInteraction(interaction, margin, settingsIn(scene.read('settings')).edition));
      if (made.results) landInteraction(scene, target.id, made.results);
      continue;
    }
    const hits = successesAmong(group.length, margin);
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

/** Everyone who can makes the interaction attack, on those who are awake to it. */
export function interact(scene: TorgScene, interaction: Interaction, options: AttackOptions): void {
  const down = living(scene, 'targets', isDead).filter(({ sheet }) => isUnconscious(sheet));
  if (down.length > 0 && down.length === scene.targets.length)
    throw new Refusal(`${listNames(down)} would not notice, being unconscious. Pick someone else.`);
  scene.leaveOut(down);
  const weapon = { name: interaction, skill: interaction, damage: 0 };
  attackAll(
    scene,
    scene.actors.map(({ id }) => ({ id, weapon })),
    scene.targets.map(({ id }) => id),
    { ...options, interaction },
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
    const defence = power.damage === 'physical' ? 'ranged' : 'psionic';
    if (resisted) defendOrOffer(scene, target, use, defence, scene.reactionsOf(target));
    const { damage: kind, stun, effect = 0 } = power;
    const total = [{ label: 'effect', value: effect }, ...modifiers({ bonus: use.bonus })];
    if (kind && use.success)
      runOn(scene, target.id, (run) => takeBlow(run, { total, kind, stun, spread: bonusFor(uses.length) }));
  }
}
