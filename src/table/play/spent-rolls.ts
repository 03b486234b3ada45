import type { Content } from '#table/card/content';
import type { RequestContext } from '#table/game/context';
import { openGame } from '#table/journal/open-game';
import { record } from './record.ts';

/**
 * After a rollback, records the rolls that the request drew as spent, and returns a line that tells the user so. A
 * refusal can depend on the faces, so reusing its roll would let the user predict the next command's dice.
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
