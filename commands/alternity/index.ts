import { withAsking } from '#commands/character/ask';
import { awardCommand, spendCommand } from '#commands/character/points';
import { EDITION, settingsCommand } from '#commands/game/settings';
import { fixCommand } from '#commands/history/fix';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, flag } from '#commands/lib/options';
import { turnCard } from '#commands/lib/turn-cards';
import { pasteCommand } from '#commands/sheets/paste';
import { powerSchema, usualUse } from '#rules/alternity/disciplines';
import { EDITIONS, editionIn, settingsIn, settingsSchema, titleIn } from '#rules/alternity/edition';
import { heldSkills, skillScore } from '#rules/alternity/held-skills';
import { mechanics } from '#rules/alternity/mechanics';
import type { Alternity } from '#rules/alternity/scene';
import { canAct, isDead, maxPpOf, sheetSchema } from '#rules/alternity/sheet';
import { upgradePower, upgradeSheet, withSpecies } from '#rules/alternity/upgrade';
import { button, defineGame, optionKey, type System } from '#table';
import { pickMenus, titleNews } from './character/benefits.ts';
import { ask, checkCommand } from './character/check.ts';
import { skillCommand, weaponCommand } from './character/gear.ts';
import { learnCommand } from './character/learn.ts';
import { describePower, profile } from './character/profile.ts';
import { adjustCommand, characterCommand, characterForm } from './character/sheet.ts';
import { condition, upcoming } from './character/state-lines.ts';
import { attackCommand } from './combat/attack.ts';
import { damageCommand } from './combat/damage.ts';
import { fights } from './combat/fight-style.ts';
import { glossary } from './glossary.ts';
import { narrate } from './narration.ts';
import { oddsCommand } from './odds.ts';
import { panel } from './panel.ts';
import { activateCommand } from './psionics/activate.ts';
import { circumstances } from './psionics/attempt-options.ts';
import { maintainCommand, nextSteps } from './psionics/maintain.ts';
import { importPowers, powerCommand, powerForm } from './psionics/power.ts';
import { effects, writeUp } from './psionics/power-write-ups.ts';
import { recoverCommand } from './psionics/recover.ts';
import { resistCommand } from './psionics/resist.ts';
import { importCharacter } from './sheets/builder.ts';
import { alternityReader } from './sheets/sheet-words.ts';
import { topics } from './topics.ts';

const settings = settingsCommand<Alternity, ReturnType<typeof settingsIn>>(
  { dazed: flag('More than half of the stun or the wound track adds a step'), edition: choice(EDITION, EDITIONS) },
  settingsIn({}),
  ['/game settings pace:gm typed-dice:true'],
);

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
    picks: pickMenus,
    nextSteps,
    topics,
    glossary,
    aidFor: ({ treated, firstAid }) => (treated || firstAid ? 'surgery' : 'first aid'),
    opening: {
      text: 'It follows the fan revision, Alterated Alternity Alternative.',
      button: button('Use the 1998 rules', settings, { edition: '1998' }, { gmOnly: true }),
    },
    descriptions: {
      [optionKey(COMMANDS.check, 'turn')]: 'It takes your turn in a fight',
      [optionKey(COMMANDS.damage, 'amount')]: 'Such as 4w, or d6+1w',
      [optionKey(COMMANDS.skill, 'value')]: 'The score, which stays as it is; 0 takes it off',
      [optionKey(COMMANDS.weapon, 'damage')]: 'By degree, as d4+1w/d6+1w/d4m',
      [COMMANDS.award.name]: 'Give skill points or Last Resort points',
      [optionKey(COMMANDS.award, 'of')]: 'What (default: skill points)',
      [optionKey(COMMANDS.spend, 'of')]: 'What (default: Last Resort points)',
      [optionKey(settings, 'edition')]: 'The fan revision, aaa, or the 1998 book',
      [optionKey(COMMANDS.condition, 'modifier')]: 'Steps on all of their checks',
    },
    powers: {
      describe: describePower,
      writeUp,
      form: powerForm,
      isPsychic: (sheet) => maxPpOf(sheet) > 0,
      canActivate: (sheet) => canAct(sheet) && sheet.pp > 0,
      needsTarget: (power) => usualUse(power).damage !== undefined,
    },
  },
  upgrade: {
    sheet: upgradeSheet,
    sheetToFormat7: withSpecies,
    power: upgradePower,
    settings: { edition: '1998' },
    notice: {
      text: 'A new game now follows the fan revision. This one keeps the 1998 rules that it was played by. /rules topic:Editions lists the differences.',
      button: button('Follow the revision', settings, { edition: 'aaa' }, { gmOnly: true }),
    },
  },
  form: characterForm,
  json(sheet, settings) {
    const { time, pp, fatigue, stun, wounds, mortal, lastResort, skillPoints, species, advancement } = sheet;
    const edition = editionIn(settings);
    const effects = sheet.effects.map(({ name }) => ({ name }));
    const state = { time, pp, maxPp: maxPpOf(sheet), fatigue, stun, wounds, mortal, dead: isDead(sheet), effects };
    const skills = Object.fromEntries(heldSkills(sheet, edition).map((one) => [one.name, skillScore(sheet, one)]));
    const career = { lastResort, skillPoints, species, title: titleIn(sheet, edition), advancement };
    const powers = sheet.active.map(({ name }) => ({ name }));
    return { ...state, unconscious: sheet.unconscious, skills, ...career, powers };
  },
};

const psionics = [activateCommand, maintainCommand, resistCommand, recoverCommand];
const skills = [withAsking(checkCommand), ask, oddsCommand, learnCommand];
const combat = [attackCommand, damageCommand, skillCommand, weaponCommand];
const paste = pasteCommand(mechanics, alternityReader, 'Quin, WIL 12, Contact 2, Pistol 11');
const award = awardCommand<Alternity>(mechanics.pools, 'skill-points', titleNews);
const spend = spendCommand<Alternity>(mechanics.pools, 'last-resort');
const fix = fixCommand(circumstances, ['/fix steps:2']);
const sheets = [characterCommand, adjustCommand, powerCommand, importPowers];
const play = [...psionics, ...skills, ...combat, paste, importCharacter, award, spend, ...fights, panel];

export const alternity = defineGame(system, [...play, ...sheets, settings, fix]);
