import { partyCard } from '#commands/character/status';
import { gmUndoButton } from '#commands/lib/buttons';
import { ACT, turnButtons } from '#commands/lib/turn-cards';
import { sceneButtons } from '#commands/time/cards';
import { type Content, gameCommand, type View } from '#table';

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
