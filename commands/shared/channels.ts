import { Refusal } from '../../src/rules/refusal.ts';
import { link as linkChannel, linkedChannels, ownGame, unlink as unlinkChannel } from '../../src/table/channels.ts';
import { gameCommand, lobbyCommand } from '../../src/table/input/command.ts';
import { inGame } from '../../src/table/journal/record.ts';
import { channelMention } from '../../src/table/reply/markup.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import { requireGm } from '../../src/table/roles.ts';
import type { Turn } from '../../src/table/turn.ts';
import { reference } from '../common/options.ts';

function tell({ context, game }: Turn, title: string): Outcome {
  const lines = [
    'The game is played in these channels and their threads:',
    ...linkedChannels(context, game).map(channelMention),
  ];
  return { card: { title, tone: 'info', lines }, noted: true };
}

export const link = lobbyCommand({
  name: 'game link',
  description: 'Share one game between this channel and another of this server',
  examples: ['/game link channel:#side-scenes'],
  options: { channel: reference('channel', 'The other channel. One of the two must have the game').unwrap() },
  run(context, { channel }) {
    const there = ownGame(context, channel);
    if (there && ownGame(context, context.origin.channelId)) {
      const state = there.id === context.game?.id ? 'already shares this game' : 'has a game of its own';
      throw new Refusal(`${channelMention(channel)} ${state}. Pick a channel that has none.`);
    }
    const game = there ?? context.game;
    if (!game) throw new Refusal('Neither channel has a game. Use /game start in one of them first.');
    requireGm(context, game, 'link channels to the game');
    linkChannel(context, game, there ? context.origin.channelId : channel);

    return inGame(context, game, (turn) => tell(turn, 'The channels are linked'));
  },
});

export const unlink = gameCommand({
  name: 'game unlink',
  description: 'Take a channel out of the game. The game itself is kept',
  examples: ['/game unlink channel:#tavern'],
  gmOnly: true,
  options: { channel: reference('channel', 'The channel (default: this one)') },
  run(turn, { channel = turn.context.origin.channelId }) {
    unlinkChannel(turn.context, turn.game, channel);
    return tell(turn, 'The channel is unlinked');
  },
});
