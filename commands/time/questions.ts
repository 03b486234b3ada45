import { confirmation } from '#commands/lib/buttons';
import { duration } from '#commands/lib/phrases';
import type { Character } from '#rules/state';
import type { Passage } from '#rules/time';
import { type Button, type Caller, Question, withOptions } from '#table';
import { listNames } from '#text';

const LONGEST_UNASKED_SECONDS = 60;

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
