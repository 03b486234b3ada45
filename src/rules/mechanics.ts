import type { Named } from '../text/names.ts';
import type { Dice } from './dice.ts';
import type { Footing, Member } from './order-of-play.ts';
import type { Pool } from './pools.ts';
import type { Options, Ruleset } from './state.ts';
import type { Result } from './working.ts';

export type ResultOf<R extends Ruleset> = Result<R['sheet'], R['event']>;

/** What a character may do about a roll or a hit once it is known, such as to spend a Possibility. */
export interface Reaction {
  /** For its button alone. It is known by its `kind`. */
  label: string;
  kind: string;
  /** The kind of the character's own reaction that this one takes the place of. */
  replaces?: string;
  /** The purpose of the roll, or the name of the hit. */
  on: string;
  /** The name of the pool that it takes a point from. */
  spends?: string;
  /** It adds a die, which a table with real dice will want to type. */
  draws?: boolean;
  /**
   * What it could do: nothing, improve a success, remedy a hit or a lesser failure, or defend against
   * an attack; or rescue a failure, which the GM is asked about before time closes the chance.
   */
  could: 'nothing' | 'improve' | 'remedy' | 'defend' | 'rescue';
  /** Every NPC is offered it alike, so it tells nothing of one, and may stand on the public card. */
  uniform?: boolean;
  /** It closes once the character acts in that round of the fight. */
  beforeActing?: boolean;
}

/**
 * Who may know a field of an event that sets two characters against each other. What is the `owner`'s goes with the
 * sheet of the one who rolled: it is open for a player's character, and the GM's for an NPC.
 */
export type FieldAudience = 'everyone' | 'owner' | 'gm';

/** A power that is going. */
export interface Aimed extends Named {
  /** The id of the character that it is aimed at. */
  target?: number;
  /** Any further ones. */
  others?: number[];
  /** It was rolled in secret. */
  covert?: boolean;
}

export function aimedAt({ target, others = [] }: Aimed): number[] {
  return target === undefined ? [] : [target, ...others];
}

/** All that players learn of an NPC's damage. */
export type Health = 'unhurt' | 'hurt' | 'badly hurt' | 'down';

/** A character's place in a round. */
type Place = Pick<Member, 'from' | 'to' | 'actions'>;

/** What the order of play needs of one game's rules. */
export interface FightRules<R extends Ruleset> {
  /** A stock guard. */
  guard(time: number): R['sheet'];
  footing(sheet: R['sheet']): Footing;
  /** `downFor` is the rounds since they went down. One who is `late` joins a round that is under way. */
  startRound(
    sheet: R['sheet'],
    at: { stages: readonly string[]; side?: string; downFor?: number; late?: boolean },
    dice: Dice,
    settings: Options,
  ): ResultOf<R> & Place;
  /** The actions that are left after one, and whether the turn stays open for them. */
  afterAction(sheet: R['sheet'], actions: number): { actions: number; open: boolean };
  /** Makes binding what was pending. */
  endStage(sheet: R['sheet']): ResultOf<R>;
  /** Pays any upkeep of the `rounds` that are unpaid, and forgets what held for the round. */
  endRound(sheet: R['sheet'], rounds: number, dice: Dice, settings: Options): ResultOf<R>;
  endFight(sheet: R['sheet'], dice: Dice, settings: Options): ResultOf<R>;
}

/** What the shared actions and the view need of one game's rules. */
export interface Mechanics<R extends Ruleset> {
  roundSeconds: number;
  catalogue: readonly R['power'][];
  pools: readonly Pool<R['sheet']>[];
  fight: FightRules<R>;
  blank(time: number): R['sheet'];
  /** A ready-made psychic. */
  sample(time: number): R['sheet'];
  /** The same character, with no damage and nothing going. */
  fresh(sheet: R['sheet']): R['sheet'];
  health(sheet: R['sheet']): Health;
  isDead(sheet: R['sheet']): boolean;
  /** Whether this much time would bring a roll on which the character may die. */
  risksDeath(sheet: R['sheet'], rounds: number, resting: boolean): boolean;
  advance(sheet: R['sheet'], rounds: number, dice: Dice, settings: Options): ResultOf<R>;
  recover(sheet: R['sheet'], rounds: number, dice: Dice, settings: Options): ResultOf<R>;
  usualRest(sheet: R['sheet']): number;
  /** Ends one active power, or all. */
  drop(sheet: R['sheet'], name?: string): ResultOf<R>;
  forget(sheet: R['sheet'], name: string): R['sheet'];
  active(sheet: R['sheet']): Aimed[];
  mapActive(sheet: R['sheet'], change: <Power extends Aimed>(power: Power) => Power): R['sheet'];
  /** The active powers that join the character's mind to their targets', and what such a power is called. */
  links(sheet: R['sheet']): Aimed[];
  linkName: string;
  known(sheet: R['sheet']): R['power'][];
  reactions(result: ResultOf<R>): Reaction[];
  /** The kinds of event that go with their character's sheet. Any other kind is the GM's. */
  openEvents: readonly string[];
  /** For a contest, the audience of each field. Any other open event is told whole. */
  audiences(event: R['event']): Record<string, FieldAudience> | undefined;
  /** A check's success and degree, or a hit, as text to compare: what must stand when an earlier entry is amended. */
  verdict(event: R['event']): string | undefined;
  /** Whether the event costs the character health. */
  harms(event: R['event']): boolean;
}

/** Down, dying or dead. */
export function isInPeril<R extends Ruleset>({ health, risksDeath }: Mechanics<R>, sheet: R['sheet']): boolean {
  return health(sheet) === 'down' || risksDeath(sheet, Infinity, true);
}
