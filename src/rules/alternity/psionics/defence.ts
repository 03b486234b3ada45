import { usesOf } from '#rules/alternity/disciplines';
import type { Check } from '#rules/alternity/events';
import { lastResortFor, spendLastResort } from '#rules/alternity/pools';
import { type AlternityScene, type Character, contextOf, runOn } from '#rules/alternity/scene';
import { type Degree, oneWorse, strengthOf } from '#rules/alternity/steps';
import type { Use } from '#rules/alternity/use';
import { nth } from '#rules/dice';
import { changeMember, memberOf } from '#rules/fight/turns';
import { isTaken, type Reaction } from '#rules/reactions';
import { activate } from './activate.ts';

/** A reaction to a hit, not yet taken. `strength` is 1, 2 or 3 for an Ordinary, Good or Amazing hit. */
export type Offer = { target: Character; reaction: Reaction; strength: number };

const LOWER = 'lower';
const PARRY: Reaction = { label: 'Parry', kind: 'parry', on: 'power', draws: true, could: 'defend' };

export function lower(check: Check, to: Degree, isOnlyTarget: boolean): void {
  check.loweredFrom ??= check.degree;
  if (isOnlyTarget) check.degree = to;
}

/** Returns the hit's final degree. A target can lower it with a Last Resort, unless the attacker also spent one. */
export function lastResortOn(scene: AlternityScene, id: number, check: Check, ordinal: number, open: Offer[]): Degree {
  const target = scene.character(id);
  const from = check.degree;
  const on = nth('hit', ordinal);
  const strength = strengthOf(from);
  if (strength === 0 || check.liftedFrom || target.sheet.unconscious) return from;
  if (isTaken(scene.reactionsOf(target), { kind: LOWER, on })) {
    runOn(scene, id, (run) => {
      run.events.push({ type: 'lowered', from, to: oneWorse(from) });
      spendLastResort(run, 'defence');
    });
    return oneWorse(from);
  }
  const cost = lastResortFor(target.sheet, 'defence');
  const reaction: Reaction = { label: 'Last Resort', kind: LOWER, replaces: 'last-resort', on, could: 'remedy' };
  if (cost) open.push({ target, strength, reaction: { ...reaction, ...cost } });
  return from;
}

/** A target who was hit several times may react only to the strongest hit. */
export function offerWorst(scene: AlternityScene, open: readonly Offer[]): void {
  const worst = new Map(open.toSorted((a, b) => a.strength - b.strength).map((one) => [one.target.id, one]));
  for (const { target, reaction } of worst.values()) scene.offer(target, reaction);
}

/** Returns whether the target has parried the power. A target who could still parry is offered the button. */
export function parries(scene: AlternityScene, id: number, { shielded, subtle }: Use): boolean {
  const target = scene.character(id);
  const { powers, pp, unconscious } = target.sheet;
  if (!shielded || subtle || unconscious || pp === 0) return false;
  // A parry can borrow one action from the next round. A negative count means that the target has already borrowed.
  if ((memberOf(scene, id)?.actions ?? 0) < 0) return false;
  const [parry] = powers.flatMap((power) => usesOf(power).flatMap((use) => (use.parries ? { power, use } : [])));
  if (!parry) return false;
  if (!isTaken(scene.reactionsOf(target), PARRY)) {
    scene.offer(target, PARRY);
    return false;
  }
  const { check, ...result } = activate(target.sheet, parry, contextOf(scene, target));
  scene.apply(target, result);
  const member = memberOf(scene, id);
  if (member) changeMember(scene, id, { actions: Math.max(-1, member.actions - 1) });
  return strengthOf(check?.degree ?? 'failure') > 0;
}
