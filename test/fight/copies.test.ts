import { describe, expect, test } from 'vitest';
import { clearFallen, deleteActors, makeCopies, makeGroup, noteFullPools, spareThoseNamed } from '#rules/groups';
import { npc, player, resolve } from '#test/support/scene.ts';
import { alternityGame, torgGame } from '#test/support/table.ts';

test.each([
  [
    'torg',
    torgGame,
    ['/character torg name:Guard possibilities:3', '/character adjust penalty:4', '/damage amount:14'],
    ['/activate power:Daze hold:true dice:19', '/spend', '/spend'],
  ],
  [
    'alternity',
    alternityGame,
    ['/character alternity name:Guard last-resort:1', '/activate power:Contact dice:9', '/spend'],
    ['/character adjust pp:1 fatigue:2 stun:2 wounds:2 mortal:1'],
  ],
])('in %s, copies of a drained and hurt NPC start as it did', (_, game, [prepare, ...lines], more) => {
  const { play } = game();
  const { time, ...atFirst } = play(prepare).characters.Guard;
  const { Guard, 'Guard 1': copy } = play(
    ...lines,
    ...more,
    '/condition name:Blinded',
    '/fight start with:1 Guard',
  ).characters;
  expect(Guard).not.toMatchObject(atFirst);
  expect(copy).toMatchObject(atFirst);
});

const namesIn = ({ state }) => state.characters.map(({ name }) => name);

describe('a copy', () => {
  const copy = (scene) => makeCopies(scene, scene.actor, 1);

  test.each([
    [2, undefined, 2],
    [2, 4, 4],
    [4, 2, 4],
    [2, 9, 5],
  ])(
    'of an NPC with %i points that once had %s gets %i, and never more than the pool holds',
    (luck, full, expected) => {
      const { state } = resolve(
        { characters: [npc(1, 'Thug', { luck }, { fullPools: full && { luck: full } })] },
        copy,
      );
      expect(state.characters[1].sheet.luck).toBe(expected);
    },
  );

  test.each([
    ['an NPC spends', npc(1, 'Thug', { luck: 3 }), 2, { luck: 3 }],
    ['an NPC spends again', npc(1, 'Thug', { luck: 2 }, { fullPools: { luck: 3 } }), 1, { luck: 3 }],
    ['an NPC keeps its points', npc(1, 'Thug', { luck: 3 }), 3, undefined],
    ['a player spends', player(1, 'Mara', { luck: 3 }), 2, undefined],
  ])('knows the full pool when %s', (_, who, luck, expected) => {
    const { actor } = resolve({ characters: [who] }, (scene) => {
      scene.put({ ...who, sheet: { ...who.sheet, luck } });
      noteFullPools(scene);
    });
    expect(actor.fullPools).toEqual(expected);
  });

  test('holds its group’s model only if it is the first of the group', () => {
    const { state } = resolve({ characters: [npc(1, 'Thug')] }, (scene) => {
      makeCopies(scene, scene.actor, 2);
      copy(scene);
    });
    expect(state.characters.map(({ madeFrom }) => Boolean(madeFrom))).toEqual([false, true, false, false]);
  });

  test('starts in play, though its original is away', () => {
    const { state } = resolve({ characters: [npc(1, 'Thug', {}, { away: true })] }, copy);
    expect(state.characters.map(({ away }) => away)).toEqual([true, false]);
  });

  test('of a long name leaves room for its number', () =>
    expect(namesIn(resolve({ characters: [npc(1, 'x'.repeat(60))] }, copy))[1]).toBe(`${'x'.repeat(55)}… 1`));

  test('is refused if a player’s character would count as one of the group', () =>
    expect(() => resolve({ characters: [npc(1, 'Thug'), player(2, 'Thug 2')] }, copy)).toThrow(/player’s character/));
});

describe('a group', () => {
  const grown = (count, ...characters) =>
    namesIn(resolve({ characters }, (scene) => makeGroup(scene, scene.actor, count)));

  test('grows to the count that is given', () => {
    expect(grown(1, npc(1, 'Thug'))).toEqual(['Thug 1']);
    expect(grown(3, npc(1, 'Thug'), npc(2, 'Thug 1'))).toEqual(['Thug 2', 'Thug 1', 'Thug 3']);
    expect(grown(3, npc(1, 'Thug 4'), npc(2, 'Thug 1'))).toEqual(['Thug 4', 'Thug 1', 'Thug 2']);
    expect(() => grown(2, npc(1, 'Thug 4'), npc(2, 'Thug 1'))).toThrow(/already has 2/);
    expect(() => grown(2, player(1, 'Mara'))).toThrow(/Only an NPC/);
  });

  test('passes its model on to one of its own NPCs', () => {
    const model = { madeFrom: npc(1, 'Thug').sheet };
    const characters = [npc(1, 'Thug 1', {}, model), npc(2, 'Spy 1'), player(3, 'Thug 3'), npc(4, 'Thug 2')];
    const { state } = resolve({ characters }, deleteActors);
    expect(state.characters.filter(({ madeFrom }) => madeFrom).map(({ name }) => name)).toEqual(['Thug 2']);
  });

  test('keeps its model when a member who does not hold it is deleted', () => {
    const madeFrom = npc(2, 'Thug').sheet;
    const characters = [npc(1, 'Thug 2'), npc(2, 'Thug 1', {}, { madeFrom })];
    expect(resolve({ characters }, deleteActors).state.characters).toMatchObject([{ name: 'Thug 1', madeFrom }]);
  });

  test('loses to Clear the fallen only numbered NPCs who were down, are in no fight and have not been named', () => {
    const characters = [
      npc(1, 'Thug 1', { down: true }),
      npc(2, 'Thug 2', {}, { cameRound: true }),
      npc(3, 'Thug 3'),
      npc(4, 'Thug 4', { down: true }),
      npc(5, 'Boss', { down: true }),
    ];
    const [state, actorIds] = [{ characters, fight: { members: [{ id: 4 }] } }, [1, 2, 3, 4, 5]];
    expect(namesIn(resolve(state, clearFallen, { actorIds }))).toEqual(['Thug 3', 'Thug 4', 'Boss']);
    expect(resolve(state, spareThoseNamed, { targetIds: [2] }).targets[0].cameRound).toBeUndefined();
  });
});
