import { inLines, joined, plural, signed } from '#commands/lib/phrases';
import { ATTRIBUTES } from '#rules/torg/attributes';
import { attributeOf, mentalField, skillsOf } from '#rules/torg/character/skills';
import { isGroup } from '#rules/torg/psionics/catalogue';
import { type Sheet, type Skill, USUAL_AXIOMS } from '#rules/torg/sheet';
import { bold, capital } from '#text';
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
  const remark = [own && capital(own), adds].filter(Boolean).join(' ') || (looksLikeAdds && 'value');
  const text = mentalField(name) ? `${capital(name)} ${bold(value)}` : `${name} ${value}`;
  return remark ? `${text} (${remark})` : text;
}

export function isPsychic({ manipulation, powers, groups }: Sheet): boolean {
  return manipulation !== undefined || powers.length + groups.length > 0;
}

export function profile(sheet: Sheet): string[] {
  const { specialization } = sheet;
  const hasAxioms = isPsychic(sheet) || sheet.social !== USUAL_AXIOMS.social || sheet.tech !== USUAL_AXIOMS.tech;
  return [
    joined(...ATTRIBUTES.map((attribute) => `${capital(attribute)} ${sheet[attribute]}`)),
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
  ].filter(Boolean);
}
