import type { Ruleset } from '../../src/rules/state.ts';
import type { Seen } from '../../src/table/index.ts';
import { sameWord } from '../../src/text/names.ts';
import { roundsIn } from '../../src/text/span.ts';
import { timeSpent } from './state-lines.ts';
import type { Headline } from './verb-cards.ts';

export function upkeepRounds(span: string | undefined, roundSeconds: number): number | 'next' | undefined {
  return span !== undefined && sameWord(span, 'next') ? 'next' : roundsIn(span, roundSeconds);
}

/** Leads with whether the powers lasted. */
export function upkeepHeadline<R extends Ruleset>(view: Seen<R, unknown>): Headline {
  const [{ name, sheet }, { before }] = [view.own.character, view.own];
  const kept = sheet.active.map((power) => power.name);
  const lost = before.active.flatMap((power) => (kept.includes(power.name) ? [] : [power.name]));
  const some = (names: string[]): string => (names.length > 2 ? `${names.length} powers` : names.join(' and '));
  if (lost.length > 0) return { title: `${name}’s ${some(lost)} ${lost.length > 1 ? 'end' : 'ends'}`, tone: 'failure' };
  if (kept.length === 0) return { title: `${name} has a new standing order`, tone: 'info' };
  const span = sheet.time > before.time ? ` for ${timeSpent(view)}` : '';
  return { title: `${name} keeps ${some(kept)} going${span}`, tone: 'success' };
}
