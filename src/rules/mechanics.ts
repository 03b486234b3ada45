import type { Dice } from './dice.ts';
import type { Effect } from './effects.ts';
import type { Member } from './order-of-play.ts';
import type { Pool } from './pools.ts';
import type { Secrecy } from './secrecy.ts';
import type { Character, Options, Ruleset } from './state.ts';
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
  /** It is played from a hand of cards, which no NPC has. */
  playersOnly?: boolean;
  /** Few tables use it, so it is not on the card itself. */
  rare?: boolean;
  /** It is one of several choices, which a card offers behind one button with this label. */
  under?: string;
}

/** All that players learn of an NPC's damage. */
export type Health = 'unhurt' | 'hurt' | 'badly hurt' | 'down';

/** A character's place in a round. */
type Place = Pick<Member, 'from' | 'to' | 'actions'>;

/** What the order of play needs of one game's rules. */
export interface FightRules<R extends Ruleset> {
  /** Where the game has sides: the players', and then the NPCs'. Without them, a round's stages are phases. */
  sides?: readonly [string, string];
  /** A stock guard. */
  guard(time: number): R['sheet'];

  /** `downFor` is the rounds since they went down. One who is `late` joins a round that is under way. */
  startRound(
    sheet: R['sheet'],
    at: { stages: readonly string[]; side?: string; downFor?: number; late?: boolean },
    dice: Dice,
    settings: Options,
  ): ResultOf<R> & Place;
  /** The actions that are left after one, and whether the turn stays open for them. */
  afterAction(sheet: R['sheet'], actions: number): { actions: number; open: boolean };
  /** For a game whose results bind only when a stage ends. */
  pending?: { has(sheet: R['sheet']): boolean; bind(sheet: R['sheet']): ResultOf<R> };
  /** Pays any upkeep of the `rounds` that are unpaid, and forgets what held for the round. */
  endRound(sheet: R['sheet'], rounds: number, dice: Dice, settings: Options): ResultOf<R>;
  /** What befalls each member as a round ends, whether or not they acted. */
  asRoundEnds?(sheet: R['sheet'], settings: Options): ResultOf<R>;
  /** Whether the bot, and not the GM, keeps one who has lost a turn from taking it. */
  enforcesLostTurns?(settings: Options): boolean;
  endFight?(sheet: R['sheet'], dice: Dice, settings: Options): ResultOf<R>;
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
  /** The effect that /condition gives for this name, where the rules know it. */
  conditionNamed?(name: string, settings: Options): Effect | undefined;
  health(sheet: R['sheet']): Health;
  isDead(sheet: R['sheet']): boolean;
  /** Whether the character may die in this much time, so that someone is asked first. */
  risksDeath?(who: Character<R>, rounds: number, resting: boolean, settings: Options): boolean;
  advance(sheet: R['sheet'], rounds: number, dice: Dice, settings: Options): ResultOf<R>;
  recover(sheet: R['sheet'], rounds: number, dice: Dice, settings: Options): ResultOf<R>;
  usualRest(sheet: R['sheet']): number;
  /** Ends one active power, or all. */
  drop(sheet: R['sheet'], name?: string): ResultOf<R>;
  forget(sheet: R['sheet'], name: string): R['sheet'];
  /** What a power that joins two minds is called, and whether this active one is such. */
  link?: { name: string; is(power: R['sheet']['active'][number], sheet: R['sheet']): boolean };
  known(sheet: R['sheet']): R['power'][];
  reactions(result: ResultOf<R>): Reaction[];
  secrecy: Secrecy<R['event']>;
  /** A power that was rolled in secret, without whatever would tell how well the roll went. */
  concealPower?(power: R['sheet']['active'][number]): R['sheet']['active'][number];
  /** A check's success and degree, or a hit, as text to compare: what must stand when an earlier entry is amended. */
  verdict(event: R['event']): string | undefined;
  /** Whether the event costs the character health. */
  harms(event: R['seenEvent']): boolean;
}

/** Down, dying or dead. */
export function isInPeril<R extends Ruleset>(
  { health, risksDeath }: Mechanics<R>,
  who: Character<R>,
  settings: Options,
): boolean {
  return health(who.sheet) === 'down' || risksDeath?.(who, Infinity, true, settings) === true;
}
