import { differs } from '#rules/differs';
import { gameIdInChannel, setCommitmentsOwed } from '#store/games';
import { pagesOf } from '#table/card/card';
import type { Content, Outcome } from '#table/card/content';
import { condensed, linesNotIn } from '#table/card/layout';
import type { OpenGame } from '#table/journal/open-game';
import { entryButton } from '#table/prompts';
import { type Reader, viewOf } from '#table/view/view';
import type { Draft } from './draft.ts';

const RESTORED = 'This game was restored, so its dice have new secrets. These are their commitments.';

/** An entry, as each audience is told of it. */
export interface EntryCards {
  gm: Content;
  players: Content | undefined;
  /** Players can tell that something is kept from them. */
  partial?: boolean;
  /** Neither is posted: the user who asked gets their own. */
  private?: boolean;
  /** The two cards lead with different characters, so a line that they share may not mean the same. */
  otherLead?: boolean;
}

/** Adds what lets a reader find the entry, and what they must know of how it was played. */
function stamp(
  { number, context: { automatic } }: OpenGame,
  { amends, body }: Draft,
  content: Content,
  restored: string[],
): Content {
  const typed = body?.faces?.some(({ source }) => source === 'typed') && 'typed dice';
  const footer = [content.card.footer, `entry ${number}`, amends && `replaces ${amends}`, typed];
  const lines = [...(automatic ? [automatic] : []), ...content.card.lines, ...restored];
  return { ...content, card: { ...content.card, lines, footer: footer.filter(Boolean).join(' · ') } };
}

/** The commitments of a restored game's new dice. They are owed until a card that everyone can see has shown them. */
function commitmentsOwed({ context: { sql, origin }, game, ledger }: OpenGame, isPosted: boolean): string[] {
  if (!ledger.restarted && !game.commitmentsOwed) return [];
  const isInPrivateThread = origin.privateThread === true && !gameIdInChannel(sql, origin.channelId);
  setCommitmentsOwed(sql, game.id, !isPosted || isInPrivateThread);
  return isPosted ? ['', RESTORED, ...ledger.commitments()] : [];
}

/** The GM's copy follows the public card, so it leaves out what that says. */
function leftOutOf(players: Content, gm: Content, otherLead: boolean | undefined): Content | undefined {
  const lines = linesNotIn(gm.card.lines, players.card.lines, otherLead);
  const buttons = gm.buttons
    ?.filter(({ call }) => players.buttons?.every((one) => differs(one.call, call)) ?? true)
    .map((one) => ({ ...one, newRow: undefined }));
  const sameTitle = gm.card.title === players.card.title;
  if (sameTitle && lines.length === 0) return undefined;
  return { ...gm, card: { title: sameTitle ? 'For the GM' : gm.card.title, tone: gm.card.tone, lines }, buttons };
}

function laidOut({ context }: OpenGame, content: Content): Content {
  if (!content.layout) return content;
  const { lineEach, height = Infinity } = content.layout;
  // The title, the footer, and the line that says that the bot played it.
  const room = height - (context.automatic ? 3 : 2);
  return { ...content, card: { ...content.card, lines: condensed(content.card.lines, lineEach, room) } };
}

/** Adds whose turn it now is. So no command can forget to, and neither can an undo or an amendment. */
function withTurn(
  { system, state: before }: OpenGame,
  { state, amends }: Draft,
  reader: Reader,
  content: Content | undefined,
): Content | undefined {
  const replaces = amends !== undefined && content !== undefined;
  if (!state.fight || (!replaces && state.fight === before.fight)) return content;
  const { fight } = viewOf(system, state, reader);
  // An amendment's card becomes the newest, so it says whose turn it is even if that has not changed.
  const turn = fight && system.wording.turn(fight, replaces ? undefined : viewOf(system, before, reader).fight);
  if (!turn || !content) return turn ?? content;
  const lines = [...content.card.lines, ...(content.card.lines.length > 0 ? [''] : []), ...turn.card.lines];
  const footerRepeatsRound = turn.card.lines.join().includes(`${content.card.footer} `);
  const card = { ...content.card, lines, footer: footerRepeatsRound ? undefined : content.card.footer };
  return { ...content, card, buttons: [...(content.buttons ?? []), ...(turn.buttons ?? [])] };
}

/** An entry's cards as they are stored and shown. */
export interface FinishedCards extends EntryCards {
  /** What the GM's card says beyond the players'. */
  gmCopy: Content | undefined;
}

export function finishedCards(open: OpenGame, draft: Draft, given: EntryCards): FinishedCards {
  const gm = withTurn(open, draft, 'gm', given.gm) ?? given.gm;
  const players = withTurn(open, draft, 'players', given.players);
  const restored = commitmentsOwed(open, players !== undefined && !given.private);
  const finished = (content: Content): Content => stamp(open, draft, laidOut(open, content), restored);
  const whole = finished(gm);
  const rest = open.isGm && players && given.players !== given.gm ? leftOutOf(players, gm, given.otherLead) : undefined;
  const gmCopy = rest && laidOut(open, rest);
  return {
    ...given,
    gm: whole,
    players: players === gm ? whole : players && finished(players),
    // A card that only says whose turn it is must not tell that something was hidden.
    partial: given.partial && given.players !== undefined,
    // Further pages are read from the log, which has the whole card.
    gmCopy: gmCopy && pagesOf(gmCopy.card.lines).length > 1 ? whole : gmCopy,
  };
}

const DONE: Content = { card: { title: 'Done', tone: 'info', lines: ['The result is for the GM.'] } };

/** What the channel is shown of an entry, and what the user who made it is shown alone. */
export function addressed(
  { system, isGm, number }: OpenGame,
  { state }: Draft,
  { gm, players, ...cards }: FinishedCards,
  pings: string[],
): Outcome {
  if (!players || cards.private) {
    // Whoever is now awaited must hear, though they may not learn why.
    const fight = pings.length > 0 ? viewOf(system, state, 'players').fight : undefined;
    return { pings, open: fight && system.wording.turn(fight, undefined), private: isGm ? gm : (players ?? DONE) };
  }
  const gmView = cards.partial ? [{ gmOnly: true, place: 'more' as const, ...entryButton('GM view', number) }] : [];
  const buttons = [...(players.buttons ?? []), ...gmView];
  return { pings, open: { ...players, about: number, buttons }, private: cards.gmCopy };
}
