import { expect, test } from 'vitest';
import { check } from '#rules/alternity/check';
import { usualUse } from '#rules/alternity/disciplines';
import { mechanics } from '#rules/alternity/mechanics';
import { enduranceOf } from '#rules/alternity/psionics/odds';
import { runOnCopy } from '#rules/alternity/run';
import { upgradePower, upgradeSheet } from '#rules/alternity/upgrade';
import { mindwalker, skill } from '#test/support/alternity-rules.ts';

test.each([
  [{ type: 'damage', marked: { stun: 1 } }, true],
  [{ type: 'damage', marked: {} }, false],
  [{ type: 'fatigue', change: 1 }, true],
  [{ type: 'fatigue', change: -1 }, false],
  ...['collapsed', 'marked', 'knocked-out', 'died'].map((type) => [{ type }, true]),
  [{ type: 'woke' }, false],
])('%j is harm, which an amendment must compare: %s', (event, isHarm) =>
  expect([mechanics.harms(event), mechanics.verdict(event) !== undefined]).toEqual([isHarm, isHarm]),
);

test('an amendment compares a check by its degree, a hit by its marks and a roll by its total', () => {
  const pairs = [
    [
      { type: 'check', degree: 'good', total: 4 },
      { type: 'check', degree: 'good', total: 5 },
    ],
    [
      { type: 'check', degree: 'good' },
      { type: 'check', degree: 'ordinary' },
    ],
    [
      { type: 'damage', points: 1, marked: { stun: 1 } },
      { type: 'damage', points: 2, marked: { stun: 1 } },
    ],
    [
      { type: 'roll', total: 4 },
      { type: 'roll', total: 5 },
    ],
  ];
  expect(pairs.map(([a, b]) => mechanics.verdict(a) === mechanics.verdict(b))).toEqual([true, false, true, false]);
});

test('typed dice may leave out only the checks that follow a hit or that a fight calls for', () => {
  const isOptional = (kind) => {
    const hints = [];
    const dice = { roll: (_sides, _purpose, hint) => hints.push(hint) };
    runOnCopy(mindwalker(), { dice, edition: 'aaa' }, (run) =>
      check(run, { kind, skill: 'Check', score: 10, steps: [] }),
    );
    return hints[0].optional;
  };
  const typed = ['activation', 'sight', 'resist', 'recovery', 'collapse', 'fatigue', 'plain', 'attack'];
  const drawn = ['endurance', 'dying', 'healing', 'feat', 'action', 'wake', 'surprise'];
  expect([...typed, ...drawn].filter(isOptional)).toEqual(drawn);
});

test('a concealed power keeps its weapon, and nothing that tells its degree', () => {
  const gives = { weapon: { name: 'Claw', steps: -3, bonus: 1 }, score: 20 };
  expect(mechanics.concealPower({ name: 'Bioweapon', degree: 'amazing', dueIn: 9, gives })).toEqual({
    name: 'Bioweapon',
    degree: 'ordinary',
    dueIn: 1,
    gives: { weapon: { name: 'Claw', steps: 0, bonus: 0 } },
  });
});

test.each([
  ['Contact', { floor: 4 }, { free: 2, period: 3, pp: 9, payments: 5 }],
  ['Sensitivity', { pp: 1, floor: 4 }, { free: 6, period: 5, pp: 0, payments: 0 }],
  ['Mind Shield', {}, undefined],
  ['Suggest', {}, undefined],
])('%s with %j can be kept up for %j', (name, fields, endurance) =>
  expect(enduranceOf(mindwalker(fields), skill(name), usualUse(skill(name)), 'aaa')).toEqual(endurance),
);

test.each([
  [{ name: 'Tire', discipline: 'Telepathy', price: 3, visual: true }, 'tire', undefined],
  [{ name: 'Tire', discipline: 'Telepathy', price: 5 }, 'tire', ['price', 'visual']],
  [{ name: 'Tire', discipline: 'ESP', price: 3 }, undefined, undefined],
  [{ name: 'Subdual', discipline: 'Telepathy' }, undefined, undefined],
])('the old power %j becomes the published %s, with its own %j', (power, listed, own) =>
  expect(upgradePower(power)).toEqual({ ...power, listed, own }),
);

test('a power that was running in an old sheet gains what it gives, unless that was recorded', () => {
  const running = [
    { name: 'Mind Shield', degree: 'good' },
    { name: 'Morph', degree: 'good' },
    { name: 'Levitation', degree: 'good', gives: {} },
  ];
  expect(upgradeSheet({ powers: [], running }).active).toEqual([
    {
      ...running[0],
      listed: 'mindshield',
      standing: true,
      gives: { modifiers: [{ on: 'intruding powers', value: 2 }] },
    },
    { ...running[1], listed: 'morph', upkeep: 1, gives: {} },
    { ...running[2], listed: 'levitation' },
  ]);
});
