import { expect, test } from 'vitest';
import { act } from '#rules/acting';
import { askToRoll, noteAnswered } from '#rules/asking';
import { able, living, trained, weaponMeant, weaponOf } from '#rules/combat';
import { optionalDice } from '#rules/dice';
import { differs } from '#rules/differs';
import { withDefaultMechanics } from '#rules/mechanics';
import { merged } from '#rules/powers';
import { NOBODY, Scene } from '#rules/scene';
import { CHARACTER_LIMIT, coverOf, dependsOn, MOST_ASKED } from '#rules/state';
import { fightOf, mechanics, member, npc, player, resolve } from '#test/support/scene.ts';

const characters = [
  player(1, 'Mara'),
  player(2, 'Teo', { down: true }),
  npc(3, 'Thug'),
  npc(4, 'Spy', {}, { hidden: true }),
];
const idsOf = (list) => list.map(({ id }) => id);

test.each([
  [{ targetIds: [2] }, false, false],
  [{ actorIds: [1, 3] }, false, false],
  [{ actorIds: [1, 3], targetIds: [2] }, true, false],
  [{ actorId: 3 }, true, false],
  [{ targetIds: [2, 3] }, true, false],
  [{ targetIds: [2, 4] }, true, true],
  [{ secret: true }, true, true],
])('for %j, the die is hidden: %s, and the roll is secret: %s', (given, hidden, secret) => {
  const seen = [];
  const rule = (scene) => {
    scene.dice(scene.actor).roll(6, 'test');
    seen.push(scene.secret);
  };
  const intent = { actorId: 1, targetIds: [], secret: false, reactions: [], ...given };
  Scene.resolve(mechanics, rule, { characters }, intent, (_, isHidden) => seen.push(isHidden));
  expect(seen).toEqual([hidden, secret]);
});

test('a scene records what a rule reads, but not what it only peeks at', () => {
  const { reads } = resolve({ characters, fight: fightOf([member(1), member(2)]) }, (scene) => {
    scene.put({ ...scene.actor, away: true });
    scene.read('clock');
    expect([scene.changedMembers(), scene.fightChanged, scene.peek.fight.round]).toEqual([[1], false, 2]);
    expect(scene.changedCharacters().map(({ now }) => now.id)).toEqual([1]);
  });
  expect(reads).toEqual(['character:1', 'clock']);
});

test.each([
  [['clock', 'character:1'], ['character:1'], true],
  [['clock', 'character:1'], ['character:2'], false],
  [['characters'], ['character:2'], true],
  [['characters'], ['clock'], false],
])('an entry that read %j depends on a change to %j: %s', (read, changed, expected) =>
  expect(dependsOn(read, new Set(changed))).toBe(expected),
);

test.each([
  [{ a: [1, { b: 2 }] }, { a: [1, { b: 2 }], c: undefined }, false],
  [{ a: 1, b: [2] }, { a: 1, b: [3] }, true],
  [{ a: 1 }, { a: 1, b: 2 }, true],
  [{}, null, true],
  [{}, 1, true],
])('%j differs from %j: %s', (a, b, expected) => expect([differs(a, b), differs(b, a)]).toEqual([expected, expected]));

test('an action with no character neither stores nor depends on its placeholder', () => {
  const { state, reads } = resolve({ characters }, (scene) => scene.put(scene.actor), { actorId: NOBODY });
  expect([state.characters, reads]).toEqual([characters, []]);
});

test('an action on a character who is not in the game is refused', () =>
  expect(() => resolve({ characters }, () => {}, { targetIds: [9] })).toThrow(/not in the game at the time/));

test.each([
  [1, { kind: 'luck' }, ['Offered']],
  [1, { kind: 'lower', replaces: 'luck' }, ['Offered']],
  [1, { kind: 'parry' }, ['From the roll', 'Offered']],
  [2, { kind: 'luck' }, ['From the roll', 'Offered']],
])('beside the luck that Mara’s roll allows, offering character %i %j leaves %j', (id, offer, labels) => {
  const lucky = { ...mechanics, reactions: () => [{ kind: 'luck', label: 'From the roll' }] };
  const rule = (scene) => {
    scene.apply(scene.actor, { sheet: scene.actor.sheet, events: [{ type: 'check' }] });
    scene.offer(scene.character(id), { ...offer, label: 'Offered' });
  };
  const { reactions } = Scene.resolve(lucky, rule, { characters }, { actorId: 1, targetIds: [] }, () => 1);
  expect(reactions.map(({ label }) => label)).toEqual(labels);
});

test('a die that need not be typed stays hidden', () => {
  const dice = optionalDice({ roll: (_sides, _purpose, hints) => hints });
  expect(dice.roll(6, 'armour', { hidden: true })).toEqual({ hidden: true, optional: true });
});

test('in a game that declares no death or powers, nobody dies or is wounded, and nothing drops', () => {
  const plain = withDefaultMechanics({ health: mechanics.health });
  const [mara, teo] = characters;
  expect([plain.isDead(teo.sheet), plain.wounds(teo.sheet)]).toEqual([false, 0]);
  expect(plain.drop(mara.sheet)).toEqual({ sheet: mara.sheet, events: [] });
});

test('a GM’s power comes first, and replaces the published one of its name', () =>
  expect(merged([{ name: 'probe' }], [{ name: 'Daze' }, { name: 'Probe' }])).toEqual([
    { name: 'probe' },
    { name: 'Daze' },
  ]));

test('a full game can have a character changed, but takes no new one', () => {
  const full = { characters: Array.from({ length: CHARACTER_LIMIT }, (_, index) => npc(index + 1, `Thug ${index}`)) };
  expect(resolve(full, (scene) => scene.put(npc(1, 'Boss'))).actor.name).toBe('Boss');
  expect(() => resolve(full, (scene) => scene.put(npc(scene.newId(), 'Boss')))).toThrow(/100 characters at most/);
});

test('a group goes on without those who cannot take part', () => {
  const isUp = ({ down }) => !down;
  const rules = [
    (scene) => able(scene, isUp),
    (scene) => living(scene, 'actors', ({ down }) => down),
    (scene) => trained(scene, 'Climb', isUp, ''),
  ];
  const left = (rule, actorIds) => idsOf(resolve({ characters }, rule, { actorIds }).actors);
  expect(rules.map((rule) => left(rule, [1, 2]))).toEqual([[1], [1], [1]]);
  expect(left(rules[0], [2])).toEqual([2]);
  expect(() => left(rules[1], [2])).toThrow(/Teo is dead/);
  expect(() => left(rules[2], [2])).toThrow(/Teo cannot try Climb/);
});

test('dead targets are left out, and are named if there is no other', () => {
  const aimedAt = (targetIds) =>
    idsOf(resolve({ characters }, (scene) => living(scene, 'targets', ({ down }) => down), { targetIds }).targets);
  expect(aimedAt([2, 3])).toEqual([3]);
  const allDead = (scene) => living(scene, 'targets', () => true);
  expect(() => resolve({ characters }, allDead, { targetIds: [2, 3] })).toThrow(/Teo, Thug are dead/);
});

test('only a result that counts is the character’s action', () => {
  const actedAt = (counts) =>
    resolve({ characters, clock: 30 }, (scene) =>
      act(scene, scene.actor, { sheet: scene.actor.sheet, events: [] }, counts),
    ).actor.actedAt;
  expect([actedAt(undefined), actedAt(false)]).toEqual([30, undefined]);
});

test('a character keeps the newest requests for a roll, and answers one at a time', () => {
  const full = Array.from({ length: MOST_ASKED }, (_, index) => index + 1);
  const state = {
    characters: [player(1, 'Mara', {}, { asked: full }), player(2, 'Teo', {}, { asked: [1] }), player(3, 'Wren')],
  };
  const asked = (rule, actorIds = [1, 2, 3]) => resolve(state, rule, { actorIds }).actors.map((who) => who.asked);
  expect(asked((scene) => askToRoll(scene, 9))).toEqual([[...full.slice(1), 9], [1, 9], [9]]);
  expect(asked((scene) => noteAnswered(scene, 1))).toEqual([full.slice(1), undefined]);
  expect(() => asked((scene) => noteAnswered(scene, 2), [2, 3])).toThrow(/did not ask Teo, Wren/);
});

const [knife, pistol, fist, unarmed] = ['Knife', 'Pistol', 'Fist', 'Unarmed'].map((name) => ({ name }));

test.each([
  [[], undefined, undefined, unarmed],
  [[knife], 'Unarmed', undefined, knife],
  [[knife, pistol], 'Pistol', undefined, pistol],
  [[knife, pistol], 'Unarmed', undefined, unarmed],
  [[knife, fist], undefined, 'fist', fist],
  [[{ name: 'Hand axe' }], undefined, 'hand', unarmed],
  ...['Bare hands', 'barehand', 'fists', 'punch', 'kick', 'unarm'].map((typed) => [[knife], undefined, typed, unarmed]),
  ...['Hand axe', 'Powerfist', 'Punch dagger', 'Sidekick'].map((name) => [[{ name }], undefined, name, { name }]),
])('of %j, last used %s and typed as %s, the weapon is %j', (weapons, lastWeapon, typed, expected) =>
  expect(weaponOf({ name: 'Mara', sheet: { lastWeapon } }, weapons, unarmed, typed)).toEqual(expected),
);

test.each([undefined, 'Rifle'])('with two weapons, and %s used last, the bot asks which', (lastWeapon) =>
  expect(() => weaponOf({ name: 'Mara', sheet: { lastWeapon } }, [knife, pistol], unarmed, undefined)).toThrow(
    /Mara has Knife, Pistol. Say which/,
  ),
);

test('/weapon takes part of a name, unless it is given a damage', () => {
  const meant = (options) => weaponMeant([knife], [pistol], options);
  expect([meant({ name: 'pis' }), meant({ name: 'pis', damage: '9' }), meant({ name: 'pistol', damage: '9' })]).toEqual(
    [pistol, undefined, pistol],
  );
  expect(() => meant({ name: 'Pistol', remove: true })).toThrow(/no weapon on the sheet/);
});

test('cover is worth the game’s number for it', () =>
  expect([undefined, 'light', 'medium', 'heavy'].map((cover) => coverOf({ position: { cover } }, [1, 2, 3]))).toEqual([
    undefined,
    1,
    2,
    3,
  ]));
