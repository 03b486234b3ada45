import { gameCommand } from '../../src/table/input/command.ts';
import type { View } from '../../src/table/reply/outcome.ts';
import { isNpc } from '../../src/table/state.ts';
import type { Turn } from '../../src/table/turn.ts';
import { undoButton } from '../common/buttons.ts';
import { partyCard } from './status.ts';
import { CATCH_UP, END_ROUND, ONE_MINUTE } from './time-views.ts';

export function boardView(turn: Turn): View {
  const party = turn.state.characters.filter((character) => !isNpc(character));
  return {
    card: partyCard(turn, party, { forGm: false }),
    buttons: [END_ROUND, ONE_MINUTE, CATCH_UP, undoButton()],
    pages: { command: 'status', options: {} },
  };
}

export const board = gameCommand({
  name: 'game board',
  description: 'Post a party board that keeps itself current',
  examples: ['/game board'],
  gmOnly: true,
  options: {},
  run: (turn) => ({ ...boardView(turn), board: true }),
});
