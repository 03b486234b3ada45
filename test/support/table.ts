import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { expect, onTestFinished, vi } from 'vitest';
import { openTable, registryOf } from '#bin/wiring';
import { payloadOf } from '#discord/payloads';
import { openDatabase } from '#store/open';
import { gameJson } from '#table/pipeline/queries';
import { postsOf } from '#table/post/outbox';
import { readAddress } from '#terminal/line';
import { say, send } from '#terminal/say';
import { replyJson } from '#terminal/text';
import { messageFaults } from './limits.js';

const registry = registryOf();

export const COMMAND_IDS = new Map(registry.listings.map(({ name }) => [name, '1'.repeat(20)]));

/** The ways in which Discord would refuse or cut a message. */
function faultsOf(whole) {
  // A terminal's list is whole, and Discord is given no more of it than is shown.
  const message = whole.shown ? { ...whole, buttons: whole.buttons.slice(0, 5) } : whole;
  const payload = payloadOf(message, COMMAND_IDS);
  const choices = payload.components.flatMap((row) => row.components).flatMap((one) => one.options ?? one);
  return [
    ...messageFaults(payload),
    message.shown?.length > 5 && 'more than five buttons are shown',
    payload.embeds[0].description?.length >= 4096 && 'the text is cut',
    choices.length !== message.buttons.length && 'a button is lost',
  ].filter(Boolean);
}

let emptyDatabase: Buffer | undefined;

/** Copying a database is much quicker than migrating a new one. */
function inMemory() {
  emptyDatabase ??= openDatabase(':memory:').db.serialize();
  return emptyDatabase;
}

/**
 * A real table on real SQLite, spoken to in terminal lines. Any fault, or any reply that Discord would refuse or cut,
 * fails the test. `path` is a file, or the bytes of a database to open in memory.
 */
export function openGame({
  path = inMemory(),
  seed = 'test',
  faults = undefined,
  served = registry,
  secrets = 0,
} = {}) {
  const report = (error) => {
    if (!faults) throw error;
    faults.push(error);
  };
  const table = openTable(path, report, seed, served);
  // The seed serves only the games that are started with it, and an imported one must repeat too.
  table.services.newSecret = () => createHash('sha256').update(`${seed} ${secrets++}`).digest();
  const close = () => table.services.sql.close();
  onTestFinished(close);

  const checked = ({ origin, reply }) => {
    assert.deepEqual(reply.messages.flatMap(faultsOf), []);
    return { origin, reply };
  };
  const told = ({ origin, reply }) => ({
    ...replyJson(reply),
    ...gameJson(table, origin),
    reply,
  });
  const expecting = (ok, line) => {
    const said = checked(say(table, line));
    if (said.reply.ok !== ok) expect(said.reply.ok, `${line}\n${replyJson(said.reply).text}`).toBe(ok);
    return said;
  };
  return {
    table,
    close,
    /** The settings with which `openGame` opens a copy of the game as it now stands. */
    save: () => ({ path: table.services.sql.db.serialize(), seed, secrets }),
    attempt: (line) => told(checked(say(table, line))),
    /** Every line must succeed. Returns the last result. */
    play(...lines) {
      const last = lines.map((line) => expecting(true, line)).at(-1);
      return last && told(last);
    },
    /** The line must be refused in private, and change nothing. Returns the reason. */
    refuse(line) {
      const before = dump(table);
      const result = told(expecting(false, line));
      expect(result.private).toBe(true);
      expect(dump(table)).toEqual(before);
      return result.text;
    },
    send(address, { file, ...input }, extra = {}) {
      const origin = { ...readAddress(address).origin, ...extra };
      return told(checked({ origin, reply: send(table, { ...origin, input, file }) }));
    },
  };
}

/** Plays a line, and goes ahead if the GM is asked. Returns the last result. */
export function insist({ attempt, play }, line) {
  const result = attempt(line);
  return result.ok ? result : play('press Go ahead');
}

/** The id of a result's button, for pressing it after a newer card has shown the same label. */
export function idOf({ reply }, wanted) {
  return reply.messages.flatMap(({ buttons }) => buttons).find(({ label }) => label === wanted).id;
}

/** Presses a button of the user's /recap. Returns, as JSON by channel, the public cards that the bot then sends. */
export function postedAfter({ table, play }, user, label, values = undefined) {
  const input = { button: idOf(play(`${user} /recap`), label), values };
  const reply = table.handle({ ...readAddress(user).origin, id: `${user} ${label}`, input });
  const own = reply.messages.filter((one) => !one.private).map((message) => ({ channelId: 'table', message }));
  const all = [...own, ...postsOf(table.services, reply.gameId)];
  const inChannel = (id) => JSON.stringify(all.filter(({ channelId }) => channelId === id).map((one) => one.message));
  return Object.fromEntries(all.map(({ channelId }) => [channelId, inChannel(channelId)]));
}

/** Everything that play can change. */
export function dump(table) {
  return ['games', 'channels', 'characters', 'entries', 'secrets', 'rolls'].map((name) =>
    table.services.sql
      .all(`SELECT * FROM ${name}`)
      // As text, since vitest is slow to compare a buffer.
      .map((row) => (row.deflated_body ? { ...row, deflated_body: row.deflated_body.toString('latin1') } : row)),
  );
}

/**
 * Wraps a function that sets a game up, so that it plays its lines once and later tests open a copy. A game with
 * settings or a clock of its own is played afresh, and so is every game under FRESH_GAMES.
 */
export function playedOnce(setUp) {
  let saved: object | undefined;
  return (settings) => {
    if (settings || vi.isFakeTimers() || process.env.FRESH_GAMES) return setUp(settings);
    saved ??= setUp().save();
    return openGame(saved);
  };
}

/** Ana's Mara and Ben's Teo, who may type their dice, and the GM's Guard. */
export const torgGame = playedOnce((settings) => {
  const game = openGame(settings);
  game.play(
    '/game start system:torg',
    '/game settings typed-dice:true',
    '@ana /character torg name:Mara mind:10 manipulation:14 resistance:13 possibilities:3',
    '@ana /power torg name:Probe difficulty:12 strain:10',
    '@ben /character torg name:Teo mind:10 manipulation:12 resistance:12 possibilities:3',
    '@ben /power torg name:Probe difficulty:12 strain:10',
    '/character torg name:Guard mind:9 manipulation:13 resistance:11 npc:true',
    '/power torg name:Daze difficulty:8 strain:5',
  );
  return game;
});

/** Ana's Ilse and Ben's Kell, who may type their dice, and the GM's Guard. */
export const alternityGame = playedOnce((settings) => {
  const game = openGame(settings);
  game.play(
    '/game start system:alternity',
    '/game settings typed-dice:true',
    '@ana /character alternity name:Ilse will:10 personality:12 last-resort:2',
    '@ana /power alternity name:Contact rank:2',
    '@ben /character alternity name:Kell will:10 personality:12 resolve-mental:2 last-resort:1',
    '@ben /power alternity name:Contact rank:2',
    '/character alternity name:Guard will:13 npc:true',
    '/power alternity name:Contact rank:2',
  );
  return game;
});

function arm(game, skill, weapon) {
  for (const user of ['@ana', '@ben', '@gm'])
    game.play(`${user} /skill name:${skill} value:12`, `${user} /weapon name:${weapon}`);
  game.play('/character group count:3');
  return game;
}

const ARMED = {
  torg: playedOnce((settings) => arm(torgGame(settings), 'fire combat', 'Pistol')),
  alternity: playedOnce((settings) => arm(alternityGame(settings), 'Pistol', '9mm charge pistol')),
};

/** Those games, with everyone armed, and three guards. */
export function armedGame(system, settings) {
  return ARMED[system](settings);
}

export function upload(command, bytes) {
  return { command, options: { file: 'upload' }, file: Buffer.from(bytes) };
}

/** A new table, with this export imported into the channel. */
export function importedGame(channelId, bytes) {
  const game = openGame();
  expect(game.send(`#${channelId}`, upload('game import', bytes)).ok).toBe(true);
  return game;
}
