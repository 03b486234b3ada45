import { amountOf, rollAmount } from '#rules/alternity/amounts';
import type { Bonuses } from '#rules/alternity/bonuses';
import type { Power } from '#rules/alternity/disciplines';
import { titleIn } from '#rules/alternity/edition';
import type { EndCause } from '#rules/alternity/events';
import { endPowers, type Run } from '#rules/alternity/run';
import type { Edition } from '#rules/alternity/settings';
import type { Active, Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { HOUR, MINUTE, type Phase, phaseAfter, roundAt } from '#rules/alternity/time';
import { type BonusSpec, bonusesOf, byDegree, type Use } from '#rules/alternity/use';

/** The rounds that one point of upkeep buys. */
const UPKEEP_BY_TITLE: Record<Sheet['title'], number> = {
  none: 1,
  rookie: 3,
  seasoned: 10,
  veteran: 10 * MINUTE,
  exemplar: HOUR,
  legend: 5 * HOUR,
};
export function staysActive({ extended }: Power, { runs, free, stands, standsHours }: Use): boolean {
  return runs ?? Boolean(extended || free !== undefined || stands || standsHours);
}

export function isStanding({ stands, standsHours }: Use): boolean {
  return Boolean(stands || standsHours);
}

export function upkeepPeriod(sheet: Sheet, { upkeep }: { upkeep?: number }, edition: Edition): number {
  return upkeep ?? UPKEEP_BY_TITLE[titleIn(sheet, edition)];
}

/** Rounds from the check to the first payment: the rest of this round, and then the free ones. */
export function freeRounds({ free = 1 }: Use, strength: number): number {
  return 1 + byDegree(free, strength);
}

/** What bonuses come to for this character, with any pool rolled. */
export function rollBonuses({ dice, events }: Run, spec: BonusSpec, strength: number): Bonuses {
  const roll = spec.pool ? rollAmount(dice, byDegree(spec.pool, strength), 'pool') : undefined;
  if (roll?.faces.length) events.push({ type: 'pool', roll });
  return bonusesOf(spec, strength, roll?.points);
}

/** Starts a power as the newest, in place of any running copy. */
export function startPower(
  run: Run,
  power: Omit<Active, 'dueIn' | 'kept'>,
  use: Use,
  spec: BonusSpec,
  phase: Phase,
): void {
  const { sheet, dice, events } = run;
  endPowers(
    run,
    sheet.active.filter(({ name }) => name === power.name),
    'replaced',
  );
  const strength = strengthOf(power.degree);
  const gives = { ...rollBonuses(run, spec, strength), ...(spec.againstTarget && { against: power.target }) };
  const { sides, plus } = amountOf(use.standsHours ?? '0');
  // A pool's dice come first and may be drawn, so typed dice need not reach this one.
  const hoursDie = sides ? dice.roll(sides, 'hours', { optional: spec.pool !== undefined }) : undefined;
  const hours = hoursDie && hoursDie + plus;
  const dueIn = hours ? hours * HOUR : use.stands ? byDegree(use.stands, strength) : freeRounds(use, strength);
  sheet.active = [
    ...sheet.active,
    {
      ...power,
      dueIn,
      kept: false,
      standing: isStanding(use) || undefined,
      upkeep: use.upkeep,
      gives,
      starting: run.phase && true,
    },
  ];
  events.push({ type: 'started', power: power.name, ...phaseAfter(roundAt(sheet.time), phase), hoursDie, hours });
}

/** Why a power will end when it next falls due, as things stand. */
export function reasonToEnd(sheet: Sheet, power: Active): EndCause | undefined {
  if (power.standing) return 'faded';
  if (!power.kept) return 'not-kept';
  if (sheet.pp === 0) return 'unpaid';
  return sheet.pp <= sheet.floor ? 'floor' : undefined;
}

/** Oldest first, and never with fatigue. */
export function payUpkeep(run: Run): void {
  const { sheet } = run;
  for (const power of sheet.active.filter(({ dueIn }) => dueIn === 0)) {
    const cause = reasonToEnd(sheet, power);
    if (cause) {
      endPowers(run, [power], cause);
    } else {
      sheet.pp--;
      power.dueIn = upkeepPeriod(sheet, power, run.edition);
      run.events.push({ type: 'upkeep', round: roundAt(sheet.time), power: power.name });
    }
  }
}
