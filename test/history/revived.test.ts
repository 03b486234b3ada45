import { describe, expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';

const HEROES_PASS = ['@ana /fight pass', '@ben /fight pass'];
const GUARDS_MISS = '/attack target:Mara dice:1';
const GUARD_2_MISSES = '/attack character:Guard 2 target:Mara dice:1';

/** Knocks one character out at the start of a fight, plays on, and then corrects the blow to a harmless one. */
function revive(name, later, foes = 'Guard 1, Guard 2') {
  const { play, attempt } = armedGame('torg');
  play('/character torg name:Boss npc:true', `/fight start with:${foes}`);
  const { entry } = play(`/damage character:${name} amount:35`).reply;
  play(...later);
  return attempt(`/fix entry:${entry} amount:1`);
}

describe('a correction that puts someone back on their feet', () => {
  test.each([
    ['the other side has acted since', 'Teo', ['@ana /fight pass', GUARD_2_MISSES]],
    ['their group has acted without them', 'Guard 1', [...HEROES_PASS, GUARDS_MISS]],
    ['the next round has begun', 'Guard 1', [...HEROES_PASS, GUARD_2_MISSES, '/fight next']],
  ])('asks the GM first if %s', (_, name, later) => {
    const { ok, text } = revive(name, later);
    expect(ok).toBe(false);
    expect(text.match(/with no turn for .*/g)).toEqual([`with no turn for ${name}`]);
  });

  test.each([
    ['only an ally has acted', 'Teo', ['@ana /attack target:Guard 1 dice:1'], undefined],
    ['another of their group acted by name', 'Guard 1', [...HEROES_PASS, GUARD_2_MISSES], undefined],
    ['an NPC who is in no group has acted', 'Guard 1', [...HEROES_PASS, GUARDS_MISS], 'Guard 1, Boss'],
    ['they are in no group, and a group has acted', 'Boss', [...HEROES_PASS, GUARDS_MISS], 'Guard 1, Boss'],
  ])('gives them their turn without a question if %s', (_, name, later, foes) =>
    expect(revive(name, later, foes)).toMatchObject({ ok: true, fight: { waiting: [name] } }),
  );
});

test('a Buy off asks nobody, and does not give back a turn that has gone by', () => {
  const { play } = armedGame('torg');
  play('/fight start with:Guard 1, Guard 2', '/damage character:Teo amount:22', '@ana /fight pass', GUARD_2_MISSES);
  expect(play('@ben press Buy off')).toMatchObject({
    characters: { Teo: { unconscious: false } },
    fight: { waiting: ['Guard 1'] },
  });
});

test('the log marks an entry that passes over a hero whom a correction brought into the fight', () => {
  const { play, attempt } = armedGame('torg');
  play('/fight start with:Guard 2 heroes:Mara', '@ana /fight pass', GUARD_2_MISSES);
  expect(attempt('/fix entry:16 set:"heroes=Mara, Teo"').text).toMatch(/18 .* → with no turn for Teo/);
  expect(play('press Go ahead', '/log entry:18').text).toMatch(/changed by 19/);
});
