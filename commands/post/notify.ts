import { choice } from '#commands/lib/options';
import { gameCommand } from '#table';

const MEANINGS = {
  on: 'You are mentioned when it is your turn, when you are hit, skipped or taken out, and when someone whispers to you.',
  quiet: 'You are still mentioned, with a badge and no alert.',
  off: 'You are never mentioned. /recap tells you what you have missed.',
};

export const notify = gameCommand({
  name: 'notify',
  description: 'Choose how this game pings you',
  examples: ['/notify pings:quiet'],
  audience: 'user',
  options: { pings: choice('On; quiet, a badge with no alert; or off', ['on', 'quiet', 'off']) },
  run(context, options) {
    if (options.pings) context.setPings(options.pings);
    const { pings } = context;
    return { card: { title: `Your pings in this game are ${pings}`, tone: 'info', lines: [MEANINGS[pings]] } };
  },
});
