import { listNames } from '../../src/table/input/lookup.ts';
import { restsOn, stands } from '../../src/table/journal/entry.ts';
import { characterKey } from '../../src/table/journal/snapshot.ts';
import { type Button, Question } from '../../src/table/reply/button.ts';
import type { Chance } from '../../src/table/reply/outcome.ts';
import type { Character } from '../../src/table/state.ts';
import type { Turn } from '../../src/table/turn.ts';
import { confirmation } from '../common/buttons.ts';
import { duration, firstOf } from '../common/phrases.ts';

const ENTRIES_SEARCHED = 200;
const LONGEST_UNASKED_SECONDS = 60;

interface Closing extends Chance {
  name: string;
  entry: number;
}

/** The chances that are still open, and no longer would be once these characters move on. */
function closingChances(turn: Turn, moving: readonly Character[]): Closing[] {
  const keys = ['clock', ...moving.map(({ id }) => characterKey(id))];
  const overtaken = new Set<string | number | undefined>();
  return turn.journal.recent(ENTRIES_SEARCHED, stands).flatMap((head) => {
    const basis = restsOn(head);
    const open = [head.number, ...basis].every((key) => !overtaken.has(key));
    for (const key of [head.amends, ...head.touched]) overtaken.add(key);
    if (!open || !basis.some((key) => keys.includes(key))) return [];
    return head.chances.flatMap((chance) => {
      const name = turn.state.characters.find(({ id }) => id === chance.characterId)?.name;
      return name ? [{ ...chance, name, entry: head.number }] : [];
    });
  });
}

/**
 * Asks before time drains an absent player or closes a rescue. `rounds` is the span that powers would have to run.
 * Most targets never defend, so a lost defence is only returned, as lines for the card.
 */
export function askFirst(turn: Turn, moving: readonly Character[], rounds: number): string[] {
  const closing = closingChances(turn, moving);
  if (!turn.confirmed)
    ask(
      turn,
      moving,
      rounds,
      closing.filter(({ defence }) => !defence),
    );
  const lost = closing.filter(({ defence }) => defence);
  turn.mention(...lost.map(({ characterId }) => ({ id: characterId })));
  return firstOf(
    lost.map(({ name, label, entry }) => `${name} can no longer ${label} in entry ${entry}.`),
    3,
  );
}

function ask(turn: Turn, moving: readonly Character[], rounds: number, rescues: readonly Closing[]): void {
  const { active, roundSeconds } = turn.system.mechanics;
  const drained =
    rounds * roundSeconds > LONGEST_UNASKED_SECONDS ? moving.filter(({ sheet }) => active(sheet).length > 0) : [];
  const chances = firstOf(
    rescues.map(
      ({ name, label, entry }) => `${name} could still spend a ${label} on the failed roll in entry ${entry}.`,
    ),
    5,
  );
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
