import { COMMANDS } from '#commands/lib/declarations';
import { chanceRow, commandWeighed, oddsCard } from '#commands/lib/odds';
import { character, unlisted } from '#commands/lib/options';
import { bar, percent, plural } from '#commands/lib/phrases';
import { spans } from '#commands/lib/suggestions';
import { checkedSkill, oddsFor, power, takesTurn } from '#commands/lib/verbs';
import type { Dice } from '#rules/dice';
import { INTERACTIONS, standardName } from '#rules/torg/attributes';
import { type Fate, harmOdds } from '#rules/torg/bonus-odds';
import type { Event } from '#rules/torg/events';
import { describeHit } from '#rules/torg/hit';
import { blanksOf } from '#rules/torg/power';
import { type Attempt, difficultyOf, prepare } from '#rules/torg/psionics/activate';
import { forecast, type Odds, oddsOf, type Period, resistanceOdds, TooManyWays } from '#rules/torg/psionics/odds';
import { checksIn, isAction } from '#rules/torg/roll';
import type { Result, Torg } from '#rules/torg/scene';
import { type Settings, settingsIn } from '#rules/torg/settings';
import { LEVELS, powerOf, type Sheet } from '#rules/torg/sheet';
import { HOUR, MINUTE, ROUND_SECONDS } from '#rules/torg/time';
import { type Caller, type ChoicesOf, type Content, gameCommand, sections, simulate } from '#table';
import { bold, formatSpan, LONGEST_SPAN, named, roundsIn } from '#text';
import { checkOptions, difficulty, suggestSkills, turnOptions } from './character/check.ts';
import { attackOptions, attackSuggestions } from './combat/attack.ts';
import { attackOdds, cardOdds, checkOdds, harmRows } from './combat/attack-odds.ts';
import { activateCommand, attemptOptions, attemptSuggestions, readAttempt } from './psionics/activate.ts';
import { askForNumbers } from './psionics/blanks.ts';

const CONCENTRATIONS = [2, MINUTE, 10 * MINUTE, HOUR];
const SMALLEST_GAIN = 0.001;
const PERIODS_CHARTED = 8;
const CHART_CELLS = 8;

export function anyLevel({ levels }: Odds): number {
  return LEVELS.reduce((total, level) => total + levels[level], 0);
}

function levels(odds: Odds, attempt: Attempt): string[] {
  if (anyLevel(odds) === 0) return [];
  const heading = attempt.use ? `The use succeeds ${percent(anyLevel(odds))} of the time` : 'Success levels';
  const reached = LEVELS.filter((level) => odds.levels[level] > 0);
  return [bold(heading), ...reached.map((level) => chanceRow(level, odds.levels[level]))];
}

type Weigh = (changes: Partial<Attempt>) => Odds;

function concentrating(sheet: Sheet, attempt: Attempt, odds: Odds, settings: Settings, weigh: Weigh): string[] {
  let best = odds.success;
  const rows: string[] = [];
  try {
    for (const concentrate of CONCENTRATIONS.filter((rounds) => rounds > (attempt.concentrate ?? 1))) {
      const longer = { ...attempt, concentrate };
      const { success } = weigh(longer);
      if (success < best + SMALLEST_GAIN) continue;
      best = success;
      const span = formatSpan(concentrate * ROUND_SECONDS);
      rows.push(`${span}: DN ${difficultyOf(sheet, longer, settings)}, ${percent(success)}`);
    }
  } catch (error) {
    // These rows are optional. If they take too long to count, the card still shows the main odds.
    if (!(error instanceof TooManyWays)) throw error;
    rows.push('Longer spans are too many to count, with so many powers held.');
  }
  return rows.length > 0 ? [bold('Concentrating longer'), ...rows] : [];
}

function resisting(sheet: Sheet, attempt: Attempt, weigh: Weigh): string[] {
  const odds = resistanceOdds(sheet, attempt);
  if (!odds) return [];
  if (odds.passivePoints === 0)
    return [bold('Stay passive'), 'The first check does no harm, so resisting actively can gain nothing.'];
  const activation = weigh({ resist: attempt.resist ?? 'first' }).success;
  return [
    bold(`${odds.better > odds.worse ? 'Active' : 'Passive'} resistance is the better bet`),
    `Passive takes ${plural(odds.passivePoints, 'point')}. Active takes less ${percent(odds.better)} of the time, and more ${percent(odds.worse)}.`,
    `Resisting ${attempt.resist ?? 'first'}, the power activates ${percent(activation)} of the time.`,
  ];
}

function chart(periods: readonly Period[]): string[] {
  const hurting = periods.filter(({ points }) => points > 0);
  const safe = periods.length - hurting.length;
  const most = Math.max(CHART_CELLS, ...hurting.map(({ points }) => points));
  const rows = hurting.map(({ after, points, hit, knockout }) => {
    const when = after === 0 ? 'now' : `at ${formatSpan(after * ROUND_SECONDS)}`;
    const result = `${hit ? describeHit(hit) : ''}${knockout ? `, ${bold('knocked out')}` : ''}`;
    return `${bar(points, most, CHART_CELLS)} ${when}: ${result}`;
  });
  if (rows.length > PERIODS_CHARTED) rows.splice(PERIODS_CHARTED - 2, rows.length - PERIODS_CHARTED + 1, '…');
  if (safe > 0) rows.unshift(`${bar(0, 1, CHART_CELLS)} ${plural(safe, 'check')} with no harm`);
  return [bold('Strain, if never let go'), ...rows];
}

function powerOdds(caller: Caller<Torg>, choices: ChoicesOf<typeof attemptOptions> & { for?: string }): Content {
  const { who, target, hidden, play, advance } = simulate(caller, activateCommand.action);
  const settings = settingsIn(caller.view.settings);
  const { attempt, sheet: filled } = readAttempt(who, choices, () => caller.view.catalogue, target ? [target] : []);
  const sheet = prepare(filled, attempt);
  const fates: Fate[] = [];
  // The last roll that is weighed is the highest, and so has every check that the power needs.
  let highest: Event[] = [];
  const weigh = (changes: Partial<Attempt>, isTallied = false): Odds => {
    const resist = changes.resist ?? choices.resist;
    const playRound = (prospect: Sheet, modifier: number, dice: Dice, chance: number): Event[] => {
      const lastRound = { ...choices, resist, concentrate: undefined, distraction: undefined, 'dn-modifier': modifier };
      const { own, target: hit } = play(prospect, lastRound, (sides, purpose) => dice.roll(sides, purpose));
      if (isTallied && hit) fates.push({ chance, ...hit });
      if (isTallied) highest = own;
      return own;
    };
    const passTime = (now: Sheet, rounds: number, dice: Dice): Result => advance(now, rounds, { dice, settings });
    return oddsOf(sheet, { ...attempt, ...changes }, settings, playRound, passTime);
  };
  const odds = weigh({}, true);
  const harm = harmOdds(fates);
  const active = named(sheet.active, attempt.power) !== undefined;
  const rounds = roundsIn(choices.for, ROUND_SECONDS) ?? LONGEST_SPAN / ROUND_SECONDS;
  const rated = blanksOf(powerOf(sheet, attempt.power)).length === 0;
  const periods = rated ? forecast(sheet, { ...attempt, hold: false }, rounds, settings) : [];
  const difficulty = difficultyOf(sheet, attempt, settings);
  const checks = attempt.distraction === undefined ? checksIn(highest).filter(isAction) : [];
  const lines = sections(
    active ? [] : [`Skill ${sheet.manipulation} against DN ${difficulty}; ties ${settings.ties}.`],
    levels(odds, attempt),
    harmRows(target, harm),
    cardOdds(caller.view, who, checks, { isStrained: Boolean(periods[0]?.points) }),
    active ? [] : concentrating(sheet, attempt, odds, settings, weigh),
    resisting(sheet, attempt, weigh),
    rated ? chart(periods) : [],
  );
  const title = active
    ? `${who.name}’s ${attempt.power} is already active`
    : `${percent(odds.success)} for ${who.name} to activate ${attempt.power}`;
  const told = { ...odds, ...(harm.hurt > 0 && { harm }) };
  const chance = attempt.use ? `${percent(anyLevel(odds))} for ${who.name}’s ${attempt.power} to take effect` : title;
  const first = attempt.hold ? undefined : periods[0];
  const suffered = first?.points && first.hit && (first.knockout ? 'a knockout' : describeHit(first.hit));
  const outcome = suffered ? `${chance}, and its strain brings ${suffered}` : chance;
  return oddsCard(caller, { who, hidden: hidden && !attempt.use, command: 'activate', outcome }, title, lines, told);
}

const activation = { ...attemptOptions, power: power.optional(), for: oddsFor };
const checking = { ...checkOptions, ...turnOptions };
const ofCheck = { difficulty, skill: checkedSkill, turn: unlisted(takesTurn) } satisfies Partial<typeof checking>;
const options = { ...attackOptions, ...activation, ...ofCheck, character };

export function weighAny(context: Caller<Torg>, choices: ChoicesOf<typeof options>): Content {
  const isOpposed = choices.target !== undefined && choices.difficulty === undefined;
  const isInteraction = isOpposed && INTERACTIONS.some((name) => name === standardName(choices.skill ?? ''));
  const shapes = { attack: attackOptions, activate: activation, check: checking };
  const command = commandWeighed(context, shapes, isInteraction);
  if (command === 'attack') return attackOdds(context, { ...choices, target: choices.target ?? '' });
  if (command === 'check') return checkOdds(context, choices);
  try {
    return powerOdds(context, { ...choices, power: choices.power ?? '' });
  } catch (error) {
    throw error instanceof Error ? askForNumbers(context, error) : error;
  }
}

export const oddsCommand = gameCommand<typeof options, Torg>({
  ...COMMANDS.odds,
  examples: ['/odds power:Awareness effect:12', '/odds target:Guard', '/odds skill:stealth difficulty:12'],
  audience: 'user',
  options,
  suggest: { ...attackSuggestions, ...attemptSuggestions, skill: suggestSkills, for: spans('1m', '5m', '1h') },
  run: weighAny,
});
