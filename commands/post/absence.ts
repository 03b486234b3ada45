// What the bot does while a player is not there: how it pings them, and how it plays their turn.

import { COMMANDS } from '#commands/lib/declarations';
import { character, choice } from '#commands/lib/options';
import { infoCard } from '#commands/lib/phrases';
import type { Character } from '#rules/state';
import { actionCommand, type Call, callTo, delaysIn, gameCommand, sharedSettingsIn } from '#table';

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
    return infoCard(`Your pings in this game are ${pings}`, MEANINGS[pings]);
  },
});

export const orderCommand = actionCommand({
  name: 'fight order',
  description: 'Say what the bot does with your turn, if the GM’s time limit passes',
  examples: ['/fight order do:repeat'],
  options: {
    do: choice('Pass, or repeat your last action while that is possible', ['pass', 'repeat']).unwrap(),
    character,
  },
  resolve: (scene, { choices }) => scene.put({ ...scene.actor, order: choices.do === 'repeat' ? 'repeat' : undefined }),
  tell({ own, choices, settings }) {
    const what = choices.do === 'repeat' ? 'repeats their last action, or passes if it cannot' : 'passes for them';
    const limit = Number.isFinite(delaysIn(settings).skip)
      ? `After ${sharedSettingsIn(settings).skip} of waiting`
      : 'If the GM sets /game settings skip:, then after that long';
    return infoCard(`${own.character.name} has a standing order`, `${limit}, the bot ${what}.`);
  },
});

export function standingOrder({ order, lastTurn }: Character): Call[] {
  const repeat = order === 'repeat' && lastTurn ? [callTo(COMMANDS.again, { entry: lastTurn })] : [];
  return [...repeat, callTo(COMMANDS.fightPass)];
}
