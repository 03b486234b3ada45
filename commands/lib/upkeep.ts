import type { Ruleset } from '#rules/state';
import type { Seen } from '#table';
import { roundsIn, sameWord } from '#text';
import { duration, firstOf } from './phrases.ts';
import { timeSpent } from './state-lines.ts';
import type { Headline } from './verb-cards.ts';

export function upkeepRounds(span: string | undefined, roundSeconds: number): number | 'next' | undefined {
  return span !== undefined && sameWord(span, 'next') ? 'next' : roundsIn(span, roundSeconds);
}

export function upkeepHeadline<R extends Ruleset>(view: Seen<R, unknown>): Headline {
  const { name, sheet } = view.own.character;
  const { before } = view.own;
  const kept = sheet.active.map((power) => power.name);
  const lost = before.active.flatMap((power) => (kept.includes(power.name) ? [] : [power.name]));
  const some = (names: string[]): string => (names.length > 2 ? `${names.length} powers` : names.join(' and '));
  if (lost.length > 0) return { title: `${name}’s ${some(lost)} ${lost.length > 1 ? 'end' : 'ends'}`, tone: 'failure' };
  if (kept.length === 0) return { title: `${name} has a new standing order`, tone: 'info' };
  const span = sheet.time > before.time ? ` for ${timeSpent(view)}` : '';
  return { title: `${name} keeps ${some(kept)} going${span}`, tone: 'success' };
}

/** After a stretch of game time, lists the powers that ended partway through it. */
export function endingsWithin<R extends Ruleset>({ own, system }: Seen<R, unknown>): string[] {
  const { roundSeconds } = system.mechanics;
  const first = own.before.time / roundSeconds + 1;
  const last = own.character.sheet.time / roundSeconds;
  const endings = own.events.flatMap((event) => {
    const { power, round }: { power?: string; round?: number } = Object(event);
    return event.type === 'ended' && power && round && round > first && round < last ? { power, round } : [];
  });
  const when = endings.map(({ power, round }) => `${power} ended after ${duration(round - first, roundSeconds)}.`);
  const idleFrom = own.character.sheet.active.length === 0 && endings.at(-1)?.round;
  const rest = idleFrom
    ? [`The other ${duration(last - idleFrom + 1, roundSeconds)} passed with no power active.`]
    : [];
  return when.length > 0 ? [[...firstOf(when, 3), ...rest].join(' ')] : [];
}
