// The wording of the events and effects that both games have.

import type { Effect } from '#rules/effects';
import type { Rolled, SharedEvent } from '#rules/events';
import { bold } from '#text';
import { duration, joined, numeral } from './phrases.ts';

type Shown = Effect & { concealed?: boolean };

const FACES_LISTED = 60;

function describeRolled({ dice, formula, total }: Rolled): string {
  const listed = dice.slice(0, FACES_LISTED);
  const sizes = [...new Set(listed.map(({ sides }) => sides))];
  const bySize = sizes.map((size) => {
    const alike = listed.filter(({ sides }) => sides === size);
    const faces = alike.map(({ face, dropped }) => (dropped ? `(${numeral(face)})` : numeral(face)));
    return `${bold(size === 0 ? 'dF' : `d${size}`)} ${faces.join(' ')}`;
  });
  const more = dice.length > FACES_LISTED && `and ${dice.length - FACES_LISTED} more dice`;
  const shown = joined(...bySize, more);
  return /^\d+x /.test(formula) ? `${shown} → ${bold(numeral(total))}` : shown;
}

export function describeShared(event: SharedEvent): string {
  if (event.type === 'roll') return describeRolled(event);
  if (event.type === 'untrained') return `Cannot try ${event.skill} without the skill.`;
  return `${event.name} ${event.type === 'effect' ? 'takes effect' : 'wears off'}.`;
}

/** One line about an effect. If the effect has no duration, the line shows `otherwise` instead. */
export function effectLine(effect: Shown, does: string, roundSeconds: number, otherwise = 'until removed'): string {
  const { name, dueIn, lastTurn, lastRound, forFight, from, concealed } = effect;
  if (concealed) return `◦ ${bold(name)}, which the GM knows more of`;
  const ends = [
    dueIn && `ends in ${duration(dueIn, roundSeconds)}`,
    lastTurn && `ends after their turn in round ${lastTurn.round}`,
    lastRound !== undefined && `ends with ${lastRound > 0 ? `round ${lastRound}` : 'the surprise'}`,
    forFight && 'until the fight ends',
    from !== undefined && 'while it is kept up',
  ];
  return `◦ ${bold(name)}${does && ` ${does}`}, ${ends.find(Boolean) ?? otherwise}`;
}
