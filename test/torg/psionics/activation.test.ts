import { describe, expect, test } from 'vitest';
import { parseStrain } from '#rules/torg/power';
import { activate } from '#rules/torg/psionics/activate';
import { CATALOGUE } from '#rules/torg/psionics/catalogue';
import { advance, maintain } from '#rules/torg/psionics/upkeep';
import { bonusOf, levelOf, rollBonus } from '#rules/torg/roll';
import { periodOf, valueOfMeasure } from '#rules/torg/time';
import { checks, power, psychic, strains, world } from '#test/support/torg-rules.ts';

const probe = power('Probe', 15, 5);
const PROBE = { power: 'Probe' };

describe('dice and charts', () => {
  test('the bonus chart runs from -12 to +7, then adds one for every five', () => {
    const dice = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 25, 26, 30, 31];
    expect(dice.map(bonusOf)).toEqual([
      -12, -10, -8, -8, -5, -5, -2, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 9, 10,
    ]);
  });

  test('the margin gives the success level', () => {
    expect([-1, 0, 1, 2, 3, 6, 7, 11, 12].map(levelOf)).toEqual([
      undefined,
      'Minimal',
      'Average',
      'Average',
      'Good',
      'Good',
      'Superior',
      'Superior',
      'Spectacular',
    ]);
  });

  test.each([
    ['a skilled hero rolls again on 10 and 20', false, false, [20, 10, 3], 33],
    ['an unskilled hero rolls again on 10 only', false, true, [10, 20], 30],
    ['an Ord rolls again on 10 only', true, false, [10, 20], 30],
    ['an unskilled Ord never rolls again', true, true, [10], 10],
  ])('%s', (_, ord, unskilled, faces, die) => {
    expect(rollBonus({ sheet: psychic({ ord }), ...world(faces) }, 'check', !unskilled).die).toBe(die);
  });

  test('an added die counts as at least 10, and rolls again only on a natural 10 or 20', () => {
    const result = {
      sheet: psychic({ possibilities: 1 }),
      ...world([7, 4, 10, 2], {}, { check: ['possibility', 'card'] }),
    };
    expect(rollBonus(result, 'check').die).toBe(7 + 10 + 12);
    expect(result.sheet.possibilities).toBe(0);
  });

  test('a measure rounds up to the next time value', () => {
    expect([1, 2, 10, 11, 40, 60, 61, 3600, 86_400].map(valueOfMeasure)).toEqual([0, 2, 5, 6, 8, 9, 10, 18, 25]);
  });

  test('a period is whole rounds, with an exact hour and day', () => {
    expect([0, 5, 6, 7, 8, 9, 18, 25].map(periodOf)).toEqual([1, 1, 2, 3, 4, 6, 360, 8640]);
  });

  test.each([
    ['12', { plus: 12 }],
    ['Effect', { basis: 'effect', plus: 0 }],
    [' effect value + 3 ', { basis: 'effect', plus: 3 }],
    ['range−2', { basis: 'range', plus: -2 }],
    ['range  value+12', { basis: 'range', plus: 12 }],
  ])('the strain %s is understood', (text, strain) => expect(parseStrain(text)).toEqual(strain));
});

describe('activating', () => {
  test('psionics cannot be used without manipulation', () => {
    expect(() => activate(psychic({ manipulation: undefined }, probe), PROBE, world())).toThrow(/unskilled/);
  });

  test('the total must exceed the DN, unless the table lets ties succeed', () => {
    expect(checks(activate(psychic({}, probe), PROBE, world([13])))).toMatchObject([{ total: 15, success: false }]);
    expect(checks(activate(psychic({}, probe), PROBE, world([13], { ties: 'succeed' })))).toMatchObject([
      { success: true },
    ]);
  });

  test('a success is in use within the same round, and a failure causes no strain', () => {
    const success = activate(psychic({}, probe), PROBE, world([15]));
    expect(success.sheet).toMatchObject({ time: 10, active: [{ state: 'in-use' }] });
    expect(strains(success)).toHaveLength(1);
    expect(activate(psychic({}, probe), PROBE, world([2]))).toMatchObject({
      sheet: { time: 10, active: [] },
      events: [{ type: 'check' }],
    });
  });

  test('the axiom gap moves the DN: Tech for Kinesis, Social for the rest', () => {
    const difficulty = (name) =>
      checks(activate(psychic({ social: 23, tech: 15 }, ...CATALOGUE), { power: name, hold: true }, world([1])))[0]
        .difficulty;
    expect([difficulty('Levitation'), difficulty('Awareness'), difficulty('Alignment Discovery')]).toEqual([
      23, 14, 14,
    ]);
  });

  test.each([
    ['Telepathy', 15],
    ['Probe', 16],
    ['Kinesis', 14],
  ])('a specialization in %s gives a total of %i', (specialization, total) => {
    const sheet = psychic({ specialization }, { ...probe, groups: ['Telepathy'] });
    expect(checks(activate(sheet, { ...PROBE, hold: true }, world([11])))[0].total).toBe(total);
  });

  test('a blank number is asked for, never made up', () => {
    expect(() => activate(psychic({}, ...CATALOGUE), { power: 'Empathy' }, world())).toThrow(
      'needs its DN and its strain',
    );
    expect(() => activate(psychic({}, ...CATALOGUE), { power: 'Awareness' }, world())).toThrow(
      'needs its effect value',
    );
  });

  test('the use is judged on the same roll, where a tie succeeds, and the modifier goes to the activation', () => {
    const result = activate(
      psychic({}, probe),
      { ...PROBE, use: { label: 'DN', value: 19 }, modifier: 1 },
      world([18]),
    );
    expect(checks(result)).toMatchObject([
      { difficulty: 16 },
      { kind: 'use', difficulty: 19, total: 19, level: 'Minimal' },
    ]);
  });

  test('an active power makes only the use roll, which takes the modifier and starts no new period', () => {
    const { sheet } = activate(psychic({}, { ...probe, duration: 9 }), PROBE, world([15]));
    const result = activate(sheet, { ...PROBE, use: { label: 'DN', value: 10 }, modifier: 3 }, world([11]));
    expect(result.events).toMatchObject([{ kind: 'use', difficulty: 13 }]);
    expect(result.sheet.active[0].dueIn).toBe(4);
  });
});

describe('concentration', () => {
  const concentrating = (attempt, faces, fields = {}, settings = {}) =>
    activate(psychic(fields, probe), { ...PROBE, hold: true, ...attempt }, world(faces, settings));

  test('a minute takes DN 15 to 11 by the rule, and to 10 as in the example', () => {
    expect(checks(concentrating({ concentrate: 6 }, [1]))[0].difficulty).toBe(11);
    expect(checks(concentrating({ concentrate: 6 }, [1], {}, { concentration: '4' }))[0].difficulty).toBe(10);
  });

  test('an hour stops at half the DN rounded up, 8, and modifiers come after', () => {
    const result = concentrating({ concentrate: 360, modifier: 2 }, [1]);
    expect(checks(result)[0]).toMatchObject({ difficulty: 10, round: 360 });
    expect(result.sheet.time).toBe(3600);
  });

  test('one round is no extra time, under either setting', () => {
    expect(checks(concentrating({ concentrate: 1 }, [1], {}, { concentration: '4' }))[0].difficulty).toBe(15);
  });

  test('the time spent recovers the penalty', () => {
    expect(concentrating({ concentrate: 13 }, [15], { penalty: 3 }).sheet.penalty).toBe(1);
  });

  test('a failed willpower check, on Mind without the skill, loses the whole discount', () => {
    expect(checks(concentrating({ concentrate: 6, distraction: 18 }, [20, 1]))).toMatchObject([
      { kind: 'willpower', total: 17, success: false },
      { difficulty: 15 },
    ]);
  });

  test('meditation ignores a light distraction, and eases combat from 15 to 12', () => {
    const monk = { meditation: true, willpower: 12 };
    expect(checks(concentrating({ concentrate: 6, distraction: 8 }, [1], monk))).toMatchObject([{ difficulty: 11 }]);
    expect(checks(concentrating({ concentrate: 6, distraction: 15 }, [11, 1], monk))).toMatchObject([
      { difficulty: 12, success: true },
      { difficulty: 11 },
    ]);
  });
});

describe('held powers', () => {
  const held = (fields = {}) => activate(psychic(fields, probe), { ...PROBE, hold: true }, world([19])).sheet;

  test('each new minute needs a check, with no strain, and a failure ends the power', () => {
    const result = advance(held(), 18, world([15, 13]));
    expect(result.events).toMatchObject([
      { kind: 'keep-ready', round: 7, success: true },
      { round: 13, success: false },
      { cause: 'lapsed' },
    ]);
    expect(result.sheet).toMatchObject({ time: 190, active: [] });
  });

  test('a check that cannot fail is not rolled, even for a year', () => {
    expect(advance(held({ manipulation: 28 }), 365 * 8640, world())).toMatchObject({
      events: [],
      sheet: { active: [{ dueIn: 5 }] },
    });
  });

  test('a power in use needs no check, and holding it again starts a new minute at no cost in time', () => {
    const used = maintain(held({ resistance: 30 }), { action: 'use', rounds: 12 }, world());
    expect(checks(used)).toEqual([]);
    expect(maintain(used.sheet, { action: 'hold' }, world()).sheet).toMatchObject({
      time: 130,
      active: [{ state: 'held', dueIn: 6 }],
    });
  });

  test('"next" runs through the next check', () => {
    expect(maintain(held(), { rounds: 'next' }, world([15])).sheet.time).toBe(70);
  });
});

describe('an attempt', () => {
  const bolt = power('Bolt', 5, 5, { damage: 'physical' });
  const blank = { name: 'Blank', groups: [], difficulty: 5 };
  const sheet = psychic({}, probe, bolt, blank);
  const active = { ...sheet, active: [{ name: 'Probe', state: 'in-use', dueIn: 0 }] };

  test.each([
    [sheet, { ...PROBE, distraction: 5 }, /only threatens concentration/],
    [sheet, { ...PROBE, hold: true, use: { label: 'DN', value: 5 } }, /not used yet/],
    [sheet, { power: 'Bolt' }, /needs its effect value\. Give effect:\./],
    [sheet, { power: 'Blank' }, /needs its strain\. Give strain: with \/power torg/],
    [sheet, { power: 'Nothing' }, /not on the sheet/],
    [active, { ...PROBE, hold: true }, /already active/],
    [active, { ...PROBE, concentrate: 6 }, /only eases activation/],
  ])('%# is refused', (before, attempt, reason) => expect(() => activate(before, attempt, world())).toThrow(reason));

  test.each(['Bolt', 'Blank'])('to hold %s needs only its DN', (name) => {
    expect(activate(sheet, { power: name, hold: true }, world([15])).sheet.active).toEqual([
      { name, state: 'held', dueIn: 5 },
    ]);
  });

  test('on an active power with no DN rolls nothing', () => {
    expect(activate(active, PROBE, world()).events).toMatchObject([{ type: 'strain' }]);
  });

  test('is not made by one whom strain knocks out while concentrating, though the time passes', () => {
    const strained = psychic(
      { letGo: 'never', active: [{ name: 'Storm', state: 'in-use', dueIn: 0 }] },
      probe,
      power('Storm', 5, 30),
    );
    const result = activate(strained, { ...PROBE, concentrate: 3 }, world());
    expect([checks(result), result.sheet.time]).toEqual([[], 30]);
  });

  test.each([
    [{ meditation: true }, 14, [], []],
    [{ meditation: true }, 20, [11], [17]],
    [{ skills: [{ name: 'meditation', value: 9 }] }, 14, [], []],
    [{ willpower: 12 }, 5, [20, 1], [5]],
  ])('by %j, with a distraction of %i, rolls %j for willpower', (fields, distraction, faces, difficulties) => {
    const result = activate(psychic(fields, probe), { ...PROBE, concentrate: 6, distraction }, world([...faces, 1]));
    expect(
      checks(result)
        .slice(0, -1)
        .map(({ difficulty }) => difficulty),
    ).toEqual(difficulties);
  });
});

describe('keeping powers ready', () => {
  const holding = (fields, ...names) =>
    psychic(
      { active: names.map((name) => ({ name, state: 'held', dueIn: 0 })), ...fields },
      probe,
      power('Other', 15, 5),
    );

  test.each([
    [27, 'fail', [1], 0],
    [27, 'succeed', [], 1],
    [26, 'succeed', [1], 0],
    [14, 'succeed', [13], 1],
  ])('at skill %i, where ties %s, rolls %j and keeps %i', (manipulation, ties, faces, kept) => {
    expect(advance(holding({ manipulation }, 'Probe'), 1, world(faces, { ties })).sheet.active).toHaveLength(kept);
  });

  test('goes from the oldest, on one die', () => {
    expect(checks(advance(holding({}, 'Other', 'Probe'), 1, world([17])))).toMatchObject([
      { power: 'Other', difficulty: 17, success: true },
      { power: 'Probe', difficulty: 19, success: false },
    ]);
  });

  test('gains nothing from the concentration that activated the power', () => {
    const { sheet } = activate(psychic({}, probe), { ...PROBE, hold: true, concentrate: 6 }, world([11]));
    expect(checks(advance(sheet, 6, world([19])))).toMatchObject([{ difficulty: 15 }]);
  });
});

describe('maintaining', () => {
  const lift = { ...power('Lift', 5, 0), strain: { basis: 'effect', plus: 1 }, effect: 3 };
  const using = (...powers) =>
    psychic(
      { resistance: 30, active: powers.map(({ name }) => ({ name, state: 'in-use', dueIn: 0, target: 7 })) },
      ...powers,
    );

  test.each([
    [{}, 10],
    [{ action: 'use' }, 10],
    [{ action: 'hold' }, 0],
    [{ letGo: 'harm' }, 0],
    [{ letGo: 'harm', action: 'use' }, 10],
    [{ letGo: 'harm', effect: 4 }, 10],
  ])('with %j takes %i seconds', (upkeep, time) =>
    expect(maintain(using(lift), upkeep, world()).sheet.time).toBe(time),
  );

  test('needs an active power, except to give a standing order', () => {
    expect(() => maintain(using(), {}, world())).toThrow(/No power is active/);
    expect(maintain(using(), { letGo: 'never', rounds: 'next' }, world()).sheet).toMatchObject({
      letGo: 'never',
      time: 0,
    });
  });

  test('gives an effect to the one power whose strain depends on it, or asks which', () => {
    expect(strains(maintain(using(probe, lift), { effect: 9 }, world()))).toMatchObject([{ rating: 9 + 1 + 2 + 1 }]);
    expect(maintain(using(probe), { effect: 9 }, world()).sheet.powers[0].effect).toBe(9);
    expect(() => maintain(using(lift, { ...lift, name: 'Push' }), { effect: 9 }, world())).toThrow(/which power/);
    expect(() => maintain(using(probe, power('Other', 5, 5)), { effect: 9 }, world())).toThrow(/which power/);
  });

  test('holds only the named power, which forgets its target, and does not restart a held power’s minute', () => {
    const { sheet } = maintain(using(probe, lift), { action: 'hold', power: 'Lift' }, world());
    expect(sheet.active).toEqual([
      { name: 'Probe', state: 'in-use', dueIn: 0, target: 7 },
      { name: 'Lift', state: 'held', dueIn: 6 },
    ]);
    const later = maintain(sheet, { rounds: 2 }, world()).sheet;
    expect(maintain(later, { action: 'hold', power: 'Lift' }, world()).sheet.active[1].dueIn).toBe(4);
  });
});
