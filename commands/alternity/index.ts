import { advance, recover, usualRest } from '../../src/rules/alternity/advance.ts';
import { CATALOGUE, powerSchema } from '../../src/rules/alternity/disciplines.ts';
import { forget } from '../../src/rules/alternity/edit.ts';
import { drop } from '../../src/rules/alternity/maintain.ts';
import { blankSheet, maxPpOf, sheetSchema, skillsOf } from '../../src/rules/alternity/sheet.ts';
import { ROUND_SECONDS } from '../../src/rules/alternity/time.ts';
import type { System } from '../../src/table/system.ts';
import { fixCommand } from '../shared/fix.ts';
import { settingsCommand } from '../shared/settings.ts';
import { activateCommand } from './activate.ts';
import { circumstances } from './attempt.ts';
import { nextSteps, openings } from './buttons.ts';
import { adjustCommand, characterCommand, characterForm, sample } from './character.ts';
import { checkCommand } from './check.ts';
import { condition, upcoming } from './condition.ts';
import { learnCommand } from './learn.ts';
import { maintainCommand } from './maintain.ts';
import { harmed, narrate, veil } from './narration.ts';
import { oddsCommand } from './odds.ts';
import { importPowers, powerCommand, powerForm } from './power.ts';
import { describePower, profile } from './profile.ts';
import { recoverCommand } from './recover.ts';
import { resistCommand } from './resist.ts';
import { topics } from './topics.ts';
import type { Alternity } from './types.ts';

export const alternity: System<Alternity> = {
  id: 'alternity',
  title: 'Alternity',
  sheetSchema,
  powerSchema,
  catalogue: CATALOGUE,
  mechanics: {
    roundSeconds: ROUND_SECONDS,
    blank: blankSheet,
    advance,
    recover: (sheet, rounds, dice) => recover(sheet, rounds, true, dice),
    usualRest,
    drop,
    forget,
    active: (sheet) => sheet.running,
    known: skillsOf,
    openings,
    veil,
  },
  wording: { narrate, condition, upcoming, profile, power: describePower, harmed, nextSteps, topics },
  sample,
  forms: { character: characterForm, power: powerForm },
  snapshot: (sheet) => ({
    time: sheet.time,
    pp: sheet.pp,
    maxPp: maxPpOf(sheet),
    fatigue: sheet.fatigue,
    unconscious: sheet.unconscious,
    lastResort: sheet.lastResort,
    skillPoints: sheet.skillPoints,
    powers: sheet.running.map(({ name }) => ({ name })),
  }),
  commands: [
    ...[activateCommand, maintainCommand, resistCommand, recoverCommand, checkCommand, oddsCommand, learnCommand],
    ...[characterCommand, adjustCommand, powerCommand, importPowers],
    fixCommand(circumstances, ['/fix steps:2']),
    settingsCommand({}, {}, ['/game settings pace:gm typed-dice:true']),
  ],
};
