import { withAsking } from '#commands/character/ask';
import { awardCommand, spendCommand } from '#commands/character/points';
import { type CorrectionsFor, fixCommand } from '#commands/history/fix';
import { COMMANDS } from '#commands/lib/declarations';
import { turnCard } from '#commands/lib/turn-cards';
import { pasteCommand } from '#commands/sheets/paste';
import type { Effect } from '#rules/effects';
import type { Options } from '#rules/state';
import { cardsOf } from '#rules/torg/cards';
import { skillsOf } from '#rules/torg/character/skills';
import { mechanics } from '#rules/torg/mechanics';
import { powerSchema } from '#rules/torg/power';
import type { Torg } from '#rules/torg/scene';
import { settingsSchema, usesDeck } from '#rules/torg/settings';
import { isDead, isUnconscious, type Sheet, sheetSchema, totalShock } from '#rules/torg/sheet';
import { upgradePower, upgradeSheet } from '#rules/torg/upgrade';
import { button, defineGame, optionKey, type System } from '#table';
import { ask, checkCommand, difficulty } from './character/check.ts';
import { skillCommand, weaponCommand } from './character/gear.ts';
import { learnCommand } from './character/learn.ts';
import { isPsychic, profile } from './character/profile.ts';
import { adjustCommand, characterCommand, characterForm } from './character/sheet.ts';
import { condition, effects, upcoming } from './character/state-lines.ts';
import { attackCommand, damageCommand } from './combat/attack.ts';
import { concentrateButton, fights } from './combat/fight-style.ts';
import { deckCommands } from './deck/commands.ts';
import { showCards } from './deck/show.ts';
import { describeRound } from './deck/wording.ts';
import { glossary } from './glossary.ts';
import { narrate } from './narration.ts';
import { oddsCommand } from './odds.ts';
import { panel } from './panel.ts';
import { activateCommand, circumstances } from './psionics/activate.ts';
import { importPowers, powerCommand, powerForm } from './psionics/power.ts';
import { convert, describePower, writeUp } from './psionics/power-results.ts';
import { against, maintainCommand, nextSteps, recoverCommand, resistCommand, strain } from './psionics/upkeep.ts';
import { settings } from './settings.ts';
import { torgReader } from './sheets/sheet-words.ts';
import { topics } from './topics.ts';

function isListedInJson({ kind, forFight }: Effect): boolean {
  return !forFight || (kind !== 'lost-turn' && kind !== 'up');
}

function json(sheet: Sheet, stored: Options): object {
  const { time, penalty, damage, possibilities, skillPoints } = sheet;
  const { hand, pool } = cardsOf({ sheet });
  const { physicalShock = 0, k, o, wounds } = damage;
  const cards = usesDeck(stored) && { hand, pool, cards: hand.length };
  const harm = { penalty, shock: totalShock(damage), physicalShock, k, o, wounds };
  const effects = sheet.effects.filter(isListedInJson).map(({ name }) => ({ name }));
  const skills = Object.fromEntries(skillsOf(sheet).map(({ name, value }) => [name, value]));
  const health = { dead: isDead(sheet), unconscious: isUnconscious(sheet) };
  const powers = sheet.active.map(({ name, state }) => ({ name, state }));
  return { ...cards, time, ...harm, effects, skills, ...health, possibilities, skillPoints, powers };
}

const system: System<Torg> = {
  id: 'torg',
  title: 'Torg',
  sheetSchema,
  powerSchema,
  settingsSchema,
  mechanics,
  wording: {
    narrate,
    condition,
    upcoming,
    effects,
    turn: (now, before) => turnCard(now, before, concentrateButton),
    round: describeRound,
    opening: { button: button('Use the drama deck', settings, { deck: true }, { gmOnly: true }) },
    profile,
    nextSteps,
    topics,
    convert,
    glossary,
    descriptions: {
      [optionKey(COMMANDS.check, 'turn')]:
        'It takes your turn in a fight, and is then an action beside any active powers',
      [optionKey(COMMANDS.damage, 'amount')]: 'A damage total, such as 15',
      [optionKey(COMMANDS.skill, 'value')]: 'The skill value, which stays as it is; 0 takes it off',
      [optionKey(COMMANDS.weapon, 'damage')]: 'Its damage value, such as 14, or +6 to Strength',
      [COMMANDS.award.name]: 'Give Possibilities or skill points',
      [optionKey(COMMANDS.award, 'of')]: 'What (default: Possibilities)',
      [optionKey(COMMANDS.spend, 'of')]: 'What (default: Possibilities)',
      [optionKey(settings, 'edition')]: 'Which edition’s tables to use',
      [optionKey(COMMANDS.condition, 'modifier')]: 'Added to the totals of all of their checks',
    },
    powers: {
      describe: describePower,
      writeUp,
      form: powerForm,
      isPsychic,
      canActivate: (sheet) => !isUnconscious(sheet) && sheet.manipulation !== undefined,
      needsTarget: ({ damage }) => damage !== undefined,
    },
  },
  upgrade: {
    sheet: upgradeSheet,
    power: upgradePower,
    settings: { injuries: 'noted' },
    notice: {
      text: 'psibot can now apply lost turns and bleeding, and does in a new game. This game still leaves them to you (injuries:noted).',
      button: button('Apply injuries', settings, { injuries: 'applied' }, { gmOnly: true }),
    },
  },
  form: characterForm,
  json,
};

const psionics = [activateCommand, maintainCommand, resistCommand, recoverCommand];
const skills = [withAsking(checkCommand), ask, oddsCommand, learnCommand];
const combat = [attackCommand, damageCommand, skillCommand, weaponCommand];
const paste = pasteCommand(mechanics, torgReader, 'Quin, DEX 10, Mind 11, manipulation 14, dodge +2, Cloud Mind');
const award = awardCommand<Torg>(mechanics.pools, 'possibilities');
const spend = spendCommand<Torg>(mechanics.pools, 'possibilities');
const sheets = [characterCommand, adjustCommand, powerCommand, importPowers];
const play = [...psionics, ...skills, ...combat, paste, award, spend, ...fights, showCards, ...deckCommands, panel];
const corrections = { ...circumstances, strain, against, difficulty } satisfies CorrectionsFor<
  typeof activateCommand | typeof resistCommand | typeof checkCommand
>;

export const torg = defineGame(system, [...play, ...sheets, settings, fixCommand(corrections, ['/fix dn-modifier:2'])]);
