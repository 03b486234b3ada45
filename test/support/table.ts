import { createHash } from 'node:crypto';
import { expect, onTestFinished } from 'vitest';
import { openTable, registryOf } from '#bin/wiring';
import { payloadOf } from '#discord/payloads';
import { charactersJson, fightJson } from '#table/pipeline/queries';
import { readAddress } from '#terminal/line';
import { say, send } from '#terminal/say';
import { replyJson } from '#terminal/text';
import { messageFaults } from './limits.js';

const registry = registryOf();

export const COMMAND_IDS = new Map(registry.listings.map(({ name }) => [name, '1'.repeat(20)]));

/** A real table on real SQLite, spoken to in terminal lines. Any fault, or any reply that Discord would refuse or cut, fails the test. */
export function openGame({ path = ':memory:', seed = 'test', faults = undefined, served = registry } = {}) {
  const report = (error) => {
    if (!faults) throw error;
    faults.push(error);
  };
  const table = openTable(path, report, seed, served);
  // The seed serves only the games that are started with it, and an imported one must repeat too.
  let secrets = 0;
  table.services.newSecret = () => createHash('sha256').update(`${seed} ${secrets++}`).digest();
  const close = () => table.services.sql.close();
  onTestFinished(close);

  const told = (origin, reply) => {
    for (const whole of reply.messages) {
      // A terminal's list is whole, and Discord is given no more of it than is shown.
      const message = whole.shown ? { ...whole, buttons: whole.buttons.slice(0, 5) } : whole;
      const payload = payloadOf(message, COMMAND_IDS);
      expect(messageFaults(payload)).toEqual([]);
      expect(message.shown?.length ?? 0).toBeLessThanOrEqual(5);
      expect(payload.embeds[0].description?.length ?? 0).toBeLessThan(4096);
      expect(payload.components.flatMap((row) => row.components).flatMap((one) => one.options ?? one)).toHaveLength(
        message.buttons.length,
      );
    }
    return { ...replyJson(reply), characters: charactersJson(table, origin), fight: fightJson(table, origin), reply };
  };
  const attempt = (line) => {
    const { origin, reply } = say(table, line);
    return told(origin, reply);
  };
  const expecting = (ok) => (line) => {
    const result = attempt(line);
    expect(result.ok, `${line}\n${result.text}`).toBe(ok);
    return result;
  };
  return {
    table,
    close,
    attempt,
    /** Every line must succeed. Returns the last result. */
    play: (...lines) => lines.map(expecting(true)).at(-1),
    /** The line must be refused in private, and change nothing. Returns the reason. */
    refuse(line) {
      const before = dump(table);
      const result = expecting(false)(line);
      expect(result.private).toBe(true);
      expect(dump(table)).toEqual(before);
      return result.text;
    },
    send(address, { file, ...input }, extra = {}) {
      const origin = { ...readAddress(address).origin, ...extra };
      return told(origin, send(table, { ...origin, input, file }));
    },
  };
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

/** Ana's Mara and Ben's Teo, who may type their dice, and the GM's Guard. */
export function torgGame(settings) {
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
}

/** Ana's Ilse and Ben's Kell, who may type their dice, and the GM's Guard. */
export function alternityGame(settings) {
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
}

/** Those games, with everyone armed, and three guards. */
export function armedGame(system, settings) {
  const game = (system === 'torg' ? torgGame : alternityGame)(settings);
  const [skill, weapon] = system === 'torg' ? ['fire combat', 'Pistol'] : ['Pistol', '9mm charge pistol'];
  for (const user of ['@ana', '@ben', '@gm'])
    game.play(`${user} /skill name:${skill} value:12`, `${user} /weapon name:${weapon}`);
  game.play('/character group count:3');
  return game;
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
