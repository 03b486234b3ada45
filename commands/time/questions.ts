import { confirmation } from '#commands/lib/buttons';
import { duration } from '#commands/lib/phrases';
import { isInPeril } from '#rules/mechanics';
import type { Character } from '#rules/state';
import type { Passage } from '#rules/time';
import { type Button, type Caller, putFirst, Question, withOptions } from '#table';
import { listNames } from '#text/lookup';

const LONGEST_UNASKED_SECONDS = 60;

/** Warns if moving the clock would make it too late to save a character or to improve a failed roll. */
export function closingChances({ log, view }: Caller, clock: number): string[] {
  const { mechanics } = view.system;
  if (clock - view.clock <= mechanics.roundSeconds) return [];
  const chances = log.rescues().flatMap(({ characterId, label, entry, saves, until }) => {
    const who = view.characters.find(({ id }) => id === characterId);
    if (!who || until >= clock || until < view.clock) return [];
    const isAtStake = saves ? isInPeril(mechanics, who, view.settings) : view.clock < until;
    if (!isAtStake) return [];
    const words = saves
      ? `${label} could still save ${who.name} from what entry ${entry} did.`
      : `${who.name} could still spend a ${label} on the failed roll in entry ${entry}.`;
    return { saves, words };
  });
  const [first, ...rest] = putFirst(chances, ({ saves }) => saves);
  const others = rest.length > 0 ? `, and ${rest.length} more` : '';
  return first ? [`${first.words} Moving on closes that chance${others}.`] : [];
}

/** Before the GM lets game time pass, asks for confirmation if there are `warnings` or if powers are still running. */
export function askFirst(caller: Caller, seconds: number, running: readonly Character[], warnings: string[]): void {
  const { call, view } = caller;
  const { roundSeconds } = view.system.mechanics;
  const drained = seconds > LONGEST_UNASKED_SECONDS ? running.filter(({ sheet }) => sheet.active.length > 0) : [];

  const extras: Partial<Button> = { style: 'primary', watch: ['clock'], reuse: 'settles' };
  const answer = (label: string, powers?: Passage['powers']): Button =>
    confirmation(label, { call: powers ? withOptions<Passage>(call, { powers }) : call }, extras);
  if (drained.length > 0) {
    const span = duration(seconds / roundSeconds, roundSeconds);
    const question = `Powers are still active for ${listNames(drained)}. Run them for ${span} (powers:keep), or end them now (powers:end)?`;
    const buttons = [answer('Keep powers', 'keep'), answer('End powers', 'end')];
    throw new Question([question, ...warnings].join('\n'), buttons);
  }
  if (warnings.length > 0) throw new Question(warnings.join('\n'), [answer('Go ahead')]);
}
