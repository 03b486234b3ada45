import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { backUp } from '#store/backup';
import { inspectDatabase } from '#store/open';
import { readConfig } from './config.ts';
import { Failure, reasonOf } from './failure.ts';

export function runBackup(file: string, { db = readConfig().databasePath }: { db?: string }): void {
  try {
    const sql = inspectDatabase(db);
    mkdirSync(dirname(file), { recursive: true });
    backUp(sql.db, file);
    sql.close();
  } catch (error) {
    const advice = 'Check DATABASE_PATH or --db, and name a new file.';
    throw new Failure(`Cannot copy ${db} to ${file}: ${reasonOf(error)}. ${advice}`);
  }
  console.log(`Copied ${db} to ${file}. It holds the dice secrets, so keep it private.`);
}
