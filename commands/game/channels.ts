import { reference } from '#commands/lib/options';
import { gameCommand, type Outcome, requireGm } from '#table';
import { GameContext, gmsOf, link, linkedChannels, lobbyCommand, ownGame, unlink } from '#table/privileged';
import { channelMention, Refusal } from '#text';

function tell(context: GameContext, title: string): Outcome {
  const { request, game } = GameContext.inside(context);
  const lines = [
    'The game is played in these channels and their threads:',
    ...linkedChannels(request, game).map(channelMention),
  ];
  return context.note({ card: { title, tone: 'info', lines } });
}

export const linkCommand = lobbyCommand({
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
    requireGm(context.origin.userId, gmsOf(game), 'link channels to the game');
    link(context, game, there ? context.origin.channelId : channel);

    return tell(GameContext.enter(context, game), 'The channels are linked');
  },
});

export const unlinkCommand = gameCommand({
  name: 'game unlink',
  description: 'Take a channel out of the game. The game itself is kept',
  examples: ['/game unlink channel:#tavern'],
  gmOnly: true,
  audience: 'channel',
  options: { channel: reference('channel', 'The channel (default: this one)') },
  run(context, { channel }) {
    const { request, game } = GameContext.inside(context);
    unlink(request, game, channel ?? request.origin.channelId);
    return tell(context, 'The channel is unlinked');
  },
});
