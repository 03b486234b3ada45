import { Refusal } from '../rules/refusal.ts';
import { type Archive, unpack } from '../table/archive/archive.ts';
import { discrepancies, faultsIn, PROOF, readCommitment } from '../table/dice/verify.ts';
import { readUpload } from '../terminal/files.ts';
import { Failure } from './failure.ts';

const FAULTS_LISTED = 20;

function readArchive(file: string): Archive {
  try {
    return unpack(readUpload(file));
  } catch (error) {
    throw error instanceof Refusal ? new Failure(error.message) : error;
  }
}

/** The commitment and the count come from the channel, so that the file is not its own witness. */
export function runVerify(file: string, copied: string, flags: { rolls?: string }): void {
  if (flags.rolls !== undefined && !/^\d+$/.test(flags.rolls))
    throw new Failure('--rolls takes the number of rolls on the reveal card.');
  const { dice, entries } = readArchive(file);
  const series = dice.find(({ commitment }) => commitment === readCommitment(copied));
  if (!series)
    throw new Failure('FAILED: the export has no dice under that commitment. Copy all 64 characters from the channel.');
  if (series.secret === null)
    throw new Failure(
      'These dice cannot be checked yet: the secret is not revealed. The GM must use /dice reveal, then export again.',
    );
  const faults = [
    ...faultsIn({ ...series, count: Number(flags.rolls ?? series.count) }),
    ...discrepancies(series, entries),
  ];
  if (faults.length > 0)
    throw new Failure(['FAILED: the dice do not check out.', ...faults.slice(0, FAULTS_LISTED)].join('\n'));
  const hint = flags.rolls === undefined ? '\nCompare that count with the reveal card, or give it as --rolls.' : '';
  console.log(
    `OK: the secret matches the commitment, every face follows from it, and none is missing. Rolls: ${series.rolls.length}.${hint}\n${PROOF}`,
  );
}
