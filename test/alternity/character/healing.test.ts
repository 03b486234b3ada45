import { describe, expect, test } from 'vitest';
import { healthOf, restore } from '#rules/alternity/character/durability';
import { endScene, medicineOf, needsHealing, risksDeath, treat } from '#rules/alternity/character/healing';
import { takeHit } from '#rules/alternity/character/hit';
import { advance, recover } from '#rules/alternity/psionics/time-passing';
import { runOnCopy } from '#rules/alternity/run';
import { ratingsOf } from '#rules/alternity/sheet';
import { adjust, fresh, revise } from '#rules/alternity/sheet-edits';
import { DAY, HOUR, SCENE, WEEK } from '#rules/alternity/time';
import { attempt, checks, mindwalker } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';
import { alternityGame } from '#test/support/table.ts';

const resultOf = (fields, rule, script) => runOnCopy(mindwalker(fields), scripted(script), rule);
const treated = (fields, name, degree, track) => resultOf(fields, (run) => treat(run, medicineOf(name), degree, track));
const types = ({ events }) => events.map(({ type }) => type);

/** Unlike `toMatchObject`, this lets an absent field match `undefined`. */
function expectFields(sheet, fields) {
  expect(Object.fromEntries(Object.keys(fields).map((field) => [field, sheet[field]]))).toEqual(fields);
}

test('the mortal and fatigue tracks are half of Constitution, rounded up, unless the sheet has its own', () => {
  expect(ratingsOf({ constitution: 9 })).toEqual({ stun: 9, wounds: 9, mortal: 5, fatigue: 5 });
  expect(ratingsOf({ constitution: 9, durability: [4, 3, 2, 1] })).toEqual({
    stun: 4,
    wounds: 3,
    mortal: 2,
    fatigue: 1,
  });
});

test.each([
  [{}, 'unhurt'],
  [{ stun: 5 }, 'hurt'],
  [{ wounds: 5 }, 'hurt'],
  [{ fatigue: 2 }, 'hurt'],
  [{ stun: 6 }, 'badly hurt'],
  [{ wounds: 6 }, 'badly hurt'],
  [{ fatigue: 3 }, 'badly hurt'],
  [{ mortal: 1 }, 'badly hurt'],
  [{ unconscious: true }, 'down'],
])('a character with %j is %s', (fields, health) => expect(healthOf(mindwalker(fields))).toBe(health));

describe('medicine', () => {
  const OUT = { stun: 10, wounds: 3, unconscious: true };

  test.each([
    ['first aid', { stun: 5 }, undefined, [3, 2, 1]],
    ['first aid', OUT, undefined, [9, 8, 7]],
    ['first aid', { stun: 5, wounds: 3 }, 'stun', [3, 2, 1]],
    ['first aid', OUT, 'wounds', [10, 10, 10]],
    ['treatment', { stun: 5 }, undefined, [3, 2, 1]],
    ['treatment', OUT, undefined, [8, 7, 6]],
    ['surgery', OUT, undefined, [10, 10, 10]],
  ])('%s on %j, aimed at %s, leaves %j stun by degree', (name, fields, track, stun) =>
    expect(['ordinary', 'good', 'amazing'].map((degree) => treated(fields, name, degree, track).sheet.stun)).toEqual(
      stun,
    ),
  );

  test.each([
    ['surgery', 'critical-failure', { wounds: 3 }, { wounds: 3, mortal: 1, dyingIn: HOUR }],
    ['surgery', 'critical-failure', { mortal: 1, dyingIn: 7 }, { mortal: 2, dyingIn: 7 }],
    ['surgery', 'critical-failure', { mortal: 1, sceneEndsIn: 7 }, { mortal: 2, dyingIn: undefined }],
    ['surgery', 'critical-failure', { mortal: 4 }, { mortal: 5, unconscious: true, dyingIn: undefined }],
    [
      'surgery',
      'failure',
      { mortal: 1 },
      { mortal: 1, firstAid: undefined, waits: [{ name: 'Surgery', dueIn: HOUR }] },
    ],
    ['surgery', 'good', { mortal: 2, dyingIn: 7 }, { mortal: 1, dyingIn: DAY, treated: undefined }],
    ['surgery', 'good', { mortal: 1, dyingIn: 7, firstAid: true }, { dyingIn: undefined, firstAid: undefined }],
    ['first aid', 'critical-failure', { wounds: 3 }, { wounds: 3, mortal: 0, treated: undefined, waits: [] }],
    ['first aid', 'good', { wounds: 3 }, { wounds: 2, treated: true, firstAid: undefined }],
    ['first aid', 'good', { mortal: 1, dyingIn: 7, firstAid: true }, { dyingIn: 7 }],
    ['first aid', 'good', { mortal: 1, sceneEndsIn: 7 }, { firstAid: true, dyingIn: undefined }],
  ])('%s, %s, on %j leaves %j', (name, degree, fields, left) =>
    expectFields(treated(fields, name, degree).sheet, left),
  );

  test('botched surgery starts the rolls for dying an hour later', () => {
    const { sheet } = treated({ wounds: 2 }, 'surgery', 'critical-failure');
    expect(checks(advance(sheet, HOUR - 1, scripted()))).toEqual([]);
    expect(checks(advance(sheet, HOUR, scripted('d20:2 d6:1')))).toMatchObject([{ kind: 'dying' }]);
  });

  test('is named by four letters or more', () =>
    expect(['sur', 'surg', 'Knowledge-first aid', 'climb'].map((name) => medicineOf(name)?.name)).toEqual([
      undefined,
      'Surgery',
      'First aid',
      undefined,
    ]));

  test('after a success, neither first aid nor treatment is allowed until there is new damage', () => {
    const { play, refuse } = alternityGame();
    const tend = (skill, face) => `@ana /check skill:${skill} target:Kell dice:${face} 1`;
    expect(refuse(tend('first aid', 2))).toMatch(/nothing that first aid would heal/);
    play('/damage character:Kell amount:4w', tend('first aid', 19), tend('first aid', 2));
    for (const skill of ['first aid', 'treatment']) expect(refuse(tend(skill, 2))).toMatch(/have been treated/);
    play(tend('surgery', 19));
    expect(refuse(tend('surgery', 2))).toMatch(/once an hour/);
    expect(play('/damage character:Kell amount:1s', tend('treatment', 2)).characters.Kell.wounds).toBe(1);
    expect(play('/time for:1h', tend('surgery', 2)).characters.Kell.wounds).toBe(0);
  });

  test('of several healers, those after the first success do not roll, and only one may operate', () => {
    const { play, refuse } = alternityGame();
    play('/damage character:Guard amount:4w');
    expect(refuse('/check character:Ilse, Kell skill:surgery target:Guard')).toMatch(/Name one character/);
    const result = play('/check character:Ilse, Kell skill:first aid target:Guard dice:2 1');
    expect([checks(result).length, result.characters.Guard.wounds]).toEqual([1, 3]);
  });

  test('can be given to oneself, and only first aid and treatment take use:', () => {
    const { play, refuse } = alternityGame();
    play('/damage character:Ilse amount:4w');
    expect(refuse('@ana /check skill:surgery target:Ilse use:stun')).toMatch(/use: is for first aid/);
    const result = play('@ana /check skill:first aid target:Ilse use:stun dice:9 1');
    expect(result.characters.Ilse).toMatchObject({ stun: 0, wounds: 4 });
    expect(result.buttons).not.toContain('Wounds');
  });
});

describe('the scene’s end', () => {
  test.each([
    [{ stun: 4 }, '', { stun: 0, fatigue: 0 }],
    [{ stun: 4, sceneEndsIn: undefined }, '', { stun: 4 }],
    [{ knockedOut: true, unconscious: true }, '', { knockedOut: undefined, unconscious: false }],
    [{ bloodied: true }, 'd20:9 d4:1', { fatigue: 0, bloodied: undefined }],
    [{ bloodied: true }, 'd20:10 d4:1', { fatigue: 1 }],
    [{ bloodied: true }, 'd20:20 d4:1', { fatigue: 2 }],
    [{ mortal: 1 }, 'd20:9 d6:1', { mortal: 1, dyingIn: HOUR }],
    [{ mortal: 1, firstAid: true }, 'd20:10 d6:1', { mortal: 2, dyingIn: DAY }],
    [{ mortal: 4, bloodied: true }, 'd20:19 d20:1', { mortal: 5, fatigue: 0, dyingIn: undefined }],
    [{ mortal: 5, stun: 4, bloodied: true, unconscious: true }, '', { stun: 4, sceneEndsIn: undefined }],
  ])('with %j, on “%s”, leaves %j', (fields, script, left) =>
    expectFields(resultOf({ sceneEndsIn: 1, ...fields }, endScene, script).sheet, left),
  );

  test('is told only if it clears stun or a knockout', () => {
    const told = (fields) => types(resultOf({ sceneEndsIn: 1, ...fields }, endScene));
    expect([{}, { stun: 1 }, { knockedOut: true, unconscious: true }].map(told)).toEqual([
      [],
      ['scene-end'],
      ['scene-end', 'woke'],
    ]);
  });

  test.each([
    ['1s', { sceneEndsIn: SCENE, dyingIn: undefined, bloodied: undefined, firstAid: true, treated: undefined }],
    ['1w', { bloodied: true, firstAid: true }],
    ['1m', { bloodied: true, firstAid: undefined }],
    ['0s', { sceneEndsIn: undefined, dyingIn: 7, treated: true }],
    ['1f', { sceneEndsIn: undefined, dyingIn: 7, treated: true }],
  ])('after a hit of %s on a tended patient, stands at %j', (formula, left) => {
    const patient = { mortal: 1, dyingIn: 7, firstAid: true, treated: true };
    expectFields(resultOf(patient, (run) => takeHit(run, { formula })).sheet, left);
  });

  test.each([
    [{ mortal: 1, dyingIn: 5 }, 4, true, false],
    [{ mortal: 1, dyingIn: 5 }, 5, false, true],
    [{ mortal: 1, sceneEndsIn: 5 }, 4, false, false],
    [{ mortal: 1, sceneEndsIn: 5 }, 5, false, true],
    [{ mortal: 1, sceneEndsIn: 5 }, 1, true, true],
    [{ sceneEndsIn: 5 }, 5, true, false],
    [{ mortal: 5, sceneEndsIn: 5 }, 5, true, false],
  ])('with %j, %i rounds (resting: %s) bring a roll for dying: %s', (fields, rounds, resting, risky) =>
    expect(risksDeath({ sheet: mindwalker(fields) }, rounds, resting)).toBe(risky),
  );
});

test('wounds need a whole week of rest, which starts again after each check and once they are healed', () => {
  expect(recover(mindwalker({ wounds: 5 }), 2 * WEEK, true, scripted('d20:19 d20:19')).sheet.wounds).toBe(3);
  expect(recover(mindwalker({ wounds: 5 }), WEEK, false, scripted()).sheet.wounds).toBe(5);
  const healed = (wounds) =>
    resultOf({ wounds: 2, convalesced: 9 }, (run) => restore(run, { wounds })).sheet.convalesced;
  expect([1, 2].map(healed)).toEqual([9, undefined]);
});

test('the dead are not healed, and do not recover', () => {
  const dead = { mortal: 5, wounds: 3, fatigue: 1, pp: 0, unconscious: true };
  expect(resultOf(dead, (run) => restore(run, { mortal: 1, wounds: 1 })).sheet).toMatchObject(dead);
  expect(recover(mindwalker(dead), 2 * WEEK, true, scripted()).sheet).toMatchObject(dead);
});

describe('numbers that are set by hand', () => {
  test.each([
    [{}, { stun: 1 }, { sceneEndsIn: SCENE }],
    [{}, { mortal: 1 }, { sceneEndsIn: SCENE }],
    [{ treated: true }, { wounds: 1 }, { sceneEndsIn: undefined, treated: undefined }],
    [{ treated: true }, { stun: 1 }, { treated: undefined }],
    [{ treated: true }, { mortal: 1 }, { treated: undefined }],
    [
      { stun: 2, mortal: 2, treated: true },
      { stun: 2, mortal: 1 },
      { sceneEndsIn: undefined, treated: true },
    ],
    [{ mortal: 5, unconscious: true }, { mortal: 4 }, { sceneEndsIn: SCENE, unconscious: false }],
    [{ knockedOut: true, unconscious: true }, { stun: 0 }, { unconscious: false }],
    [{ knockedOut: true, unconscious: true }, { wounds: 0 }, { unconscious: true }],
    [{ mortal: 1, dyingIn: 7 }, { firstAid: true }, { firstAid: true, dyingIn: DAY }],
    [{ mortal: 1, dyingIn: DAY, firstAid: true }, { firstAid: false }, { firstAid: undefined, dyingIn: HOUR }],
    [{ mortal: 1, dyingIn: 7, firstAid: true }, { firstAid: false }, { dyingIn: 7 }],
    [{ fatigue: 5, collapseIn: 2 }, { fatigue: 4 }, { fatigue: 4, collapseIn: undefined }],
    [{ fatigue: 5, collapseIn: 2 }, { pp: 10 }, { fatigue: 5, collapseIn: 2 }],
    [{}, { wounds: 10 }, { unconscious: true }],
  ])('on %j, %j leaves %j', (fields, changes, left) =>
    expectFields(adjust(mindwalker(fields), changes, scripted()).sheet, left),
  );

  test.each([
    [{ pp: 11 }, /holds 10 points/],
    [{ stun: 11 }, /stun:10/],
    [{ fatigue: 6 }, /fatigue:5/],
    [{ firstAid: true }, /only for the dying/],
  ])('%j is refused', (changes, reason) => expect(() => adjust(mindwalker(), changes, scripted())).toThrow(reason));

  test('report a death once', () => {
    const killed = adjust(mindwalker(), { mortal: 5 }, scripted());
    const shrunk = revise(mindwalker({ mortal: 4 }), { constitution: 8 });
    const again = [adjust(killed.sheet, { stun: 1 }, scripted()), revise(shrunk.sheet, { will: 9 })];
    expect([killed, shrunk, ...again].map(types)).toEqual([['died'], ['died'], [], []]);
    expectFields(revise(shrunk.sheet, { constitution: 10 }).sheet, { unconscious: false, sceneEndsIn: SCENE });
  });

  test('keep a full pool full, and give back cut points only if none was spent meanwhile', () => {
    const withWill = (sheet, will) => revise(sheet, { will }).sheet;
    expect([10, 8].map((pp) => withWill(mindwalker({ pp }), 12).pp)).toEqual([12, 8]);
    const cut = withWill(mindwalker({ pp: 8 }), 5);
    const spent = attempt(cut, 'Suggest', 'd20:19').sheet;
    expect([cut, withWill(cut, 10), withWill(spent, 10)].map(({ pp }) => pp)).toEqual([5, 8, 4]);
  });

  test('allow no more Last Resort points than Personality does', () => {
    const { play, refuse } = alternityGame();
    expect(play('@cy /character alternity name:Oda personality:10 last-resort:1').characters.Oda.lastResort).toBe(1);
    expect(refuse('@cy /character alternity name:Oda last-resort:2')).toMatch(/holds is 1/);
    expect(refuse('@ana /character alternity name:Ilse personality:10')).toMatch(/holds is 1/);
  });
});

test('a fresh copy has no damage, timers, powers or effects', () => {
  const marks = {
    stun: 1,
    wounds: 1,
    mortal: 1,
    fatigue: 1,
    pp: 1,
    unconscious: true,
    knockedOut: true,
    treated: true,
  };
  const timers = { sceneEndsIn: 1, dyingIn: 1, collapseIn: 1, convalesced: 1, bloodied: true, firstAid: true };
  const lists = { active: [{ name: 'Contact' }], effects: [{ name: 'Prone' }], waits: [{ name: 'Heal', dueIn: 1 }] };
  expect(fresh(mindwalker({ ...marks, ...timers, ...lists, asPhaseBegan: [] }))).toEqual(mindwalker());
});

test('a collapse lasts while the fatigue track is full, but one that is only put off lets the knocked out wake', () => {
  const isOut = (fields) =>
    resultOf({ unconscious: true, fatigue: 5, ...fields }, (run) => restore(run, {})).sheet.unconscious;
  expect([{}, { collapseIn: 2 }, { fatigue: 4 }].map(isOut)).toEqual([true, false, false]);
});

test.each([
  [{ stun: 1 }, { stun: 3, wounds: 1 }, { stun: 1 }, [{ type: 'restored', marks: { stun: 1 } }]],
  [{}, { fatigue: 1 }, {}, [{ type: 'restored', marks: {} }]],
  [{ fatigue: 2 }, { fatigue: 3 }, { fatigue: 2 }, [{ type: 'fatigue', change: -2 }]],
  [
    { stun: 1, fatigue: 2 },
    { stun: 1, fatigue: 1 },
    { stun: 1, fatigue: 1 },
    [
      { type: 'restored', marks: { stun: 1 } },
      { type: 'fatigue', change: -1 },
    ],
  ],
])('on %j, restoring %j heals and reports only %j', (fields, marks, healed, events) => {
  const run = { sheet: mindwalker(fields), events: [] };
  expect([restore(run, marks), run.events]).toEqual([healed, events]);
});

test('a player may try to heal an NPC who is hurt in any way, and anyone else only for the tracks that are healed', () => {
  const [player, npc] = ['ana', null].map((owner) => (fields) => ({ owner, sheet: mindwalker(fields) }));
  const pairs = [
    [npc({ stun: 1 }), player()],
    [npc(), player()],
    [npc({ stun: 1 }), npc()],
    [player({ stun: 1 }), player()],
    [player({ wounds: 1 }), player()],
  ];
  expect(pairs.map(([patient, healer]) => needsHealing(patient, healer, ['wounds']))).toEqual([
    true,
    false,
    false,
    false,
    true,
  ]);
});

test('setting one number leaves the others, and set points are not replaced by ones that were cut', () => {
  const set = (fields, changes) => adjust(mindwalker(fields), changes, scripted()).sheet;
  expect(set({ fatigue: 1 }, { fatigue: 3 }).fatigue).toBe(3);
  expectFields(set({ mortal: 1, firstAid: true, treated: true }, { pp: 1 }), { firstAid: true, treated: true });
  expect(set({ mortal: 5, unconscious: true }, { pp: 1 }).sceneEndsIn).toBeUndefined();
  const ppCut = { from: 12, to: 10 };
  expect([set({ ppCut }, { stun: 1 }).ppCut, set({ ppCut }, { pp: 10 }).ppCut]).toEqual([ppCut, undefined]);
});

test('a pool that was cut to exactly its points, or that has since refilled, grows as it should', () => {
  const withWill = (sheet, will) => revise(sheet, { will }).sheet;
  expect(withWill(withWill(mindwalker({ pp: 8 }), 8), 10).pp).toBe(8);
  expect(withWill(mindwalker({ pp: 8 }), 9).ppCut).toBeUndefined();
});

test('a long rest stops for the wounds and the fatigue checks as they fall due', () => {
  const mended = recover(mindwalker({ wounds: 5, convalesced: WEEK - 1 }), HOUR, true, scripted('d20:12'));
  expect(mended.sheet).toMatchObject({ wounds: 3, convalesced: HOUR - 1 });
  const rested = recover(mindwalker({ fatigue: 1, rested: HOUR - 1 }), 9, true, scripted('d20:11 d4:1'));
  expect([rested.sheet.fatigue, rested.sheet.convalesced]).toEqual([0, undefined]);
  expect(recover(mindwalker({ fatigue: 1 }), HOUR - 1, true, scripted()).events).toEqual([]);
  const fullRest = (pp) => types(recover(mindwalker({ pp }), 8 * HOUR, true, scripted()));
  expect([9, 10].map(fullRest)).toEqual([['full-rest'], []]);
});
