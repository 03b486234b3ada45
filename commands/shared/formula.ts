// Dice notation, read by a library and rolled on the game's own dice.

import notation from '@3d-dice/dice-roller-parser';
import type { Dice } from '../../src/rules/dice.ts';
import type { Rolled } from '../../src/rules/events.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { Overdue } from '../../src/table/deadline.ts';
import { quoted } from '../../src/table/reply/markup.ts';

const MOST_ROLLED = 1000;
const MOST_SIDES = 1_000_000;
/** The parser's time doubles with each bracket. */
const MOST_BRACKETS = 6;
const ENDLESS = `That takes more than ${MOST_ROLLED} dice, or may never end. Roll fewer.`;
const HOW = 'Write it as 2d6+3, 4d6kh3 or d20!, and put any words in note:.';

function tidy(typed: string): string {
  return typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[−–—]/g, '-')
    .replaceAll('×', '*')
    .replaceAll('÷', '/')
    .replace(/\s*([-+*/])\s*/g, '$1')
    .replace(/(?<=\d) ?d ?(?=\d)|^d (?=\d)/g, 'd');
}

interface Node {
  type: string;
  label?: string;
  valid?: boolean;
  order?: number;
  [part: string]: unknown;
}

function nodesIn(tree: unknown): Node[] {
  if (typeof tree !== 'object' || tree === null) return [];
  return [...('type' in tree ? [tree as Node] : []), ...Object.values(tree).flatMap(nodesIn)];
}

/** The library's two ways of making a die are replaced, since its own neither say the die's size nor roll evenly. */
function rollerOn(dice: Dice, rolled: Map<unknown, Rolled['dice'][number]>): InstanceType<typeof notation.DiceRoller> {
  const make = (type: string, sides: number, order: number, offset = 0): object => {
    if (!Number.isInteger(sides) || sides < 2 || sides > MOST_SIDES)
      throw new Refusal('A die has from 2 to 1,000,000 sides. Change the formula.');
    if (rolled.size >= MOST_ROLLED) throw new Refusal(ENDLESS);
    const face = dice.roll(sides, 'roll') + offset;
    const die = {
      type,
      die: sides,
      order,
      roll: face,
      value: face,
      valid: true,
      success: null,
      successes: 0,
      failures: 0,
    };
    rolled.set(die, { sides: offset ? 0 : sides, face });
    return die;
  };
  return Object.assign<InstanceType<typeof notation.DiceRoller>, object>(
    new notation.DiceRoller(undefined, MOST_ROLLED),
    {
      generateDiceRoll: (sides: number | string, order: number) => make('roll', Number(sides), order),
      generateFateRoll: (order: number) => make('fateroll', 3, order, -2),
    },
  );
}

export function rollFormula(typed: string, dice: Dice): Rolled {
  const formula = tidy(typed);
  if (formula.replace(/[^({[]/g, '').length > MOST_BRACKETS)
    throw new Refusal(`A formula has ${MOST_BRACKETS} brackets at most. Simplify it.`);
  const rolled = new Map<unknown, Rolled['dice'][number]>();
  const roller = rollerOn(dice, rolled);
  try {
    // The library would take the -1 of d6!-1 for the face that explodes.
    const parsed = roller.parse(formula.replace(/(?<=[!a-z])-/g, '+0-'));
    // The library takes whatever it cannot read for a label.
    if (nodesIn(parsed).some(({ label }) => label)) throw new SyntaxError();
    const result = roller.rollParsed(parsed);
    if (rolled.size === 0 || !(Math.abs(result.value) <= Number.MAX_SAFE_INTEGER))
      throw new Refusal(
        `${quoted(typed)} ${rolled.size === 0 ? 'rolls no dice' : 'has no total that can be shown'}. ${HOW}`,
      );
    const dropped = new Set<unknown>(
      nodesIn(result)
        .filter(({ valid }) => valid === false)
        .flatMap(nodesIn),
    );
    const faces = [...rolled].map(([die, face]) => (dropped.has(die) ? { ...face, dropped: true } : face));
    return { type: 'roll', formula, dice: faces, total: Number(result.value.toFixed(2)) || 0 };
  } catch (error) {
    if (error instanceof Refusal || error instanceof Overdue) throw error;
    if (/invalid reroll|too large/i.test(String(error))) throw new Refusal(ENDLESS);
    throw new Refusal(`${quoted(typed)} is not a dice formula. ${HOW}`);
  }
}
