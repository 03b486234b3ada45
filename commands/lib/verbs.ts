import { suggesting } from '#table';
import { textSchema } from '#text/names';
import { characters, choice, flag, inRole, NAMES_LIMIT, newName, text, whole } from './options.ts';
import { activePowers, targets } from './suggestions.ts';

/** What both games' versions of a command must agree on, since Discord shows them as one. */
export const VERBS = {
  activate: { name: 'activate', description: 'Use a psionic power' },
  maintain: { name: 'maintain', description: 'Keep powers going, with all their upkeep' },
  resist: { name: 'resist', description: 'Resist strain, or another mind' },
  recover: { name: 'recover', description: 'End all powers and rest' },
  check: { name: 'check', description: 'Roll any skill or attribute, or as the GM ask players to' },
  odds: { name: 'odds', description: 'See the exact chances of a power, an attack or a skill, without rolling' },
  learn: { name: 'learn', description: 'Buy a skill or a power at its price' },
  attack: { name: 'attack', description: 'Attack with a weapon, from the roll to the damage' },
  damage: { name: 'damage', description: 'Deal damage from a fall, a fire or anything else' },
  skill: { name: 'skill', description: 'Write an ordinary skill onto a sheet, or take one off' },
  weapon: { name: 'weapon', description: 'Write a weapon onto a sheet, or take one off' },
  adjust: { name: 'character adjust', description: 'Set damage or points, or mark a character away' },
};

export const power = text('The power').unwrap();
export const target = suggesting(
  inRole('target', text('Who it is aimed at: a character, a group, or names with commas', NAMES_LIMIT)),
  targets,
);
export const activePower = suggesting(text('One active power (default: all)'), activePowers);
export const maintainFor = text('How long, such as 3 rounds or 4m, or next for the next thing due (default: a round)');
export const recoverFor = text('How long, such as 2m or 8h');
export const oddsFor = text('How far ahead to chart, such as 5m');
export const score = whole('The skill value or score', 0, 100);
export const checkedSkill = text('Any skill or attribute, on the sheet or not, in place of score');
export const weapon = text('The weapon (default: the only one, the last used, or bare hands)');
export const powerText = textSchema.describe('A line for the card, saying what it does').optional();
export const lesson = newName('The skill, attribute, group, discipline or power').unwrap();
export const skillOptions = {
  name: newName('The skill').unwrap(),
  value: whole('Torg’s skill value, or Alternity’s score, which stays as it is; 0 takes it off', 0, 100),
  character: characters,
};
export const weaponOptions = {
  name: newName('The weapon. A listed one fills in the rest').unwrap(),
  damage: text('Torg: 14, or +6 to Strength. Alternity: by degree, as d4+1w/d6+1w/d4m'),
  skill: newName('The skill that it is used with'),
  remove: flag('Take it off the sheet'),
  character: characters,
};
export const damageAmount = text('Torg: a damage total, such as 15. Alternity: 4w, or d6+1w').unwrap();
export const skillPoints = whole('Unspent skill points', 0, 999);
export const pace = choice('With gm, a player needs approval to go more than a round past the scene', ['free', 'gm']);

export const takesTurn = flag('It takes your turn in a fight. In Torg it is then an action beside any active powers');
export const checkTarget = suggesting(
  inRole('target', text('The patient of first aid, or whom the skill is used on')),
  targets,
);
