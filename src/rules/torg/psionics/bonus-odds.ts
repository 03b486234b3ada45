import { type Dice, wholeOf } from '#rules/dice';
import { isUnder } from '#rules/torg/conditions';
import { addedRollsAgainOn, bonusOf, getsUp, LEAST_ADDED_DIE, rollsAgainOn } from '#rules/torg/roll';
import type { Sheet } from '#rules/torg/sheet';

/** One bonus number, its chance, and dice that roll it for every purpose. */
export interface BonusOdds {
  chance: number;
  dice(): Dice;
}

interface Way {
  chance: number;
  faces: number[];
  /** Those of an Up. */
  upFaces?: number[];
}

/** The chance of a die beyond this is below the precision of a double. */
const HIGHEST_DIE = 300;

function showing({ faces, upFaces = [] }: Way): Dice {
  const drawn = new Map<string, number>();
  return {
    roll(_sides: number, purpose: string): number {
      const index = drawn.get(purpose) ?? 0;
      drawn.set(purpose, index + 1);
      return (wholeOf(purpose, 'up-die') === purpose ? faces : upFaces)[index] ?? 1;
    },
  };
}

function addWay(ways: Map<number, Way>, key: number, way: Way): void {
  ways.set(key, { ...way, chance: (ways.get(key)?.chance ?? 0) + way.chance });
}

/** Every value that an open-ended d20 can have. */
function dieOdds(again: readonly number[]): Map<number, Way> {
  const rolling = new Map<number, Way>([[0, { chance: 1, faces: [] }]]);
  const settled = new Map<number, Way>();
  for (let die = 0; die <= HIGHEST_DIE; die += 10) {
    const from = rolling.get(die);
    for (let face = 1; from && face <= 20; face++)
      addWay(again.includes(face) ? rolling : settled, die + face, {
        chance: from.chance / 20,
        faces: [...from.faces, face],
      });
  }
  return settled;
}

/** Every bonus that this character can roll, from the lowest up. */
export function bonusOdds(sheet: Sheet, skilled = true): BonusOdds[] {
  const bonuses = new Map<number, Way>();
  const ups = isUnder(sheet, 'addsDie') ? [...dieOdds(addedRollsAgainOn(sheet))] : [];
  for (const [die, way] of dieOdds(rollsAgainOn(sheet, skilled))) {
    if (!getsUp(sheet, skilled, way.faces)) addWay(bonuses, bonusOf(die), way);
    else
      for (const [up, { chance, faces }] of ups)
        addWay(bonuses, bonusOf(die + Math.max(LEAST_ADDED_DIE, up)), {
          chance: chance * way.chance,
          faces: way.faces,
          upFaces: faces,
        });
  }
  return [...bonuses].sort(([a], [b]) => a - b).map(([, way]) => ({ chance: way.chance, dice: () => showing(way) }));
}
