// Asks the GM before a command closes a decision that must not lapse unseen, such as a dead hero's Buy off.

import type { GameState } from '#rules/state';
import type { Call } from '#table/call';
import { type Button, Question } from '#table/card/card';
import type { OpenGame } from '#table/journal/open-game';
import { decisionsOfKind } from './list.ts';
import { Decisions } from './reading.ts';

const MOST_BUTTONS = 9;

export type Closing = { keys: string[]; question: Question };

/**
 * Returns undefined if the call closes no decision that the GM has not agreed to close. `after` gives the state that the
 * call would lead to. It is called only while such a decision is open.
 */
export function closingBy(open: OpenGame, call: Call, after: () => GameState | undefined): Closing | undefined {
  const { context, game, system } = open;
  if (!open.isGm || context.automatic) return undefined;
  const kinds = context.decisionKinds.filter(({ warnings }) => warnings);
  const listed = kinds.flatMap(({ name }) => decisionsOfKind(context.sql, game.id, name));
  const state = listed.length > 0 ? after() : undefined;
  if (!state) return undefined;
  const { mechanics } = system;
  const warnings = kinds.flatMap((kind) => {
    const own = listed.filter((one) => one.kind === kind.name);
    return kind.warnings?.(own, { mechanics, state: open.state }, { mechanics, state }) ?? [];
  });
  const closed = warnings.flatMap((one) => one.closed);
  const keys = closed.map(({ key }) => key);
  if (keys.every((key) => call.closes?.includes(key))) return undefined;

  // The GM can settle their own decisions from here. One of those may be a player's answer, which waits for the GM.
  const decisions = new Decisions(open, 'user');
  const closedIds = closed.map(({ characterId }) => characterId);
  const requests = decisions.mine.filter(({ request, characterId }) => request && closedIds.includes(characterId));
  const { buttons } = decisions.describe([...decisions.mine.filter(({ key }) => keys.includes(key)), ...requests]);
  const waiting =
    requests.length > 0 ? ['This is waiting for your answer:', ...decisions.describe(requests).lines] : [];
  const lines = [...warnings.map(({ line }) => line), 'If you go ahead, it will be too late.', ...waiting];
  const goAhead: Button = { label: 'Go ahead', style: 'danger', call: { ...call, closes: keys }, watch: ['clock'] };
  const relabelled = (one: Button): Button => ({ ...one, label: `${one.label} (with the reaction)` });
  const others = buttons.slice(0, MOST_BUTTONS).map((one) => (one.label === goAhead.label ? relabelled(one) : one));
  return { keys, question: new Question(lines.join('\n'), [goAhead, ...others]) };
}

/** Adds the warning to a command's own request for confirmation, so that the GM is asked only once. */
export function askedWith({ message, buttons, manner }: Question, { keys, question }: Closing): Question {
  const agreeing = buttons.map((one) => ({ ...one, call: { ...one.call, closes: keys } }));
  return new Question(`${message}\n${question.message}`, [...agreeing, ...question.buttons.slice(1)], manner);
}
