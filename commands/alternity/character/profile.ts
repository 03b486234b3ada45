import { describeArmour, describeScore } from '#commands/alternity/narration';
import { inLines, joined, plural, quotedBelow, signed } from '#commands/lib/phrases';
import { ON } from '#rules/alternity/bonuses';
import { actionScoreOf, actionsOf } from '#rules/alternity/combat/fight-rules';
import { isBroadSkill, type Power, usualUse } from '#rules/alternity/disciplines';
import { advancementFor, editionIn, inEdition, weaponInEdition } from '#rules/alternity/edition';
import { freeSkills, heldSkills } from '#rules/alternity/held-skills';
import { costOf, scoreOf, usualCost } from '#rules/alternity/psionics/activate';
import { isStanding, staysActive } from '#rules/alternity/psionics/duration';
import type { Alternity } from '#rules/alternity/scene';
import { isTalent, nameOf, ratingsOf, type Sheet } from '#rules/alternity/sheet';
import { ABILITIES, type Ability, type Skill, standardOf } from '#rules/alternity/skills';
import type { Options } from '#rules/state';
import type { TableRules } from '#table';
import { bold } from '#text';
import { benefitLines } from './benefits.ts';
import { describeSkill, describeWeapon } from './gear.ts';

export function profile(sheet: Sheet, settings: Options): string[] {
  const edition = editionIn(settings);
  const isFree = ({ name, score }: Skill): boolean => !score && freeSkills(sheet, edition).includes(name);
  const fullName = ({ name }: Skill): string => standardOf(name).name;
  const skills = heldSkills(sheet, edition).toSorted((a, b) => fullName(a).localeCompare(fullName(b), 'en'));
  const floor = sheet.floor > 0 && `Pays upkeep down to ${sheet.floor} PP`;
  const freeNames = skills.filter(isFree).map(({ name }) => name);
  const scored = (ability: Ability): string =>
    `${ability.slice(0, 3).toUpperCase()} ${ability === 'will' ? bold(sheet.will) : sheet[ability]}`;
  return [
    joined(...ABILITIES.map(scored)),
    joined(
      nameOf(sheet.profession),
      sheet.profession !== 'talent' && isTalent(sheet) && 'talent',
      sheet.species !== 'human' && nameOf(sheet.species),
      sheet.title !== 'none' && sheet.title,
      sheet.advancement > advancementFor(sheet.title) && `advancement ${sheet.advancement}`,
      sheet.focus !== 'none' && `${sheet.focus} focus`,
      sheet.skillPoints > 0 && plural(sheet.skillPoints, 'skill point'),
    ),
    joined(
      `Action check ${describeScore(actionScoreOf(sheet))}`,
      plural(actionsOf(sheet, edition), 'action'),
      `durability ${Object.values(ratingsOf(sheet)).join('/')}`,
    ),
    ...inLines(skills.filter((skill) => !isFree(skill)).map((skill) => describeSkill(sheet, skill))),
    `Free skills: ${freeNames.join(', ') || 'as above'}`,
    ...benefitLines(sheet, edition),
    ...sheet.weapons.map((weapon) => describeWeapon(weaponInEdition(weapon, edition))),
    sheet.armour ? `${bold(sheet.armour.name ?? 'Armour')} ${describeArmour(sheet.armour)}` : '',
    joined(floor, !sheet.autoRecover && 'Recovers only when resting'),
  ].filter(Boolean);
}

export function describePower(own: Power, { settings }: TableRules<Alternity>, sheet?: Sheet): string {
  const edition = editionIn(settings);
  const power = inEdition(own, edition);
  const rank = isBroadSkill(power) ? 'broad skill' : `rank ${power.rank ?? 0}`;
  const use = usualUse(power);
  // A homemade power is not in the published catalogue, so the sheet prints all of its numbers.
  const isOwn = sheet !== undefined && !power.listed && !isBroadSkill(power);
  const facts = joined(
    sheet ? `${rank}, ${describeScore(scoreOf(sheet, power))}` : power.discipline,
    !sheet && power.price !== undefined && `price ${power.price}`,
    `${sheet ? usualCost(sheet, edition, power) : costOf({ ...power, rank: 1 }, 'ordinary')} PP`,
    isOwn && joined(power.discipline, power.price !== undefined && `price ${power.price}`),
    staysActive(power, use) && (isStanding(use) ? 'no upkeep' : 'extended'),
    use.damage && [use.damage, use.type].filter(Boolean).join(' '),
    use.restore && `restores ${use.restore}`,
    isOwn &&
      joined(
        power.range && `${power.range.join('/')} m`,
        power.modifier && `${power.modifier.map(signed).join('/')} on ${power.on ?? ON.checks}`,
        power.armour && `armour ${power.armour}`,
      ),
    power.visual && 'visual',
    power.trained && (isOwn || !(sheet && power.rank)) && 'trained only',
  );
  return `${bold(power.name)} ${facts}${quotedBelow(sheet && power.text)}`;
}
