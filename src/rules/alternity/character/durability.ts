import type { Marks } from '#rules/alternity/events';
import type { Result } from '#rules/alternity/run';
import { isDead, ratingsOf, type Sheet } from '#rules/alternity/sheet';
import { SCENE } from '#rules/alternity/time';
import type { Health } from '#rules/mechanics';
import { updateConsciousness } from './consciousness.ts';
import { removeFatigue } from './fatigue.ts';

const OVERFLOWING = ['stun', 'wounds', 'mortal'] as const;

/** Half of a track's excess damage overflows into the next track. Returns the damage that was marked. */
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
    if (taken > 0) marked[track] = taken;
  }
  if (Object.keys(marked).length > 0) sheet.treated = undefined;
  return marked;
}

export function settleDamage(run: Result, couldKill: boolean): void {
  if (couldKill && isDead(run.sheet)) run.events.push({ type: 'died' });
  updateConsciousness(run);
}

/** Damage restarts the `sceneEndsIn` timer. When the timer runs out, stun heals and a dying character must roll. */
export function openScene(sheet: Sheet, marked: Marks): void {
  sheet.sceneEndsIn = SCENE;
  sheet.dyingIn = undefined;
  if (marked.wounds || marked.mortal) sheet.bloodied = true;
  if (marked.mortal) sheet.firstAid = undefined;
}

/** Marks damage that does not come from a hit, so armour and secondary damage do not apply. */
export function suffer(run: Result, marks: Marks): Marks {
  const marked = mark(run, marks);
  if (Object.keys(marked).length > 0) run.events.push({ type: 'marked', marks: marked });
  settleDamage(run, marked.mortal !== undefined);
  return marked;
}

/** Returns the damage that was healed. Excess healing is lost, and the dead recover only from fatigue. */
export function restore(run: Result, { fatigue = 0, ...marks }: Marks): Marks {
  const { sheet } = run;
  const restored: Marks = {};
  for (const track of isDead(sheet) ? [] : OVERFLOWING) {
    const points = Math.min(sheet[track], marks[track] ?? 0);
    sheet[track] -= points;
    if (points > 0) restored[track] = points;
  }
  const eased = Math.min(sheet.fatigue, fatigue);
  if (Object.keys(restored).length > 0 || eased === 0) run.events.push({ type: 'restored', marks: restored });
  removeFatigue(run, fatigue);
  return eased > 0 ? { ...restored, fatigue: eased } : restored;
}

export function healthOf(sheet: Sheet): Health {
  if (sheet.unconscious) return 'down';
  const ratings = ratingsOf(sheet);
  const isPastHalf = (['stun', 'wounds', 'fatigue'] as const).some((track) => sheet[track] > ratings[track] / 2);
  if (isPastHalf || sheet.mortal > 0) return 'badly hurt';
  return sheet.stun + sheet.wounds + sheet.fatigue > 0 ? 'hurt' : 'unhurt';
}
