import type { Health } from '#rules/mechanics';
import type { RoundCard } from '#rules/order-of-play';
import type { Character, Ruleset } from '#rules/state';

/** A character whose name the reader knows. `sheet` is present only if the reader may see it. */
export type Known<R extends Ruleset = Ruleset> = Omit<Character<R>, 'sheet'> & { sheet?: R['sheet']; health: Health };

export interface FightView<R extends Ruleset = Ruleset> {
  /** The entry that started the fight. */
  entry: number;
  round: number;
  /** The side whose turn it is in Torg, or the current phase in Alternity. */
  stage: string;
  bySides: boolean;
  turn: string;
  /**
   * `actions` counts a member's remaining actions, and `from` is the first stage in which they may act.
   * Both, and `hasHit`, are missing if the reader may not see the sheet. Members are listed in order of joining.
   */
  members: (Known<R> & {
    side?: string;
    awaited: boolean;
    actions?: number;
    from?: string;
    lostTurn?: boolean;
    hasHit?: boolean;
  })[];
  card?: RoundCard;
  waiting: FightView<R>['members'];
  /** The players' characters who are away from the fight. */
  apart?: number[];
  /** The fight waits for nobody, not even a hidden NPC, so the GM must end the round. */
  playedOut: boolean;
}
