import { confirmation } from '#commands/lib/buttons';
import { firstOf, plural } from '#commands/lib/phrases';
import { Question } from '#table';
import {
  forgetUser,
  gamesKnowing,
  linkedChannels,
  lobbyCommand,
  removeGame,
  requireGame,
  requireGmOrManager,
} from '#table/privileged';
import { channelMention } from '#text';

export const deleteGame = lobbyCommand({
  name: 'game delete',
  description: 'Delete the game for good, history included',
  examples: ['/game delete'],
  gmOnly: true,
  options: {},
  run(context) {
    const game = requireGame(context);
    requireGmOrManager(context, game, 'delete the game');
    if (!context.call.confirmed) {
      const where = firstOf(linkedChannels(context, game).map(channelMention), 10).join(', ');
      const question = `Delete the game in ${where}, with every character and all its history? This cannot be undone. /game export keeps a copy.`;
      throw new Question(question, [confirmation('Delete', context)]);
    }
    removeGame(context, game);

    return {
      open: { card: { title: 'The game is deleted', tone: 'warning', lines: ['/game start begins another.'] } },
      erased: true,
    };
  },
});

export const forgetMe = lobbyCommand({
  name: 'forget-me',
  description: 'Erase you and your characters from every game',
  examples: ['/forget-me'],
  options: {},
  run(context) {
    if (!context.call.confirmed) {
      const question = `Erase your characters, your place as a GM and your log entries, in ${plural(gamesKnowing(context), 'game')} on all servers? This cannot be undone.`;
      throw new Question(question, [confirmation('Forget me', context)]);
    }
    const staleBoards = forgetUser(context);
    const lines = [
      'You are in no game or log now. Others’ entries stay, and call your characters “Someone”. Messages that the bot posted stay in Discord, where a moderator can delete them.',
    ];
    return {
      private: { card: { title: 'You are forgotten', tone: 'info', lines } },
      erased: true,
      rescheduled: true,
      staleBoards,
    };
  },
});
