import { listNames } from '../../src/table/input/lookup.ts';
import { stands } from '../../src/table/journal/entry.ts';
import { characterKey } from '../../src/table/journal/images.ts';
import { type Button, Question } from '../../src/table/reply/button.ts';
import type { Character } from '../../src/table/state.ts';
import type { Turn } from '../../src/table/turn.ts';
import { confirmation } from '../kit/buttons.ts';
import { duration, firstOf } from '../kit/phrases.ts';

const ENTRIES_SEARCHED = 200;
const LONGEST_UNASKED_SECONDS = 60;

/** The failed rolls that can still be rescued, and no longer could once these characters move on. */
function closingChances(turn: Turn, moving: readonly Character[]): string[] {
  const keys = moving.map(({ id }) => characterKey(id));
  const overtaken = new Set<string | number | undefined>();
  return turn.journal.recent(ENTRIES_SEARCHED, stands).flatMap(({ number, amends, touched, chances }) => {
    const open = !overtaken.has(number) && !touched.some((key) => overtaken.has(key));
    for (const key of [amends, ...touched]) overtaken.add(key);
    if (!open || !touched.some((key) => keys.includes(key) || key === 'clock')) return [];
    return chances.flatMap(({ characterId, label }) => {
      const name = turn.state.characters.find(({ id }) => id === characterId)?.name;
      return name ? [`${name} could still spend a ${label} on the failed roll in entry ${number}.`] : [];
    });
  });
}

/** Asks before time drains an absent player or closes a chance. `rounds` is the span that powers would have to run. */
export function askFirst(turn: Turn, moving: readonly Character[], rounds: number): void {
  if (turn.confirmed) return;
  const { active, roundSeconds } = turn.system.mechanics;
  const drained =
    rounds * roundSeconds > LONGEST_UNASKED_SECONDS ? moving.filter(({ sheet }) => active(sheet).length > 0) : [];
  const chances = firstOf(closingChances(turn, moving), 5);
  if (chances.length > 0) chances.push('Moving on closes that chance.');

  const answer = (label: string, powers?: string): Button => {
    const call = { ...turn.call, options: { ...turn.call.options, ...(powers && { powers }) } };
    return confirmation(label, { call }, { style: 'primary', watch: ['clock'] });
  };
  if (drained.length > 0) {
    const question = `Powers are still active for ${listNames(drained)}. Run them for ${duration(rounds, roundSeconds)} (powers:keep), or end them now (powers:end)?`;
    throw new Question([question, ...chances].join('\n'), [answer('Keep powers', 'keep'), answer('End powers', 'end')]);
  }
  if (chances.length > 0) throw new Question(chances.join('\n'), [answer('Go ahead')]);
}
