import { expect, test } from 'vitest';
import { checks } from '#test/support/alternity-rules.ts';
import { armedGame } from '#test/support/table.ts';

/** Ilse and Kell act from the Amazing phase, and Guard 1 in the Marginal. The other guards are not in the fight. */
function started(...earlier) {
  const game = armedGame('alternity');
  game.play(...earlier, '/fight start with:Guard 1 dice:2 2 15');
  return game;
}
const stepIn = (result) => checks(result)[0].step;

test.each([
  ['Amazing', [], 'Good'],
  ['Good', ['/fight next'], 'Ordinary'],
])('a power that is raised in the %s phase starts in the next', (_, lines, next) =>
  expect(started().play(...lines, '@ana /activate power:Contact dice:9').text).toContain(`Starts in the ${next} phase`),
);

test('a power’s bonus counts only from the next phase', () => {
  const { play } = started('@ana /power alternity name:Poise discipline:ESP extended:true modifier:-2');
  expect(stepIn(play('@ana /activate power:Poise dice:9', '@ana /check score:10'))).toBe(0);
  expect(stepIn(play('/fight next', '@ana /check score:10'))).toBe(-2);
});

test('someone who is knocked out may still act until the phase ends', () => {
  const { play, refuse } = started();
  play('/character adjust character:Ilse stun:6', '/damage character:Ilse amount:4s');
  expect(stepIn(play('@ana /check score:10 dice:19 1'))).toBe(1);
  play('/fight next');
  expect(refuse('@ana /check score:10')).toMatch(/unconscious/);
});

test('a bystander is dazed at once', () =>
  expect(stepIn(started().play('/damage character:Guard 2 amount:6s', '/check character:Guard 2 score:10'))).toBe(1));

test('new damage does not hinder a check for line of sight in the same phase', () => {
  const { play } = started('@ana /power alternity name:Tire');
  play('/damage character:Ilse amount:6s');
  const [sight] = checks(play('@ana /activate power:Tire target:Kell sight:perception dice:19 1'));
  expect(sight).toMatchObject({ kind: 'sight', steps: [{ label: 'broad skill', value: 1 }] });
});

test.each([
  ['1998', 'aim', 'dodge', ['Aiming', 'Dodging']],
  ['1998', 'dodge', 'aim', ['Aiming', 'Dodging']],
  // In aaa, an aim ends with the aimer's next turn.
  ['aaa', 'aim', 'dodge', ['Dodging']],
  ['aaa', 'dodge', 'aim', ['Aiming', 'Dodging']],
])('in %s, a character may %s and then %s, which leaves %j until the fight ends', (edition, first, second, left) => {
  const { play } = started(`/game settings edition:${edition}`);
  const { effects } = play(`@ana /fight do what:${first}`, '/fight next', `@ana /fight do what:${second}`).characters
    .Ilse;
  expect(effects.map(({ name }) => name).sort()).toEqual(left);
  expect(play('/fight end').characters.Ilse.effects).toEqual([]);
});

test('the condition Aiming is an aim, and the condition Dodging is refused', () => {
  const { play, refuse } = started();
  expect(refuse('/condition character:Ilse name:dodging')).toMatch(/A dodge is rolled/);
  const [shot] = checks(play('/condition character:Ilse name:aiming', '@ana /attack target:Kell dice:19 1'));
  expect(shot.steps).toContainEqual({ label: 'aim', value: -1 });
});

test('beside a blast on two targets, a pistol still makes only one attack', () => {
  const { play } = started('@ana /weapon name:9mm charge pistol remove:true', '@ana /weapon name:Stun grenade');
  const result = play('/attack character:Ilse, Kell target:Guard 1, Guard 2 dice:19 1 19 1');
  expect(checks(result).map(({ use }) => use)).toEqual(['Stun grenade', '9mm charge pistol']);
});
