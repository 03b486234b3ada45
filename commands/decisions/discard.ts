// A scene has ended, and a player holds more cards than a hand should have.

import { COMMANDS } from '#commands/lib/declarations';
import { plural } from '#commands/lib/phrases';
import { button, type DecisionKind } from '#table';

export const discard: DecisionKind = {
  name: 'discard',
  find: ({ state, mechanics, listed, number }) =>
    state.characters.flatMap(({ id, owner, sheet }) => {
      if (!mechanics.surplusCards?.(sheet)) return [];
      const key = `discard ${id}`;
      const entry = listed.find((one) => one.key === key)?.entry ?? number;
      return { kind: 'discard', key, entry, owner, characterId: id };
    }),
  describe(decisions, { view: { system } }) {
    const lines = decisions.flatMap(({ who }) => {
      const surplus = who?.sheet && plural(system.mechanics.surplusCards?.(who.sheet) ?? 0, 'card');
      return surplus ? `${who.name} has ${surplus} to discard.` : [];
    });
    const mine = decisions.filter(({ isMine }) => isMine);
    const buttons = mine.map(({ who, characterId }) =>
      button(`Discard (${who?.name})`, COMMANDS.deckShow, {}, { call: { characterId }, reuse: 'always' }),
    );
    return { lines, buttons };
  },
  ended: (_, { isByOwner, name }) => (isByOwner ? undefined : `${name} no longer has to discard.`),
};
