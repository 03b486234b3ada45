import { deleteCharacter, sample, transfer } from './character.ts';
import { condition } from './condition.ts';
import { drop } from './drop.ts';
import { SHARED_FIGHT_COMMANDS } from './fight.ts';
import { gm } from './game.ts';
import { group } from './group.ts';
import { forget } from './power.ts';
import { roll } from './roll.ts';
import { time } from './time.ts';
import { answerCommand, whisper } from './whisper.ts';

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
