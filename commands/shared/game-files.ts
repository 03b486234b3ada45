import { exportGame } from '../../src/table/archive/export.ts';
import { importGame, readExport } from '../../src/table/archive/import.ts';
import { linkedChannels, ownGame } from '../../src/table/channels.ts';
import { removeGame } from '../../src/table/games.ts';
import { gameCommand, lobbyCommand } from '../../src/table/input/command.ts';
import { inGame } from '../../src/table/journal/record.ts';
import { UPLOAD_LIMIT } from '../../src/table/protocol.ts';
import { Question } from '../../src/table/reply/button.ts';
import { mention } from '../../src/table/reply/markup.ts';
import { requireKeeper } from '../../src/table/roles.ts';
import { confirmation } from '../kit/buttons.ts';
import { reference } from '../kit/options.ts';
import { plural, sections } from '../kit/phrases.ts';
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
    const { bytes, entries, trimmed, dropped } = exportGame(
      turn,
      Math.min(turn.visit.origin.uploadLimit ?? UPLOAD_LIMIT, UPLOAD_LIMIT),
    );
    const lines = [
      `It holds ${size(turn.state.characters.length, entries)}, NPCs and secret rolls included. /game import reads it.`,
      'Only dice that /dice reveal has opened can be checked in it.',
    ];
    if (trimmed > 0)
      lines.push(`To fit the upload limit, the oldest ${trimmed} entries keep only their headline and dice.`);
    if (dropped > 0) lines.push(`${dropped} entries older than those are left out. The host’s backups have them.`);
    const file = { name: `psibot-${turn.system.id}-${turn.game.id}-entry-${turn.number - 1}.json.gz`, bytes };
    return {
      card: { title: 'The game is exported', tone: trimmed > 0 ? 'warning' : 'success', lines },
      file,
      private: true,
    };
  },
});

export const importCommand = lobbyCommand({
  name: 'game import',
  description: 'Bring an exported game into this channel',
  examples: ['/game import file:game.json.gz'],
  options: { file: reference('file', 'A file from /game export').unwrap() },
  run(visit, { file }) {
    const old = ownGame(visit, visit.origin.channelId);
    if (old) requireKeeper(visit, old, 'replace this channel’s game');
    const arrival = readExport(visit, Buffer.from(file, 'base64'));
    const contents = size(arrival.state.characters.length, arrival.archive.entries.length);
    if (old && !visit.call.confirmed) {
      const question = `This channel has a game. Delete it for good, and put in its place the ${arrival.system.title} game in the file (${contents})?`;
      throw new Question(question, [confirmation('Replace', visit)]);
    }
    const channels = old && linkedChannels(visit, old);
    if (old) removeGame(visit, old);
    return inGame(visit, importGame(visit, arrival, channels), (turn) => {
      turn.update({ gms: [...new Set([turn.userId, ...turn.state.gms])] });
      turn.draft.kind = 'note';
      for (const userId of turn.state.gms) turn.draft.users.add(userId);
      const arrived = [`It has ${contents}.`, `GMs: ${turn.state.gms.map(mention).join(', ')}`];
      const lines = sections(arrived, ['Its dice start afresh, with these commitments.', ...commitments(turn)]);
      return {
        card: { title: `A game of ${arrival.system.title} is imported`, tone: 'success', lines },
        noted: true,
        erased: old !== undefined,
      };
    });
  },
});
