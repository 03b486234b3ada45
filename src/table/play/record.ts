import { differs } from '../../rules/differs.ts';
import { characterIdsIn, type GameState } from '../../rules/state.ts';
import { gameIdInChannel, setCommitmentsOwed } from '../../store/games.ts';
import type { EntryNumber } from '../../store/ids.ts';
import { bold, unmarked } from '../../text/markup.ts';
import { type Card, pagesOf } from '../card/card.ts';
import type { Content, Outcome } from '../card/content.ts';
import { saveState } from '../game/games.ts';
import type { Body, Head, Version } from '../journal/entry.ts';
import type { OpenGame } from '../journal/open-game.ts';
import { changedKeys, snapshotOf } from '../journal/snapshot.ts';
import { playersToTell } from '../post/pings.ts';
import { updateWait } from '../post/waits.ts';
import { entryButton } from '../prompts.ts';
import type { Reader } from '../view/view.ts';
import { viewOf } from '../view/view.ts';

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

export interface Draft
  extends Pick<Head, 'kind' | 'amends' | 'replayed' | 'sealed'>,
    Partial<Pick<Head, 'reads' | 'involved' | 'users' | 'chances' | 'channelId'>> {
  /** For an amendment, the entry as it was first made. */
  origin?: EntryNumber;
  state: GameState;
  body?: Partial<Version> & Pick<Body, 'replays' | 'undid' | 'refused'>;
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

/** Stores the new state, its dice and one entry, and addresses the reply. The GM gets a copy only if it says more. */
export function record(open: OpenGame, draft: Draft, given: EntryCards): Outcome {
  const told = {
    ...given,
    gm: withTurn(open, draft, 'gm', given.gm) ?? given.gm,
    players: withTurn(open, draft, 'players', given.players),
    // A card that only says whose turn it is must not tell that something was hidden.
    partial: given.partial && given.players !== undefined,
  };
  const { context, state: before, number } = open;
  const { origin } = context;
  const {
    state,
    body,
    origin: first = number,
    reads = [],
    users = [],
    chances = [],
    involved: named = [],
    ...head
  } = draft;
  const involved = given.players || !told.players ? named : [];
  const same =
    told.players &&
    !differs([told.gm.card.title, told.gm.card.lines], [told.players.card.title, told.players.card.lines]);
  const restored = commitmentsOwed(open, told.players !== undefined && !told.private);
  const gm = stamp(open, draft, told.gm, restored);
  const players = told.players && stamp(open, draft, told.players, restored);

  const touched = changedKeys(before, state);
  const concerned = [...named, ...characterIdsIn([...touched, ...reads])];
  const owners = [...before.characters, ...state.characters].flatMap(
    ({ id, owner }) => (concerned.includes(id) && owner) || [],
  );
  const gms = [...touched, ...reads].includes('gms') ? [...before.gms, ...state.gms] : [];
  const { awaitsGm, answers } = given.players ?? given.gm;
  // An amendment waits only as long as its entry has, and is not nudged again.
  const wasWaiting = head.amends !== undefined && open.journal.get(head.amends).awaitsGm !== undefined;
  // First, so that a worker has packed a large entry before it takes the write lock.
  open.journal.put({
    number,
    undoneBy: null,
    messageId: null,
    at: context.now(),
    ...head,
    touched,
    involved,
    chances,
    userId: origin.userId,
    serverId: origin.serverId,
    channelId: draft.channelId ?? origin.channelId,
    hidden: !players,
    partial: told.partial || undefined,
    reads,
    awaitsGm,
    answers,
    automatic: context.automatic ? true : undefined,
    users: [...new Set([origin.userId, ...users, ...owners, ...gms])],
    body: {
      call: { command: context.call.command, options: {} },
      amendments: [],
      faces: [],
      spare: [],
      rolls: [],
      ...body,
      before: snapshotOf(before, touched),
      card: gm.card,
      veiled: players && differs(players.card, gm.card) ? players.card : undefined,
    },
  });
  saveState(context.sql, open.game.id, open.system, state, touched);
  open.ledger.save();

  const fighting = Boolean(state.fight || before.fight);
  const undoes = head.kind === 'undo';
  const awaited = updateWait(open, { state, undoes, request: awaitsGm && !wasWaiting ? first : undefined });
  const others = (users: readonly string[]): string[] =>
    users.filter((userId) => context.automatic || userId !== origin.userId);

  const recorded = { entry: number, fighting, undoes, rescheduled: state.settings.nudge !== undefined };
  if (!players || told.private) {
    const done: Content = { card: { title: 'Done', tone: 'info', lines: ['The result is for the GM.'] } };
    // Whoever is now awaited must hear, though they may not learn why.
    const fight = others(awaited).length > 0 ? viewOf(open.system, state, 'players').fight : undefined;
    return {
      ...recorded,
      open: fight && open.system.wording.turn(fight, undefined),
      pings: others(awaited),
      private: open.isGm ? gm : (players ?? done),
    };
  }
  const gmView = told.partial ? [{ gmOnly: true, ...entryButton('GM view', number) }] : [];
  return {
    ...recorded,
    pings: others([...(players.pings ?? []), ...awaited, ...playersToTell(open.system.mechanics, before, state)]),
    open: { ...players, buttons: [...(players.buttons ?? []), ...gmView] },
    private: open.isGm && !same ? withoutPublicLines(players, gm, told.otherLead) : undefined,
  };
}
