import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { Workers } from '#discord/workers';
import { replyJson } from '#terminal/text';
import { folder } from '#test/support/server.ts';
import { openGame } from '#test/support/table.ts';

describe('a worker', () => {
  const request = (serverId) => ({
    id: serverId,
    serverId,
    channelId: 'table',
    userId: 'gm',
    input: { command: 'status', options: {} },
  });

  test.each([
    ['cannot load', 'import "./missing.js"'],
    ['exits', 'process.exit(0)'],
    ['runs out of memory', 'for (const all = []; ; ) all.push(Array(1e6).fill(0.5))'],
  ])('that %s fails its own task with an answer, and the queue goes on', async (_, code) => {
    const home = folder();
    writeFileSync(join(home, 'worker.mjs'), code);
    const { table } = openGame({ path: join(home, 'psibot.db') });
    const workers = new Workers(table, pino({ level: 'silent' }), pathToFileURL(join(home, 'worker.mjs')));
    const replies = await Promise.all(
      ['1', '2', '3', '4', '5', '6'].map((id) => workers.handle(request(id), undefined)),
    );
    for (const reply of replies) expect(replyJson(reply).text).toMatch(/could not finish/);
  });
});
