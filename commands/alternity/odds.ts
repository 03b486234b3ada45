import { COMMANDS } from '#commands/lib/declarations';
import { chanceRow, commandWeighed, oddsCard } from '#commands/lib/odds';
import { character, text } from '#commands/lib/options';
import { bar, duration, percent, signed } from '#commands/lib/phrases';
import { catalogueOf } from '#commands/lib/powers';
import { plain, spans } from '#commands/lib/suggestions';
import { checkedSkill, oddsFor, power, weapon } from '#commands/lib/verbs';
import { entryOf, TRACKS } from '#rules/alternity/amounts';
import { CHECK_USES } from '#rules/alternity/character/skill-check';
import { FIRE_MODES, requireFewTargets } from '#rules/alternity/combat/attack';
import { blowOf, rangeBand } from '#rules/alternity/combat/weapons';
import { editionIn } from '#rules/alternity/edition';
import { hasSecondAction } from '#rules/alternity/effects';
import { type Endurance, enduranceOf, type HarmOdds, type Odds, oddsOf } from '#rules/alternity/psionics/odds';
import { distanceBetween } from '#rules/alternity/psionics/target';
import { resistedBy } from '#rules/alternity/resistance';
import type { Alternity } from '#rules/alternity/scene';
import { maxPpOf, type Sheet } from '#rules/alternity/sheet';
import { DEGREES, type Degree, strengthOf } from '#rules/alternity/steps';
import { ROUND_SECONDS } from '#rules/alternity/time';
import { sum } from '#rules/working';
import {
  actor,
  type Caller,
  type ChoicesOf,
  type Content,
  gameCommand,
  type Known,
  sections,
  simulate,
  targetsOf,
  withCharacters,
  withOptions,
} from '#table';
import { bold, lookUp, type Named, roundsIn } from '#text';
import { type CheckChoices, checkCommand, checkOptions, medicineGiven, suggestSkills } from './character/check.ts';
import { armed, attackCommand, attackOptions, attackSuggestions } from './combat/attack.ts';
import { DEGREE_NAMES, describeScore, describeSteps } from './narration.ts';
import { actions } from './options.ts';
import { activateCommand } from './psionics/activate.ts';
import { attemptOptions, attemptSuggestions, skillNamed, useNamed } from './psionics/attempt-options.ts';

const PAYMENTS_CHARTED = 4;

function chart(sheet: Sheet, { free, period, pp, payments }: Endurance, rounds = Infinity): string[] {
  const span = (count: number): string => duration(count, ROUND_SECONDS);
  const due = Math.max(0, Math.floor((rounds - free) / period) + 1);
  const made = Math.min(payments, due);
  const marks = Array.from({ length: PAYMENTS_CHARTED }, (_, index) => (made * (index + 1)) / PAYMENTS_CHARTED);
  const rows = [...new Set(marks.map(Math.ceil))]
    .filter(Boolean)
    .map((paid) => `${bar(pp - paid, maxPpOf(sheet))} ${pp - paid} PP after ${span(free + (paid - 1) * period)}`);
  const end =
    due > payments
      ? `It ends after ${span(free + payments * period)}.`
      : `It lasts the ${span(rounds)}, for ${made} PP of upkeep.`;
  const start = `${bar(pp, maxPpOf(sheet))} ${pp} PP after the check`;
  return [bold('Kept up by itself, after an Ordinary success'), start, ...rows, end];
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
  const harmed = Object.values(TRACKS).filter((track) => harm[track] > 0);
  return [
    bold(target.name),
    chanceRow('takes damage', harm.hurt),
    ...(harm.down > 0 ? [chanceRow('is down', harm.down)] : []),
    ...(harm.dead > 0 ? [chanceRow('is dead', harm.dead)] : []),
    `Expected: ${harmed.map((track) => `${harm[track].toFixed(2)} ${track}`).join(', ')}`,
  ];
}

const activation = { ...attemptOptions, power: power.optional(), for: oddsFor };
const use = text('One of a power’s uses, or burst, autofire or help');
const options = { ...activation, use, weapon, skill: checkedSkill, actions, character };
type Choices = ChoicesOf<typeof options>;
type Subject = Parameters<typeof oddsCard>[1];

function cardOf(caller: Caller, about: Subject, title: string, lines: string[], ...all: Odds[]): Content {
  const outcome = about.hidden ? `${title}, on an average target` : undefined;
  return oddsCard(caller, { ...about, outcome }, title, lines, ...all.map(({ trial: _, ...told }) => told));
}

/** /odds takes `use:` as text, since a power's uses have names of their own. */
function useAmong<Use extends string>(uses: readonly Use[], typed: string | undefined, of: string): Use | undefined {
  const all = uses.map((name) => ({ name }));
  return typed === undefined ? undefined : lookUp(all, typed, { what: `use of ${of}` }).name;
}

function attackOdds(caller: Caller<Alternity>, choices: Choices): { target?: Named; hidden: boolean; odds: Odds } {
  const simulation = simulate(caller, attackCommand.action, true);
  const attack = { ...choices, target: choices.target ?? '', use: useAmong(FIRE_MODES, choices.use, 'a weapon') };
  return { ...simulation, odds: oddsOf((roll) => simulation.play(simulation.who.sheet, attack, roll)) };
}

/** Each further target of autofire is weighed as though it were the first, at one step more. */
function ofAutofire(caller: Caller<Alternity>, choices: Choices, targets: readonly Known[]): Content {
  const who = actor(caller);
  const all = targets.map(({ id, name }, index) => {
    const atOne = { ...caller, call: withCharacters(caller.call, [who.id], [id]) };
    return { name, ...attackOdds(atOne, { ...choices, steps: (choices.steps ?? 0) + index }) };
  });
  const hidden = all.some((one) => one.hidden);
  const title = `${who.name}’s chances: ${all.map(({ name, odds }) => `${percent(odds.success)} to hit ${name}`).join(', ')}`;
  const lines = all.map(({ name, odds }) =>
    chanceRow(`${name}, at step ${signed(sum(odds.trial.steps))}`, odds.success),
  );
  return cardOf(caller, { who, hidden, command: 'attack' }, title, lines, ...all.map(({ odds }) => odds));
}

function ofAttack(caller: Caller<Alternity>, choices: Choices): Content {
  const who = actor(caller);
  const targets = targetsOf(caller).filter(({ id }) => id !== who.id);
  if (targets.length > 1 && useAmong(FIRE_MODES, choices.use, 'a weapon') === 'autofire') {
    requireFewTargets(targets);
    return ofAutofire(caller, choices, targets);
  }
  const { target, hidden, odds } = attackOdds(caller, choices);
  const edition = editionIn(caller.view.settings);
  const weapon = armed(who, choices.weapon, edition);
  const [foe] = targets;
  const band = rangeBand(who.sheet, weapon, choices.range, foe && distanceBetween(who, foe));
  const { counted = [] } = blowOf(who.sheet, weapon, 1, edition, band);
  const changes = counted.length > 0 ? [`Damage: ${counted.join(', ')}`] : [];
  const lines = sections(...degreeRows(odds, weapon.damage), changes, harmRows(target, odds.harm));
  const title = `${percent(odds.success)} for ${who.name} to hit with ${weapon.name}`;
  return cardOf(caller, { who, hidden, command: 'attack' }, title, lines, odds);
}

function ofPower(caller: Caller<Alternity>, choices: Choices & { power: string }): Content {
  const { settings } = caller.view;
  const skill = skillNamed(actor(caller).sheet, choices.power, () => catalogueOf(caller), settings);
  const use = useNamed(skill, choices.use);
  const needsStandIn = Boolean((use.range || use.farReaching) && !use.willing);
  const { who, target, hidden, play } = simulate(caller, activateCommand.action, needsStandIn);
  const odds = oddsOf((roll) => play(who.sheet, choices, roll));
  const endurance = enduranceOf(who.sheet, skill, use, editionIn(settings));
  const cost = `Expected cost: ${odds.expectedCost.toFixed(2)} of ${who.sheet.pp} PP`;
  const overdraft = `Chance of overdraft into fatigue: ${percent(odds.overdraft)}`;
  const upkeep = endurance ? chart(who.sheet, endurance, roundsIn(choices.for, ROUND_SECONDS)) : [];
  const lines = sections(...degreeRows(odds, use.damage), harmRows(target, odds.harm), [cost, overdraft], upkeep);
  const title = `${percent(odds.success)} for ${who.name} to succeed at ${odds.trial.skill}`;
  return cardOf(caller, { who, hidden, command: 'activate' }, title, lines, odds);
}

/** A character who has a second action to take is assumed to take it with this check. */
function ofCheck(given: Caller<Alternity>, { skill, steps, target, actions, ...rest }: Choices): Content {
  const turn = hasSecondAction(actor(given).sheet) || undefined;
  const caller = turn ? { ...given, call: withOptions<CheckChoices>(given.call, { turn }) } : given;
  const choices = { skill, steps, target, actions, turn, use: useAmong(CHECK_USES, rest.use, 'a skill') };
  const { who, hidden, play } = simulate(caller, checkCommand.action, !medicineGiven(choices));
  const played = medicineGiven(choices) ? { ...choices, use: undefined } : choices;
  const odds = oddsOf((roll) => ({ own: play(who.sheet, played, roll).own }));
  const title = `${percent(odds.success)} for ${who.name} to succeed at ${odds.trial.skill}`;
  const ability = choices.use !== 'help' && resistedBy(odds.trial.skill, editionIn(caller.view.settings));
  const lines = sections(...degreeRows(odds));
  return cardOf(caller, { who, hidden: hidden && Boolean(ability), command: 'check' }, title, lines, odds);
}

export function weigh(caller: Caller<Alternity>, choices: Choices): Content {
  const shapes = { attack: attackOptions, activate: activation, check: { ...checkOptions, actions } };
  const command = commandWeighed(caller, shapes);
  if (command === 'activate') return ofPower(caller, { ...choices, power: choices.power ?? '' });
  return command === 'attack' ? ofAttack(caller, choices) : ofCheck(caller, choices);
}

export const oddsCommand = gameCommand({
  ...COMMANDS.odds,
  examples: ['/odds power:Contact steps:2 for:1m', '/odds target:Guard', '/odds skill:Climb'],
  options,
  suggest: {
    ...attackSuggestions,
    ...attemptSuggestions,
    use(caller, typed, chosen) {
      if (chosen.power) return attemptSuggestions.use?.(caller, typed, chosen) ?? [];
      return plain(...(chosen.skill ? ['help'] : FIRE_MODES));
    },
    skill: suggestSkills,
    for: spans('1m', '10m', '1h'),
  },
  audience: 'user',
  run: weigh,
});
