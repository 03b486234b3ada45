import { describeShared } from '#commands/lib/events';
import { firstOf, plural, signed, withSummary } from '#commands/lib/phrases';
import type { Headline } from '#commands/lib/verb-cards';
import type { Absorbed } from '#rules/alternity/bonuses';
import type { Check, CheckKind, EndCause } from '#rules/alternity/events';
import type { SeenEvent, VeiledCheck } from '#rules/alternity/secrecy';
import { DEGREES, strengthOf } from '#rules/alternity/steps';
import type { About } from '#table';
import { bold } from '#text';
import {
  CHECK_NAMES,
  DEGREE_NAMES,
  describeAmount,
  describeCheck,
  describeHarm,
  describeMarks,
  describeTerms,
} from './arithmetic.ts';

/** If a card has more hourly checks than this, the earlier ones are summarised. */
const CHECKS_LISTED = 3;
const UPKEEPS_LISTED = 4;
const HOURLY = ['recovery', 'fatigue', 'dying', 'healing'] as const;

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

const ABSORBED_NAMES: Record<Absorbed, string> = {
  mind: 'of it',
  tiring: 'fatigue',
  fatigue: 'fatigue',
  attitude: 'of the shift in attitude',
};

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
    case 'scene-end':
      return 'The scene is over, and all stun clears.';
    case 'knocked-out':
      return bold('Knocked out.');
    case 'died':
      return bold('Dies.');
    case 'first-aid':
      return 'Tended: after the scene’s own roll for dying, the rest come daily and not hourly.';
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
    case 'full-rest':
      return 'Eight hours of rest restore every point.';
    case 'collapsed':
      return bold('Collapses from fatigue.');
    case 'woke':
      return bold('Comes round.');
    case 'upkeep':
    case 'energy':
      return undefined;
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
  const shown = told.flatMap((event, index) =>
    earlier.has(event) ? [] : (describe(event, about, told[index - 1]) ?? []),
  );
  return [...firstOf(upkeepLines(events), UPKEEPS_LISTED), ...withSummary(told, earlier, shown, sumUp([...earlier]))];
}

export function checksOfKind(events: readonly SeenEvent[], kind: CheckKind): (Check | VeiledCheck)[] {
  return events.filter((event) => event.type === 'check').filter((check) => check.kind === kind);
}

export function headlineOf(events: readonly SeenEvent[], kind: CheckKind, what: string): Headline {
  const degree = checksOfKind(events, kind)[0]?.degree ?? 'failure';
  if (strengthOf(degree) === 0) return { title: `${DEGREE_NAMES[degree]}: ${what}`, tone: 'failure' };
  return { title: `${DEGREE_NAMES[degree]} success: ${what}`, tone: 'success' };
}

export function andCollapse(headline: Headline, events: readonly SeenEvent[]): Headline {
  return events.some(({ type }) => type === 'collapsed')
    ? { title: `Collapse! ${headline.title}`, tone: 'harm' }
    : headline;
}
