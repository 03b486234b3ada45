import type { Button, Call } from '#table';

/** Discord's limit for a list, less one for the way to the rest. */
const CHOICES = 24;

/** One page of a list, which starts at `from`. */
export function menu(
  heading: string,
  choices: readonly Button[],
  from: number,
  turnTo: (from: number) => Call,
): Button[] {
  const start = from < choices.length ? from : 0;
  const shown = choices.length > CHOICES + 1 ? choices.slice(start, start + CHOICES) : [...choices];
  if (shown.length < choices.length) shown.push(choiceOf('More…', turnTo(start + CHOICES)));
  return shown.map((choice) => ({ ...choice, menu: heading }));
}

export function choiceOf(label: string, call: Call): Button {
  return { label, call, reuse: 'always' };
}
