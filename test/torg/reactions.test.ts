import { expect, test } from 'vitest';
import { reactions } from '#rules/torg/reactions';
import { psychic } from '#test/support/torg-rules.ts';

const rolled = (kind, success, roll = {}) => ({
  type: 'check',
  kind,
  success,
  roll: { purpose: 'action', added: [], ...roll },
});
const offered = (events, possibilities = 1) => reactions({ sheet: psychic({ possibilities }), events }, {});
const dice = (...kinds) => kinds.map((kind) => ({ kind }));

test.each([
  [{}, 1, 'possibility card plus-3 hero'],
  [{}, 0, 'card plus-3 hero'],
  [{ added: dice('possibility') }, 1, 'card plus-3 hero'],
  [{ added: dice('card', 'hero', 'up') }, 1, 'possibility plus-3 hero'],
  [{ added: dice('hero'), cards: 18 }, 0, 'card plus-3 hero'],
  [{ added: dice('hero'), cards: 19 }, 0, 'card'],
])('a roll with %j, by one with %i Possibilities, offers %s', (roll, possibilities, kinds) => {
  expect(offered([rolled('plain', true, roll)], possibilities).map(({ kind }) => kind)).toEqual(kinds.split(' '));
});

test.each([
  ['a success', [rolled('plain', true)], 'improve', 'improve'],
  ['a total with no DN', [rolled('plain', undefined)], 'improve', 'improve'],
  ['a failure', [rolled('activation', true), rolled('use', false)], 'rescue', 'remedy'],
  ['failed healing', [rolled('healing', false)], 'remedy', 'remedy'],
  ['healing that lets a power lapse', [rolled('healing', true), rolled('keep-ready', false)], 'rescue', 'remedy'],
  [
    'a passive failure',
    [{ type: 'check', kind: 'defence', success: false }, rolled('plain', true)],
    'improve',
    'improve',
  ],
  [
    'an earlier roll’s failure',
    [rolled('willpower', false, { purpose: 'willpower' }), rolled('activation', true)],
    'improve',
    'improve',
  ],
])('after %s, each reaction says what good it could do', (_, events, possibility, card) => {
  expect(offered(events)).toMatchObject([
    { on: 'action', could: possibility, draws: true, spends: 'possibilities' },
    { on: 'action', could: card, draws: true, rare: true },
    { on: 'action', could: 'improve', playersOnly: true, rare: true },
    { on: 'action', could: 'improve', draws: true, playersOnly: true, rare: true },
  ]);
});

test('a Hero card for a hit is told apart from one for the roll', () => {
  const hit = { type: 'damage', name: 'hit', hit: { wounds: 1, shock: 0 } };
  expect(offered([hit], 0)).toMatchObject([{ label: 'Hero card', on: 'hit', playersOnly: true, rare: true }]);
  expect(offered([rolled('plain', true), hit], 0).at(-1).label).toBe('Hero card on the hit');
});
