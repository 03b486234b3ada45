// Marking and unmarking the stun, wound and mortal tracks.

import type { Marks } from '#rules/alternity/events';
import type { Result } from '#rules/alternity/run';
import { isDead, ratingsOf, type Sheet } from '#rules/alternity/sheet';
import { SCENE } from '#rules/alternity/time';
import type { Health } from '#rules/mechanics';
import { updateConsciousness } from './consciousness.ts';
import { removeFatigue } from './fatigue.ts';

const OVERFLOWING = ['stun', 'wounds', 'mortal'] as const;

/** Each track takes its own points and half the excess of the one before. Returns what was marked. */
export function mark(run: Result, marks: Marks): Marks {
  const { sheet } = run;
  const ratings = ratingsOf(sheet);
  const marked: Marks = {};
  let excess = 0;
  for (const track of OVERFLOWING) {
    const points = (marks[track] ?? 0) + Math.floor(excess / 2);
    const taken = Math.max(0, Math.min(points, ratings[track] - sheet[track]));
    excess = points - taken;
    sheet[track] += taken;
    if (taken > 0) [marked[track], sheet.treated] = [taken, undefined];
  }
  return marked;
}

export function reckonMarks(run: Result, marked: Marks): void {
  if (marked.mortal && isDead(run.sheet)) run.events.push({ type: 'died' });
  updateConsciousness(run);
}

/** New damage opens a scene, whose end will clear the stun and call for the rolls. */
export function openScene(sheet: Sheet, marked: Marks): void {
  [sheet.sceneEndsIn, sheet.dyingIn] = [SCENE, undefined];
  if (marked.wounds || marked.mortal) sheet.bloodied = true;
  if (marked.mortal) sheet.firstAid = undefined;
}

/** Damage that is no hit: it meets no armour, and brings no secondary damage. */
export function suffer(run: Result, marks: Marks): Marks {
  const marked = mark(run, marks);
  if (Object.keys(marked).length > 0) run.events.push({ type: 'marked', marks: marked });
  reckonMarks(run, marked);
  return marked;
}

/** Any surplus is lost, and nothing helps the dead. Returns what was unmarked. */
export function restore(run: Result, { fatigue = 0, ...marks }: Marks): Marks {
  const { sheet } = run;
  const restored: Marks = {};
  for (const track of isDead(sheet) ? [] : OVERFLOWING) {
    const points = Math.min(sheet[track], marks[track] ?? 0);
    sheet[track] -= points;
    if (points > 0) restored[track] = points;
  }
  const tired = sheet.fatigue;
  if (Object.keys(restored).length > 0 || Math.min(tired, fatigue) === 0)
    run.events.push({ type: 'restored', marks: restored });
  removeFatigue(run, fatigue);
  return tired > sheet.fatigue ? { ...restored, fatigue: tired - sheet.fatigue } : restored;
}

export function healthOf(sheet: Sheet): Health {
  if (sheet.unconscious) return 'down';
  const ratings = ratingsOf(sheet);
  const isPastHalf = (['stun', 'wounds', 'fatigue'] as const).some((track) => sheet[track] > ratings[track] / 2);
  if (isPastHalf || sheet.mortal > 0) return 'badly hurt';
  return sheet.stun + sheet.wounds + sheet.fatigue > 0 ? 'hurt' : 'unhurt';
}
