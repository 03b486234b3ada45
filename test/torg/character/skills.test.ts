import { describe, expect, test } from 'vitest';
import { STANDARD_SKILLS } from '#rules/torg/attributes';
import { measureIn } from '#rules/torg/power';
import { CATALOGUE } from '#rules/torg/psionics/catalogue';
import { armedGame, torgGame } from '#test/support/table.ts';

const checks = ({ events }) => events.filter(({ type }) => type === 'check');

describe('a check', () => {
  test('takes any skill of the book, and is refused for those that forbid unskilled use', () => {
    const { attempt } = torgGame();
    const refused = STANDARD_SKILLS.filter(({ name }) => !attempt(`@ana /check skill:${name}`).ok).map(
      ({ name }) => name,
    );
    expect(STANDARD_SKILLS).toHaveLength(49);
    expect(refused).toEqual([
      'alteration magic',
      'divination magic',
      'space vehicles',
      'apportation magic',
      'conjuration magic',
      'science',
      'faith',
      'focus',
    ]);
  });

  test.each([
    ['charm', 'willpower', 13],
    ['persuasion', 'willpower', 13],
    ['stealth', 'find', 13],
    ['running', 'running', 13],
    ['running', 'swimming', 8],
  ])('of %s meets a target’s %s at %i', (skill, theirs, difficulty) => {
    const result = torgGame().play(
      `@ben /skill name:${theirs} value:13`,
      `@ana /check skill:${skill} target:Teo dice:11`,
    );
    expect(checks(result)).toMatchObject([{ difficulty, total: 8 }]);
  });

  test('against an NPC tells a player the result and not the number', () => {
    const result = torgGame().play('/skill name:find value:17', '@ana /check skill:stealth target:Guard dice:11');
    expect([checks(result)[0].difficulty, checks(result)[0].success, /17/.test(result.text)]).toEqual([
      undefined,
      false,
      false,
    ]);
  });

  test('goes on without one of a group who lacks the skill', () => {
    const result = torgGame().play(
      '@ben /skill name:Tea Ceremony value:12',
      '/check character:the party skill:tea dice:11',
    );
    expect([checks(result).map(({ character }) => character), result.text]).toEqual([
      ['Teo'],
      expect.stringMatching(/Mara · Cannot try Tea/),
    ]);
  });

  test('that takes a round ranks after a running power, and pays its upkeep', () => {
    const result = torgGame().play(
      '@ana /activate power:Probe dice:15',
      '@ana /check skill:find difficulty:8 turn:true dice:11',
    );
    expect(result).toMatchObject({ events: [{ difficulty: 12 }, { rating: 12 }], characters: { Mara: { time: 20 } } });
  });
});

test('adds follow their attribute, until a value is given', () => {
  const { play } = torgGame();
  play(
    '@ana /skill name:manipulation adds:4',
    '@ana /skill name:scholar (law) adds:1',
    '@ana /skill name:find value:10',
  );
  expect(play('@ana /character torg name:Mara perception:11').characters.Mara.skills).toMatchObject({
    manipulation: 15,
    'scholar (law)': 12,
    find: 10,
  });
  play('@ana /character torg name:Mara manipulation:9');
  expect(play('@ana /character torg name:Mara perception:12').characters.Mara.skills).toMatchObject({
    manipulation: 9,
    'scholar (law)': 13,
  });
  expect(checks(play('@ana /check skill:scholar dice:11'))[0].total).toBe(13);
});

test('at creation each add is a skill point, up to three, and in play a starred skill starts dearer', () => {
  const { play, refuse } = torgGame();
  play('@cy /character torg name:Quin skill-points:9 possibilities:20');
  expect(play(...Array(3).fill('@cy /learn name:manipulation creation:true')).characters.Quin).toMatchObject({
    skillPoints: 6,
    skills: { manipulation: 11 },
  });
  expect(refuse('@cy /learn name:manipulation creation:true')).toMatch(/3 adds/);
  expect(play('@cy /learn name:science', '@cy /learn name:find').characters.Quin.possibilities).toBe(5);
});

test.each([
  ['first', 16, 14],
  ['second', 14, 16],
  ['last', 14, 18],
])('a resistance that comes %s of three actions gives DN %i and rating %i', (place, difficulty, rating) => {
  const { events } = torgGame().play(`@ana /activate power:Probe actions:1 resist:${place} dice:19`);
  expect(events).toMatchObject([{ difficulty }, { rating }]);
});

describe('measures', () => {
  test.each(
    Object.entries({
      '40m': 8,
      '41 metres': 9,
      '250 KG': 12,
      '2,5 km': 17,
      '1,000 m': 15,
      'a week': 29,
      '1 hour': 18,
      '50cm': 0,
      'two tonnes': 17,
    }),
  )('%s is value %i', (typed, value) => expect(measureIn(typed).value).toBe(value));

  test.each([
    ['measure:3 kg', /measured in metres/],
    ['measure:far', /not a measure/],
    ['measure:2km effect:3', /only one/],
  ])('%s is refused for a range', (options, reason) => {
    const { play, refuse } = torgGame();
    play('@ana /power torg name:Far difficulty:5 strain:range');
    expect(refuse(`@ana /activate power:Far ${options}`)).toMatch(reason);
  });
});

describe('missing numbers', () => {
  test.each(CATALOGUE.map(({ name }) => name))('%s is at most one tap from a roll', (name) => {
    const { play, attempt } = torgGame();
    play('@ana /character torg name:Mara resistance:40', `@ana /power torg name:${name}`);
    const first = attempt(`@ana /activate power:${name} dice:19`);
    expect(checks(first.ok ? first : play('@ana press House numbers'))[0].kind).toBe('activation');
  });

  test('house numbers fill only the blanks, and are called that', () => {
    const { play, refuse } = torgGame();
    play('@ana /power torg name:Thought Scan difficulty:9');
    refuse('@ana /activate power:Thought Scan dice:19');
    expect(play('@ana press House numbers').events).toMatchObject([{ difficulty: 9 }, { rating: 13 }]);
    expect(play('@ana /character show').text).toMatch(/Thought Scan.*house numbers/);
  });

  test.each([
    ['@gm', true],
    ['@ana', false],
  ])('what %s enters serves another sheet: %s', (user, serves) => {
    const { play, refuse, attempt } = torgGame();
    play('@ana /power torg name:Thought Scan', '@ben /power torg name:Thought Scan');
    refuse(`${user} /activate character:Mara power:Thought Scan`);
    refuse(`${user} press Enter numbers difficulty:7 strain:effect`);
    play(`${user} press Enter numbers effect:6`);
    expect(attempt('@ben /activate power:Thought Scan dice:11').events).toMatchObject(
      serves ? [{ difficulty: 7 }, { rating: 6 }] : [],
    );
  });

  test('the catalogue never gains an NPC’s own power', () => {
    const { play, refuse } = torgGame();
    play('/power torg name:Soul Hook');
    refuse('/activate power:Soul Hook');
    play('press Enter numbers difficulty:7 strain:3');
    expect(play('@ana /power list catalogue:true').text).not.toMatch(/Soul Hook/);
  });
});

test('/odds weighs a check, an Up and a Stymied as the dice fall', () => {
  const { play } = armedGame('torg');
  const odds = () => play('@ana /odds skill:Mind difficulty:17').events[0].success;
  // A 20, or a 10 and then a 10 or more.
  expect(odds()).toBeCloseTo(0.05 + 0.05 * 0.55, 12);
  play('/fight start with:Guard heroes-get:stymied');
  expect(odds()).toBeCloseTo(0.05, 12);
  play('/fight end', '/fight start with:Guard heroes-get:up');
  // From 10 up the Up's 10 is enough. A face of n below that needs 20 - n from it, which a 10 and a further die can give.
  const low = [1, 2, 3, 4, 5, 6, 7, 8, 9].reduce(
    (all, face) => all + 0.05 * ((face + 1) / 20 + (0.05 * (11 + face)) / 20),
    0,
  );
  expect(odds()).toBeCloseTo(0.55 + low, 12);
});

test.each([
  ['skill:find difficulty:8 dn-modifier:3 dice:11', { total: 8, difficulty: 11 }],
  ['skill:find dn-modifier:3 dice:11', { total: 5 }],
  ['skill:find turn:true actions:1 dice:11', { total: 6 }],
  ['skill:find dice:20', { total: 15 }],
  ['skill:Mind dice:20 1', { total: 18 }],
  ['skill:manipulation unskilled:true dice:20', { total: 21 }],
  ['score:10 dice:20 1', { total: 18 }],
  ['score:10 unskilled:true dice:20', { total: 17 }],
  ['skill:charm target:Teo difficulty:5 dice:11', { difficulty: 5 }],
  ['skill:charm target:Teo dice:11', { difficulty: 10 }],
])('/check %s gives %j', (options, check) =>
  expect(checks(torgGame().play(`@ana /check ${options}`))).toMatchObject([check]),
);

test('a check without turn: takes no time, and no modifier from a running power', () => {
  const result = torgGame().play('@ana /activate power:Probe dice:15', '@ana /check skill:find difficulty:8 dice:11');
  expect(result).toMatchObject({ events: [{ difficulty: 8 }], characters: { Mara: { time: 10 } } });
});

test('a table’s own skill meets the target’s attribute, and a field of study is kept apart', () => {
  const { play } = torgGame();
  play('@ana /skill name:chess adds:2 attribute:mind', '@ana /skill name:scholar (law) value:12');
  expect(checks(play('@ana /check skill:chess target:Teo dice:11'))).toMatchObject([{ total: 12, difficulty: 10 }]);
  expect(checks(play('@ana /check skill:scholar (art) dice:11'))[0].total).toBe(8);
  expect(
    checks(play('@ana /skill name:scholar (art) value:10', '@ana /check skill:scholar (law) dice:11'))[0].total,
  ).toBe(12);
});

test.each([
  ['@ana /check skill:find actions:1', /takes the turn/],
  ['/check character:Mara, Guard skill:first aid target:Teo', /Name one character/],
  ['@ana /skill name:Mind value:9', /is an attribute/],
  ['@ana /skill name:find value:0', /nothing to remove/],
  ['@ana /skill name:juggling adds:1', /attribute:/],
  ['@ana /character torg name:Mara ord:true possibilities:1', /An Ord has no Possibilities/],
])('%s is refused', (line, reason) => expect(torgGame().refuse(line)).toMatch(reason));

test('no adds remove a skill, and losing manipulation ends every power', () => {
  const { play } = torgGame();
  play('@ana /activate power:Probe dice:15', '@ana /skill name:find adds:2', '@ana /skill name:find adds:0');
  const { Mara } = play('@ana /skill name:manipulation value:0').characters;
  expect([Mara.skills, Mara.powers]).toEqual([{ resistance: 13 }, []]);
});

test('a skill keeps its attribute when its value changes, and follows it down', () => {
  const { play } = torgGame();
  play('@ana /skill name:chess value:11 attribute:mind', '@ana /skill name:chess value:12');
  expect(play('@ana /skill name:chess adds:3').characters.Mara.skills.chess).toBe(13);
  expect(play('@ana /character torg name:Mara mind:7').characters.Mara.skills.chess).toBe(10);
});

test('a skill that is given a value in place of its adds no longer follows its attribute', () => {
  const { play } = torgGame();
  play('@ana /skill name:find adds:2', '@ana /skill name:find value:12');
  expect(play('@ana /character torg name:Mara perception:11').characters.Mara.skills.find).toBe(12);
});

test('a skill is found on the sheet by another of its spellings', () => {
  const { Mara } = torgGame().play(
    '@ana /skill name:intimidation value:12',
    '@ana /skill name:intimidate value:0',
  ).characters;
  expect(Mara.skills).toEqual({ manipulation: 14, resistance: 13 });
});
