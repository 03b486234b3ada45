import { expect, test } from 'vitest';
import { alternityGame, armedGame } from '#test/support/table.ts';

function hitOnIlse(armour, hit) {
  const { play } = alternityGame();
  return play(`@ana /character alternity name:Ilse armour:${armour}`, `/damage character:Ilse ${hit}`).text;
}

test.each([
  ['CF long coat', 'CF long coat 3 (d4, rolled 3)'],
  ['d4/d4/d4', 'armour 3 (d4, rolled 3)'],
])('a hit on %s shows the armour’s roll as “%s”', (armour, roll) =>
  expect(hitOnIlse(armour, 'amount:4s type:LI dice:3')).toContain(roll),
);

test('stun that toughness ignores meets no armour and brings no secondary damage', () =>
  expect(hitOnIlse('Body tank', 'amount:4s type:LI')).toContain(
    '4 stun; toughness turns it to nothing\nTakes nothing',
  ));

test('a single wound brings no secondary damage', () =>
  expect(hitOnIlse('none', 'amount:1w')).not.toContain('secondary'));

test('rolled fatigue shows its die, and no armour', () => {
  const text = hitOnIlse('CF long coat', 'amount:d4f type:LI dice:2');
  expect(text).toMatch(/2 fatigue \(d4f, rolled 2\)/);
  expect(text).not.toContain('stopped');
});

test('a blow shows what Strength adds to its damage', () => {
  const { play } = alternityGame();
  play('@ana /character alternity name:Ilse strength:13');
  expect(play('@ana /attack target:Kell dice:4 1 1').text).toContain('3 stun (d4s, rolled 1, +2 Strength)');
});

test('players see the whole of a hero’s roll to stay up after an NPC’s Amazing hit', () => {
  const { reply } = armedGame('alternity').play('/attack character:Guard 1 target:Ilse dice:2 1 1 3 2');
  const { events } = reply.messages.find((message) => !message.private);
  expect(events.find(({ kind }) => kind === 'endurance')).toMatchObject({ control: 3, situation: [2], total: 5 });
});
