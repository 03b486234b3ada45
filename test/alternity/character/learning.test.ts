import { describe, expect, test } from 'vitest';
import { mayTry, skillCheckSpec } from '#rules/alternity/check';
import { broadSkill } from '#rules/alternity/disciplines';
import { learningLimits } from '#rules/alternity/edition';
import { heldSkills, writeSkill } from '#rules/alternity/held-skills';
import { learnPower, learnSkill } from '#rules/alternity/learn';
import { mostLastResorts } from '#rules/alternity/pools';
import { maxPpOf } from '#rules/alternity/sheet';
import { asPsionic, forget } from '#rules/alternity/sheet-edits';
import { abilityNamed, STANDARD_SKILLS, standardOf } from '#rules/alternity/skills';
import { sum } from '#rules/working';
import { attempt, mindwalker, skill } from '#test/support/alternity-rules.ts';

const student = (fields = {}) => mindwalker({ skillPoints: 30, resolveMental: 0, resolvePhysical: 0, ...fields });
const write = (sheet, one) => writeSkill(sheet, one, 'aaa');
const written = (...skills) => skills.reduce(write, student());

// Each group is a broad skill's price and then its specialties' prices, in the book's order. T is trained only.
test.each(
  Object.entries({
    strength: '7 3 4T, 3 2 1 2, 6 4 4, 6 3 3 4, 5 3 5T',
    dexterity: '7 4 5T 4 3 2 2T, 6 4 4 3, 6 4 4 4, 7 4 3 3 4, 7 4 4 5, 3 5T 3 5T 3',
    constitution: '3 2T 1T 3, 3 4 4T, 5 3',
    intelligence:
      '4 3 3 3, 7 5T 4 4, 6 4 4T 3, 3 1T 2 2T 1T, 5 3 3, 7 3 3 3 4T 3, 7 3 3 3 5T 4T 3T, 6 4T 3 3, 7 3 3 3 3, 5 3 3, 4 3 3 3 3 3, 6 3 3 3, 7 4 3 3 3',
    will: '4 3 3, 3 1 1, 3 3 2, 4, 7 4 4 4, 5 3 3, 5 3 3, 5',
    personality: '5 3 2T 3T, 5 3 3 3, 4 2 2 2T 2, 3 3 3 3 3 3 2, 4 4 4T',
  }),
)('the skills of %s have the book’s prices', (ability, prices) => {
  const skills = STANDARD_SKILLS.filter((one) => one.ability === ability);
  const groupOf = (broad) =>
    skills.filter((one) => one.broad === broad).map(({ price, trained }) => `${price}${trained ? 'T' : ''}`);
  const broadSkills = [...new Set(skills.map(({ broad }) => broad))];
  expect(broadSkills.map((broad) => groupOf(broad).join(' '))).toEqual(prices.split(', '));
});

test.each([
  ['Athletics-rowing', 'strength', 1, false],
  ['Acrobatics-trapeze', 'dexterity', 1, true],
  ['Knowledge-history', 'intelligence', 1, false],
  ['Law-tax', 'intelligence', 1, true],
  ['Creativity-poetry', 'will', 1, false],
  ['Teach-Latin', 'will', 3, true],
])('%s, a specialty of the player’s naming, goes by %s and costs %i', (name, ability, price, trained) =>
  expect(standardOf(name)).toMatchObject({ name, ability, price, trained }),
);

test.each([
  ['Vehicle Operation-land', 'Vehicle Operation-land vehicle'],
  ['combat armour', 'Armor Operation-combat armor'],
  ['defences', 'System Operation-defenses'],
  ['Pistols', 'Modern Ranged Weapons-pistol'],
  ['assault rifle', 'Modern Ranged Weapons-rifle'],
  ['submachine gun', 'Modern Ranged Weapons-SMG'],
  ['shadowing', 'Stealth-shadow'],
  ['aerobatics', 'Acrobatics-flight'],
  ['forensic science', 'Medical Science-forensics'],
  ['scratch-built explosives', 'Demolitions-scratch-built'],
  ['law enforcement procedures', 'Law-law enforcement'],
  ['Knowledge (history)', 'Knowledge-history'],
  ['Basketry', 'Basketry'],
])('%s is %s', (typed, name) => expect(standardOf(typed).name).toBe(name));

test('an ability is known by its name, by three letters, or as a feat', () =>
  expect(['WIL', 'Will feat', 'con', 'Wi', 'feat will'].map(abilityNamed)).toEqual([
    'will',
    'will',
    'constitution',
    undefined,
    undefined,
  ]));

test.each([
  ['human', 'Athletics, Awareness, Interaction, Knowledge, Stamina, Vehicle Operation'],
  ['fraal', 'Awareness, Interaction, Knowledge, Resolve, Vehicle Operation'],
])('a %s’s free skills are %s', (species, names) => {
  for (const edition of ['aaa', '1998'])
    expect(
      heldSkills(student({ species }), edition)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(names.split(', '));
});

test.each([
  ['Bluff', {}, [{ name: 'Bluff', value: 7 }], 7, 0],
  ['Deception', {}, [{ name: 'Deception' }], 10, 1],
  [
    'Sneak',
    {},
    [
      { name: 'Covert Ops', rank: 3 },
      { name: 'Sneak', rank: 1 },
    ],
    13,
    0,
  ],
  [
    'Sneak',
    {},
    [
      { name: 'Stealth', rank: 3 },
      { name: 'Stealth', rank: 0 },
    ],
    10,
    1,
  ],
  [
    'Rifle',
    {},
    [
      { name: 'Rifle', rank: 1 },
      { name: 'assault rifle', rank: 3 },
    ],
    13,
    0,
  ],
  ['intuition', {}, [{ name: 'intuition', value: 22 }], 22, 0],
  ['intuition', {}, [{ name: 'intuition', value: 10 }], 10, 1],
  [
    'intuition',
    {},
    [
      { name: 'intuition', rank: 2 },
      { name: 'intuition', rank: 0 },
    ],
    10,
    1,
  ],
  ['Bluff', {}, [{ name: 'Deception' }, { name: 'Deception', broad: false }], 5, 1],
  [
    'Rifle',
    {},
    [
      { name: 'shotgun', rank: 2 },
      { name: 'Rifle', rank: 3 },
    ],
    13,
    0,
  ],
  [
    'Bluff',
    {},
    [
      { name: 'Deception', value: 7 },
      { name: 'Gamble', rank: 1 },
    ],
    7,
    1,
  ],
  [
    'intuition',
    { intuition: 1 },
    [
      { name: 'intuition', rank: 3 },
      { name: 'intuition', value: 12 },
    ],
    12,
    0,
  ],
  ['Strength', { strength: 13 }, [], 13, 1],
  ['endurance', { species: 'fraal', constitution: 13 }, [], 13, 1],
  ['Resolve-physical', { will: 13 }, [], 13, 1],
  ['hide', { dexterity: 13 }, [], 6, 1],
])('%s, with %j and the skills %j, scores %i at step %i', (name, fields, skills, score, step) => {
  const spec = skillCheckSpec({ sheet: skills.reduce(write, student(fields)), edition: 'aaa' }, 'plain', name);
  expect([spec.score, sum(spec.steps)]).toEqual([score, step]);
});

test.each([
  [{ name: 'Will', value: 3 }, /is an ability/],
  [{ name: 'Bluff', rank: 1, value: 3 }, /rank: alone/],
  [{ name: 'Bluff', rank: 1, broad: true }, /rank: alone/],
  [{ name: 'Bluff', value: 0 }, /nothing to remove/],
  [{ name: 'intuition', value: 9 }, /Give 10 to 22/],
  [{ name: 'intuition', value: 23 }, /Give 10 to 22/],
])('/skill refuses %j', (options, reason) => expect(() => written(options)).toThrow(reason));

test('anyone may try medicine, but another trained-only skill needs more than its broad skill', () => {
  const names = ['first aid', 'treatment', 'surgery', 'xenomedicine', 'forensics', 'Basketry'];
  const sheet = written({ name: 'Medical Science' });
  expect(names.filter((name) => !mayTry(sheet, name, 'aaa'))).toEqual(['xenomedicine', 'Basketry']);
  expect(mayTry(written({ name: 'xenomedicine', rank: 1 }), 'xenomedicine', 'aaa')).toBe(true);
});

test('Personality allows another Last Resort point at 8, 11, 13 and 15', () =>
  expect(
    [7, 8, 10, 11, 12, 13, 14, 15, 30].map((personality) => mostLastResorts(student({ personality }), 'aaa')),
  ).toEqual([0, 1, 1, 2, 2, 3, 3, 4, 4]));

describe('learning', () => {
  test.each([
    ['none', 5, 5],
    ['rookie', 5, 5],
    ['seasoned', 8, 7],
    ['veteran', 10, 9],
    ['exemplar', 12, 11],
    ['legend', 12, 13],
  ])('with the title %s stops at rank %i and %i broad skills, in the revision alone', (title, rank, broadSkills) => {
    expect(learningLimits({ title }, 'aaa')).toEqual({ rank, broadSkills });
    expect(learningLimits({ title }, '1998')).toEqual({ rank: 12, broadSkills: Infinity });
  });

  test('takes a rookie to rank 5 and no further, in a power or a skill', () => {
    expect(learnPower(student(), skill('Contact', 4), 'aaa').rank).toBe(5);
    expect(() => learnPower(student(), skill('Contact', 5), 'aaa')).toThrow(/Rank 5 is the highest/);
    expect(() => learnSkill(written({ name: 'climb', rank: 5 }), 'climb', undefined, 'aaa')).toThrow(/Rank 5/);
  });

  test('can spend the last skill point', () =>
    expect(learnSkill(student({ skillPoints: 2 }), 'climb', undefined, 'aaa').sheet.skillPoints).toBe(0));

  test('asks the price of an unlisted specialty once', () => {
    const pupil = written({ name: 'Tactics' });
    expect(() => learnSkill(pupil, 'Tactics-naval', undefined, 'aaa')).toThrow(/Add price:/);
    const { sheet } = learnSkill(pupil, 'Tactics-naval', 4, 'aaa');
    expect(learnSkill(sheet, 'Tactics-naval', undefined, 'aaa')).toMatchObject({ rank: 2, sheet: { skillPoints: 22 } });
  });

  test.each([
    [student(), 'bluff', undefined, /broad skill comes first/],
    [student(), 'Athletics', undefined, /already known/],
    [student(), 'Basketry', undefined, /not in the book/],
    [student(), 'climb', 1, /Leave out price/],
    [written({ name: 'climb', value: 12 }), 'climb', undefined, /written as a score/],
    [student({ unconscious: true }), 'climb', undefined, /unconscious/],
  ])('refuses an illegal skill (%#)', (sheet, name, price, reason) =>
    expect(() => learnSkill(sheet, name, price, 'aaa')).toThrow(reason),
  );

  test('refuses a known discipline, and a power with no price', () => {
    expect(() => learnPower(student(), broadSkill('ESP'), 'aaa')).toThrow(/already known/);
    expect(() => learnPower(student(), { name: 'Jinx', discipline: 'ESP' }, 'aaa')).toThrow(/no price/);
  });

  test('lets a talent of any profession buy psionics for 1 more, and other skills for the same', () => {
    const talent = student({ profession: 'diplomat', talent: true });
    expect(sum(learnPower(talent, skill('Contact', 0), 'aaa').price)).toBe(4);
    expect(sum(learnSkill(talent, 'climb', undefined, 'aaa').price)).toBe(2);
    // A mindwalker is no talent, and has 1 off the price of 3.
    expect(sum(learnPower(student({ talent: true }), skill('Contact', 0), 'aaa').price)).toBe(2);
  });
});

test('a power makes a talent of an ordinary profession, and of no other', () =>
  expect(['tech-op', 'mindwalker', 'none'].map((profession) => maxPpOf(asPsionic(student({ profession }))))).toEqual([
    5, 10, 0,
  ]));

test('forgetting a power ends it, and a discipline goes only after its powers', () => {
  const { sheet } = attempt(
    student({ disciplines: ['ESP', 'Telepathy'], powers: [skill('Contact')] }),
    'Contact',
    'd20:9',
  );
  expect(() => forget(sheet, 'Telepathy')).toThrow(/Contact needs/);
  expect(forget(sheet, 'ESP')).toMatchObject({ disciplines: ['Telepathy'], active: [{ name: 'Contact' }] });
  expect(forget(sheet, 'Contact')).toMatchObject({ powers: [], active: [] });
});

test('a free broad skill is not written on the sheet, and a discipline is learnt without a rank', () => {
  expect(written({ name: 'climb', rank: 1 }).skills).toMatchObject([{ name: 'Athletics-climb' }]);
  const { rank, sheet } = learnPower(student({ disciplines: [] }), broadSkill('ESP'), 'aaa');
  expect([rank, sheet.powers]).toEqual([undefined, []]);
});
