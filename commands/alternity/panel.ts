import { actCommand } from '#commands/act/act';
import { COMMANDS } from '#commands/lib/declarations';
import { medicineOf } from '#rules/alternity/character/healing';
import { isRanged } from '#rules/alternity/combat/attack';
import { usesOf } from '#rules/alternity/disciplines';
import { skillsOf } from '#rules/alternity/sheet';
import { button } from '#table';
import { named } from '#text/names';
import { skillsToCheck } from './character/check.ts';
import { learnt, lessons } from './character/learn.ts';
import { weaponsAtHand } from './combat/attack.ts';
import { weigh } from './odds.ts';
import { WHAT_RESIST_IS_FOR } from './psionics/resist.ts';
import type { Alternity } from './types.ts';

export const panel = actCommand<Alternity>({
  weapons: (sheet) => weaponsAtHand(sheet).map(({ name, blast }) => ({ name, several: blast })),
  skills: skillsToCheck,
  needsPatient: (skill) => medicineOf(skill) !== undefined,
  turns: [button('Pass the round', COMMANDS.fightPass, { round: true })],
  odds: (caller) => weigh(caller, caller.call.options),
  resistance: WHAT_RESIST_IS_FOR,
  lessons,
  afterLearning: (catalogue, sheet, choices, settings) => learnt(sheet, choices, catalogue, settings).sheet,
  fields: [
    { name: 'modifier', option: 'steps', label: 'Modifier, in steps', help: '1 is harder, and -1 easier' },
    {
      name: 'range',
      label: 'Range, in metres',
      help: 'Leave it empty for short range',
      suits(sheet, { weapon = '', power = '' }) {
        const known = named(skillsOf(sheet), power);
        const held = named(weaponsAtHand(sheet), weapon);
        return known ? usesOf(known).some(({ range }) => range) : held !== undefined && isRanged(held);
      },
    },
  ],
});
