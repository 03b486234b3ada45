import { z } from 'zod';
import type { Entry } from '../journal/entry.ts';
import { commitmentTo, seededDice } from './seeded.ts';

export const PROOF =
  'This proves that the dice were fixed in advance. It does not prove that the host never looked at them.';

const digest = z.string().regex(/^[0-9a-f]{64}$/);

/** One secret and the rolls made with it. */
export const seriesSchema = z.object({
  series: z.int(),
  stream: z.enum(['open', 'hidden']),
  commitment: digest,
  /** `null` until it is revealed. */
  secret: digest.nullable(),
  count: z.int().min(0),
  rolls: z.array(z.object({ n: z.int(), sizes: z.array(z.int().min(1)), faces: z.array(z.int()) })),
});
export type Series = z.infer<typeof seriesSchema>;

/** A commitment as people copy it, with spaces, backticks or capitals. */
export function readCommitment(copied: string): string {
  return copied.replace(/[\s`'"]/g, '').toLowerCase();
}

/** What is wrong with a revealed series. Nothing, if every face follows from the secret and no roll is missing. */
export function faultsIn({ secret, commitment, count, rolls }: Series): string[] {
  if (secret === null) return ['The secret is not revealed.'];
  if (commitmentTo(secret) !== commitment) return ['The secret does not match the commitment.'];
  const gap = rolls.findIndex(({ n }, index) => n !== index + 1);
  const faults: string[] = [];
  if (gap >= 0) faults.push(`Roll ${gap + 1} is missing or out of order.`);
  else if (rolls.length !== count) faults.push(`The count of rolls should be ${count}, and is ${rolls.length}.`);
  for (const { n, sizes, faces } of rolls) {
    const due = sizes.map(seededDice(secret, n)).join(' ');
    if (due !== faces.join(' ')) faults.push(`Roll ${n} shows ${faces.join(' ')}, and the secret gives ${due}.`);
  }
  return faults;
}

/** Where the journal shows other dice than the ledger has. */
export function discrepancies({ series, stream, rolls }: Series, entries: readonly Entry[]): string[] {
  const ledger = new Map(
    rolls.map(({ n, sizes, faces }) => [n, faces.map((face, index) => `${face}/${sizes[index]}`).join()]),
  );
  const byNumber = new Map(entries.map((entry) => [entry.number, entry.body]));
  return entries.flatMap(({ number, amends, body }) => {
    const faces = body?.faces.filter(({ source }) => source === stream) ?? [];
    const n = body?.rolls.find((roll) => roll.series === series)?.n;
    const drawn = faces.filter(({ kept }) => !kept).map(({ face, sides }) => `${face}/${sides}`);
    if (n !== undefined && drawn.join() !== ledger.get(n))
      return [`Entry ${number} does not agree with roll ${n} of the ledger.`];
    const earlier = amends === undefined ? undefined : byNumber.get(amends);
    const pool = earlier && [...earlier.faces, ...earlier.spare];
    const altered =
      pool &&
      faces.some((face) => face.kept && !pool.some((old) => old.purpose === face.purpose && old.face === face.face));
    return altered ? [`Entry ${number} does not keep the dice of entry ${amends}.`] : [];
  });
}
