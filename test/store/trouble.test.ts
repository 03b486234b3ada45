import { expect, test } from 'vitest';
import { dump, torgGame } from '#test/support/table.ts';

test('a full disk gives an error and changes nothing, and play goes on once there is room', () => {
  const faults = [];
  const { play, attempt, table } = torgGame({ faults });
  const { db } = table.services.sql;
  db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true })}`);
  let [before, result] = [undefined, { ok: true }];
  for (let tries = 0; result.ok && tries < 50; tries++)
    [before, result] = [dump(table), attempt('@ana /check score:10')];
  expect(result).toMatchObject({ ok: false, private: true, text: expect.stringMatching(/cannot write to its disk/) });
  expect(dump(table)).toEqual(before);
  expect(faults).toMatchObject([{ code: 'SQLITE_FULL' }]);
  db.pragma('max_page_count = 100000');
  play('@ana /check score:10');
});

test('a commit asks macOS to empty the drive’s cache', () => {
  expect(torgGame().table.services.sql.db.pragma('fullfsync', { simple: true })).toBe(1);
});

test.each([
  "UPDATE characters SET data = '{' WHERE game_id = 1",
  "UPDATE characters SET data = json_set(data, '$.sheet.time', 'soon') WHERE game_id = 1",
  "UPDATE games SET settings = '[' WHERE id = 1",
])('one corrupt game does not touch the others, and can be deleted: %s', (damage) => {
  const { play, refuse, table } = torgGame({ faults: [] });
  play('#b /game start system:torg', '#b /character sample');
  table.services.sql.run(damage);
  expect(refuse('@ana /recover')).toMatch(/damaged.*\/game import/);
  play('#b /recover');
  refuse('/game delete');
  play('press Delete', '/game start system:torg');
});
