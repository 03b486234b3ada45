import type { GameRow, RollRow, SecretRow, Sql } from '#store/index';
import type { Call, RoleSpec } from '#table/call';
import type { DecisionKind } from '#table/decision-kind';
import type { Origin } from '#table/protocol';
import type { System } from '#table/view/system';

export type Game = GameRow;

export interface Services {
  sql: Sql;
  systems: readonly System[];
  decisionKinds: readonly DecisionKind[];
  /** The options of a command in one game system. The list is empty if that system has no such command. */
  specsOf(command: string, systemId: string): readonly RoleSpec[];
  /** The real time, for timestamps and expiry. It is unrelated to game time. */
  now(): number;
  /** Returns 32 random bytes. */
  newSecret(): Buffer;
  /** Games that start with a seed have repeatable dice. */
  seed?: string;
  /** The disk is not writable, so replies omit any button that would have to be stored. */
  readOnly?: boolean;
}

/** A roll in progress. Each call to `roll` adds one die to it. */
export interface Draw extends RollRow {
  stream: SecretRow['stream'];
  series: number;
  roll(sides: number): number;
}

export interface RequestContext extends Services {
  origin: Origin;
  call: Call;
  file?: Uint8Array;
  fileBytes?: number;
  /** Every roll that the request has begun. The list survives a rollback, so that no roll is ever used twice. */
  draws: Draw[];
  /** If the bot makes the call for the user, the card starts with this line. */
  automatic?: string;
  /** The channel's game. A command that starts or deletes a game updates this field. */
  game: Game | undefined;
}
