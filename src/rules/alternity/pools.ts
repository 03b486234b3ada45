// A power or an effect can grant a pool of points, or extra Last Resort points. This module spends them.

import { labelOf, lapse } from '#rules/effects';
import type { Reaction } from '#rules/reactions';
import { sum } from '#rules/working';
import { Refusal } from '#text/refusal';
import { benefitTerms } from './benefits.ts';
import { type Absorbed, type Bonuses, type BonusSource, bonusSourcesOn, type Resort } from './bonuses.ts';
import { endPowers, type Result } from './run.ts';
import type { Edition } from './settings.ts';
import type { Sheet } from './sheet.ts';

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
