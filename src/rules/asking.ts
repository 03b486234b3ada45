import { listNames, Refusal } from '#text';
import type { Scene } from './scene.ts';
import { MOST_ASKED } from './state.ts';

// A GM's request for a roll is stored on each character who is asked. So undo and export need no extra code for it.

export function askToRoll(scene: Scene, entry: number): void {
  for (const who of scene.actors) scene.put({ ...who, asked: [...(who.asked ?? []), entry].slice(-MOST_ASKED) });
}

/** Records that the actors made the roll that the GM asked for in `entry`. Drops any actor who was not asked. */
export function noteAnswered(scene: Scene, entry: number | undefined): void {
  if (entry === undefined) return;
  const unasked = scene.actors.filter(({ asked }) => !asked?.includes(entry));
  if (unasked.length === scene.actors.length)
    throw new Refusal(`The GM did not ask ${listNames(unasked)} for that roll. Correct the request, entry ${entry}.`);
  scene.leaveOut(unasked);
  for (const who of scene.actors) {
    const asked = who.asked?.filter((other) => other !== entry);
    scene.put({ ...who, asked: asked?.length ? asked : undefined });
  }
}
