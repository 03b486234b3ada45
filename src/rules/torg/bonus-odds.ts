import { type Dice, wholeOf } from '#rules/dice';
import { isUnder } from './conditions.ts';
import type { Event } from './events.ts';
import { hurts } from './hit.ts';
import { addedRollsAgainOn, bonusOf, getsUp, LEAST_ADDED_DIE, rollsAgainOn } from './roll.ts';
import { isUnconscious, type Sheet, totalShock } from './sheet.ts';

/** The chance of one bonus number. `dice` returns fake dice that always roll that bonus. */
export type BonusOdds = { chance: number; dice(): Dice };

interface Way {
  chance: number;
  faces: number[];
  /** The faces of the extra die from the Up condition. */
  upFaces?: number[];
}

/** Die totals above this are ignored, because their chance is too small to affect a floating-point sum. */
const HIGHEST_DIE = 300;

function diceShowing({ faces, upFaces = [] }: Way): Dice {
  const drawn = new Map<string, number>();
  return {
    roll(_sides: number, purpose: string): number {
      const index = drawn.get(purpose) ?? 0;
      drawn.set(purpose, index + 1);
      const isUp = wholeOf(purpose, 'up-die') !== purpose;
      return (isUp ? upFaces : faces)[index] ?? 1;
    },
  };
}

export function totalChance(ways: readonly { chance: number }[]): number {
  return ways.reduce((total, { chance }) => total + chance, 0);
}

function addWay(ways: Map<number, Way>, key: number, way: Way): void {
  ways.set(key, { ...way, chance: (ways.get(key)?.chance ?? 0) + way.chance });
}

/** Maps each total of a d20 to its chance and one example roll. The die rolls again on the faces in `again`. */
function dieOdds(again: readonly number[]): Map<number, Way> {
  const rolling = new Map<number, Way>([[0, { chance: 1, faces: [] }]]);
  const settled = new Map<number, Way>();
  for (let die = 0; die <= HIGHEST_DIE; die += 10) {
    const from = rolling.get(die);
    if (!from) continue;
    for (let face = 1; face <= 20; face++) {
      const way = { chance: from.chance / 20, faces: [...from.faces, face] };
      addWay(again.includes(face) ? rolling : settled, die + face, way);
    }
  }
  return settled;
}

/** Every total that this character's die can make, with any Up. A total may be listed more than once. */
function* totalsOf(sheet: Sheet, skilled: boolean): Generator<[number, Way]> {
  const ups = isUnder(sheet, 'addsDie') ? [...dieOdds(addedRollsAgainOn(sheet))] : [];
  for (const [die, way] of dieOdds(rollsAgainOn(sheet, skilled))) {
    if (!getsUp(sheet, skilled, way.faces)) yield [die, way];
    else
      for (const [up, { chance, faces }] of ups)
        yield [die + Math.max(LEAST_ADDED_DIE, up), { chance: chance * way.chance, faces: way.faces, upFaces: faces }];
  }
}

/** The chance of at least this bonus. `withDie` adds a die, as a Possibility does. */
export function chanceOfBonus(sheet: Sheet, skilled: boolean, least: number, withDie: boolean): number {
  const totals = new Map<number, Way>();
  for (const [die, way] of totalsOf(sheet, skilled)) addWay(totals, die, way);
  const added = withDie ? [...dieOdds(addedRollsAgainOn(sheet))] : [];
  const reaching = (die: number): number =>
    totalChance(added.flatMap(([more, way]) => (bonusOf(die + Math.max(LEAST_ADDED_DIE, more)) >= least ? way : [])));
  let total = 0;
  for (const [die, { chance }] of totals) total += chance * (bonusOf(die) >= least ? 1 : reaching(die));
  return Math.min(1, total);
}

/** Every bonus that this character can roll, from the lowest up. */
export function bonusOdds(sheet: Sheet, skilled = true): BonusOdds[] {
  const bonuses = new Map<number, Way>();
  for (const [die, way] of totalsOf(sheet, skilled)) addWay(bonuses, bonusOf(die), way);
  const lowestFirst = [...bonuses].sort(([a], [b]) => a - b);
  return lowestFirst.map(([, way]) => ({ chance: way.chance, dice: () => diceShowing(way) }));
}

export type HarmOdds = Record<'hurt' | 'wounded' | 'down' | 'expectedShock', number>;

/** One way that an action can go for its target. */
export type Fate = { chance: number; before: Sheet; after: Sheet; events: readonly Event[] };

export function harmOdds(fates: readonly Fate[]): HarmOdds {
  const isHit = (event: Event): boolean => event.type === 'damage' && hurts(event.hit);
  const shockIn = ({ before, after }: Fate): number => totalShock(after.damage) - totalShock(before.damage);
  return {
    hurt: totalChance(fates.filter(({ events }) => events.some(isHit))),
    wounded: totalChance(fates.filter(({ before, after }) => after.damage.wounds > before.damage.wounds)),
    down: totalChance(fates.filter(({ after }) => isUnconscious(after))),
    expectedShock: fates.reduce((total, fate) => total + fate.chance * shockIn(fate), 0),
  };
}
