import { gameCommand } from '../../src/table/input/command.ts';
import type { Content } from '../../src/table/reply/content.ts';
import type { View } from '../../src/table/view.ts';
import { undoButton } from '../common/buttons.ts';
import { partyCard } from './status.ts';
import { CATCH_UP, END_ROUND, ONE_MINUTE } from './time-card.ts';

export function boardOf(view: View): Content {
  return {
    card: partyCard(view),
    buttons: [END_ROUND, ONE_MINUTE, CATCH_UP, undoButton()],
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
