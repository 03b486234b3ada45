// The four tracks of damage, and the consciousness that depends on them.

import { forcedCheck } from '#rules/alternity/check';
import type { Marks } from '#rules/alternity/events';
import { absorb } from '#rules/alternity/pools';
import { endPowers, type Result, type Run } from '#rules/alternity/run';
import { isDead, isDying, ratingsOf, type Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { withoutKinds } from '#rules/effects';
import type { Health } from '#rules/mechanics';

const OVERFLOWING = ['stun', 'wounds', 'mortal'] as const;

export function collapse(run: Result): void {
  run.sheet.unconscious = true;
  run.sheet.collapseIn = undefined;
  run.events.push({ type: 'collapsed' });
  fall(run);
}

function fall(run: Result): void {
  endPowers(run, () => true, 'collapse');
  run.sheet.effects = withoutKinds(run.sheet.effects, 'aiming', 'dodging');
}

function isOut(sheet: Sheet): boolean {
  const { stun, wounds, fatigue } = ratingsOf(sheet);
  const collapsed = sheet.unconscious && sheet.fatigue >= fatigue && sheet.collapseIn === undefined;
  return isDead(sheet) || sheet.stun >= stun || sheet.wounds >= wounds || sheet.knockedOut === true || collapsed;
}

/** Call this after any change to the tracks. It knocks the character out, or wakes them once every cause is gone. */
export function updateConsciousness(run: Result): void {
  const { sheet, events } = run;
  const out = isOut(sheet);
  if (out !== sheet.unconscious && !isDead(sheet)) events.push({ type: out ? 'knocked-out' : 'woke' });
  sheet.unconscious = out;
  if (out && !sheet.asPhaseBegan) fall(run);
  if (!isDying(sheet)) Object.assign(sheet, { dyingIn: undefined, firstAid: undefined });
  if (sheet.wounds === 0) sheet.convalesced = undefined;
}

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

/** Marks damage that does not come from a hit, so armour and secondary damage do not apply. */
export function suffer(run: Result, marks: Marks): Marks {
  const marked = mark(run, marks);
  if (Object.keys(marked).length > 0) run.events.push({ type: 'marked', marks: marked });
  settleDamage(run, marked.mortal !== undefined);
  return marked;
}

/**
 * A character collapses when the fatigue track fills.
 * Passing a check delays the collapse, but more fatigue ends the delay.
 */
export function markFatigue(run: Run, points: number): void {
  const { sheet } = run;
  if (points === 0) return;
  const rating = ratingsOf(sheet).fatigue;
  const change = Math.min(points, Math.max(0, rating - sheet.fatigue));
  sheet.fatigue += change;
  if (change > 0) run.events.push({ type: 'fatigue', change });
  if (sheet.fatigue < rating || sheet.unconscious) return;
  if (sheet.collapseIn === undefined) {
    const degree = forcedCheck(run, 'collapse', 'Resolve-physical');
    sheet.collapseIn = strengthOf(degree);
    if (sheet.collapseIn > 0) return;
  }
  collapse(run);
}

export function addFatigue(run: Run, points: number): void {
  markFatigue(run, points - absorb(run, 'fatigue', points));
}

export function removeFatigue(run: Result, points: number): void {
  const { sheet, events } = run;
  const change = Math.min(points, sheet.fatigue);
  sheet.fatigue -= change;
  if (change > 0) events.push({ type: 'fatigue', change: -change });
  if (sheet.fatigue < ratingsOf(sheet).fatigue) sheet.collapseIn = undefined;
  updateConsciousness(run);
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
