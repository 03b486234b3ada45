import { z } from 'zod';
import { type Entry, type Face, MOST_DICE, sidesSchema, type Version } from '../journal/entry.ts';
import { clip } from '../reply/markup.ts';
import { commitmentTo, seededDice } from './seeded.ts';

export const PROOF =
  'This proves that the dice were fixed in advance. It does not prove that the host never looked at them.';

const FACES_SHOWN = 60;
const digest = z.string().regex(/^[0-9a-f]{64}$/);

/** One secret. Its rolls may be many, so they are read apart. */
export const seriesSchema = z.object({
  series: z.int(),
  stream: z.enum(['open', 'hidden']),
  commitment: digest,
  /** `null` until it is revealed. */
  secret: digest.nullable(),
  count: z.int().min(0),
});
export type Series = z.infer<typeof seriesSchema>;

export const rollSchema = z
  .object({ n: z.int().min(1), sizes: z.array(sidesSchema).max(MOST_DICE), faces: z.array(sidesSchema).max(MOST_DICE) })
  .refine(({ sizes, faces }) => sizes.length === faces.length, 'a roll has a face for each die');
export type Roll = z.infer<typeof rollSchema>;

/** A commitment as people copy it, with spaces, backticks or capitals. */
export function readCommitment(copied: string): string {
  return copied.replace(/[\s`'"]/g, '').toLowerCase();
}

/** What is wrong with a revealed series. Nothing, if every face follows from the secret and no roll is missing. */
export function faultsIn({ secret, commitment, count }: Series, rolls: Iterable<Roll>): string[] {
  if (secret === null) return ['The secret is not revealed.'];
  if (commitmentTo(secret) !== commitment) return ['The secret does not match the commitment.'];
  const faults: string[] = [];
  let [seen, gap] = [0, 0];
  for (const { n, sizes, faces } of rolls) {
    if (n !== ++seen) gap ||= seen;
    const due = sizes.map(seededDice(secret, n)).join(' ');
    if (due !== faces.join(' '))
      faults.push(
        `Roll ${n} shows ${clip(faces.join(' '), FACES_SHOWN)}, and the secret gives ${clip(due, FACES_SHOWN)}.`,
      );
  }
  if (gap) return [`Roll ${gap} is missing or out of order.`, ...faults];
  return seen === count ? faults : [`The count of rolls should be ${count}, and is ${seen}.`, ...faults];
}

/** As much of an entry as its dice are checked by. */
export type Dealt = Pick<Entry, 'number' | 'amends'> & {
  versions: (Pick<Version, 'faces' | 'spare' | 'rolls'> & { entry?: number })[];
};

/** Where the journal shows other dice than the ledger has. */
export function discrepancies({ series, stream }: Series, rolls: readonly Roll[], entries: readonly Dealt[]): string[] {
  const ledger = new Map(
    rolls.map(({ n, sizes, faces }) => [n, faces.map((face, index) => `${face}/${sizes[index]}`).join()]),
  );
  /** For each entry, the faces that any version of it has had. */
  const pools = new Map<number, Face[]>();
  return entries.flatMap(({ number, amends, versions }) =>
    versions.flatMap(({ entry, ...version }) => {
      const earlier = entry ?? amends;
      const pool = earlier === undefined ? undefined : pools.get(earlier);
      const faces = version.faces.filter(({ source }) => source === stream);
      const altered =
        pool &&
        faces.some((face) => face.kept && !pool.some((old) => old.purpose === face.purpose && old.face === face.face));
      pool?.push(...version.faces, ...version.spare);
      if (entry === undefined) pools.set(number, pool ?? [...version.faces, ...version.spare]);
      const n = version.rolls.find((roll) => roll.series === series)?.n;
      const drawn = faces.filter(({ kept }) => !kept).map(({ face, sides }) => `${face}/${sides}`);
      if (n !== undefined && drawn.join() !== ledger.get(n))
        return [`Entry ${number} does not agree with roll ${n} of the ledger.`];
      return altered ? [`Entry ${number} does not keep the dice of entry ${earlier}.`] : [];
    }),
  );
}
