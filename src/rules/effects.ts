// What a condition, or a power that is not the character's own, has put on a sheet. It is never added to a base number.

import { z } from 'zod';
import { NAME_LIMIT, nameSchema, sameName } from '#text/names';
import { Refusal } from '#text/refusal';
import type { Term } from './working.ts';

export const EFFECT_LIMIT = 50;
export const MOST_MODIFIER = 20;
/** The name of an `unseen` effect, wherever players may read it. */
export const UNSEEN = 'A power';

export const effectSchema = z.object({
  name: nameSchema,
  /** What the game's rules know it by. Without one, it does nothing but add its modifier. */
  kind: z.string().max(NAME_LIMIT).optional(),
  /** What a dodge adds to the defence, or to the attacker's steps. */
  defence: z.int().min(-1000).max(100_000).optional(),
  /** It lapses as this round of the fight ends. */
  lastRound: z.int().min(0).optional(),
  /** Rounds until it lapses. */
  dueIn: z.int().min(1).max(10_000_000).optional(),
  /** In a fight, it lapses when its bearer's first turn from this stage of this round is over. */
  lastTurn: z.object({ round: z.int().min(0).max(1_010_000_000), stage: z.int().min(0).max(4) }).optional(),
  /** It lapses when the fight ends. */
  forFight: z.boolean().optional(),
  /** On all of the character's checks. */
  modifier: z.int().min(-MOST_MODIFIER).max(MOST_MODIFIER).optional(),
  /** It lasts while the character with this id keeps up the power of its name. */
  from: z.int().optional(),
  /** An NPC's power or a secret roll put it there, so what it is is the GM's to tell. */
  unseen: z.boolean().optional(),
  /** The character's own secret roll put it there, so its numbers are the GM's to tell. */
  covert: z.boolean().optional(),
});
export type Effect = z.infer<typeof effectSchema>;

export interface Lapsed {
  type: 'lapsed';
  name: string;
}

interface Affected<One extends Effect> {
  sheet: { effects: One[] };
  events: { push(event: Lapsed): unknown };
}

export function labelOf({ name, unseen }: Pick<Effect, 'name' | 'unseen'>): string {
  return unseen ? UNSEEN : name;
}

/**
 * The list with this effect in place of its namesake from the same source. An unseen one stays apart, or a player could
 * sound out its name.
 */
export function withEffect<One extends Effect>(effects: readonly One[], effect: One): One[] {
  const sourceOf = (one: One): string => [one.from, one.kind, 'gives' in one, !one.unseen].join();
  const others = effects.filter((one) => !sameName(one.name, effect.name) || sourceOf(one) !== sourceOf(effect));
  if (others.length >= EFFECT_LIMIT)
    throw new Refusal(`A sheet holds ${EFFECT_LIMIT} effects at most. Make room with /condition remove:true.`);
  return [...others, effect];
}

/** The kinds that both games have, and that the shared rules read. */
type SharedKind = 'aiming' | 'dodging' | 'lost-turn';

export function effectOfKind<One extends Effect>(
  { effects }: { effects: readonly One[] },
  kind: SharedKind,
): One | undefined {
  return effects.find((effect) => effect.kind === kind);
}

export function withoutKinds<One extends Effect>(effects: One[], ...kinds: SharedKind[]): One[] {
  return effects.filter((effect) => !kinds.some((kind) => kind === effect.kind));
}

export function lapse<One extends Effect>({ sheet, events }: Affected<One>, isOver: (effect: One) => boolean): void {
  const over = sheet.effects.filter(isOver);
  for (const effect of over) events.push({ type: 'lapsed', name: labelOf(effect) });
  if (over.length > 0) sheet.effects = sheet.effects.filter((effect) => !over.includes(effect));
}

export function roundsToLapse(effects: readonly Effect[]): number {
  return Math.min(...effects.map(({ dueIn = Infinity }) => dueIn));
}

export function ageEffects<One extends Effect>(run: Affected<One>, rounds: number): void {
  if (run.sheet.effects.length === 0) return;
  lapse(run, ({ dueIn = Infinity }) => dueIn <= rounds);
  run.sheet.effects = run.sheet.effects.map((one) => (one.dueIn ? { ...one, dueIn: one.dueIn - rounds } : one));
}

export function conditionTerms(effects: readonly Effect[]): Term[] {
  return effects.flatMap((effect) => (effect.modifier ? { label: labelOf(effect), value: effect.modifier } : []));
}
