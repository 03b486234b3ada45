import type { Dice } from './dice.ts';
import type { Effect } from './effects.ts';
import type { Member } from './order-of-play.ts';
import type { Pool } from './pools.ts';
import type { Reaction, TakenReaction } from './reactions.ts';
import type { Secrecy } from './secrecy.ts';
import type { Character, Options, Ruleset } from './state.ts';
import type { Result } from './working.ts';

export type ResultOf<R extends Ruleset> = Result<R['sheet'], R['event']>;

/** What a rule on one sheet is given, beside the sheet. */
export interface RuleInputs {
  dice: Dice;
  /** The reactions that the character has taken to this entry. */
  reactions?: readonly TakenReaction[];
  settings: Options;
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
    inputs: RuleInputs,
  ): ResultOf<R> & Place;
  /** The actions that are left after one, and whether the turn stays open for them. */
  afterAction(sheet: R['sheet'], actions: number): { actions: number; open: boolean };
  /** For a game whose results bind only when a stage ends. */
  pending?: { has(sheet: R['sheet']): boolean; bind(sheet: R['sheet']): ResultOf<R> };
  /** Pays any upkeep of the `rounds` that are unpaid, and forgets what held for the round. */
  endRound(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  /** What befalls each member as a round ends, whether or not they acted. */
  asRoundEnds?(sheet: R['sheet'], settings: Options): ResultOf<R>;
  /** Whether the bot, and not the GM, keeps one who has lost a turn from taking it. */
  enforcesLostTurns?(settings: Options): boolean;
  endFight?(sheet: R['sheet'], inputs: RuleInputs): ResultOf<R>;
}

/** What the shared actions and the view need of every game's rules. */
export interface CoreMechanics<R extends Ruleset> {
  roundSeconds: number;
  blank(time: number): R['sheet'];
  /** The same character, with no damage and nothing going. */
  fresh(sheet: R['sheet']): R['sheet'];
  health(sheet: R['sheet']): Health;
  advance(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  recover(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  /** The rounds of a rest whose length nobody has given. */
  usualRest(sheet: R['sheet']): number;
  secrecy: Secrecy<R['event']>;
  /** A check's success and degree, or a hit, as text to compare: what must stand when an earlier entry is amended. */
  verdict(event: R['event']): string | undefined;
  /** Whether the event costs the character health. */
  harms(event: R['seenEvent']): boolean;
}

/** The core, and the parts that only some games have. */
export interface Mechanics<R extends Ruleset> extends CoreMechanics<R> {
  fight: FightRules<R>;
  catalogue: readonly R['power'][];
  pools: readonly Pool<R['sheet']>[];
  /** A ready-made character. */
  sample(time: number): R['sheet'];
  isDead(sheet: R['sheet']): boolean;
  /** Whether the character may die in this much time, so that someone is asked first. */
  risksDeath?(who: Character<R>, rounds: number, resting: boolean, settings: Options): boolean;
  /** The effect that /condition gives for this name, where the rules know it. */
  conditionNamed?(name: string, settings: Options): Effect | undefined;
  /** The reactions that a character's own rolls and hits allow. */
  reactions(result: ResultOf<R>): Reaction[];
  /** The powers on the sheet. */
  known(sheet: R['sheet']): R['power'][];
  forget(sheet: R['sheet'], name: string): R['sheet'];
  /** Ends one active power, or all. */
  drop(sheet: R['sheet'], name?: string): ResultOf<R>;
  /** What a power that joins two minds is called, and whether an active power is one. */
  link?: { name: string; is(power: R['sheet']['active'][number], sheet: R['sheet']): boolean };
  /** A power that was rolled in secret, without whatever would tell how well the roll went. */
  concealPower?(power: R['sheet']['active'][number]): R['sheet']['active'][number];
}

export type GivenMechanics<R extends Ruleset> = CoreMechanics<R> &
  Partial<Omit<Mechanics<R>, 'fight'>> & { fight?: Partial<FightRules<R>> };

/** By default a game has no powers, points, reactions or death, and each side of a fight acts once a round. */
export function withDefaultMechanics<R extends Ruleset>(given: GivenMechanics<R>): Mechanics<R> {
  return {
    catalogue: [],
    pools: [],
    sample: given.blank,
    isDead: () => false,
    reactions: () => [],
    known: () => [],
    forget: (sheet) => sheet,
    drop: (sheet) => ({ sheet, events: [] }),
    ...given,
    fight: {
      guard: given.blank,
      startRound(sheet, { stages, side = '' }) {
        const stage = Math.max(0, stages.indexOf(side));
        return { sheet, events: [], from: stage, to: stage, actions: 1 };
      },
      afterAction: () => ({ actions: 0, open: false }),
      endRound: given.advance,
      ...given.fight,
    },
  };
}

/** Down, dying or dead. */
export function isInPeril<R extends Ruleset>(
  { health, risksDeath }: Mechanics<R>,
  who: Character<R>,
  settings: Options,
): boolean {
  return health(who.sheet) === 'down' || risksDeath?.(who, Infinity, true, settings) === true;
}
