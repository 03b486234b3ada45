import { expect, test } from 'vitest';
import { nth, partOf, purposeInWords, wholeOf } from '#rules/dice';
import { parseFormula } from '#rules/formula/parse';
import { rollFormula } from '#rules/formula/roll';
import { upgradePurpose } from '#rules/upgrade';

/** Rolls these faces, and then twos. */
function rolled(formula, ...faces) {
  const asked = [];
  const roll = (sides, _, { subtracted }) => {
    asked.push(subtracted ? -sides : sides);
    return faces[asked.length - 1] ?? 2;
  };
  const events = rollFormula(parseFormula(formula), { roll });
  return { ...events.at(-1), times: events.length, asked };
}

test.each([
  ['d6/3', [2], 0.67],
  ['d6 ÷ 2 – 1', [6], 2],
  ['d6 x 2', [3], 6],
  ['d6x 2', [3], 6],
  ['2x  2d6', [1, 1, 3, 4], 7],
  ['d6 x (1+1)', [3], 6],
  ['(d6)xd6', [3, 4], 12],
  ['d6 ** 2 % 5', [3], 4],
  ['d6*10.25+.5', [2], 21],
  ['d6*- 2', [3], -6],
  ['d6*+2', [3], 6],
  ['d6*-0', [3], 0],
  ['round (d6/4)+abs( 0-d6 )', [3, 2], 3],
  ['d%', [100], 100],
  ['0d6+d6', [3], 3],
  ['3dF', [1, 3, 3], 1],
  ['dF!', [3, 1], 0],
  ['d6r', [1, 1, 4], 4],
  ['d6ro', [1, 1], 1],
  ['d6ro', [1, 5], 5],
  ['d6!>5', [5, 6, 4], 15],
  ['d6!', [5], 5],
  ['3d6k', [1, 5, 3], 5],
  ['3d6dh', [1, 5, 3], 4],
  ['12d6k10', [], 20],
  ['3d6=3', [2, 3, 4], 1],
  ['2d20>10', [9, 10], 1],
  ['2d20=10', [1, 10], 1],
  ['3dF>-1', [1, 2, 3], 3],
  ['3d6>6<1', [1, 3, 6], 2],
  ['3d6>5f<2', [1, 2, 6], -1],
  ['2d6f1', [1, 4], -1],
  ['5d6mt3', [1, 1, 4, 4, 4], 1],
  ['4d6mt>4', [1, 1, 4, 4], 1],
  ['10d6mt10', [], 1],
  ['3d6m', [1, 1, 4], 6],
  ['3d6sa', [3, 1, 4], 8],
  ['3d6s', [3, 1, 4], 8],
  ['{ d6 , d8 }', [3, 5], 8],
  ['{2*d6}', [3], 6],
  ['{3d6kh2+1}>4', [1, 3, 6], 2],
  ['{d6+d8}>4', [4, 5], 2],
  ['{d6-(1-3)}>5', [3], 1],
  ['{d6+abs(2)*2}>5', [1], 1],
])('%s on %j is %d', (formula, faces, total) => expect(rolled(formula, ...faces).total).toBe(total));

test('each die is reported with its size, its sign and whether it counted', () => {
  expect(rolled('d4-(d6-d8)-abs(d10)-{d12,d20}-{d2+1}>1').asked).toEqual([4, -6, 8, -10, -12, -20, -2]);
  expect(rolled('d4+d6*d8').asked).toEqual([4, 6, 8]);
  expect(rolled('dF+2d6r1kh1+{d8,d10}kl1', 1, 1, 3, 5, 7, 4).dice).toEqual([
    { sides: 0, face: -1 },
    { sides: 6, face: 1, dropped: true },
    { sides: 6, face: 3, dropped: true },
    { sides: 6, face: 5 },
    { sides: 8, face: 7, dropped: true },
    { sides: 10, face: 4 },
  ]);
  expect(rolled('02X  D6 + 1', 3, 4)).toMatchObject({ formula: '2x d6+1', dice: [{ face: 4 }] });
});

test.each([
  ['d2', 'd1', /from 2 to/],
  ['d1000000', 'd1000001', /from 2 to/],
  ['d(3)', 'd(2.5)', /from 2 to/],
  ['1000d6', '1001d6', /more than 1000/],
  ['(10**3)d6', '(10**10)d6', /more than 1000/],
  ['999d6+d6', '1000d6+d6', /more than 1000/],
  ['(0)d6+d6', '(-1)d6+d6', /not negative/],
  ['1x d6', '0x d6', /from 1 to 12/],
  ['12x d6', '13x d6', /from 1 to 12/],
  ['12x (d6)', '12 x (d6)', /repeat a roll or multiply/],
  ['10x 10d6', '10x10d6', /repeat a roll or multiply/],
  ['d6', '6', /rolls no dice/],
  ['d6**52', 'd6**53', /no total/],
  ['d6/1', 'd6/0', /no total/],
  ['3d6mt', '3d6>2f1mt', /not a dice formula/],
  ['{3d6}k1', '{3d6}mt', /not a dice formula/],
  ['(d6)', '(d6', /not a dice formula/],
  ['{d6}', '{d6', /not a dice formula/],
  ['d6>1', 'd6>', /not a dice formula/],
  ['3d6s', '3d6s5', /not a dice formula/],
  ['d6 fire damage', 'd6[fire] damage', /not a dice formula/],
  ['{d6+d8}>3', '{d6-d8}>3', /unclear/],
  ['{2d6}k1', '{2d6>3}k1', /unclear/],
  ['{4d6}k1', '{4d6mt}k1', /unclear/],
  ['{d6+abs(1)}k1', '{d6+abs(d4)}k1', /unclear/],
])('%s is rolled, and %s is refused', (allowed, refused, reason) => {
  expect(rolled(allowed).times).toBeGreaterThan(0);
  expect(() => rolled(refused)).toThrow(reason);
});

test.each([
  ...['and d6', 'and 10d6', 'and d%', 'at + 2', 'at *2', 'k1', 'kl1', 'dh1', 'r1', 'ro1', 'f1'],
  ...['plus two', 'times two', 'keep best', 'exploding', 'reroll ones', 're-rolling', 'with adv', 'at disadvantage'],
])('the note “%s” could be notation, and is refused', (note) =>
  expect(() => parseFormula(`d20 ${note}`)).toThrow(/not a dice formula/),
);

test.each(['to keep watch', 'keeper', 'in room k1', 'advance', 'x-ray', 'ropes'])('“%s” is only a note', (note) => {
  for (const separator of ['  ', ':', ' , ']) expect(parseFormula(`d20${separator}${note}`).note).toBe(note);
});

test('a roll’s purpose is numbered, split and put into words', () => {
  expect([nth('hit'), nth('hit', 1)]).toEqual(['hit', 'hit#2']);
  expect([wholeOf(partOf('hit', 'card'), 'card'), wholeOf('card:hit', 'situation')]).toEqual(['hit', 'card:hit']);
  expect(purposeInWords('card-die:action#2@14')).toBe('card die of the action 2');
});

test.each([
  ['hours of rest', 'hours'],
  ['situation of the action', 'situation:action'],
  ['hit in round 12', 'hit:upkeep@12'],
  ['possibility on strain in round 12', 'possibility-die:strain@12'],
  ['armour 10 in layer 11', 'layer#11:armour#10'],
  ['armour in layer', 'layer:armour'],
  ['keep ready', 'keep-ready'],
])('format 2’s purpose “%s” becomes %s', (phrase, id) => expect(upgradePurpose(phrase)).toBe(id));
