import { confirmation } from '#commands/lib/buttons';
import { text } from '#commands/lib/options';
import { joined, plural } from '#commands/lib/phrases';
import { putFirst, Question } from '#table';
import {
  type Game,
  GameContext,
  gamesHere,
  gmsOf,
  linkedChannels,
  lobbyCommand,
  move as moveGame,
  ownGame,
  playersIn,
  type RequestContext,
  systemOf,
} from '#table/privileged';
import { channelMention, clip, listNames, quoted, Refusal } from '#text';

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
      return putFirst(games, (game) => gmsOf(game).includes(context.origin.userId))
        .slice(0, GAMES_SUGGESTED)
        .flatMap((game) =>
          linkedChannels(context, game)
            .filter((id) => id !== context.origin.channelId)
            .map((id) => ({ name: joined(clip(describe(context, game), 70), id), value: id })),
        );
    },
  },
  run(context, options) {
    const from = channelIn(options.from);
    const game = ownGame(context, from);
    // A game on another server gets the same refusal as no game, so that nobody can probe other servers' channels.
    if (game?.serverId !== context.origin.serverId)
      throw new Refusal(
        `This server has no game in ${quoted(from)}. Pick one from the suggestions, or paste the id of its channel.`,
      );
    if (!mayMove(context, game))
      throw new Refusal('Only that game’s GM, or someone who can manage the server, can move it. Ask one of them.');
    if (ownGame(context, context.origin.channelId))
      throw new Refusal(
        'This channel has a game, and a move never replaces one. Use the command in a channel or a thread that has none.',
      );
    if (context.call.gameId !== game.id) {
      const entries = plural(new GameContext(context, game, 'channel').number - 1, 'entry', 'entries');
      const question = `Move the game in ${channelMention(from)} here, with all its history?\n${joined(describe(context, game), entries)}`;
      throw new Question(question, [
        confirmation('Move', { call: { ...context.call, gameId: game.id } }, { style: 'primary' }),
      ]);
    }
    moveGame(context, game, from);
    const board = game.boardChannelId === from ? ['/game board posts its board again.'] : [];
    const lines = [`It was in ${channelMention(from)}.`, ...board];
    return GameContext.enter(context, game).note({
      card: { title: 'The game has moved here', tone: 'success', lines },
    });
  },
});
