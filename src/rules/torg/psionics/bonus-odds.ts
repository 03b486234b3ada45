import type { Dice } from '../../dice.ts';
import { bonusOf } from '../roll.ts';

/** One bonus number, its chance, and dice that roll it for every purpose. */
export interface BonusOdds {
  chance: number;
  dice(): Dice;
}

/** The chance of a die beyond this is below the precision of a double. */
const HIGHEST_DIE = 300;

function showing(faces: readonly number[]): Dice {
  const drawn = new Map<string, number>();
  return {
    roll(_sides: number, purpose: string): number {
      const index = drawn.get(purpose) ?? 0;
      drawn.set(purpose, index + 1);
      return faces[index] ?? 1;
    },
    spentOn: () => [],
  };
}

/** Every bonus that an open-ended d20 can give, from the lowest up. */
export function bonusOdds(again: readonly number[]): BonusOdds[] {
  type Way = { chance: number; faces: number[] };
  const rolling = new Map<number, Way>([[0, { chance: 1, faces: [] }]]);
  const settled = new Map<number, Way>();
  for (let die = 0; die <= HIGHEST_DIE; die += 10) {
    const from = rolling.get(die);
    for (let face = 1; from && face <= 20; face++) {
      const [ways, key] = again.includes(face) ? [rolling, die + face] : [settled, bonusOf(die + face)];
      ways.set(key, { chance: (ways.get(key)?.chance ?? 0) + from.chance / 20, faces: [...from.faces, face] });
    }
  }
  return [...settled]
    .sort(([a], [b]) => a - b)
    .map(([, { chance, faces }]) => ({ chance, dice: () => showing(faces) }));
}
