import { chanceRow, oddsCard } from '#commands/lib/odds';
import { percent, worked } from '#commands/lib/phrases';
import { checkCommand, type checkOptions } from '#commands/torg/character/check';
import { describeResults } from '#commands/torg/narration';
import { bonusOdds, chanceOfBonus, type Fate, type HarmOdds, harmOdds, totalChance } from '#rules/torg/bonus-odds';
import { CARD_BONUS, type DramaCard, raises } from '#rules/torg/cards';
import { ratingIn } from '#rules/torg/character/skills';
import { coverAgainst } from '#rules/torg/combat/attack';
import { playableCards } from '#rules/torg/deck/hands';
import type { Check } from '#rules/torg/events';
import { checksIn, dealsDamage, marginNeeded } from '#rules/torg/roll';
import type { Torg, TorgCharacter } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { skillMeant } from '#rules/torg/skill-check';
import { damageValue } from '#rules/torg/weapons';
import { sum } from '#rules/working';
import { type Caller, type ChoicesOf, type Content, type Simulation, sections, simulate, type View } from '#table';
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

type Way = { chance: number; check: Check; fate?: Fate };
type Summary = { lead: string; success: number; rows: string[]; cards: string[] };

/** Simulates the attack once for each bonus number that the die can give. */
function waysOf<Choices>({ who, play }: Simulation<Torg, Choices>, choices: Choices, skilled: boolean): Way[] {
  return bonusOdds(who.sheet, skilled).flatMap(({ chance, dice }) => {
    const { roll } = dice();
    const { own, target } = play(who.sheet, choices, (sides, purpose) => roll(sides, purpose));
    const [check] = checksIn(own);
    return check ? { chance, check, fate: target && { chance, ...target } } : [];
  });
}

function reaching(ways: readonly Way[], more: number): number {
  return Math.min(1, totalChance(ways.filter(({ check }) => check.total >= (check.difficulty ?? 0) + more)));
}

function chancesBy(ways: readonly Way[], outcome: (check: Check) => string | undefined): string[] {
  const outcomes = [...new Set(ways.flatMap(({ check }) => outcome(check) ?? []))];
  return outcomes.map((one) => chanceRow(one, totalChance(ways.filter(({ check }) => outcome(check) === one))));
}

/** Without a known difficulty, the odds are given against an average defence and several others. */
function summary(view: View<Torg>, who: TorgCharacter, ways: Way[], skilled: boolean, isKnown: boolean): Summary {
  const checks = ways.slice(0, 1).map(({ check }) => check);
  const { skill = [], against = [] } = checks[0] ?? {};
  const unknownDifficulty = isKnown ? 0 : AVERAGE_DEFENCE;
  return {
    lead: `Skill ${worked(sum(skill), skill)}${isKnown ? ` against ${against[0]?.label} ${worked(sum(against), against)}` : ''}`,
    success: reaching(ways, unknownDifficulty),
    rows: isKnown ? [] : DEFENCES.map((defence) => chanceRow(`against ${defence}`, reaching(ways, defence))),
    cards: cardOdds(view, who, checks, { skilled, unknownDifficulty }),
  };
}

export function attackOdds(caller: Caller<Torg>, choices: ChoicesOf<typeof attackOptions>): Content {
  const simulation = simulate(caller, attackCommand.action);
  const { who, target, hidden } = simulation;
  const interaction = choices.skill === undefined ? undefined : interactionNamed(choices.skill);
  const weapon = interaction ? undefined : armed(who, choices.weapon);
  const cover = hidden && weapon ? coverAgainst(weapon, simulation) : undefined;
  const { skilled } = ratingIn(who.sheet, interaction ?? weapon?.skill ?? '');
  const modifier = (choices['dn-modifier'] ?? 0) + (cover ?? 0);
  const ways = waysOf(simulation, { ...choices, 'dn-modifier': modifier }, skilled);
  const harm = harmOdds(ways.flatMap(({ fate }) => fate ?? []));
  const { lead, success, rows, cards } = summary(caller.view, who, ways, skilled, target !== undefined);
  const damage = weapon && damageValue(weapon, who.sheet.strength);
  const forCover = cover ? `, with ${cover} for cover` : '';
  const dealt = damage ? `; damage ${worked(sum(damage), damage)} plus the bonus` : '';
  const byResult = chancesBy(ways, ({ results }) => results && describeResults(results));
  const lines = sections([`${lead}${forCover}${dealt}.`], rows, harmRows(target, harm), byResult, cards);
  const whom = target?.name ?? 'an average defence';
  const deed = weapon ? `hit ${whom} with ${weapon.name}` : `sway ${whom} with ${interaction}`;
  const title = `${percent(success)} for ${who.name} to ${deed}`;
  const odds = { success, ...(target && weapon && { harm }) };
  return oddsCard(caller, { who, hidden, command: 'attack' }, title, lines, odds);
}

export function checkOdds(caller: Caller<Torg>, choices: ChoicesOf<typeof checkOptions> & { turn?: boolean }): Content {
  const simulation = simulate(caller, checkCommand.action);
  const { who, hidden } = simulation;
  const skill = skillMeant([who.sheet], choices.skill ?? '');
  const skilled = ratingIn(who.sheet, skill).skilled && !choices.unskilled;
  const ways = waysOf(simulation, choices, skilled);
  const isKnown = ways[0]?.check.difficulty !== undefined;
  const { lead, success, rows, cards } = summary(caller.view, who, ways, skilled, isKnown);
  const title = `${percent(success)} for ${who.name} to succeed at ${skill}${isKnown ? '' : `, if the DN is ${AVERAGE_DEFENCE}`}`;
  const byLevel = chancesBy(ways, ({ level }) => level);
  const lines = sections([`${lead}.`], rows, byLevel, cards);
  return oddsCard(caller, { who, hidden: hidden && !isKnown, command: 'check' }, title, lines, { success });
}

/** `unknownDifficulty` stands in for a difficulty that the checks do not have. */
type Manner = { skilled?: boolean; unknownDifficulty?: number; isStrained?: boolean };

/** The chance of passing all the `checks` of one roll with each card that could be played on it. */
export function cardOdds(view: View<Torg>, who: TorgCharacter, checks: readonly Check[], manner: Manner): string[] {
  const { skilled = true, unknownDifficulty = 0, isStrained = false } = manner;
  const bonusNeeded = ({ kind, difficulty = 0, total, bonus }: Check): number =>
    difficulty + unknownDifficulty + marginNeeded(kind, settingsIn(view.settings)) - (total - bonus);
  const least = Math.max(...checks.map(bonusNeeded));
  const chance = (raise: number, withDie = false): number => chanceOfBonus(who.sheet, skilled, least - raise, withDie);
  const rowsFor = (card: DramaCard): string[] => {
    const { name, effect } = card;
    const onStrain = isStrained && raises(card, 'mind') ? [`${name} on the strain: +${CARD_BONUS} resistance`] : [];
    if (effect === 'possibility') return [chanceRow(name, chance(0, true))];
    if (effect === 'roll again') return [chanceRow(name, 1 - (1 - chance(0)) ** 2)];
    if (effect === 'damage' && checks.some((check) => dealsDamage(check, who.sheet)))
      return [`${name}: +${CARD_BONUS} damage`];
    const isRaised = effect === 'bonus' || checks.every(({ attribute }) => raises(card, attribute));
    return isRaised && !card.isForOthers ? [chanceRow(name, chance(CARD_BONUS)), ...onStrain] : [];
  };
  // A later action of a turn has its die already, so there is nothing to weigh.
  const rows = checks.length === 0 || who.sheet.turn?.roll ? [] : playableCards(view.fight, who).flatMap(rowsFor);
  return rows.length > 0 ? [bold(`With one of your cards, in place of ${percent(chance(0))}`), ...rows] : [];
}
