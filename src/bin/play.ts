import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { play } from '#terminal/play';
import { Failure, reasonOf } from './failure.ts';
import { openTable } from './wiring.ts';

type Flags = { db?: string; seed?: string; json?: boolean };

function readScript(path: string): Readable {
  try {
    return Readable.from([readFileSync(path, 'utf8')]);
  } catch (error) {
    throw new Failure(`Cannot read the script: ${reasonOf(error)}. Check the path.`);
  }
}

export async function runPlay(script?: string, { db = ':memory:', seed, json = false }: Flags = {}): Promise<void> {
  const input = script === undefined ? process.stdin : readScript(script);
  const table = openTable(db, console.error, seed);
  await play(table, input, json);
  table.services.sql.close();
}
