import { partyCard } from '#commands/character/status';
import { gmUndoButton, sceneButtons } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { turnButtons } from '#commands/lib/turn-cards';
import { ACT, type Content, callTo, type GameContext, gameCommand } from '#table';

export function boardOf(context: GameContext): Content {
  const { view } = context;
  return {
    card: partyCard(view, context.decisions().describe().lines),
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
  run: (context) => ({ ...boardOf(context), board: true }),
});
