// Each thread of src/discord/workers.ts runs this script, with its own database connection.

import { parentPort, workerData } from 'node:worker_threads';
import { describeError } from '#discord/log';
import { type Done, handleWithFile, type Task } from '#discord/workers';
import { joinDatabase } from '#store/open';
import { registryOf, tableOn } from './wiring.ts';

const registry = registryOf(workerData);

async function work({ path, rightOfWay, request, url }: Task): Promise<Done> {
  const errors: object[] = [];
  const sql = joinDatabase(path, rightOfWay);
  try {
    const table = tableOn(sql, (error) => errors.push(describeError(error)), undefined, registry);
    if (!request) return { erased: table.finishErasing(), errors };
    const reply = await handleWithFile(table, request, url);
    // Discord messages do not use `events`, and copying thousands of them would block the main thread.
    for (const message of reply?.messages ?? []) message.events = [];
    return { reply, errors };
  } finally {
    sql.close();
  }
}

parentPort?.on('message', async (task: Task) => parentPort?.postMessage(await work(task)));
