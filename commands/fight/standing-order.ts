import { COMMANDS } from '#commands/lib/declarations';
import { character, choice } from '#commands/lib/options';
import type { Character } from '#rules/state';
import { actionCommand, type Call, callTo, delaysIn, sharedSettingsIn } from '#table';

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
    const title = `${own.character.name} has a standing order`;
    return { card: { title, tone: 'info', lines: [`${limit}, the bot ${what}.`] } };
  },
});

export function standingOrder({ order, lastTurn }: Character): Call[] {
  const repeat = order === 'repeat' && lastTurn ? [callTo(COMMANDS.again, { entry: lastTurn })] : [];
  return [...repeat, callTo(COMMANDS.fightPass)];
}
