import { effectTerms } from '#rules/torg/character/skills';
import { GROUPS, MissingNumbers, type Power } from '#rules/torg/power';
import type { Sheet } from '#rules/torg/sheet';
import { modifiers, type Term } from '#rules/working';
import { Refusal, sameName } from '#text';

const TYPE_BONUS = 1;
const TRADEMARK_BONUS = 2;

export function isGroup(name: string): boolean {
  return GROUPS.some((group) => sameName(group, name));
}

function specializationBonus({ specialization }: Sheet, power: Power): number {
  if (!specialization) return 0;
  if (power.groups.some((group) => sameName(group, specialization))) return TYPE_BONUS;
  return sameName(power.name, specialization) ? TRADEMARK_BONUS : 0;
}

export function manipulationWith(sheet: Sheet, power: Power): Term[] {
  if (sheet.manipulation === undefined) {
    throw new Refusal(
      'Psionic manipulation cannot be used unskilled. Set it with /character torg manipulation:, or buy it with /learn.',
    );
  }
  return [
    { label: 'skill', value: sheet.manipulation },
    ...modifiers({ specialization: specializationBonus(sheet, power) }),
    ...effectTerms(sheet, 'manipulation'),
  ];
}

export function personalDifficulty(sheet: Sheet, power: Power): Term[] {
  if (power.difficulty === undefined) throw new MissingNumbers(power, ['difficulty']);
  const own = power.groups.includes('Kinesis') ? sheet.tech : sheet.social;
  return [{ label: 'DN', value: power.difficulty }, ...modifiers({ axiom: (power.axiom ?? own) - own })];
}
