import type { Dice } from './dice.ts';
import type { Effect } from './effects.ts';
import type { Fight, Member } from './order-of-play.ts';
import type { Pool } from './pools.ts';
import type { Reaction, TakenReaction } from './reactions.ts';
import type { Secrecy } from './secrecy.ts';
import type { Character, Options, Ruleset } from './state.ts';
import type { Result } from './working.ts';

export type ResultOf<R extends Ruleset> = Result<R['sheet'], R['event']>;

export type RuleInputs = { dice: Dice; reactions?: readonly TakenReaction[]; settings: Options };

/** Players see only this summary of an NPC's damage. */
export type Health = 'unhurt' | 'hurt' | 'badly hurt' | 'down';

/** `downFor` is how many rounds the member has been down. `late` is true if they join in the middle of the round. */
type Entrance = { stages: readonly string[]; side?: string; downFor?: number; late?: boolean };
type Place = Pick<Member, 'from' | 'to' | 'actions'>;

export interface FightRules<R extends Ruleset> {
  /** The names of the players' side and the NPCs' side. A game without sides divides its rounds into phases. */
  sides?: readonly [string, string];
  /** The sheet of a ready-made NPC. For example, `/fight start with:3 guards` makes three copies of it. */
  guard(time: number): R['sheet'];
  /** Gives a member their stages and actions. */
  startRound(sheet: R['sheet'], at: Entrance, inputs: RuleInputs): ResultOf<R> & Place;
  /** `open` means that the turn goes on. With `isNextFree`, the next action in this stage spends none of `actions`. */
  afterAction(sheet: R['sheet'], actions: number): { actions: number; open: boolean; isNextFree?: boolean };
  /** How many turns beyond the usual one each of this side has in the round. */
  extraTurns?(fight: Fight, side: string | undefined): number | undefined;
  /** Readies a sheet for an extra turn in the same round. */
  beginExtraTurn?(sheet: R['sheet']): R['sheet'];
  /** Some games delay damage and effects until the stage ends. `bind` applies them at that point. */
  pending?: { has(sheet: R['sheet']): boolean; bind(sheet: R['sheet']): ResultOf<R> };
  /** Charges upkeep for `rounds` rounds, and clears any state that lasts only one round. */
  endRound(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  /** Runs for every member at the end of a round, even if the member did not act. */
  asRoundEnds?(sheet: R['sheet'], settings: Options): ResultOf<R>;
  /** If true, the bot skips a turn lost to an injury. If false, the GM must skip it. */
  enforcesLostTurns?(settings: Options): boolean;
  endFight?(sheet: R['sheet'], inputs: RuleInputs): ResultOf<R>;
}

interface CoreMechanics<R extends Ruleset> {
  roundSeconds: number;
  blank(time: number): R['sheet'];
  /** The same character with no damage, effects or active powers. */
  fresh(sheet: R['sheet']): R['sheet'];
  health(sheet: R['sheet']): Health;
  advance(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  recover(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  /** The default length of a rest, in rounds. */
  usualRest(sheet: R['sheet']): number;
  secrecy: Secrecy<R['event']>;
  /** The outcome of a check or an attack, as text. A replay compares this text to see whether the outcome changed. */
  verdict(event: R['event']): string | undefined;
  harms(event: R['seenEvent']): boolean;
}

/** A game may omit the fields below. `withDefaultMechanics` fills them in. */
export interface Mechanics<R extends Ruleset = Ruleset> extends CoreMechanics<R> {
  fight: FightRules<R>;
  catalogue: readonly R['power'][];
  pools: readonly Pool<R['sheet']>[];
  /** Whether the character holds this card, in a fight in their pool. It is undefined if no card has the name. */
  holdsCard?(sheet: R['sheet'], name: string, isInFight: boolean): boolean | undefined;
  /** Whether the character might have a reaction to someone else's roll. */
  canHelp?(sheet: R['sheet']): boolean;
  /** How many cards the character has been asked to discard. */
  surplusCards?(sheet: R['sheet']): number | undefined;
  /** Whether the sheets together hold no card more often than the game's deck has it. */
  isWithinDeck?(characters: readonly Character<R>[]): boolean;
  sample(time: number): R['sheet'];
  isDead(sheet: R['sheet']): boolean;
  /** The amount of lasting damage. The GM may want to spare an NPC a rise in it. */
  wounds(sheet: R['sheet']): number;
  /** Whether the character could die within `rounds`. If so, the bot asks before it passes the time. */
  risksDeath?(who: Character<R>, rounds: number, resting: boolean, settings: Options): boolean;
  conditionNamed?(name: string, settings: Options): Effect | undefined;
  /** The reactions to offer a character after they roll or take a hit. */
  reactions(result: ResultOf<R>, settings: Options): Reaction[];
  known(sheet: R['sheet'], settings: Options): R['power'][];
  forget(sheet: R['sheet'], name: string): R['sheet'];
  /** Ends the active power of this name, or every active power if no name is given. */
  drop(sheet: R['sheet'], name?: string): ResultOf<R>;
  /** A link is a power that joins two minds. `name` is the game's word for a link. */
  link?: { name: string; is(power: R['sheet']['active'][number], sheet: R['sheet']): boolean };
  /** Removes the fields that would reveal the result of a secret roll. */
  concealPower?(power: R['sheet']['active'][number]): R['sheet']['active'][number];
}

/** Whether the character has the point or the card that a reaction `spends`. */
export function canSpend(
  { pools, holdsCard }: Mechanics<Ruleset>,
  sheet: Ruleset['sheet'],
  name: string | undefined,
  isInFight: boolean,
): boolean {
  return holdsCard?.(sheet, name ?? '', isInFight) ?? pools.every((pool) => pool.name !== name || pool.of(sheet) > 0);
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
    wounds: () => 0,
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
