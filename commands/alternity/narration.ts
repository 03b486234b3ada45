// Words Alternity's events, with their arithmetic.

import { WORKING } from '#commands/lib/blocks';
import { describeShared } from '#commands/lib/events';
import { firstOf, numeral, plural, signed, withSummary } from '#commands/lib/phrases';
import type { Headline } from '#commands/lib/verb-cards';
import { type RolledAmount, TRACKS, type Track } from '#rules/alternity/amounts';
import type { Check, CheckKind, EndCause, Harm, Marks } from '#rules/alternity/events';
import type { Armour } from '#rules/alternity/gear';
import type { SeenEvent, VeiledCheck } from '#rules/alternity/secrecy';
import { DEGREES, type Degree, situationAt, strengthOf, thresholds } from '#rules/alternity/steps';
import { sum, type Term } from '#rules/working';
import type { About } from '#table';
import { bold, capital } from '#text';

/** If a card has more hourly checks than this, the earlier ones are summarised. */
const CHECKS_LISTED = 3;
const UPKEEPS_LISTED = 4;
const HOURLY = ['recovery', 'fatigue', 'dying', 'healing'] as const;

export const DEGREE_NAMES: Record<Degree, string> = {
  'critical-failure': 'Critical Failure',
  failure: 'Failure',
  ordinary: 'Ordinary',
  good: 'Good',
  amazing: 'Amazing',
};

const CHECK_NAMES: Partial<Record<CheckKind, string>> = {
  sight: 'Line of sight',
  recovery: 'Recovery',
  collapse: 'Staying conscious',
  fatigue: 'Easing fatigue',
  endurance: 'Endurance',
  dying: 'Dying',
  healing: 'Mending',
  wake: 'Coming round',
  surprise: 'Against surprise',
};

const ENDINGS: Record<EndCause, string> = {
  dropped: 'is dropped',
  replaced: 'was already running, and that use ends',
  'not-kept': 'ends, as it was not kept up',
  unpaid: 'ends, with no points left to pay',
  floor: 'ends, to save the points that were to be kept back',
  faded: 'fades',
  spent: 'is used up',
  pierced: 'is pierced, and ends',
  'thrown-off': 'is thrown off',
  collapse: 'ends',
};

const FIXED_LINES = {
  'scene-end': 'The scene is over, and all stun clears.',
  'knocked-out': bold('Knocked out.'),
  died: bold('Dies.'),
  'first-aid': 'Tended: after the scene’s own roll for dying, the rest come daily and not hourly.',
  'full-rest': 'Eight hours of rest restore every point.',
  collapsed: bold('Collapses from fatigue.'),
  woke: bold('Comes round.'),
};

const ABSORBED_NAMES = { mind: 'of it', tiring: 'fatigue', fatigue: 'fatigue', attitude: 'of the shift in attitude' };

/** Formats a score of 13 as `13/6/3`, as an Alternity sheet does. */
export function describeScore(score: number): string {
  return thresholds(score).join('/');
}

export function signedSteps(steps: number): string {
  return `${signed(steps)} ${Math.abs(steps) === 1 ? 'step' : 'steps'}`;
}

function describeTerms(terms: readonly Term[] = []): string[] {
  return terms.map(({ label, value }) => `${signed(value)} ${label}`);
}

/** If the steps differ from the `earlier` ones only in what they add, the terms that both have are not repeated. */
export function describeSteps(steps: readonly Term[], earlier: readonly Term[] = []): string {
  const step = sum(steps);
  const [all = [], told = []] = [steps, earlier].map(describeTerms);
  const fresh = all.filter((reason) => !told.includes(reason));
  const hasAllEarlier = earlier.every(({ label }) => steps.some((term) => term.label === label));
  const reasons = hasAllEarlier && fresh.length < all.length - 1 ? [...fresh, 'the rest as above'] : all;
  return `step ${step === 0 ? 0 : signed(step)}${reasons.length > 0 ? ` (${reasons.join(', ')})` : ''}`;
}

function describeDice({ step, control, situation, total }: Check): string {
  const { sign, count, sides } = situationAt(step);
  if (count === 0) return `d20 ${bold(control)}`;
  return `d20 ${control} ${sign < 0 ? '−' : '+'} ${count > 1 ? count : ''}d${sides} ${situation.join('+')} = ${bold(numeral(total))}`;
}

type Outcome = Pick<Check, 'control' | 'total' | 'score' | 'degree' | 'liftedFrom' | 'liftedTwiceBy' | 'loweredFrom'>;

function describeResult({ control, total, score, degree, liftedFrom, liftedTwiceBy, loweredFrom }: Outcome): string {
  const rolled = liftedFrom ?? loweredFrom ?? degree;
  const natural = control === 1 && total > score && rolled === 'ordinary' ? ', by the natural 1' : '';
  const lift =
    liftedFrom === degree
      ? ', which a Last Resort cannot better'
      : `, lifted to ${DEGREE_NAMES[degree]} by ${liftedTwiceBy ? `a ${liftedTwiceBy}’s two Last Resorts` : 'a Last Resort'}`;
  const turned = loweredFrom && loweredFrom !== degree ? `, which the target turns to ${DEGREE_NAMES[degree]}` : '';
  return `${DEGREE_NAMES[rolled]}${natural}${liftedFrom ? lift : ''}${turned}`;
}

/** A check that shares its control die with the one `before` it is told more briefly. */
function describeCheck(check: Check | VeiledCheck, target = '', before?: Check | VeiledCheck): string {
  const earlier = check.sharesDie ? before : undefined;
  const what = CHECK_NAMES[check.kind] ?? (check.kind === 'attack' ? check.use : check.skill) ?? 'Check';
  const name = (earlier ? 'And' : bold(what)) + target;
  if (check.veiled) {
    const { control = 0, score = 0, degree, liftedFrom, liftedTwiceBy, ownSteps = [], countedInDamage } = check;
    const counted = countedInDamage ? ` (damage: ${countedInDamage.join(', ')})` : '';
    const steps = ownSteps.length > 0 ? ` at your ${describeSteps(ownSteps, earlier?.ownSteps)}` : '';
    const result = describeResult({ control, score, degree, liftedFrom, liftedTwiceBy, total: control }) + counted;
    if (earlier) return `${name}${steps}: ${result}`;
    return `${name}${steps}${steps ? '\n' : ' '}d20 ${bold(control)} and a modifier that only the GM sees, vs ${describeScore(score)}: ${result}`;
  }
  const earlierSteps = earlier?.veiled ? [] : earlier?.steps;
  const steps = check.steps.length > 0 ? ` at ${describeSteps(check.steps, earlierSteps)}\n` : ' ';
  const late = check.kind === 'action' && strengthOf(check.degree) === 0 ? ', so Marginal' : '';
  return `${name}${steps}${describeDice(check)} vs ${describeScore(check.score)}: ${describeResult(check)}${late}`;
}

function describeMarks(marks: Marks): string {
  const parts = Object.values(TRACKS).flatMap((track) => (marks[track] ? points(marks[track], track) : []));
  return parts.join(', ') || 'nothing';
}

function points(count: number, track: Track): string {
  return track === 'wounds' ? plural(count, 'wound') : `${count} ${track}`;
}

function describeAmount({ formula, faces, points }: RolledAmount): string {
  return faces.length > 0 ? `${points} (${formula}, rolled ${faces.join('+')})` : String(points);
}

function describeHarm(harm: Harm, from = ''): string {
  const { roll, points: raw, track, degradedTo, armour, stopped, secondary, lessStun = [], marked } = harm;
  const whose = roll?.source ? `${roll.source}’s ` : '';
  const dice = roll?.faces.length ? [`${whose}${roll.formula}, rolled ${roll.faces.join('+')}`] : [];
  const working = [...dice, ...describeTerms(roll?.bonus)];
  const steps = [
    `${bold('Damage')} ${points(raw, track)}${working.length > 0 ? ` (${working.join(', ')})` : ''}`,
    degradedTo && `toughness turns it to ${degradedTo}`,
    ...armour.map((layer) => `${layer.name} ${describeAmount(layer)}`),
    (armour.length > 0 || stopped > 0) && `${stopped} stopped`,
    Object.keys(secondary).length > 0 && `secondary ${describeMarks(secondary)}`,
    ...lessStun.map(({ label, value }) => `${-value} stun less for ${label}`),
  ].filter(Boolean);
  const plain = steps.length === 1 && marked[track] === raw;
  if (from) return `Takes ${bold(describeMarks(marked))}${from}${plain ? '' : `${WORKING}${steps.join('; ')}`}`;
  return plain || track === 'fatigue' ? steps.join('; ') : `${steps.join('; ')}\nTakes ${bold(describeMarks(marked))}`;
}

export function describeArmour({ ratings, toughness = 'ordinary', penalty }: Armour): string {
  const tough = toughness !== 'ordinary' && `${capital(toughness)} toughness`;
  return [ratings, tough, penalty && `penalty +${penalty}`].filter(Boolean).join(', ');
}

function describe(event: SeenEvent, about?: About, before?: SeenEvent): string | undefined {
  switch (event.type) {
    case 'check':
      return describeCheck(event, about?.(event), before?.type === 'check' ? before : undefined);
    case 'damage':
      return describeHarm(event, about?.(event));
    case 'marked':
      return `Takes ${bold(describeMarks(event.marks))}.`;
    case 'restored':
      return `${bold('Restored')} ${describeMarks(event.marks)}`;
    case 'lowered':
      return `A Last Resort turns the ${DEGREE_NAMES[event.from]} hit to ${event.to === 'failure' ? 'a miss' : DEGREE_NAMES[event.to]}.`;
    case 'absorbed':
      return `${event.by} stops ${event.points} ${ABSORBED_NAMES[event.of]}.`;
    case 'pool':
      return `${bold('Pool')} ${describeAmount(event.roll)}`;
    case 'roll':
    case 'effect':
    case 'untrained':
    case 'lapsed':
      return describeShared(event);
    case 'cost': {
      const { cost, overdraft, benefits } = event;
      const saved = benefits ? ` (${describeTerms(benefits).join(', ')})` : '';
      return `${bold('Cost')} ${cost} PP${saved}${overdraft > 0 ? `, ${overdraft} of it paid in fatigue` : ''}`;
    }
    case 'started': {
      const { hours = 0, hoursDie } = event;
      return hoursDie ? `Lasts for ${hours} hours (d4 ${hoursDie} + ${hours - hoursDie}).` : undefined;
    }
    case 'ended':
      return `${event.power} ${ENDINGS[event.cause]}.`;
    case 'fatigue':
      return `Fatigue ${signed(event.change)}.`;
    case 'upkeep':
    case 'energy':
      return undefined;
    default:
      return FIXED_LINES[event.type];
  }
}

function upkeepLines(events: readonly SeenEvent[]): string[] {
  const paid = new Map<string, number>();
  for (const event of events) if (event.type === 'upkeep') paid.set(event.power, (paid.get(event.power) ?? 0) + 1);
  return [...paid].map(([power, points]) => `${bold('Upkeep')} ${points} PP for ${power}`);
}

function sumUp(earlier: readonly SeenEvent[]): string[] {
  return HOURLY.flatMap((kind) => {
    const checks = checksOfKind(earlier, kind);
    if (checks.length === 0) return [];
    const tally = DEGREES.toReversed().flatMap((degree) => {
      const count = checks.filter((check) => check.degree === degree).length;
      return count > 0 ? [`${count} ${DEGREE_NAMES[degree]}`] : [];
    });
    return `${bold(CHECK_NAMES[kind] ?? '')} ${plural(checks.length, 'earlier check')}: ${tally.join(', ')}`;
  });
}

/** A long run of hourly checks is summarised. The last check is shown in full, since a Last Resort can change it. */
export function narrate(events: readonly SeenEvent[], about?: About): string[] {
  const hourly = events.filter((event) => event.type === 'check' && HOURLY.some((kind) => kind === event.kind));
  const last = events.findLast((event) => event.type === 'check');
  const superseded = [
    ...hourly.filter((check) => check !== last),
    ...events.filter(({ type }) => type === 'fatigue' || type === 'marked' || type === 'restored'),
  ];
  const earlier = new Set(hourly.length > CHECKS_LISTED ? superseded : []);
  const told = events.filter((event) => describe(event) !== undefined);
  const shown = told.flatMap((one, index) => (earlier.has(one) ? [] : (describe(one, about, told[index - 1]) ?? [])));
  return [...firstOf(upkeepLines(events), UPKEEPS_LISTED), ...withSummary(told, earlier, shown, sumUp([...earlier]))];
}

export function checksOfKind(events: readonly SeenEvent[], kind: CheckKind): (Check | VeiledCheck)[] {
  return events.filter((event) => event.type === 'check').filter((check) => check.kind === kind);
}

export function succeeded(events: readonly SeenEvent[]): boolean {
  return events.some((event) => event.type === 'check' && strengthOf(event.degree) > 0);
}

export function headlineOf(events: readonly SeenEvent[], kind: CheckKind, what: string): Headline {
  const degree = checksOfKind(events, kind)[0]?.degree ?? 'failure';
  if (strengthOf(degree) === 0) return { title: `${DEGREE_NAMES[degree]}: ${what}`, tone: 'failure' };
  return { title: `${DEGREE_NAMES[degree]} success: ${what}`, tone: 'success' };
}

export function andCollapse(headline: Headline, events: readonly SeenEvent[]): Headline {
  const collapsed = events.some(({ type }) => type === 'collapsed');
  return collapsed ? { title: `Collapse! ${headline.title}`, tone: 'harm' } : headline;
}
