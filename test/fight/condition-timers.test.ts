import { expect, test } from 'vitest';
import { giveCondition, removeCondition } from '#rules/conditions';
import { conditionTerms, EFFECT_LIMIT, roundsToLapse, withEffect } from '#rules/effects';
import {
  countByClock,
  countByTurns,
  endFightConditions,
  endRoundEffects,
  endTurnConditions,
  timerFor,
} from '#rules/fight/conditions';
import { fightOf, member, npc, player, resolve } from '#test/support/scene.ts';
import { alternityGame, torgGame } from '#test/support/table.ts';

const blind = (fields) => ({ name: 'Blind', ...fields });
const effectsAfter = (effects, rule, time = 0) =>
  resolve({ characters: [player(1, 'Mara', { effects, time })] }, rule).actor.sheet.effects;
const turn = (round, stage = 0) => ({ lastTurn: { round, stage } });

test.each([
  [{ side: 'a', from: 2, to: 2 }, 1, turn(2, 2)],
  [{ side: 'a', from: 1, to: 1 }, 'next turn', turn(2, 1)],
  [{ side: 'a', from: 2, to: 2 }, 2, turn(3)],
  [{ side: 'a', from: 0, to: 0 }, 1, turn(3)],
  [{ side: 'a', from: 1, to: 1, acted: true }, 2, turn(4)],
  [{ to: 2, done: 1, acted: true }, 'next turn', turn(2, 2)],
  [{ to: 2, actions: 0 }, 'next turn', turn(3)],
  [{ to: 2 }, 2, { dueIn: 2 }],
  [{ to: 2, actions: 0 }, 2, { dueIn: 3 }],
  [{ id: 2 }, 'next turn', { dueIn: 1 }],
  [{}, 'end of fight', { forFight: true }],
  [{}, 'until removed', {}],
])('in the second stage of round 2, a condition on %j for %s gets %j', (fields, duration, timer) =>
  expect(timerFor(fightOf([member(1, fields)], { stage: 1 }), 1, duration)).toEqual(timer),
);

test('a surprise round, which takes no time, counts only if the bearer has a turn in it', () => {
  const dueIn = (actions, rounds) => timerFor(fightOf([member(1, { actions })], { round: 0 }), 1, rounds).dueIn;
  expect([dueIn(1, 1), dueIn(1, 3), dueIn(0, 3)]).toEqual([1, 2, 3]);
});

test('with no fight, a condition counts down and cannot end with one', () => {
  expect(timerFor(null, 1, 3)).toEqual({ dueIn: 3 });
  expect(() => timerFor(null, 1, 'end of fight')).toThrow(/no fight/);
});

test.each([
  [0, 6],
  [10, 7],
])('at clock %i, 3 rounds from round 4 end with round %i', (time, round) =>
  expect(effectsAfter([blind({ dueIn: 3 }), { name: 'Deaf' }], (scene) => countByTurns(scene, 1, 4), time)).toEqual([
    blind(turn(round)),
    { name: 'Deaf' },
  ]),
);

test.each([
  [3, []],
  [4, [blind({ dueIn: 1 })]],
  [6, [blind({ dueIn: 3 })]],
])('leaving before round 4, a condition that ends in round %i becomes %j', (round, expected) =>
  expect(effectsAfter([{ name: 'Deaf' }, blind(turn(round))], (scene) => countByClock(scene, 1, 4))).toEqual([
    { name: 'Deaf' },
    ...expected,
  ]),
);

test.each([
  ['is still awaited', turn(2, 1), { from: 1 }, {}, false],
  ['has had the turn', turn(2, 1), { from: 1, done: 1 }, {}, true],
  ['had the turn a stage ago', turn(2), {}, {}, true],
  ['has a later first stage', turn(2), { from: 2 }, {}, false],
  ['was given it for a later stage', turn(2, 2), { done: 1 }, {}, false],
  ['has it for another round', turn(3), { done: 1 }, { roundIsOver: true }, false],
  ['is awaited as the round is ended', turn(2, 1), { from: 1 }, { roundIsOver: true }, true],
  ['has no action, and nobody is awaited', turn(2, 2), { actions: 0 }, { alone: true }, true],
])('the bearer of a condition %s', (_, timer, fields, { roundIsOver, alone }, isOver) => {
  const others = alone ? [] : [member(2, { to: 2 })];
  const fight = fightOf([member(1, { to: 2, timed: true, ...fields }), ...others], { stage: 1 });
  const left = effectsAfter([{ name: 'Deaf' }, blind(timer)], (scene) => endTurnConditions(scene, fight, roundIsOver));
  expect(left.map(({ name }) => name)).toEqual(isOver ? ['Deaf'] : ['Deaf', 'Blind']);
});

test('the end of a round or a fight takes only the effects that were for it', () => {
  const effects = [blind({ lastRound: 2 }), blind({ lastRound: 3 }), blind({ forFight: true })];
  expect(effectsAfter(effects, (scene) => endRoundEffects(scene, 2))).toEqual(effects.slice(1));
  expect(effectsAfter(effects, endFightConditions)).toEqual(effects.slice(0, 2));
});

test.each([
  [{ name: 'BLIND', unseen: false }, 1],
  [{ name: 'Deaf' }, 2],
  [{ from: 2 }, 2],
  [{ kind: 'aiming' }, 2],
  [{ gives: {} }, 2],
  [{ unseen: true }, 2],
])('an effect that differs by %j leaves %i on the sheet', (fields, count) => {
  expect(withEffect([blind()], blind(fields))).toHaveLength(count);
  if (fields.from) return;
  const given = effectsAfter([blind(fields)], (scene) => giveCondition(scene, blind({ modifier: -2 })));
  expect([given.length, given.at(-1)]).toEqual([
    count,
    count === 1 ? blind({ ...fields, modifier: -2 }) : blind({ modifier: -2 }),
  ]);
});

test('a full sheet can have an effect replaced, but takes no new one', () => {
  const full = Array.from({ length: EFFECT_LIMIT }, (_, index) => ({ name: `Curse ${index}` }));
  expect(withEffect(full, full[0])).toHaveLength(EFFECT_LIMIT);
  expect(() => withEffect(full, blind())).toThrow(/at most/);
});

test('a modifier of 0 clears a condition’s modifier, and keeps its timer', () =>
  expect(
    effectsAfter([blind({ modifier: -2, dueIn: 3 })], (scene) => giveCondition(scene, blind({ modifier: 0 }))),
  ).toEqual([blind({ dueIn: 3 })]));

test.each([
  [{ dueIn: 3 }, 'until removed', {}],
  [turn(2), 'until removed', {}],
  [{ forFight: true, lastRound: 2 }, 4, { dueIn: 4 }],
])('a condition with the timer %j, given again for %s, gets %j and keeps its modifier', (old, duration, timer) =>
  expect(effectsAfter([blind({ modifier: -2, ...old })], (scene) => giveCondition(scene, blind({ duration })))).toEqual(
    [blind({ modifier: -2, ...timer })],
  ),
);

test('a condition leaves alone a power’s effect of the same name', () => {
  const characters = [
    player(1, 'Mara', { effects: [blind({ from: 2, modifier: -4 })] }),
    npc(2, 'Witch', { active: [blind({ target: 1 })] }),
  ];
  const { actor } = resolve({ characters }, (scene) => giveCondition(scene, blind({ modifier: -1 })));
  expect(actor.sheet.effects).toEqual([blind({ from: 2, modifier: -4 }), blind({ modifier: -1 })]);
});

test('a game’s own condition, given again, keeps its timer and leaves the others alone', () => {
  const { play } = torgGame();
  play('@ana /condition name:Up for:2 rounds', '@ana /condition name:Stymied for:5 rounds');
  const { text } = play('@ana /condition name:stymied modifier:-1', '/status character:Mara');
  expect(text).toMatch(/Up[^\n]*ends in 2 rounds/);
  expect(text).toMatch(/Stymied[^\n]*−1[^\n]*ends in 5 rounds/);
});

test.each([
  ['Torg', torgGame],
  ['Alternity', alternityGame],
])('in %s, a dodge cannot be had as a condition, without its roll', (_, game) =>
  expect(game().refuse('@ana /condition name:dodging')).toMatch(/A dodge is rolled/),
);

test('in Torg, a condition’s last turn counts even if the GM ends the round before it', () => {
  const { play } = torgGame();
  play('/fight start with:Guard', '@ana /condition name:Dazed for:1 round');
  expect(play('/time').characters.Mara.effects).toEqual([]);
});

test('in Alternity, a condition from before the fight ends with the round, and not with its bearer’s turn', () => {
  const { play } = alternityGame();
  play('@ana /condition name:Dazed for:1 round', '/fight start with:Guard dice:2 2 2');
  expect(play('@ana /fight pass').characters.Ilse.effects).toHaveLength(1);
  expect(play('/time').characters.Ilse.effects).toEqual([]);
});

test('only a GM removes an unseen effect, which a sum does not name', () => {
  const effects = [blind({ unseen: true, modifier: -1, dueIn: 4 }), blind({ dueIn: 2 }), { name: 'Deaf' }];
  expect(effectsAfter(effects, (scene) => removeCondition(scene, 'bli', false))).toEqual([effects[0], effects[2]]);
  expect(effectsAfter(effects, (scene) => removeCondition(scene, 'bli', true))).toEqual([effects[2]]);
  expect([conditionTerms(effects), roundsToLapse(effects)]).toEqual([[{ label: 'A power', value: -1 }], 2]);
});

test.each([
  [[{ name: 'Blind', target: 1 }], 1],
  [[{ name: 'Blind', target: 3, others: [1] }], 1],
  [[{ name: 'Blind', target: 3 }], 0],
  [[{ name: 'Probe', target: 1 }], 0],
  [[], 0],
])('while its source keeps up %j, a power leaves %i effect', (active, count) => {
  const characters = [player(1, 'Mara', { effects: [blind({ from: 2 })] }), npc(2, 'Witch', { active })];
  expect(resolve({ characters }, () => {}).actor.sheet.effects).toHaveLength(count);
});
