import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backUp } from '#store/backup';
import { folder } from '#test/support/server.ts';
import { openGame, torgGame } from '#test/support/table.ts';

const RELEASED = new URL('../fixtures/v5.sqlite', import.meta.url);
const IN_USE = ['psibot.db', 'psibot.db-shm', 'psibot.db-wal'];

test('a start deletes the copies that killed upgrades left unfinished, and nothing else', () => {
  const home = folder();
  const path = join(home, 'psibot.db');
  torgGame({ path }).close();
  const unfinished = ['psibot.db.v5-1767225600000.bak.partial', 'psibot.db.v1-1767225600000.bak.partial-journal'];
  const others = ['psibot.db.v5-1767225600001.bak', 'other1.db.v5-1767225600000.bak.partial', 'psibot.db.bak.partial'];
  for (const name of [...unfinished, ...others]) writeFileSync(join(home, name), 'a copy');
  openGame({ path });
  expect(readdirSync(home).sort()).toEqual([...IN_USE, ...others].sort());
});

test.each([
  ['@ben /forget-me', '@ben press Forget me'],
  ['#alternity /game delete', '#alternity press Delete'],
])('%s deletes every copy that an upgrade made, and spares the host’s backups', (command, confirmation) => {
  const home = folder();
  const path = join(home, 'psibot.db');
  copyFileSync(RELEASED, path);
  const { attempt, play, table } = openGame({ path });
  for (const ending of ['bak', 'bak-wal', 'bak.partial']) copyFileSync(RELEASED, `${path}.v1-1767225600000.${ending}`);
  const backups = ['psibot.db.bak', 'psibot.db.v6-monday.bak'];
  for (const name of backups) backUp(table.services.sql.db, join(home, name));
  attempt(command);
  play(confirmation);
  expect(readdirSync(home).sort()).toEqual([...IN_USE, ...backups].sort());
  expect(readFileSync(`${path}-wal`)).toHaveLength(0);
  expect(play('#torg /status').text).toMatch(/Mara/);
});
