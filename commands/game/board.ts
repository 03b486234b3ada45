import { partyCard } from '#commands/character/status';
import { gmUndoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { ACT, turnButtons } from '#commands/lib/turn-cards';
import { sceneButtons } from '#commands/time/buttons';
import { type Content, callTo, gameCommand, type View } from '#table';

export function boardOf(view: View): Content {
  return {
    card: partyCard(view),
    buttons: [...(view.fight ? turnButtons(view.fight) : [ACT, ...sceneButtons(view)]), gmUndoButton()],
    pages: callTo(COMMANDS.status),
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
