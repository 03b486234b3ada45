import type { Content } from '#table/card/content';
import type { RequestContext } from '#table/game/context';
import { openGame } from '#table/journal/open-game';
import { record } from './record.ts';

/**
 * Marks a rolled-back request's rolls as spent, and returns a notice for the user.
 * A refusal can reveal something about the faces, so the next command must not reuse them.
 */
export function spendLostRolls(context: RequestContext): string | undefined {
  if (!context.game || context.draws.length === 0) return undefined;
  const open = openGame(context, context.game);
  const rolls = open.ledger.recoverLost().map(({ stream, series, n }) => ({ stream, series, n }));
  if (rolls.length === 0) return undefined;
  const content: Content = {
    card: { title: 'A roll is spent on a refused command', tone: 'warning', lines: ['Nothing else was changed.'] },
  };
  const isSecret = open.isGm && rolls.some(({ stream }) => stream === 'hidden');
  const cards = { gm: content, players: isSecret ? undefined : content, private: true };
  record(open, { kind: 'note', state: open.state, body: { rolls, refused: true } }, cards);
  return `The dice that it drew are spent, as entry ${open.number} records.`;
}
