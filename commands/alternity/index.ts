// Alternity: its rules, their wording and its commands.
import { powerSchema } from '../../src/rules/alternity/disciplines.ts';
import { mechanics } from '../../src/rules/alternity/mechanics.ts';
import { maxPpOf, sheetSchema } from '../../src/rules/alternity/sheet.ts';
import type { System } from '../../src/table/system.ts';
import { SHARED_ACTIONS } from '../shared/actions.ts';
import { fixCommand } from '../shared/fix.ts';
import { settingsCommand } from '../shared/settings.ts';
import { activateCommand } from './activate.ts';
import { circumstances } from './attempt.ts';
import { nextSteps } from './buttons.ts';
import { adjustCommand, characterCommand, characterForm } from './character.ts';
import { checkCommand } from './check.ts';
import { condition, upcoming } from './condition.ts';
import { learnCommand } from './learn.ts';
import { maintainCommand } from './maintain.ts';
import { narrate } from './narration.ts';
import { oddsCommand } from './odds.ts';
import { importPowers, powerCommand, powerForm } from './power.ts';
import { describePower, profile } from './profile.ts';
import { recoverCommand } from './recover.ts';
import { resistCommand } from './resist.ts';
import { topics } from './topics.ts';
import type { Alternity } from './types.ts';

const system: System<Alternity> = {
  id: 'alternity',
  title: 'Alternity',
  sheetSchema,
  powerSchema,
  mechanics,
  wording: { narrate, condition, upcoming, profile, power: describePower, nextSteps, topics },
  forms: { character: characterForm, power: powerForm },
  json: (sheet) => ({
    time: sheet.time,
    pp: sheet.pp,
    maxPp: maxPpOf(sheet),
    fatigue: sheet.fatigue,
    unconscious: sheet.unconscious,
    lastResort: sheet.lastResort,
    skillPoints: sheet.skillPoints,
    powers: sheet.running.map(({ name }) => ({ name })),
  }),
};

const commands = [
  ...[activateCommand, maintainCommand, resistCommand, recoverCommand, checkCommand, oddsCommand, learnCommand],
  ...[characterCommand, adjustCommand, powerCommand, importPowers],
  settingsCommand({}, {}, ['/game settings pace:gm typed-dice:true']),
];
const fix = fixCommand(circumstances, ['/fix steps:2'], [...commands, ...SHARED_ACTIONS]);

export const alternity = { system, commands: [...commands, fix] };
