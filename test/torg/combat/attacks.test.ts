import { describe, expect, test } from 'vitest';
import { bonusFor, successesAmong } from '#rules/torg/psionics/multi-action';
import { armedGame } from '#test/support/table.ts';

const begin = (...lines) => {
  const game = armedGame('torg');
  game.play(...lines);
  return game;
};
const checks = ({ events }) => events.filter(({ type }) => type === 'check');
const harm = ({ events }) =>
  events
    .filter(({ type }) => type === 'damage')
    .map(({ working }) =>
      [working.total, working.against].map((terms) => terms.reduce((all, { value }) => all + value, 0)),
    );

describe('an attack', () => {
  test('with a blow meets the better melee skill, and adds Strength up to the weapon’s maximum', () => {
    const { play } = begin(
      '@ana /character torg name:Mara strength:16',
      '@ana /weapon name:Broadsword',
      '@ana /skill name:melee value:13',
      '@ben /skill name:unarmed combat value:12',
      '@ben /character torg name:Teo armour:4',
    );
    const result = play('@ana /attack target:Teo weapon:broad dice:15');
    expect([checks(result)[0].difficulty, harm(result)]).toEqual([12, [[22, 12]]]);
    expect(checks(play('@ana /attack target:Teo dice:1'))[0].power).toBe('Broadsword');
  });

  test('is unskilled without the skill, and each total of the round counts its own faces', () => {
    const { play } = begin('@ana /activate power:Probe hold:true dice:15', '@ana /maintain for:5');
    expect(
      checks(play('@ana /attack target:Teo weapon:fists dice:20 7')).map(({ kind, roll }) => [kind, roll.die]),
    ).toEqual([
      ['attack', 20],
      ['keep-ready', 27],
    ]);
  });

  test('declared first ranks the powers later', () => {
    const { play } = begin('@ana /activate power:Probe dice:15');
    expect(play('@ana /attack target:Teo order:first dice:1').events).toMatchObject([
      { difficulty: 10 },
      { rating: 14 },
      { type: 'damage' },
    ]);
  });

  test('on several takes one die, an action for each, and raises their Toughness', () => {
    const result = begin().play('/attack character:Mara target:Guard dice:19');
    expect(checks(result).map(({ difficulty }) => difficulty)).toEqual([10, 12, 14]);
    expect(harm(result)).toEqual(Array(3).fill([20, 11]));
    expect(result.characters.Mara.time).toBe(10);
  });

  test('by several on one shares a die, and the margin says how many hit', () => {
    const { play, refuse } = begin('@ben /skill name:dodge value:13');
    const result = play('/attack character:Guards target:Teo dice:11');
    expect([checks(result), harm(result)]).toMatchObject([[{ total: 15, hits: 2 }], [[16, 8]]]);
    expect(result.characters['Guard 3'].time).toBe(10);
    play('/skill character:Guard 3 name:fire combat value:14');
    expect(refuse('/attack character:Guard target:Teo')).toMatch(/within a point/);
  });

  test('the tables for groups', () => {
    expect([1, 2, 3, 4, 5, 6, 7, 10, 11, 15].map(bonusFor)).toEqual([0, 2, 3, 3, 4, 4, 5, 5, 6, 6]);
    expect([-1, 0, 1, 2, 4, 6, 8, 10, 30].map((margin) => successesAmong(20, margin))).toEqual([
      0, 1, 1, 2, 4, 6, 10, 15, 15,
    ]);
  });

  test('is not called settled while its defence is open, which an NPC has only through the GM', () => {
    const { play, send } = begin();
    expect(play('@ana /attack target:Teo dice:15').text).toMatch(/Not settled: Teo may still Defend/);
    const onNpc = play('@ana /attack target:Guard 1 dice:7');
    expect([onNpc.text, onNpc.buttons]).toEqual([
      expect.stringMatching(/Guard 1 is hurt.\n.*\nentry/),
      ['Possibility', 'Card or Up', '+3 card', 'Hero card', 'Again', 'GM view'],
    ]);
    const defend = play('press GM view').reply.messages[0].buttons.find(({ label }) => label === 'Defend (Guard 1)');
    expect(play(`@ana /log entry:${onNpc.reply.entry}`).buttons).toEqual([]);
    expect(send('@ana', { button: defend.id })).toMatchObject({ ok: false, private: true });
    expect(play('press Defend (Guard 1) dice:18').text).toMatch(/^Miss: Mara attacks Guard 1\n.*misses\nentry/);
  });

  test('is corrected and undone across every sheet that it touched', () => {
    const { play } = begin();
    const start = play('/status').characters;
    play('/attack character:Mara target:Guard 1, Guard 2 dice:19');
    const { characters } = play('/fix target:Teo');
    expect([characters['Guard 1'], characters['Guard 2'], characters.Teo.wounds]).toEqual([
      start['Guard 1'],
      start['Guard 2'],
      1,
    ]);
    expect(play('/undo', '/undo').characters).toEqual(start);
  });
});

describe('damage', () => {
  test.each([
    ['amount:7', { shock: 0 }],
    ['amount:8', { shock: 1, physicalShock: 1 }],
    ['amount:17', { wounds: 1, shock: 3, k: true }],
    ['amount:17 stun:true', { wounds: 0, shock: 3, k: true }],
    ['amount:14 kind:mental', { shock: 2, physicalShock: 0 }],
  ])('%s', (options, after) => expect(begin().play(`@ana /damage ${options}`).characters.Mara).toMatchObject(after));

  test.each([
    ['physical-shock:8', true],
    ['shock:9', false],
    ['shock:3 physical-shock:6', false],
    ['shock:3 physical-shock:7', true],
  ])('with Mind 10 and Toughness 8, %s is unconscious: %s', (options, unconscious) =>
    expect(begin().play(`@ana /character adjust ${options}`).characters.Mara.unconscious).toBe(unconscious),
  );

  test('mental shock and wounds go first, and a physical wound heals by Toughness', () => {
    const { play } = begin('@ana /damage amount:17', '@ana /character adjust shock:2 wounds:2');
    expect(play('@ana /recover for:3m').characters.Mara).toMatchObject({ shock: 2, physicalShock: 2 });
    expect(
      checks(play('@ana /recover for:2d dice:15 11')).map(({ skill, difficulty }) => [skill[0].label, difficulty]),
    ).toEqual([
      ['Mind', 12],
      ['Toughness', 8],
    ]);
  });

  test('that knocks out ends every power, and the dead are no target', () => {
    const { play, refuse } = begin('@ana /activate power:Probe dice:15');
    expect(play('/damage character:Mara amount:30').characters.Mara).toMatchObject({ wounds: 4, powers: [] });
    expect(refuse('@ben /attack target:Mara')).toMatch(/Mara is dead/);
  });
});

describe('a power', () => {
  const BOLT = '@ana /power torg name:Bolt difficulty:8 strain:effect effect:12 damage:physical instant:true';

  test('that is physical meets dodge, strains on a miss, and is over', () => {
    const result = begin(BOLT, '@ben /skill name:dodge value:20').play('@ana /activate power:Bolt target:Teo dice:11');
    expect(result.events).toMatchObject([
      { success: true },
      { difficulty: 20, success: false },
      { rating: 12 },
      { cause: 'used' },
    ]);
    expect(result.characters).toMatchObject({ Mara: { powers: [] }, Teo: { shock: 0 } });
  });

  test('that is instant can be held until it is used', () => {
    const { play } = begin(BOLT);
    expect(play('@ana /activate power:Bolt hold:true dice:11').characters.Mara.powers).toHaveLength(1);
    expect(play('@ana /activate power:Bolt target:Teo dice:11').characters).toMatchObject({
      Mara: { powers: [] },
      Teo: { physicalShock: 2 },
    });
  });

  test.each([
    ['name:Lift difficulty:5 strain:5 effect:12 unit:kilograms', 'Lift', /Effect 12: 250 kg/],
    ['name:Levitation effect:8', 'Levitation', /less than 1 m a round/],
    ['name:Accelerate Healing', 'Accelerate Healing', /Effect 13 \+ 6 vs DN 5: margin 14/],
    ['name:Cloud Mind effect:5', 'Cloud Mind', /Range 14 m/],
  ])('says what it comes to: %s', (options, power, said) =>
    expect(begin(`@ana /power torg ${options}`).play(`@ana /activate power:${power} dice:19`).text).toMatch(said),
  );
});

test('a condition is on every total until it lapses, in mid-span too', () => {
  const { play } = begin(
    '@ana /activate power:Probe hold:true dice:15',
    '/condition character:Mara name:Dizzy for:1m modifier:-3',
  );
  expect(checks(play('@ana /check skill:Mind dice:11'))[0].total).toBe(7);
  const result = play('@ana /maintain for:2m dice:15 15');
  expect([checks(result).map(({ total }) => total), result.characters.Mara.effects]).toEqual([[13, 16], []]);
});

test.each([
  ['name:dodge teacher:true', 2, /Dodge is now 9/],
  ['name:dodge foreign:true', 10, /Dodge is now 9/],
  ['name:Scholar attribute:perception', 5, /Scholar is now 9/],
  ['name:psionic resistance', 4, /resistance is now 14/],
  ['name:Mind', 33, /Mind is now 11.\nPsionic resistance is now 14/],
])('/learn %s costs %i', (options, price, said) => {
  const { text, characters } = begin('/award amount:37').play(`@ana /learn ${options}`);
  expect([40 - characters.Mara.possibilities, text]).toEqual([price, expect.stringMatching(said)]);
});

test('/odds of an attack agree with its dice, counted by hand', () => {
  const { play } = begin('@ben /skill name:dodge value:14');
  const [odds] = play('@ana /odds target:Teo').events;
  // 15 to 20 hit, and so does a 10 that is followed by 5 or more. A wound takes 16, or a 10 and a 6.
  expect(odds.success).toBeCloseTo(6 / 20 + 16 / 400, 10);
  expect(odds.harm.wounded).toBeCloseTo(5 / 20 + 15 / 400, 10);
  expect(play('@ana /odds target:Guard 1').text).toMatch(/left out.*against 8.*against 20/s);
});

test.each([
  ['a shot', '', 14 / 20],
  ['a taunt', 'skill:taunt', 11 / 20],
])('/odds of %s at an NPC are against an average defence', (_, options, chance) => {
  const { events, text } = begin().play(`@ana /odds target:Guard 1 ${options}`);
  expect([events[0].success, text]).toEqual([expect.closeTo(chance, 10), expect.stringMatching(/an average defence/)]);
});

test('/odds of a power give its DN, and its chance of doing harm', () => {
  const { play } = begin('@ana /power torg name:Stab difficulty:5 strain:5 effect:12 damage:mental');
  const { events, text } = play('@ana /odds power:Stab target:Teo');
  // Skill 14 meets resistance 12 on a die of 7 or more, and the damage is then at least Teo's Mind.
  expect([events[0].harm.hurt, text]).toEqual([expect.closeTo(14 / 20, 10), expect.stringMatching(/14 against DN 5;/)]);
});

describe('an interaction', () => {
  test('says which condition takes effect', () => {
    expect(begin().play('@ana /attack skill:taunt target:Teo dice:18').text).toMatch(/Stymied takes effect/);
  });

  test('passes over the unconscious, and is refused if nobody else is left', () => {
    const { play, refuse } = begin('@ben /character adjust k:true o:true');
    expect(refuse('@ana /attack skill:taunt target:Teo')).toMatch(/Teo would not notice/);
    const result = play('/attack character:Guard 1 skill:taunt target:Mara, Teo dice:11');
    expect([checks(result).length, result.characters.Teo.effects]).toEqual([1, []]);
  });
});

test('a lone attacker’s card does not count how many hit', () => {
  expect(begin().play('@ana /attack target:Teo dice:11').text).not.toMatch(/of them hit/);
});

test('one who fought with no weapon, and then gains two, is asked which to use', () => {
  const { play, refuse } = begin('@ana /weapon name:Pistol remove:true', '@ana /attack target:Teo dice:1');
  play('@ana /weapon name:Pistol', '@ana /weapon name:Broadsword');
  expect(refuse('@ana /attack target:Teo')).toMatch(/Say which with weapon:/);
});

test('a power used against a stated DN needs no target', () => {
  expect(checks(begin().play('@ana /activate power:Probe use-dn:14 dice:11'))).toMatchObject([
    { kind: 'activation' },
    { kind: 'use', difficulty: 14, success: true },
  ]);
});

test('a group aims without one who is unconscious', () => {
  const { play } = begin('/fight start with:Guard 1', '@ben /character adjust k:true o:true');
  expect(play('/fight do character:Mara, Teo what:aim').characters).toMatchObject({
    Mara: { effects: [{ name: 'Aiming' }] },
    Teo: { effects: [] },
  });
});
