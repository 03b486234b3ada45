import { randomBytes } from 'node:crypto';
import { contentsOf, GAMES } from '#commands';
import { gamesBeforeFormat, hasGameOf } from '#store/games';
import { openDatabase } from '#store/open';
import { isOutOfRoom, type Sql, troubleOf } from '#store/sql';
import { Registry } from '#table/command/registry';
import type { Services } from '#table/game/context';
import { FORMAT_VERSION } from '#table/game/state';
import { Table } from '#table/pipeline/table';
import { upgradeGames } from '#table/upgrade/upgrade';
import { Failure, Misconfigured, reasonOf } from './failure.ts';

export const systems = GAMES.map(({ system }) => system);

export function registryOf(ids?: readonly string[]): Registry {
  const known = systems.map(({ id }) => id);
  if (ids && (ids.length === 0 || ids.some((id) => !known.includes(id))))
    throw new Misconfigured(`Mend GAMES: expected ${known.join(' or ')}.`);
  return new Registry(contentsOf(GAMES.filter(({ system }) => ids?.includes(system.id) ?? true)));
}

export function strayGames(sql: Sql, { systems: served }: Registry): string | undefined {
  const stray = systems.find(({ id }) => !served.some((one) => one.id === id) && hasGameOf(sql, id));
  if (!stray) return undefined;
  return `The database has a game of ${stray.title}, which GAMES leaves out. Nothing was lost. Unset GAMES, or use another DATABASE_PATH.`;
}

export function databaseFailure(path: string, error: unknown): Failure {
  const problem = `Cannot use the database ${path}: ${reasonOf(error)}.`;
  if (troubleOf(error) === 'locked') return new Failure(`${problem} Close the program that holds it, and try again.`);
  const needed = 'a new database needs a little, and an upgrade as much as the database takes';
  if (isOutOfRoom(error)) return new Failure(`${problem} Make room on its disk: ${needed}.`);
  const advice =
    'Set DATABASE_PATH, or play’s --db, to a file that this release can write. Its folder and any -wal and -shm files beside it must be writable too.';
  return new Misconfigured(`${problem} ${advice}`);
}

function servicesOn(sql: Sql, served: Registry, seed?: string): Services {
  const { systems, contents } = served;
  const specsOf = served.specsOf.bind(served);
  const newSecret = (): Buffer => randomBytes(32);
  return { sql, systems, decisionKinds: contents.decisionKinds, specsOf, now: Date.now, newSecret, seed };
}

/** Upgrades the games of every system, even one that this bot does not serve. */
export function upgrade(sql: Sql): void {
  // Building the registry takes longer than opening a database.
  if (gamesBeforeFormat(sql, FORMAT_VERSION).length === 0) return;
  const registry = registryOf();
  upgradeGames(servicesOn(sql, registry), registry.action.bind(registry));
}

function open(path: string): Sql {
  try {
    const sql = openDatabase(path);
    upgrade(sql);
    return sql;
  } catch (error) {
    throw databaseFailure(path, error);
  }
}

/** With a seed, new games get the same dice every time. */
export function tableOn(sql: Sql, report: Table['report'], seed?: string, served: Registry = registryOf()): Table {
  return new Table(servicesOn(sql, served, seed), served, report);
}

export function openTable(path: string, report: (error: unknown) => void, seed?: string, served?: Registry): Table {
  const table = tableOn(open(path), report, seed, served);
  const obstacle = strayGames(table.services.sql, table.registry);
  if (!obstacle) return table;
  table.services.sql.close();
  throw new Misconfigured(obstacle);
}
