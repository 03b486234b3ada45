// A whisper to the GM, or a result that is the GM's to tell, waits for an answer.

import { readButton } from '#commands/lib/buttons';
import { answerButton, dismissButton, WHISPER } from '#commands/lib/gm-answers';
import { listedTitle } from '#commands/lib/phrases';
import type { DecisionKind, Part, Reading, Shown } from '#table';
import { bold, listNames } from '#text';

const WITH_BUTTONS = 3;

function forGm(decisions: readonly Shown[], { latest, most }: Reading): Part {
  const listed = decisions.slice(0, most).flatMap((one) => {
    const { number, card } = latest(one.entry) ?? {};
    return number && card ? { ...one, number, card } : [];
  });
  const first = listed.slice(0, WITH_BUTTONS);
  const answers = first.flatMap(({ number, characterId = 0, sealed }) => [
    ...(sealed ? [readButton(number, `Read (${number})`)] : []),
    answerButton({ id: characterId }, number, `Answer (${number})`),
  ]);
  const dismissals = [
    ...listed.map(({ number, card }) => dismissButton(`${number}: ${card.title}`, { entry: number })),
    dismissButton('Dismiss all', { entry: decisions.at(-1)?.entry, all: true }),
  ];
  return {
    lines: [
      bold('Waiting for your answer'),
      ...listed.map(({ number, card }) => `${bold(number)} ${listedTitle(card, 90)}`),
      ...(decisions.length > listed.length ? [`…and ${decisions.length - listed.length} more`] : []),
    ],
    buttons: [...answers, ...dismissals.map((one) => ({ ...one, menu: 'Needs no answer' }))],
  };
}

export const whisper: DecisionKind = {
  name: WHISPER,
  isLasting: true,
  find: ({ state, inJournal }) =>
    inJournal().filter(({ characterId }) => state.characters.some(({ id }) => id === characterId)),
  describe(decisions, reading) {
    if (reading.isGm) return forGm(decisions, reading);
    const waiting = [...new Set(decisions.flatMap(({ who }) => who ?? []))];
    return { lines: waiting.length > 0 ? [`The GM has yet to answer ${listNames(waiting)}.`] : [], buttons: [] };
  },
  ended: ({ entry }, { isByOwner, name }) =>
    isByOwner ? undefined : `${name} no longer waits for your answer to entry ${entry}, after a player’s command.`,
};
