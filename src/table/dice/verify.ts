import { z } from 'zod';
import { clip } from '#text';
import { MOST_DICE, sidesSchema } from './faces.ts';
import { commitmentTo, seededDice } from './seeded.ts';

export const PROOF =
  'A commitment proves that the rolls after it in the channel were fixed in advance. It proves nothing of earlier ones, nor that the host never looked.';

const FACES_SHOWN = 60;
const digest = z.string().regex(/^[0-9a-f]{64}$/);

/** A series without its rolls. The rolls are read separately, because there can be very many. */
export const seriesSchema = z.object({
  series: z.int(),
  stream: z.enum(['open', 'hidden']),
  commitment: digest,
  /** The secret is `null` until it is revealed. */
  secret: digest.nullable(),
  count: z.int().min(0),
});
export type Series = z.infer<typeof seriesSchema>;

export const rollSchema = z
  .object({ n: z.int().min(1), sizes: z.array(sidesSchema).max(MOST_DICE), faces: z.array(sidesSchema).max(MOST_DICE) })
  .refine(({ sizes, faces }) => sizes.length === faces.length, 'a roll has a face for each die');
export type LedgerRoll = z.infer<typeof rollSchema>;

export function readCommitment(copied: string): string {
  return copied.replace(/[\s`'"]/g, '').toLowerCase();
}

/** Checks that every face follows from the revealed secret, and that no roll is missing. */
export function faultsIn({ secret, commitment, count }: Series, rolls: Iterable<LedgerRoll>): string[] {
  if (secret === null) return ['The secret is not revealed.'];
  if (commitmentTo(secret) !== commitment) return ['The secret does not match the commitment.'];
  const faults: string[] = [];
  let seen = 0;
  let gap: number | undefined;
  for (const { n, sizes, faces } of rolls) {
    seen++;
    if (n !== seen) gap ??= seen;
    const due = sizes.map(seededDice(secret, n)).join(' ');
    const shown = faces.join(' ');
    if (due !== shown)
      faults.push(`Roll ${n} shows ${clip(shown, FACES_SHOWN)}, and the secret gives ${clip(due, FACES_SHOWN)}.`);
  }
  if (gap) return [`Roll ${gap} is missing or out of order.`, ...faults];
  return seen === count ? faults : [`The count of rolls should be ${count}, and is ${seen}.`, ...faults];
}
