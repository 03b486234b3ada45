import type { Character } from '#rules/state';
import { presentCharacters } from '#rules/time';
import { actor, type Caller, Question, typedAs, type View } from '#table';
import { listNames } from '#text/lookup';
import { answers } from './approval.ts';
import { confirmation } from './buttons.ts';

/** Lines for a question, about those who may die in their span. Whoever types the dice has rolled already. */
export function deathWarnings(
  caller: Caller,
  spans: readonly [Character, rounds: number][],
  resting: boolean,
): string[] {
  const { call, view } = caller;
  if (view.fight || call.confirmed || typedAs(caller, 'dice') !== undefined) return [];
  const dying = spans
    .filter(([who, rounds]) => view.system.mechanics.risksDeath?.(who, rounds, resting, view.settings))
    .map(([who]) => who);
  if (dying.length === 0) return [];
  return [
    `${listNames(dying)} ${dying.length > 1 ? 'are' : 'is'} dying, and may die in that time. First aid could come first.`,
  ];
}

export function askIfDying(caller: Caller, rounds: number, resting: boolean): void {
  const [warning] = deathWarnings(caller, [[actor(caller), rounds]], resting);
  if (warning) throw new Question(warning, [confirmation('Go ahead', caller)]);
}

/** Where the death would be certain, it is for the GM to allow. */
export function askGmIfDying(caller: Caller, rounds: number): void {
  const { call, view, isGm } = caller;
  const who = actor(caller);
  const [warning] = deathWarnings(
    { ...caller, call: { ...call, confirmed: call.confirmed && isGm, options: {} } },
    [[who, rounds]],
    false,
  );
  if (!warning) return;
  if (isGm) throw new Question(warning, [confirmation('Go ahead', caller)]);
  const buttons = answers({ label: 'Go ahead', call: { ...call, confirmed: true } }, who.id);
  throw new Question(`${warning} Nothing happens until a GM goes ahead.`, buttons, { pings: view.gms });
}

/** The rounds that each character who is present would pass, to reach this time. */
export function spansUntil({ characters, system }: View, clock: number): [Character, number][] {
  return presentCharacters(characters).map((who) => [who, (clock - who.sheet.time) / system.mechanics.roundSeconds]);
}
