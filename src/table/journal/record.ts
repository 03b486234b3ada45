import type { RequestContext } from '../context.ts';
import { type Game, saveState } from '../games.ts';
import type { Card } from '../reply/card.ts';
import { code } from '../reply/markup.ts';
import type { Outcome } from '../reply/outcome.ts';
import { openTurn, type Turn } from '../turn.ts';
import type { Head } from './entry.ts';
import { changedKeys, characterIdIn, snapshotOf } from './snapshot.ts';

/** Adds what lets a reader find the entry and check its dice. */
function stamp(card: Card, turn: Turn): Card {
  const draws = [...turn.cup.draws.values()];
  const rolls = draws.map(({ stream, n }) => `${stream === 'hidden' ? 'hidden roll' : 'roll'} ${n}`);
  const typed = turn.cup.faces.some(({ source }) => source === 'typed') ? 'typed dice' : undefined;
  const commitments = draws.flatMap(({ stream, newCommitment }) =>
    newCommitment
      ? [`This game was restored, so its ${stream} dice have a new commitment: ${code(newCommitment)}`]
      : [],
  );
  const replaces = turn.draft.amends && `replaces ${turn.draft.amends}`;
  const footer = [card.footer, `entry ${turn.number}`, replaces, ...rolls, typed].filter(Boolean).join(' · ');
  return { ...card, lines: [...card.lines, ...commitments], footer };
}

function usersOf(
  { before, state, draft, userId }: Turn,
  touched: readonly string[],
  involved: readonly number[],
): string[] {
  const characters = [...before.characters, ...state.characters].filter(({ id }) => involved.includes(id));
  const gms = touched.includes('gms') ? [...before.gms, ...state.gms] : [];
  return [...new Set([userId, ...draft.users, ...characters.flatMap(({ owner }) => owner ?? []), ...gms])];
}

function append(turn: Turn, outcome: Outcome, kind: Head['kind'], touched: string[]): void {
  const { context, draft, cup } = turn;
  const involved = [...new Set([...draft.involved, ...touched.flatMap((key) => characterIdIn(key) ?? [])])];
  // An upload has done its work, and the dice are kept face by face.
  const { file: _file, dice: _dice, ...options } = turn.call.options;
  const { command, characterId, targetId, scene } = turn.call;
  turn.journal.append({
    number: turn.number,
    undoneBy: null,
    messageId: null,
    kind,
    at: context.now(),
    userId: turn.userId,
    serverId: context.origin.serverId,
    channelId: context.origin.channelId,
    hidden: outcome.veiled === null,
    amends: draft.amends,
    touched,
    involved,
    users: usersOf(turn, touched, involved),
    chances: outcome.chances ?? [],
    body: {
      call: { command, options, characterId, targetId, scene },
      amendments: cup.amendments,
      faces: cup.faces,
      spare: cup.spare,
      rolls: [...cup.draws.values()].map(({ stream, series, n }) => ({ stream, series, n })),
      before: snapshotOf(turn.before, touched),
      base: draft.redone && snapshotOf(draft.redone.base, touched),
      undid: draft.undid,
      card: outcome.card,
      veiled: outcome.veiled?.card,
    },
  });
}

/** Runs `work` on a game, then stores what it changed and rolled, with a journal entry. */
export function inGame(context: RequestContext, game: Game, work: (turn: Turn) => Outcome): Outcome {
  context.game = game;
  const turn = openTurn(context, game);
  const told = work(turn);
  turn.cup.settle();
  const changed = changedKeys(turn.before, turn.state);
  const acted = changed.length > 0 || turn.cup.faces.length > 0 || turn.replaying;
  if (!acted && !told.noted) return told;

  const veiled = told.veiled && { ...told.veiled, card: stamp(told.veiled.card, turn) };
  const outcome = { ...told, card: stamp(told.card, turn), veiled };
  saveState(context.sql, game.id, turn.system, turn.state, changed);
  for (const draw of turn.cup.draws.values()) turn.ledger.record(draw);
  const touched = [...new Set([...changed, ...(turn.draft.redone?.keys ?? [])])];
  append(turn, outcome, turn.draft.kind ?? (acted ? 'action' : 'note'), touched);
  context.entry = turn.number;
  return outcome;
}
