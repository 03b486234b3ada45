// Wording may print anything in a view, so the players' view must not hold even what no card prints today.

import { describe, expect, test } from 'vitest';
import { torg } from '#commands/torg/index';
import { viewOf, viewOfAction } from '#table/view/view';

const { system } = torg;
const character = (id, name, fields) => ({ id, name, owner: null, sheet: system.mechanics.sample(0), ...fields });
const mara = character(101, 'Mara', { owner: 'ana' });
const guard = character(201, 'Guard', { away: true });
const traitor = character(301, 'Traitor', { hidden: true });
const state = { clock: 0, gms: ['gm'], settings: {}, catalogue: [], characters: [mara, guard, traitor] };

function seenByPlayers({ actors = [guard], targets = [mara], events = [], ...rest }) {
  const [actor] = actors;
  const intent = { userId: 'gm', secret: false, choices: {} };
  const report = { before: state, state, intent, actor, actors, targets, reactions: [], ...rest };
  return viewOfAction(system, { ...report, events: new Map([[actor.id, events]]) }, 'players');
}

describe('of an NPC’s roll, the players’ view holds', () => {
  const use = { type: 'check', kind: 'use', success: true, target: mara.id, power: 'Daze', total: 19, difficulty: 13 };
  const strain = { type: 'strain', rating: 5, resistance: 11, points: 0 };

  test('the result against their character, without the power or the numbers', () => {
    expect(seenByPlayers({ events: [use, strain] }).witnessed).toStrictEqual([
      { type: 'check', veiled: true, kind: 'use', success: true, target: mara.id },
    ]);
  });

  test('the result of a roll on their character that names no target of its own', () => {
    const { target: _, ...untargeted } = use;
    expect(seenByPlayers({ events: [untargeted, { ...use, target: undefined }] }).witnessed).toHaveLength(2);
  });

  test.each([
    ['what it cost the NPC', { events: [strain] }],
    ['its result against another NPC', { targets: [mara, traitor], events: [{ ...use, target: traitor.id }] }],
    ['a player who rolled beside it', { actors: [mara, guard], events: [use] }],
    ['a roll that was aimed at nobody', { targets: [], events: [{ ...use, target: undefined }] }],
  ])('nothing of %s', (_, roll) => {
    expect(seenByPlayers(roll).witnessed).toEqual([]);
  });

  test('a known NPC as the actor, when a hidden one leads the group', () => {
    expect(seenByPlayers({ actors: [traitor, guard] }).actor.name).toBe('Guard');
  });
});

test.each([
  ['a hidden NPC', { targets: [traitor] }, { characterId: traitor.id, uniform: true }],
  ['a masked NPC', { targets: [guard] }, { characterId: guard.id, uniform: true }],
])('the players’ view holds no reaction of %s', (_, roll, whose) => {
  const reactions = [{ label: 'Defend', kind: 'defend', on: 'use', could: 'defend', ...whose }];
  expect(seenByPlayers({ actors: [mara], masked: true, reactions, ...roll }).reactions).toEqual([]);
});

test('the players’ view does not say that an NPC is away, or that a hidden one stands apart from the fight', () => {
  const fight = { round: 1, stage: 0, stages: ['heroes'], members: [], apart: [mara.id, traitor.id] };
  const view = viewOf(system, { ...state, fight }, 'players');
  expect(view.known.filter(({ away }) => away)).toEqual([]);
  expect(view.fight.apart).toEqual([mara.id]);
});
