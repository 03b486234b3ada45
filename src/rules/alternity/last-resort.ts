// Spending a Last Resort point on one's own check.

import { kindsOn, type Reaction } from '#rules/reactions';
import { benefitTerms } from './benefits.ts';
import type { Resort } from './bonuses.ts';
import type { Check } from './events.ts';
import { lastResortFor, spendLastResort } from './pools.ts';
import type { Run } from './run.ts';
import type { Edition } from './settings.ts';
import type { Sheet } from './sheet.ts';
import { oneBetter, strengthOf } from './steps.ts';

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
