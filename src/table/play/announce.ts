import { differs } from '#rules/differs';
import type { GameState } from '#rules/state';
import { gameIdInChannel, setGameColumn } from '#store/index';
import type { Content, Outcome } from '#table/card/card';
import { linesNotIn, pagesOf } from '#table/card/layout';
import { areRealDice } from '#table/dice/faces';
import type { Body, Head, Version } from '#table/journal/entry';
import type { OpenGame } from '#table/journal/open-game';
import { entryButton } from '#table/prompts';
import { type Reader, viewOf } from '#table/view/view';

const RESTORED = 'This game was restored, so its dice have new secrets. These are their commitments.';

export interface Draft
  extends Pick<Head, 'kind' | 'amends' | 'replayed' | 'overruled' | 'sealed' | 'opens' | 'settles'>,
    Partial<Pick<Head, 'reads' | 'involved' | 'users' | 'channelId'>> {
  state: GameState;
  /** The entry restarts the timers of all awaited users. */
  restartsWaits?: boolean;
  body?: Partial<Version> & Pick<Body, 'replays' | 'undid' | 'refused'>;
}

export interface EntryCards {
  gm: Content;
  players: Content | undefined;
  /** Players can tell that part of the entry is hidden. */
  partial?: boolean;
  /** Nothing is posted, and only the command's user sees a card. */
  private?: boolean;
  /** True if the GM's card and the players' card are about different characters, such as an NPC and their target. */
  otherLead?: boolean;
}

function stamp({ number, context }: OpenGame, { amends, body }: Draft, content: Content, restored: string[]): Content {
  const { automatic, call } = context;
  const typed = areRealDice(body?.faces ?? []) && 'typed dice';
  const approved = call.requestKey && 'approved by the GM';
  const footer = [content.card.footer, `entry ${number}`, amends && `replaces ${amends}`, typed, approved];
  const lines = [...(automatic ? [automatic] : []), ...content.card.lines, ...restored];
  return { ...content, card: { ...content.card, lines, footer: footer.filter(Boolean).join(' · ') } };
}

/**
 * A restored game has new dice secrets, and everyone should see their hashes. So the hashes are added to each card
 * until one has been posted where all the players can read it.
 */
function commitmentsOwed({ context: { sql, origin }, game, ledger }: OpenGame, isPosted: boolean): string[] {
  if (!ledger.restarted && !game.commitmentsOwed) return [];
  const isInPrivateThread = origin.privateThread === true && !gameIdInChannel(sql, origin.channelId);
  setGameColumn(sql, game.id, 'commitments_owed', Number(!isPosted || isInPrivateThread));
  return isPosted ? ['', RESTORED, ...ledger.commitments()] : [];
}

/** The GM also sees the public card, so the GM's private copy does not repeat its lines or buttons. */
function leftOutOf(players: Content, gm: Content, otherLead: boolean | undefined): Content | undefined {
  const lines = linesNotIn(gm.card.lines, players.card.lines, otherLead);
  const buttons = gm.buttons
    ?.filter(({ call }) => players.buttons?.every((one) => differs(one.call, call)) ?? true)
    .map((one) => ({ ...one, newRow: undefined }));
  const sameTitle = gm.card.title === players.card.title;
  if (sameTitle && lines.length === 0) return undefined;
  return { ...gm, card: { title: sameTitle ? 'For the GM' : gm.card.title, tone: gm.card.tone, lines }, buttons };
}

function withTurn(open: OpenGame, { state, amends }: Draft, reader: Reader, content?: Content): Content | undefined {
  const { system, state: before } = open;
  const replaces = amends !== undefined && content !== undefined;
  if (!state.fight || (!replaces && state.fight === before.fight)) return content;
  const { fight } = viewOf(system, state, reader);
  // An amendment's card always says whose turn it is, because it becomes the newest card.
  const turn = fight && system.wording.turn(fight, replaces ? undefined : viewOf(system, before, reader).fight);
  if (!turn || !content) return turn ?? content;
  const lines = [...content.card.lines, ...(content.card.lines.length > 0 ? [''] : []), ...turn.card.lines];
  const footerRepeatsRound = turn.card.lines.join().includes(`${content.card.footer} `);
  const card = { ...content.card, lines, footer: footerRepeatsRound ? undefined : content.card.footer };
  const { layout: old } = content;
  const layout = old && { count: old.count, spare: () => [...old.spare(), ...(turn.layout?.spare() ?? [])] };
  const { buttons: forTurn = [] } = turn;
  const own = content.buttons?.filter(({ label }) => !forTurn.some((one) => one.label === label)) ?? [];
  return { ...content, card, layout, buttons: [...own, ...forTurn] };
}

interface FinishedCards extends EntryCards {
  /** The part of the GM's card that the players' card lacks. */
  gmCopy: Content | undefined;
}

export function finishedCards(open: OpenGame, draft: Draft, given: EntryCards): FinishedCards {
  const gm = withTurn(open, draft, 'gm', given.gm) ?? given.gm;
  const players = withTurn(open, draft, 'players', given.players);
  const restored = commitmentsOwed(open, players !== undefined && !given.private);
  const finished = (content: Content): Content => stamp(open, draft, content, restored);
  const whole = finished(gm);
  const gmCopy =
    open.isGm && players && given.players !== given.gm ? leftOutOf(players, gm, given.otherLead) : undefined;
  return {
    ...given,
    gm: whole,
    players: players === gm ? whole : players && finished(players),
    // Only an entry that players can see at all is marked as partly hidden.
    partial: given.partial && given.players !== undefined,
    // **Next page** pages through the GM's full card. So if the extra lines need several pages, send the full card.
    gmCopy: gmCopy && pagesOf(gmCopy.card.lines).length > 1 ? whole : gmCopy,
  };
}

const DONE: Content = { card: { title: 'Done', tone: 'info', lines: ['The result is for the GM.'] } };

/** Splits an entry's cards into a public message and a private reply. */
export function addressed(open: OpenGame, { state }: Draft, cards: FinishedCards, pings: string[]): Outcome {
  const { system, isGm, number } = open;
  const { gm, players } = cards;
  if (!players || cards.private) {
    // Players do not see this entry, but they are still pinged when their turn comes.
    const fight = pings.length > 0 ? viewOf(system, state, 'players').fight : undefined;
    return { pings, open: fight && system.wording.turn(fight, undefined), private: isGm ? gm : (players ?? DONE) };
  }
  const gmView = cards.partial ? [{ gmOnly: true, place: 'more' as const, ...entryButton('GM view', number) }] : [];
  const buttons = [...(players.buttons ?? []), ...gmView];
  return { pings, open: { ...players, about: number, buttons }, private: cards.gmCopy };
}
