// Checks that every die in the journal came from the ledger, and that every roll in the ledger is in the journal.

import { z } from 'zod';
import type { LedgerRoll, Series } from './verify.ts';

const faceSchema = z.object({ sides: z.int(), face: z.int(), source: z.string(), kept: z.boolean().optional() });
const versionSchema = z.object({
  faces: z.array(faceSchema),
  spare: z.array(faceSchema),
  rolls: z.array(z.object({ series: z.int(), n: z.int() })),
  /** For a replay, the entry that it plays again. */
  entry: z.int().optional(),
});
const replaysSchema = z.array(versionSchema).optional();

/** `matchJournal` needs only these fields of an entry. They are the same in every export format. */
export const dealtSchema = z.object({
  number: z.int(),
  amends: z.int().optional(),
  body: versionSchema.extend({ refused: z.boolean().optional(), replays: replaysSchema }).nullable(),
});
export type Dealt = z.infer<typeof dealtSchema>;
type Face = z.infer<typeof faceSchema>;

export interface Match {
  faults: string[];
  /** The number of rolls that were made for a command that was then refused. */
  refused: number;
  /** The number of rolls that belong to erased entries. */
  erased: number;
}

class Multiset {
  readonly #counts = new Map<string, number>();

  add(dice: readonly string[], times = 1): void {
    for (const die of dice) this.#counts.set(die, (this.#counts.get(die) ?? 0) + times);
  }

  /** Removes the dice only if all of them are present. Returns whether it did. */
  take(dice: readonly string[]): boolean {
    this.add(dice, -1);
    const had = dice.every((die) => (this.#counts.get(die) ?? 0) >= 0);
    if (!had) this.add(dice);
    return had;
  }
}

function asText(faces: readonly Face[]): string[] {
  return faces.map(({ face, sides }) => `${face}/${sides}`);
}

/**
 * Checks that the rolls made from one dice secret (a series) match the dice in the journal's entries. `ledger` must
 * hold the rolls of every series, because one entry can use several.
 */
export function matchJournal(
  { series, stream }: Series,
  ledger: readonly (Series & { rolls: readonly LedgerRoll[] })[],
  entries: readonly Dealt[],
): Match {
  const match: Match = { faults: [], refused: 0, erased: 0 };
  const all = ledger.filter((one) => one.stream === stream);
  /** The rolls that no entry has claimed so far, by series and number. */
  const unclaimed = new Map<string, { series: number; n: number; dice: string[] }>();
  for (const one of all)
    for (const { n, sizes, faces } of one.rolls) {
      const dice = faces.map((face, index) => `${face}/${sizes[index]}`);
      unclaimed.set(`${one.series} ${n}`, { series: one.series, n, dice });
    }
  const ofStream = (faces: readonly Face[]): Face[] => faces.filter(({ source }) => source === stream);
  /** For each entry, every face that any of its versions has had. */
  const pools = new Map<number, Set<string>>();
  const spare = new Multiset();
  /** Spare faces that have not yet been matched to any roll. */
  const unexplained: { number: number; die: string }[] = [];
  let latestRoll = 0;
  /** Rolls after this number may belong to an entry that /forget-me erased, so they need not appear in the journal. */
  let erasedAfter = Infinity;

  for (const [index, { number, amends, body }] of entries.entries()) {
    if (number !== (entries[index - 1]?.number ?? 0) + 1)
      match.faults.push(`The entry before entry ${number} is missing.`);
    if (!body) erasedAfter = Math.min(erasedAfter, latestRoll);
    const versions = body ? [body, ...(body.replays ?? [])] : [];
    for (const { entry, ...version } of versions) {
      const earlier = entry ?? amends;
      // An amendment must reuse the faces of the entry that it amends. That cannot be checked once an entry is erased.
      const inherited = earlier !== undefined && erasedAfter === Infinity ? pools.get(earlier) : undefined;
      const pool = earlier === undefined ? new Set<string>() : inherited;
      const faces = ofStream(version.faces);
      const spareDice = asText(ofStream(version.spare));
      if (pool && asText(faces.filter(({ kept }) => kept)).some((die) => !pool.has(die)))
        match.faults.push(`Entry ${number} does not keep the dice of entry ${earlier ?? number}.`);
      for (const die of spareDice) if (pool && !pool.has(die)) unexplained.push({ number, die });
      const own = pool ?? new Set();
      for (const die of [...asText(faces), ...spareDice]) own.add(die);
      if (entry === undefined) pools.set(number, own);
      spare.add(spareDice);

      const drawn = asText(faces.filter(({ kept }) => !kept));
      const claimed = version.rolls.filter((roll) => all.some((one) => one.series === roll.series));
      if (drawn.length > 0 && claimed.length === 0)
        match.faults.push(`Entry ${number} shows dice that no roll of the ledger gave.`);
      for (const roll of claimed) {
        const key = `${roll.series} ${roll.n}`;
        const isRefused = body?.refused && drawn.length === 0;
        const dice = unclaimed.get(key)?.dice;
        unclaimed.delete(key);
        if (!dice || (!isRefused && drawn.join() !== dice.join()))
          match.faults.push(`Entry ${number} does not agree with roll ${roll.n} of the ledger.`);
        if (roll.series !== series) continue;
        if (isRefused) match.refused++;
        latestRoll = roll.n;
      }
    }
  }

  // Every spare face must come from a real roll.
  // An unconfirmed correction makes rolls that no entry claims, so look there.
  const waiting = new Set([...unclaimed.values()].flatMap(({ dice }) => dice));
  for (const { number, die } of unexplained)
    if (!waiting.has(die)) match.faults.push(`Entry ${number} holds a spare face that no roll of the ledger gave.`);
  for (const { n, dice, ...roll } of unclaimed.values()) {
    if (roll.series !== series || spare.take(dice)) continue;
    if (n > erasedAfter) match.erased++;
    else match.faults.push(`No entry shows roll ${n} of the ledger.`);
  }
  return match;
}
