import { describe, expect, test } from 'vitest';
import { fight } from '#rules/torg/combat/fight-rules';
import { sum } from '#rules/working';
import { armedGame } from '#test/support/table.ts';
import { checks } from '#test/support/torg-rules.ts';

const begin = (...lines) => {
  const game = armedGame('torg');
  game.play('/status', ...lines);
  return game;
};
const FIGHT = '/fight start with:Guard 1, Guard 2';
const AMBUSH = `${FIGHT} scene:dramatic`;
const BOLT = '@ana /power torg name:Bolt difficulty:5 strain:5 effect:12 damage:physical';
const STAB = '@ana /power torg name:Stab difficulty:5 strain:5 effect:12 damage:mental';
const difficulties = (result) => checks(result).map(({ difficulty }) => difficulty);
const harm = ({ events }) =>
  events.filter(({ type }) => type === 'damage').map(({ working }) => [sum(working.total), sum(working.against)]);
const effects = ({ characters }, name) => characters[name].effects.map((effect) => effect.name);
const canDefend = ({ buttons }) => buttons.some((label) => label.startsWith('Defend'));

test('a stock guard has the numbers in the manual', () => {
  expect(fight.guard(0)).toMatchObject({
    ord: true,
    toughness: 9,
    ...{ dexterity: 8, strength: 8, perception: 8, mind: 8, charisma: 8, spirit: 8, social: 21, tech: 23 },
    skills: [
      { name: 'dodge', value: 9 },
      { name: 'fire combat', value: 9 },
    ],
    weapons: [{ skill: 'fire combat', damage: 14 }],
  });
});

test.each([
  ['', ['Mara', 'Teo']],
  ['scene:dramatic', ['Guard 1', 'Guard 2']],
  ['scene:dramatic first:heroes', ['Mara', 'Teo']],
])('a fight with “%s” starts with %j', (options, waiting) => {
  expect(begin().play(`${FIGHT} ${options}`).fight.waiting).toEqual(waiting);
});

describe('an attack', () => {
  test.each([
    ['dice:11', true],
    ['dice:9', false],
    ['dn-modifier:1 dice:11', false],
  ])('of 12 with %s hits a dodge of 12: %s', (options, hits) => {
    const result = begin('@ben /skill name:dodge value:12').play(`@ana /attack target:Teo ${options}`);
    expect([checks(result)[0].success, harm(result), canDefend(result)]).toEqual([hits, hits ? [[14, 8]] : [], hits]);
  });

  test('with stun turns a lone wound into a knockdown', () => {
    const { events } = begin().play('@ana /attack target:Teo stun:true dice:16');
    expect(events[1].hit).toEqual({ wounds: 0, knockdown: true, marks: 'K', shock: 3 });
  });

  test('takes a +3 card on its damage too, but not an aim', () => {
    const { play } = begin('@ana /condition name:Aiming', '@ana /attack target:Teo dice:11');
    const result = play('@ana press +3 card');
    expect([checks(result)[0].total, harm(result)]).toEqual([12 + 3 + 3, [[17, 8]]]);
  });

  test('by interaction neither gains from an aim nor uses it up, and ignores cover', () => {
    const { play } = begin(FIGHT, '@ana /condition name:Aiming', '/fight position character:Teo cover:heavy');
    const result = play('@ana /attack skill:taunt target:Teo dice:11');
    expect([checks(result)[0], effects(result, 'Mara')]).toMatchObject([{ total: 8, difficulty: 8 }, ['Aiming']]);
  });

  test('obeys the standing order, and so is then a lone action', () => {
    const { play } = begin(
      '@ana /power torg name:Probe strain:13',
      '@ana /activate power:Probe dice:15',
      '@ana /maintain let-go:harm',
    );
    expect(play('@ana /attack target:Teo dice:1').events).toMatchObject([{ cause: 'let-go' }, { difficulty: 8 }]);
  });

  test.each([
    [13, 11, 13],
    [11, 13, 13],
  ])('by a blow on melee weapons %i and unarmed combat %i is against %i', (armed, unarmed, difficulty) => {
    const { play } = begin(`@ben /skill name:melee value:${armed}`, `@ben /skill name:unarmed value:${unarmed}`);
    expect(difficulties(play('@ana /attack weapon:Unarmed target:Teo dice:1'))).toEqual([difficulty]);
  });

  test.each([
    ['melee', '20 1', 8],
    ['unarmed', '20 1', 8],
    ['dodge', '20', 7],
  ])('by a blow on one who has only %s, at their Dexterity, is defended with the dice %s', (skill, dice, bonus) => {
    const { play } = begin(`@ben /skill name:${skill} value:8`, '@ana /attack weapon:Unarmed target:Teo dice:15');
    expect(checks(play(`@ben press Defend dice:${dice}`))[0].difficulty).toBe(8 + bonus);
  });

  test.each([
    ['light', 11],
    ['medium', 13],
    ['heavy', 16],
  ])('on %s cover is against %i, by a gun or a physical power but not a mental one', (cover, difficulty) => {
    const against = (line) =>
      difficulties(
        begin(BOLT, STAB, FIGHT, `/fight position character:Teo cover:${cover}`).play(`@ana ${line} target:Teo dice:9`),
      ).at(-1);
    expect(['/attack', '/activate power:Bolt', '/activate power:Stab'].map(against)).toEqual([
      difficulty,
      difficulty,
      12,
    ]);
  });
});

describe('a group', () => {
  const attack = '/attack character:Mara, Teo target:Guard 1';

  test('uses its lowest skill and its weakest weapon, whoever has them', () => {
    const { play } = begin('@ana /skill name:fire combat value:11', '@ben /weapon name:Pistol damage:12');
    const result = play(`${attack} dice:11`);
    expect([checks(result)[0].total, checks(result)[0].hits, harm(result)]).toEqual([11 + 2, 2, [[12 + 2, 8]]]);
  });

  test('is unskilled if any member is', () => {
    const { play } = begin('@ana /skill name:fire combat value:9', '@ben /skill name:fire combat value:0');
    expect(checks(play(`${attack} dice:20`))[0].roll.faces).toEqual([20]);
  });

  test('takes the modifier of its busiest member', () => {
    expect(difficulties(begin('@ben /activate power:Probe hold:true dice:15').play(`${attack} dice:1`))).toEqual([12]);
  });

  test('cannot mix shots with blows', () => {
    const { refuse } = begin(
      '@ben /skill name:melee value:12',
      '@ben /weapon name:Pistol remove:true',
      '@ben /weapon name:Broadsword',
    );
    expect(refuse(attack)).toMatch(/all shoot or all strike/);
  });

  test.each([
    ['Guard 1, Guard 2', [12, 12]],
    ['Guards', [14, 12]],
  ])('of %s shares out two targets, with totals of %j', (attackers, totals) => {
    const result = begin().play(`/attack character:${attackers} target:Mara, Teo dice:11 11`);
    expect(checks(result).map(({ total }) => total)).toEqual(totals);
  });
});

describe('an active defence', () => {
  const defended = () => begin(AMBUSH, '/attack character:Guard 1 target:Mara dice:7', '@ana press Defend dice:19');

  test.each([
    ['', 14],
    ['weapon:Unarmed', 8],
    ['skill:taunt', 8],
  ])('against a shot holds for the round, so that the next attack with “%s” is against %i', (options, difficulty) => {
    const result = defended().play(`/attack character:Guard 2 target:Mara ${options} dice:15`);
    expect([difficulties(result), canDefend(result)]).toEqual([[difficulty], false]);
  });

  test('takes the turn, and is over in the next round', () => {
    const { play } = defended();
    expect(play('/fight next').fight.waiting).toEqual(['Teo']);
    expect(difficulties(play('/time', '/attack character:Guard 1 target:Mara dice:1'))).toEqual([8]);
  });

  test.each([
    [16, false],
    [15, true],
  ])('with a die of %i leaves an attack of 10 on a dodge of 8 a hit: %s', (die, hits) => {
    const result = begin('@ben /attack target:Mara dice:7').play(`@ana press Defend dice:${die}`);
    expect([checks(result)[0].success, harm(result).length > 0]).toEqual([hits, hits]);
  });

  test('beside a power loses its multi-action modifier after the minimum, and raises the round’s strain', () => {
    const { play } = begin('@ana /activate power:Probe dice:15', '/time', FIGHT);
    play('@ben /attack skill:taunt target:Mara dice:11');
    expect(checks(play('@ana press Defend dice:1'))[0].difficulty).toBe(8 + 1 - 4);
    expect(play('/time').events.find(({ type }) => type === 'strain').rating).toBe(12);
  });

  test('against one interaction skill does not help against another', () => {
    const taunted = () =>
      begin(AMBUSH, '/attack character:Guard 1 skill:taunt target:Mara dice:11', '@ana press Defend dice:19');
    const next = (skill) => difficulties(taunted().play(`/attack character:Guard 2 skill:${skill} target:Mara dice:1`));
    expect([next('taunt'), next('trick')]).toEqual([[14], [8]]);
  });

  test('against a power holds against the next one', () => {
    const { play } = begin(AMBUSH);
    play('/activate character:Guard 1 power:Daze target:Mara dice:11', '@ana press Defend dice:19');
    expect(difficulties(play('/activate character:Guard 2 power:Daze target:Mara dice:11')).at(-1)).toBe(13 + 6);
  });

  test.each([
    ['a mental power', [], 'power:Stab', true],
    ['a mental power, without the skill', ['@ben /skill name:resistance value:0'], 'power:Stab', false],
    ['a physical power, without the skill', ['@ben /skill name:resistance value:0'], 'power:Bolt', true],
    ['a stated DN', [], 'power:Stab use-dn:5', false],
    ['a power, while unconscious', ['@ben /character adjust k:true o:true'], 'power:Stab', false],
  ])('is offered against %s', (_, before, options, offered) => {
    expect(canDefend(begin(BOLT, STAB, ...before).play(`@ana /activate ${options} target:Teo dice:11`))).toBe(offered);
  });
});

describe('a dodge', () => {
  test.each([
    ['', 14],
    ['weapon:Unarmed', 14],
    ['skill:maneuver', 8],
  ])('makes an attack with “%s” need %i, until the foes have had their turn', (options, difficulty) => {
    const { play } = begin(FIGHT, '@ana /fight do what:dodge dice:19', '/fight next');
    expect(difficulties(play(`/attack character:Guard 1 target:Mara ${options} dice:1`))).toEqual([difficulty]);
    expect(effects(play('/time'), 'Mara')).toEqual([]);
  });

  test('among several actions can leave the defence below its passive value', () => {
    const { play } = begin(FIGHT);
    expect(checks(play('@ana /fight do what:dodge actions:1 dice:1'))[0].total).toBe(8 + 1 - 2);
    expect(difficulties(play('/fight next', '/attack character:Guard 1 target:Mara dice:1'))).toEqual([7]);
  });
});

describe('declared actions', () => {
  test('share one die, and take their modifiers in turn', () => {
    const { play, refuse } = begin(FIGHT, '@ana /check skill:find difficulty:8 turn:true actions:2 dice:5');
    expect(refuse('@ana /activate power:Probe')).toMatch(/must be the first/);
    expect(refuse('@ana /resist strain:5')).toMatch(/must be the first/);
    expect(refuse('@ana /attack target:Teo actions:1')).toMatch(/declared already/);
    expect(refuse('@ana /attack target:Guard 1, Guard 2, Teo')).toMatch(/only 2 more/);
    expect(checks(play('@ana /attack target:Teo'))).toMatchObject([{ total: 7, difficulty: 12 }]);
    const last = play('@ana /attack target:Teo');
    expect([checks(last)[0], last.fight.waiting, last.characters.Mara.time]).toMatchObject([
      { total: 7, difficulty: 14 },
      ['Teo'],
      10,
    ]);
  });

  test('follow a power, which strains only once', () => {
    const { play } = begin(FIGHT, '@ana /activate power:Probe actions:1 dice:15');
    expect(play('@ana /check skill:find difficulty:8 turn:true').events).toMatchObject([{ total: 10, difficulty: 12 }]);
  });

  test('that the GM allows after the turn add a new power’s strain, and end an instant one', () => {
    const { play, refuse } = begin(`${BOLT} instant:true`, FIGHT, '@ana /attack target:Guard 1 dice:1');
    refuse('/activate character:Mara power:Bolt dice:11');
    expect(play('press Go ahead')).toMatchObject({
      events: [{ kind: 'activation' }, { rating: 5 }, { cause: 'used' }],
      characters: { Mara: { time: 10 } },
    });
  });
});

describe('concentration', () => {
  const concentrating = (options = '') => begin(FIGHT, `@ana /activate power:Probe concentrate:2 ${options}`, '/time');

  test('keeps its length and its distraction until the last round', () => {
    expect(concentrating('distraction:8').play('@ana /activate power:Probe dice:11 11').events).toMatchObject([
      { type: 'concentration', rounds: 2, value: 7 },
      { kind: 'willpower', difficulty: 8, success: true },
      { kind: 'activation', difficulty: 10 },
      { type: 'strain' },
    ]);
  });

  test('loses its discount to the distraction', () => {
    expect(difficulties(concentrating('distraction:8').play('@ana /activate power:Probe dice:1 11'))).toEqual([8, 12]);
  });

  test.each([
    ['a round spent on something else', ['@ana /fight do what:aim', '/time']],
    ['the end of the fight', ['/fight end', FIGHT]],
  ])('is broken by %s', (_, lines) => {
    expect(difficulties(concentrating().play(...lines, '@ana /activate power:Probe dice:11'))).toEqual([12]);
  });

  test('counts down its turns, and takes only one step a round', () => {
    const { play, refuse } = begin(FIGHT);
    expect(play('@ana /activate power:Probe concentrate:3').events).toMatchObject([{ type: 'concentrating', left: 2 }]);
    refuse('/activate character:Mara power:Probe');
    expect(refuse('press Go ahead')).toMatch(/takes a whole round/);
  });

  test('does not help another power', () => {
    expect(difficulties(concentrating().play(STAB, '@ana /activate power:Stab dice:11'))).toEqual([5]);
  });
});

describe('a conflict line', () => {
  test('of Fatigued is 2 shock for each of that side alone', () => {
    expect(begin().play(`${FIGHT} heroes-get:fatigued`).characters).toMatchObject({
      Mara: { physicalShock: 2 },
      Teo: { physicalShock: 2 },
      'Guard 1': { shock: 0 },
    });
  });

  test.each(['shock:2', 'physical-shock:2', 'k:true', 'o:true'])('of Inspiration clears %s, but no wound', (damage) => {
    const result = begin(`@ana /character adjust wounds:1 ${damage}`).play(`${FIGHT} heroes-get:inspiration`);
    expect(result.characters.Mara).toMatchObject({ shock: 0, k: false, o: false, wounds: 1 });
    expect(result.events.filter(({ type }) => type === 'inspired')).toHaveLength(1);
  });

  test('does nothing for the dead', () => {
    const { play } = begin(FIGHT, '@ana /character adjust wounds:4 shock:3', '/fight next', '/fight next');
    expect(play('/fight next heroes-get:inspiration').characters.Mara.shock).toBe(3);
  });

  test('of Up adds a die for that round alone', () => {
    const { play } = begin(`${FIGHT} heroes-get:up`);
    expect(checks(play('@ana /check skill:find dice:5 3'))[0].roll.die).toBe(15);
    expect(checks(play('/time', '@ana /check skill:find dice:5'))[0].roll.die).toBe(5);
  });
});

describe('injuries', () => {
  test('a second wound, taken singly, costs the turn that the first did not', () => {
    const { play } = begin('@ana /character torg name:Mara toughness:20', FIGHT);
    expect(play('/damage character:Mara amount:29').fight.waiting).toEqual(['Mara', 'Teo']);
    expect(play('/damage character:Mara amount:29').fight.waiting).toEqual(['Teo']);
  });

  test('the mortally wounded bleed once a round, whether or not they act', () => {
    const { play } = begin('@ana /character adjust wounds:3', FIGHT);
    const shock = (...lines) => play(...lines).characters.Mara.physicalShock;
    expect([shock('@ana /fight do what:aim'), shock('/time'), shock('/time')]).toEqual([0, 1, 2]);
  });

  test('an NPC may bleed to death without a question', () => {
    expect(begin('/character adjust character:Guard 1 wounds:3').play('/time for:1h').characters['Guard 1'].dead).toBe(
      true,
    );
  });

  test('first aid takes the turn in a fight, and no time outside one', () => {
    const aid = (...lines) =>
      begin('@ben /character adjust k:true', ...lines).play('@ana /check skill:first aid target:Teo dice:15');
    expect([aid(FIGHT).fight.waiting, aid().characters.Mara.time]).toEqual([['Teo'], 0]);
  });

  test('a maneuver’s Fatigued is 2 shock that cannot be bought off, and a Setback is left to the GM', () => {
    const fatigued = begin().play('@ana /attack skill:maneuver target:Teo dice:18');
    expect([fatigued.characters.Teo.physicalShock, effects(fatigued, 'Teo')]).toEqual([2, []]);
    expect(fatigued.buttons.join()).not.toMatch(/Buy off/);
    const setback = begin().play('@ana /attack skill:taunt target:Teo dn-modifier:-10 dice:11');
    expect([checks(setback)[0].result, setback.characters.Teo.shock, effects(setback, 'Teo')]).toEqual([
      'setback',
      0,
      [],
    ]);
  });
});

describe('a power’s damage', () => {
  test.each([
    ['Stab', [[14, 10]], { shock: 2, physicalShock: 0 }],
    ['Bolt', [[14, 11]], { shock: 2, physicalShock: 2 }],
    ['Probe', [], { shock: 0 }],
  ])('from %s is its effect plus the bonus', (power, totals, after) => {
    const result = begin(BOLT, STAB, '@ben /character torg name:Teo armour:3').play(
      `@ana /activate power:${power} target:Teo dice:15`,
    );
    expect([harm(result), result.characters.Teo]).toMatchObject([totals, after]);
  });

  test('on two targets takes an action for each, and raises their Mind', () => {
    const result = begin(STAB).play('/activate character:Mara power:Stab target:Teo, Guard 1 dice:19');
    expect([difficulties(result), harm(result)]).toEqual([
      [5 + 2, 12 + 2, 11 + 4],
      [
        [18, 10 + 2],
        [18, 9 + 2],
      ],
    ]);
  });

  test('meets Mind where the target lacks resistance, and no resistance in its own user', () => {
    const { play } = begin('@ben /skill name:resistance value:0');
    expect(difficulties(play('@ana /activate power:Probe target:Teo dice:11'))).toEqual([12, 10]);
    expect(difficulties(play('@ben /activate power:Probe target:Teo dice:15'))).toEqual([12]);
  });
});
