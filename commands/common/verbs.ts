import { choice, newName, text, whole } from './options.ts';

/** What both games' versions of a command must agree on, since Discord shows them as one. */
export const VERBS = {
  activate: { name: 'activate', description: 'Use a psionic power' },
  maintain: { name: 'maintain', description: 'Keep powers going, with all their upkeep' },
  resist: { name: 'resist', description: 'Resist strain, or another mind' },
  recover: { name: 'recover', description: 'End all powers and rest' },
  check: { name: 'check', description: 'Roll a plain check that spends no time' },
  odds: { name: 'odds', description: 'See the exact chances of an activation, without rolling' },
  learn: { name: 'learn', description: 'Buy a skill or a power at its price' },
  adjust: { name: 'character adjust', description: 'Record damage from outside, or mark a character away' },
};

export const power = text('The power').unwrap();
export const target = text('The character that it is aimed at');
export const activePower = text('One active power (default: all)');
export const maintainFor = text('How long, such as 3 rounds or 4m, or next for the next thing due (default: a round)');
export const recoverFor = text('How long, such as 2m or 8h');
export const oddsFor = text('How far ahead to chart, such as 5m');
export const score = whole('The skill value or score', 0, 100).unwrap();
export const lesson = newName('The skill, group, discipline or power').unwrap();
export const skillPoints = whole('Unspent skill points', 0, 999);
export const pace = choice('With gm, a player needs approval to go more than a round past the scene', ['free', 'gm']);
