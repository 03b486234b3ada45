import { capital, Refusal, SKILL_LIMIT, sameWord, withItem } from '#text';
import { freeOf } from './benefits.ts';
import { MERGED_SKILLS } from './book-skills.ts';
import { broadSkill, DISCIPLINE_NAMES, type Discipline, type Power } from './disciplines.ts';
import type { Edition } from './edition.ts';
import { maxPpOf, type Sheet, WILL_FIELDS, WILL_SKILLS, withBroadSkills, writtenSkills } from './sheet.ts';
import { abilityNamed, HIGHEST_RANK, isBroad, type Skill, sameSkill, standardOf } from './skills.ts';

function willFieldOf(name: string): (typeof WILL_FIELDS)[number] | undefined {
  const standard = standardOf(name).name;
  return WILL_FIELDS.find((field) => WILL_SKILLS[field] === standard);
}

export function freeSkills(sheet: Sheet, edition: Edition): string[] {
  return freeOf(sheet, edition).filter((name) => standardOf(name).broad);
}

export function heldSkills(sheet: Sheet, edition: Edition): Skill[] {
  return withBroadSkills(writtenSkills(sheet), freeSkills(sheet, edition));
}

export function heldSkill(sheet: Sheet, name: string, edition: Edition): Skill | undefined {
  return heldSkills(sheet, edition).find((skill) => sameSkill(skill.name, name));
}

export function disciplinesOf(sheet: Sheet, edition: Edition): Discipline[] {
  const free = freeOf(sheet, edition);
  return [...new Set([...sheet.disciplines, ...DISCIPLINE_NAMES.filter((name) => free.includes(name))])];
}

/** The powers and the disciplines. A free discipline is of no use without energy points, and is then left out. */
export function psionicSkills(sheet: Sheet, edition: Edition): Power[] {
  return [...sheet.powers, ...(maxPpOf(sheet) > 0 ? disciplinesOf(sheet, edition) : sheet.disciplines).map(broadSkill)];
}

export function skillScore(sheet: Sheet, skill: Skill): number {
  const { name, score, rank = 0, ability = standardOf(name).ability ?? 'intelligence' } = skill;
  return score ?? sheet[ability] + rank;
}

function withOwn(sheet: Sheet, skill: Skill): Sheet {
  const place = sheet.skills.findIndex(({ name }) => sameSkill(name, skill.name));
  if (place >= 0) return { ...sheet, skills: sheet.skills.with(place, skill) };
  return { ...sheet, skills: withItem(sheet.skills, skill, 'skills', '/skill value:0', SKILL_LIMIT) };
}

export function withBroadSkill(sheet: Sheet, typed: string): Sheet {
  const standard = standardOf(typed);
  if (!isBroad(standard))
    throw new Refusal(
      `${typed} is not one of the book’s broad skills. Give it a ${standard.broad ? 'rank: or a ' : ''}value:.`,
    );
  return withOwn(sheet, { name: standard.name, broad: true });
}

/** Sets a specialty's rank. Its broad skill is added too, unless the specialty has an ability of its own. */
export function withRank(sheet: Sheet, typed: string, rank: number, edition: Edition, own: Partial<Skill> = {}): Sheet {
  const rankFrom = MERGED_SKILLS.find((merged) => sameWord(merged, typed));
  const standard = standardOf(sameSkill(typed, 'Stealth') ? 'sneak' : typed);
  const { name, broad } = standard;
  const old = heldSkill(sheet, name, edition);
  const ability = own.ability ?? old?.ability;
  if (isBroad(standard))
    throw new Refusal(`${name} is a broad skill, which has no ranks. Give broad:true, or name one of its specialties.`);
  if (!broad && !ability)
    throw new Refusal(
      `${typed} is not one of the book’s skills. Name its broad skill too, as in Knowledge-${typed}, or give it a value:.`,
    );
  if (old?.rank && old.rankFrom !== rankFrom && old.rank > rank) return sheet;
  const hasBroad = (name: string): boolean =>
    sheet.skills.some((skill) => sameSkill(skill.name, name)) || freeSkills(sheet, edition).includes(name);
  const next = broad && !ability && !hasBroad(broad) ? withBroadSkill(sheet, broad) : sheet;
  const field = willFieldOf(name);
  if (field) return { ...next, [field]: rank };
  return withOwn(next, { name, rank, rankFrom, price: own.price ?? old?.price, ability });
}

export function withScore(sheet: Sheet, name: string, score: number, broad: boolean | undefined): Sheet {
  const field = willFieldOf(name);
  if (!field) {
    const old = sheet.skills.find((skill) => sameSkill(skill.name, name));
    return withOwn(sheet, { name: old?.score ? old.name : name, score, broad: (broad ?? old?.broad) || undefined });
  }
  const rank = score - sheet.will;
  if (rank >= 0 && rank <= HIGHEST_RANK) return { ...sheet, [field]: rank };
  throw new Refusal(
    `The score of ${WILL_SKILLS[field]} is Will plus its rank. Give ${sheet.will} to ${sheet.will + HIGHEST_RANK}.`,
  );
}

function withoutSkill(sheet: Sheet, name: string, edition: Edition): Sheet {
  const field = willFieldOf(name);
  if (field) return { ...sheet, [field]: 0 };
  const old = sheet.skills.find((skill) => sameSkill(skill.name, name));
  const left = { ...sheet, skills: sheet.skills.filter((skill) => skill !== old) };
  const advice = '/character show lists the skills.';
  if (heldSkill(left, name, edition) && !old?.score)
    throw new Refusal(`${name} is free, or comes with a rank that the sheet has, so it stays. ${advice}`);
  if (!old) throw new Refusal(`${name} is not on the sheet, so there is nothing to remove. ${advice}`);
  return left;
}

type TypedSkill = { name: string; value?: number; rank?: number; broad?: boolean };

/** A `value` or `rank` of 0 removes the skill from the sheet. */
export function writeSkill(sheet: Sheet, { name, value, rank, broad }: TypedSkill, edition: Edition): Sheet {
  const ability = abilityNamed(name);
  if (ability) throw new Refusal(`${capital(ability)} is an ability. Set it with /character alternity ${ability}:.`);
  if (rank !== undefined && (value !== undefined || broad))
    throw new Refusal('A rank sets the score, and a broad skill has none. Give rank: alone, or leave it out.');
  if (rank === 0) return withoutSkill(sheet, sameSkill(name, 'Stealth') ? 'sneak' : name, edition);
  if (rank) return withRank(sheet, name, rank, edition);
  if (value) return withScore(sheet, name, value, broad);
  return value === 0 || broad === false ? withoutSkill(sheet, name, edition) : withBroadSkill(sheet, name);
}
