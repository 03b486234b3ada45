// Takes a game from format 2 to format 3. Format 1 is a subset of format 2. Running any part twice changes nothing more.

import type { Named } from '../../rules/names.ts';
import { NAME_LIMIT, named } from '../../rules/names.ts';
import type { Character, GameState } from '../../rules/state.ts';
import { CHARACTER_LIMIT, characterIdsIn, isHidden } from '../../rules/state.ts';
import type { Body } from '../journal/entry.ts';
import type { Snapshot } from '../journal/snapshot.ts';
import type { Wait } from '../post/waits.ts';
import { awaitedUsers } from '../post/waits.ts';
import { clip } from '../reply/markup.ts';
import type { System } from '../system.ts';

function upgradeCharacter({ upgrade }: System, character: Character): Character {
  return { ...character, sheet: upgrade.sheet(character.sheet) };
}

/** An old **Save** could bring back a deleted character beside a newer namesake. The one that came back gives way. */
function withDistinctNames(characters: readonly Character[]): Character[] {
  const renamed = [...characters];
  for (const [index, character] of characters.entries()) {
    const others = renamed.filter((other, at) => at !== index && !isHidden(other));
    let { name } = character;
    for (let count = 2; !isHidden(character) && named(others, name); count++)
      name = `${clip(character.name, NAME_LIMIT - 6)} (${count})`;
    renamed[index] = { ...character, name };
  }
  return renamed;
}

export function upgradeState(system: System, state: GameState): GameState {
  const characters = state.characters.map((character) => upgradeCharacter(system, character));
  return {
    ...state,
    catalogue: state.catalogue.map(system.upgrade.power),
    characters: characters.length > CHARACTER_LIMIT ? characters : withDistinctNames(characters),
  };
}

function upgradeSnapshot(system: System, snapshot: Snapshot): Snapshot {
  const upgraded = Object.entries(snapshot).map(([key, part]) => {
    if (key === 'catalogue') return [key, (part as Named[]).map(system.upgrade.power)];
    return [key, part && characterIdsIn([key]).length > 0 ? upgradeCharacter(system, part as Character) : part];
  });
  return Object.fromEntries(upgraded);
}

export function upgradeBody(system: System, body: Body): Body {
  const { before, base, replays } = body;
  return {
    ...body,
    before: before && upgradeSnapshot(system, before),
    base: base && upgradeSnapshot(system, base),
    replays: replays?.map((replay) => ({ ...replay, base: replay.base && upgradeSnapshot(system, replay.base) })),
  };
}

/** Whoever was awaited had been pinged. */
export function upgradeWait(
  state: GameState,
  wait: Omit<Wait, 'dueAt' | 'obstacle'>,
): Omit<Wait, 'dueAt' | 'obstacle'> {
  const ownerOf = (id: number): string | null => state.characters.find((one) => one.id === id)?.owner ?? null;
  return {
    ...wait,
    players: wait.players.map((player) => ({ ...player, owner: ownerOf(player.id) })),
    requests: [],
    pinged: awaitedUsers(state).map((userId) => ({ userId })),
  };
}
