// Parses dice notation. docs/typing.md lists the accepted forms, and anything else is refused.

import { Refusal } from '#text';

/** Whether a face or a total passes a test such as `>4`. */
export type Comparison = (value: number) => boolean;

/** A rule for rolling a die again. Without `on`, the `!` kinds apply to the highest face, and the `r` kinds to a 1. */
export type Repeat = { kind: '!' | '!!' | '!p' | 'r' | 'ro'; on?: Comparison };

export interface Modifiers {
  repeats: Repeat[];
  selections: { keeps: boolean; highest: boolean; count: number }[];
  successes: Comparison[];
  failures: Comparison[];
  /** If set, the result is the number of sets of equal faces. A set needs at least `least` dice. */
  matches?: { least: number; on?: Comparison };
}

export type Expression =
  | { type: 'number'; value: number }
  | { type: 'operation'; sign: string; left: Expression; right: Expression }
  | { type: 'function'; name: 'floor' | 'ceil' | 'round' | 'abs'; argument: Expression }
  | { type: 'dice'; count: Expression; sides: Expression | 'fate'; modifiers: Modifiers }
  | { type: 'group'; members: Expression[]; modifiers: Modifiers };

export interface Formula {
  /** The notation without its note, in lower case and without spaces. */
  text: string;
  expression: Expression;
  times: number;
  /** The words that followed the notation. */
  note?: string;
}

const MOST_TIMES = 12;
export const HOW_TO_WRITE = 'Write it as 2d6+3, 4d6kh3 or d20!, and put any words in note:.';

/** Matches a note that looks like dice notation. The user probably meant it to change the roll, so it is refused. */
const MEANT_AS_NOTATION =
  /\b\d*d[\d%]|[-+*/]\s*\d|^(k[hl]?|d[hl]|ro?|f)\d|^(plus|minus|times|keep|drop|explod\w*|re-?roll\w*)\b|\b(dis|adv|disadv|(dis)?advantage)\b/i;

function numeral(value: number): Expression {
  return { type: 'number', value };
}

class Parser {
  #at = 0;

  constructor(private readonly text: string) {}

  get rest(): string {
    return this.text.slice(this.#at);
  }

  /** Consumes the pattern if it comes next. Returns its first group, or else the whole match. */
  #take(pattern: RegExp): string | undefined {
    const match = new RegExp(`^(?:${pattern.source})`, 'i').exec(this.rest);
    this.#at += match?.[0].length ?? 0;
    return (match?.[1] ?? match?.[0])?.toLowerCase();
  }

  #require(pattern: RegExp): string {
    const taken = this.#take(pattern);
    if (taken === undefined) throw new SyntaxError();
    return taken;
  }

  #chain(signs: RegExp, operand: () => Expression): Expression {
    let left = operand();
    for (let sign = this.#take(signs); sign; sign = this.#take(signs))
      left = { type: 'operation', sign: sign === 'x' ? '*' : sign, left, right: operand() };
    return left;
  }

  sum(): Expression {
    return this.#chain(/\s*([-+])\s*/, () => this.#product());
  }

  #product(): Expression {
    return this.#chain(/\s*([*/%]|x(?=\s*(?:[\d({]|d\d)))\s*/, () => this.#power());
  }

  #power(): Expression {
    return this.#chain(/\s*(\*\*)\s*/, () => {
      const sign = this.#take(/([-+])\s*/);
      return sign ? { type: 'operation', sign, left: numeral(0), right: this.#power() } : this.#roll();
    });
  }

  #bracketed(): Expression | undefined {
    if (!this.#take(/\(\s*/)) return undefined;
    const inside = this.sum();
    this.#require(/\s*\)/);
    return inside;
  }

  #roll(): Expression {
    if (this.#take(/\{\s*/)) return this.#group();
    for (const name of ['floor', 'ceil', 'round', 'abs'] as const) {
      const argument = this.#take(new RegExp(`${name}\\s*(?=\\()`)) && this.#bracketed();
      if (argument) return { type: 'function', name, argument };
    }
    const figures = this.#take(/\d*\.?\d+/);
    const count = figures ? numeral(Number(figures)) : this.#bracketed();
    if (this.#take(/ ?d ?(?=\d)|d(?=[(%f])/))
      return { type: 'dice', count: count ?? numeral(1), sides: this.#sides(), modifiers: this.#modifiers() };
    if (!count) throw new SyntaxError();
    return count;
  }

  #sides(): Expression | 'fate' {
    if (this.#take(/f/)) return 'fate';
    if (this.#take(/%/)) return numeral(100);
    return this.#bracketed() ?? numeral(Number(this.#require(/\d+/)));
  }

  #group(): Expression {
    const members = [this.sum()];
    while (this.#take(/\s*,\s*/)) members.push(this.sum());
    this.#require(/\s*\}/);
    const modifiers = this.#modifiers();
    if (modifiers.repeats.length > 0 || modifiers.matches) throw new SyntaxError();
    return { type: 'group', members, modifiers };
  }

  /** As in Roll20, `>` and `<` include the number itself. */
  #comparison(): Comparison | undefined {
    const sign = this.#take(/([<>=])=?/);
    const figures = sign ? this.#require(/-?\d+/) : this.#take(/\d+/);
    if (!figures) return undefined;
    const target = Number(figures);
    return (value) => value === target || (sign === '>' && value > target) || (sign === '<' && value < target);
  }

  #modifiers(): Modifiers {
    const all: Modifiers = { repeats: [], selections: [], successes: [], failures: [] };
    for (;;) {
      const word = this.#take(/!!|!p|!|ro|r|[kd][hl]?|mt?|c[sf]|s[ad]?|f(?=[<>=\d])|(?=[<>=])/);
      if (word === undefined) break;
      if (word === '!' || word === '!!' || word === '!p' || word === 'r' || word === 'ro')
        all.repeats.push({ kind: word, on: this.#comparison() });
      else if (/^[kd]/.test(word)) {
        const count = Number(this.#take(/\d+/) ?? 1);
        all.selections.push({ keeps: word.startsWith('k'), highest: word === 'k' || word.endsWith('h'), count });
      } else if (word.startsWith('m')) {
        const matches = { least: Number(this.#take(/\d+/) ?? 2), on: this.#comparison() };
        if (word === 'mt') all.matches = matches;
      } else if (!word.startsWith('s')) {
        // `cs` and `cf` mark criticals. Like sorting, they only change how Roll20 shows dice, so they are ignored.
        const comparison = this.#comparison();
        if (comparison && !word.startsWith('c')) all[word === 'f' ? 'failures' : 'successes'].push(comparison);
      }
    }
    if (all.matches && all.successes.length + all.failures.length > 0) throw new SyntaxError();
    return all;
  }
}

export function parseFormula(typed: string): Formula {
  const whole = typed.normalize('NFKC').replace(/[−–—]/g, '-').replaceAll('×', '*').replace(/[÷∕]/g, '/');
  const [repeat = '', times = '1'] = /^(\d+)x\s+/i.exec(whole) ?? [];
  const [, factor] = /^(\d+)\s*x\s*(?=\d*d|\()/i.exec(whole) ?? [];
  const advice = `Start with “${factor}x ” to repeat, or “${factor}*” to multiply.`;
  if (factor && !repeat) throw new Refusal(`“${typed}” could repeat a roll or multiply it. ${advice}`);
  if (Number(times) < 1 || Number(times) > MOST_TIMES)
    throw new Refusal(`A roll is repeated from 1 to ${MOST_TIMES} times. Change the number before the x.`);
  const parser = new Parser(whole.slice(repeat.length));
  try {
    const expression = parser.sum();
    const { rest } = parser;
    const note = /^(?:\s*[#:,]\s*|\s+)([^\s\d<>=!+*^/%)}-].*)$/.exec(rest)?.[1];
    if (rest && (!note || MEANT_AS_NOTATION.test(note))) throw new SyntaxError();
    const notation = whole.slice(repeat.length, whole.length - rest.length);
    const text = `${repeat && `${Number(times)}x `}${notation.toLowerCase().replace(/\s/g, '')}`;
    return { text, expression, times: Number(times), note };
  } catch (error) {
    throw error instanceof SyntaxError ? new Refusal(`“${typed}” is not a dice formula. ${HOW_TO_WRITE}`) : error;
  }
}
