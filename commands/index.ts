import type { Contents } from '#table';
import { alternity } from './alternity/index.ts';
import { condition } from './character/condition.ts';
import { deleteCharacter, group, sample, transfer, use } from './character/sheets.ts';
import { show, status } from './character/status.ts';
import { discard } from './decisions/discard.ts';
import { decline, request } from './decisions/request.ts';
import { roll as askedRoll } from './decisions/roll.ts';
import { answerAsk, cancelAsk } from './decisions/roll-answers.ts';
import { save, takeHit } from './decisions/save.ts';
import { turn } from './decisions/turn.ts';
import { whisper as unanswered } from './decisions/whisper.ts';
import { commitment, reveal, verify } from './dice/commitments.ts';
import { roll } from './dice/roll.ts';
import { stats } from './dice/stats.ts';
import { removeCommand } from './fight/members.ts';
import { endCommand } from './fight/turns.ts';
import { board, boardOf } from './game/board.ts';
import { linkCommand, move, unlinkCommand } from './game/channels.ts';
import { deleteGame, exportCommand, importCommand, startCommand } from './game/lifecycle.ts';
import { forgetMe, gm } from './game/users.ts';
import { helpCommand } from './help/help.ts';
import { rules } from './help/rules.ts';
import { log } from './history/log.ts';
import { more } from './history/more.ts';
import { again, choose, react, withdraw } from './history/reactions.ts';
import { undoCommand } from './history/undo.ts';
import { notify, orderCommand, standingOrder } from './post/absence.ts';
import { recap } from './post/recap.ts';
import { answerCommand, dismiss, read, whisper } from './post/whisper.ts';
import { drop, forget, list } from './powers/powers.ts';
import { time } from './time/time.ts';
import { torg } from './torg/index.ts';

export const GAMES = [torg, alternity];

const groups = {
  character: 'Make, show and change characters',
  power: 'Write, list and remove powers',
  game: 'Start and run the game in this channel',
  fight: 'Run a fight, turn by turn',
  deck: 'Hold and play the cards of Torg’s drama deck',
  dice: 'Check that the dice are fair',
};

const decisionKinds = [save, turn, askedRoll, discard, request, unanswered];

const play = [drop, condition, roll, status, time];
const history = [undoCommand, log, react, choose, more, again];
const answers = [takeHit, answerAsk, cancelAsk, decline, answerCommand, dismiss];
const fights = [orderCommand, removeCommand, endCommand];
const post = [whisper, read, recap, notify, withdraw];
const sheets = [sample, show, use, group, transfer, deleteCharacter, list, forget];
const management = [gm, linkCommand, unlinkCommand, move, board, exportCommand, importCommand, deleteGame];
const dice = [commitment, reveal, verify, stats];

export function contentsOf(games: Contents['games']): Contents {
  const start = startCommand(games.map(({ system }) => system));
  const commands = [...play, ...history, ...answers, ...fights, ...post, ...sheets, start, ...management, ...dice];
  const groupNames = Object.keys(groups);
  const shared: Contents['shared'] = (listings) => [...commands, helpCommand(listings, groupNames), rules, forgetMe];
  return { games, shared, groups, decisionKinds, board: boardOf, standingOrder };
}
