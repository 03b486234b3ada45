import type { Dice } from '#rules/dice';
import type { Rolled } from '#rules/events';
import { Refusal } from '#text';
import { type Comparison, type Expression, type Formula, HOW_TO_WRITE, type Modifiers, type Repeat } from './parse.ts';

const MOST_ROLLED = 1000;
const MOST_SIDES = 1_000_000;
const ENDLESS = `That takes more than ${MOST_ROLLED} dice, or may never end. Roll fewer.`;

const OPERATIONS: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '**': (left, right) => left ** right,
};

type Die = Rolled['dice'][number];
type Pool = Extract<Expression, { type: 'dice' }>;

/** The unit that a modifier such as `kh3` acts on: one die, one compounded die or one member of a group. */
type Score = { value: number; dice: Die[] };

function selected(all: readonly Score[], { selections }: Modifiers): Score[] {
  let left = [...all];
  for (const { keeps, highest, count } of selections) {
    const ranked = left.toSorted((a, b) => (highest ? b.value - a.value : a.value - b.value));
    const gone = keeps ? ranked.slice(count) : ranked.slice(0, count);
    for (const die of gone.flatMap(({ dice }) => dice)) die.dropped = true;
    left = left.filter((score) => !gone.includes(score));
  }
  return left;
}

function counts({ successes, failures, matches }: Modifiers): boolean {
  return successes.length + failures.length > 0 || matches !== undefined;
}

/** When successes are counted, `bonus` is added to each score. Otherwise it is added once, to the sum. */
function totalOf(scores: readonly Score[], modifiers: Modifiers, bonus = 0): number {
  const { successes, failures, matches } = modifiers;
  const values = selected(scores, modifiers).map(({ value }) => value);
  const meeting = (any: readonly Comparison[]): number =>
    values.filter((value) => any.some((meets) => meets(value + bonus))).length;
  if (matches) {
    const isSet = (face: number): boolean => values.filter((value) => value === face).length >= matches.least;
    return [...new Set(values)].filter((face) => isSet(face) && (!matches.on || matches.on(face))).length;
  }
  if (counts(modifiers)) return meeting(successes) - meeting(failures);
  return values.reduce((total, value) => total + value, bonus);
}

function hasDice(expression: Expression): boolean {
  if (expression.type === 'operation') return hasDice(expression.left) || hasDice(expression.right);
  return expression.type === 'function' ? hasDice(expression.argument) : expression.type !== 'number';
}

function addendsOf(expression: Expression, subtracted = false): { expression: Expression; subtracted: boolean }[] {
  if (expression.type !== 'operation' || !'+-'.includes(expression.sign)) return [{ expression, subtracted }];
  const { sign, left, right } = expression;
  return [...addendsOf(left, subtracted), ...addendsOf(right, subtracted !== (sign === '-'))];
}

class FormulaRoller {
  readonly rolled: Die[] = [];

  constructor(private readonly dice: Dice) {}

  value(expression: Expression, subtracted = false): number {
    switch (expression.type) {
      case 'number':
        return expression.value;
      case 'function':
        return Math[expression.name](this.value(expression.argument, subtracted));
      case 'operation': {
        const left = this.value(expression.left, subtracted);
        const right = this.value(expression.right, subtracted !== (expression.sign === '-'));
        return OPERATIONS[expression.sign]?.(left, right) ?? Number.NaN;
      }
      case 'dice':
        return totalOf(this.#pool(expression, subtracted), expression.modifiers);
      case 'group':
        return this.#group(expression.members, expression.modifiers, subtracted);
    }
  }

  /** A group's modifiers apply to its members' totals. If the group has only one member, they apply to its dice. */
  #group(members: readonly Expression[], modifiers: Modifiers, subtracted: boolean): number {
    const [only, another] = members;
    const hasModifiers = counts(modifiers) || modifiers.selections.length > 0;
    if (!only || another || !hasModifiers) {
      const scores = members.map((member) => {
        const from = this.rolled.length;
        return { value: this.value(member, subtracted), dice: this.rolled.slice(from) };
      });
      return totalOf(scores, modifiers);
    }
    const addends = addendsOf(only);
    const pools = addends.flatMap((one) =>
      one.expression.type === 'dice' && !one.subtracted && !counts(one.expression.modifiers) ? one.expression : [],
    );
    const fixed = addends.filter(({ expression }) => !hasDice(expression));
    const advice = 'To weigh its total, add a second member, as in {d20+d4,0}>15.';
    if (pools.length + fixed.length < addends.length || (counts(modifiers) && pools.length > 1 && fixed.length > 0))
      throw new Refusal(`Braces round one roll weigh each of its dice, which is unclear here. ${advice}`);
    const bonus = fixed.reduce((total, one) => total + (one.subtracted ? -1 : 1) * this.value(one.expression), 0);
    const scores = pools.flatMap((pool) => selected(this.#pool(pool, subtracted), pool.modifiers));
    return totalOf(scores, modifiers, bonus);
  }

  /** Rolls all the dice once before it rerolls or explodes any, as a player with real dice would. */
  #pool(pool: Pool, subtracted: boolean): Score[] {
    const count = this.value(pool.count);
    // A Fate die is a d3 that shows -1, 0 or 1.
    const sides = pool.sides === 'fate' ? 3 : this.value(pool.sides);
    const offset = pool.sides === 'fate' ? -2 : 0;
    if (!Number.isInteger(count) || count < 0)
      throw new Refusal('The number of dice must be whole, and not negative. Change the formula.');
    if (!Number.isInteger(sides) || sides < 2 || sides > MOST_SIDES)
      throw new Refusal('A die has from 2 to 1,000,000 sides. Change the formula.');
    if (count > MOST_ROLLED) throw new Refusal(ENDLESS);
    const draw = (): Die => {
      if (this.rolled.length >= MOST_ROLLED) throw new Refusal(ENDLESS);
      const die = { sides: offset ? 0 : sides, face: this.dice.roll(sides, 'roll', { subtracted }) + offset };
      this.rolled.push(die);
      return die;
    };
    const repeatFor = ({ face }: Die, ...kinds: Repeat['kind'][]): Repeat | undefined =>
      pool.modifiers.repeats.find(({ kind, on }) => {
        const usualFace = kind.startsWith('!') ? sides + offset : 1;
        return kinds.includes(kind) && (on ? on(face) : face === usualFace);
      });
    const rerolled = (first: Die): Die => {
      let die = first;
      while (repeatFor(die, 'r') || (die === first && repeatFor(die, 'ro'))) {
        die.dropped = true;
        die = draw();
      }
      return die;
    };
    return Array.from({ length: count }, draw).flatMap((first) => {
      let die = rerolled(first);
      let score: Score = { value: die.face, dice: [die] };
      const scores = [score];
      for (let again = repeatFor(die, '!', '!!', '!p'); again; again = repeatFor(die, '!', '!!', '!p')) {
        die = rerolled(draw());
        if (again.kind !== '!!') {
          score = { value: again.kind === '!p' ? -1 : 0, dice: [] };
          scores.push(score);
        }
        score.value += die.face;
        score.dice.push(die);
      }
      return scores;
    });
  }
}

export function rollFormula({ text, expression, times, note }: Formula, dice: Dice): Rolled[] {
  const roller = new FormulaRoller(dice);
  return Array.from({ length: times }, () => {
    const from = roller.rolled.length;
    const total = roller.value(expression);
    if (roller.rolled.length === from) throw new Refusal(`“${text}” rolls no dice. ${HOW_TO_WRITE}`);
    if (!(Math.abs(total) <= Number.MAX_SAFE_INTEGER))
      throw new Refusal(`“${text}” has no total that can be shown. ${HOW_TO_WRITE}`);
    return { type: 'roll', formula: text, note, dice: roller.rolled.slice(from), total: Number(total.toFixed(2)) || 0 };
  });
}
