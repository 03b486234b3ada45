import { checked } from '#table/archive/archive';
import { readArchive } from '#table/archive/read';
import { type Dealt, dealtSchema, matchJournal } from '#table/dice/match';
import { faultsIn, type LedgerRoll, PROOF, readCommitment, type Series } from '#table/dice/verify';
import { readUpload } from '#terminal/files';
import { orRefusal, Refusal } from '#text';
import { Failure } from './failure.ts';

const FAULTS_LISTED = 20;

function readDice(file: string): { dice: Series[]; rolls: LedgerRoll[][]; entries: Dealt[] } {
  const rolls: LedgerRoll[][] = [];
  const entries: Dealt[] = [];
  const entry = (one: unknown): void => void entries.push(checked(dealtSchema, one, 'entries', entries.length));
  const roll = (place: number, one: LedgerRoll): void => {
    rolls[place - 1] ??= [];
    rolls[place - 1]?.push(one);
  };
  const summary = orRefusal(() => readArchive(readUpload(file, Infinity), { entry, roll }, Infinity));
  if (summary instanceof Refusal) throw new Failure(summary.message);
  return { dice: summary.dice, rolls, entries };
}

/**
 * Checks an export's dice. The user copies the secret's hash (the commitment) and the number of rolls from Discord,
 * because a forged export could lie about both.
 */
export function runVerify(file: string, copied: string, flags: { rolls?: string }): void {
  if (flags.rolls !== undefined && !/^\d+$/.test(flags.rolls))
    throw new Failure('--rolls takes the number of rolls on the reveal card.');
  const { dice, rolls: all, entries } = readDice(file);
  const series = dice.find(({ commitment }) => commitment === readCommitment(copied));
  if (!series)
    throw new Failure('FAILED: the export has no dice under that commitment. Copy all 64 characters from the channel.');
  if (series.secret === null)
    throw new Failure(
      'These dice cannot be checked yet: the secret is not revealed. The GM must use /dice reveal, then export again.',
    );
  const rolls = all[dice.indexOf(series)] ?? [];
  const ledger = dice.map((one, index) => ({ ...one, rolls: all[index] ?? [] }));
  const { refused, erased, ...match } = matchJournal(series, ledger, entries);
  const faults = [...faultsIn({ ...series, count: Number(flags.rolls ?? series.count) }, rolls), ...match.faults];
  if (faults.length > 0)
    throw new Failure(['FAILED: the dice do not check out.', ...faults.slice(0, FAULTS_LISTED)].join('\n'));
  if (flags.rolls === undefined)
    throw new Failure(
      'NOT CHECKED: the file agrees with itself, but could have lost its last rolls. Add --rolls with the number on the reveal card in the channel.',
    );
  const verdict = 'OK: the secret matches the commitment, every face follows from it, and none is missing.';
  console.log(`${verdict} Rolls: ${rolls.length}.`);
  if (refused > 0) console.log(`Spent on refused commands: ${refused}.`);
  if (erased > 0) console.log(`Shown by no entry, since /forget-me has erased some: ${erased}.`);
  console.log(PROOF);
}
