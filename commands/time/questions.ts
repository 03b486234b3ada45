import { confirmation } from '#commands/lib/buttons';
import { duration } from '#commands/lib/phrases';
import { isInPeril } from '#rules/mechanics';
import type { Character } from '#rules/state';
import type { Passage } from '#rules/time';
import { type Button, type Caller, Question, withOptions } from '#table';
import { listNames } from '#text/lookup';

const LONGEST_UNASKED_SECONDS = 60;

/** Reactions that could save someone, and failed rolls of this round, whose players would get no next round for them. */
export function closingChances({ log, view }: Caller, clock: number): string[] {
  const { mechanics } = view.system;
  if (clock - view.clock <= mechanics.roundSeconds) return [];
  const chances = log.rescues().flatMap(({ characterId, label, entry, saves, until }) => {
    const who = view.characters.find(({ id }) => id === characterId);
    if (!who || until >= clock || until < view.clock) return [];
    if (saves)
      return isInPeril(mechanics, who, view.settings)
        ? [{ saves, words: `${label} could still save ${who.name} from what entry ${entry} did.` }]
        : [];
    return view.clock < until
      ? [{ saves: false, words: `${who.name} could still spend a ${label} on the failed roll in entry ${entry}.` }]
      : [];
  });
  const [first, ...rest] = chances.toSorted((a, b) => Number(b.saves) - Number(a.saves));
  const others = rest.length > 0 ? `, and ${rest.length} more` : '';
  return first ? [`${first.words} Moving on closes that chance${others}.`] : [];
}

/** Asks before so many seconds drain an absent player, among those whose powers would `run`, or where there are `chances` to lose. */
export function askFirst(caller: Caller, seconds: number, run: readonly Character[], chances: readonly string[]): void {
  const { call, view } = caller;
  const { roundSeconds } = view.system.mechanics;
  const drained = seconds > LONGEST_UNASKED_SECONDS ? run.filter(({ sheet }) => sheet.active.length > 0) : [];

  const answer = (label: string, powers?: Passage['powers']): Button =>
    confirmation(
      label,
      { call: powers ? withOptions<Passage>(call, { powers }) : call },
      { style: 'primary', watch: ['clock'], reuse: 'settles' },
    );
  if (drained.length > 0) {
    const span = duration(seconds / roundSeconds, roundSeconds);
    const question = `Powers are still active for ${listNames(drained)}. Run them for ${span} (powers:keep), or end them now (powers:end)?`;
    throw new Question([question, ...chances].join('\n'), [answer('Keep powers', 'keep'), answer('End powers', 'end')]);
  }
  if (chances.length > 0) throw new Question(chances.join('\n'), [answer('Go ahead')]);
}
