// The parts of a view that a game's wording is handed on their own.
import type { Health } from '#rules/mechanics';
import type { Character, Ruleset } from '#rules/state';

/** A character whose name is known, and whose sheet may not be. */
export type Known<R extends Ruleset = Ruleset> = Omit<Character<R>, 'sheet'> & { sheet?: R['sheet']; health: Health };

export interface FightView<R extends Ruleset = Ruleset> {
  round: number;
  /** The side or the phase. */
  stage: string;
  bySides: boolean;
  turn: string;
  /** In order of joining. Where the sheet is open, `actions` are those left, and `from` the stage that they are yet to reach. */
  members: (Known<R> & { side?: string; awaited: boolean; actions?: number; from?: string; lostTurn?: boolean })[];
  waiting: FightView<R>['members'];
  /** The players' characters who are elsewhere. */
  apart?: number[];
  /** Nobody at all is awaited, so the GM ends the round. */
  playedOut: boolean;
}
