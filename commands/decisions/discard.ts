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
  describe: (decisions, { view: { system } }) => ({
    lines: decisions.flatMap(({ who }) =>
      who?.sheet
        ? `${who.name} has ${plural(system.mechanics.surplusCards?.(who.sheet) ?? 0, 'card')} to discard.`
        : [],
    ),
    buttons: decisions
      .filter(({ isMine }) => isMine)
      .map(({ who, characterId }) =>
        button(`Discard (${who?.name})`, COMMANDS.deckShow, {}, { call: { characterId }, reuse: 'always' }),
      ),
  }),
  ended: (_, { isByOwner, name }) => (isByOwner ? undefined : `${name} no longer has to discard.`),
};
