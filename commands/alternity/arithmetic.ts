import { WORKING } from '#commands/lib/blocks';
import { numeral, plural, signed } from '#commands/lib/phrases';
import { type RolledAmount, TRACKS, type Track } from '#rules/alternity/amounts';
import type { Check, CheckKind, Harm, Marks } from '#rules/alternity/events';
import type { Armour } from '#rules/alternity/gear';
import type { VeiledCheck } from '#rules/alternity/secrecy';
import { type Degree, situationAt, strengthOf, thresholds } from '#rules/alternity/steps';
import { sum, type Term } from '#rules/working';
import { bold, capital } from '#text';

export const DEGREE_NAMES: Record<Degree, string> = {
  'critical-failure': 'Critical Failure',
  failure: 'Failure',
  ordinary: 'Ordinary',
  good: 'Good',
  amazing: 'Amazing',
};

export const CHECK_NAMES: Partial<Record<CheckKind, string>> = {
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

/** Formats a score of 13 as `13/6/3`, as an Alternity sheet does. */
export function describeScore(score: number): string {
  return thresholds(score).join('/');
}

export function signedSteps(steps: number): string {
  return `${signed(steps)} ${Math.abs(steps) === 1 ? 'step' : 'steps'}`;
}

export function describeTerms(terms: readonly Term[] = []): string[] {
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
export function describeCheck(check: Check | VeiledCheck, target = '', before?: Check | VeiledCheck): string {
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

export function describeMarks(marks: Marks): string {
  const parts = Object.values(TRACKS).flatMap((track) => (marks[track] ? points(marks[track], track) : []));
  return parts.join(', ') || 'nothing';
}

function points(count: number, track: Track): string {
  return track === 'wounds' ? plural(count, 'wound') : `${count} ${track}`;
}

export function describeAmount({ formula, faces, points }: RolledAmount): string {
  return faces.length > 0 ? `${points} (${formula}, rolled ${faces.join('+')})` : String(points);
}

export function describeHarm(harm: Harm, from = ''): string {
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
  return [ratings, toughness !== 'ordinary' && `${capital(toughness)} toughness`, penalty && `penalty +${penalty}`]
    .filter(Boolean)
    .join(', ');
}
