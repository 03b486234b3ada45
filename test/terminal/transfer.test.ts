import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runExport, runImport } from '#bin/transfer';
import { outcomeOf } from '#test/support/command.ts';
import { folder } from '#test/support/server.ts';
import { torgGame, upload } from '#test/support/table.ts';

test('psibot export and import overwrite nothing, not even a game with only a catalogue', async () => {
  const [db, file] = ['psibot.db', 'game.json.gz'].map((name) => join(folder(), name));
  const { play, send } = torgGame({ path: db });
  play('#listed /game start system:torg');
  expect(send('#listed', upload('power import', 'name\nZap')).ok).toBe(true);
  const host = (run, channel) => outcomeOf(() => run(channel, file, { db }));
  expect((await host(runExport, 'table')).status).toBe(0);
  for (const [run, channel, reason] of [
    [runExport, 'table', /Name a new file/],
    [runImport, 'table', /would be lost/],
    [runImport, 'listed', /would be lost/],
    [runImport, 'empty', /game start/],
  ])
    expect(await host(run, channel)).toMatchObject({ status: 1, stderr: expect.stringMatching(reason) });
});
