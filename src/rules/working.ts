/** One labelled number in a sum that a player can check. */
export interface Term {
  label: string;
  value: number;
  /** It comes from the other side's sheet. */
  ofOpponent?: boolean;
  /** It comes from a power whose numbers players may not know. */
  unseen?: boolean;
}

export function ofOpponent(terms: readonly Term[]): Term[] {
  return terms.map((term) => ({ ...term, ofOpponent: true }));
}

export function sum(terms: readonly Term[]): number {
  return terms.reduce((total, term) => total + term.value, 0);
}

/** The terms that matter, from labels and values. */
export function modifiers(values: Record<string, number | undefined>): Term[] {
  const terms: Term[] = [];
  for (const label in values) if (values[label]) terms.push({ label, value: values[label] });
  return terms;
}

/** What a rule returns: the sheet afterwards, and what happened on the way. */
export interface Result<Sheet, Event> {
  sheet: Sheet;
  events: Event[];
}

/** A result to work on. Rules change the copy's `active` powers in place, and replace every other part whole. */
export function begin<Sheet extends { active: object[] }, Event = never>(sheet: Sheet): Result<Sheet, Event> {
  return { sheet: { ...sheet, active: sheet.active.map((power) => ({ ...power })) }, events: [] };
}
