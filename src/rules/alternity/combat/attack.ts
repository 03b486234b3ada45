import { beginAction } from '#rules/acting';
import { bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import { type Blow, takeHit } from '#rules/alternity/character/hit';
import { check, mayTry, withSteps } from '#rules/alternity/check';
import { rangeStepsOf } from '#rules/alternity/edition';
import { stepsForTwoActions, TAUNTED, useUp } from '#rules/alternity/effects';
import type { Check } from '#rules/alternity/events';
import { LAST_RESORT, lastResortOffer } from '#rules/alternity/pools';
import { lastResortOn, lower, type Offer, offerWorst } from '#rules/alternity/psionics/defence';
import { coverSteps, distanceBetween, hardest, type Target, targetOf } from '#rules/alternity/psionics/target';
import { resistanceIfAlert } from '#rules/alternity/resistance';
import type { Run } from '#rules/alternity/run';
import { type AlternityScene, type Character, editionOf, runOn } from '#rules/alternity/scene';
import { canAct, isDead, requireConscious } from '#rules/alternity/sheet';
import { standardOf } from '#rules/alternity/skills';
import { strengthOf } from '#rules/alternity/steps';
import { able, living } from '#rules/combat';
import { nth } from '#rules/dice';
import { effectOfKind, withoutKinds } from '#rules/effects';
import { paired } from '#rules/fight/pairs';
import { isNpc } from '#rules/state';
import { modifiers, ofOpponent, type Term } from '#rules/working';
import { Refusal } from '#text';
import { blowOf, isBareHands, isRanged, rangeBand, type Wielded, weaponCheckSpec } from './weapons.ts';

export const FIRE_MODES = ['single', 'burst', 'autofire'] as const;
export const MOST_AUTOFIRE_TARGETS = 3;

interface AttackOptions {
  weapon: Wielded;
  steps?: number;
  range?: number;
  use?: (typeof FIRE_MODES)[number];
  /** The number of other actions that are taken at once with this one. */
  actions?: number;
}

type Attack = { who: Character; options: AttackOptions; targetIds: number[] };

function stepsAgainst({ sheet, edition }: Run, { weapon, range }: AttackOptions, target?: Target): Term[] {
  const band = rangeBand(sheet, weapon, range, target?.distance);
  const steps = isRanged(weapon) ? (rangeStepsOf(weapon.skill, edition)[band] ?? 0) : 0;
  const eased = steps > 0 ? modifiersOn(bonusSourcesOn(sheet), [ON.range]) : [];
  const forRange = [...modifiers({ range: steps }), ...eased];
  if (!target) return forRange;
  return [
    ...resistanceIfAlert(isRanged(weapon) ? 'dexterity' : 'strength', target.sheet, edition),
    ...ofOpponent(modifiers({ dodge: effectOfKind(target.sheet, 'dodging')?.defence })),
    ...(isRanged(weapon) ? coverSteps(target) : []),
    ...forRange,
  ];
}

/** An attack uses up the aim that helps it. In the fan revision, an aim helps only a weapon that has a range. */
function useAim(run: Run, weapon: Wielded): Term[] {
  if (run.edition === 'aaa' && !isRanged(weapon)) return [];
  const steps = modifiers({ aim: effectOfKind(run.sheet, 'aiming') && -1 });
  run.sheet.effects = withoutKinds(run.sheet.effects, 'aiming');
  return steps;
}

/**
 * Rolls one attack. Autofire makes a check for each target, all on one control die. Any other attack makes one check,
 * against the hardest target. `ordinal` counts the checks that the character has already made in this command.
 */
export function attackChecks(
  run: Run,
  options: AttackOptions,
  targets: readonly Target[],
  ordinal = 0,
  further: readonly Term[] = [],
): Check[] {
  const { sheet, edition } = run;
  const { weapon, steps, use } = options;
  const own = [
    ...modifiers({ accuracy: weapon.accuracy, weapon: weapon.steps, burst: use === 'burst' ? -1 : 0 }),
    ...useAim(run, weapon),
    ...useUp(run, TAUNTED),
    ...further,
    ...modifiers({ situation: steps }),
  ];
  if (sheet.weapons.length > 0) sheet.lastWeapon = weapon.name;
  const traits = [weapon.automatic ? ON.automatic : [], weapon.scatters ? ON.shotgun : []].flat();
  const volleys = use === 'autofire' && targets.length > 0 ? targets.map((target) => [target]) : [targets];
  const checks: Check[] = [];
  for (const [index, aimed] of volleys.entries()) {
    const added = [
      ...(aimed.length > 0 ? hardest(aimed.map((one) => stepsAgainst(run, options, one))) : stepsAgainst(run, options)),
      ...modifiers({ autofire: use === 'autofire' ? index + 1 : 0 }),
      ...own,
    ];
    const trial = withSteps(weaponCheckSpec(sheet, weapon, edition), added, ON.actions, ON.attacks, ...traits);
    const target = aimed.length === 1 ? aimed[0]?.id : undefined;
    const spec = { ...trial, target, use: weapon.name, control: checks[0]?.control };
    checks.push(check(run, spec, nth('attack', ordinal + index)));
  }
  return checks;
}

export function requireFewTargets({ length }: readonly unknown[]): void {
  if (length > MOST_AUTOFIRE_TARGETS)
    throw new Refusal(`Autofire takes ${MOST_AUTOFIRE_TARGETS} targets at most. Name fewer in target:.`);
}

/** Every refusal must come before the first die is drawn. */
function requireAllowed(scene: AlternityScene, { who, options, targetIds }: Attack): void {
  const { weapon, range, use = 'single' } = options;
  requireConscious(who.sheet);
  if (standardOf(weapon.skill).trained && !mayTry(who.sheet, weapon.skill, editionOf(scene)))
    throw new Refusal(`${weapon.name} needs a rank in ${weapon.skill}. Add one with /skill, or pick another weapon.`);
  if (use !== 'single' && !weapon.automatic)
    throw new Refusal(`${weapon.name} is not automatic. Leave out use:, or change it with /weapon automatic:true.`);
  if (use === 'autofire') requireFewTargets(targetIds);
  for (const id of targetIds) rangeBand(who.sheet, weapon, range, distanceBetween(who, scene.character(id)));
}

/** A blast or autofire is one attack on every target. Other attackers are paired with the targets in order. */
function attacksIn(scene: AlternityScene, arm: (who: Character) => AttackOptions): Attack[] {
  const attackers = able(scene, canAct).map((who) => ({ who, options: arm(who) }));
  const victims = living(scene, 'targets', isDead).map(({ id }) => id);
  const sweeping = attackers.filter(({ options }) => options.weapon.blast || options.use === 'autofire');
  const others = attackers.filter((one) => !sweeping.includes(one));
  const fight = scene.read('fight');
  if (fight && sweeping.length === 0 && victims.length > attackers.length)
    throw new Refusal(
      'In a fight, an attack is one action at one target, unless it is a blast or autofire. Name fewer.',
    );
  const single = paired(others, victims).slice(0, fight ? others.length : undefined);
  return [
    ...sweeping.map((one) => ({ ...one, targetIds: victims })),
    ...single.map(([one, id]) => ({ ...one, targetIds: id === undefined ? [] : [id] })),
  ];
}

function blowAt(scene: AlternityScene, { who, options }: Attack, id: number, strength: number): Blow {
  const { weapon, range } = options;
  const { sheet } = scene.character(who.id);
  const edition = editionOf(scene);
  const band = rangeBand(sheet, weapon, range, distanceBetween(who, scene.character(id)));
  const blow = blowOf(sheet, weapon, strength, edition, band);
  if (!isNpc(who) || !isBareHands(weapon) || edition !== 'aaa') return blow;
  // Any NPC's punch hides the target's roll to stay up. If only a benefit hid it, players would learn who has one.
  const { label = 'attacker', value = 0 } = blow.stayingUp?.[0] ?? {};
  return { ...blow, stayingUp: [{ label, value, unseen: true }] };
}

/** Each of autofire's checks can take a Last Resort of its own. */
function offerLastResorts(scene: AlternityScene, { id }: Character, checks: readonly Check[]): void {
  const who = scene.character(id);
  for (const [index, made] of checks.entries()) {
    const offer = lastResortOffer(who.sheet, made, editionOf(scene));
    const whom = scene.secret || made.target === undefined ? `target ${index + 1}` : scene.character(made.target).name;
    const kind = nth(LAST_RESORT, index);
    if (offer) scene.offer(who, { ...offer, label: `${offer.label} (on ${whom})`, kind, replaces: LAST_RESORT });
  }
}

/** Each attack deals its damage before the next is rolled. No time passes. */
export function attack(scene: AlternityScene, arm: (who: Character) => AttackOptions): void {
  const attacks = attacksIn(scene, arm);
  for (const one of attacks) requireAllowed(scene, one);
  for (const who of scene.actors) beginAction(scene, who);

  const open: Offer[] = [];
  for (const [index, one] of attacks.entries()) {
    const { who, options, targetIds } = one;
    const earlier = attacks.slice(0, index);
    const targets = targetIds.map((id) => targetOf(who, scene.character(id)));
    const attacksMade = earlier.filter((other) => other.who === who).length;
    const checks = runOn(scene, who.id, (run) =>
      attackChecks(run, options, targets, attacksMade, stepsForTwoActions(scene, run, options.actions)),
    );
    for (const [place, id] of targetIds.entries()) {
      const made = checks[place] ?? checks[0];
      if (!made) continue;
      const ordinal = earlier.filter((other) => other.targetIds.includes(id)).length;
      const degree = lastResortOn(scene, id, made, ordinal, open);
      if (degree !== made.degree) lower(made, degree, made.target === id);
      if (strengthOf(degree) === 0) continue;
      const blow = blowAt(scene, one, id, strengthOf(degree));
      if (blow.counted?.length) made.countedInDamage = blow.counted;
      const attackers = scene.actors.length > 1 ? [who.id] : undefined;
      runOn(scene, id, (run) => takeHit(run, { ordinal, attackers, ...blow }));
    }
    if (checks.length > 1) offerLastResorts(scene, who, checks);
  }
  offerWorst(scene, open);
}
