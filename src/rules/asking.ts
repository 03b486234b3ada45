import type { Scene } from './scene.ts';
import type { Character, Ruleset } from './state.ts';
import { MOST_ASKED } from './state.ts';

// The rolls that the GM has asked for. Each character's are part of the state, so undo and export need no care of their own.

export function askToRoll<R extends Ruleset>(scene: Scene<R>, entry: number): void {
  for (const who of scene.actors) scene.put({ ...who, asked: [...(who.asked ?? []), entry].slice(-MOST_ASKED) });
}

/** Notes that the actors have made the roll, where it was asked for. */
export function noteAnswered<R extends Ruleset>(scene: Scene<R>, entry: number | undefined): void {
  for (const who of entry === undefined ? [] : scene.actors) {
    const asked = who.asked?.filter((one) => one !== entry);
    scene.put({ ...who, asked: asked?.length ? asked : undefined });
  }
}

export function entriesAsked(characters: readonly Character[]): number[] {
  return [...new Set(characters.flatMap(({ asked = [] }) => asked))];
}
