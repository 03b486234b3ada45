import { entryOf, TRACKS } from '../../src/rules/alternity/amounts.ts';
import type { HarmOdds, Odds } from '../../src/rules/alternity/psionics/odds.ts';
import { type Endurance, enduranceOf, oddsOf } from '../../src/rules/alternity/psionics/odds.ts';
import type { Alternity } from '../../src/rules/alternity/scene.ts';
import { maxPpOf, type Sheet } from '../../src/rules/alternity/sheet.ts';
import type { Degree } from '../../src/rules/alternity/steps.ts';
import { DEGREES, strengthOf } from '../../src/rules/alternity/steps.ts';
import { ROUND_SECONDS } from '../../src/rules/alternity/time.ts';
import { type ChoicesOf, type Content, gameCommand, simulate } from '../../src/table/index.ts';
import { bold } from '../../src/text/markup.ts';
import type { Named } from '../../src/text/names.ts';
import { roundsIn } from '../../src/text/span.ts';
import { asksOfAttack, chanceRow, oddsCard } from '../lib/odds.ts';
import { character } from '../lib/options.ts';
import { bar, duration, percent, sections } from '../lib/phrases.ts';
import { catalogueOf } from '../lib/powers.ts';
import { spans } from '../lib/suggestions.ts';
import { oddsFor, power, VERBS, weapon } from '../lib/verbs.ts';
import { actCommand } from '../post/act.ts';
import { DEGREE_NAMES, describeScore, describeSteps } from './arithmetic.ts';
import { armed, attackCommand, attackOptions, attackSuggestions, weaponsAtHand } from './combat/attack.ts';
import { activateCommand } from './psionics/activate.ts';
import { attemptOptions, attemptSuggestions, skillNamed, useNamed } from './psionics/attempt-options.ts';
import type { AlternityCaller } from './types.ts';

const PAYMENTS_CHARTED = 4;

function chart(sheet: Sheet, { free, period, pp, payments }: Endurance, rounds = Infinity): string[] {
  const span = (count: number): string => duration(count, ROUND_SECONDS);
  const due = Math.max(0, Math.floor((rounds - free) / period) + 1);
  const made = Math.min(payments, due);
  const charted = new Set(
    Array.from({ length: PAYMENTS_CHARTED }, (_, index) => Math.ceil((made * (index + 1)) / PAYMENTS_CHARTED)),
  );
  const rows = [...charted]
    .filter(Boolean)
    .map((paid) => `${bar(pp - paid, maxPpOf(sheet))} ${pp - paid} PP after ${span(free + (paid - 1) * period)}`);
  const end =
    due > payments
      ? `It ends after ${span(free + payments * period)}.`
      : `It lasts the ${span(rounds)}, for ${made} PP of upkeep.`;
  return [
    bold('Kept up by itself, after an Ordinary success'),
    `${bar(pp, maxPpOf(sheet))} ${pp} PP after the check`,
    ...rows,
    end,
  ];
}

function degreeRows({ trial, degrees, sight }: Odds, damage: string | undefined): string[][] {
  const dealt = (degree: Degree): string =>
    damage && strengthOf(degree) > 0 ? `, ${entryOf(damage, strengthOf(degree))}` : '';
  return [
    [`Score ${describeScore(trial.score)}, ${describeSteps(trial.steps)}`],
    [
      ...DEGREES.toReversed().map((degree) => chanceRow(DEGREE_NAMES[degree] + dealt(degree), degrees[degree])),
      ...(sight < 1 ? [chanceRow('no line of sight', 1 - sight)] : []),
    ],
  ];
}

function harmRows(target: Named | undefined, harm: HarmOdds | undefined): string[] {
  if (!target || !harm) return [];
  const expected = Object.values(TRACKS).flatMap((track) =>
    harm[track] > 0 ? `${harm[track].toFixed(2)} ${track}` : [],
  );
  return [
    bold(target.name),
    chanceRow('takes damage', harm.hurt),
    ...(harm.down > 0 ? [chanceRow('is down', harm.down)] : []),
    ...(harm.dead > 0 ? [chanceRow('is dead', harm.dead)] : []),
    `Expected: ${expected.join(', ')}`,
  ];
}

const activation = { ...attemptOptions, power: power.optional(), for: oddsFor };
const options = { ...activation, weapon, character };
type Choices = ChoicesOf<typeof options>;

function ofAttack(caller: AlternityCaller, choices: Choices): Content {
  const { who, target, hidden, play } = simulate(caller, attackCommand.action);
  const odds = oddsOf((roll) => play(who.sheet, { ...choices, target: choices.target ?? '' }, roll));
  const { name, damage } = armed(who, choices.weapon);
  const { trial: _, ...told } = odds;
  const lines = sections(...degreeRows(odds, damage), harmRows(target, odds.harm));
  return oddsCard(caller, { who, hidden }, `${percent(odds.success)} for ${who.name} to hit with ${name}`, lines, told);
}

function ofPower(caller: AlternityCaller, choices: Choices & { power: string }): Content {
  const { who, target, hidden, play } = simulate(caller, activateCommand.action);
  const odds = oddsOf((roll) => play(who.sheet, choices, roll));
  const skill = skillNamed(who.sheet, choices.power, () => catalogueOf(caller));
  const use = useNamed(skill, choices.use);
  const endurance = enduranceOf(who.sheet, skill, use);
  const { trial, ...told } = odds;
  const lines = sections(
    ...degreeRows(odds, use.damage),
    harmRows(target, odds.harm),
    [
      `Expected cost: ${odds.expectedCost.toFixed(2)} of ${who.sheet.pp} PP`,
      `Chance of overdraft into fatigue: ${percent(odds.overdraft)}`,
    ],
    endurance ? chart(who.sheet, endurance, roundsIn(choices.for, ROUND_SECONDS)) : [],
  );
  return oddsCard(
    caller,
    { who, hidden },
    `${percent(odds.success)} for ${who.name} to succeed at ${trial.skill}`,
    lines,
    told,
  );
}

function weigh(caller: AlternityCaller, choices: Choices): Content {
  return asksOfAttack(caller, attackOptions, activation)
    ? ofAttack(caller, choices)
    : ofPower(caller, { ...choices, power: choices.power ?? '' });
}

export const oddsCommand = gameCommand({
  ...VERBS.odds,
  examples: ['/odds power:Contact steps:2 for:1m', '/odds target:Guard'],
  options,
  suggest: { ...attackSuggestions, ...attemptSuggestions, for: spans('for', '1m', '10m', '1h') },
  audience: 'user',
  run: weigh,
});

export const panel = actCommand<Alternity>({
  weapons: weaponsAtHand,
  odds: (caller) => weigh(caller, caller.call.options),
});
