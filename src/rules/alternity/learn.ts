import { modifiers, sum, type Term } from '#rules/working';
import { Refusal } from '#text';
import { allOf } from './benefit-table.ts';
import { benefitTerms, takingAtMost } from './benefits.ts';
import { isBroadSkill, type Power } from './disciplines.ts';
import { type Edition, inEdition, learningLimits, rankSurcharge, titleIn } from './edition.ts';
import { disciplinesOf, freeSkills, heldSkill, heldSkills, withBroadSkill, withRank } from './held-skills.ts';
import { isTalent, requireConscious, type Sheet } from './sheet.ts';
import { writePower } from './sheet-edits.ts';
import { HIGHEST_RANK, isBroad, listedSkill, standardOf } from './skills.ts';

export type Learnt = { sheet: Sheet; name: string; rank?: number; price: Term[] };

function requireRankAllowed(sheet: Sheet, name: string, held: number, edition: Edition): void {
  const { rank } = learningLimits(sheet, edition);
  if (held >= HIGHEST_RANK) throw new Refusal(`${name} is at rank ${HIGHEST_RANK}, the highest. Pick another skill.`);
  if (held >= rank)
    throw new Refusal(
      `Rank ${rank} is the highest that a ${titleIn(sheet, edition)} can learn. /character alternity title: raises that.`,
    );
}

/** A benefit never takes the listed price below 1. */
function priceTerms(sheet: Sheet, edition: Edition, listed: number, held: number, name: string, broad = ''): Term[] {
  const discount = takingAtMost(listed - 1, benefitTerms(sheet, edition, 'cheaper', [name, allOf(broad)]));
  return [{ label: 'price', value: listed }, ...discount, ...rankSurcharge(held, edition)];
}

function paid(sheet: Sheet, price: readonly Term[]): Sheet {
  if (sum(price) <= sheet.skillPoints) return { ...sheet, skillPoints: sheet.skillPoints - sum(price) };
  throw new Refusal(
    `The price in skill points is ${sum(price)}, and the sheet has ${sheet.skillPoints}. /character alternity skill-points: sets the number.`,
  );
}

function requireBroadSkillFirst(name: string, broad: string, isKnown: boolean): void {
  if (name === broad && isKnown)
    throw new Refusal(`${name} is already known, and a broad skill has no ranks. Name one of its specialties.`);
  if (name !== broad && !isKnown) throw new Refusal(`The broad skill comes first. Use /learn name:${broad}.`);
}

/** Buys a discipline, or the next rank of a power. */
export function learnPower(sheet: Sheet, power: Power, edition: Edition): Learnt {
  const { name, discipline, rank: held = 0 } = power;
  requireConscious(sheet);
  if (sheet.profession !== 'mindwalker' && !isTalent(sheet))
    throw new Refusal(
      'Only a mindwalker or a talent learns psionic skills. Set profession: or talent: with /character alternity.',
    );
  requireBroadSkillFirst(name, discipline, disciplinesOf(sheet, edition).includes(discipline));
  requireRankAllowed(sheet, name, held, edition);
  const listed = inEdition(power, edition).price;
  if (listed === undefined) throw new Refusal(`${name} has no price yet. Add price: to this command.`);
  const surcharge = modifiers({ talent: isTalent(sheet) ? 1 : 0 });
  const price = [...priceTerms(sheet, edition, listed, held, discipline, discipline), ...surcharge];
  const rank = held + 1;
  const learnt = writePower(paid(sheet, price), { ...power, rank });
  return { sheet: learnt, name, rank: isBroadSkill(power) ? undefined : rank, price };
}

/** Buys a broad skill or a specialty's next rank. `given` is the price of a skill that the book lacks. */
export function learnSkill(sheet: Sheet, typed: string, given: number | undefined, edition: Edition): Learnt {
  const standard = standardOf(typed);
  const old = heldSkill(sheet, typed, edition);
  const { name, broad } = standard;
  requireConscious(sheet);
  if (old?.score && !isBroad(standard))
    throw new Refusal(
      `${old.name} was written as a score, so its rank is unknown. Give that first, with /skill rank:.`,
    );
  if (broad) requireBroadSkillFirst(name, broad, heldSkill(sheet, broad, edition) !== undefined);
  if (given !== undefined && listedSkill(typed))
    throw new Refusal(`The book gives ${name} the price ${standard.price}. Leave out price:.`);
  const listed = given ?? old?.price ?? standard.price;
  if (listed === undefined)
    throw new Refusal(`${name} is not in the book. Add price:, which is needed only this once.`);
  const held = old?.rank ?? 0;
  const price = priceTerms(sheet, edition, listed, held, name, broad);
  if (!isBroad(standard)) {
    requireRankAllowed(sheet, name, held, edition);
    const rank = held + 1;
    return { sheet: withRank(paid(sheet, price), name, rank, edition, { price: given }), name, rank, price };
  }
  const standards = heldSkills(sheet, edition).map((skill) => standardOf(skill.name));
  const bought = standards.filter((skill) => isBroad(skill) && !freeSkills(sheet, edition).includes(skill.name));
  const { broadSkills } = learningLimits(sheet, edition);
  if (bought.length >= broadSkills)
    throw new Refusal(
      `A ${titleIn(sheet, edition)} holds ${broadSkills} broad skills at most, beside the free and the psionic ones. /character alternity title: raises that.`,
    );
  return { sheet: withBroadSkill(paid(sheet, price), name), name, price };
}
