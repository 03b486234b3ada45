import { ratingIn } from '../../../src/rules/torg/character/skills.ts';
import { checkOf } from '../../../src/rules/torg/check.ts';
import { bonusOdds } from '../../../src/rules/torg/psionics/bonus-odds.ts';
import type { HarmOdds } from '../../../src/rules/torg/psionics/odds.ts';
import { noHarm, weighHarm } from '../../../src/rules/torg/psionics/odds.ts';
import { rollsAgainOn } from '../../../src/rules/torg/roll.ts';
import { damageValue } from '../../../src/rules/torg/weapons.ts';
import { sum } from '../../../src/rules/working.ts';
import type { ChoicesOf, Content } from '../../../src/table/index.ts';
import { simulate } from '../../../src/table/index.ts';
import { bold } from '../../../src/text/markup.ts';
import type { Named } from '../../../src/text/names.ts';
import { chanceRow, oddsCard } from '../../lib/odds.ts';
import { percent, sections, worked } from '../../lib/phrases.ts';
import type { TorgCaller } from '../types.ts';
import type { attackOptions } from './attack.ts';
import { armed, attackCommand } from './attack.ts';

const DEFENCES = [8, 10, 12, 14, 16, 20];

export function harmRows(target: Named | undefined, harm: HarmOdds): string[] {
  if (!target || harm.hurt === 0) return [];
  return [
    bold(`${target.name}, if they do not defend`),
    chanceRow('takes damage', harm.hurt),
    chanceRow('is wounded', harm.wounded),
    chanceRow('is down', harm.down),
    `Expected: ${harm.expectedShock.toFixed(2)} shock`,
  ];
}

/** Plays the real attack once for each bonus number. Where the defence is unknown, it gives the chance against several. */
export function attackOdds(caller: TorgCaller, choices: ChoicesOf<typeof attackOptions>): Content {
  const { who, target, hidden, play } = simulate(caller, attackCommand.action);
  const weapon = armed(who, choices.weapon);
  const harm = noHarm();
  const ways = bonusOdds(rollsAgainOn(who.sheet, ratingIn(who.sheet, weapon.skill, 'dexterity').skilled)).map(
    ({ chance, dice }) => {
      const { roll } = dice();
      const { own, target: hit } = play(who.sheet, choices, (sides, purpose) => roll(sides, purpose));
      if (hit) weighHarm(harm, hit, chance);
      return { chance, check: checkOf(own, 'attack') };
    },
  );
  const reaching = (defence: number): number =>
    ways.reduce(
      (all, { chance, check }) => all + (check && check.total >= (check.difficulty ?? 0) + defence ? chance : 0),
      0,
    );

  const { skill = [], against = [] } = ways[0]?.check ?? {};
  const damage = damageValue(weapon, who.sheet.strength);
  const lead = `Skill ${worked(sum(skill), skill)}${target ? ` against ${against[0]?.label} ${worked(sum(against), against)}` : ''}; damage ${worked(sum(damage), damage)} plus the bonus.`;
  const success = Math.min(1, reaching(target ? 0 : (DEFENCES[0] ?? 0)));
  const title = `${percent(success)} for ${who.name} to hit ${target?.name ?? 'an average defence'} with ${weapon.name}`;
  const rows = target
    ? harmRows(target, harm)
    : DEFENCES.map((defence) => chanceRow(`against ${defence}`, reaching(defence)));
  return oddsCard(caller, { who, hidden }, title, sections([lead], rows), { success, ...(target && { harm }) });
}
