import { z } from 'zod';
import { differs } from '#rules/differs';
import { characterIdsIn, characterKey, type GameState } from '#rules/state';
import { checkDeadline } from '#table/deadline';
import { readState } from '#table/game/state';
import type { System } from '#table/view/system';
import { Refusal } from '#text';

/** A copy of some parts of a game's state, by key. `null` means that the character did not exist at the time. */
export type Snapshot = Record<string, unknown>;

function partsOf({ characters, ...rest }: GameState): Snapshot {
  const parts: Snapshot = rest;
  for (const character of characters) parts[characterKey(character.id)] = character;
  return parts;
}

export function snapshotOf(state: GameState, keys: readonly string[]): Snapshot {
  const parts = partsOf(state);
  return Object.fromEntries(keys.map((key) => [key, parts[key] ?? null]));
}

export function changedKeys(before: GameState, after: GameState): string[] {
  const old = partsOf(before);
  const now = partsOf(after);
  return Object.keys({ ...old, ...now }).filter((key) => differs(old[key], now[key]));
}

/** Applies snapshots to the state. If several have the same key, the last one wins. */
export function restore(system: System, state: GameState, ...snapshots: Snapshot[]): GameState {
  const parts: Snapshot = Object.assign(partsOf(state), ...snapshots);
  const ids = characterIdsIn(Object.keys(parts)).sort((a, b) => a - b);
  checkDeadline(ids.length / 5);
  try {
    return readState(system, { ...parts, characters: ids.flatMap((id) => parts[characterKey(id)] ?? []) });
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    throw new Refusal(
      issue?.path.join() === 'characters'
        ? `That cannot be put back as things stand: ${issue.message}. Rename or delete the newer character first.`
        : 'What that entry saved is damaged, so it cannot be put back. Set the numbers with /character adjust.',
    );
  }
}
