import { differs } from '../../rules/differs.ts';
import { gameIdInChannel, setCommitmentsOwed } from '../../store/games.ts';
import { bold, unmarked } from '../../text/markup.ts';
import type { Card } from '../card/card.ts';
import { pagesOf } from '../card/card.ts';
import type { Content, Outcome } from '../card/content.ts';
import type { OpenGame } from '../journal/open-game.ts';
import { entryButton } from '../prompts.ts';
import type { Reader } from '../view/view.ts';
import { viewOf } from '../view/view.ts';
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

  const card: Card = {
    ...content.card,
    lines: [...(automatic ? [automatic] : []), ...content.card.lines, ...restored],
    footer: footer.filter(Boolean).join(' · '),
  };
  return { ...content, card };
}

/** The commitments of a restored game's new dice. They are owed until a card that everyone can see has shown them. */
function commitmentsOwed({ context: { sql, origin }, game, ledger }: OpenGame, isPosted: boolean): string[] {
  if (!ledger.restarted && !game.commitmentsOwed) return [];
  setCommitmentsOwed(
    sql,
    game.id,
    !isPosted || (origin.privateThread === true && !gameIdInChannel(sql, origin.channelId)),
  );
  return isPosted ? ['', RESTORED, ...ledger.commitments()] : [];
}

/** For each line, the name in bold that heads its section. The other sections are about the card's lead. */
function subjectsOf(lines: readonly string[]): string[] {
  let subject = '';
  return lines.map((line, index) => {
    if (!lines[index - 1]) subject = line === bold(unmarked(line)) ? line : '';
    return subject;
  });
}

/** The GM's copy follows the public card, so it leaves out what that says, unless it must be paged from the log. */
function withoutPublicLines(players: Content, gm: Content, otherLead = false): Content {
  const [theirs, own] = [subjectsOf(players.card.lines), subjectsOf(gm.card.lines)];
  const isSaid = (line: string, at: number): boolean =>
    players.card.lines.some(
      (other, index) => other === line && theirs[index] === own[at] && (!otherLead || own[at] || line.includes('\n')),
    );
  const isNew = (line: string, at: number): boolean =>
    line === own[at]
      ? gm.card.lines.some((other, index) => own[index] === line && !isSaid(other, index))
      : !isSaid(line, at);
  const kept = gm.card.lines.filter((line, at) => !line || isNew(line, at));
  const lines = kept.filter((line, index) => line || (kept[index - 1] && kept.slice(index).some(Boolean)));
  const buttons = gm.buttons?.filter(({ call }) => players.buttons?.every((one) => differs(one.call, call)) ?? true);
  return pagesOf(lines).length > 1 ? gm : { ...gm, card: { ...gm.card, lines }, buttons };
}

/** Adds whose turn it now is. So no command can forget to, and neither can an undo or an amendment. */
function withTurn(
  { system, state: before }: OpenGame,
  { state, amends }: Draft,
  reader: Reader,
  content: Content | undefined,
): Content | undefined {
  const replaces = amends !== undefined && content !== undefined;
  const now = state.fight && (replaces || state.fight !== before.fight) && viewOf(system, state, reader).fight;
  // A card that replaces another is now the newest, so it carries the way on.
  const turn = now && system.wording.turn(now, replaces ? undefined : viewOf(system, before, reader).fight);
  if (!turn || !content) return turn || content;
  const lines = [...content.card.lines, ...(content.card.lines.length > 0 ? [''] : []), ...turn.card.lines];
  return {
    ...content,
    card: { ...content.card, lines },
    buttons: [...(content.buttons ?? []), ...(turn.buttons ?? [])],
  };
}

/** An entry's cards as they are stored and shown. */
export interface FinishedCards extends EntryCards {
  /** The GM's says more than the players'. */
  gmSaysMore: boolean;
}

export function finishedCards(open: OpenGame, draft: Draft, given: EntryCards): FinishedCards {
  const gm = withTurn(open, draft, 'gm', given.gm) ?? given.gm;
  const players = withTurn(open, draft, 'players', given.players);
  const restored = commitmentsOwed(open, players !== undefined && !given.private);
  return {
    ...given,
    gm: stamp(open, draft, gm, restored),
    players: players && stamp(open, draft, players, restored),
    // A card that only says whose turn it is must not tell that something was hidden.
    partial: given.partial && given.players !== undefined,
    gmSaysMore: differs([gm.card.title, gm.card.lines], [players?.card.title, players?.card.lines]),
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
  const gmView = cards.partial ? [{ gmOnly: true, ...entryButton('GM view', number) }] : [];
  return {
    pings,
    open: { ...players, buttons: [...(players.buttons ?? []), ...gmView] },
    private: isGm && cards.gmSaysMore ? withoutPublicLines(players, gm, cards.otherLead) : undefined,
  };
}
