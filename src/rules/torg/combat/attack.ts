import { living } from '#rules/combat';
import { paired } from '#rules/fight/pairs';
import { changeMember } from '#rules/fight/turns';
import { conflictLineOf } from '#rules/order-of-play';
import { type Character, coverOf, idsOf } from '#rules/state';
import type { Interaction } from '#rules/torg/attributes';
import { raisesTo } from '#rules/torg/cards';
import { takeBlow } from '#rules/torg/character/damage';
import { effectTerms, ratingAgainst, ratingIn, type Score, termOf } from '#rules/torg/character/skills';
import { endConditionsOn, modifiersFrom } from '#rules/torg/conditions';
import type { Check, Event } from '#rules/torg/events';
import type { Power } from '#rules/torg/power';
import { bonusFor, successesAmong } from '#rules/torg/psionics/multi-action';
import { playRound, type Round } from '#rules/torg/psionics/round';
import { check, checksIn } from '#rules/torg/roll';
import { type Run, runOn, type TorgScene } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { isDead, isUnconscious, resistanceTerm, type Sheet } from '#rules/torg/sheet';
import { damageValue, isMelee, type Weapon } from '#rules/torg/weapons';
import { modifiers, sum, type Term } from '#rules/working';
import { listNames, Refusal } from '#text';
import { defendOrOffer, heldDefence, playCardsAgainst } from './defend.ts';
import { landInteraction, readInteraction } from './interactions.ts';

interface AttackOptions {
  modifier?: number;
  stun?: boolean;
  /** How many other actions the attacker declares for the round. */
  actions?: number;
  order?: 'first' | 'last';
  /** If set, the attacker uses this skill, such as taunt, instead of a weapon. */
  interaction?: Interaction;
}

type Attacker = { id: number; weapon: Weapon };

const COVER = [3, 5, 8];

/** Cover counts only against a ranged weapon or a power that does physical damage. */
export function coverAgainst(means: Weapon | Power, target: Pick<Character, 'position'>): number | undefined {
  const isHindered = 'skill' in means ? !isMelee(means) : means.damage === 'physical';
  return isHindered ? coverOf(target, COVER) : undefined;
}

function noteWeaponAttack(sheet: Sheet, weapon: Weapon): void {
  if (sheet.weapons.length > 0) sheet.lastWeapon = weapon.name;
  endConditionsOn(sheet, 'weapon attack');
}

function lowestSum(candidates: readonly Term[][]): Term[] {
  return candidates.reduce((lowest, terms) => (sum(terms) < sum(lowest) ? terms : lowest));
}

/** A group that attacks as one uses its lowest skill and its weakest weapon. */
function weakest(scene: TorgScene, group: Attacker[], usesWeapons: boolean): Score & { damage: Term[] } {
  const members = group.map(({ id, weapon }) => {
    const { sheet } = scene.character(id);
    const rating = ratingIn(sheet, weapon.skill);
    const onWeapon = usesWeapons ? modifiersFrom(sheet, 'onWeaponAttack') : [];
    const terms = [termOf(rating), ...effectTerms(sheet, weapon.skill), ...onWeapon];
    return { rating, terms, damage: damageValue(weapon, sheet.strength) };
  });
  const values = members.map(({ rating }) => rating.value);
  const mixesMeleeAndRanged = new Set(group.map(({ weapon }) => isMelee(weapon))).size > 1;
  const rule = 'To attack as one they must be within a point in skill, and all shoot or all strike.';
  if (Math.max(...values) - Math.min(...values) > 1 || mixesMeleeAndRanged)
    throw new Refusal(`${rule} Have them attack apart.`);
  return {
    terms: lowestSum(members.map(({ terms }) => terms)),
    skilled: members.every(({ rating }) => rating.skilled),
    attribute: members[0]?.rating.attribute,
    damage: lowestSum(members.map(({ damage }) => damage)),
  };
}

/** Under Break, a villain who lands a hit does not run. */
function noteHit(scene: TorgScene, id: number): void {
  if (conflictLineOf(scene.peek.fight, 'villains') === 'break') changeMember(scene, id, { hasHit: true });
}

function cardsOnDamage(scene: TorgScene, attackerId: number, { roll }: Check): Term[] {
  return raisesTo(scene.reactionsOf(scene.character(attackerId)), roll?.purpose ?? '', 'damage');
}

/** Resolves an attack with one die. Either one attacker has any number of targets, or a group has one target. */
function attack(scene: TorgScene, group: Attacker[], targetIds: number[], options: AttackOptions): void {
  const [lead, ...others] = group;
  if (!lead) return;
  const { modifier, stun, actions = 0, order, interaction } = options;
  const { terms, skilled, attribute, damage } = weakest(scene, group, !interaction);
  const kind = interaction ?? (isMelee(lead.weapon) ? 'melee' : 'ranged');
  const count = Math.max(1, targetIds.length);
  const declared = { actions: count + actions, later: actions, first: order === 'first' ? count : 0 };
  const playTurn = <Value>({ id, weapon }: Attacker, act: (round: Round, run: Run) => Value): Value =>
    runOn(scene, id, (run) => {
      if (!interaction) noteWeaponAttack(run.sheet, weapon);
      return playRound(run, declared, (round) => act(round, run));
    });
  // The group takes the highest multi-action modifier of any of its members.
  const othersModifier = Math.max(0, ...others.map((member) => playTurn(member, ({ ranks }) => ranks.onAction(0))));

  const skill = [...terms, ...modifiers({ 'many on one': bonusFor(group.length) })];
  const targets = targetIds.map((id) => scene.character(id));
  const checks = playTurn(lead, ({ ranks, roll }, run) =>
    (targets.length > 0 ? targets : [undefined]).map((target, index) => {
      const defence = target
        ? [termOf(ratingAgainst(target.sheet, kind)), ...heldDefence(target.sheet, kind)]
        : [{ label: 'defence', value: 0 }];
      const cover = target && !interaction ? coverAgainst(lead.weapon, target) : undefined;
      const added = modifiers({ cover, 'multi-action': Math.max(othersModifier, ranks.onAction(index)), modifier });
      const spec = { power: lead.weapon.name, target: target?.id, skill, against: [...defence, ...added], added };
      const named = { attribute, skillName: interaction };
      return check(run, { kind: interaction ? 'interaction' : 'attack', ...spec, ...named }, roll(skilled));
    }),
  );

  for (const [index, target] of targets.entries()) {
    const made = checks[index];
    if (!made) continue;
    defendOrOffer(scene, target, made, kind);
    const margin = made.isFoiled ? -1 : made.total - (made.difficulty ?? 0);
    if (interaction) {
      Object.assign(made, readInteraction(interaction, margin, settingsIn(scene.read('settings')).edition));
      if (made.results) landInteraction(scene, target.id, made.results);
      continue;
    }
    const hits = successesAmong(group.length, margin);
    if (others.length > 0) made.hits = hits;
    if (hits === 0) continue;
    for (const { id } of group.slice(0, hits)) noteHit(scene, id);
    const bonuses = modifiers({ bonus: made.bonus, 'many on one': bonusFor(hits) });
    const total = [...damage, ...bonuses, ...cardsOnDamage(scene, lead.id, made)];
    const attackers = scene.actors.length > 1 ? idsOf(group) : undefined;
    const blow = { total, kind: 'physical', stun, spread: bonusFor(count), attackers } as const;
    runOn(scene, target.id, (run) => takeBlow(run, blow));
  }
}

/** Divides the targets among the attackers. Attackers who share a target attack as one group. */
export function attackAll(scene: TorgScene, attackers: Attacker[], options: AttackOptions): void {
  const targetIds = idsOf(scene.targets);
  const pairs = paired(attackers, targetIds);
  const groupOn = (id: number): Attacker[] => pairs.filter(([, target]) => target === id).map(([who]) => who);
  const targetsOf = (one: Attacker): number[] => pairs.filter(([who]) => who === one).flatMap(([, id]) => id ?? []);
  const areGrouped = attackers.length > targetIds.length && targetIds.length > 0;
  if (areGrouped) for (const id of targetIds) attack(scene, groupOn(id), [id], options);
  else for (const attacker of attackers) attack(scene, [attacker], targetsOf(attacker), options);
}

export function interact(scene: TorgScene, interaction: Interaction, options: AttackOptions): void {
  const down = living(scene, 'targets', isDead).filter(({ sheet }) => isUnconscious(sheet));
  if (down.length > 0 && down.length === scene.targets.length)
    throw new Refusal(`${listNames(down)} would not notice, being unconscious. Pick someone else.`);
  scene.leaveOut(down);
  const weapon = { name: interaction, skill: interaction, damage: 0 };
  const attackers = scene.actors.map(({ id }) => ({ id, weapon }));
  attackAll(scene, attackers, { ...options, interaction });
}

/** The target uses dodge against a power that does physical damage, and psionic resistance against any other. */
export function resistanceTo({ damage }: Power, target: Sheet): Term {
  const resistance = { ...resistanceTerm(target), label: 'resistance' };
  const passive = damage === 'physical' ? termOf(ratingAgainst(target, 'ranged')) : resistance;
  const [held] = heldDefence(target, damage === 'physical' ? 'ranged' : 'psionic');
  return held ? { label: 'active defence', value: passive.value + held.value } : passive;
}

/** Deals a power's damage to each target that was hit. If `resisted` is true, the targets may use **Defend**. */
export function landUses(scene: TorgScene, power: Power, events: readonly Event[], resisted: boolean): void {
  const { damage: kind, stun, effect = 0 } = power;
  const uses = checksIn(events, 'use');
  for (const use of uses) {
    if (use.target === undefined) continue;
    const target = scene.character(use.target);
    if (resisted) defendOrOffer(scene, target, use, kind === 'physical' ? 'ranged' : 'psionic');
    else playCardsAgainst(scene, target, use);
    if (!kind || !use.success) continue;
    noteHit(scene, scene.actor.id);
    const cards = cardsOnDamage(scene, scene.actor.id, use);
    const total = [{ label: 'effect', value: effect }, ...modifiers({ bonus: use.bonus }), ...cards];
    runOn(scene, target.id, (run) => takeBlow(run, { total, kind, stun, spread: bonusFor(uses.length) }));
  }
}
