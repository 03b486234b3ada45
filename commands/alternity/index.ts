// Alternity: its rules, their wording and its commands.

import { powerSchema, usualUse } from '../../src/rules/alternity/disciplines.ts';
import { mechanics } from '../../src/rules/alternity/mechanics.ts';
import { settingsSchema } from '../../src/rules/alternity/settings.ts';
import { canAct, isDead, maxPpOf, sheetSchema } from '../../src/rules/alternity/sheet.ts';
import { upgradePower, upgradeSheet } from '../../src/rules/alternity/upgrade.ts';
import type { System } from '../../src/table/system.ts';
import { flag } from '../lib/options.ts';
import { turnCard } from '../lib/turn-cards.ts';
import { SHARED_ACTIONS } from '../shared/actions.ts';
import { fixCommand } from '../shared/fix.ts';
import { awardCommand, spendCommand } from '../shared/points.ts';
import { settingsCommand } from '../shared/settings.ts';
import { activateCommand } from './activate.ts';
import { attackCommand } from './attack.ts';
import { circumstances } from './attempt.ts';
import { nextSteps } from './buttons.ts';
import { adjustCommand, characterCommand, characterForm } from './character.ts';
import { checkCommand } from './check.ts';
import { condition, upcoming } from './condition.ts';
import { damageCommand } from './damage.ts';
import { effects, writeUp } from './effects.ts';
import { fights } from './fight.ts';
import { skillCommand, weaponCommand } from './gear.ts';
import { learnCommand } from './learn.ts';
import { maintainCommand } from './maintain.ts';
import { narrate } from './narration.ts';
import { oddsCommand, panel } from './odds.ts';
import { paste } from './paste.ts';
import { importPowers, powerCommand, powerForm } from './power.ts';
import { describePower, profile } from './profile.ts';
import { recoverCommand } from './recover.ts';
import { resistCommand } from './resist.ts';
import { topics } from './topics.ts';
import type { Alternity } from './types.ts';

const system: System<Alternity> = {
  id: 'alternity',
  title: 'Alternity',
  stageName: 'phase',
  sheetSchema,
  powerSchema,
  settingsSchema,
  mechanics,
  wording: {
    narrate,
    condition,
    upcoming,
    effects,
    writeUp,
    turn: turnCard,
    profile,
    power: describePower,
    nextSteps,
    canActivate: (sheet) => canAct(sheet) && sheet.pp > 0,
    needsTarget: (power) => usualUse(power).damage !== undefined,
    topics,
  },
  upgrade: { sheet: upgradeSheet, power: upgradePower },
  forms: { character: characterForm, power: powerForm },
  json: (sheet) => ({
    time: sheet.time,
    pp: sheet.pp,
    maxPp: maxPpOf(sheet),
    fatigue: sheet.fatigue,
    stun: sheet.stun,
    wounds: sheet.wounds,
    mortal: sheet.mortal,
    dead: isDead(sheet),
    effects: sheet.effects.map(({ name }) => ({ name })),
    unconscious: sheet.unconscious,
    lastResort: sheet.lastResort,
    skillPoints: sheet.skillPoints,
    powers: sheet.running.map(({ name }) => ({ name })),
  }),
};

const commands = [
  ...[activateCommand, maintainCommand, resistCommand, recoverCommand, checkCommand, oddsCommand, learnCommand],
  ...[attackCommand, damageCommand, skillCommand, weaponCommand, paste],
  ...[
    awardCommand<Alternity>(mechanics.pools, 'skill-points'),
    spendCommand<Alternity>(mechanics.pools, 'last-resort'),
  ],
  ...fights,
  panel,
  ...[characterCommand, adjustCommand, powerCommand, importPowers],
  settingsCommand(
    { dazed: flag('More than half of the stun or the wound track adds a step') },
    settingsSchema.parse({}),
    ['/game settings pace:gm typed-dice:true'],
  ),
];
const fix = fixCommand(circumstances, ['/fix steps:2'], [...commands, ...SHARED_ACTIONS]);

export const alternity = { system, commands: [...commands, fix] };
