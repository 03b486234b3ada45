import { Refusal } from '../../text/refusal.ts';
import { modifiers, sum, type Term } from '../working.ts';
import { isBroadSkill, type Power } from './disciplines.ts';
import { requireConscious, type Sheet } from './sheet.ts';
import { writePower } from './sheet-edits.ts';
import { HIGHEST_RANK } from './use.ts';

function requireLearnable(sheet: Sheet, power: Power): void {
  requireConscious(sheet);
  if (sheet.profession === 'none')
    throw new Refusal(
      'Only a mindwalker or a talent learns psionic skills. Set profession: with /character alternity.',
    );
  const known = sheet.disciplines.includes(power.discipline);
  if (isBroadSkill(power) && known)
    throw new Refusal(`${power.name} is already known, and a broad skill has no ranks. Name one of its specialties.`);
  if (!isBroadSkill(power) && !known)
    throw new Refusal(`The broad skill comes first. Use /learn name:${power.discipline}.`);
  if (power.rank === HIGHEST_RANK)
    throw new Refusal(`${power.name} is at rank ${HIGHEST_RANK}, the highest. Pick another skill.`);
}

/** Buys a broad skill, or the next rank of a specialty. */
export function learn(sheet: Sheet, power: Power): { sheet: Sheet; price: Term[] } {
  requireLearnable(sheet, power);
  if (power.price === undefined)
    throw new Refusal(`${power.name} has no price yet. Set one with /power alternity price:.`);
  const held = power.rank ?? 0;
  const price = [
    { label: 'price', value: power.price },
    ...modifiers({ 'rank held': held, talent: sheet.profession === 'talent' ? 1 : 0 }),
  ];
  if (sum(price) > sheet.skillPoints) {
    throw new Refusal(
      `The price in skill points is ${sum(price)}, and the sheet has ${sheet.skillPoints}. /character alternity skill-points: sets the number.`,
    );
  }
  return {
    sheet: { ...writePower(sheet, { ...power, rank: held + 1 }), skillPoints: sheet.skillPoints - sum(price) },
    price,
  };
}
