import { describe, expect, test } from 'vitest';
import { broadSkill, CATALOGUE } from '#rules/alternity/disciplines';
import { learnPower } from '#rules/alternity/learn';
import { mostLastResorts } from '#rules/alternity/pools';
import { activate, costOf } from '#rules/alternity/psionics/activate';
import { resist } from '#rules/alternity/psionics/resist';
import { advance } from '#rules/alternity/psionics/time-passing';
import { resistanceWith } from '#rules/alternity/resistance';
import { maxPpOf } from '#rules/alternity/sheet';
import { degreeOf, situationAt } from '#rules/alternity/steps';
import { sum } from '#rules/working';
import { attempt, checks, mindwalker, skill } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';

describe('checks', () => {
  test('each step has its situation die', () => {
    const dice = [-7, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 7]
      .map(situationAt)
      .map(({ sign, count, sides }) => `${sign * count}d${sides}`);
    expect(dice).toEqual([
      '-1d20',
      '-1d20',
      '-1d12',
      '-1d8',
      '-1d6',
      '-1d4',
      '1d4',
      '1d6',
      '1d8',
      '1d12',
      '1d20',
      '3d20',
    ]);
  });

  test('the score, half and a quarter of it, rounded down, part the degrees', () => {
    expect([3, 4, 7, 8, 15, 16].map((total) => degreeOf(15, 0, total, total))).toEqual([
      'amazing',
      'good',
      'good',
      'ordinary',
      'ordinary',
      'failure',
    ]);
  });

  test('a control die of 20 is a Critical Failure, and a 1 saves a failure below step +5', () => {
    expect([degreeOf(30, -5, 20, 1), degreeOf(5, 4, 1, 13), degreeOf(5, 5, 1, 13)]).toEqual([
      'critical-failure',
      'ordinary',
      'failure',
    ]);
  });

  test('a specialty scores ability + rank; through the broad skill it is the ability at +1 step', () => {
    const sheet = mindwalker({ intelligence: 13 });
    expect(checks(attempt(sheet, 'Psychometry', 'd20:9'))).toMatchObject([{ score: 15, step: 0 }]);
    expect(checks(activate(sheet, { power: skill('Psychometry', 0) }, scripted('d20:9 d4:2')))).toMatchObject([
      { score: 13, step: 1, total: 11 },
    ]);
  });

  test('fatigue adds steps, and focus takes one off for a mindwalker alone', () => {
    expect(checks(attempt(mindwalker({ fatigue: 3, focus: 'ESP' }), 'Psychometry', 'd20:5 d6:1'))[0].step).toBe(2);
    expect(checks(attempt(mindwalker({ profession: 'talent', focus: 'ESP' }), 'Psychometry', 'd20:5'))[0].step).toBe(0);
  });

  test('a skill needs its broad skill, and a trained-only one a rank', () => {
    expect(() => attempt(mindwalker({ disciplines: [] }), 'Contact', '')).toThrow(/needs its broad skill/);
    expect(() => activate(mindwalker(), { power: skill('Heal', 0) }, scripted())).toThrow(/trained only/);
  });

  test('a Last Resort lifts one degree, and the cost follows', () => {
    const result = activate(
      mindwalker({ lastResort: 1 }),
      { power: skill('Contact') },
      scripted('d20:20', { activation: ['last-resort'] }),
    );
    expect(result).toMatchObject({ sheet: { pp: 9, lastResort: 0 }, events: [{ degree: 'failure' }, { cost: 1 }] });
    expect([7, 8, 10, 11, 13, 15].map((personality) => mostLastResorts(mindwalker({ personality }), '1998'))).toEqual([
      0, 1, 1, 2, 3, 4,
    ]);
  });
});

describe('energy points', () => {
  test.each([
    [{ profession: 'mindwalker' }, 11],
    [{ profession: 'talent' }, 6],
    [{ profession: 'none' }, 0],
    [{ profession: 'mindwalker', species: 'fraal' }, 16],
    [{ profession: 'talent', species: 'fraal' }, 11],
    [{ profession: 'none', maxPp: 3 }, 3],
  ])('with Will 11, %j has %i', (fields, most) => expect(maxPpOf({ will: 11, ...fields })).toBe(most));

  test.each([
    ['Contact', [1, 1, 2, 3]],
    ['Precognition', [2, 2, 4, 6]],
    ['Sensitivity', [2, 2, 2, 3]],
  ])('%s costs %j for a success, a failure, the broad skill and a Critical Failure', (name, costs) => {
    expect([
      costOf(skill(name), 'good'),
      costOf(skill(name), 'failure'),
      costOf(skill(name, 0), 'good'),
      costOf(skill(name), 'critical-failure'),
    ]).toEqual(costs);
  });

  test('a shortfall is fatigue, which spares the roll that caused it, and the power still works', () => {
    const result = activate(mindwalker({ pp: 1 }), { power: skill('Contact', 0) }, scripted('d20:5 d4:1'));
    expect(result.sheet).toMatchObject({ pp: 0, fatigue: 1, time: 0, active: [{ name: 'Contact' }] });
    expect(() => attempt(result.sheet, 'Contact', '')).toThrow(/no energy points/);
  });
});

describe('targets and sight', () => {
  test.each(['aaa', '1998'])('in %s, Will and Resolve-mental set the passive steps', (edition) => {
    const passiveSteps = (fields) => resistanceWith('will', mindwalker(fields), edition);
    expect(
      [4, 5, 6, 7, 10, 11, 13, 15, 17, 19, 25].map((will) => sum(passiveSteps({ will, resolveMental: 0 }))),
    ).toEqual([-2, -1, -1, 0, 0, 1, 2, 3, 4, 5, 5]);
    expect([3, 4, 8, 12].map((resolveMental) => sum(passiveSteps({ will: 10, resolveMental })))).toEqual([0, 1, 2, 3]);
  });

  test('an unwilling target adds them, and a willing one does not', () => {
    const target = { id: 2, sheet: mindwalker({ will: 13, resolveMental: 4 }) };
    expect(checks(attempt(mindwalker(), 'Suggest', 'd20:2 d8:8', { targets: [target] }))[0]).toMatchObject({
      step: 3,
      total: 10,
    });
    expect(checks(attempt(mindwalker(), 'Suggest', 'd20:2', { targets: [{ ...target, willing: true }] }))[0].step).toBe(
      0,
    );
  });

  test('a failed Awareness check costs nothing and breaks no rest, and no sight is refused', () => {
    const sheet = mindwalker({ rested: 40, intuition: 1 });
    expect(attempt(sheet, 'Suggest', 'd20:12', { sight: 'intuition' })).toMatchObject({
      sheet,
      events: [{ kind: 'sight', score: 11, degree: 'failure' }],
    });
    expect(checks(attempt(sheet, 'Suggest', 'd20:3 d4:1 d20:4', { sight: 'perception' }))).toMatchObject([
      { score: 10, step: 1 },
      { kind: 'activation' },
    ]);
    expect(() => attempt(sheet, 'Suggest', '', { sight: 'none' })).toThrow(/line of sight/);
  });

  test('a better Contact is harder to throw off', () => {
    const run = { sheet: mindwalker(), events: [], ...scripted('d20:5 d8:8') };
    expect([resist(run, { degree: 'amazing' }), run.events]).toMatchObject([false, [{ score: 12, step: 3 }]]);
  });
});

describe('particular powers', () => {
  test('the five disciplines have their 53 powers', () => {
    expect(CATALOGUE).toHaveLength(53);
    expect(CATALOGUE.filter(({ visual }) => visual).map(({ name }) => name)).toEqual([
      'Empathy',
      'Mind Reading',
      'Empathic Projection',
      'Illusion',
      'Mind Blast',
      'Mind Wipe',
      'Subdual',
      'Suggest',
      'Thought Worm',
      'Tire',
    ]);
  });

  test('Precognition is at +3 steps', () =>
    expect(checks(attempt(mindwalker(), 'Precognition', 'd20:5 d8:1'))[0].step).toBe(3));

  test('Levitation adds a step to other powers while it runs, but not to itself', () => {
    const { sheet } = attempt(mindwalker(), 'Levitation', 'd20:9');
    expect(checks(attempt(sheet, 'Contact', 'd20:9 d4:1'))[0].step).toBe(1);
    expect(checks(attempt(sheet, 'Levitation', 'd20:9'))[0].step).toBe(0);
  });

  test('Heal allows one try an hour, even a failed one', () => {
    const sheet = { ...attempt(mindwalker(), 'Heal', 'd20:19').sheet, autoRecover: false };
    expect(() => attempt(advance(sheet, 299, scripted()).sheet, 'Heal', '')).toThrow(/one try an hour/);
    expect(attempt(advance(sheet, 300, scripted()).sheet, 'Heal', 'd20:9').check.degree).toBe('ordinary');
  });

  test('a Mind Shield lasts d4+4 hours for nothing, and hinders its listed powers', () => {
    const { sheet } = attempt(mindwalker(), 'Mind Shield', 'd20:5 d4:2');
    expect(advance({ ...sheet, autoRecover: false }, 6 * 300, scripted())).toMatchObject({
      sheet: { pp: 9 },
      events: [{ cause: 'faded' }],
    });
    const target = { id: 2, sheet };
    expect(checks(attempt(mindwalker(), 'Mind Blast', 'd20:5 d6:1', { targets: [target] }))[0].step).toBe(2);
    expect(checks(attempt(mindwalker(), 'Pyrokinetics', 'd20:5', { targets: [target] }))[0].step).toBe(0);
  });
});

describe('learning', () => {
  const learn = (sheet, power) => learnPower(sheet, power, '1998');
  const student = (fields = {}) => mindwalker({ disciplines: ['Telepathy'], skillPoints: 30, ...fields });

  test('a rank costs the price plus the rank held, and a talent pays one more', () => {
    expect([0, 1, 5].map((rank) => sum(learn(student(), skill('Contact', rank)).price))).toEqual([3, 4, 8]);
    expect(learn(student({ profession: 'talent' }), broadSkill('Psychoportation')).sheet).toMatchObject({
      skillPoints: 22,
      disciplines: ['Telepathy', 'Psychoportation'],
    });
  });

  test.each([
    [student(), skill('Heal', 0), /broad skill comes first/],
    [student(), skill('Contact', 12), /highest/],
    [student({ skillPoints: 2 }), skill('Contact', 0), /is 3, and the sheet has 2/],
    [student({ profession: 'none' }), skill('Contact', 0), /mindwalker or a talent/],
  ])('an illegal purchase names its rule (%#)', (sheet, power, reason) =>
    expect(() => learn(sheet, power)).toThrow(reason),
  );
});
