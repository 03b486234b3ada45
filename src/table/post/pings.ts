import { awaitedIn, turnOf } from '../../rules/fight.ts';
import type { GameState } from '../../rules/state.ts';

/** Those who have come to be awaited: players, and the GMs for their NPCs or a round that is played out. `spared` characters will be played for. */
export function newlyAwaited(before: GameState, state: GameState, spared: readonly number[]): string[] {
  const { fight, characters, gms } = state;
  if (!fight) return [];
  const same = before.fight && turnOf(before.fight) === turnOf(fight) ? before.fight : undefined;
  const usersOf = (ids: readonly number[]): string[] =>
    characters.flatMap(({ id, owner }) => (ids.includes(id) ? (owner ?? gms) : []));
  const awaited = awaitedIn(fight).map(({ id }) => id);
  if (awaited.length === 0) return same ? [] : gms;
  const already = usersOf(same ? awaitedIn(same).map(({ id }) => id) : []);
  return usersOf(awaited.filter((id) => !spared.includes(id))).filter((userId) => !already.includes(userId));
}
