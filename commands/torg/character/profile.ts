import { inLines, joined, plural, quotedBelow, signed } from '#commands/lib/phrases';
import { heldLines } from '#commands/torg/deck/wording';
import { differs } from '#rules/differs';
import { ATTRIBUTES, attributeName } from '#rules/torg/attributes';
import { attributeOf, mentalField, skillsOf } from '#rules/torg/character/skills';
import type { Power } from '#rules/torg/power';
import { asCatalogued } from '#rules/torg/psionics/blanks';
import { CATALOGUE } from '#rules/torg/psionics/catalogue';
import { isGroup, personalDifficulty } from '#rules/torg/psionics/manipulation';
import type { Torg } from '#rules/torg/scene';
import { blankSheet, type Sheet, type Skill } from '#rules/torg/sheet';
import { periodOf, ROUND_SECONDS, ROUND_VALUE } from '#rules/torg/time';
import { sum } from '#rules/working';
import type { TableRules } from '#table';
import { bold, capital, formatSpan, named } from '#text';
import { describeWeapon } from './gear.ts';

export const STANDING_ORDERS: Record<Sheet['letGo'], string> = {
  knockout: 'let powers go before their strain wounds or knocks out',
  harm: 'let powers go before their strain does any harm',
  never: 'never let a power go, whatever its strain does',
};

/** Warns of a value so low that the player probably typed only the skill's adds. */
function lowSkills({ manipulation = Infinity, resistance = Infinity, perception, mind }: Sheet): string[] {
  const low = Math.min(manipulation - perception, resistance - mind) < -3;
  return low ? ['⚠ A psionic skill is far below its attribute. Give its value, attribute and adds together.'] : [];
}

/** A skill below its attribute is marked `(value)`. Otherwise `/character paste` would read the number as adds. */
function describeSkill(sheet: Sheet, skill: Skill): string {
  const { name, value, attribute: own } = skill;
  if (skill.resistsOnly) return `${name} (${value})`;
  const attribute = attributeOf(skill);
  const adds = attribute && sheet.byAdds?.includes(name) ? signed(value - sheet[attribute]) : undefined;
  const looksLikeAdds = attribute && value < sheet[attribute];
  const remark = [own && attributeName(own), adds].filter(Boolean).join(' ') || (looksLikeAdds && 'value');
  const text = mentalField(name) ? `${capital(name)} ${bold(value)}` : `${name} ${value}`;
  return remark ? `${text} (${remark})` : text;
}

export function isPsychic({ manipulation, powers, groups }: Sheet): boolean {
  return manipulation !== undefined || powers.length + groups.length > 0;
}

export function profile(sheet: Sheet): string[] {
  const { specialization } = sheet;
  const { social, tech } = blankSheet(0);
  const hasAxioms = isPsychic(sheet) || sheet.social !== social || sheet.tech !== tech;
  return [
    joined(...ATTRIBUTES.map((attribute) => `${attributeName(attribute)} ${sheet[attribute]}`)),
    ...inLines(skillsOf(sheet).map((skill) => describeSkill(sheet, skill))),
    ...lowSkills(sheet),
    ...sheet.weapons.map(describeWeapon),
    ...(sheet.armour ? [`Armour +${sheet.armour}${sheet.armourMax ? `/${sheet.armourMax}` : ''}`] : []),
    joined(
      hasAxioms && `Social ${sheet.social}`,
      hasAxioms && `Tech ${sheet.tech}`,
      sheet.ord && 'Ord',
      sheet.meditation && 'meditation',
      sheet.origin !== 'native' && `from a ${sheet.origin} without psionics`,
      sheet.skillPoints > 0 && plural(sheet.skillPoints, 'skill point'),
    ),
    ...(sheet.groups.length > 0 ? [`Groups: ${sheet.groups.join(', ')}`] : []),
    ...(specialization ? [`${isGroup(specialization) ? 'Type (+1)' : 'Trademark (+2)'}: ${specialization}`] : []),
    ...(sheet.letGo === 'knockout' ? [] : [`Standing order: the bot will ${STANDING_ORDERS[sheet.letGo]}`]),
    ...heldLines(sheet),
  ].filter(Boolean);
}

function difficultyText(power: Power, sheet: Sheet | undefined): string {
  if (power.difficulty === undefined) return 'DN not set';
  const personal = sheet ? sum(personalDifficulty(sheet, power)) : power.difficulty;
  const gap = personal - power.difficulty;
  const axiom = power.groups.includes('Kinesis') ? `Tech ${sheet?.tech}` : `Social ${sheet?.social}`;
  const reason = `${signed(gap)} for having ${axiom}`;
  return gap === 0 ? `DN ${personal}` : `DN ${personal} (listed ${power.difficulty}, ${reason})`;
}

function strainText({ strain, effect }: Power): string {
  if (!strain) return 'strain not set';
  if (!strain.basis) return `strain ${strain.plus}`;
  const formula = `${strain.basis}${strain.plus === 0 ? '' : signed(strain.plus)}`;
  return effect === undefined ? `strain ${formula}` : `strain ${effect + strain.plus} (${formula})`;
}

function periodText({ instant, strain, duration = ROUND_VALUE }: Power): string {
  if (instant) return ', instant';
  if (!strain) return '';
  const period = periodOf(duration);
  return period === 1 ? ' a round' : ` every ${formatSpan(period * ROUND_SECONDS)}`;
}

export function describePower(own: Power, { catalogue }: Pick<TableRules<Torg>, 'catalogue'>, sheet?: Sheet): string {
  const power = asCatalogued(own, () => catalogue);
  const strain = strainText(power) + periodText(power);
  const harm = power.damage && `${power.damage} ${power.stun ? 'stun' : 'damage'} ${power.effect ?? 'by effect'}`;
  // On a sheet, the groups and the axiom are shown only if they differ from the published ones.
  const published = sheet && named(CATALOGUE, power.name);
  const listing = joined(
    differs(power.groups, published?.groups) && power.groups.join(', '),
    power.axiom !== undefined && power.axiom !== published?.axiom && `axiom ${power.axiom}`,
    power.effect !== undefined && !power.strain?.basis && !power.damage && `effect ${power.effect}`,
    power.unit && `in ${power.unit}`,
  );
  const facts = joined(difficultyText(power, sheet), strain, harm, listing, power.house && 'house numbers');
  return `${bold(power.name)} ${facts}${quotedBelow(sheet && power.text)}`;
}
