import type { Dice } from '#rules/dice';
import { roundsToLapse } from '#rules/effects';
import type { Result } from '#rules/torg/run';
import type { Settings } from '#rules/torg/settings';
import type { Sheet } from '#rules/torg/sheet';
import { Refusal } from '#text';
import { type BonusOdds, bonusOdds } from './bonus-odds.ts';
import { atRisk, soonest } from './upkeep.ts';

export type Advance = (sheet: Sheet, rounds: number, dice: Dice) => Result;

interface Prospect {
  sheet: Sheet;
  chance: number;
}

const NEGLIGIBLE = 1e-16;
/** The limit on `outcomes × active powers`. It keeps `/odds` within Discord's three-second deadline. */
const MOST_WORK = 12_000;

export class TooManyWays extends Refusal {
  constructor() {
    super('The held powers could lapse in too many ways to count. Ask about a shorter concentration.');
  }
}

function merge(prospects: Map<string, Prospect>, key: unknown, { sheet, chance }: Prospect): void {
  const text = JSON.stringify(key);
  const known = prospects.get(text);
  if (known) known.chance += chance;
  else prospects.set(text, { sheet, chance });
}

/**
 * Lists the ways that the next `rounds` rounds can go, with their chances. It allows for only one roll in that time.
 */
function branch(
  { sheet, chance }: Prospect,
  rounds: number,
  bonuses: readonly BonusOdds[],
  advance: Advance,
): Prospect[] {
  const ways: Prospect[] = [];
  let rest = 1;
  for (const bonus of bonuses) {
    const next = advance(sheet, rounds, bonus.dice());
    const lapsed = next.events.some((event) => event.type === 'ended' && event.cause === 'lapsed');
    // If no power lapses at this bonus, none lapses at a higher one. So this outcome takes all the remaining chance.
    ways.push({ sheet: next.sheet, chance: chance * (lapsed ? bonus.chance : rest) });
    if (!lapsed) break;
    rest -= bonus.chance;
  }
  return ways;
}

/** Lists the sheets that could result from concentrating. They differ because held powers may lapse meanwhile. */
export function prospectsAfter(start: Sheet, rounds: number, settings: Settings, advance: Advance): Prospect[] {
  const bonuses = bonusOdds(start);
  const settled = new Map<string, Prospect>();
  let open: Prospect[] = [{ sheet: start, chance: 1 }];
  let work = 0;
  const roundsToChange = (sheet: Sheet): number =>
    Math.min(roundsToLapse(sheet.effects), soonest(atRisk(sheet, settings)) + 1);
  for (let left = rounds; open.length > 0; ) {
    const step = Math.min(left, ...open.map(({ sheet }) => roundsToChange(sheet)));
    const next = new Map<string, Prospect>();
    for (const prospect of open) {
      const { sheet } = prospect;
      const isSafe = atRisk(sheet, settings).length === 0 && roundsToLapse(sheet.effects) >= left;
      const isLastStep = step === left || isSafe;
      for (const way of branch(prospect, isLastStep ? left : step, bonuses, advance)) {
        if (isLastStep) merge(settled, [way.sheet.active, way.sheet.damage], way);
        else merge(next, way.sheet, way);
        work += sheet.active.length;
      }
      if (work > MOST_WORK) throw new TooManyWays();
    }
    open = [...next.values()].filter(({ chance }) => chance > NEGLIGIBLE);
    left -= step;
  }
  return [...settled.values()];
}
