// Spends Last Resort points, and the pools of points that a power or an effect can grant.

import { labelOf, lapse } from '#rules/effects';
import { kindsOn, type Reaction } from '#rules/reactions';
import { sum } from '#rules/working';
import { Refusal } from '#text';
import { benefitTerms } from './benefits.ts';
import { type Absorbed, type Bonuses, type BonusSource, bonusSourcesOn, type Resort } from './bonuses.ts';
import type { Edition } from './edition.ts';
import type { Check } from './events.ts';
import { endPowers, type Result, type Run } from './run.ts';
import type { Sheet } from './sheet.ts';
import { oneBetter, strengthOf } from './steps.ts';

/** Replaces the bonuses of a power or an effect with those that are left unspent. If none are left, it ends. */
function spend(run: Result, source: BonusSource, gives: Bonuses): void {
  const { sheet } = run;
  const { pool, lastResorts = [], ...rest } = gives;
  const spent = !pool?.points && lastResorts.length === 0 && Object.keys(rest).length === 0;
  if (spent) {
    endPowers(run, (power) => power === source, 'spent');
    lapse(run, (effect) => effect === source);
  }
  for (const power of sheet.active) if (power === source) power.gives = gives;
  sheet.effects = sheet.effects.map((effect) => (effect === source ? { ...effect, gives } : effect));
}

/** Spends the character's pools to cancel up to `points` points of harm. Returns the number cancelled. */
export function absorb(run: Result, of: Absorbed, points: number): number {
  let left = points;
  for (const source of bonusSourcesOn(run.sheet)) {
    const pool = source.gives?.pool;
    const rate = pool?.rates[of];
    const stopped = rate ? Math.min(left, Math.floor(pool.points / rate)) : 0;
    if (!rate || stopped <= 0) continue;
    left -= stopped;
    run.events.push({ type: 'absorbed', by: labelOf(source), points: stopped, of });
    spend(run, source, { ...source.gives, pool: { ...pool, points: pool.points - stopped * rate } });
  }
  return points - left;
}

export function mostLastResorts(sheet: Sheet, edition: Edition): number {
  const usual = [8, 11, 13, 15].filter((least) => sheet.personality >= least).length;
  return usual + sum(benefitTerms(sheet, edition, 'lastResortsHeld'));
}

export function requireLastResortsFit(sheet: Sheet, edition: Edition): void {
  const most = mostLastResorts(sheet, edition);
  if (sheet.lastResort > most)
    throw new Refusal(
      `With Personality ${sheet.personality}, the most Last Resort points that this character holds is ${most}. Lower last-resort:, or raise personality:.`,
    );
}

function lastResortSource(sheet: Sheet, purpose: Resort): BonusSource | undefined {
  return bonusSourcesOn(sheet).find(({ gives }) =>
    gives?.lastResorts?.some((kind) => kind === purpose || kind === 'any'),
  );
}

/** The cost of a Last Resort, or undefined if none is available. A Last Resort from a power is free. */
export function lastResortFor(sheet: Sheet, purpose: Resort): Pick<Reaction, 'spends'> | undefined {
  if (lastResortSource(sheet, purpose)) return {};
  return sheet.lastResort > 0 ? { spends: 'last-resort' } : undefined;
}

/** A point granted by a power is spent first, because it is lost when the power ends. */
export function spendLastResort(run: Result, purpose: Resort): void {
  const source = lastResortSource(run.sheet, purpose);
  const kinds = source?.gives?.lastResorts ?? [];
  const place = kinds.findIndex((kind) => kind === purpose || kind === 'any');
  if (source) spend(run, source, { ...source.gives, lastResorts: kinds.toSpliced(place, 1) });
  else if (run.sheet.lastResort > 0) run.sheet.lastResort--;
  else throw new Refusal('No Last Resort point is left. The GM can /award one.');
}

/** Where one action makes several checks, each has a reaction whose kind starts with this. */
export const LAST_RESORT = 'last-resort';

function resortFor({ kind }: Check): Resort {
  return kind === 'attack' ? 'attack' : 'any';
}

/** The name of the benefit that lets one check take a second point. */
function secondPointFrom(sheet: Sheet, edition: Edition): string | undefined {
  return benefitTerms(sheet, edition, 'lastResortsOnCheck')[0]?.label;
}

/** Raises the check by a degree for each point that the character has chosen to spend on it. */
export function lift(run: Run, check: Check): void {
  const presses = kindsOn(run.reactions, check.purpose).filter((kind) => kind.startsWith(LAST_RESORT)).length;
  if (presses === 0) return;
  check.liftedFrom = check.degree;
  const benefit = presses > 1 && secondPointFrom(run.sheet, run.edition);
  if (benefit) check.liftedTwiceBy = benefit;
  for (let points = benefit ? 2 : 1; points > 0; points--) {
    spendLastResort(run, resortFor(check));
    check.degree = oneBetter(check.degree);
  }
}

/** Rates how much a Last Resort point could help with this check. `Reaction` explains the ratings. */
function worth({ degree, kind }: Check): Reaction['could'] {
  if (strengthOf(degree) > 0 || kind === 'action') return degree === 'amazing' ? 'nothing' : 'improve';
  return ['recovery', 'fatigue', 'healing', 'endurance', 'wake', 'surprise'].includes(kind) ? 'remedy' : 'rescue';
}

export function lastResortOffer(sheet: Sheet, check: Check | undefined, edition: Edition): Reaction | undefined {
  if (!check || check.loweredFrom || check.liftedTwiceBy) return undefined;
  const cost = lastResortFor(sheet, resortFor(check));
  if (!cost || (check.liftedFrom && !secondPointFrom(sheet, edition))) return undefined;
  const beforeActing = check.kind === 'action';
  return { label: 'Last Resort', kind: LAST_RESORT, on: check.purpose, could: worth(check), beforeActing, ...cost };
}
