import { describe, expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';
import { checks } from '#test/support/torg-rules.ts';

const begin = (...lines) => {
  const game = armedGame('torg');
  game.play('@ana /skill name:dodge value:11', ...lines);
  return game;
};
const AMBUSH = '/fight start with:Guard 1, Guard 2 scene:dramatic';
const SHOT = '/attack character:Guard 1 target:Mara dice:11';
const BOLT = '@ben /power torg name:Bolt difficulty:5 strain:5 effect:12 damage:physical';
const lastDifficulty = (result) => checks(result).findLast(({ target }) => target).difficulty;

test.each([
  ['a taunt', '/attack skill:taunt', 8],
  ['a physical power', '/activate power:Bolt', 11],
  ['any other power', '/activate power:Probe', 13],
])('Defend against %s adds its bonus to the skill that resists it', (_, line, skill) => {
  const result = begin(BOLT, `@ben ${line} target:Mara dice:15`).play('@ana press Defend dice:19');
  expect(checks(result).find(({ defended }) => defended).difficulty).toBe(skill + 6);
  expect(result.text).toMatch(`vs defence ${skill + 6}`);
});

test('/resist against: shows the total that it met', () => {
  expect(begin().play('@ana /resist against:16 dice:19').text).toMatch(/19 vs attack 16 ✓/);
});

describe('in edition 1.5, an Unskilled character defends without adds', () => {
  const unskilled = (...lines) =>
    begin('/game settings edition:1.5', '/condition character:Mara name:Unskilled', ...lines);
  const FIGHT = '/fight start with:Guard 1';

  test.each([
    ['a shot', [], '/attack', 8],
    ['a shot in a fight', [FIGHT], '/attack', 8],
    ['a power', [], '/activate power:Probe', 10],
    ['a power in a fight', [FIGHT], '/activate power:Probe', 10],
  ])('against %s', (_, before, attack, attribute) => {
    const { play } = unskilled(...before, `@ben ${attack} target:Mara dice:15`);
    expect(lastDifficulty(play('@ana press Defend dice:19'))).toBe(attribute + 6);
  });
});

describe('in a fight, a defence', () => {
  test('holds for the round with its modifiers', () => {
    const { play } = begin(
      '/condition character:Mara name:Dizzy modifier:-2',
      AMBUSH,
      SHOT,
      '@ana press Defend dice:19',
    );
    expect(lastDifficulty(play('/attack character:Guard 2 target:Mara dice:1'))).toBe(11 + 6 - 2);
  });

  test('against a shot holds against a physical power', () => {
    const { play } = begin(BOLT, AMBUSH, SHOT, '@ana press Defend dice:19', '/fight next');
    expect(lastDifficulty(play('@ben /activate power:Bolt target:Mara dice:11'))).toBe(11 + 6);
  });

  test('shares its die with the round’s keep-ready check', () => {
    const { play } = begin('@ana /activate power:Probe hold:true dice:15', '/time for:6', AMBUSH, SHOT);
    play('@ana press Defend dice:19');
    expect(checks(play('/time'))).toMatchObject([{ kind: 'keep-ready', roll: { die: 19 } }]);
  });

  test('has taken the turn, so a knockdown afterwards costs the next round’s', () => {
    const { play } = begin(AMBUSH, SHOT, '@ana press Defend dice:19', '/damage character:Mara amount:14');
    expect(play('/time', '/fight next').fight.waiting).toEqual(['Teo']);
  });

  test('is refused to an NPC who has no action left', () => {
    const { play, refuse } = begin(AMBUSH, '/fight do character:Guard 1 what:aim', '/fight next');
    play('@ana /activate power:Probe target:Guard 1 dice:15', 'press GM view');
    expect(refuse('press Defend (Guard 1)')).toMatch(/none left in that round/);
  });
});
