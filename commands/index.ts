// Every game and command that the table is given.

import type { Contents } from '../src/table/input/registry.ts';
import { alternity } from './alternity/index.ts';
import { board, boardOf } from './shared/board.ts';
import { link, unlink } from './shared/channels.ts';
import { deleteCharacter, sample, show, transfer, use } from './shared/character.ts';
import { condition } from './shared/condition.ts';
import { commitment, reveal, verify } from './shared/dice.ts';
import { stats } from './shared/dice-stats.ts';
import { drop } from './shared/drop.ts';
import { deleteGame, forgetMe } from './shared/erase.ts';
import { SHARED_FIGHT_COMMANDS, standingOrder } from './shared/fight.ts';
import { gm, startCommand } from './shared/game.ts';
import { exportCommand, importCommand } from './shared/game-files.ts';
import { group } from './shared/group.ts';
import { helpCommand } from './shared/help.ts';
import { log } from './shared/log.ts';
import { move } from './shared/move.ts';
import { notify } from './shared/notify.ts';
import { forget, list } from './shared/power.ts';
import { again, amend, decline, withdraw } from './shared/presses.ts';
import { recap } from './shared/recap.ts';
import { roll } from './shared/roll.ts';
import { rules } from './shared/rules.ts';
import { status } from './shared/status.ts';
import { time } from './shared/time.ts';
import { undoCommand } from './shared/undo.ts';
import { answerCommand, dismiss, read, whisper } from './shared/whisper.ts';
import { torg } from './torg/index.ts';

const games: Contents['games'] = [torg, alternity];
export const systems = games.map(({ system }) => system);

const groups = {
  character: 'Make, show and change characters',
  power: 'Write, list and remove powers',
  game: 'Start and run the game in this channel',
  fight: 'Run a fight, turn by turn',
  dice: 'Check that the dice are fair',
};

export const contents: Contents = {
  games,
  shared: (listings) => [
    ...[drop, condition, roll, status, time, undoCommand, log, amend, again, decline],
    ...SHARED_FIGHT_COMMANDS,
    ...[whisper, answerCommand, dismiss, read, recap, notify, withdraw],
    ...[sample, show, use, group, transfer, deleteCharacter, list, forget],
    ...[startCommand(systems), gm, link, unlink, move, board, exportCommand, importCommand, deleteGame],
    ...[commitment, reveal, verify, stats, helpCommand(listings, Object.keys(groups)), rules, forgetMe],
  ],
  groups,
  board: boardOf,
  standingOrder,
};
