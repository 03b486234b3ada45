import { chanceRow, oddsCard } from '#commands/lib/odds';
import { percent, worked } from '#commands/lib/phrases';
import { describeResults } from '#commands/torg/arithmetic';
import { checkCommand, type checkOptions } from '#commands/torg/character/check';
import { cardOdds } from '#commands/torg/deck/odds';
import type { TorgCaller } from '#commands/torg/types';
import type { Character } from '#rules/state';
import { ratingIn } from '#rules/torg/character/skills';
import { skillMeant } from '#rules/torg/checks/skill-check';
import { coverAgainst } from '#rules/torg/combat/attack';
import type { Check } from '#rules/torg/events';
import { bonusOdds } from '#rules/torg/psionics/bonus-odds';
import { type HarmOdds, noHarm, weighHarm } from '#rules/torg/psionics/odds';
import type { Torg } from '#rules/torg/scene';
import { damageValue } from '#rules/torg/weapons';
import { sum } from '#rules/working';
import { type ChoicesOf, type Content, type Simulation, sections, simulate } from '#table';
import { bold, type Named } from '#text';
import { armed, attackCommand, type attackOptions, interactionNamed } from './attack.ts';

const AVERAGE_DEFENCE = 8;
const DEFENCES = [AVERAGE_DEFENCE, 10, 12, 14, 16, 20];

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

interface Way {
  chance: number;
  check: Check;
}

/** Simulates the attack once for each bonus number that the die can give. */
function waysOf<Choices>(
  { who, play }: Simulation<Torg, Choices>,
  choices: Choices,
  skilled: boolean,
  harm = noHarm(),
): Way[] {
  return bonusOdds(who.sheet, skilled).flatMap(({ chance, dice }) => {
    const { roll } = dice();
    const { own, target } = play(who.sheet, choices, (sides, purpose) => roll(sides, purpose));
    if (target) weighHarm(harm, target, chance);
    const check = own.find((event) => event.type === 'check');
    return check ? { chance, check } : [];
  });
}

function reaching(ways: readonly Way[], more: number): number {
  const chance = totalChance(ways.filter(({ check }) => check.total >= (check.difficulty ?? 0) + more));
  return Math.min(1, chance);
}

function totalChance(ways: readonly Way[]): number {
  return ways.reduce((total, { chance }) => total + chance, 0);
}

function chancesBy(ways: readonly Way[], outcome: (check: Check) => string | undefined): string[] {
  const outcomes = [...new Set(ways.flatMap(({ check }) => outcome(check) ?? []))];
  return outcomes.map((one) => chanceRow(one, totalChance(ways.filter(({ check }) => outcome(check) === one))));
}

function summary(ways: readonly Way[], isKnown: boolean): { lead: string; success: number; rows: string[] } {
  const { skill = [], against = [] } = ways[0]?.check ?? {};
  return {
    lead: `Skill ${worked(sum(skill), skill)}${isKnown ? ` against ${against[0]?.label} ${worked(sum(against), against)}` : ''}`,
    success: reaching(ways, isKnown ? 0 : AVERAGE_DEFENCE),
    rows: isKnown ? [] : DEFENCES.map((defence) => chanceRow(`against ${defence}`, reaching(ways, defence))),
  };
}

function withCards(
  { view }: TorgCaller,
  who: Character<Torg>,
  ways: readonly Way[],
  skilled: boolean,
  isKnown: boolean,
): string[] {
  const checks = ways.slice(0, 1).map(({ check }) => check);
  return cardOdds(view, who, checks, { skilled, unknownDifficulty: isKnown ? 0 : AVERAGE_DEFENCE });
}

export function attackOdds(caller: TorgCaller, choices: ChoicesOf<typeof attackOptions>): Content {
  const simulation = simulate(caller, attackCommand.action);
  const { who, target, hidden } = simulation;
  const interaction = choices.skill === undefined ? undefined : interactionNamed(choices.skill);
  const weapon = interaction ? undefined : armed(who, choices.weapon);
  const cover = hidden && weapon ? coverAgainst(weapon, simulation) : undefined;
  const harm = noHarm();
  const { skilled } = ratingIn(who.sheet, interaction ?? weapon?.skill ?? '');
  const modifier = (choices['dn-modifier'] ?? 0) + (cover ?? 0);
  const ways = waysOf(simulation, { ...choices, 'dn-modifier': modifier }, skilled, harm);
  const { lead, success, rows } = summary(ways, target !== undefined);
  const damage = weapon && damageValue(weapon, who.sheet.strength);
  const forCover = cover ? `, with ${cover} for cover` : '';
  const dealt = damage ? `; damage ${worked(sum(damage), damage)} plus the bonus` : '';
  const byResult = chancesBy(ways, ({ results }) => results && describeResults(results));
  const cards = withCards(caller, who, ways, skilled, target !== undefined);
  const lines = sections([`${lead}${forCover}${dealt}.`], rows, harmRows(target, harm), byResult, cards);
  const whom = target?.name ?? 'an average defence';
  const deed = weapon ? `hit ${whom} with ${weapon.name}` : `sway ${whom} with ${interaction}`;
  const title = `${percent(success)} for ${who.name} to ${deed}`;
  const odds = { success, ...(target && weapon && { harm }) };
  return oddsCard(caller, { who, hidden, command: 'attack' }, title, lines, odds);
}

export function checkOdds(caller: TorgCaller, choices: ChoicesOf<typeof checkOptions> & { turn?: boolean }): Content {
  const simulation = simulate(caller, checkCommand.action);
  const { who, hidden } = simulation;
  const skill = skillMeant([who.sheet], choices.skill ?? '');
  const skilled = ratingIn(who.sheet, skill).skilled && !choices.unskilled;
  const ways = waysOf(simulation, choices, skilled);
  const isKnown = ways[0]?.check.difficulty !== undefined;
  const { lead, success, rows } = summary(ways, isKnown);
  const title = `${percent(success)} for ${who.name} to succeed at ${skill}${isKnown ? '' : `, if the DN is ${AVERAGE_DEFENCE}`}`;
  const byLevel = chancesBy(ways, ({ level }) => level);
  const lines = sections([`${lead}.`], rows, byLevel, withCards(caller, who, ways, skilled, isKnown));
  return oddsCard(caller, { who, hidden: hidden && !isKnown, command: 'check' }, title, lines, { success });
}
