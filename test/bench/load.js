import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { isPrivate, Member, textOf } from '#test/support/member.js';
import { launch, registered, running } from '#test/support/process.js';
import { StandIn, TOKEN } from '#test/support/stand-in.js';
import { channelOf, GM, PLAYER } from './databases.js';

import { slowLink } from './link.js';

const IN_FLIGHT = 32;
const COMMANDS = {
  activate: [PLAYER, { power: 'Cloud Mind', 'use-dn': 12 }],
  attack: [PLAYER, { target: 'Wall' }],
  skill: [PLAYER, { skill: 'find', difficulty: 10 }, 'check'],
  taunt: [PLAYER, { skill: 'taunt', target: 'Wall' }, 'attack'],
  status: [PLAYER, {}],
  log: [PLAYER, {}],
  undo: [GM, {}],
  check: [undefined, { score: 12, difficulty: 10 }],
};

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** One bot process with a stand-in of its own. Commands go to its games in a fixed, scattered order. */
export class Subject {
  #sent = 0;

  static async start(args, cwd, database, games, roundTripMs) {
    const discord = await new StandIn().listen();
    if (roundTripMs) {
      discord.origin = await slowLink(discord.http.address().port, roundTripMs);
      discord.api = `http://${discord.origin}/api`;
    }
    const run = await (args.includes('start') ? registered : running)(
      launch(args, { cwd, env: { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.api, DATABASE_PATH: database } }),
    );
    return Object.assign(new Subject(), { discord, run, games });
  }

  /** Milliseconds from the gateway event to the arrival of the reply. */
  async send(name) {
    const serial = ++this.#sent;
    const [user = String(200000000000000000n + BigInt(serial)), values, command = name] = COMMANDS[name];
    const interaction = new Member(this.discord, user, {
      channel: channelOf(((serial * 7919) % this.games) + 1),
    }).typed(command, values);
    const start = performance.now();
    const { message } = await this.discord.settle(interaction);
    const elapsed = performance.now() - start;
    if (isPrivate(message) && name !== 'log') throw new Error(`/${name} was refused: ${textOf(message)}`);
    this.discord.exchanges.delete(interaction.token);
    this.discord.messages.delete(message.id);
    return elapsed;
  }

  /** Without a pause, each trip also waits for the bot to finish reading Discord's answer to the one before. */
  async roundTrip(count, pauseMs) {
    const times = [];
    while (times.length < count) {
      if (pauseMs) await sleep(pauseMs);
      times.push(await this.send('activate'));
    }
    return median(times);
  }

  async perSecond(name, count) {
    let left = count;
    const start = performance.now();
    const lane = async () => {
      while (left-- > 0) await this.send(name);
    };
    await Promise.all(Array.from({ length: IN_FLIGHT }, lane));
    return (count * 1000) / (performance.now() - start);
  }

  /** Untimed rolls come between the undos, or a few games would be unwound to their start. */
  async undosPerSecond(count) {
    let [done, seconds] = [0, 0];
    for (; done < count; done += IN_FLIGHT) {
      await this.perSecond('activate', IN_FLIGHT);
      seconds += IN_FLIGHT / (await this.perSecond('undo', IN_FLIGHT));
    }
    return done / seconds;
  }

  /** Milliseconds from the first of them being sent to the last being answered. */
  async burst(count) {
    const start = performance.now();
    await Promise.all(Array.from({ length: count }, () => this.send('activate')));
    return performance.now() - start;
  }

  get residentMiB() {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', `${this.run.child.pid}`])) / 1024;
  }

  async stop() {
    this.run.child.kill();
    await this.run.ended;
    this.discord.close();
  }
}
