import { actor, suggesting } from '#table';
import { textSchema } from '#text';
import { characters, flag, inRole, nameList, newName, text, whole } from './options.ts';
import { targets } from './suggestions.ts';

export const power = text('The power').unwrap();
export const target = nameList('target', 'Who it is aimed at: a character, a group, or names with commas', targets);
export const activePower = suggesting(text('One active power (default: all)'), (caller) => actor(caller).sheet.active);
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

export const otherActions = 'How many other actions you take together with this one';
export const takesTurn = flag('It takes your turn in a fight. In Torg it is then an action beside any active powers');
const patient = text('The patient of first aid, or whom the skill is used on');
export const checkTarget = suggesting(inRole('target', patient), targets);
