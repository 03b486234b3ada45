// Alternity: its rules, their wording and its commands.

import { powerSchema, usualUse } from '../../src/rules/alternity/disciplines.ts';
import { mechanics } from '../../src/rules/alternity/mechanics.ts';
import { settingsSchema } from '../../src/rules/alternity/settings.ts';
import { canAct, isDead, maxPpOf, sheetSchema } from '../../src/rules/alternity/sheet.ts';
import { upgradePower, upgradeSheet } from '../../src/rules/alternity/upgrade.ts';
import type { System } from '../../src/table/index.ts';
import { defineGame } from '../../src/table/index.ts';
import { awardCommand, spendCommand } from '../character/points.ts';
import { settingsCommand } from '../game/settings.ts';
import { fixCommand } from '../history/fix.ts';
import { flag } from '../lib/options.ts';
import { turnCard } from '../lib/turn-cards.ts';
import { SHARED_ACTIONS } from '../shared-actions.ts';
import { checkCommand } from './character/check.ts';
import { skillCommand, weaponCommand } from './character/gear.ts';
import { learnCommand } from './character/learn.ts';
import { paste } from './character/paste.ts';
import { describePower, profile } from './character/profile.ts';
import { adjustCommand, characterCommand, characterForm } from './character/sheet.ts';
import { condition, upcoming } from './character/state-lines.ts';
import { attackCommand } from './combat/attack.ts';
import { damageCommand } from './combat/damage.ts';
import { fights } from './combat/fight-style.ts';
import { narrate } from './narration.ts';
import { oddsCommand, panel } from './odds.ts';
import { activateCommand } from './psionics/activate.ts';
import { circumstances } from './psionics/attempt-options.ts';
import { maintainCommand } from './psionics/maintain.ts';
import { nextSteps } from './psionics/next-steps.ts';
import { importPowers, powerCommand, powerForm } from './psionics/power.ts';
import { effects, writeUp } from './psionics/power-write-ups.ts';
import { recoverCommand } from './psionics/recover.ts';
import { resistCommand } from './psionics/resist.ts';
import { topics } from './topics.ts';
import type { Alternity } from './types.ts';

const system: System<Alternity> = {
  id: 'alternity',
  title: 'Alternity',

  sheetSchema,
  powerSchema,
  settingsSchema,
  mechanics,
  wording: {
    narrate,
    condition,
    upcoming,
    effects,
    turn: turnCard,
    profile,
    nextSteps,
    topics,
    powers: {
      describe: describePower,
      writeUp,
      form: powerForm,
      canActivate: (sheet) => canAct(sheet) && sheet.pp > 0,
      needsTarget: (power) => usualUse(power).damage !== undefined,
    },
  },
  upgrade: { sheet: upgradeSheet, power: upgradePower },
  form: characterForm,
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
    powers: sheet.active.map(({ name }) => ({ name })),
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

export const alternity = defineGame(system, [...commands, fix]);
