import { actor } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';

/** Behind the Decline button of a request under `pace:gm`. */
export const decline = gameCommand({
  name: 'decline',
  description: 'Turn down a request',
  examples: [],
  unlisted: true,
  options: {},
  run: (turn) => ({
    card: {
      title: `${actor(turn, undefined).name}’s request is declined`,
      tone: 'info',
      lines: ['Nothing has changed.'],
    },
  }),
});
