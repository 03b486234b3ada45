// The GM's correction of an entry: another call, or the same one on corrected sheets.

import { differs } from '../../rules/differs.ts';
import { NOBODY } from '../../rules/scene.ts';
import { characterIdsIn, characterKey, dependsOn, type GameState, isHidden, isNpc } from '../../rules/state.ts';
import { Refusal } from '../../text/refusal.ts';
import type { Action, Caller } from '../action/action.ts';
import { type Call, omit, targetsIn } from '../call.ts';
import { Question } from '../card/button.ts';
import type { Outcome } from '../card/content.ts';
import { type EntryNumber, keysUsedBy } from '../journal/entry.ts';
import type { OpenGame } from '../journal/open-game.ts';
import { rewind, type Step } from '../journal/timeline.ts';
import { callWithIds, intentOf } from '../play/perform.ts';
import { viewOf } from '../view/view.ts';
import { amend, replayerFor } from './amend.ts';
import type { AmendmentWording } from './announce.ts';
import type { Actions } from './replay.ts';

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
function correctionsSince(open: OpenGame, [, ...later]: readonly Step[], ids: readonly number[], all: boolean): Step[] {
  const keys = new Set(ids.map(characterKey));
  return later.filter((step, index) => {
    if (!dependsOn(step.writes, keys)) return false;
    const edit = step.origin.kind === 'edit';
    const stays = edit ? changesAudience(open, later.slice(index)) : !all;
    if (stays) for (const key of step.writes) keys.delete(key);
    return edit && !stays && !step.version()?.dropped;
  });
}

/** Asks what the command would have asked at the time, where the answer is an option that it lacks. */
function askAsThen(action: Action, caller: Caller, asking: Call): void {
  try {
    action.check?.(caller, intentOf(action, { call: caller.call, reactions: [] }, caller.userId, caller.number));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Any other refusal comes again from the rules, which may by then have a corrected sheet.
    if (!(error instanceof Question)) return;
    const buttons = error.buttons.flatMap((button) => {
      const { anyway } = button.call;
      const added = omit(button.call.options, ...Object.keys(caller.call.options));
      return differs(added, {}) || anyway
        ? { ...button, call: { ...asking, anyway, options: { ...asking.options, ...added } } }
        : [];
    });
    if (buttons.length > 0) throw new Question(error.message, buttons);
  }
}

/** Names mean what they do now, and those who have left since can still be meant. */
function withDeparted(now: GameState, then: GameState): GameState {
  const departed = then.characters.filter(({ id }) => !now.characters.some((one) => one.id === id));
  return { ...now, characters: [...now.characters, ...departed] };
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
  if (!action)
    throw new Refusal(
      `Entry ${number} is a /${old.call.command}, which cannot be run again. Use /undo, or enter it again.`,
    );
  const { call: corrected, asking, wording } = correct(old.call, old.kept.length > 0);
  if (caller.call.anyway) corrected.anyway = true;
  const same = !differs(corrected, old.call);
  const then = rewind(open, replayer.steps).state;
  const was = old.call.characterId;
  // A character who was made in this entry stays the same one, under whatever name.
  const made = was !== undefined && step.version()?.base[characterKey(was)] === null;
  const after = made ? rewind(open, replayer.steps.slice(1)).state : then;
  const view = viewOf(open.system, withDeparted(withDeparted(open.state, then), after), 'gm');
  const call = same
    ? old.call
    : callWithIds(action, { ...caller, view, call: made ? { ...corrected, characterId: was } : corrected });
  if (!same) askAsThen(action, { ...caller, call, view: viewOf(open.system, then, 'gm') }, asking);

  const is = call.characterId ?? NOBODY;
  const heirs = heirsOf(old.call, call);
  // Dice alone can only be meant to replace those that were typed.
  const retyped = same && caller.call.options.dice !== undefined;
  const revision = {
    call,
    // Another character gets the dice, and not what the first one spent on them.
    reactions: old.reactions.filter(({ characterId }) => !heirs.has(characterId)),
    kept: old.kept
      .filter(({ source }) => !retyped || source !== 'typed')
      .map((face) => ({ ...face, characterId: heirs.get(face.characterId) ?? face.characterId })),
  };
  const ids = [
    ...characterIdsIn([...keysUsedBy(step.origin), ...step.writes]),
    ...(call.characterIds ?? [is]),
    ...(targetsIn(call) ?? []),
  ];
  const ahead = action.edit ? [] : correctionsSince(open, replayer.steps, ids, same && !retyped);
  return amend(open, caller, replayer, revision, ahead, wording);
}
