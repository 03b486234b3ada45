import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { tableOn } from '#bin/wiring';
import { joinDatabase } from '#store/open';
import { exportAt } from '#table/archive/export';
import { say } from '#terminal/say';
import { replyJson } from '#terminal/text';
import { folder } from '#test/support/server.ts';
import { torgGame } from '#test/support/table.ts';

/** A worker's table beside the bot's. The bot plays the next of `lines` each time that the worker has read what `query` matches. */
function overtaken(query, ...lines) {
  const path = join(folder(), 'game.db');
  const bot = torgGame({ path });
  const sql = joinDatabase(path, bot.table.services.sql.rightOfWay);
  onTestFinished(() => sql.close());
  for (const method of ['get', 'all']) {
    const read = sql[method].bind(sql);
    sql[method] = (text, ...params) => {
      const rows = read(text, ...params);
      const line = query.test(text) && lines.shift();
      if (line) bot.play(line);
      return rows;
    };
  }
  const table = tableOn(sql, () => undefined);
  return { bot, table, onWorker: (line) => replyJson(say(table, line).reply) };
}

test('a long job that a link has overtaken writes nothing', () => {
  const { bot, onWorker } = overtaken(/FROM secrets/, '/game link channel:#b');
  expect(onWorker('/game export').text).toMatch(/The game changed while/);
  expect(bot.play('/log').text).toMatch(/^Log\n9 The channels are linked/);
});

test('a long job that is overtaken again while its refusal is stored still says to try again', () => {
  const { onWorker } = overtaken(/FROM secrets/, ...Array(4).fill('@ben /check score:10'));
  expect(onWorker('@ana /check score:10')).toMatchObject({
    private: true,
    text: expect.stringMatching(/The game changed while.*Try again/),
  });
});

test('a long job whose channel has meanwhile been given a game says so', () => {
  // The channel is looked up twice, and is taken after the second look.
  const { bot, onWorker } = overtaken(/JOIN channels/, '/status', '#b /game start system:alternity');
  expect(onWorker('#b /game start system:torg')).toMatchObject({
    private: true,
    text: expect.stringMatching(/at the same moment.*Try again/),
  });
  expect(bot.play('#b /log').text).toMatch(/Alternity/);
});

test('the host’s export shows one moment of a game that is being played', () => {
  const { table } = overtaken(/FROM secrets/, '@ana /recover');
  const { state, entries } = JSON.parse(gunzipSync(exportAt(table.services, { channelId: 'table' }).bytes));
  expect([state.characters[0].sheet.time, entries.length]).toEqual([0, 8]);
});
