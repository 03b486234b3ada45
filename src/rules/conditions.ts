import { lookUp, named, Refusal, sameName } from '#text';
import { type Effect, lapse, withEffect } from './effects.ts';
import { type Duration, timerFor } from './fight/conditions.ts';
import type { Scene } from './scene.ts';

type Condition = { name: string; duration?: Duration; modifier?: number };

/** A plain condition is one that a user made up. It has no special rules and comes from no power. */
export function isPlainCondition(effect: Effect): boolean {
  return effect.from === undefined && !effect.kind && !effect.unseen && !('gives' in effect);
}

/** If the character already has the condition, an omitted duration or modifier keeps its old value. */
export function giveCondition(scene: Scene, { name, duration, modifier }: Condition): void {
  const known = scene.mechanics.conditionNamed?.(name, scene.read('settings'));
  if (known?.kind === 'dodging')
    throw new Refusal('A dodge is rolled. Use /fight do what:dodge, or give this condition another name.');
  const given = known ?? { name };
  const isSame = (one: Effect): boolean =>
    known ? one.kind === known.kind : sameName(one.name, name) && isPlainCondition(one);
  for (const who of scene.actors) {
    const { effects } = who.sheet;
    const effect = {
      ...given,
      ...effects.find(isSame),
      ...(duration && timerFor(scene.read('fight'), who.id, duration)),
      ...(modifier !== undefined && { modifier: modifier || undefined }),
    };
    scene.apply(who, { sheet: { ...who.sheet, effects: withEffect(effects, effect) }, events: [] });
  }
}

export function removeCondition(scene: Scene, typed: string, isGm: boolean): void {
  const removable = scene.actors.flatMap(({ sheet }) => sheet.effects.filter(({ unseen }) => isGm || !unseen));
  const distinct = removable.filter((one) => named(removable, one.name) === one);
  const { name } = lookUp(distinct, typed, { what: 'effect to remove' });
  for (const who of scene.actors) {
    const result = { sheet: { ...who.sheet }, events: [] };
    lapse(result, (one) => removable.includes(one) && one.name === name);
    scene.apply(who, result);
  }
}
