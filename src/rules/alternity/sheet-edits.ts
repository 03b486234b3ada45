import { begin } from '#rules/working';
import { Refusal, without, withPower } from '#text';
import { TRACKS } from './amounts.ts';
import { markFatigue, removeFatigue, settleDamage } from './character/durability.ts';
import { giveFirstAid } from './character/healing.ts';
import { isBroadSkill, type Power } from './disciplines.ts';
import { advancementFor, titleEarnedBy } from './edition.ts';
import type { Marks } from './events.ts';
import { drop } from './psionics/time-passing.ts';
import { openScene, type Result, type RuleContext, runOnCopy } from './run.ts';
import { isDead, isDying, MOST, maxPpOf, ratingsOf, type Sheet, UNHURT } from './sheet.ts';

/** Fits the energy points to a new maximum. A character who had full energy still has full energy. */
function resizePool(before: Sheet, most: number): Pick<Sheet, 'pp' | 'ppCut'> {
  const cutFrom = before.ppCut?.to === before.pp ? before.ppCut.from : undefined;
  if (cutFrom === undefined && before.pp === maxPpOf(before)) return { pp: most, ppCut: undefined };
  const from = cutFrom ?? before.pp;
  return { pp: Math.min(from, most), ppCut: from >= most ? { from, to: most } : undefined };
}

/** Keeps the title and the advancement in step. Whichever of them has been changed decides the other. */
function settleTitle(sheet: Sheet, isAdvancementGiven: boolean): void {
  const earned = titleEarnedBy(sheet.advancement);
  if (advancementFor(earned) === advancementFor(sheet.title)) return;
  if (isAdvancementGiven) sheet.title = earned;
  else sheet.advancement = advancementFor(sheet.title);
}

export function withAdvancement(before: Sheet, points: number): Sheet {
  const sheet = { ...before, advancement: Math.min(MOST.advancement, before.advancement + points) };
  settleTitle(sheet, true);
  return sheet;
}

/** Edits the sheet. Damage stays marked even if a track becomes too short, so correcting a typo loses nothing. */
export function revise(before: Sheet, changes: Partial<Sheet>): Result {
  const result: Result = begin({ ...before, ...changes });
  const { sheet } = result;
  if (sheet.species !== before.species) sheet.speciesPick = undefined;
  if (sheet.profession !== before.profession) sheet.professionPick = undefined;
  settleTitle(sheet, changes.advancement !== undefined);
  Object.assign(sheet, resizePool(before, maxPpOf(sheet)));
  if (isDead(before) && isDying(sheet)) openScene(sheet, {});
  if (sheet.fatigue < ratingsOf(sheet).fatigue) sheet.collapseIn = undefined;
  settleDamage(result, !isDead(before));
  return result;
}

type Adjustments = Marks & { pp?: number; firstAid?: boolean };

/** Sets energy points and damage directly, for `/character adjust`. */
export function adjust(before: Sheet, changes: Adjustments, context: RuleContext): Result {
  const { pp = before.pp, firstAid, fatigue = before.fatigue } = changes;
  if (pp > maxPpOf(before))
    throw new Refusal(`The pool holds ${maxPpOf(before)} points at most. /character alternity max-pp: raises that.`);
  for (const track of Object.values(TRACKS)) {
    const rating = ratingsOf(before)[track];
    if ((changes[track] ?? 0) > rating)
      throw new Refusal(`A track stops at its rating. Give ${track}:${rating} or less.`);
  }
  return runOnCopy({ ...before, pp, ppCut: changes.pp === undefined ? before.ppCut : undefined }, context, (run) => {
    const { sheet } = run;
    const { stun = sheet.stun, wounds = sheet.wounds, mortal = sheet.mortal } = changes;
    const isRevived = isDead(sheet) && mortal < sheet.mortal;
    if (stun > sheet.stun || mortal > sheet.mortal || isRevived) openScene(sheet, {});
    if (stun > sheet.stun || wounds > sheet.wounds || mortal > sheet.mortal) sheet.treated = undefined;
    // A player or GM can undo a knockout from an Amazing hit by setting the stun.
    if (changes.stun !== undefined) sheet.knockedOut = undefined;
    Object.assign(sheet, { stun, wounds, mortal, asPhaseBegan: undefined });
    settleDamage(run, mortal !== before.mortal);
    if (firstAid && !isDying(sheet))
      throw new Refusal('First aid is recorded only for the dying. Set mortal: too, or leave it out.');
    if (firstAid !== undefined) giveFirstAid(sheet, firstAid);
    if (fatigue > sheet.fatigue) markFatigue(run, fatigue - sheet.fatigue);
    else removeFatigue(run, sheet.fatigue - fatigue);
  });
}

export function fresh(sheet: Sheet): Sheet {
  const { sceneEndsIn, dyingIn, collapseIn, convalesced, ...withoutTimers } = sheet;
  const { ppCut, knockedOut, bloodied, firstAid, treated, ...withoutInjuries } = withoutTimers;
  const { asPhaseBegan, comingRound, wasTaunted, tauntedInSecret, ...rest } = withoutInjuries;
  return { ...rest, ...UNHURT, pp: maxPpOf(sheet), active: [], effects: [], waits: [] };
}

/** Writes a discipline, or a power and its discipline, onto the sheet without charging skill points. */
export function writePower(sheet: Sheet, power: Power): Sheet {
  const disciplines = [...new Set([...sheet.disciplines, power.discipline])];
  return { ...sheet, disciplines, powers: isBroadSkill(power) ? sheet.powers : withPower(sheet, power) };
}

export function forget(sheet: Sheet, name: string): Sheet {
  const dependent = sheet.powers.find(({ discipline }) => discipline === name);
  if (dependent) throw new Refusal(`${dependent.name} needs the broad skill ${name}. Forget its specialties first.`);
  if (![...sheet.disciplines, ...sheet.powers.map((power) => power.name)].includes(name))
    throw new Refusal(`${name} comes with the species, so it stays. /character adjust species: changes that.`);
  const disciplines = sheet.disciplines.filter((discipline) => discipline !== name);
  return { ...drop(sheet, name).sheet, disciplines, powers: without(sheet.powers, name) };
}

/** Makes the character a talent if their profession, such as Diplomat, cannot otherwise have psionics. */
export function asPsionic(sheet: Sheet): Sheet {
  return ['mindwalker', 'talent', 'none'].includes(sheet.profession) ? sheet : revise(sheet, { talent: true }).sheet;
}
