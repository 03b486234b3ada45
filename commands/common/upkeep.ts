import { lookUp } from '../../src/table/input/lookup.ts';
import { sameWord } from '../../src/table/input/options.ts';
import type { Character } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import type { Headline } from './deed.ts';
import { roundsIn, timeSpent } from './spans.ts';

export function upkeepRounds<R extends Ruleset>(turn: Turn<R>, span: string | undefined): number | 'next' | undefined {
  return span !== undefined && sameWord(span, 'next') ? 'next' : roundsIn(turn, span);
}

export function activeName<R extends Ruleset>(
  turn: Turn<R>,
  { name, sheet }: Character<R>,
  typed: string | undefined,
): string | undefined {
  if (typed === undefined) return undefined;
  return lookUp(turn.system.mechanics.active(sheet), typed, {
    what: `active power of ${name}’s`,
    advice: '/activate starts one.',
  }).name;
}

/** Leads with whether the powers lasted. */
export function upkeepHeadline<R extends Ruleset>(
  turn: Turn<R>,
  { name, sheet: before }: Character<R>,
  after: R['sheet'],
): Headline {
  const { active } = turn.system.mechanics;
  const kept = active(after).map((power) => power.name);
  const lost = active(before).flatMap((power) => (kept.includes(power.name) ? [] : [power.name]));
  const some = (names: string[]): string => (names.length > 2 ? `${names.length} powers` : names.join(' and '));
  if (lost.length > 0) return { title: `${name}’s ${some(lost)} ${lost.length > 1 ? 'end' : 'ends'}`, tone: 'failure' };
  if (kept.length === 0) return { title: `${name} has a new standing order`, tone: 'info' };
  const span = after.time > before.time ? ` for ${timeSpent(turn, before, after)}` : '';
  return { title: `${name} keeps ${some(kept)} going${span}`, tone: 'success' };
}
