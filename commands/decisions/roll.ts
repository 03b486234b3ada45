// The GM has asked a character for a roll.

import { COMMANDS } from '#commands/lib/declarations';
import { listedTitle } from '#commands/lib/phrases';
import { type Button, button, type DecisionKind, joinParts, optionsIn } from '#table';
import { channelMention, listNames } from '#text';

export function rollButton(entry: number, label = 'Roll', thread?: string): Button {
  return button(label, COMMANDS.answerAsk, { entry }, { style: 'primary', reuse: 'always', call: { thread } });
}

export function cancelButton(entry: number, label = 'Cancel', thread?: string): Button {
  return button(label, COMMANDS.cancelAsk, { entry }, { gmOnly: true, reuse: 'always', call: { thread } });
}

export const roll: DecisionKind = {
  name: 'roll',
  find: ({ state, listed, sourceOf }) =>
    state.characters.flatMap(({ id: characterId, owner, asked = [] }) =>
      asked.flatMap((entry) => {
        const { askerId, channelId } = listed.find((one) => one.entry === entry) ?? sourceOf(entry);
        // An ask that has been erased no longer says what to roll.
        if (!channelId) return [];
        return { kind: 'roll', key: `roll ${entry} ${characterId}`, entry, characterId, owner, askerId, channelId };
      }),
    ),
  describe(decisions, { most, latest, isGm }) {
    const entries = [...new Set(decisions.map(({ entry }) => entry))];
    const parts = entries.slice(0, most).map((entry) => {
      const asked = decisions.filter((one) => one.entry === entry);
      const card = latest(entry)?.card;
      const thread = asked[0]?.elsewhere;
      const what = card?.title ? listedTitle(card, 80) : 'The GM asks for a roll';
      const names = listNames(asked.flatMap(({ who }) => who ?? []));
      const subject = what.replace(/^The GM asks for /, '');
      const roll = asked.some(({ maySettle }) => maySettle) ? [rollButton(entry, `Roll (${subject})`, thread)] : [];
      return {
        lines: [`${what}, from ${names}${thread ? `, in ${channelMention(thread)}` : ''}.`],
        buttons: [...roll, ...(isGm ? [cancelButton(entry, `Cancel (${subject})`, thread)] : [])],
      };
    });
    const rest = entries.length > parts.length ? [`…and ${entries.length - parts.length} more rolls.`] : [];
    return joinParts(parts, rest);
  },
  ended({ entry }, { call, name, rewinds }) {
    const isCancelled = call.command === COMMANDS.cancelAsk.name && optionsIn(COMMANDS.cancelAsk, call).entry === entry;
    if (call.asked === entry || isCancelled || rewinds) return undefined;
    return `The roll that entry ${entry} asked of ${name} is dropped.`;
  },
};
