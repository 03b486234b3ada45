import { Refusal } from '../../src/rules/refusal.ts';
import { gamesHere, linkedChannels, move as moveGame, ownGame } from '../../src/table/channels.ts';
import { type Game, gmsOf, playersIn } from '../../src/table/games.ts';
import { lobbyCommand } from '../../src/table/input/command.ts';
import { listNames } from '../../src/table/input/lookup.ts';
import { inGame } from '../../src/table/journal/record.ts';
import { Question } from '../../src/table/reply/button.ts';
import { channelMention, clip, quoted } from '../../src/table/reply/markup.ts';
import { openTurn } from '../../src/table/turn.ts';
import type { Visit } from '../../src/table/visit.ts';
import { confirmation } from '../kit/buttons.ts';
import { text } from '../kit/options.ts';
import { joined, plural } from '../kit/phrases.ts';

const GAMES_SUGGESTED = 100;

function mayMove({ origin }: Visit, game: Game): boolean {
  return origin.manager === true || gmsOf(game).includes(origin.userId);
}

/** A channel's id, alone, as a mention, or in a link to the channel or to one of its messages. */
function channelIn(typed: string): string {
  return /\/channels\/\d+\/(\d+)/.exec(typed)?.[1] ?? typed.replace(/^<?#|>$/g, '');
}

/** A manager need not be the game's GM, so only players' characters are named. */
function describe(visit: Visit, game: Game): string {
  return joined(visit.registry.system(game.system).title, listNames(playersIn(visit, game)) || 'no players');
}

export const move = lobbyCommand({
  name: 'game move',
  description: 'Bring a game here from another channel of this server, even one that is deleted',
  examples: ['/game move from:tavern'],
  options: { from: text('The channel that has the game: pick it, or paste its id', 200).unwrap() },
  suggest: {
    from(visit) {
      const isOwn = (game: Game): boolean => gmsOf(game).includes(visit.origin.userId);
      const games = gamesHere(visit).filter((game) => mayMove(visit, game));
      return games
        .toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)))
        .slice(0, GAMES_SUGGESTED)
        .flatMap((game) =>
          linkedChannels(visit, game)
            .filter((id) => id !== visit.origin.channelId)
            .map((id) => ({ name: joined(clip(describe(visit, game), 70), id), value: id })),
        );
    },
  },
  run(visit, options) {
    const from = channelIn(options.from);
    const game = ownGame(visit, from);
    // Another server's game is refused in the same words as none, so that its channels cannot be sounded out.
    if (game?.serverId !== visit.origin.serverId)
      throw new Refusal(
        `This server has no game in ${quoted(from)}. Pick one from the suggestions, or paste the id of its channel.`,
      );
    if (!mayMove(visit, game))
      throw new Refusal('Only that game’s GM, or someone who can manage the server, can move it. Ask one of them.');
    if (ownGame(visit, visit.origin.channelId))
      throw new Refusal(
        'This channel has a game, and a move never replaces one. Use the command in a channel or a thread that has none.',
      );
    if (visit.call.gameId !== game.id) {
      const entries = plural(openTurn(visit, game).number - 1, 'entry', 'entries');
      const question = `Move the game in ${channelMention(from)} here, with all its history?\n${joined(describe(visit, game), entries)}`;
      throw new Question(question, [
        confirmation('Move', { call: { ...visit.call, gameId: game.id } }, { style: 'primary' }),
      ]);
    }
    moveGame(visit, game, from);
    const board = game.boardChannelId === from ? ['/game board posts its board again.'] : [];
    return inGame(visit, game, () => ({
      card: {
        title: 'The game has moved here',
        tone: 'success',
        lines: [`It was in ${channelMention(from)}.`, ...board],
      },
      noted: true,
    }));
  },
});
