// Measures psibot beside the floor. docs/performance.md has the method and the figures.
// Name parts to run only those: npm run bench -- neighbours speed felt attack round reader lists idle scale memory. `scale` needs 1.1 GiB of temporary disk.
import { appendFileSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { PROGRAM, scratch } from '#test/support/process.js';
import { ENTRIES_PER_GAME, open, seed, seedWaiting } from './databases.js';
import { median, Subject } from './load.js';
import { AWKWARD_PASTES, measureNeighbours, seedHeavyGames } from './neighbours.js';
import { awkwardPowerLists } from './power-lists.js';

const FLOOR = fileURLToPath(new URL('floor.js', import.meta.url));
const [FEW_GAMES, MANY_GAMES, ROUNDS] = [32, 10_000, 7];
const LINK_MS = 40;
const folder = scratch();
const subjects = [];

function report(measure, figures, target, met) {
  console.log(
    `${met === undefined ? '    ' : met ? 'ok  ' : 'MISS'}  ${measure}: ${figures}${target ? ` (target: ${target})` : ''}`,
  );
}

async function startBot(games, seedMore, seedWith = seed) {
  const path = join(folder, `bot-${subjects.length}.db`);
  seedWith(path, games);
  seedMore?.(path);
  // Or the bot's first checkpoint would wait for the whole file to reach the disk.
  appendFileSync(path, '', { flush: true });
  subjects.push(
    Object.assign(await Subject.start([PROGRAM, 'start'], folder, path, games), {
      path,
      seededBytes: statSync(path).size,
    }),
  );
  return subjects.at(-1);
}

async function startFloor(bot) {
  subjects.push(await Subject.start([FLOOR], folder, `floor-${subjects.length}.db`, FEW_GAMES));
  subjects.at(-1).discord.commands = bot.discord.commands;
  return subjects.at(-1);
}

/** Takes turns, so that a noisy moment falls on both. The first round warms up. Returns each one's median. */
async function compare(pair, measure) {
  const results = pair.map(() => []);
  for (let round = 0; round <= ROUNDS; round++)
    for (const [index, subject] of pair.entries()) results[index].push(await measure(subject));
  return results.map((values) => median(values.slice(1)));
}

const PARTS = {
  async neighbours() {
    for (const scale of [0.1, 1]) {
      console.log(`      At ${scale} of the largest size:`);
      const bot = await startBot(FEW_GAMES, (path) => seedHeavyGames(path, scale));
      for await (const { name, waitMs, answeredAfterMs, totalMs, peakMiB, said } of measureNeighbours(bot, scale)) {
        const mostMs = name.startsWith('/character paste') ? 150 : 250;
        const [wait, first, total, peak] = [waitMs, answeredAfterMs, totalMs, peakMiB].map(Math.round);
        report(
          `${name} (${said})`,
          `longest wait ${wait} ms, first response ${first} ms, done in ${total} ms, peak so far ${peak} MiB`,
          `wait under ${mostMs} ms, response under 1,000`,
          waitMs < mostMs && answeredAfterMs < 1000,
        );
      }
      await bot.stop();
    }
  },

  async speed() {
    const bot = await startBot(FEW_GAMES);
    const pair = [bot, await startFloor(bot)];
    const [rate, floorRate] = await compare(pair, (subject) => subject.perSecond('activate', 1500));
    for (const [manner, pauseMs] of Object.entries({ 'from idle': 2, 'back to back': 0 })) {
      const [trip, floor] = await compare(pair, (subject) => subject.roundTrip(200, pauseMs));
      report(
        `/activate round trip, median, ${manner}`,
        `${trip.toFixed(2)} ms, floor ${floor.toFixed(2)} ms, ${(trip / floor).toFixed(2)}x`,
      );
    }
    report(
      'Commands a second, 32 in flight',
      `${rate.toFixed(0)}, floor ${floorRate.toFixed(0)}, ${(rate / floorRate).toFixed(2)}x`,
    );
    const bursts = [await bot.burst(1000), await bot.burst(1000), await bot.burst(1000)];
    report(
      'A burst of 1,000, worst of three',
      `${Math.max(...bursts).toFixed(0)} ms`,
      'under 3,000 ms',
      Math.max(...bursts) < 3000,
    );
    await bot.stop();
    const commands = (ROUNDS + 1) * (1500 + 400) + 3000;
    const disk = (statSync(bot.path).size - bot.seededBytes) / commands / 1024;
    report('Disk for each /activate', `${disk.toFixed(2)} KiB`, 'at most 1.5 KiB', disk <= 1.5);
  },

  async felt() {
    const path = join(folder, 'felt.db');
    seed(path, FEW_GAMES);
    const bot = await Subject.start([PROGRAM, 'start'], folder, path, FEW_GAMES, LINK_MS);
    const floor = await Subject.start([FLOOR, '--defaults'], folder, 'felt-floor.db', FEW_GAMES, LINK_MS);
    subjects.push(bot, floor);
    floor.discord.commands = bot.discord.commands;
    const [own, theirs] = await Promise.all([
      bot.roundTrip(9, 10_000),
      sleep(5000).then(() => floor.roundTrip(9, 10_000)),
    ]);
    report(
      `/activate 10 s apart, over a link of ${LINK_MS} ms`,
      `${own.toFixed(0)} ms, floor ${theirs.toFixed(0)} ms, ${(own / theirs).toFixed(2)}x`,
      'faster than the floor',
      own < theirs,
    );
    const before = bot.discord.connections;
    const late = await bot.roundTrip(1, 5 * 60_000);
    const opened = bot.discord.connections - before;
    report(
      'The same after five idle minutes',
      `${late.toFixed(0)} ms, ${opened} new connections`,
      'none',
      opened === 0,
    );
  },

  async attack() {
    const bot = await startBot(FEW_GAMES);
    const names = ['activate', 'attack', 'skill', 'taunt'];
    const [activate, ...others] = await compare(names, (name) => bot.perSecond(name, 1000));
    for (const [index, rate] of others.entries())
      report(
        `A roll of ${names[index + 1]}, a second`,
        `${rate.toFixed(0)}, /activate ${activate.toFixed(0)}, ${(activate / rate).toFixed(2)}x`,
        'within 1.25x',
        activate <= 1.25 * rate,
      );
  },

  async round() {
    const POWERS = {
      torg: ['manipulation:40 resistance:100', '/power torg name:Hum difficulty:1 strain:5', '/activate power:Hum'],
      alternity: [
        'will:20 max-pp:200',
        '/power alternity name:Levitation rank:9',
        '/activate power:Levitation dice:9',
        '/maintain',
      ],
    };
    for (const [system, [sheet, ...lines]] of Object.entries(POWERS)) {
      const { play, db } = open(join(folder, `round-${system}.db`));
      play(`/game start system:${system}`);
      play('/game settings typed-dice:true');
      for (let player = 0; player < 50; player++)
        for (const line of [`/character ${system} name:Psychic ${player} ${sheet}`, ...lines])
          play(`@p${player} ${line}`);
      play('/fight start with:50 guards');
      const times = Array.from({ length: 21 }, () => {
        const start = performance.now();
        play('/time');
        return performance.now() - start;
      });
      db.close();
      const worst = Math.max(...times);
      report(
        `Ending a round of 100 characters, ${system}`,
        `median ${median(times).toFixed(0)} ms, worst ${worst.toFixed(0)} ms`,
        'under 100 ms',
        worst < 100,
      );
    }
  },

  async reader() {
    const SHEETS = {
      torg: 'Quin;DEXTERITY 11;Acrobatics 12, dodge 13, fire combat 14, maneuver 12, stealth 12;STRENGTH 9;TOUGHNESS 9;PERCEPTION 12;Find 13, first aid 13, trick 14;MIND 10;Possibilities: 10;Equipment: Uzi, damage value 17, ammo 11, range 3-15/40/100;Kevlar, armor value TOU+6/22;',
      alternity:
        'Quin;Combat Spec;STR 12 DEX 11 CON 12 INT 9 WIL 9 PER 7;Durability: 12/12/6/6;Skills: Athletics [12]-climb [13], throw [14];Modern Ranged Weapons [11]-pistol [13], rifle [14];9mm charge pistol 13/6/3 d4+1w/d6+1w/d4m HI/O;Armor: d6-3 (LI), d6-2 (HI), d4-2 (En);',
    };
    for (const [system, sheet] of Object.entries(SHEETS)) {
      const { play, upload, db } = open(join(folder, `reader-${system}.db`));
      play(`/game start system:${system}`);
      const cast = (copies) =>
        Array.from({ length: copies }, (_, index) => sheet.replace('Quin', `Quin ${index}`)).join('');
      const texts = Object.entries(AWKWARD_PASTES).map(([name, part]) => [
        name,
        (length) => part.repeat(length / part.length),
      ]);
      for (const [name, textOf] of [['a cast', (length) => cast(Math.floor(length / sheet.length))], ...texts]) {
        const [usual, large] = [1400, 14_000].map((length) =>
          median(
            Array.from({ length: 11 }, () => {
              const start = performance.now();
              upload('character paste', textOf(length));
              return performance.now() - start;
            }),
          ),
        );
        report(
          `Reading 1,400 characters of ${name}, ${system}`,
          `${usual.toFixed(0)} ms, and ${large.toFixed(0)} ms at ten times that`,
          'within 12x',
          large <= 12 * usual,
        );
      }
      db.close();
    }
  },

  async lists() {
    const { play, upload, db } = open(join(folder, 'lists.db'));
    play('/game start system:torg');
    for (const [name, file] of Object.entries(await awkwardPowerLists())) {
      const start = performance.now();
      const { title, lines } = upload('power import', file).messages[0].card;
      const ms = performance.now() - start;
      report(
        `A power list with ${name} (${title || lines[0].slice(0, 40)})`,
        `${ms.toFixed(0)} ms`,
        'under 2,000 ms',
        ms < 2000,
      );
    }
    db.close();
  },

  async idle() {
    const cpuOf = ({ run }) => readFileSync(`/proc/${run.child.pid}/schedstat`, 'utf8').split(' ')[0] / 1e6;
    const pair = [await startBot(FEW_GAMES), await startBot(MANY_GAMES, undefined, seedWaiting)];
    await sleep(5000);
    const before = pair.map(cpuOf);
    await sleep(20_000);
    const [few, many] = pair.map((bot, index) => cpuOf(bot) - before[index]);
    report(
      'CPU in 20 idle seconds',
      `${many.toFixed(1)} ms with ${MANY_GAMES} waiting fights, ${few.toFixed(1)} ms with none`,
      'under 100 ms',
      many < 100,
    );
  },

  async scale() {
    const pair = [await startBot(FEW_GAMES), await startBot(MANY_GAMES)];
    report(
      'The large database',
      `${MANY_GAMES} games, ${MANY_GAMES * ENTRIES_PER_GAME} entries, ${(pair[1].seededBytes / 2 ** 30).toFixed(1)} GiB`,
    );
    // /status goes first. The rolls leave results for the GM to answer, and far more of them in each small game.
    for (const name of ['status', 'activate', 'log', 'undo']) {
      const [small, large] = await compare(pair, (subject) =>
        name === 'undo' ? subject.undosPerSecond(1000) : subject.perSecond(name, 1000),
      );
      report(
        `/${name} a second`,
        `${small.toFixed(0)} small, ${large.toFixed(0)} large, ${(small / large).toFixed(2)}x`,
        'within 1.2x',
        small / large <= 1.2,
      );
    }
  },

  async memory() {
    const bot = await startBot(FEW_GAMES);
    const series = [];
    for (const subject of [bot, await startFloor(bot)]) {
      series.push([]);
      for (let part = 0; part < 10; part++) {
        await subject.perSecond('check', 10_000);
        series.at(-1).push(subject.residentMiB);
      }
    }
    const [own, floor] = series.map(median);
    const growth = median(series[0].slice(-3)) - median(series[0].slice(1, 4));
    for (const [index, name] of ['psibot', 'floor'].entries())
      report(`Resident MiB after each 10,000 users, ${name}`, series[index].map(Math.round).join(' '));
    report(
      'Memory, median',
      `${own.toFixed(0)} MiB, floor ${floor.toFixed(0)} MiB`,
      'at most 40 MiB more',
      own - floor <= 40,
    );
    report('Growth from 30,000 to 90,000 users', `${growth.toFixed(0)} MiB`, 'under 10 MiB', growth < 10);
  },
};

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    await PARTS[name]();
    await Promise.all(subjects.map((subject) => subject.stop()));
  }
} finally {
  for (const { run } of subjects) run.child.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true });
}
