import { endPowers, type Result } from '#rules/alternity/run';
import { isDead, isDying, ratingsOf, type Sheet } from '#rules/alternity/sheet';
import { withoutKinds } from '#rules/effects';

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
