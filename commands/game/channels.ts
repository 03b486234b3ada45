// The commands that say in which channels a game is played.

import { confirmation } from '#commands/lib/buttons';
import { reference, text } from '#commands/lib/options';
import { infoCard, joined, plural, successCard } from '#commands/lib/phrases';
import { gameCommand, type Outcome, putFirst, Question, requireGm } from '#table';
import {
  type Game,
  GameContext,
  gamesHere,
  gmsOf,
  link,
  linkedChannels,
  lobbyCommand,
  move as moveGame,
  ownGame,
  playersIn,
  type RequestContext,
  systemOf,
  unlink,
} from '#table/privileged';
import { channelMention, clip, listNames, quoted, Refusal } from '#text';

function tell(context: GameContext, title: string): Outcome {
  const { request, game } = GameContext.inside(context);
  const channels = linkedChannels(request, game).map(channelMention);
  return context.note(infoCard(title, 'The game is played in these channels and their threads:', ...channels));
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

const GAMES_SUGGESTED = 100;

function mayMove({ origin }: RequestContext, game: Game): boolean {
  return origin.manager === true || gmsOf(game).includes(origin.userId);
}

/** Accepts a bare id, a channel mention, a channel or message link, or an autocomplete suggestion. */
function channelIn(typed: string): string {
  return /\/channels\/\d+\/(\d+)/.exec(typed)?.[1] ?? typed.replace(/^.* · /, '').replace(/^<?#|>$/g, '');
}

/** Names only the players' characters, since a server manager who reads this may not be the game's GM. */
function describe(context: RequestContext, game: Game): string {
  return joined(systemOf(context, game.system).title, listNames(playersIn(context, game)) || 'no players');
}

export const move = lobbyCommand({
  name: 'game move',
  description: 'Bring a game here from another channel of this server, even one that is deleted',
  examples: ['/game move from:tavern'],
  options: { from: text('The channel that has the game: pick it, or paste its id', 200).unwrap() },
  suggest: {
    from(context) {
      const games = gamesHere(context).filter((game) => mayMove(context, game));
      const ownFirst = putFirst(games, (game) => gmsOf(game).includes(context.origin.userId));
      return ownFirst.slice(0, GAMES_SUGGESTED).flatMap((game) => {
        const elsewhere = linkedChannels(context, game).filter((id) => id !== context.origin.channelId);
        return elsewhere.map((id) => ({ name: joined(clip(describe(context, game), 70), id), value: id }));
      });
    },
  },
  run(context, options) {
    const from = channelIn(options.from);
    const game = ownGame(context, from);
    // A game on another server gets the same refusal as no game, so that nobody can probe other servers' channels.
    const advice = 'Pick one from the suggestions, or paste the id of its channel.';
    if (game?.serverId !== context.origin.serverId)
      throw new Refusal(`This server has no game in ${quoted(from)}. ${advice}`);
    if (!mayMove(context, game))
      throw new Refusal('Only that game’s GM, or someone who can manage the server, can move it. Ask one of them.');
    if (ownGame(context, context.origin.channelId))
      throw new Refusal(
        'This channel has a game, and a move never replaces one. Use the command in a channel or a thread that has none.',
      );
    if (context.call.gameId !== game.id) {
      const entries = plural(new GameContext(context, game, 'channel').number - 1, 'entry', 'entries');
      const question = `Move the game in ${channelMention(from)} here, with all its history?\n${joined(describe(context, game), entries)}`;
      const confirm = confirmation('Move', { call: { ...context.call, gameId: game.id } }, { style: 'primary' });
      throw new Question(question, [confirm]);
    }
    moveGame(context, game, from);
    const board = game.boardChannelId === from ? ['/game board posts its board again.'] : [];
    const moved = successCard('The game has moved here', `It was in ${channelMention(from)}.`, ...board);
    return GameContext.enter(context, game).note(moved);
  },
});
