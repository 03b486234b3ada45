import type { Dice } from '#rules/dice';
import type { Hit } from '#rules/torg/damage-table';
import { runOnCopy } from '#rules/torg/run';
import type { Settings } from '#rules/torg/settings';
import type { Sheet } from '#rules/torg/sheet';
import { roundAt } from '#rules/torg/time';
import { type Attempt, playAction, prepare } from './activate.ts';
import { passTime } from './upkeep.ts';

export interface Period {
  /** The rounds between the activation and this strain check. */
  after: number;
  points: number;
  hit?: Hit;
  knockout: boolean;
}

/** The forecast uses a skill so high that no check can fail, so the dice do not matter. */
const SURE_SKILL = 10_000;
const ANY_DICE: Dice = { roll: () => 1 };

/** Predicts a power's strain checks. It assumes that the character resists passively and never drops the power. */
export function forecast(original: Sheet, attempt: Attempt, rounds: number, settings: Settings): Period[] {
  const passive = { ...attempt, resist: undefined };
  const sheet: Sheet = { ...prepare(original, passive), letGo: 'never', manipulation: SURE_SKILL };
  const { events } = runOnCopy(sheet, { dice: ANY_DICE, settings }, (run) => {
    playAction(run, passive);
    passTime(run, rounds - 1);
  });
  const periods: Period[] = [];
  for (const event of events) {
    const last = periods.at(-1);
    if (event.type === 'strain')
      periods.push({ after: event.round - roundAt(sheet.time), points: event.points, knockout: false });
    if (event.type === 'damage' && last) last.hit = event.hit;
    if (event.type === 'knocked-out' && last) last.knockout = true;
  }
  return periods;
}
