import { expect, test } from 'vitest';
import { rejoined } from '#rules/acting';
import { passTime } from '#rules/pass-time';
import { NOBODY } from '#rules/scene';
import { characterIdsIn } from '#rules/state';
import { fightOf, member, player, resolve } from '#test/support/scene.ts';
import { LONGEST_SPAN } from '#text';

// The scene is at 100. Mara is behind it, Teo is ahead and needs a long rest, and Wren is away.
const party = (teo = 130) => [
  player(1, 'Mara', { time: 80 }),
  player(2, 'Teo', { time: teo, rest: 9 }),
  player(3, 'Wren', { time: 500 }, { away: true }),
];

function clocks(passage, actorIds = [NOBODY], characters = party()) {
  const { state } = resolve({ clock: 100, characters }, (scene) => passTime(scene, passage), { actorIds });
  return [state.clock, ...state.characters.map(({ sheet }) => sheet.time)];
}

test.each([
  [{}, undefined, [110, 110, 130, 500]],
  [{ for: '1m' }, undefined, [160, 160, 160, 500]],
  [{ for: 'catch-up' }, undefined, [130, 130, 130, 500]],
  [{ for: '1m', rest: true }, undefined, [190, 190, 190, 500]],
  [{ rest: true }, undefined, [220, 220, 220, 500]],
  [{ sync: true }, undefined, [100, 100, 100, 500]],
  [{ for: '1m' }, [1, 2], [100, 140, 190, 500]],
  [{ rest: true }, [1], [100, 140, 130, 500]],
  [{ rest: true }, [1, 2], [100, 170, 220, 500]],
  [{ for: 'catch-up' }, [1], [100, 100, 130, 500]],
  [{ for: 'catch-up' }, [1, 2], [100, 130, 130, 500]],
  [{ sync: true }, [2], [100, 80, 100, 500]],
])('%j for %j sets the scene’s and the party’s clocks to %j', (passage, actorIds, expected) =>
  expect(clocks(passage, actorIds)).toEqual(expected),
);

test('there must be something to catch up or to set right', () => {
  expect(() => clocks({ for: 'catch-up' }, undefined, party(100))).toThrow(/Nobody is ahead/);
  expect(() => clocks({ for: 'catch-up' }, [2])).toThrow(/not behind/);
  expect(() => clocks({ sync: true }, [2], party(100))).toThrow(/already agrees/);
});

test('catching up goes as far as the longest span, and no further', () => {
  const [furthest, beyond] = [party(100 + LONGEST_SPAN), party(110 + LONGEST_SPAN)];
  expect(clocks({ for: 'catch-up' }, undefined, furthest)[0]).toBe(100 + LONGEST_SPAN);
  expect(() => clocks({ for: 'catch-up' }, undefined, beyond)).toThrow(/366 days/);
  expect(clocks({}, undefined, beyond)[0]).toBe(110);
  expect(clocks({ for: 'catch-up' }, [1, 2], beyond)[1]).toBe(80 + LONGEST_SPAN);
});

test('moving the scene plays only those who are behind, and also involves those who are still ahead', () => {
  const characters = [80, 110, 130].map((time, index) => player(index + 1, `Psychic ${index}`, { time }));
  const { events, reads } = resolve({ clock: 100, characters }, (scene) => passTime(scene, {}), { actorId: NOBODY });
  expect([...events]).toEqual([[1, [{ type: 'played', rounds: 3 }]]]);
  expect(characterIdsIn(reads)).toEqual([1, 3]);
});

test('a fight passes one round at a time, and powers:end spares those who are apart', () => {
  const characters = [1, 2].map((id) => player(id, `Psychic ${id}`, { active: [{ name: 'Probe' }] }));
  const inFight = (passage) =>
    resolve({ characters, fight: fightOf([member(1)], { apart: [2] }) }, (scene) => passTime(scene, passage), {
      actorId: NOBODY,
    }).state;
  const powersAfter = (passage) => inFight(passage).characters.map(({ sheet }) => sheet.active.length);
  expect(inFight({ for: '10s' })).toMatchObject({ clock: 10, fight: { round: 3 } });
  expect([powersAfter({ powers: 'keep' }), powersAfter({ powers: 'end' })]).toEqual([
    [1, 1],
    [0, 1],
  ]);
  for (const passage of [{ for: '11s' }, { for: 'catch-up' }, { rest: true }, { sync: true }])
    expect(() => inFight(passage)).toThrow(/one round at a time/);
});

test.each([
  [50, false, 100, [], undefined],
  [40, false, 100, ['Rest the 1m missed'], undefined],
  [40, true, 100, [], [{ type: 'rested', rounds: 6 }]],
  [150, false, 150, [], undefined],
])('one who went away at %i, and takes the rest: %s, comes back at %i', (time, rests, expected, offers, events) => {
  const state = { clock: 100, characters: [player(1, 'Mara', { time }, { away: true })] };
  const reactions = rests ? [{ characterId: 1, kind: 'rest', on: 'return' }] : [];
  const result = resolve(state, (scene) => scene.put(rejoined(scene)), { reactions });
  expect(result.actor).toMatchObject({ away: false, sheet: { time: expected } });
  expect([result.reactions.map(({ label }) => label), result.events.get(1)]).toEqual([offers, events]);
});

test('one who is behind, but was never away, keeps their clock and is offered no rest', () => {
  const state = { clock: 100, characters: [player(1, 'Mara', { time: 10 })] };
  const { actor, reactions } = resolve(state, (scene) => scene.put(rejoined(scene)));
  expect([actor.sheet.time, reactions]).toEqual([10, []]);
});
