import { COMMANDS } from '#commands/lib/declarations';
import { chanceRow, commandWeighed, oddsCard } from '#commands/lib/odds';
import { character } from '#commands/lib/options';
import { bar, duration, percent } from '#commands/lib/phrases';
import { catalogueOf } from '#commands/lib/powers';
import { spans } from '#commands/lib/suggestions';
import { checkedSkill, oddsFor, power, weapon } from '#commands/lib/verbs';
import { entryOf, TRACKS } from '#rules/alternity/amounts';

import { type Endurance, enduranceOf, type HarmOdds, type Odds, oddsOf } from '#rules/alternity/psionics/odds';

import { editionIn } from '#rules/alternity/settings';
import { maxPpOf, type Sheet } from '#rules/alternity/sheet';
import { DEGREES, type Degree, strengthOf } from '#rules/alternity/steps';
import { ROUND_SECONDS } from '#rules/alternity/time';
import { actor, type ChoicesOf, type Content, gameCommand, sections, simulate } from '#table';
import { bold } from '#text/markup';
import type { Named } from '#text/names';
import { roundsIn } from '#text/span';
import { DEGREE_NAMES, describeScore, describeSteps } from './arithmetic.ts';
import { checkCommand, checkOptions, suggestSkills } from './character/check.ts';
import { armed, attackCommand, attackOptions, attackSuggestions } from './combat/attack.ts';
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

function degreeRows({ trial, degrees, sight }: Odds, damage?: string): string[][] {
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
const options = { ...activation, weapon, skill: checkedSkill, character };
type Choices = ChoicesOf<typeof options>;

function onUnknown(title: string, hidden: boolean): string | undefined {
  return hidden ? `${title}, on an average target` : undefined;
}

function ofAttack(caller: AlternityCaller, choices: Choices): Content {
  const { who, target, hidden, play } = simulate(caller, attackCommand.action, true);
  const odds = oddsOf((roll) => play(who.sheet, { ...choices, target: choices.target ?? '' }, roll));
  const { name, damage } = armed(who, choices.weapon);
  const { trial: _, ...told } = odds;
  const lines = sections(...degreeRows(odds, damage), harmRows(target, odds.harm));
  const title = `${percent(odds.success)} for ${who.name} to hit with ${name}`;
  return oddsCard(caller, { who, hidden, command: 'attack', outcome: onUnknown(title, hidden) }, title, lines, told);
}

function ofPower(caller: AlternityCaller, choices: Choices & { power: string }): Content {
  const { settings } = caller.view;
  const skill = skillNamed(actor(caller).sheet, choices.power, () => catalogueOf(caller), settings);
  const use = useNamed(skill, choices.use);
  const needsStandIn = Boolean((use.range || use.farReaching) && !use.willing);
  const { who, target, hidden, play } = simulate(caller, activateCommand.action, needsStandIn);
  const odds = oddsOf((roll) => play(who.sheet, choices, roll));
  const endurance = enduranceOf(who.sheet, skill, use, editionIn(settings));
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
  const title = `${percent(odds.success)} for ${who.name} to succeed at ${trial.skill}`;
  return oddsCard(caller, { who, hidden, command: 'activate', outcome: onUnknown(title, hidden) }, title, lines, told);
}

function ofCheck(caller: AlternityCaller, { skill, steps }: Choices): Content {
  const { who, play } = simulate(caller, checkCommand.action);
  const odds = oddsOf((roll) => ({ own: play(who.sheet, { skill, steps }, roll).own }));
  const { trial, ...told } = odds;
  const title = `${percent(odds.success)} for ${who.name} to succeed at ${trial.skill}`;
  return oddsCard(caller, { who, hidden: false, command: 'check' }, title, sections(...degreeRows(odds)), told);
}

export function weigh(caller: AlternityCaller, choices: Choices): Content {
  const command = commandWeighed(caller, { attack: attackOptions, activate: activation, check: checkOptions });
  if (command === 'activate') return ofPower(caller, { ...choices, power: choices.power ?? '' });
  return command === 'attack' ? ofAttack(caller, choices) : ofCheck(caller, choices);
}

export const oddsCommand = gameCommand({
  ...COMMANDS.odds,
  examples: ['/odds power:Contact steps:2 for:1m', '/odds target:Guard', '/odds skill:Climb'],
  options,
  suggest: { ...attackSuggestions, ...attemptSuggestions, skill: suggestSkills, for: spans('1m', '10m', '1h') },
  audience: 'user',
  run: weigh,
});
