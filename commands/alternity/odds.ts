import { type Endurance, enduranceOf, oddsOf } from '../../src/rules/alternity/odds.ts';
import { maxPpOf, type Sheet } from '../../src/rules/alternity/sheet.ts';
import { DEGREES } from '../../src/rules/alternity/steps.ts';
import { ROUND_SECONDS } from '../../src/rules/alternity/time.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { chanceRow, oddsCard, supposing } from '../common/odds.ts';
import { character } from '../common/options.ts';
import { bar, duration, percent, sections } from '../common/phrases.ts';
import { catalogueOf } from '../common/powers.ts';
import { roundsIn } from '../common/spans.ts';
import { spans } from '../common/suggestions.ts';
import { oddsFor, VERBS } from '../common/verbs.ts';
import { activateCommand } from './activate.ts';
import { DEGREE_NAMES, describeScore, describeSteps } from './arithmetic.ts';
import { attemptOptions, attemptSuggestions, skillNamed } from './attempt.ts';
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

export const oddsCommand = gameCommand({
  ...VERBS.odds,
  examples: ['/odds power:Contact steps:2 for:1m'],
  options: { ...attemptOptions, for: oddsFor, character },
  suggest: { ...attemptSuggestions, for: spans('for', '1m', '10m', '1h') },
  audience: 'user',
  run(caller: AlternityCaller, options) {
    const { who, hidden, play } = supposing(caller, activateCommand.action);
    const { trial, ...odds } = oddsOf((dice, looks) =>
      play(who.sheet, looks ? options : { ...options, sight: undefined }, dice),
    );
    const endurance = enduranceOf(
      who.sheet,
      skillNamed(who.sheet, options.power, () => catalogueOf(caller)),
    );
    const rounds = roundsIn(options.for, ROUND_SECONDS);
    const lines = sections(
      [`Score ${describeScore(trial.score)}, ${describeSteps(trial.steps)}`],
      [
        ...DEGREES.toReversed().map((degree) => chanceRow(DEGREE_NAMES[degree], odds.degrees[degree])),
        ...(odds.sight < 1 ? [chanceRow('no line of sight', 1 - odds.sight)] : []),
      ],
      [
        `Expected cost: ${odds.expectedCost.toFixed(2)} of ${who.sheet.pp} PP`,
        `Chance of overdraft into fatigue: ${percent(odds.overdraft)}`,
      ],
      endurance ? chart(who.sheet, endurance, rounds) : [],
    );
    return oddsCard(
      caller,
      { who, hidden },
      `${percent(odds.success)} for ${who.name} to succeed at ${trial.skill}`,
      lines,
      odds,
    );
  },
});
