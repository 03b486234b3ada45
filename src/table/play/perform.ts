// Performs an action: builds the intent, resolves it, writes the cards and records the entry.

import { startNextStageIfDue } from '#rules/fight/turns';
import { noteFullPools, spareThoseNamed } from '#rules/groups';
import type { Mechanics } from '#rules/mechanics';
import { GameFull, type Intent, Scene } from '#rules/scene';
import { type Character, characterIdsIn, firstIdIn, type GameState, type Ruleset } from '#rules/state';
import { putSeat } from '#store/index';
import { type Action, type Caller, contentOf, intentOf, typedAs } from '#table/action/action';
import { namesOfRoles, type StoredCall, withCharacters, withOptions, withoutRoles } from '#table/call';
import { type Outcome, Question } from '#table/card/card';
import { checkDeadline } from '#table/deadline';
import { askedWith, type Closing, closingBy } from '#table/decisions/closing';
import { areRealDice, type DiceUsed, type Face } from '#table/dice/faces';
import type { Ledger } from '#table/dice/ledger';
import { Roller, rehearsalDice } from '#table/dice/roller';
import type { OpenGame } from '#table/journal/open-game';
import { offerToClearCopies } from '#table/prompts';
import type { System } from '#table/view/system';
import { type ActionView, isGmsOwnBeforePlayers, type Report, viewOfAction } from '#table/view/view';
import { Refusal, unlessRefused } from '#text';
import type { Draft, EntryCards } from './announce.ts';
import { record } from './record.ts';

/** Replaces character names with ids. It drops typed dice, because the journal stores their faces separately. */
export function callWithIds(action: Action, caller: Caller): StoredCall {
  const { command, options, anyway, missed, asked, gmOptions } = caller.call;
  const { actorId, actorIds = [], targetIds = [], options: settled, turn } = action.aim(caller, action.parse(options));
  const stored = { ...withoutRoles(action.specs, options, 'dice'), ...settled };
  const call = { command, options: stored, gmOptions, turn, anyway, missed, asked };
  return Object.assign(withCharacters(call, actorIds, targetIds), { characterId: actorId });
}

/** Checks the deadline whenever game time passes. A check at each die is not enough: a long rest may roll no dice. */
export function watchingDeadline<R extends Ruleset>(mechanics: Mechanics<R>): Mechanics<R> {
  const watched = { ...mechanics };
  for (const pass of ['advance', 'recover'] as const)
    watched[pass] = (sheet, ...rest) => {
      checkDeadline(1 + sheet.active.length);
      return mechanics[pass](sheet, ...rest);
    };
  return watched;
}

export function resolveAction(system: System, action: Action, before: GameState, intent: Intent, dice: Roller): Report {
  const rule = (scene: Scene): void => {
    action.resolve(scene, intent);
    scene.mechanics.afterAction?.(scene);
    startNextStageIfDue(scene);
    spareThoseNamed(scene);
    if (!action.edit) noteFullPools(scene);
  };
  return { before, intent, ...Scene.resolve(watchingDeadline(system.mechanics), rule, before, intent, dice.roll) };
}

function seeAlike({ local }: Action, gm: ActionView, players: ActionView): boolean {
  const concerned = ({ action, changes, characters }: ActionView): Character[] =>
    local ? [...(action ? [action.own] : []), ...changes].map(({ character }) => character) : characters;
  const forGm = concerned(gm);
  const forPlayers = concerned(players);
  if (players.partial || forGm.length !== forPlayers.length) return false;
  return !local || forGm.every(({ sheet }, index) => sheet === forPlayers[index]?.sheet);
}

type Told = { draft: Draft; told: EntryCards };

export function draftAndCardsOf(open: OpenGame, action: Action, report: Report, faces: readonly Face[]): Told {
  const realDice = areRealDice(faces);
  const { context, system, number } = open;
  const gm = viewOfAction(system, report, 'gm');
  const players = viewOfAction(system, report, 'players');
  const content = contentOf(action, players, number, realDice);
  const gmContent = seeAlike(action, gm, players) ? content : contentOf(action, gm, number, realDice);
  if (!gmContent) throw new Error('the GM’s view lacks the action');
  // `/log character:` must not reveal the target of a secret roll.
  const shown = [...players.targets, ...players.changes.map(({ character }) => character)];
  const untold = report.targets.filter(({ id }) => !shown.some((one) => one.id === id));
  const involved = characterIdsIn(report.reads).filter((id) => !untold.some((one) => one.id === id));
  const sealed = action.isSealed?.(report.intent.choices) || undefined;
  const { opens: byCard, settles } = content ?? gmContent;
  const byKinds = context.decisionKinds.flatMap(
    (kind) => kind.openedBy?.(gm, players).map((one) => ({ kind: kind.name, ...one })) ?? [],
  );
  const openings = byCard ? [{ sealed, secret: content ? undefined : true, ...byCard }, ...byKinds] : byKinds;
  const opens = openings.length > 0 ? openings : undefined;
  const { state, reads } = report;
  const isPrivate = action.private || (action.edit && isGmsOwnBeforePlayers(gm, report.intent.userId, report.actors));
  const otherLead = players.actor && players.actor.id !== gm.actor?.id;
  return {
    draft: { kind: action.edit ? 'edit' : 'action', state, reads, sealed, involved, opens, settles },
    told: { gm: gmContent, players: content, partial: players.partial, private: isPrivate, otherLead },
  };
}

/** Runs the action's own checks, and asks the GM first if the action would close a decision. */
function check(open: OpenGame, action: Action, caller: Caller, intent: Intent): void {
  const rehearse = (): Report =>
    resolveAction(open.system, action, open.state, intent, new Roller(rehearsalDice(), { isGm: true }));
  const closing = (): Closing | undefined => closingBy(open, caller.call, () => unlessRefused(rehearse)?.state);
  try {
    action.check?.(caller, intent);
  } catch (error) {
    if (!(error instanceof Question)) throw error;
    const also = error.buttons.every(({ call }) => call.confirmed) ? closing() : undefined;
    throw also ? askedWith(error, also) : error;
  }
  const question = closing()?.question;
  if (question) throw question;
}

export function perform(open: OpenGame, action: Action, original: Caller, kind?: Draft['kind']): Outcome {
  const { context, system, state } = open;
  const call = callWithIds(action, original);
  // Add the characters' ids to the call. If the action asks a question, the answer then applies to the same characters.
  const caller = { ...original, call: Object.assign({}, original.call, call, { options: original.call.options }) };
  const intent = intentOf(action, { call, reactions: [] }, caller.userId, open.number);
  const playOn = (ledger: Pick<Ledger, 'begin'>): { report: Report; dice: DiceUsed } => {
    const roller = new Roller(ledger, { typed: typedAs(caller, 'dice'), isGm: open.isGm });
    return { report: resolveAction(system, action, state, intent, roller), dice: roller.diceUsed() };
  };
  let played: ReturnType<typeof playOn>;
  try {
    check(open, action, caller, intent);
    if (!open.isGm) action.ask?.(caller, () => viewOfAction(system, playOn(rehearsalDice()).report, 'players'));
    played = playOn(open.ledger);
  } catch (error) {
    if (error instanceof GameFull && open.isGm) throw offerToClearCopies(caller.view, error);
    throw error instanceof Refusal && action.explain ? action.explain(caller, error) : error;
  }
  const { draft, told } = draftAndCardsOf(open, action, played.report, played.dice.faces);
  const body = { call, ...played.dice };
  const restartsWaits = action.restartsWaits?.(intent.choices);
  const outcome = record(open, { body, restartsWaits, ...draft, kind: kind ?? draft.kind }, told);
  // A user switches to a character that they create, or that they have changed in place of one made by mistake.
  if (intent.actorId === firstIdIn(open.number) || (action.edit && intent.targetIds.length > 0))
    putSeat(context.sql, open.game.id, { userId: caller.userId, characterId: intent.actorId });
  return outcome;
}

/** The call that repeats an entry's action for the caller. `authorId` is the user who made that entry. */
export function callToRepeat(action: Action, caller: Caller, old: StoredCall, authorId: string | null): StoredCall {
  const changes = action.changesOnRepeat?.({ ...caller, call: old }, action.parse(old.options)) ?? {};
  const options = withoutRoles(action.specs, withOptions<unknown>(old, changes).options, 'note', 'actor');
  const repeatsGmsRoll = !caller.isGm && authorId !== null && caller.view.gms.includes(authorId);
  const gmOptions = repeatsGmsRoll ? Object.keys(options) : old.gmOptions;
  const dice = typedAs(caller, 'dice');
  if (dice !== undefined) for (const name of namesOfRoles(action.specs, 'dice')) options[name] = dice;
  const { turn, missed } = caller.call;
  return { ...old, options, turn, missed, gmOptions, anyway: undefined };
}
