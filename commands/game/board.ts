import { type Content, gameCommand, type View } from '../../src/table/index.ts';
import { partyCard } from '../character/status.ts';
import { undoButton } from '../lib/buttons.ts';
import { turnButtons } from '../lib/turn-cards.ts';
import { CATCH_UP, END_ROUND, EVERYONE_RESTS, ONE_MINUTE } from '../time/cards.ts';

export function boardOf(view: View): Content {
  const behind = view.characters.some(({ away, sheet }) => !away && sheet.time > view.clock);
  return {
    card: partyCard(view),
    buttons: [
      ...(view.fight
        ? turnButtons(view.fight)
        : [END_ROUND, ONE_MINUTE, ...(behind ? [CATCH_UP] : []), EVERYONE_RESTS]),
      undoButton(),
    ],
    pages: { command: 'status', options: {} },
  };
}

export const board = gameCommand({
  name: 'game board',
  description: 'Post a party board that keeps itself current',
  examples: ['/game board'],
  gmOnly: true,
  audience: 'channel',
  options: {},
  run: ({ view }) => ({ ...boardOf(view), board: true }),
});
