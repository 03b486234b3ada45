import { advance, recover } from '../../src/rules/torg/advance.ts';
import { CATALOGUE } from '../../src/rules/torg/catalogue.ts';
import { forget } from '../../src/rules/torg/edit.ts';
import { drop } from '../../src/rules/torg/maintain.ts';
import { powerSchema } from '../../src/rules/torg/power.ts';
import { usualRest } from '../../src/rules/torg/recovery.ts';
import { settingsSchema } from '../../src/rules/torg/settings.ts';
import { blankSheet, isUnconscious, sheetSchema } from '../../src/rules/torg/sheet.ts';
import { ROUND_SECONDS } from '../../src/rules/torg/time.ts';
import type { System } from '../../src/table/system.ts';
import { activateCommand } from './activate.ts';
import { nextSteps, openings } from './buttons.ts';
import { adjustCommand, characterCommand, characterForm, sample } from './character.ts';
import { checkCommand } from './check.ts';
import { condition, upcoming } from './condition.ts';
import { fix, settings } from './game.ts';
import { learnCommand } from './learn.ts';
import { maintainCommand } from './maintain.ts';
import { harmed, narrate, veil } from './narration.ts';
import { oddsCommand } from './odds.ts';
import { importPowers, powerCommand, powerForm } from './power.ts';
import { describePower, profile } from './profile.ts';
import { recoverCommand } from './recover.ts';
import { resistCommand } from './resist.ts';
import { topics } from './topics.ts';
import { type Torg, worldWith } from './types.ts';

export const torg: System<Torg> = {
  id: 'torg',
  title: 'Torg',
  sheetSchema,
  powerSchema,
  settingsSchema,
  catalogue: CATALOGUE,
  mechanics: {
    roundSeconds: ROUND_SECONDS,
    blank: blankSheet,
    advance: (sheet, rounds, dice, stored) => advance(sheet, rounds, worldWith(dice, stored)),
    recover: (sheet, rounds, dice, stored) => recover(sheet, rounds, worldWith(dice, stored)),
    usualRest,
    drop,
    forget,
    active: (sheet) => sheet.active,
    known: (sheet) => sheet.powers,
    openings,
    veil,
  },
  wording: { narrate, condition, upcoming, profile, power: describePower, harmed, nextSteps, topics },
  sample,
  forms: { character: characterForm, power: powerForm },
  snapshot: (sheet) => ({
    time: sheet.time,
    penalty: sheet.penalty,
    ...sheet.damage,
    unconscious: isUnconscious(sheet),
    possibilities: sheet.possibilities,
    skillPoints: sheet.skillPoints,
    powers: sheet.active.map(({ name, state }) => ({ name, state })),
  }),
  commands: [
    ...[activateCommand, maintainCommand, resistCommand, recoverCommand, checkCommand, oddsCommand, learnCommand, fix],
    ...[characterCommand, adjustCommand, powerCommand, importPowers, settings],
  ],
};
