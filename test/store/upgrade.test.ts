import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { upgrade } from '#bin/wiring';
import { contentsOf } from '#commands';
import { alternity } from '#commands/alternity/index';
import { torg } from '#commands/torg/index';
import { upgradePurpose } from '#rules/upgrade';
import { allGames } from '#store/games';
import { openDatabase } from '#store/open';
import { Replayer } from '#table/amend/replay';
import { Registry } from '#table/command/registry';
import { contextAt } from '#table/game/channels';
import { FORMAT_VERSION } from '#table/game/state';
import { stands } from '#table/journal/entry';
import { Journal } from '#table/journal/journal';
import { openGame as loadGame } from '#table/journal/open-game';
import { timelineFrom } from '#table/journal/timeline';
import { UPGRADE_STEPS } from '#table/upgrade/steps';

import { folder } from '#test/support/server.ts';
import { dump, openGame, torgGame } from '#test/support/table.ts';
import { Refusal } from '#text';

const FIXTURES = ['v1', 'v1-full', 'v5', 'v6'];

function copyOf(name) {
  const path = join(folder(), 'psibot.db');
  copyFileSync(new URL(`../fixtures/${name}.sqlite`, import.meta.url), path);
  return path;
}

const everything = (table) => [
  dump(table),
  ...['buttons', 'waits'].map((name) => table.services.sql.all(`SELECT * FROM ${name}`)),
];

test.each(FIXTURES)('every entry of the released %s plays again on its own faces, and draws none', (name) => {
  const { table } = openGame({ path: copyOf(name) });
  let replayed = 0;
  for (const game of allGames(table.services.sql)) {
    const open = loadGame(contextAt(table.services, { serverId: 'terminal', channelId: '', userId: 'gm' }), game);
    const actions = (command) => table.registry.action(command, game.system);
    for (const entry of [...open.journal.oldestFirst()].filter(
      (one) => stands(one) && !one.amends && actions(one.body.call.command),
    )) {
      const replayer = new Replayer({ ...open, actionOf: actions }, timelineFrom(open, entry));
      const faces = (version) => version.faces.map(({ purpose, face }) => [purpose, face]);
      const { report, replay } = replayer.asPlayed(replayer.steps[0]);

      expect([report instanceof Refusal, faces(replay)], `entry ${entry.number}`).toEqual([
        false,
        faces(replayer.steps[0].version()),
      ]);
      replayed++;
    }
  }
  expect(replayed).toBeGreaterThan(10);
});

test.each(FIXTURES)(
  'an upgrade of %s that is cut short at any point goes on at the next start, and loses nothing',
  (name) => {
    const whole = everything(openGame({ path: copyOf(name) }).table);
    for (const number of [2, 9]) {
      const path = copyOf(name);
      const sql = openDatabase(path);
      // Commits what has been done so far, as a step does, and then fails as a full disk would.
      const run = sql.run.bind(sql);
      sql.run = (text, ...values) => {
        if (!text.startsWith('INSERT INTO entries') || values[1] !== number) return run(text, ...values);
        sql.commit();
        throw new Database.SqliteError('cut short', 'SQLITE_FULL');
      };
      expect(() => upgrade(sql)).toThrow('cut short');
      sql.close();
      expect(everything(openGame({ path }).table)).toEqual(whole);
    }
  },
);

test.each([
  ['the action', 'action'],
  ['possibility on round 12', 'possibility-die:upkeep@12'],
  ['hit in the action', 'hit:action'],
  ['card on healing in round 8641', 'card-die:healing@8641'],
  ['situation of staying up 2 in round 3', 'situation:staying-up#2@3'],
  ['situation of action check', 'situation:action-check'],
  ['armour 2 in layer 3', 'layer#3:armour#2'],
  ['armour in layer', 'layer:armour'],
  ['the hit 2', 'hit#2'],
  ['hours of Mind Shield', 'hours'],
])('the purpose “%s” becomes %s, once', (english, id) =>
  expect([upgradePurpose(english), upgradePurpose(id)]).toEqual([id, id]),
);

test('a stored number past its limit is damage, and is not hidden', () => {
  const { table, attempt } = torgGame({ faults: [] });
  table.services.sql.run("UPDATE characters SET data = json_set(data, '$.sheet.resistance', 999999)");
  expect(attempt('/status').text).toMatch(/damaged/);
});

test.each([
  ['the entry itself', '/fix entry:9 note:again'],
  ['a later entry that rests on it', '/fix entry:8 set:strain=6'],
])('an option that has been renamed since it was stored in %s is an error, and changes no roll', (_, line) => {
  const { play, refuse, table } = torgGame();
  play('/activate character:Guard power:Daze dn-modifier:20 dice:15');
  const journal = new Journal(table.services.sql, 1);
  const entry = journal.get(9);
  const { 'dn-modifier': modifier, ...options } = entry.body.call.options;
  journal.put({
    ...entry,
    body: { ...entry.body, call: { ...entry.body.call, options: { ...options, 'old-name': modifier } } },
  });
  expect(refuse(line)).toMatch(/There is no option “old-name”/);
});

describe('a later release that renames the power option of /activate, and the kind option of a reaction', () => {
  const RENAMED = { activate: ['power', 'psionic'], react: ['kind', 'reaction'] };
  const renamed = (options, from, to) =>
    Object.fromEntries(Object.entries(options).map(([name, value]) => [name === from ? to : name, value]));

  /** The command as that release would define it, which knows nothing of the old name. */
  function withNewName(command) {
    if (!(command.name in RENAMED)) return command;
    const [from, to] = RENAMED[command.name];
    const asToday = (options) => renamed(renamed(options, from, `the old ${from}`), to, from);
    const specs = command.specs.map((spec) => (spec.name === from ? { ...spec, name: to } : spec));
    const action = command.action && { ...command.action, parse: (options) => command.action.parse(asToday(options)) };
    const run = (context) =>
      command.run(Object.assign(context, { call: { ...context.call, options: asToday(context.call.options) } }));
    return { ...command, specs, action, run };
  }

  function pressDefend() {
    const contents = contentsOf([{ ...torg, commands: torg.commands.map(withNewName) }, alternity]);
    const served = new Registry({ ...contents, shared: (listings) => contents.shared(listings).map(withNewName) });
    const game = openGame({ path: copyOf('v1-full'), served });
    game.table.services.now = () => 0;
    return game.attempt('#torg @ben press Defend (Søren) dice:19');
  }

  test('keeps an old database’s Defend working, with one more step', () => {
    UPGRADE_STEPS.push({
      format: FORMAT_VERSION + 1,
      call: (call) =>
        call.command in RENAMED ? { ...call, options: renamed(call.options, ...RENAMED[call.command]) } : call,
    });
    onTestFinished(() => UPGRADE_STEPS.pop());
    expect(pressDefend().text).toMatch(/Defence ✗ fails, on die 19/);
  });

  test('refuses that Defend without the step', () => {
    expect(pressDefend()).toMatchObject({ ok: false, text: expect.stringContaining('no option “kind”') });
  });
});

test('the last upgrade step leads to the format that is written', () => {
  expect(UPGRADE_STEPS.at(-1).format).toBe(FORMAT_VERSION);
});
