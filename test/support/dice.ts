import { expect, onTestFinished } from 'vitest';

/** Dice that must be asked for exactly as scripted, by size and face: `'d20:15 d4:2'`. */
export function scripted(script = '', spent = {}, edition = '1998') {
  const queue = script.split(' ').filter(Boolean);
  onTestFinished(() => expect(queue, 'dice left unrolled').toEqual([]));
  return {
    edition,
    roll(sides) {
      const [size, face] = (queue.shift() ?? 'nothing').split(':');
      expect(`d${sides}`).toBe(size);
      return Number(face);
    },
    spentOn: (purpose) => spent[purpose] ?? [],
  };
}

/** Calls `visit(result, chance)` for every way that the dice can fall, down to ways less likely than `least`. Returns the chance left out. */
export function enumerate(rule, visit, least) {
  class NeedsDie {
    constructor(public sides) {}
  }
  const explore = (faces, chance) => {
    if (chance < least) return chance;
    let drawn = 0;
    const roll = (sides) => {
      if (drawn === faces.length) throw new NeedsDie(sides);
      return faces[drawn++];
    };
    try {
      visit(rule({ roll, spentOn: () => [], edition: '1998' }), chance);
      return 0;
    } catch (error) {
      if (!(error instanceof NeedsDie)) throw error;
      return Array.from({ length: error.sides }, (_, index) =>
        explore([...faces, index + 1], chance / error.sides),
      ).reduce((a, b) => a + b);
    }
  };
  return explore([], 1);
}
