import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFormula } from '#rules/formula/parse';
import { rollFormula } from '#rules/formula/roll';
import { seededDice } from '#table/dice/seeded';
import { scripted } from '#test/support/dice.ts';
import { Refusal } from '#text';

const totals = (formula, script) => rollFormula(parseFormula(formula), scripted(script).dice).map(({ total }) => total);
const faces = (sides, ...all) => all.map((face) => `d${sides}:${face}`).join(' ');

test.each([
  ['2 d 6 + 1', faces(6, 3, 4), [8]],
  ['-d6+2*3**2', faces(6, 4), [14]],
  ['floor(d6/4)+ceil(d6/4)%2', faces(6, 5, 5), [1]],
  ['1d6x10', faces(6, 4), [40]],
  ['3×d6', faces(6, 4), [12]],
  ['3x d6+2', faces(6, 1, 4, 6), [3, 6, 8]],
  ['(d4)d(2*3)', `d4:2 ${faces(6, 1, 6)}`, [7]],
  ['4d6d1', faces(6, 1, 6, 5, 4), [15]],
  ['4d6dh1kl2', faces(6, 1, 6, 5, 4), [5]],
  ['d6r1r2', faces(6, 2, 1, 2, 3), [3]],
  ['d6ro<2', faces(6, 2, 1), [1]],
  ['d6!r1', faces(6, 6, 1, 2), [8]],
  ['4d6kh3r1', faces(6, 1, 2, 3, 4, 6), [13]],
  ['d20!10!20', faces(20, 20, 10, 3), [33]],
  ['d20!20!10', faces(20, 10, 20, 3), [33]],
  ['2d6!', faces(6, 6, 6, 6, 1, 2), [21]],
  ['2d6!!kh1', faces(6, 6, 5, 2), [8]],
  ['d6!p', faces(6, 6, 6, 2), [12]],
  ['3d6>4', faces(6, 3, 4, 5), [2]],
  ['3d6>=4f1', faces(6, 1, 4, 5), [1]],
  ['3d6<2+1', faces(6, 1, 2, 3), [3]],
  ['5d6mt', faces(6, 1, 1, 4, 4, 5), [2]],
  ['2d20cs>19cf1sd', faces(20, 19, 1), [20]],
  ['{d20+5}>15', faces(20, 12), [1]],
  ['{3d20-2}>15', faces(20, 16, 17, 20), [2]],
  ['{2d6+d8+3}kh2', `${faces(6, 1, 5)} d8:7`, [15]],
  ['{2d6+1,d8}kl1', `${faces(6, 1, 5)} d8:8`, [7]],
  ['{d20+d4,0}>15', 'd20:12 d4:3', [1]],
])('%s on %s is %j', (formula, script, expected) => expect(totals(formula, script)).toEqual(expected));

test.each([
  ['1D12+30 Scrounging', '1d12+30', 'Scrounging'],
  ['d20 dodge', 'd20', 'dodge'],
  ['2d6 x-ray, 2nd try', '2d6', 'x-ray, 2nd try'],
  ['d20+5 # for Mara', 'd20+5', 'for Mara'],
])('%s is %s with a note', (typed, text, note) => expect(parseFormula(typed)).toMatchObject({ text, note }));

test.each([
  ...[
    '2d6 3',
    '4d6 kh3',
    '4d6 drop lowest',
    'd20 attack +5',
    'd20 with advantage',
    'd20+5>15',
    '2d6[fire]+1',
    '{d6}!',
    'd6x',
  ].map((typed) => [typed, /not a dice formula/]),
  ['3xd6', /repeat a roll or multiply/],
  ['13x d6', /from 1 to 12 times/],
  ['{d20+d4+1}>15', /unclear/],
  ['{2*d6}kh1', /unclear/],
  ['1.5d6', /must be whole/],
  ['d20 ^2', /Write it as/],
])('%s is refused', (formula, reason) => expect(() => totals(formula, '')).toThrow(reason));

test('any text is a formula or a refusal, and no reroll keeps a face that it names', () => {
  const pieces = fc.constantFrom(
    ...'d d6 2d20 3 1 ( ) { } , + - * / x ! !! !p r r1 ro kh dl > < = f mt floor dF % **'.split(' '),
    ' ',
  );
  const holds = (parts, n) => {
    const dice = { roll: seededDice('00', n) };
    try {
      for (const { total } of rollFormula(parseFormula(parts.join('')), dice))
        expect(Number.isFinite(total)).toBe(true);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
    expect(rollFormula(parseFormula('d6r1r2'), dice)[0].total).toBeGreaterThan(2);
  };
  fc.assert(fc.property(fc.array(pieces, { maxLength: 8 }), fc.nat(), holds), { seed: 17, numRuns: 1500 });
});
