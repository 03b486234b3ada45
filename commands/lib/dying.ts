import type { Character } from '../../src/rules/state.ts';
import { actor, type Caller, Question } from '../../src/table/index.ts';
import { listNames } from '../../src/text/lookup.ts';
import { confirmation } from './buttons.ts';

/** Lines for a question, about those who would roll for their lives. Whoever types the dice has rolled already. */
export function deathWarnings(
  { call, view }: Caller,
  spans: readonly [Character, rounds: number][],
  resting: boolean,
): string[] {
  if (view.fight || call.confirmed || call.options.dice !== undefined) return [];
  const dying = spans
    .filter(([{ sheet }, rounds]) => view.system.mechanics.risksDeath?.(sheet, rounds, resting))
    .map(([who]) => who);
  if (dying.length === 0) return [];
  return [
    `${listNames(dying)} ${dying.length > 1 ? 'are' : 'is'} dying, and would have to roll in that time. First aid or a Heal could come first.`,
  ];
}

export function askIfDying(caller: Caller, rounds: number, resting: boolean): void {
  const [peril] = deathWarnings(caller, [[actor(caller), rounds]], resting);
  if (peril) throw new Question(peril, [confirmation('Go ahead', caller)]);
}
