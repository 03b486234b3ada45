import { characterIdsIn, type GameState } from '../../rules/state.ts';
import { keptCalls } from '../../store/waits.ts';
import { saveState } from '../games.ts';
import type { OpenGame } from '../open-game.ts';
import { newlyAwaited } from '../post/pings.ts';
import { updateWait } from '../post/waits.ts';
import type { Card } from '../reply/card.ts';
import type { Content, Outcome } from '../reply/content.ts';
import { code } from '../reply/markup.ts';
import { entryButton } from '../reply/prompts.ts';
import type { Reader } from '../view.ts';
import { differs, viewOf } from '../view.ts';
import type { Body, Head, Version } from './entry.ts';
import { changedKeys, snapshotOf } from './snapshot.ts';

/** An entry, as each audience is told of it. */
export interface Told {
  gm: Content;
  players: Content | undefined;
  /** Players can tell that something is kept from them. */
  partial?: boolean;
  /** Neither is posted: the user who asked gets their own. */
  private?: boolean;
}

export interface Draft
  extends Pick<Head, 'kind' | 'amends' | 'replayed' | 'reads' | 'sealed'>,
    Partial<Pick<Head, 'involved' | 'users' | 'chances'>> {
  state: GameState;
  body?: Partial<Version> & Pick<Body, 'replays' | 'undid'>;
}

/** Adds what lets a reader find the entry and check its dice. How many hidden rolls there have been is the GM's to know. */
function stamp(
  { number, ledger, context: { automatic } }: OpenGame,
  { amends, body }: Draft,
  content: Content,
  shown: 'all' | 'partial' | 'open',
): Content {
  const rolls = (body?.rolls ?? []).flatMap(({ stream, n }) => {
    if (stream === 'open') return `roll ${n}`;
    return { all: [`hidden roll ${n}`], partial: ['hidden roll'], open: [] }[shown];
  });
  const typed = body?.faces?.some(({ source }) => source === 'typed') && 'typed dice';
  const footer = [content.card.footer, `entry ${number}`, amends && `replaces ${amends}`, ...rolls, typed];
  const restored = ledger.restarted.map(
    ({ stream, commitment }) =>
      `This game was restored, so its ${stream} dice have a new commitment: ${code(commitment)}`,
  );
  const card: Card = {
    ...content.card,
    lines: [...(automatic ? [automatic] : []), ...content.card.lines, ...restored],
    footer: footer.filter(Boolean).join(' · '),
  };
  return { ...content, card };
}

/** Adds whose turn it now is. So no command can forget to, and neither can an undo or an amendment. */
function withTurn(
  { system, state: before }: OpenGame,
  state: GameState,
  reader: Reader,
  content: Content | undefined,
): Content | undefined {
  const now = state.fight && state.fight !== before.fight && viewOf(system, state, reader).fight;
  const turn = now && system.wording.turn(now, viewOf(system, before, reader).fight);
  if (!turn || !content) return turn || content;
  const lines = [...content.card.lines, ...(content.card.lines.length > 0 ? [''] : []), ...turn.card.lines];
  return {
    ...content,
    card: { ...content.card, lines },
    buttons: [...(content.buttons ?? []), ...(turn.buttons ?? [])],
  };
}

/** Stores the new state, its dice and one entry, and addresses the reply. The GM gets a copy only if it says more. */
export function record(open: OpenGame, draft: Draft, given: Told): Outcome {
  const told = {
    ...given,
    gm: withTurn(open, draft.state, 'gm', given.gm) ?? given.gm,
    players: withTurn(open, draft.state, 'players', given.players),
    // A card that only says whose turn it is must not tell that something was hidden.
    partial: given.partial && given.players !== undefined,
  };
  const { context, state: before, number } = open;
  const { origin } = context;
  const { state, body, users = [], chances = [], involved: named = [], ...head } = draft;
  const involved = given.players || !told.players ? named : [];
  const same =
    told.players &&
    !differs([told.gm.card.title, told.gm.card.lines], [told.players.card.title, told.players.card.lines]);
  const gm = stamp(open, draft, told.gm, 'all');
  const players = told.players && stamp(open, draft, told.players, told.partial ? 'partial' : 'open');

  const touched = changedKeys(before, state);
  const concerned = [...named, ...characterIdsIn([...touched, ...(head.reads ?? [])])];
  const owners = [...before.characters, ...state.characters].flatMap(
    ({ id, owner }) => (concerned.includes(id) && owner) || [],
  );
  const gms = [...touched, ...(head.reads ?? [])].includes('gms') ? [...before.gms, ...state.gms] : [];
  saveState(context.sql, open.game.id, open.system, state, touched);
  open.ledger.save();
  open.journal.put({
    ...{ number, undoneBy: null, messageId: null, at: context.now(), ...head, touched, involved, chances },
    ...{ userId: origin.userId, serverId: origin.serverId, channelId: origin.channelId, hidden: !players },
    automatic: context.automatic ? true : undefined,
    users: [...new Set([origin.userId, ...users, ...owners, ...gms])],
    body: {
      ...{
        call: { command: context.call.command, options: {} },
        amendments: [],
        faces: [],
        spare: [],
        rolls: [],
        ...body,
      },
      before: snapshotOf(before, touched),
      card: gm.card,
      veiled: players && differs(players.card, gm.card) ? players.card : undefined,
    },
  });

  const fighting = Boolean(state.fight || before.fight);
  if (fighting) updateWait(context, open.game.id, before, state);
  const undoes = head.kind === 'undo';
  const done: Content = { card: { title: 'Done', tone: 'info', lines: ['The result is for the GM.'] } };
  if (!players || told.private) return { entry: number, fighting, undoes, private: open.isGm ? gm : (players ?? done) };

  const spared =
    fighting && !undoes && !origin.obstacle
      ? keptCalls(context.sql, open.game.id).map(({ characterId }) => characterId)
      : [];
  const pings = [...(players.pings ?? []), ...newlyAwaited(before, state, spared)];
  const gmView = told.partial ? [{ gmOnly: true, ...entryButton('GM view', number) }] : [];
  return {
    ...{ entry: number, fighting, undoes },
    pings: context.automatic ? pings : pings.filter((userId) => userId !== origin.userId),
    open: { ...players, buttons: [...(players.buttons ?? []), ...gmView] },
    private: open.isGm && !same ? gm : undefined,
  };
}
