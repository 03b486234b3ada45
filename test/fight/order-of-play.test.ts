import { describe, expect, test } from 'vitest';
import { enlist, fightersIn, muster } from '#rules/fight/fighters';
import { paired } from '#rules/fight/pairs';
import { endFight, endRound, join, startRound } from '#rules/fight/rounds';
import { endStage, forfeitTurn, leave, noteTurn, pass, refresh, skipToTurn, takeTurn } from '#rules/fight/turns';
import { actsApart, awaitedIn, fightSchema, movedOn, stageOf, turnOf } from '#rules/order-of-play';
import { CHARACTER_LIMIT } from '#rules/state';
import { fightOf, member, npc, player, resolve } from '#test/support/scene.ts';

const characters = [player(1, 'Mara'), player(2, 'Teo'), npc(3, 'Thug')];
const fightAfter = (fight, rule, intent) => resolve({ characters, fight }, rule, intent).state.fight;

test.each([
  [{ from: 1, to: 1 }, true],
  [{ from: 0, to: 2, done: 0 }, true],
  [{ from: 1, to: 1, status: 'pending' }, true],
  [{ from: 2, to: 2 }, false],
  [{ from: 0, to: 0 }, false],
  [{ from: 1, to: 1, actions: 0 }, false],
  [{ from: 1, to: 2, done: 1 }, false],
  [{ from: 1, to: 1, status: 'down' }, false],
])('in the second stage, %j is awaited: %s', (fields, expected) =>
  expect(awaitedIn(fightOf([member(1, fields)], { stage: 1 })).length > 0).toBe(expected),
);

test.each([
  [[0, 2], 2],
  [[1, 2], 1],
  [[0], 1],
])('from the second stage, with members in stages %j, the fight moves to %i', (stages, expected) => {
  const members = stages.map((stage) => member(stage, { from: stage, to: stage }));
  expect(movedOn(fightOf(members, { stage: 1 })).stage).toBe(expected);
});

test('a turn’s id gives its stage, but only in the same fight and round', () => {
  const fight = fightOf([member(1, { to: 1 })], { stage: 1 });
  const turns = [fight, { ...fight, stage: 2 }, { ...fight, round: 1 }, { ...fight, entry: 17 }].map(turnOf);
  expect([...turns, undefined].map((turn) => stageOf(fight, turn))).toEqual([1, 3, undefined, undefined, undefined]);
});

test('a stored fight has distinct members, and a stage that exists', () => {
  const fights = [fightOf([member(1)], { stage: 2 }), fightOf([], { stage: 3 }), fightOf([member(1), member(1)])];
  expect(fights.map((fight) => fightSchema.safeParse(fight).success)).toEqual([true, false, false]);
});

test.each([
  [[2], [], true],
  [[2], [3], true],
  [[2], [3, 1], false],
  [[2, 1], [], false],
])('%j acting on %j is apart from the fight: %s', (actors, targets, expected) =>
  expect(actsApart(fightOf([member(1), member(4)], { apart: [2] }), actors, targets)).toBe(expected),
);

test.each([
  ['abc', 'xy', 'ax by cx'],
  ['ab', 'xyz', 'ax by az'],
  ['ab', '', 'a b'],
  ['', 'xy', ''],
])('attackers %j and targets %j pair up as %j', (attackers, targets, expected) =>
  expect(
    paired([...attackers], [...targets])
      .map((pair) => pair.join(''))
      .join(' '),
  ).toBe(expected),
);

describe('who fights', () => {
  const brought = (typed, cast) =>
    resolve({ characters: cast }, (scene) => fightersIn(scene, typed))
      .state.characters.slice(cast.length)
      .map(({ name, sheet }) => `${name}/${sheet.luck}`);
  const group = [
    npc(1, 'Thug 1', { luck: 1 }),
    npc(2, 'Thug 2', { luck: 2 }, { madeFrom: npc(0, '', { luck: 3 }).sheet }),
  ];

  test.each(['2 Thug', '2x Thug', '2 × thugs', 'two thugs', 'Thug x2', 'Thug × 2', 'a thug, a Thug'])(
    '%s is two copies',
    (typed) => expect(brought(typed, characters)).toEqual(['Thug 1/0', 'Thug 2/0']),
  );

  test.each([
    ['1 Thug', [...group, npc(3, 'Thug', { luck: 4 })], 'Thug 3/4'],
    ['1 Thug', [...group, npc(3, 'Thug (NPC)', { luck: 5 }, { givenName: 'Thug' })], 'Thug 3/5'],
    ['1 Thug', group, 'Thug 3/3'],
    ['1 Thug 2', group, 'Thug 3/2'],
    ['1 Thug', group.slice(0, 1), 'Thug 2/1'],
    ['1 Thug', [group[0], npc(2, 'Thug 2', { luck: 2 })], 'Thug 3/1'],
    ['1 Roman Soldier', [npc(1, 'Roman Soldier')], 'Roman Soldier 1/0'],
    ['an ogre', [npc(1, 'Cave Ogre')], 'Cave Ogre 1/0'],
    ['1 guard', group, 'Guard 1/0'],
    ['1 guard', [npc(1, 'Spy (NPC)', { luck: 5 }, { givenName: 'Spy' })], 'Guard 1/0'],
  ])('%s is copied from the best model: case %#', (typed, cast, expected) =>
    expect(brought(typed, cast)).toEqual([expected]),
  );

  test.each([
    ['A Stranger', 'A Stranger'],
    ['50 Cent', '50 Cent'],
    ['ogre', 'Cave Ogre'],
  ])('%s brings in %s, and makes no copy', (typed, name) => {
    const { state } = resolve({ characters: [npc(1, name)] }, (scene) => expect(fightersIn(scene, typed)).toEqual([1]));
    expect(state.characters).toHaveLength(1);
  });

  test.each([
    ['0 Thug', characters, /no character here/],
    ['2 wolves', characters, /Only guards come from stock, as in 2 guards/],
    ['2 guards', [player(1, 'Guard')], /player’s character is called Guard/],
  ])('%s is refused', (typed, cast, reason) => expect(() => brought(typed, cast)).toThrow(reason));

  test.each([
    [undefined, false, [0, 0, 0, 70], undefined],
    [undefined, true, [50, 50, 50, 70], undefined],
    ['Mara', false, [0, 50, 0, 70], [2, 4]],
    ['Mara', true, [30, 50, 30, 70], [2, 4]],
  ])('with heroes:%s and catching up %s, the clocks are %j', (heroes, catchUp, times, apart) => {
    const cast = [
      player(1, 'Mara', { time: 30 }),
      player(2, 'Teo', { time: 50 }),
      npc(3, 'Thug', { time: 20 }),
      player(4, 'Wren', { time: 70 }, { away: true }),
    ];
    const { state } = resolve({ characters: cast }, (scene) =>
      expect(muster(scene, undefined, heroes, catchUp).apart).toEqual(apart),
    );
    expect(state.characters.map(({ sheet }) => sheet.time)).toEqual(times);
  });

  test.each([
    ['Thug', characters, /no player’s character named “Thug”.*NPCs go in with:/],
    [undefined, [player(1, 'Mara', {}, { away: true })], /nobody to fight/],
  ])('a fight with heroes:%s and no NPCs is refused', (heroes, cast, reason) =>
    expect(() => resolve({ characters: cast }, (scene) => muster(scene, undefined, heroes, false))).toThrow(reason),
  );

  test('a player’s character who is named in with: is not apart from the fight', () => {
    resolve({ characters }, (scene) =>
      expect(muster(scene, 'Teo', 'Mara', false)).toEqual({ members: characters.slice(0, 2), apart: undefined }),
    );
  });

  test('a new fight sets back clocks that are one round ahead, and leaves a bystander who is behind', () => {
    const cast = [
      player(1, 'Mara', { time: 110 }, { away: true }),
      npc(2, 'Thug', { time: 110 }),
      npc(3, 'Clerk', { time: 40 }),
    ];
    const { state } = resolve({ clock: 100, characters: cast }, (scene) => muster(scene, undefined, 'Mara', false));
    expect(state.characters.map(({ sheet }) => sheet.time)).toEqual([100, 100, 40]);
  });

  test.each([
    [110, true, 110],
    [110, false, 100],
    [120, true, 100],
    [90, true, 100],
  ])('a newcomer at %i, whose paid round counts: %s, is set to %i', (time, paidCounts, expected) => {
    const state = { clock: 100, characters: [player(1, 'Mara', { time })] };
    expect(resolve(state, (scene) => enlist(scene, 1, paidCounts)).actor.sheet.time).toBe(expected);
  });
});

describe('a round', () => {
  test('starts with the stage that is named, and takes back an action that is owed', () => {
    const last = fightOf(
      [member(1, { side: 'first', actions: 3, done: 0 }), member(2, { side: 'third', actions: -1 })],
      { stage: 2, left: [member(3)] },
    );
    expect(fightAfter(last, (scene) => startRound(scene, last, 'third'))).toEqual({
      ...fightOf([member(1, { side: 'first', from: 1, to: 1 }), member(2, { side: 'third', actions: 0 })]),
      round: 3,
      stages: ['third', 'first', 'second'],
      stage: 1,
    });
  });

  test.each([
    [2, [10, 10, 10, 0, 0, 30]],
    [0, [0, 10, 0, 0, 0, 30]],
  ])('number %i is charged once to all but those away or apart', (round, times) => {
    const cast = [
      player(1, 'A'),
      player(2, 'B', { time: 10 }),
      npc(3, 'C'),
      player(4, 'D', {}, { away: true }),
      player(5, 'E'),
      npc(6, 'F', { time: 30 }),
    ];
    const { state } = resolve(
      { characters: cast, fight: fightOf([member(1), member(2)], { round, apart: [5] }) },
      endRound,
    );
    expect([state.clock, state.characters.map(({ sheet }) => sheet.time)]).toEqual([times[0], times]);
  });

  test('that ends the fight clears what a character kept for it', () => {
    const mara = player(1, 'Mara', {}, { lastTurn: 8, missed: 1, position: { cover: 'light' } });
    const { actor, state, events } = resolve({ characters: [mara], fight: fightOf([member(1)]) }, endFight);
    expect(events.get(1)).toEqual([{ type: 'played', rounds: 1 }]);
    expect([actor, state.fight]).toEqual([player(1, 'Mara', { time: 10 }), null]);
  });

  test.each([
    ['first', undefined, { from: 1, to: 1, actions: 1 }],
    ['third', undefined, { from: 2, to: 2, actions: 1 }],
    ['second', 1, { actions: 0, acted: true, done: 0 }],
    [undefined, 1, { actions: 2, acted: true, done: 0 }],
    [undefined, 3, { actions: 1 }],
  ])('is joined on side %s, after character %s has acted and left, as %j', (side, id, expected) => {
    const fight = fightOf([], { stage: 1, apart: [1, 2], left: id && [member(id, { actions: 2, done: 0 })] });
    expect(fightAfter(fight, (scene) => join(scene, scene.actor, side))).toMatchObject({
      apart: [2],
      members: [expected],
    });
  });

  test('remembers a member who leaves only if they have acted', () => {
    const fight = fightOf([member(1, { acted: true }), member(2)]);
    const leaving = (id) => fightAfter(fight, (scene) => leave(scene, id));
    expect(leaving(1)).toEqual(fightOf([member(2)], { left: [fight.members[0]] }));
    expect(leaving(2)).toEqual(fightOf([fight.members[0]]));
  });

  test('remembers each member who has left, as they were when they last did', () => {
    const [earlier, other, now] = [member(1, { actions: 2 }), member(2), member(1, { actions: 1, acted: true })];
    expect(fightAfter(fightOf([now], { left: [earlier, other] }), (scene) => leave(scene, 1)).left).toEqual([
      other,
      now,
    ]);
  });

  test('can still be stored after more members have left than a game holds', () => {
    const left = Array.from({ length: CHARACTER_LIMIT }, (_, index) => member(index + 10));
    const fight = fightAfter(fightOf([member(1, { acted: true })], { left }), (scene) => leave(scene, 1));
    expect(fightSchema.parse(fight).left.at(-1).id).toBe(1);
  });

  test('notes when each member fell, and loses those who are away or deleted', () => {
    const cast = [
      npc(1, 'A', { down: true }),
      npc(2, 'B', { down: true }),
      npc(3, 'C'),
      player(4, 'D', {}, { away: true }),
    ];
    const fight = fightOf([
      member(1),
      member(2, { fell: 1 }),
      member(3, { status: 'down', fell: 1 }),
      member(4),
      member(5),
    ]);
    const { state } = resolve({ characters: cast, fight }, (scene) => refresh(scene, [1, 2, 3, 4, 5]));
    expect(state.fight.members).toEqual([
      member(1, { status: 'down', fell: 2 }),
      member(2, { status: 'down', fell: 1 }),
      member(3),
    ]);
  });
});

describe('a turn', () => {
  const fight = fightOf([member(1), member(2), member(3, { from: 2, to: 2 })]);
  const doneIn = ({ members }) => members.map(({ done }) => done);
  const acting = (intent) => fightAfter(fight, (scene, given) => takeTurn(scene, given, () => {}), intent);

  test('is passed only by the awaited', () => {
    expect(doneIn(fightAfter(fight, (scene) => pass(scene, [2, 3])))).toEqual([undefined, 0, undefined]);
    expect(doneIn(fightAfter(fight, (scene) => pass(scene)))).toEqual([0, 0, undefined]);
  });

  test('is taken by the awaited, or by others with the GM’s leave', () => {
    const acted = { actions: 0, acted: true };
    expect(acting({ actorIds: [1, 3] }).members).toEqual([member(1, { ...acted, done: 0 }), ...fight.members.slice(1)]);
    expect(acting({ actorId: 3, anyway: true }).members[2]).toEqual(member(3, { ...acted, from: 2, to: 2 }));
    expect(() => acting({ actorId: 3 })).toThrow(/not their turn/);
  });

  test('that the GM gives to someone outside the fight changes no member', () => {
    const without = fightOf([member(2)]);
    expect(fightAfter(without, (scene, given) => takeTurn(scene, given, () => {}), { anyway: true })).toEqual(without);
  });

  test('ends its stage without reading the sheets of the other members', () => {
    const { reads } = resolve({ characters, fight }, endStage);
    expect(reads.filter((key) => key.startsWith('character:'))).toEqual(['character:1']);
  });

  test('that the bot plays for an NPC is never a miss', () => {
    const { state } = resolve({ characters, fight }, (scene) => noteTurn(scene, 3, true));
    expect([state.characters, state.fight]).toEqual([characters, fight]);
  });

  test.each([
    ['7.2.0', [undefined, undefined, undefined]],
    ['7.2.2', [0, 0, undefined]],
    ['7.2.end', [0, 0, 2]],
    ['7.1.2', [undefined, undefined, undefined]],
  ])('%s is reached by skipping %j', (turn, done) =>
    expect(doneIn(fightAfter(fight, (scene) => skipToTurn(scene, turn)))).toEqual(done),
  );

  test.each([
    [true, undefined, undefined, { missed: 1, away: false }],
    [true, 1, undefined, { missed: 2, away: false }],
    [true, 2, true, { missed: 2, away: false }],
    [true, 2, undefined, { missed: undefined, away: true }],
    [undefined, 2, true, { missed: undefined, away: false }],
  ])('by the bot: %s, after %s misses, absent this round: %s, leaves %j', (byBot, missed, absent, expected) => {
    const before = {
      characters: [player(1, 'Mara', {}, { missed, lastTurn: 8 })],
      fight: fightOf([member(1, { absent })]),
    };
    const { actor, state } = resolve(before, (scene) => noteTurn(scene, 1, byBot));
    expect([actor, state.fight.members[0].absent]).toMatchObject([{ ...expected, lastTurn: 8 }, byBot]);
  });

  test.each([
    [{ from: 1, to: 1 }, undefined, true],
    [{ from: 2, to: 2 }, undefined, true],
    [{ from: 0, to: 0 }, undefined, false],
    [{ from: 1, to: 1, done: 1 }, undefined, false],
    [{ from: 1, to: 1, acted: true }, undefined, false],
    [{ from: 1, to: 1 }, 2, false],
  ])('of %j, whose injury was charged in round %s, is lost: %s', (fields, lastRound, isLost) => {
    const [mara, before] = [
      player(1, 'Mara', { effects: [{ name: 'Stunned', kind: 'lost-turn', lastRound }] }),
      member(1, fields),
    ];
    for (const injuries of [true, false]) {
      const { actor } = resolve({ characters: [mara], settings: { injuries } }, (scene) =>
        expect(forfeitTurn(scene, fightOf([before], { stage: 1 }), before)).toEqual(
          isLost && injuries ? { ...before, done: before.from, lostTurn: true } : before,
        ),
      );
      expect(actor.sheet.effects[0].lastRound).toBe(isLost ? 2 : lastRound);
    }
  });

  test.each([
    ['while others are still to act in it', [member(2)], 2],
    ['but not once it is over', [], undefined],
  ])('that is already lost pays for a second injury too, %s', (_, others, lastRound) => {
    const mara = player(1, 'Mara', { effects: [{ name: 'Stunned', kind: 'lost-turn' }] });
    const lost = member(1, { done: 0, lostTurn: true });
    const { actor } = resolve({ characters: [mara] }, (scene) => forfeitTurn(scene, fightOf([lost, ...others]), lost));
    expect(actor.sheet.effects[0].lastRound).toBe(lastRound);
  });
});
