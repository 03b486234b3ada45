import type { GameRow } from '../store/games.ts';
import type { Sql } from '../store/sql.ts';
import type { Call } from './input/call.ts';
import type { Origin } from './protocol.ts';
import type { System } from './system.ts';

/** What the program wires into the table. */
export interface Services {
  sql: Sql;
  systems: readonly System[];
  /** The wall clock, for the log and for expiry. It never moves a game. */
  now(): number;
  /** 32 bytes. The label differs for each secret, so that a seeded source can be repeatable. */
  newSecret(label: string): Buffer;
  /** The disk takes no writes, so a reply must do without its stored buttons. */
  readOnly?: boolean;
}

/** One call by one user, before any game is read. */
export interface RequestContext extends Services {
  origin: Origin;
  call: Call;
  file?: Uint8Array;
  /** The bot makes this call for the user, and its card leads with this line. */
  automatic?: string;
  /** The channel's game. A command that starts or deletes one changes this. */
  game: GameRow | undefined;
}
