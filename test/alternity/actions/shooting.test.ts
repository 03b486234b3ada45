/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { checks } from '#test/support/alternity-rules.ts';
import {
  at,
  awaits,
  bears,
  degreesOf,
  EDITIONS,
  fight,
  nextRound,
  refused,
  runIn,
  SHOT,
  squad,
  stepsOf,
  woundsOf,
} from './squad.ts';

const AIM = '@ana /fight do what:aim';
const THUGS = ['Thug 1', 'Thug 2', 'Thug 3'];
const HEROES = ['Rex', 'Kell', 'Vess'];
const SPRAY = `/attack character:Rex target:${THUGS.join(', ')} use:autofire`;

describe.each(EDITIONS)('under %s', (edition) => {
  const either = (aaa, old) => (edition === 'aaa' ? aaa : old);
  const aimed = (isKept) => at(isKept || edition === '1998' ? -2 : -1, `${SHOT} weapon:Assault rifle`);

  test.each([
    ['an aim helps the next turn’s shot', fight(), AIM, aimed(true), bears('Rex')],
    ['an aim in the last turn of a round helps in the next round', fight({}), AIM, nextRound, aimed(true)],
    [
      'an aim with the last action outlasts the phases that are left',
      '/character alternity name:Rex constitution:4 will:4',
      fight(),
      AIM,
      nextRound,
      aimed(true),
    ],
    [
      'an aim may be the first of two actions, and lasts through the next turn',
      fight(),
      `${AIM} actions:1`,
      at(4, '/check character:Rex skill:repair turn:true'),
      aimed(true),
    ],
    ['only a 1998 aim outlasts a pass', fight(), AIM, '@ana /fight pass', aimed(false)],
    [
      'only a 1998 aim outlasts a pass of the whole round',
      fight(),
      AIM,
      '@ana /fight pass round:true',
      nextRound,
      aimed(false),
    ],
    ['only a 1998 aim outlasts a skip', fight(), AIM, '/fight next', aimed(false)],
    ['only a 1998 aim outlasts a pass in the next round', fight({}), AIM, nextRound, '/fight next', aimed(false)],
    ['only a 1998 aim outlasts another action', fight(), AIM, '@ana /fight do what:other', nextRound, aimed(false)],
    ['only a 1998 aim helps bare hands', fight(), AIM, at(either(1, 0), `${SHOT} weapon:Unarmed`), bears('Rex')],
    [
      'an aim helps a thrown grenade',
      '@ana /weapon name:Stun grenade',
      '@ana /skill name:throw rank:1',
      fight(),
      AIM,
      at(-1, `${SHOT} weapon:Stun grenade`),
    ],
  ])('%s', (_, ...script) => runIn(edition, script));

  test.each([
    ['pistol', [-1, 1, 2], [-1, 1, 3]],
    ['SMG', [-1, 1, 2], [-1, 1, 3]],
    ['bow', [-1, 0, 1], [-1, 1, 2]],
    ['crossbow', [-1, 0, 1], [-1, 1, 2]],
    ['sling', [-1, 0, 1], [-1, 1, 2]],
    ['indirect fire', [2, -2, 0], [-1, 1, 2]],
    ['direct fire', [-1, 0, 1], [-1, 0, 1]],
    ['flintlock', [-1, 1, 2], [-1, 1, 2]],
  ])('%s has its range steps', (skill, aaa, old) => {
    runIn(edition, [
      `@ana /skill name:${skill} rank:1`,
      `@ana /weapon name:Gizmo skill:${skill} damage:d4s/d4s/d4s range:10/20/30`,
      ...either(aaa, old).map((step, band) => at(step, `${SHOT} weapon:Gizmo range:${10 * (band + 1)}`)),
    ]);
  });

  test(`the Short bow reaches ${either(100, 80)} m`, () => {
    const shot = (range) => `${SHOT} weapon:Short bow range:${range}`;
    runIn(edition, [
      '@ana /skill name:bow rank:1',
      '@ana /weapon name:Short bow',
      at(either(2, 3), shot(either(100, 80))),
      refused(shot(either(101, 81)), /range|reach/),
    ]);
  });

  test.each([
    ['at short range', 'range:6 dice:12 1 3', [6, 3], [3, 1]],
    ['with no range given', 'dice:12 1 3', [6, 3], [3, 1]],
    ['at medium range', 'range:12 dice:12 3', [3, 1], [3, 1]],
    ['at long range', 'range:13 dice:10 1 3', [1, 0], [3, 1]],
    ['at long range, on a 1', 'range:30 dice:10 1 1', [1, 0], [1, 0]],
    ['before armour', 'range:6 dice:12 1 3 2', [4, 3], [1, 1], '/character alternity name:Thug 1 armour:CF long coat'],
    [
      'when it has damage of its own',
      'range:6 dice:12 1 3',
      [3, 1],
      [3, 1],
      '@ana /weapon name:Shotgun skill:rifle damage:d4w/d8w/d4m range:6/12/30',
    ],
  ])('the Shotgun’s damage is right %s', (_, options, aaa, old, ...lines) => {
    const { characters } = squad(edition).play(
      '@ana /weapon name:Shotgun',
      ...lines,
      `${SHOT} weapon:Shotgun ${options}`,
    );
    expect([characters['Thug 1'].wounds, characters['Thug 1'].stun]).toEqual(either(aaa, old));
  });

  test.each([
    ['Assault rifle', true],
    ['11mm charge rifle', true],
    ['9mm charge SMG', true],
    ['Heavy machine gun', true],
    ['Laser rifle', false],
    ['9mm charge pistol', false],
    ['Laser rifle', true, 'automatic:true'],
    ['Assault rifle', false, 'automatic:false'],
  ])('%s fires single shots, and is automatic: %s', (name, isAutomatic, option = '') => {
    const { play, attempt } = squad(edition);
    play(`@ana /weapon name:${name} ${option}`);
    const fires = (use) =>
      attempt(`${SHOT} weapon:${name} use:${use} steps:${name.match(/rifle|gun/) ? 4 : 1} dice:19 1`).ok;
    expect(['single', 'burst', 'autofire'].map(fires)).toEqual([true, isAutomatic, isAutomatic]);
  });

  test.each([
    ['a burst is one action at −1', fight(), at(-2, `${SHOT} use:burst`), awaits('good', 'Rex'), at(-1, SHOT)],
    ['autofire is one action at +1, +2 and +3', fight(), at([0, 1, 2], SPRAY), awaits('good', 'Rex')],
    ['autofire may have one target', at(0, `${SHOT} use:autofire`)],
    [
      'each target of autofire has its own steps, in the order named',
      '/character alternity name:Thug 3 dexterity:13',
      fight(),
      '/fight position character:Thug 1 range:200',
      at([2, 3, 2], '/attack character:Rex target:Thug 3, Thug 1, Thug 2 use:autofire'),
    ],
    ['an aim helps every check of autofire', fight(), AIM, at([-1, 0, 1], SPRAY), bears('Rex')],
    ['autofire at four is refused', refused('@ana /attack target:Thugs, Kell use:autofire', /three|3/)],
    ['autofire at a group of three hits each', at([0, 1, 2], '/attack character:Rex target:Thugs use:autofire')],
    ['bare hands have no burst', refused(`${SHOT} weapon:Unarmed use:burst`, /automatic/)],
  ])('%s', (_, ...script) => runIn(edition, script));

  test('autofire never checks one target twice', () => {
    expect(checks(squad(edition).attempt(`${SHOT}, Thug 1 use:autofire dice:19`)).length).toBeLessThan(2);
  });

  test('only a burst’s Critical Failure jams, and a Last Resort clears that', () => {
    const { play } = squad(edition);
    const lines = [
      `${SHOT} dice:20 1`,
      `${SHOT} use:burst dice:19 1`,
      `${SHOT} use:burst dice:20 1`,
      'press Last Resort',
    ];
    expect(lines.map((line) => /jams/.test(play(`@ana ${line}`).text))).toEqual([false, false, true, false]);
  });

  test('autofire draws one control die, then every situation die, then each hit', () => {
    const game = squad(edition);
    game.play('/character alternity name:Thug 1 armour:CF long coat');
    // Thug 1 takes d6+3 less d4, and Thug 3 takes d4+2.
    expect(checks(game.play(`${SPRAY} steps:2 dice:5 1 8 4 2 3 1`))).toMatchObject([
      { control: 5, step: 2, total: 6, degree: 'good' },
      { control: 5, step: 3, total: 13, degree: 'failure' },
      { control: 5, step: 4, total: 9, degree: 'ordinary' },
    ]);
    expect(woundsOf(game, THUGS)).toEqual([2, 0, 3]);
  });

  test.each([0, 1, 2])('a Last Resort changes check %i of autofire, for one point', (index) => {
    const game = squad(edition);
    game.play(`@ana ${SPRAY} dice:13 1 1`);
    const lifted = game.play(`@ana press Last Resort (on ${THUGS[index]}) dice:2`);
    expect(degreesOf(lifted)).toEqual(THUGS.map((_, place) => (place === index ? 'ordinary' : 'failure')));
    expect(woundsOf(game, THUGS)).toEqual(THUGS.map((_, place) => (place === index ? 4 : 0)));
    expect(lifted.characters.Rex.lastResort).toBe(1);
  });

  test('each target’s Last Resort turns their own hit, and the others keep their dice', () => {
    const game = squad(edition);
    game.play('/attack character:Thug 1 target:party use:autofire dice:9 1 1 1 2 3', '@ben press Last Resort');
    expect(woundsOf(game, HEROES)).toEqual([3, 0, 5]);
    game.play('@ana press Last Resort');
    expect(woundsOf(game, HEROES)).toEqual([0, 0, 5]);
  });

  test('each of a group fires at every target, on a control die of their own', () => {
    const game = squad(edition);
    game.play(fight({ 'Thug 1': 'amazing', 'Thug 2': 'amazing' }));
    const result = game.play('/attack character:Thug 1, Thug 2 target:Rex, Kell use:autofire dice:19 1 9 1 1 2');
    expect([stepsOf(result), checks(result).map(({ control }) => control)]).toEqual([
      [0, 1, 0, 1],
      [19, 19, 9, 9],
    ]);
    expect([woundsOf(game, HEROES), result.fight.phase]).toEqual([[3, 4, 0], 'good']);
  });
});

test.each([
  ['an aim that ends with this turn may be taken again', fight(), AIM, AIM, at(-2, SHOT)],
  [
    'an aim lasts the whole turn, so it helps a shot that follows a punch',
    fight(),
    AIM,
    at(3, `${SHOT} weapon:Unarmed actions:1`),
    at(2, `${SHOT} weapon:Assault rifle`),
  ],
])('%s', (_, ...script) => runIn('aaa', script));
