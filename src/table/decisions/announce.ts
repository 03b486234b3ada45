// Adds to a command's reply what the command has done to the open decisions.

import type { GameState } from '#rules/state';
import type { Button, Content, Outcome } from '#table/card/card';
import type { Decision } from '#table/decision';
import type { OpenGame } from '#table/journal/open-game';
import { ACT, NEEDED } from '#table/prompts';
import { nameIn, type Update } from './endings.ts';

const MOST_LINES = 20;

/** The buttons that an entry's card has for these decisions. Each names its character if there could be doubt. */
export function buttonsOnCard(open: OpenGame, state: GameState, decisions: readonly Decision[]): Button[] {
  return open.context.decisionKinds.flatMap(({ name, onCard }) => {
    const own = onCard ? decisions.filter(({ kind }) => kind === name) : [];
    const nameOf = ({ secret, characterId }: Decision): string | undefined =>
      secret || own.length > 1 ? nameIn(open, state, characterId) : undefined;
    return own.flatMap((one) => onCard?.(one, nameOf(one)) ?? []);
  });
}

/** The buttons go after the reactions, since they are the other answer to the same hit. */
function withButtons(content: Content | undefined, added: readonly Button[]): Content | undefined {
  if (!content || added.length === 0) return content;
  const { buttons = [] } = content;
  const after = buttons.findLastIndex(({ purpose }) => purpose === 'reaction') + 1;
  return { ...content, buttons: buttons.toSpliced(after, 0, ...added) };
}

/** Adds to a command's reply what it has done to the open decisions. A ping gets a public card if there is none. */
export function announced(open: OpenGame, state: GameState, outcome: Outcome, update: Update): Outcome {
  const { lines: all, ofEntry } = update;
  const lines = all.length > MOST_LINES ? [...all.slice(0, MOST_LINES), `…and ${all.length - MOST_LINES} more`] : all;
  const dropped: Content | undefined =
    all.length > 0 ? { card: { title: '', tone: 'warning', lines }, buttons: [ACT] } : undefined;
  const known = ofEntry.filter((one) => !one.secret);
  const secret = ofEntry.filter((one) => one.secret);
  const posted = withButtons(outcome.open, buttonsOnCard(open, state, known));
  return Object.assign(outcome, {
    open: posted ?? dropped ?? (outcome.pings?.length ? NEEDED : undefined),
    dropped: outcome.open && dropped,
    private: open.isGm ? withButtons(outcome.private, buttonsOnCard(open, state, secret)) : outcome.private,
  });
}
