import { type Content, gameCommand, type View } from '../../src/table/index.ts';
import { partyCard } from '../character/status.ts';
import { gmUndoButton } from '../lib/buttons.ts';
import { ACT, turnButtons } from '../lib/turn-cards.ts';
import { sceneButtons } from '../time/cards.ts';

export function boardOf(view: View): Content {
  return {
    card: partyCard(view),
    buttons: [...(view.fight ? turnButtons(view.fight) : [ACT, ...sceneButtons(view)]), gmUndoButton()],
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
