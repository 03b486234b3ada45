// Every game and command that the table is given.

import type { Contents } from '#table';
import { alternity } from './alternity/index.ts';
import { answerAsk } from './character/ask.ts';
import { condition } from './character/condition.ts';
import { group } from './character/group.ts';
import { deleteCharacter, sample, show, transfer, use } from './character/sheets.ts';
import { status } from './character/status.ts';
import { commitment, reveal, verify } from './dice/commitments.ts';
import { roll } from './dice/roll.ts';
import { stats } from './dice/stats.ts';
import { SHARED_FIGHT_COMMANDS, standingOrder } from './fight/turns.ts';
import { board, boardOf } from './game/board.ts';
import { link, unlink } from './game/channels.ts';
import { deleteGame, forgetMe } from './game/erase.ts';
import { exportCommand, importCommand } from './game/files.ts';
import { move } from './game/move.ts';
import { gm, startCommand } from './game/start.ts';
import { helpCommand } from './help/help.ts';
import { rules } from './help/rules.ts';
import { log } from './history/log.ts';
import { more } from './history/more.ts';
import { again, choose, decline, react, withdraw } from './history/reactions.ts';
import { undoCommand } from './history/undo.ts';
import { notify } from './post/notify.ts';
import { recap } from './post/recap.ts';
import { answerCommand, dismiss, read, whisper } from './post/whisper.ts';
import { drop } from './powers/drop.ts';
import { forget, list } from './powers/list.ts';
import { time } from './time/time.ts';
import { torg } from './torg/index.ts';

export const GAMES = [torg, alternity];

const groups = {
  character: 'Make, show and change characters',
  power: 'Write, list and remove powers',
  game: 'Start and run the game in this channel',
  fight: 'Run a fight, turn by turn',
  dice: 'Check that the dice are fair',
};

export function contentsOf(games: Contents['games']): Contents {
  const systems = games.map(({ system }) => system);
  return {
    games,
    shared: (listings) => [
      ...[drop, condition, roll, status, time, undoCommand, log, react, choose, more, again, decline],
      ...SHARED_FIGHT_COMMANDS,
      ...[whisper, answerCommand, dismiss, answerAsk, read, recap, notify, withdraw],
      ...[sample, show, use, group, transfer, deleteCharacter, list, forget],
      ...[startCommand(systems), gm, link, unlink, move, board, exportCommand, importCommand, deleteGame],
      ...[commitment, reveal, verify, stats, helpCommand(listings, Object.keys(groups)), rules, forgetMe],
    ],
    groups,
    board: boardOf,
    standingOrder,
  };
}
