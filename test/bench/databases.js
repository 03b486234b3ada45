import { randomUUID } from 'node:crypto';
import { openTable } from '#bin/wiring';
import { readAddress } from '#terminal/line';
import { say, send } from '#terminal/say';

export const GM = '100000000000000001';
export const PLAYER = '100000000000000002';
const FIRST_CHANNEL = 600000000000000000n;
export const ENTRIES_PER_GAME = 100;
/** Older entries are plain checks, which keeps a million entries under a gibibyte. */
const RECENT_ENTRIES = 5;

export function channelOf(game) {
  return { id: String(FIRST_CHANNEL + BigInt(game)), type: 0 };
}

export function open(path) {
  const table = openTable(
    path,
    (error) => {
      throw error;
    },
    randomUUID(),
  );
  const play = (line) => {
    const { reply } = say(table, line);
    if (!reply.ok) throw new Error(`${line}: ${reply.messages[0].card.lines}`);
  };
  const upload = (command, contents) =>
    send(table, {
      ...readAddress('').origin,
      input: { command, options: { file: 'upload' } },
      file: Buffer.from(contents),
    });
  return { upload, db: table.services.sql.db, services: table.services, play };
}

/** Plays one game of five characters, then copies it row by row, interleaved as real games would be. */
export function seed(path, games) {
  const { db, play } = open(path);
  db.pragma('synchronous = OFF');
  const at = (user, line) => play(`#${channelOf(1).id} @${user} ${line}`);
  at(GM, '/game start system:torg');
  for (const user of ['3', '4', '5', PLAYER]) at(user, '/character sample');
  // Its strain never ends the power, so every /activate rolls, is judged and is journalled.
  at(PLAYER, '/character torg name:Kell manipulation:40 resistance:100');
  at(PLAYER, '/power torg name:Cloud Mind duration:25');
  // It can be hit all day, so every /attack rolls, and most are read on the damage table.
  at(GM, '/character torg name:Wall dexterity:1 toughness:100 npc:true');
  for (let entry = 9; entry <= ENTRIES_PER_GAME - RECENT_ENTRIES; entry++) at(PLAYER, '/check score:12 difficulty:10');
  for (let entry = 0; entry < RECENT_ENTRIES; entry++) at(PLAYER, '/activate power:Cloud Mind use-dn:12');
  copyGame(db, games);
}

/** Fights that wait for a player, with a reminder due in a day. */
export function seedWaiting(path, games) {
  const { db, play } = open(path);
  for (const [user, line] of [
    [GM, '/game start system:torg'],
    [PLAYER, '/character sample'],
    [GM, '/game settings nudge:1d'],
    [GM, '/fight start with:2 guards'],
  ])
    play(`#${channelOf(1).id} @${user} ${line}`);
  copyGame(db, games);
}

function copyGame(db, games) {
  db.exec('DELETE FROM buttons');

  db.exec(
    `CREATE TEMP TABLE copies AS WITH RECURSIVE ids(game) AS (SELECT 2 UNION ALL SELECT game + 1 FROM ids WHERE game < ${games}) SELECT game FROM ids`,
  );
  const copy = (table, replaced, order = 'game') => {
    const columns = db
      .pragma(`table_info(${table})`)
      .map(({ name }) => replaced[name] ?? (name === 'game_id' ? 'game' : name));
    db.exec(`CREATE TEMP TABLE original AS SELECT * FROM ${table}`);
    db.exec(
      `INSERT INTO ${table} SELECT ${columns} FROM ${order === 'game' ? 'copies CROSS JOIN original' : 'original CROSS JOIN copies'}`,
    );
    db.exec('DROP TABLE original');
  };
  // A write-ahead log would hold a second copy of everything.
  db.pragma('journal_mode = DELETE');
  copy('games', { id: 'game' });
  copy('channels', { id: `CAST(${FIRST_CHANNEL} + game AS TEXT)` });
  for (const table of ['characters', 'seats', 'secrets', 'waits']) copy(table, {});
  for (const table of ['rolls', 'entries']) copy(table, {}, 'time');
  db.close();
}
