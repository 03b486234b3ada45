import { expect, onTestFinished } from 'vitest';

/**
 * A rule's context whose dice must be asked for exactly as scripted, by size and face: `'d20:15 d4:2'`. `spent` holds
 * the kinds of reaction that have been taken, by the roll that they answer.
 */
export function scripted(script = '', spent = {}, edition = '1998') {
  const queue = script.split(' ').filter(Boolean);
  onTestFinished(() => expect(queue, 'dice left unrolled').toEqual([]));
  const roll = (sides) => {
    const [size, face] = (queue.shift() ?? 'nothing').split(':');
    expect(`d${sides}`).toBe(size);
    return Number(face);
  };
  const reactions = Object.entries(spent).flatMap(([on, kinds]) => kinds.map((kind) => ({ kind, on })));
  return { dice: { roll }, reactions, edition };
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
      visit(rule({ dice: { roll }, edition: '1998' }), chance);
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
