import { differs } from '#rules/differs';
import { type Character, type GameState, isHidden } from '#rules/state';
import { type Caller, contentOf } from '#table/action/action';
import type { Content, Outcome } from '#table/card/card';
import { fileRequest } from '#table/decisions/requests';
import type { OpenGame } from '#table/journal/open-game';
import type { Step } from '#table/journal/timeline';
import type { EntryCards } from '#table/play/announce';
import { type Change, changesIn, type Reader, type Report, type View, viewOf, viewOfAction } from '#table/view/view';
import { Refusal } from '#text';
import { type Difference, differencesFor, type Upset } from './judge.ts';
import type { Replayer } from './replay.ts';

/** What one reader may know of an amendment. */
interface AmendmentView {
  view: View;
  /** The amended entry's new card. It is missing if the reader saw the old card but may not see the new one. */
  content?: Content;
  /** The later entries whose results change. */
  differences: Difference[];
  /** The characters who have changed since the original roll. The new card shows their current numbers. */
  since: Change[];
  /** The reader may be told which options were corrected. */
  seesChoices: boolean;
  /** The roll was replayed with sheets that have been edited since it was made. */
  hasNewSheets: boolean;
}

export interface AmendmentWording {
  tell(amendment: AmendmentView): Content;
  /** Asks the GM to accept the later results that would change. The question rests on the parts in `watch`. */
  ask(differences: Difference[], watch: string[]): Content;
}

/**
 * Brings the characters in an old report up to date, so that a new card reveals nothing that has since become secret.
 * Each gets their current name, and their current status as a player's character, an NPC or a hidden NPC.
 */
export function asKnownNow({ characters }: GameState, report: Report): Report {
  // The players have already seen this roll. So if its target is now hidden, hide only the target's name, not the roll.
  const isTarget = ({ id }: Character): boolean => report.targets.some((one) => one.id === id);
  const update = (then: Character): Character => {
    const now = characters.find(({ id }) => id === then.id) ?? then;
    if (isHidden(now)) return { ...then, owner: null, ...(isTarget(then) ? { hiddenSince: true } : { hidden: true }) };
    return { ...then, name: now.name, owner: then.owner && now.owner };
  };
  const { before, state, actor, actors, targets } = report;
  return {
    ...report,
    before: { ...before, characters: before.characters.map((then) => ({ ...update(then), name: then.name })) },
    state: { ...state, characters: state.characters.map(update) },
    actor: update(actor),
    actors: actors.map(update),
    targets: targets.map(update),
  };
}

/** The card that players saw for the original action, if they saw one. */
function asShown(replayer: Replayer, step: Step): Pick<Content, 'pings'> | undefined {
  if (step.cardEntry.hidden) return undefined;
  const { action, report } = replayer.asPlayed(step);
  if (report instanceof Refusal) return {};
  return contentOf(action, viewOfAction(replayer.open.system, report, 'players'), step.origin.number);
}

/** An amendment that has been replayed but not yet stored. */
export interface Amendment {
  open: OpenGame;
  /** The amended entry. */
  step: Step;
  report: Report;
  cards: EntryCards;
  upsets: Upset[];
  /** The current state of the game, with the amendment applied. */
  state: GameState;
  /** The amended entry was made in a private thread, but the amendment comes from outside that thread. */
  isElsewhere: boolean;
  hasNewSheets: boolean;
}

function differences({ open, report, cards, upsets }: Amendment, reader: Reader): Difference[] {
  // Listing the consequences of a secret or unseen action would reveal that action to the players.
  const isUntold = reader === 'players' && (!cards.players || viewOfAction(open.system, report, reader).secret);
  return isUntold ? [] : differencesFor(open, upsets, reader);
}

export function askGm(amendment: Amendment, { call, isGm }: Caller, ask: (all: Difference[]) => Content): Outcome {
  const { open, step, report, isElsewhere } = amendment;
  const forPlayers = differences(amendment, 'players');
  const forUser = isGm ? differences(amendment, 'gm') : forPlayers;
  // If a GM's amendment changes only hidden entries, a public question would tell players that those entries exist.
  const concernsPlayers = !isGm || forPlayers.length > 0;
  const channelSawEntry = !step.cardEntry.hidden && !isElsewhere;
  const isPosted = concernsPlayers && channelSawEntry && call.page === undefined;
  const question = ask(forPlayers);
  const privateCopy = !isPosted || differs(forUser, forPlayers) ? ask(forUser) : undefined;
  const outcome = { refused: true, open: isPosted ? question : undefined, private: privateCopy };
  const { request } = question;
  if (!request) return outcome;
  const until = report.state.clock + open.system.mechanics.roundSeconds;
  return fileRequest(open, outcome, { ...request, amends: step.cardEntry.number, until });
}

/**
 * Lists the characters whose current numbers should be shown below the new card.
 * A character on the new card is listed if they have changed since the roll.
 * A character on only the old card is listed if the amendment changes them.
 */
function changedSince({ open, step, state }: Amendment, then: View & { changes: Change[] }, reader: Reader): Change[] {
  const before = viewOf(open.system, open.state, reader);
  const view = viewOf(open.system, state, reader);
  const isAmong = (changes: Change[], id: number): boolean => changes.some(({ character }) => character.id === id);
  const laterChanges = changesIn(then, view);
  const amendedChanges = changesIn(before, view);
  return view.characters.flatMap((character) => {
    const { id, sheet } = character;
    const wasOnOldCard = isAmong(amendedChanges, id) && step.cardEntry.involved.includes(id);
    const isListed = isAmong(then.changes, id) ? isAmong(laterChanges, id) : wasOnOldCard;
    const old = before.characters.find((one) => one.id === id)?.sheet ?? sheet;
    return isListed ? { character, before: old, events: [] } : [];
  });
}

export function amendedCards(amendment: Amendment, replayer: Replayer, wording: AmendmentWording): EntryCards {
  const { open, cards, report, state } = amendment;
  const isSecret = viewOfAction(open.system, report, 'players').secret;
  const tell = (reader: Reader, content: Content | undefined): Content => {
    const then = viewOfAction(open.system, report, reader);
    const isOnCard = ({ character }: Change): boolean => then.changes.some((one) => one.character.id === character.id);
    return wording.tell({
      view: viewOf(open.system, state, reader),
      content,
      differences: differences(amendment, reader),
      since: changedSince(amendment, then, reader).filter((change) => !isSecret || isOnCard(change)),
      seesChoices: !then.partial,
      hasNewSheets: amendment.hasNewSheets,
    });
  };
  const shown = asShown(replayer, amendment.step);
  const pings = cards.players?.pings?.filter((userId) => !shown?.pings?.includes(userId));
  return {
    ...cards,
    private: cards.private || amendment.isElsewhere,
    gm: tell('gm', cards.gm),
    players: cards.players || shown ? tell('players', cards.players && { ...cards.players, pings }) : undefined,
  };
}
