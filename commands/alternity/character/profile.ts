import { actionScoreOf, actionsOf } from '../../../src/rules/alternity/character/action-check.ts';
import { isBroadSkill, type Power, usualUse } from '../../../src/rules/alternity/disciplines.ts';
import { costOf, scoreOf } from '../../../src/rules/alternity/psionics/activate.ts';
import { isStanding, staysActive } from '../../../src/rules/alternity/psionics/duration.ts';
import type { Sheet } from '../../../src/rules/alternity/sheet.ts';
import { ratingsOf } from '../../../src/rules/alternity/sheet.ts';
import { bold } from '../../../src/text/markup.ts';
import { capital } from '../../../src/text/names.ts';
import { inLines, joined, plural } from '../../lib/phrases.ts';
import { describeArmour, describeScore } from '../arithmetic.ts';
import { describeSkill, describeWeapon } from './gear.ts';

export function profile(sheet: Sheet): string[] {
  const ranks = {
    'Resolve-mental': sheet.resolveMental,
    'Resolve-physical': sheet.resolvePhysical,
    Perception: sheet.perception,
    Intuition: sheet.intuition,
  };
  return [
    joined(
      `STR ${sheet.strength}`,
      `DEX ${sheet.dexterity}`,
      `CON ${sheet.constitution}`,
      `INT ${sheet.intelligence}`,
      `WIL ${bold(sheet.will)}`,
      `PER ${sheet.personality}`,
    ),
    joined(
      sheet.profession === 'none' ? 'No psionic profession' : capital(sheet.profession),
      sheet.fraal && 'Fraal',
      sheet.title !== 'none' && sheet.title,
      sheet.focus !== 'none' && `${sheet.focus} focus`,
      sheet.skillPoints > 0 && plural(sheet.skillPoints, 'skill point'),
    ),
    joined(...Object.entries(ranks).map(([name, rank]) => rank > 0 && `${name} ${rank}`)),
    joined(
      `Action check ${describeScore(actionScoreOf(sheet))}`,
      plural(actionsOf(sheet), 'action'),
      `durability ${Object.values(ratingsOf(sheet)).join('/')}`,
    ),
    ...inLines(sheet.skills.map(describeSkill)),
    ...sheet.weapons.map(describeWeapon),
    sheet.armour ? `${bold(sheet.armour.name ?? 'Armour')} ${describeArmour(sheet.armour)}` : '',
    joined(
      sheet.floor > 0 && `Pays upkeep down to ${sheet.floor} PP`,
      !sheet.autoRecover && 'Recovers only when resting',
    ),
  ].filter(Boolean);
}

export function describePower(power: Power, sheet?: Sheet): string {
  const standing = sheet
    ? `${isBroadSkill(power) ? 'broad skill' : `rank ${power.rank ?? 0}`}, ${describeScore(scoreOf(sheet, power))}`
    : power.discipline;
  const use = usualUse(power);
  const facts = joined(
    standing,
    !sheet && power.price !== undefined && `price ${power.price}`,
    `${costOf(sheet ? power : { ...power, rank: 1 }, 'ordinary')} PP`,
    staysActive(power, use) && (isStanding(use) ? 'no upkeep' : 'extended'),
    use.damage && [use.damage, use.type].filter(Boolean).join(' '),
    use.restore && `restores ${use.restore}`,
    power.visual && 'visual',
    power.trained && !(sheet && power.rank) && 'trained only',
  );
  return `${bold(power.name)} ${facts}`;
}
