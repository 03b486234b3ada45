import { condition } from './character/condition.ts';
import { group } from './character/group.ts';
import { deleteCharacter, sample, transfer } from './character/sheets.ts';
import { roll } from './dice/roll.ts';
import { SHARED_FIGHT_COMMANDS } from './fight/turns.ts';
import { gm } from './game/start.ts';
import { answerCommand, whisper } from './post/whisper.ts';
import { drop } from './powers/drop.ts';
import { forget } from './powers/list.ts';
import { time } from './time/time.ts';

/** The shared commands that change a game, and so can be corrected by each game's /fix. */
export const SHARED_ACTIONS = [
  ...SHARED_FIGHT_COMMANDS,
  whisper,
  answerCommand,
  drop,
  condition,
  roll,
  group,
  time,
  sample,
  transfer,
  deleteCharacter,
  forget,
  gm,
];
