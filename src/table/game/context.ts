import type { RollRow, SecretRow } from '#store/dice';
import type { GameRow } from '#store/games';
import type { Sql } from '#store/sql';
import type { Call } from '#table/call';
import type { RoleSpec } from '#table/option-roles';
import type { Origin } from '#table/protocol';
import type { System } from '#table/view/system';

/** What the program wires into the table. */
export interface Services {
  sql: Sql;
  systems: readonly System[];
  /** The options of a command in that game. A command that it lacks has none. */
  specsOf(command: string, systemId: string): readonly RoleSpec[];
  /** The wall clock, for the log and for expiry. It never moves a game. */
  now(): number;
  /** 32 random bytes. */
  newSecret(): Buffer;
  /** Makes the dice repeatable, in the games that are started with it. */
  seed?: string;
  /** The disk takes no writes, so a reply must do without its stored buttons. */
  readOnly?: boolean;
}

/** One numbered roll in progress. */
export interface Draw extends RollRow {
  stream: SecretRow['stream'];
  series: number;
  roll(sides: number): number;
}

/** One call by one user, before any game is read. */
export interface RequestContext extends Services {
  origin: Origin;
  call: Call;
  file?: Uint8Array;
  fileBytes?: number;
  /** Every roll that the request has begun. It outlives a rollback, so that no roll is ever given back. */
  draws: Draw[];
  /** The bot makes this call for the user, and its card leads with this line. */
  automatic?: string;
  /** The channel's game. A command that starts or deletes one changes this. */
  game: GameRow | undefined;
}
