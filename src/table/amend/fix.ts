// `/fix` plays an entry again with a corrected call, or with the same call on sheets that have since been edited.

import { differs } from '#rules/differs';
import { NOBODY } from '#rules/scene';
import { characterIdsIn, characterKey, dependsOn, EVERYONE, type GameState, isHidden, isNpc } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import { type Action, type Caller, intentOf, typedAs } from '#table/action/action';
import { actorsIn, type Call, namesOfRoles, omit, pick, type StoredCall, targetsIn, withCharacters } from '#table/call';
import { type Button, type Outcome, Question, Stale } from '#table/card/card';
import { keysUsedBy } from '#table/journal/entry';
import type { OpenGame } from '#table/journal/open-game';
import { rewind, type Step } from '#table/journal/timeline';
import { callWithIds } from '#table/play/perform';
import { viewOf } from '#table/view/view';
import { orRefusal, Refusal } from '#text';
import { amend, replayerFor } from './amend.ts';
import type { AmendmentWording } from './announce.ts';
import { idsMadeBy, type ReplayableGame, type Replayer, type Revision } from './replay.ts';

/** Turns an entry's call into the corrected call. */
export type Correct = (call: Call, number: EntryNumber, rolled: boolean) => Correction;

interface Correction {
  call: Call;
  /** The `/fix` call itself. If the correction raises a question, the question's buttons repeat this call. */
  asking: Call;
  wording: AmendmentWording;
}

function changedOptions({ options: old }: Call, { options: now }: Call): string[] {
  return Object.keys({ ...old, ...now }).filter((name) => old[name] !== now[name]);
}

function changesAudience(open: OpenGame, steps: readonly Step[]): boolean {
  const before = rewind(open, steps).state;
  const after = rewind(open, steps.slice(1)).state;
  return before.characters.some((old) => {
    const now = after.characters.find(({ id }) => id === old.id) ?? old;
    return isNpc(old) !== isNpc(now) || isHidden(old) !== isHidden(now);
  });
}

/**
 * A roll is often wrong because a sheet was wrong. This finds the later edits to the sheets in `ids`, so that the roll
 * can be replayed with those edits.
 * It leaves out an edit that hides a character or makes them an NPC. Unless `evenAfterPlay` is set, it also leaves out
 * an edit that came after another action had used the sheet.
 */
function correctionsSince({ open, steps }: Replayer, ids: readonly number[], evenAfterPlay: boolean): Step[] {
  const [first, ...later] = steps;
  const made = new Set(idsMadeBy(first).map(characterKey));
  const movable = new Set(ids.map(characterKey));
  const ahead: Step[] = [];
  for (const [index, step] of later.entries()) {
    if (step.origin.kind !== 'edit') {
      if (!evenAfterPlay) for (const key of movable) if (dependsOn(step.uses, new Set([key]))) movable.delete(key);
    } else if (dependsOn(step.writes, movable)) {
      const stays = dependsOn(step.writes, made) || changesAudience(open, later.slice(index));
      if (stays) for (const key of step.writes) movable.delete(key);
      else ahead.push(step);
    }
  }
  return ahead;
}

/**
 * The corrected command has asked the user a question. This changes the question's buttons to run /fix again with the
 * answer added. Returns undefined if none of the buttons gives an answer that /fix can take.
 */
function askedByFix(question: Question, corrected: Call, fixCall: Call): Question | undefined {
  const buttons = question.buttons.flatMap((button) => {
    const { anyway } = button.call;
    const answers = Object.entries(pick(button.call.options, ...changedOptions(corrected, button.call)));
    if (answers.length === 0 && !anyway) return [];
    // Pass the answers as text, which every option of /fix accepts.
    const added = Object.fromEntries(answers.map(([name, value]) => [name, String(value)]));
    return { ...button, call: { ...fixCall, anyway, options: { ...fixCall.options, ...added } } };
  });
  return buttons.length > 0 ? new Question(question.message, buttons) : undefined;
}

/** Resolves the corrected call's names to ids. A question, such as which Guard is meant, is asked by the /fix. */
function aimAgain(action: Action, caller: Caller, fixCall: Call): StoredCall {
  try {
    return callWithIds(action, caller);
  } catch (error) {
    if (!(error instanceof Question)) throw error;
    const question = askedByFix(error, caller.call, fixCall);
    if (question) throw question;
    const confirmation = error.buttons.find(({ call }) => call.confirmed);
    if (!confirmation || caller.call.confirmed) throw new Refusal(error.message);
    const goAhead: Button = { label: 'Go ahead', style: 'danger', call: { ...fixCall, confirmed: true } };
    if (!fixCall.confirmed) throw new Question(error.message, [goAhead]);
    return aimAgain(action, { ...caller, call: confirmation.call }, fixCall);
  }
}

/** Runs the command's `check` on the old game state. Skips any question that `/fix` has no way to answer. */
function checkAsThen(action: Action, caller: Caller, fixCall: Call, hasNewSheets: boolean): void {
  const stored = { call: caller.call, reactions: [] };
  const refusal = orRefusal(() => action.check?.(caller, intentOf(action, stored, caller.userId, caller.number)));
  if (!(refusal instanceof Refusal)) return;
  const question = refusal instanceof Question && askedByFix(refusal, caller.call, fixCall);
  if (question) throw question;
  // The check ran on the old sheets. If the replay will use edited sheets, the replay decides.
  if (!(refusal instanceof Question || refusal instanceof Stale || hasNewSheets)) throw refusal;
}

/**
 * When the GM corrects a request for rolls, the same correction applies to each roll made in answer.
 * If a roll overrode one of the request's options, the roll keeps its own value.
 */
function answerTo({ specs }: Action, old: StoredCall, now: StoredCall): Revision['answerTo'] {
  const notPassedOn = namesOfRoles(specs, 'actor', 'note');
  const changed = changedOptions(old, now).filter((name) => !notPassedOn.includes(name));
  return (answer) => {
    const taken = changed.filter((name) => answer.options[name] === old.options[name]);
    const options = { ...omit(answer.options, ...taken), ...pick(now.options, ...taken) };
    const targetIds = targetsIn(answer.targetId === old.targetId ? now : answer);
    return withCharacters({ ...answer, options }, actorsIn(answer), targetIds);
  };
}

/** The ids of the characters whose sheets the entry may have used. */
function sheetsBehind(step: Step, call: Call, then: GameState): number[] {
  const used = [...keysUsedBy(step.origin), ...step.writes];
  const read = used.includes(EVERYONE) ? then.characters.map(({ id }) => id) : [];
  const named = [...(actorsIn(call) ?? []), ...(targetsIn(call) ?? [])];
  return [...characterIdsIn(used), ...read, ...named];
}

/** Adds the old fight and any deleted characters to a copy of `now`, so that old names can still be looked up. */
function withDeparted(now: GameState, then: GameState): GameState {
  const departed = then.characters.filter(({ id }) => !now.characters.some((one) => one.id === id));
  return { ...now, fight: then.fight, characters: [...now.characters, ...departed] };
}

/** If the correction swaps an actor or a target, this maps the old character's id to the new one's. */
function replacementsIn(old: Call, now: Call): Map<number, number> {
  const paired = (before: number[] = [], after: number[] = []): [number, number][] => {
    const leavers = before.filter((id) => !after.includes(id));
    const newcomers = after.filter((id) => !before.includes(id));
    return leavers.slice(0, newcomers.length).map((id, index) => [id, newcomers[index] ?? id]);
  };
  const actors = paired(actorsIn(old) ?? [NOBODY], actorsIn(now) ?? [NOBODY]);
  return new Map([...actors, ...paired(targetsIn(old), targetsIn(now))]);
}

/** Replays an entry on the same dice. */
export function fix(open: ReplayableGame, caller: Caller, number: EntryNumber, correct: Correct): Outcome {
  const replayer = replayerFor(open, caller, number);
  const [step] = replayer.steps;
  const old = replayer.revisionOf(step);
  const action = open.actionOf(old.call.command);
  if (!action) throw new Refusal(`Entry ${number} cannot be run again. Use /undo, or enter it again.`);
  const { call: corrected, asking: fixCall, wording } = correct(old.call, number, old.kept.length > 0);
  if (caller.call.anyway) corrected.anyway = true;
  const isSameCall = !differs(corrected, old.call);
  const then = rewind(open, replayer.steps).state;
  const { characterId } = old.call;
  // If this entry created its actor, the actor keeps the same id even when the correction renames it.
  const madeActor = characterId !== undefined && step.version()?.base[characterKey(characterId)] === null;
  const after = madeActor ? rewind(open, replayer.steps.slice(1)).state : then;
  const view = viewOf(open.system, withDeparted(withDeparted(open.state, after), then), 'gm');
  const gmOptions = new Set([...(old.call.gmOptions ?? []), ...changedOptions(old.call, corrected)]);
  const toAim = { ...corrected, gmOptions: [...gmOptions], ...(madeActor && { characterId }) };
  const call = isSameCall ? old.call : aimAgain(action, { ...caller, view, call: toAim }, fixCall);

  const replacements = replacementsIn(old.call, call);
  // A /fix that changes nothing but `dice:` is correcting the typed faces, so the old typed faces are discarded.
  const retyped = isSameCall && typedAs(caller, 'dice') !== undefined;
  const revision = {
    call,
    // A replacement character inherits the dice, but not the reactions that the old character paid for.
    reactions: old.reactions.filter(({ characterId }) => !replacements.has(characterId)),
    kept: old.kept
      .filter(({ source }) => !retyped || source !== 'typed')
      .map((face) => ({ ...face, characterId: replacements.get(face.characterId) ?? face.characterId })),
    answerTo: action.asksForRoll ? answerTo(action, old.call, call) : undefined,
  };
  const onlySheetsChanged = isSameCall && !retyped;
  const ahead = action.edit ? [] : correctionsSince(replayer, sheetsBehind(step, call, then), onlySheetsChanged);
  if (!isSameCall)
    checkAsThen(action, { ...caller, call, view: viewOf(open.system, then, 'gm') }, fixCall, ahead.length > 0);
  return amend(replayer, caller, { ...revision, ahead, isCorrection: true }, wording);
}
