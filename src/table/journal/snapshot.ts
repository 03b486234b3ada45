import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../rules/refusal.ts';
import { type GameState, stateSchema } from '../state.ts';
import type { System } from '../system.ts';

/** Parts of a game's state by key, as they were at some moment. `null` is a character that did not exist. */
export type Snapshot = Record<string, unknown>;

const CHARACTER = 'character:';

export function characterKey(id: number): string {
  return `${CHARACTER}${id}`;
}

export function characterIdIn(key: string): number | undefined {
  return key.startsWith(CHARACTER) ? Number(key.slice(CHARACTER.length)) : undefined;
}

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
  if (before === after) return [];
  const [old, now] = [partsOf(before), partsOf(after)];
  return Object.keys({ ...old, ...now }).filter(
    (key) => old[key] !== now[key] && !isDeepStrictEqual(old[key], now[key]),
  );
}

/** Puts images back. Of several for one key, the last wins. */
export function restore(system: System, state: GameState, ...images: Snapshot[]): GameState {
  const parts: Snapshot = Object.assign(partsOf(state), ...images);
  const ids = Object.keys(parts).flatMap((key) => characterIdIn(key) ?? []);
  const characters = ids.sort((a, b) => a - b).flatMap((id) => parts[characterKey(id)] ?? []);
  const restored = stateSchema(system).safeParse({ ...parts, characters });
  if (restored.success) return restored.data;
  throw new Refusal(
    `That cannot be put back as things stand: ${restored.error.issues[0]?.message}. Rename or delete the newer character first.`,
  );
}
