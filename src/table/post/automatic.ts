// The turns that the bot plays for someone. Each is an ordinary command, made as that user, and posted by the outbox.
import { turnOf } from '../../rules/fight.ts';
import { Refusal } from '../../rules/refusal.ts';
import type { Character } from '../../rules/state.ts';
import { gameById } from '../../store/games.ts';
import type { GameId } from '../../store/ids.ts';
import { parentOfThread } from '../../store/threads.ts';
import { deleteKeptCall, keptCalls, waitRow } from '../../store/waits.ts';
import type { RequestContext } from '../context.ts';
import { dispatch } from '../dispatch.ts';
import type { Call } from '../input/call.ts';
import { callSchema } from '../input/call.ts';
import type { Registry } from '../input/registry.ts';
import { spendLostRolls } from '../journal/spent-rolls.ts';
import type { OpenGame } from '../open-game.ts';
import { openGame } from '../open-game.ts';
import type { Card } from '../reply/card.ts';
import { viewOf } from '../view.ts';
import { enqueue } from './outbox.ts';
import { awaitedPlayers, delaysIn, saveWait, waitOf } from './waits.ts';

function current(context: RequestContext, gameId: GameId): OpenGame | undefined {
  const game = gameById(context.sql, gameId);
  return game && openGame({ ...context, game }, game);
}

/** Returns the reason, if the call is not possible. */
function playFor(
  registry: Registry,
  { context, game }: OpenGame,
  userId: string,
  call: Call,
  automatic: string,
): string | undefined {
  const own = { ...context, origin: { ...context.origin, userId, manager: false }, call, automatic };
  try {
    context.sql.atomically(() => enqueue(own, game.id, dispatch(registry, own)));
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    spendLostRolls(own);
    return error.message;
  }
}

/** A post that is no entry, and that asks the awaited to act. */
function remind({ context, game, system, state }: OpenGame, title: string, lines: string[], pings: string[]): void {
  const { fight } = viewOf(system, state, 'players');
  const turn = fight && system.wording.turn(fight, undefined);
  const card: Card = { title, tone: 'warning', lines: [...lines, ...(turn?.card.lines ?? [])] };
  enqueue({ ...context, call: { command: '', options: {} } }, game.id, {
    open: { card, buttons: turn?.buttons },
    pings,
  });
}

function inPrivateThread(open: OpenGame, channelId: string): OpenGame {
  const { context } = open;
  const origin = {
    ...context.origin,
    channelId,
    parentId: parentOfThread(context.sql, channelId),
    privateThread: true,
  };
  return { ...open, context: { ...context, origin } };
}

/** Plays each kept command whose turn has come, and so on for the turns that those bring. */
export function playKept(registry: Registry, context: RequestContext, gameId: GameId): void {
  const { sql } = context;
  for (;;) {
    const kept = keptCalls(sql, gameId);
    if (kept.length === 0 || waitRow(sql, gameId)?.obstacle) return;
    const open = current(context, gameId);
    const who = open && awaitedPlayers(open.state).find(({ id }) => kept.some(({ characterId }) => characterId === id));
    const { userId, call, threadId } = kept.find(({ characterId }) => characterId === who?.id) ?? {};
    if (!open || !who || !userId || !call) return;
    deleteKeptCall(sql, gameId, who.id);
    const stored = callSchema.parse(JSON.parse(call));
    // An imported file could name any command, such as /forget-me, in any user's name.
    if (!registry.action(stored.command, open.game.system)) continue;
    const there = threadId ? inPrivateThread(open, threadId) : open;
    const reason = playFor(registry, there, userId, stored, `Played by the bot, as ${who.name}’s player asked.`);
    // Of a secret command, even the reason is not for the channel.
    if (reason)
      remind(
        there,
        `${who.name}’s kept command is dropped`,
        [stored.options.secret ? 'It is no longer possible.' : reason],
        [userId],
      );
  }
}

function playOrder(registry: Registry, open: OpenGame, who: Character, turn: string): void {
  const options = { turn, missed: true };
  const notice = `Played by the bot, by ${who.name}’s standing order, after ${open.state.settings.skip}.`;
  const play = (call: Omit<Call, 'characterId'>): string | undefined =>
    playFor(registry, open, who.owner ?? '', { ...call, characterId: who.id }, notice);
  const repeated =
    who.order === 'repeat' && who.lastTurn && !play({ command: 'again', options: { entry: who.lastTurn, ...options } });
  if (!repeated) play({ command: 'fight pass', options });
}

/** However long it has been, each player gets one reminder or one turn, since the next wait starts only now. */
export function playDue(registry: Registry, context: RequestContext, gameId: GameId): void {
  const { sql } = context;
  const [open, wait, now] = [current(context, gameId), waitOf(sql, gameId), context.now()];
  if (!open || !wait?.dueAt || wait.dueAt > now) return;
  const { settings, fight } = open.state;
  const { nudge, skip } = delaysIn(settings);
  const awaited = awaitedPlayers(open.state);
  const waited = (id: number): number => now - (wait.players.find((one) => one.id === id)?.since ?? now);
  const skipped = awaited.filter(({ id }) => waited(id) >= skip);
  const nudged = awaited.filter(
    ({ id }) => waited(id) >= nudge && waited(id) < skip && !wait.players.find((one) => one.id === id)?.nudged,
  );

  const players = awaited.map(({ id }) => ({
    id,
    since: waited(id) >= skip ? now : now - waited(id),
    nudged: waited(id) >= nudge && waited(id) < skip,
  }));
  saveWait(sql, gameId, { ...wait, players, turn: fight ? turnOf(fight) : '' }, settings);
  if (nudged.length > 0) {
    const after = Number.isFinite(skip) ? [`After ${settings.skip} in all, the bot plays the standing order.`] : [];
    remind(
      open,
      `Still waiting, after ${settings.nudge}`,
      after,
      nudged.flatMap(({ owner }) => owner ?? []),
    );
  }
  for (const who of skipped) {
    const latest = current(context, gameId);
    if (latest && fight) playOrder(registry, latest, who, turnOf(fight));
  }
  playKept(registry, context, gameId);
}
