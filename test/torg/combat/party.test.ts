import { describe, expect, test } from 'vitest';
import { readInteraction } from '#rules/torg/combat/interactions';
import { armedGame } from '#test/support/table.ts';

const begin = (...lines) => {
  const game = armedGame('torg');
  game.play(...lines);
  return game;
};
const checks = ({ events }) => events.filter(({ type }) => type === 'check');
const effects = ({ characters }, name) => characters[name].effects.map((effect) => effect.name);

describe('an interaction', () => {
  test.each([
    ['taunt', '1.0', 'unskilled unskilled stymied setback setback up,setback up,setback players-call'],
    [
      'maneuver',
      '1.0',
      'unskilled unskilled fatigued stymied,fatigued stymied,fatigued setback,fatigued setback,fatigued players-call',
    ],
    ['intimidation', '1.5', 'stymied stymied unskilled setback setback break break players-call'],
    ['maneuver', '1.5', 'fatigued fatigued stymied unskilled unskilled setback,fatigued setback,fatigued players-call'],
  ])('of %s in %s reads its column', (skill, edition, column) => {
    expect(
      [0, 4, 5, 10, 14, 15, 16, 17].map((margin) => readInteraction(skill, margin, edition).results.join()).join(' '),
    ).toBe(column);
    expect(readInteraction(skill, -1, edition)).toEqual({});
  });

  test('on a side that has acted lasts through the next round, and in 1.5 takes the adds', () => {
    const { play } = begin('/game settings edition:1.5', '/fight start with:Guard 1', '/fight next');
    expect(effects(play('/attack skill:trick target:Mara dice:18'), 'Mara')).toEqual(['Unskilled']);
    expect(checks(play('/fight next', '@ana /attack target:Guard 1 dice:20'))[0].total).toBe(8 + 7);
    expect(effects(play('/time'), 'Mara')).toEqual([]);
  });

  test('can be defended late, which takes its result back', () => {
    const { play } = begin('/fight start with:Guard 1 first:villains');
    const taunted = play('/attack skill:taunt target:Mara dice:13');
    expect([taunted.pings, taunted.reply.messages[0].card.title]).toEqual([
      ['ana', 'ben'],
      'Success: Guard 1 uses taunt on Mara',
    ]);
    const defended = play('@ana press Defend dice:16');
    expect([effects(defended, 'Mara'), defended.fight.waiting]).toEqual([[], ['Teo']]);
  });

  test.each([
    ['skill:taunt weapon:Pistol target:Teo', /no weapon/],
    ['skill:stealth target:Teo', /no interaction skill/],
    ['skill:taunt target:Guard 1', /unconscious/],
  ])('with %s is refused', (options, reason) => {
    expect(begin('/character adjust character:Guard 1 k:true o:true').refuse(`@ana /attack ${options}`)).toMatch(
      reason,
    );
  });
});

test('an aim counts once, cover only against shots, and both end with the fight', () => {
  const { play, refuse } = begin(
    '/fight start with:Guard 1',
    '/fight position character:Teo cover:heavy',
    '@ana /fight do what:aim',
    '/time',
  );
  expect(refuse('@ana /fight do what:aim')).toMatch(/aiming already/);
  expect(checks(play('@ana /attack target:Teo dice:1'))).toMatchObject([{ total: 3, difficulty: 16 }]);
  expect(checks(play('/time', '@ana /attack weapon:Unarmed target:Teo dice:1'))).toMatchObject([
    { total: -4, difficulty: 8 },
  ]);
  expect(checks(play('/fight end', '@ana /attack weapon:Pistol target:Teo dice:1'))).toMatchObject([
    { total: 0, difficulty: 8 },
  ]);
  expect(refuse('@ana /fight do what:aim')).toMatch(/no fight/);
});

test('a +3 card on a dodge counts after its minimum, and a dodge after the foes lasts into their next turn', () => {
  const { play } = begin(
    '/fight start with:Guard 1 scene:dramatic',
    '/fight next',
    '@ana /fight do what:dodge dice:1',
    '@ana press +3 card',
    '/time',
  );
  const attack = play('/attack target:Mara dice:11');
  expect([checks(attack)[0].difficulty, attack.buttons.filter((label) => label.startsWith('Defend'))]).toEqual([
    12,
    [],
  ]);
});

test('an NPC has no hand of cards', () => {
  expect(begin('/character use character:Guard 1').play('/check skill:find').buttons).toEqual(['Card or Up', 'Again']);
});

describe('injuries', () => {
  const knockDown = '/damage character:Mara amount:14';

  test.each([
    ['before the turn', [knockDown, knockDown.replace('14', '8')], ['Teo'], ['Mara', 'Teo']],
    ['after it', ['@ana /fight pass', knockDown], ['Teo'], ['Teo']],
    ['that is bought off', [knockDown, '@ana press Buy off'], ['Mara', 'Teo'], ['Mara', 'Teo']],
    ['under noted', ['/game settings injuries:noted', knockDown], ['Mara', 'Teo'], ['Mara', 'Teo']],
  ])('a knockdown %s', (_, lines, now, next) => {
    const { play } = begin('/fight start with:Guard 1');
    expect([play(...lines).fight.waiting, play('/time').fight.waiting, play('/time').fight.waiting]).toEqual([
      now,
      next,
      ['Mara', 'Teo'],
    ]);
  });

  test('a lost turn can still defend, and shows in /status', () => {
    const { play, refuse } = begin('/fight start with:Guard 1 scene:dramatic', knockDown);
    expect(play('@ana /status').text).toMatch(/Can only defend in round 1/);
    expect(checks(play('/attack target:Mara dice:7', '@ana press Defend dice:19')).at(-1).success).toBe(true);
    expect(refuse('@ana /attack target:Guard 1')).toMatch(/can only Defend/);
  });

  test('a player’s rest that would bleed them to death is for the GM to allow', () => {
    const { play, attempt, refuse } = begin('/character adjust character:Mara wounds:3 physical-shock:2');
    expect(play('@ana /recover for:5').characters.Mara).toMatchObject({ physicalShock: 7, dead: false });
    expect(attempt('@ana /recover for:1')).toMatchObject({ ok: false, pings: ['gm'] });
    expect(refuse('@ana press Go ahead')).toMatch(/Only a GM/);
    expect(refuse('/time for:1h')).toMatch(/Mara is dying/);
    expect(play('press Go ahead').characters.Mara).toMatchObject({ physicalShock: 8, wounds: 3, dead: true });
    expect(play('/character adjust character:Mara wounds:2').characters.Mara.dead).toBe(false);
  });

  test.each([
    ['physical-shock:1', 8],
    ['o:true', 10],
    ['wounds:1', 12],
    ['wounds:2', 13],
    ['wounds:3', 15],
  ])('first aid for %s is against %i, and leaves mental shock', (damage, difficulty) => {
    const { play } = begin(`/character adjust character:Teo shock:2 ${damage}`, '@ana /skill name:medicine value:15');
    expect(play('@ana /check skill:medicine target:Teo dice:11')).toMatchObject({
      events: [{ difficulty }, { type: 'first-aid' }],
      characters: { Teo: { shock: 2, o: false } },
    });
    expect(play('/time for:5').characters.Teo.physicalShock).toBe(0);
  });

  test('a failed try stands until the next hit, and the unhurt get none', () => {
    const { play, refuse } = begin('/damage character:Teo amount:9', '@ana /check skill:first aid target:Teo dice:1');
    expect(refuse('@ben /check skill:first aid target:me')).toMatch(/gets one try/);
    expect(refuse('@ben /check skill:first aid target:Mara')).toMatch(/nothing that first aid would treat/);
    expect(
      play('/damage character:Teo amount:9', '@ben /check skill:first aid target:me dice:19').characters.Teo.shock,
    ).toBe(0);
  });
});

test('every other way to buy off is offered to its owner alone, and costs nothing more', () => {
  const { play, refuse } = begin('/damage character:Mara amount:21', '@ana press Buy off');
  expect(refuse('@ben press Buy off otherwise')).toMatch(/Only their player/);
  expect(play('@ana press Buy off otherwise').buttons.toSorted()).toEqual(
    ['Leave 1 wound, 1 shock', 'Leave 1 wound, O', 'Leave 2 wounds', 'Leave 4 shock'].toSorted(),
  );
  expect(play('@ana press Leave 2 wounds').characters.Mara).toMatchObject({
    wounds: 2,
    shock: 0,
    o: false,
    possibilities: 2,
  });
});
