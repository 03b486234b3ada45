import { exportGame } from '../../src/table/archive/export.ts';
import { placeImport, stagedImport, stageImport } from '../../src/table/archive/import.ts';
import { linkedChannels, ownGame } from '../../src/table/channels.ts';
import { removeGame } from '../../src/table/games.ts';
import { gameCommand, lobbyCommand } from '../../src/table/input/command.ts';
import { inGame } from '../../src/table/journal/record.ts';
import { Question } from '../../src/table/reply/button.ts';
import { code } from '../../src/table/reply/markup.ts';
import { requireKeeper } from '../../src/table/roles.ts';
import { openTurn } from '../../src/table/turn.ts';
import { confirmation } from '../common/buttons.ts';
import { reference } from '../common/options.ts';
import { plural, sections } from '../common/phrases.ts';
import { userName } from '../common/users.ts';
import { commitments } from './game.ts';

function size(characters: number, entries: number): string {
  return `${plural(characters, 'character')} and ${plural(entries, 'entry', 'entries')}`;
}

export const exportCommand = gameCommand({
  name: 'game export',
  description: 'Download the whole game, history included',
  examples: ['/game export'],
  gmOnly: true,
  options: {},
  run(turn) {
    const { bytes, entries, oversize } = exportGame(turn);
    const reader = oversize
      ? `It is too large for /game import, so a host reads it with ${code('psibot import')}.`
      : '/game import reads it.';
    const lines = [
      `It holds ${size(turn.state.characters.length, entries)}, NPCs and secret rolls included. ${reader}`,
      'Only dice that /dice reveal has opened can be checked in it.',
    ];
    const file = { name: `psibot-${turn.system.id}-${turn.game.id}-entry-${turn.number - 1}.json.gz`, bytes };
    return { card: { title: 'The game is exported', tone: 'success', lines }, file, private: true };
  },
});

export const importCommand = lobbyCommand({
  name: 'game import',
  description: 'Bring an exported game into this channel',
  examples: ['/game import file:game.json.gz'],
  options: { file: reference('file', 'A file from /game export').unwrap() },
  run(context, { file }) {
    const { channelId } = context.origin;
    const old = ownGame(context, channelId);
    if (old) requireKeeper(context, old, 'replace this channel’s game');
    // An older release's Replace button holds the file itself.
    const gameId = context.call.gameId ?? stageImport(context, context.file ?? Buffer.from(file, 'base64'));
    const game = stagedImport(context, gameId);
    const { system, state, number } = openTurn(context, game);
    const contents = size(state.characters.length, number - 1);
    if (old && !context.call.confirmed) {
      const question = `This channel has a game. Delete it for good, and put in its place the ${system.title} game in the file (${contents})?`;
      throw new Question(question, [confirmation('Replace', { call: { ...context.call, gameId } })]);
    }
    const channels = old ? linkedChannels(context, old) : [channelId];
    if (old) removeGame(context, old);
    placeImport(context, game, channels);
    return inGame(context, game, (turn) => {
      turn.update({ gms: [...new Set([turn.userId, ...turn.state.gms])] });
      turn.draft.kind = 'note';
      for (const userId of turn.state.gms) turn.draft.users.add(userId);
      const arrived = [`It has ${contents}.`, `GMs: ${turn.state.gms.map((gm) => userName(turn, gm)).join(', ')}`];
      const lines = sections(arrived, ['Its dice start afresh, with these commitments.', ...commitments(turn)]);
      return {
        card: { title: `A game of ${system.title} is imported`, tone: 'success', lines },
        noted: true,
        erased: old !== undefined,
      };
    });
  },
});
