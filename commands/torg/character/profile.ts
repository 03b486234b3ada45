import { ATTRIBUTES, attributeName } from '../../../src/rules/torg/attributes.ts';
import type { Power } from '../../../src/rules/torg/power.ts';
import { asCatalogued } from '../../../src/rules/torg/psionics/blanks.ts';
import { isGroup, personalDifficulty } from '../../../src/rules/torg/psionics/manipulation.ts';
import type { Torg } from '../../../src/rules/torg/scene.ts';
import type { Sheet } from '../../../src/rules/torg/sheet.ts';
import { periodOf, ROUND_SECONDS, ROUND_VALUE } from '../../../src/rules/torg/time.ts';
import { sum } from '../../../src/rules/working.ts';
import type { TableRules } from '../../../src/table/index.ts';
import { bold } from '../../../src/text/markup.ts';
import { formatSpan } from '../../../src/text/span.ts';
import { inLines, joined, plural, signed } from '../../lib/phrases.ts';
import { describeWeapon } from './gear.ts';

export const STANDING_ORDERS: Record<Sheet['letGo'], string> = {
  knockout: 'let go before a knockout or a wound',
  harm: 'let go before any harm',
  never: 'never let go',
};

/** Many sheets list only a skill's adds. */
function lowSkills({ manipulation = Infinity, resistance = Infinity, perception, mind }: Sheet): string[] {
  const low = Math.min(manipulation - perception, resistance - mind) < -3;
  return low ? ['⚠ A psionic skill is far below its attribute. Give its value, attribute and adds together.'] : [];
}

export function profile(sheet: Sheet): string[] {
  const { specialization } = sheet;
  return [
    joined(...ATTRIBUTES.map((attribute) => `${attributeName(attribute)} ${sheet[attribute]}`)),
    joined(
      `Manipulation ${bold(sheet.manipulation ?? 'none')}`,
      `Resistance ${bold(sheet.resistance ?? 'none')}`,
      sheet.willpower !== undefined && `Willpower ${sheet.willpower}`,
    ),
    ...lowSkills(sheet),
    ...inLines(sheet.skills.map(({ name, value }) => `${name} ${value}`)),
    ...sheet.weapons.map(describeWeapon),
    ...(sheet.armour ? [`Armour +${sheet.armour}${sheet.armourMax ? `/${sheet.armourMax}` : ''}`] : []),
    joined(
      `Social ${sheet.social}`,
      `Tech ${sheet.tech}`,
      sheet.ord && 'Ord',
      sheet.meditation && 'meditation',
      sheet.origin !== 'native' && `from a ${sheet.origin} without psionics`,
      sheet.skillPoints > 0 && plural(sheet.skillPoints, 'skill point'),
    ),
    ...(sheet.groups.length > 0 ? [`Groups: ${sheet.groups.join(', ')}`] : []),
    ...(specialization ? [`${isGroup(specialization) ? 'Type (+1)' : 'Trademark (+2)'}: ${specialization}`] : []),
    ...(sheet.letGo === 'knockout' ? [] : [`Standing order: ${STANDING_ORDERS[sheet.letGo]}`]),
  ];
}

function difficultyText(power: Power, sheet: Sheet | undefined): string {
  if (power.difficulty === undefined) return 'DN not set';
  const personal = sheet ? sum(personalDifficulty(sheet, power)) : power.difficulty;
  return personal === power.difficulty ? `DN ${personal}` : `DN ${personal} (listed ${power.difficulty})`;
}

function strainText({ strain, effect }: Power): string {
  if (!strain) return 'strain not set';
  if (!strain.basis) return `strain ${strain.plus}`;
  const formula = `${strain.basis}${strain.plus === 0 ? '' : signed(strain.plus)}`;
  return effect === undefined ? `strain ${formula}` : `strain ${effect + strain.plus} (${formula})`;
}

export function describePower(own: Power, { catalogue }: Pick<TableRules<Torg>, 'catalogue'>, sheet?: Sheet): string {
  const power = asCatalogued(own, () => catalogue);
  const period = periodOf(power.duration ?? ROUND_VALUE);
  const every = power.instant
    ? ', instant'
    : power.strain
      ? period === 1
        ? ' a round'
        : ` every ${formatSpan(period * ROUND_SECONDS)}`
      : '';
  const harm = power.damage && `${power.damage} ${power.stun ? 'stun' : 'damage'} ${power.effect ?? 'by effect'}`;
  const listing = !sheet && joined(power.groups.join(', '), power.axiom !== undefined && `axiom ${power.axiom}`);
  return `${bold(power.name)} ${joined(difficultyText(power, sheet), `${strainText(power)}${every}`, harm, listing, power.house && 'house numbers')}`;
}
