// The GM's correction of an entry: another call, or the same one on corrected sheets.

import { differs } from '#rules/differs';
import { NOBODY } from '#rules/scene';
import {
  characterIdsIn,
  characterKey,
  dependsOn,
  EVERYONE,
  type GameState,
  isHidden,
  isNpc,
  type Options,
} from '#rules/state';
import { type Action, type Caller, typedAs } from '#table/action/action';
import { actorsIn, type Call, omit, type StoredCall, targetsIn, withCharacters } from '#table/call';
import { Question } from '#table/card/button';
import type { Outcome } from '#table/card/content';
import { type EntryNumber, keysUsedBy } from '#table/journal/entry';
import type { OpenGame } from '#table/journal/open-game';
import { rewind, type Step } from '#table/journal/timeline';
import { withoutRoles } from '#table/option-roles';
import { callWithIds, intentOf } from '#table/play/perform';
import { Stale } from '#table/reply/presses';
import { viewOf } from '#table/view/view';
import { Refusal } from '#text/refusal';
import { amend, replayerFor } from './amend.ts';
import type { AmendmentWording } from './announce.ts';
import { type Actions, idsMadeBy, type Revision } from './replay.ts';

export interface Correction {
  call: Call;
  /** The `/fix` itself, for the buttons of a question. */
  asking: Call;
  wording: AmendmentWording;
}

function changesAudience(open: OpenGame, steps: readonly Step[]): boolean {
  const [before, after] = [rewind(open, steps).state, rewind(open, steps.slice(1)).state];
  return before.characters.some((old) => {
    const now = after.characters.find(({ id }) => id === old.id) ?? old;
    return isNpc(old) !== isNpc(now) || isHidden(old) !== isHidden(now);
  });
}

/**
 * Corrections to the sheets of these characters. Unless they are all that is corrected, only those made before any other
 * play. One that shows or hides a character stays where it is, or the roll would go to another audience.
 */
function correctionsSince(
  open: OpenGame,
  [first, ...later]: readonly [Step, ...Step[]],
  ids: readonly number[],
  all: boolean,
): Step[] {
  const made = new Set(idsMadeBy(first).map(characterKey));
  const keys = new Set(ids.map(characterKey));
  return later.filter((step, index) => {
    if (step.origin.kind !== 'edit') {
      if (!all) for (const key of keys) if (dependsOn(step.uses, new Set([key]))) keys.delete(key);
      return false;
    }
    if (!dependsOn(step.writes, keys)) return false;
    const stays = dependsOn(step.writes, made) || changesAudience(open, later.slice(index));
    if (stays) for (const key of step.writes) keys.delete(key);
    return !stays && !step.version()?.dropped;
  });
}

function changedOptions(old: Options, now: Options): string[] {
  return Object.keys({ ...old, ...now }).filter((name) => old[name] !== now[name]);
}

/** The command's own question, with buttons that answer it in the `/fix`. Nothing, if no button can. */
function askedByFix(question: Question, { options }: Call, asking: Call): Question | undefined {
  const buttons = question.buttons.flatMap((button) => {
    const { anyway } = button.call;
    const changed = changedOptions(options, button.call.options);
    const added = Object.fromEntries(Object.entries(button.call.options).filter(([name]) => changed.includes(name)));
    return differs(added, {}) || anyway
      ? { ...button, call: { ...asking, anyway, options: { ...asking.options, ...added } } }
      : [];
  });
  return buttons.length > 0 ? new Question(question.message, buttons) : undefined;
}

/** The corrected call with its ids. A question's own buttons would make a new entry, so they never reach the GM. */
function aimAgain(action: Action, caller: Caller, asking: Call): StoredCall {
  try {
    return callWithIds(action, caller);
  } catch (error) {
    if (!(error instanceof Question)) throw error;
    const question = askedByFix(error, caller.call, asking);
    if (question) throw question;
    if (caller.call.confirmed) throw new Refusal(error.message);
    if (!asking.confirmed)
      throw new Question(error.message, [{ label: 'Go ahead', style: 'danger', call: { ...asking, confirmed: true } }]);
    return aimAgain(action, { ...caller, call: { ...caller.call, confirmed: true } }, asking);
  }
}

/** Refuses what the command would have refused at the time, and asks what it would have asked if an option answers that. */
function checkAsThen(action: Action, caller: Caller, asking: Call, hasNewSheets: boolean): void {
  try {
    action.check?.(caller, intentOf(action, { call: caller.call, reactions: [] }, caller.userId, caller.number));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const question = error instanceof Question && askedByFix(error, caller.call, asking);
    if (question) throw question;
    // A corrected sheet may lift the refusal, and the rules then judge the entry as they play it again.
    if (!(error instanceof Question || error instanceof Stale || hasNewSheets)) throw error;
  }
}

/** An answer to a request for rolls takes each corrected option, unless the GM has corrected that in the answer itself. */
function answerTo({ specs }: Action, old: StoredCall, now: StoredCall): Revision['answerTo'] {
  const shared = ({ options }: StoredCall): Options => withoutRoles(specs, options, 'actor', 'note');
  const changed = changedOptions(shared(old), shared(now));
  return (answer) => {
    const taken = changed.filter((name) => answer.options[name] === old.options[name]);
    const kept = omit(answer.options, ...taken);
    const options = {
      ...kept,
      ...Object.fromEntries(Object.entries(now.options).filter(([name]) => taken.includes(name))),
    };
    const actorIds = actorsIn(answer);
    return withCharacters({ ...answer, options }, actorIds, targetsIn(answer.targetId === old.targetId ? now : answer));
  };
}

/** The characters whose sheets the entry may have drawn on, such as the prepared sheet that a fight's copies came from. */
function sheetsBehind(step: Step, call: Call, then: GameState): number[] {
  const used = [...keysUsedBy(step.origin), ...step.writes];
  const read = used.includes(EVERYONE) ? then.characters.map(({ id }) => id) : [];
  const made = idsMadeBy(step);
  return [...characterIdsIn(used), ...read, ...(actorsIn(call) ?? []), ...(targetsIn(call) ?? [])].filter(
    (id) => !made.includes(id),
  );
}

/** Names mean what they do now. Those who have left since can still be meant, and the fight is as it was then. */
function withDeparted(now: GameState, then: GameState): GameState {
  const departed = then.characters.filter(({ id }) => !now.characters.some((one) => one.id === id));
  return { ...now, fight: then.fight, characters: [...now.characters, ...departed] };
}

/** Who takes the place of whom, and so gets their dice. */
function heirsOf(old: Call, now: Call): Map<number, number> {
  const places = (call: Call): number[][] => [call.characterIds ?? [call.characterId ?? NOBODY], targetsIn(call) ?? []];
  const [before, after] = [places(old), places(now)];
  return new Map(
    before.flatMap((ids, role) => {
      const newcomers = after[role]?.filter((id) => !ids.includes(id)) ?? [];
      const leavers = ids.filter((id) => !after[role]?.includes(id)).slice(0, newcomers.length);
      return leavers.map((id, index): [number, number] => [id, newcomers[index] ?? id]);
    }),
  );
}

/** Runs an entry again with a corrected call, on the same dice. `correct` is given the call as it stands. */
export function fix(
  open: OpenGame,
  caller: Caller,
  actions: Actions,
  number: EntryNumber,
  correct: (call: Call, rolled: boolean) => Correction,
): Outcome {
  const replayer = replayerFor(open, caller, actions, number);
  const [step] = replayer.steps;
  const old = replayer.revisionOf(step);
  const action = actions(old.call.command);
  if (!action) throw new Refusal(`Entry ${number} cannot be run again. Use /undo, or enter it again.`);
  const { call: corrected, asking, wording } = correct(old.call, old.kept.length > 0);
  if (caller.call.anyway) corrected.anyway = true;
  const same = !differs(corrected, old.call);
  const then = rewind(open, replayer.steps).state;
  const was = old.call.characterId;
  // A character who was made in this entry stays the same one, under whatever name.
  const made = was !== undefined && step.version()?.base[characterKey(was)] === null;
  const after = made ? rewind(open, replayer.steps.slice(1)).state : then;
  const view = viewOf(open.system, withDeparted(withDeparted(open.state, after), then), 'gm');
  const gmOptions = [
    ...new Set([...(old.call.gmOptions ?? []), ...changedOptions(old.call.options, corrected.options)]),
  ];
  const call = same
    ? old.call
    : aimAgain(
        action,
        { ...caller, view, call: { ...corrected, gmOptions, ...(made && { characterId: was }) } },
        asking,
      );

  const heirs = heirsOf(old.call, call);
  // Dice alone can only be meant to replace those that were typed.
  const retyped = same && typedAs(caller, 'dice') !== undefined;
  const revision = {
    call,
    // Another character gets the dice, and not what the first one spent on them.
    reactions: old.reactions.filter(({ characterId }) => !heirs.has(characterId)),
    kept: old.kept
      .filter(({ source }) => !retyped || source !== 'typed')
      .map((face) => ({ ...face, characterId: heirs.get(face.characterId) ?? face.characterId })),
    answerTo: action.asksForRoll ? answerTo(action, old.call, call) : undefined,
  };
  const ahead = action.edit
    ? []
    : correctionsSince(open, replayer.steps, sheetsBehind(step, call, then), same && !retyped);
  if (!same) checkAsThen(action, { ...caller, call, view: viewOf(open.system, then, 'gm') }, asking, ahead.length > 0);
  return amend(open, caller, replayer, { ...revision, isCorrection: true }, ahead, wording);
}
