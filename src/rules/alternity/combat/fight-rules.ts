import { bonusSourcesOn, modifiersOn, ON } from '#rules/alternity/bonuses';
import { ARMOURS, WEAPONS } from '#rules/alternity/catalogue/gear';
import { restore, updateConsciousness } from '#rules/alternity/character/durability';
import { endScene } from '#rules/alternity/character/healing';
import { type CheckSpec, check, forcedCheck, skillCheckSpec } from '#rules/alternity/check';
import { actionsFrom, type Edition } from '#rules/alternity/edition';
import { HELPED, hasSecondAction, SECOND_ACTION } from '#rules/alternity/effects';
import { advance } from '#rules/alternity/psionics/time-passing';
import { armourPenalty } from '#rules/alternity/resistance';
import { beginRun, contextFrom, type Result, type Run, runOnCopy } from '#rules/alternity/run';
import { type Alternity, type AlternityScene, runOn } from '#rules/alternity/scene';
import { blankSheet, isDead, MOST, ratingsOf, type Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { PHASES, SCENE } from '#rules/alternity/time';
import { lapse } from '#rules/effects';
import { startRound } from '#rules/fight/rounds';
import type { FightRules } from '#rules/mechanics';
import type { Fight } from '#rules/order-of-play';
import { begin, sum } from '#rules/working';

const SURPRISE = 'surprise';
/** A knockout lasts the round of the hit and the next. */
const ROUNDS_OUT = 2;
/** What each profession adds to the action check's score. */
const SCORE_BONUS = { 'combat-spec': 3, 'free-agent': 2, diplomat: 1, 'tech-op': 1, mindwalker: 1, talent: 0, none: 0 };

function guard(time: number): Sheet {
  const weapons = WEAPONS.filter(({ name }) => name === '9mm charge pistol');
  const skills = [{ name: 'Pistol', score: 11 }];
  return { ...blankSheet(time), profession: 'none', pp: 0, skills, weapons, armour: ARMOURS[0] };
}

function rollToWake(run: Run): void {
  const { sheet } = run;
  const { stun, wounds } = ratingsOf(sheet);
  if (isDead(sheet) || sheet.wounds >= wounds || !(sheet.knockedOut || sheet.stun >= stun)) return;
  const strength = strengthOf(forcedCheck(run, 'wake', 'Resolve-physical'));
  if (strength === 0) return;
  sheet.knockedOut = undefined;
  restore(run, { stun: 2 * strength });
}

/** Each character in `atRisk` rolls Awareness. If anyone is surprised, the others get one action before round 1. */
export function openFight(scene: AlternityScene, opening: Omit<Fight, 'usual' | 'stages'>, atRisk: number[]): void {
  const fight = { ...opening, usual: [...PHASES], stages: [SURPRISE] };
  const notices = (run: Run): boolean =>
    !run.sheet.unconscious && strengthOf(check(run, skillCheckSpec(run, 'surprise', 'Awareness-intuition')).degree) > 0;
  const isSurprised = (id: number): boolean => atRisk.includes(id) && !runOn(scene, id, notices);
  const members = fight.members.map((one) => ({ ...one, actions: isSurprised(one.id) ? 0 : 1 }));
  if (members.every(({ actions }) => actions > 0)) startRound(scene, fight);
  else scene.write({ fight: { ...fight, members } });
}

function added(sheet: Sheet, on: string): number {
  return sum(modifiersOn(bonusSourcesOn(sheet), [on]));
}

export function actionScoreOf(sheet: Sheet): number {
  const { dexterity, intelligence, profession } = sheet;
  const base = sheet.actionCheck ?? Math.floor((dexterity + intelligence) / 2) + SCORE_BONUS[profession];
  return base + added(sheet, ON.actionScore);
}

export function actionsOf(sheet: Sheet, edition: Edition): number {
  const base = sheet.actions ?? actionsFrom(sheet, edition);
  return Math.max(0, Math.min(MOST.actions, base + added(sheet, ON.actionCount)));
}

/** Returns the index of the character's first phase. After a failed action check, that is the last phase, Marginal. */
function actionCheck(run: Run): number {
  const { sheet } = run;
  const steps = armourPenalty(sheet, run.edition);
  const score = actionScoreOf(sheet);
  const trial: CheckSpec = { kind: 'action', skill: 'Action check', score, steps, counts: [ON.actionChecks] };
  return PHASES.length - 1 - strengthOf(check(run, trial, 'action-check').degree);
}

function awaitsEndOfPhase({ asPhaseBegan, comingRound, active, effects }: Sheet): boolean {
  return asPhaseBegan !== undefined || comingRound || [...active, ...effects].some(({ starting }) => starting);
}

function endPhase(before: Sheet): Result {
  const effects = before.effects.map((one) => ({ ...one, starting: undefined }));
  const result: Result = begin({ ...before, asPhaseBegan: undefined, comingRound: undefined, effects });
  for (const power of result.sheet.active) power.starting = undefined;
  updateConsciousness(result);
  return result;
}

export const fight: FightRules<Alternity> = {
  guard,
  pending: { has: awaitsEndOfPhase, bind: endPhase },
  startRound(before, { stages, downFor = 0, late }, inputs) {
    const run = beginRun(before, contextFrom(inputs));
    const { sheet, events } = run;
    const to = stages.length - 1;
    if (stages[0] === SURPRISE) return { sheet, events, from: 0, to, actions: 1 };
    if (!sheet.unconscious)
      return { sheet, events, from: late ? 0 : actionCheck(run), to, actions: actionsOf(sheet, run.edition) };
    if (downFor >= ROUNDS_OUT) rollToWake(run);
    return { sheet, events, from: to, to, actions: 0 };
  },
  afterAction(sheet, actions) {
    const open = hasSecondAction(sheet);
    return { actions: actions > 0 ? actions - 1 : actions, open, isNextFree: open };
  },

  endRound(sheet, rounds, inputs) {
    const effects = sheet.effects.filter(({ kind }) => kind !== SECOND_ACTION.kind);
    // Restart the `sceneEndsIn` timer, so that it cannot run out during a fight.
    return advance({ ...sheet, effects, sceneEndsIn: sheet.sceneEndsIn && SCENE }, rounds, contextFrom(inputs));
  },
  // Help waits for its target to use it, so its end is told.
  asRoundEnds(sheet) {
    const result: Result = begin(sheet);
    lapse(result, ({ kind, lastRound }) => kind === HELPED.kind && lastRound !== undefined);
    return result;
  },
  endFight: (sheet, inputs) => runOnCopy(sheet, contextFrom(inputs), endScene),
};
