// Conditions and powers put effects on a sheet. Checks read the effects, so the sheet's base numbers never change.

import { z } from 'zod';
import { NAME_LIMIT, nameSchema, Refusal, sameName } from '#text';
import type { Term } from './working.ts';

export const EFFECT_LIMIT = 50;
export const MOST_MODIFIER = 20;

export const effectSchema = z.object({
  name: nameSchema,
  /** Identifies an effect that has special rules. An effect with no kind only adds its modifier. */
  kind: z.string().max(NAME_LIMIT).optional(),
  /** A dodge's bonus. Torg adds it to the defence, and Alternity adds it to the attacker's steps. */
  defence: z.int().min(-1000).max(100_000).optional(),
  /** The effect ends when this round of the fight does. */
  lastRound: z.int().min(0).optional(),
  /** Rounds until the effect ends. */
  dueIn: z.int().min(1).max(10_000_000).optional(),
  /** The effect ends after the character's first turn at or after this point in the fight. */
  lastTurn: z.object({ round: z.int().min(0).max(1_010_000_000), stage: z.int().min(0).max(4) }).optional(),
  forFight: z.boolean().optional(),
  /** Applies to all of the character's checks. */
  modifier: z.int().min(-MOST_MODIFIER).max(MOST_MODIFIER).optional(),
  /** The id of the character whose running power sustains the effect. The power and the effect share a name. */
  from: z.int().optional(),
  /** The id of the character who gave the effect, if the effects of several such characters add up. */
  by: z.int().optional(),
  /** The effect came from an NPC's power or a secret roll, so only the GM may see its name. */
  unseen: z.boolean().optional(),
  /** The character made the effect with a secret roll. Only the GM sees its numbers, which would give the roll away. */
  covert: z.boolean().optional(),
});
export type Effect = z.infer<typeof effectSchema>;

export type Lapsed = { type: 'lapsed'; name: string };

type Bearer<One = Effect> = { effects: readonly One[] };
type Affected<One> = { sheet: { effects: One[] }; events: { push(event: Lapsed): unknown } };

/** The name by which players know the effect. */
export function labelOf({ name, unseen }: Pick<Effect, 'name' | 'unseen'>): string {
  return unseen ? 'A power' : name;
}

/** An unseen effect never matches a visible one. Otherwise a player could test guesses at its name. */
function isSameEffect(a: Effect, b: Effect): boolean {
  const isSameSource = a.from === b.from && a.by === b.by && a.kind === b.kind && 'gives' in a === 'gives' in b;
  return isSameSource && Boolean(a.unseen) === Boolean(b.unseen) && sameName(a.name, b.name);
}

/** Adds an effect. It replaces any effect that has the same name and source. */
export function withEffect<One extends Effect>(effects: readonly One[], effect: One): One[] {
  const others = effects.filter((other) => !isSameEffect(other, effect));
  if (others.length >= EFFECT_LIMIT)
    throw new Refusal(`A sheet holds ${EFFECT_LIMIT} effects at most. Make room with /condition remove:true.`);
  return [...others, effect];
}

type SharedKind = 'aiming' | 'dodging' | 'lost-turn';

export function effectOfKind<One extends Effect>(sheet: Bearer<One>, kind: SharedKind): One | undefined {
  return sheet.effects.find((effect) => effect.kind === kind);
}

/** Aims do not add up, but one that is about to end can be renewed. */
export function mayAim(sheet: Bearer): boolean {
  const aim = effectOfKind(sheet, 'aiming');
  return !aim || aim.lastTurn !== undefined;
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
