import { expect, test } from 'vitest';
import { alternity } from '#commands/alternity/index';
import { torg } from '#commands/torg/index';
import { viewOf, viewOfAction } from '#table/view/view';

const WORDS = ['xyzzy', 'zork', 'plugh', 'frotz', 'woke'];

test.each([torg.system, alternity.system])(
  'in $id, a new field of the state, of a character or of an event, and a new kind of event, are the GM’s',
  (system) => {
    const actor = {
      id: 101,
      name: 'Mara',
      owner: 'ana',
      away: false,
      curse: 'zork',
      sheet: system.mechanics.sample(0),
    };
    const state = {
      clock: 0,
      gms: ['gm'],
      settings: {},
      catalogue: [],
      fight: null,
      characters: [actor],
      plot: 'xyzzy',
    };
    const events = new Map([
      [
        actor.id,
        [
          { type: 'omen', text: 'plugh' },
          { type: 'woke', by: 'frotz' },
        ],
      ],
    ]);
    const intent = { userId: 'ana', actorId: actor.id, targetIds: [], secret: false, choices: {} };
    const report = {
      before: state,
      state,
      intent,
      actor,
      actors: [actor],
      targets: [],
      events,
      reactions: [],
      reads: [],
    };
    const seenBy = (reader) => {
      const text = JSON.stringify(viewOfAction(system, report, reader), (key, value) =>
        key === 'system' ? undefined : value,
      );
      return WORDS.filter((word) => text.includes(word));
    };
    expect([seenBy('gm'), seenBy('players')]).toEqual([WORDS, ['woke']]);
  },
);

test('the players’ view of a secret power or effect holds nothing that goes by its degree', () => {
  const { system } = alternity;
  const [ordinary, amazing] = [
    ['ordinary', 1],
    ['amazing', 3],
  ].map(([degree, strength]) => {
    const given = { covert: true, dueIn: strength, gives: { modifiers: [{ on: 'Stamina', value: -strength }] } };
    const [active, effects] = [[{ name: 'Clamber', degree, ...given }], [{ name: 'Empathy', ...given }]];
    const sheet = { ...system.mechanics.sample(0), active, effects };
    const characters = [{ id: 101, name: 'Ilse', owner: 'ana', away: false, sheet }];
    return viewOf(system, { clock: 0, gms: ['gm'], settings: {}, catalogue: [], characters }, 'players').characters;
  });
  expect(ordinary).toEqual(amazing);
});
