import type { Button, Call } from '#table';

/** Discord allows 25 choices in a list, and one of them is kept for **More…**. */
const CHOICES = 24;

/** One page of a list. `from` is the index of the page's first choice. */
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
