import { amountOf, rollAmount } from '#rules/alternity/amounts';
import type { Bonuses } from '#rules/alternity/bonuses';
import type { Power } from '#rules/alternity/disciplines';
import { upkeepPeriod } from '#rules/alternity/edition';
import type { EndCause } from '#rules/alternity/events';
import { endPowers, type Run } from '#rules/alternity/run';
import type { Active, Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { HOUR, type Phase, phaseAfter, roundAt } from '#rules/alternity/time';
import { type BonusSpec, bonusesOf, byDegree, type Use } from '#rules/alternity/use';
import { isTaken, PUSH_ON } from '#rules/reactions';

export function staysActive({ extended }: Power, { runs, free, stands, standsHours }: Use): boolean {
  return runs ?? Boolean(extended || free !== undefined || stands || standsHours);
}

export function isStanding({ stands, standsHours }: Use): boolean {
  return Boolean(stands || standsHours);
}

/** Counts the rounds until the first upkeep payment. The round of the check is always free. */
export function freeRounds({ free = 1 }: Use, strength: number): number {
  return 1 + byDegree(free, strength);
}

export function rollBonuses({ dice, events }: Run, spec: BonusSpec, strength: number): Bonuses {
  const roll = spec.pool ? rollAmount(dice, byDegree(spec.pool, strength), 'pool') : undefined;
  if (roll?.faces.length) events.push({ type: 'pool', roll });
  return bonusesOf(spec, strength, roll?.points);
}

type Activated = Omit<Active, 'dueIn' | 'kept'>;

export function startPower(run: Run, power: Activated, use: Use, spec: BonusSpec, phase: Phase): void {
  const { sheet, dice, events } = run;
  endPowers(run, ({ name }) => name === power.name, 'replaced');
  const strength = strengthOf(power.degree);
  const gives = { ...rollBonuses(run, spec, strength), ...(spec.againstTarget && { against: power.target }) };
  const { sides, plus } = amountOf(use.standsHours ?? '0');
  // Players need not type the dice for a pool of points. The hours die comes after those, so it is optional too.
  const hoursDie = sides ? dice.roll(sides, 'hours', { optional: spec.pool !== undefined }) : undefined;
  const hours = hoursDie && hoursDie + plus;
  const rounds = use.stands ? byDegree(use.stands, strength) : freeRounds(use, strength);
  const dueIn = hours ? hours * HOUR : rounds;
  const standing = isStanding(use) || undefined;
  const starting = run.phase ? true : undefined;
  sheet.active = [...sheet.active, { ...power, dueIn, kept: false, standing, upkeep: use.upkeep, gives, starting }];
  events.push({ type: 'started', power: power.name, ...phaseAfter(roundAt(sheet.time), phase), hoursDie, hours });
}

/** Why the power will end when it next falls due, or undefined if its upkeep would be paid. */
export function reasonToEnd(sheet: Sheet, power: Active): EndCause | undefined {
  if (power.standing) return 'faded';
  if (!power.kept) return 'not-kept';
  if (sheet.pp === 0) return 'unpaid';
  return sheet.pp <= sheet.floor ? 'floor' : undefined;
}

/** Pays for each power that is due, oldest first. Upkeep is never paid with fatigue. */
export function payUpkeep(run: Run): void {
  const { sheet } = run;
  for (const power of sheet.active.filter(({ dueIn }) => dueIn === 0)) {
    const cause = reasonToEnd(sheet, power);
    if (cause && !(cause === 'floor' && isTaken(run.reactions, PUSH_ON))) {
      endPowers(run, (one) => one === power, cause);
    } else {
      sheet.pp--;
      power.dueIn = upkeepPeriod(sheet, power, run.edition);
      run.events.push({ type: 'upkeep', round: roundAt(sheet.time), power: power.name });
    }
  }
}
