import { describe, expect, test } from 'vitest';
import { UNARMED, WEAPONS } from '#rules/alternity/catalogue/gear';
import { takeHit } from '#rules/alternity/character/hit';
import { attackChecks } from '#rules/alternity/combat/attack';
import { actionScoreOf, actionsOf, fight } from '#rules/alternity/combat/fight-rules';
import { blowOf, weaponCheckSpec, wielded } from '#rules/alternity/combat/weapons';
import { targetOf } from '#rules/alternity/psionics/target';
import { runOnCopy } from '#rules/alternity/run';
import { PHASES } from '#rules/alternity/time';
import { sum } from '#rules/working';
import { checks, mindwalker } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';
import { armedGame } from '#test/support/table.ts';

const weapon = (name) => WEAPONS.find((one) => one.name === name);
const modifier = (on, value) => ({ effects: [{ name: 'Charm', gives: { modifiers: [{ on, value }] } }] });
const target = (fields = {}, more = {}) => ({ id: 2, sheet: mindwalker(fields), ...more });

/** The attacker has a score in the weapon's skill, so the base step is 0. */
function swing(name, { range, attacker, targets = [target()], edition = 'aaa' } = {}) {
  const sheet = mindwalker({ skills: [{ name: weapon(name).skill, score: 12 }], ...attacker });
  return runOnCopy(sheet, { dice: { roll: () => 1 }, edition }, (run) =>
    attackChecks(run, { weapon: wielded(sheet, weapon(name), edition), range }, targets),
  );
}
const stepOf = (...args) => checks(swing(...args))[0].step;

describe('the steps of an attack', () => {
  // The SMG, the bow and the grenade have an accuracy of +1.
  test.each([
    ['1998', '9mm charge SMG', [20, 21, 40, 41, 100], [0, 2, 2, 4, 4]],
    ['1998', 'Plasma gun', [40, 41, 80, 81, 200], [-1, 0, 0, 1, 1]],
    ['1998', 'Short bow', [20, 21, 40, 41, 80], [0, 2, 2, 3, 3]],
    ['1998', 'Stun grenade', [10, 11, 20, 21, 40], [0, 2, 2, 3, 3]],
    ['aaa', '9mm charge SMG', [20, 21, 40, 41, 100], [0, 2, 2, 3, 3]],
    ['aaa', 'Plasma gun', [40, 41, 80, 81, 200], [-1, 0, 0, 1, 1]],
    ['aaa', 'Short bow', [20, 21, 40, 41, 100], [0, 1, 1, 2, 2]],
    ['aaa', 'Stun grenade', [10, 11, 20, 21, 40], [0, 2, 2, 3, 3]],
  ])('in %s, with a %s at %j m are %j, and it reaches no further', (edition, name, ranges, steps) => {
    expect(ranges.map((range) => stepOf(name, { range, edition }))).toEqual(steps);
    expect(() => swing(name, { range: ranges.at(-1) + 1, edition })).toThrow(/at most/);
  });

  test.each([
    ['Katana', -1, 'its accuracy', {}],
    [
      'Club',
      2,
      'Strength, whatever the armour',
      { targets: [target({ strength: 13, dexterity: 19, armour: { ratings: '0/0/0', penalty: 1 } })] },
    ],
    ['Club', 0, 'no cover or distance', { targets: [target({}, { position: { cover: 'heavy' }, distance: 90 })] }],
    [
      'Shotgun',
      1,
      'Dexterity less the armour’s penalty',
      { targets: [target({ dexterity: 15, armour: { ratings: '0/0/0', penalty: 1 } })] },
    ],
    ['Shotgun', 0, 'light cover', { targets: [target({}, { position: { cover: 'light' } })] }],
    ['Shotgun', 1, 'medium cover', { targets: [target({}, { position: { cover: 'medium' } })] }],
    ['Shotgun', 1, 'the target’s distance', { targets: [target({}, { distance: 30 })] }],
    ['Shotgun', -1, 'a typed range before the distance', { range: 3, targets: [target({}, { distance: 30 })] }],
    ['Shotgun', 1, 'range with no target', { range: 30, targets: [] }],
    ['Shotgun', 0, 'a telescopic eye at long range', { range: 30, attacker: modifier('range penalties', -1) }],
    ['Shotgun', 0, 'no telescopic eye without a penalty', { range: 12, attacker: modifier('range penalties', -1) }],
    [
      'Stun grenade',
      3,
      'the hardest target',
      { targets: [target(), target({ dexterity: 15 }), target({ dexterity: 11 })] },
    ],
    ['Stun grenade', 0, 'short range by the thrower’s Strength', { range: 13, attacker: { strength: 13 } }],
    ['Club', 1, 'a power that hinders actions', { attacker: modifier('other actions', 1) }],
  ])('with a %s are %i, for %s', (name, step, _, options) => expect(stepOf(name, options)).toBe(step));

  test.each([
    ['1998', 'Club', -1],
    ['aaa', 'Club', 0],
    ['aaa', 'Shotgun', -1 - 1],
  ])('in %s, with a %s and an aim are %i, and an aim that helps is used up', (edition, name, step) => {
    const aimed = swing(name, { edition, attacker: { effects: [{ name: 'Aiming', kind: 'aiming' }] } });
    expect([checks(aimed)[0].step, aimed.sheet.effects.length]).toEqual([step, step < 0 ? 0 : 1]);
  });

  test('are refused for a range on a melee weapon, an untrained martial art and an unconscious attacker', () => {
    const { play, refuse } = armedGame('alternity');
    play('@ana /weapon name:Club', '@ana /weapon name:Kick damage:d4s/d4w/d6w skill:power martial arts');
    expect(refuse('@ana /attack weapon:Club target:Kell range:2')).toMatch(/has no ranges/);
    expect(refuse('@ana /attack weapon:Kick target:Kell')).toMatch(/needs a rank/);
    play('/damage character:Ilse amount:10s');
    expect(refuse('@ana /attack weapon:Club target:Kell')).toMatch(/unconscious/);
  });
});

test.each([
  [3, 1, 13],
  [1, 4, 14],
])('with brawl at rank %i and power martial arts at %i, bare hands score %i', (brawl, arts, score) => {
  const skills = [
    { name: 'brawl', rank: brawl },
    { name: 'power martial arts', rank: arts },
  ];
  expect(weaponCheckSpec(mindwalker({ skills }), UNARMED, 'aaa').score).toBe(score);
  expect(weaponCheckSpec(mindwalker({ skills }), weapon('Club'), 'aaa').score).toBe(5);
});

test('a weapon with an unlisted skill goes by Dexterity if it is ranged, and else by Strength', () => {
  const sheet = mindwalker({ strength: 8, dexterity: 14 });
  const odd = { ...UNARMED, skill: 'Juggling' };
  const weapons = [odd, { ...odd, range: [5] }, { ...odd, thrown: true }];
  expect(weapons.map((one) => weaponCheckSpec(sheet, one, 'aaa').score)).toEqual([4, 7, 7]);
});

describe('a blow', () => {
  test.each([
    ['a club', 13, weapon('Club'), 2],
    ['a club', 4, weapon('Club'), -1],
    ['a thrown knife', 13, { ...weapon('Combat knife'), skill: 'Throw', thrown: true }, 2],
    ['a grenade', 13, weapon('Stun grenade'), undefined],
    ['a bow', 13, weapon('Short bow'), undefined],
  ])('with %s at Strength %i', (_, strength, used, bonus) => {
    const blow = blowOf(mindwalker({ strength }), used, 1, 'aaa');
    expect(blow.bonus && sum(blow.bonus)).toBe(bonus);
  });

  test('has its degree’s damage, and is Amazing only at the third', () =>
    expect([1, 2, 3].map((strength) => blowOf(mindwalker(), weapon('Mass pistol'), strength, 'aaa'))).toMatchObject([
      { formula: 'd6w', amazing: false, firepower: 'good', type: 'En' },
      { formula: 'd6+2w', amazing: false },
      { formula: 'd6m', amazing: true },
    ]));

  test('gains Shatter’s firepower only when it is unarmed', () => {
    const sheet = mindwalker(modifier('unarmed firepower', 1));
    expect([UNARMED, weapon('Club')].map((used) => blowOf(sheet, used, 1, 'aaa').firepower)).toEqual([
      'good',
      'ordinary',
    ]);
  });

  test.each([
    ['4m', 'ordinary', 'amazing', { stun: 4 }],
    ['4w', 'ordinary', 'amazing', {}],
    ['4s', 'ordinary', 'amazing', {}],
    ['4m', 'good', 'amazing', { stun: 2, wounds: 4 }],
    ['4w', 'amazing', 'ordinary', { stun: 2, wounds: 4 }],
    ['1w', 'ordinary', 'ordinary', { wounds: 1 }],
  ])('of %s at %s firepower on %s toughness marks %j', (formula, firepower, toughness, marked) => {
    const effects = [{ name: 'Hide', gives: { armour: { ratings: '0/0/0', toughness } } }];
    const sheet = mindwalker({ armour: { ratings: '0/0/0' }, effects });
    const { events } = runOnCopy(sheet, scripted(), (run) => takeHit(run, { formula, firepower, type: 'LI' }));
    expect(events[0].marked).toEqual(marked);
    expect(events[0].armour).toEqual([]);
  });

  test('that is Amazing asks no endurance of someone whom it has already knocked out', () => {
    const result = runOnCopy(mindwalker(), scripted(), (run) => takeHit(run, { formula: '10s', amazing: true }));
    expect(result.events.map(({ type }) => type)).toEqual(['damage', 'knocked-out']);
  });
});

describe('in a fight', () => {
  test.each(
    Object.entries({
      'combat-spec': 13,
      'free-agent': 12,
      diplomat: 11,
      'tech-op': 11,
      mindwalker: 11,
      talent: 10,
      none: 10,
    }),
  )('a %s has an action check of %i', (profession, score) =>
    expect(actionScoreOf(mindwalker({ profession, dexterity: 9, intelligence: 12 }))).toBe(score),
  );

  test.each([
    ['aaa', [8, 9, 16, 17, 24, 25, 33]],
    ['1998', [15, 16, 23, 24, 31, 32, 34]],
  ])('in %s, actions rise with Constitution plus Will', (edition, totals) =>
    expect(totals.map((total) => actionsOf(mindwalker({ constitution: 4, will: total - 4 }), edition))).toEqual([
      1, 2, 2, 3, 3, 4, 4,
    ]),
  );

  test('a sheet’s own numbers come first, and a power leaves from 0 to 4 actions', () => {
    expect(actionScoreOf(mindwalker({ actionCheck: 7, ...modifier('action check score', 2) }))).toBe(9);
    const actions = (own, more) => actionsOf(mindwalker({ actions: own, ...modifier('actions a round', more) }), 'aaa');
    expect([actions(1, -2), actions(1, 1), actions(3, 2)]).toEqual([0, 2, 4]);
  });

  const start = (fields, script, at = {}) =>
    fight.startRound(mindwalker(fields), { stages: PHASES, ...at }, { ...scripted(script), settings: {} });

  test.each([
    [2, 'amazing'],
    [5, 'good'],
    [11, 'ordinary'],
    [12, 'marginal'],
    [20, 'marginal'],
  ])('an action check of %i against 11 starts in the %s phase', (face, phase) =>
    expect(start({}, `d20:${face}`)).toMatchObject({ from: PHASES.indexOf(phase), to: 3, actions: 3 }),
  );

  test('a newcomer makes no action check, and a surprise phase gives one action', () => {
    expect(start({}, '', { late: true })).toMatchObject({ from: 0, actions: 3 });
    expect(start({}, '', { stages: ['surprise'] })).toMatchObject({ from: 0, to: 0, actions: 1 });
  });

  test.each([
    [{ stun: 10 }, 1, '', 10, true],
    [{ stun: 10 }, 2, 'd20:12 d4:1', 10, true],
    [{ stun: 10 }, 2, 'd20:11 d4:1', 8, false],
    [{ stun: 10 }, 2, 'd20:2 d4:1', 4, false],
    [{ stun: 5, knockedOut: true }, 2, 'd20:6', 1, false],
    [{ stun: 10, wounds: 10 }, 2, '', 10, true],
    [{ stun: 10, mortal: 5 }, 2, '', 10, true],
    [{ fatigue: 5 }, 2, '', 0, true],
  ])('someone down with %j for %i rounds, on “%s”, has %i stun', (fields, downFor, script, stun, unconscious) =>
    expect(start({ ...fields, unconscious: true }, script, { downFor })).toMatchObject({
      sheet: { stun, unconscious },
      actions: 0,
    }),
  );

  test('an action is spent only if there is one, and one that a parry borrowed stays owed', () =>
    expect([2, 1, 0, -1].map((left) => fight.afterAction(mindwalker(), left).actions)).toEqual([1, 0, 0, -1]));

  test('a stock guard has every ability at 10, a pistol at 11 and a short coat', () =>
    expect(fight.guard(0)).toMatchObject({
      ...{ strength: 10, dexterity: 10, constitution: 10, intelligence: 10, will: 10, personality: 10 },
      profession: 'none',
      pp: 0,
      unconscious: false,
      skills: [{ name: 'Pistol', score: 11 }],
      weapons: [{ name: '9mm charge pistol' }],
      armour: { name: 'CF short coat' },
    }));

  test('the distance to the other side is the greater of the two ranges, and to one’s own side none', () => {
    const at = (owner, range) => ({ owner, position: { range } });
    const pairs = [
      [at('ana', 12), at(null, 30)],
      [at(null, 30), at('ana', 12)],
      [at('ana', 12), at('ben', 30)],
    ];
    expect(pairs.map(([who, other]) => targetOf(who, other).distance)).toEqual([30, 30, undefined]);
  });

  /** Ilse and Kell act from the Amazing phase, and the guard in the Marginal. */
  const started = (...lines) => {
    const game = armedGame('alternity');
    game.play('/fight start with:Guard 1 dice:2 2 15', ...lines);
    return game;
  };
  const stepIn = (result) => checks(result)[0].step;

  // In aaa, it also ends with the aimer's next turn, which is skipped here.
  test.each([
    ['1998', [{ name: 'Aiming' }]],
    ['aaa', []],
  ])('in %s, an aim is an action, and ends with a knockout or with the fight', (edition, left) => {
    const { play, refuse } = started(
      `/game settings edition:${edition}`,
      '@ana /fight do what:aim',
      '@ben /fight do what:aim',
    );
    expect(play('/status').fight.phase).toBe('good');
    if (edition === '1998') expect(refuse('@ana /fight do what:aim')).toMatch(/aiming already/);
    expect(play('/damage character:Kell amount:10s', '/fight next').characters.Kell.effects).toEqual([]);
    expect(play('/status').characters.Ilse.effects).toEqual(left);
    expect(play('/fight end').characters.Ilse.effects).toEqual([]);
  });

  test('an Amazing dodge is +3 on attacks, none on powers and +1 on the dodger, once and for the round', () => {
    const { play, refuse } = started('@ana /skill name:Dodge value:12', '@ana /fight do what:dodge dice:3');
    expect(stepIn(play('@ben /attack target:Ilse dice:19 1'))).toBe(3 - 1);
    expect(refuse('@ana /fight do what:dodge')).toMatch(/has dodged/);
    expect(stepIn(play('@ben /activate power:Contact target:Ilse dice:19'))).toBe(0);
    expect(stepIn(play('@ana /activate power:Contact dice:19 1'))).toBe(1);
    expect(play('/time').characters.Ilse.effects).toEqual([]);
  });

  test('dazed steps count from the next phase on what a character chooses to do, and at once on a forced roll', () => {
    const { play } = started('/damage character:Ilse amount:6s');
    expect(stepIn(play('@ana /check score:10 dice:5'))).toBe(0);
    expect(stepIn(play('@ana /resist dice:5 1'))).toBe(1);
    const tired = play('/damage character:Ilse amount:5f dice:2 1');
    expect(checks(tired)).toMatchObject([{ kind: 'collapse', step: 2 }]);
    expect(stepIn(play('/fight next', '@ana /check score:10'))).toBe(1 + 5);
  });

  test('first aid takes an action, and a parry takes the next one', () => {
    const { play } = started('/damage character:Kell amount:2s', '@ana /check skill:first aid target:Kell dice:19 1');
    expect(play('/status').fight.waiting).toEqual(['Kell']);
    play('@ben /power alternity name:Mind Shield rank:4', '@ben /fight pass');
    play('@ana /activate power:Contact target:Kell dice:9');
    expect(play('/status').text).toMatch(/Kell.* 3 actions left/);
    expect(play('@ben press Parry dice:9', '/status').text).toMatch(/Kell.* 2 actions left/);
  });

  test('one who has no action left can borrow one for a parry, and no second', () => {
    const { play } = started('@ben /power alternity name:Mind Shield rank:4', '@ben /fight pass round:true');
    play('@ana /activate power:Contact target:Kell dice:9', '@ben press Parry dice:19');
    const again = play('@ana /activate power:Contact target:Kell dice:9');
    expect([again.events[0].degree, again.buttons.join()]).toEqual(['ordinary', expect.not.stringContaining('Parry')]);
  });
});

test('an attack names its target only if it has one, and its weapon is remembered', () => {
  const named = [[target()], [target(), target()]].map(
    (targets) => checks(swing('Stun grenade', { targets }))[0].target,
  );
  expect(named).toEqual([2, undefined]);
  expect(swing('Club', { attacker: { weapons: [weapon('Club')] } }).sheet.lastWeapon).toBe('Club');
});

test('a miss rolls no damage, and one target’s Last Resort does not lower a blast for the others', () => {
  const { play } = armedGame('alternity');
  expect(play('@ana /attack target:Kell dice:19 1').events.map(({ type }) => type)).toEqual(['check']);
  play(
    '@ana /weapon name:Stun grenade',
    '/attack character:Ilse weapon:Stun grenade target:Kell, Guard 1 dice:6 1 2 5',
  );
  expect(play('@ben press Last Resort (Kell)', '/status').characters).toMatchObject({
    Kell: { stun: 0 },
    'Guard 1': { stun: 5 },
  });
});

test('a round of a fight keeps a scene open, and opens none', () => {
  const endsIn = (sceneEndsIn) => fight.endRound(mindwalker({ sceneEndsIn }), 1, { settings: {} }).sheet.sceneEndsIn;
  expect([3, undefined].map(endsIn)).toEqual([49, undefined]);
});

test('a failed roll to wake leaves an Amazing knockout standing', () => {
  const sheet = mindwalker({ knockedOut: true, unconscious: true });
  const result = fight.startRound(sheet, { stages: PHASES, downFor: 2 }, { ...scripted('d20:19'), settings: {} });
  expect(result.sheet.unconscious).toBe(true);
});

test('a hit reports its secondary damage and its degrading, and only a power’s fatigue meets Psychic Armor', () => {
  const hit = (fields, blow, script) => runOnCopy(mindwalker(fields), scripted(script), (run) => takeHit(run, blow));
  const tough = { armour: { ratings: '0/0/0', toughness: 'good' } };
  expect(hit(tough, { formula: '4m', type: 'LI' }).events[0]).toMatchObject({ degradedTo: 'wounds' });
  const [plain] = hit({}, { formula: '4w' }).events;
  expect([plain.secondary, plain.degradedTo]).toEqual([{ stun: 2 }, undefined]);
  const armoured = { effects: [{ name: 'Psychic Armor', gives: { pool: { points: 9, rates: { tiring: 2 } } } }] };
  expect(hit(armoured, { formula: 'd4f' }, 'd4:2').events).toMatchObject([{ type: 'damage' }, { change: 2 }]);
  expect(hit({}, { formula: '5m' }).events.at(-1).type).toBe('died');
});
