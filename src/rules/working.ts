/** One labelled number in a sum that a player can check. */
export interface Term {
  label: string;
  value: number;
  /** The number comes from the opponent's sheet. */
  ofOpponent?: boolean;
  /** The number comes from a power whose strength players may not know. */
  unseen?: boolean;
}

export function ofOpponent(terms: readonly Term[]): Term[] {
  return terms.map((term) => ({ ...term, ofOpponent: true }));
}

export function sum(terms: readonly Term[]): number {
  return terms.reduce((total, term) => total + term.value, 0);
}

export function modifiers(values: Record<string, number | undefined>): Term[] {
  const terms: Term[] = [];
  for (const label in values) if (values[label]) terms.push({ label, value: values[label] });
  return terms;
}

export type Result<Sheet, Event> = { sheet: Sheet; events: Event[] };

/** Copies a sheet for a rule. Only `active` is copied deeply, so a rule must not mutate other nested objects. */
export function begin<Sheet extends { active: object[] }, Event = never>(sheet: Sheet): Result<Sheet, Event> {
  return { sheet: { ...sheet, active: sheet.active.map((power) => ({ ...power })) }, events: [] };
}
