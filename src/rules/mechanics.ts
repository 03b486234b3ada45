import type { Dice } from './dice.ts';
import type { Effect } from './effects.ts';
import type { Member } from './order-of-play.ts';
import type { Pool } from './pools.ts';
import type { Reaction, TakenReaction } from './reactions.ts';
import type { Secrecy } from './secrecy.ts';
import type { Character, Options, Ruleset } from './state.ts';
import type { Result } from './working.ts';

export type ResultOf<R extends Ruleset> = Result<R['sheet'], R['event']>;

/** What a rule needs besides the sheet that it works on. */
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
  /** The players' side and the NPCs' side. In a game with no sides, a round's stages are phases. */
  sides?: readonly [string, string];
  /** The sheet of the ready-made NPC that `with:3 guards` copies. */
  guard(time: number): R['sheet'];

  /** `downFor` counts the rounds since the character went down. `late` means that the round is already under way. */
  startRound(
    sheet: R['sheet'],
    at: { stages: readonly string[]; side?: string; downFor?: number; late?: boolean },
    inputs: RuleInputs,
  ): ResultOf<R> & Place;
  /** How many actions are left after the character takes one, and whether their turn stays open. */
  afterAction(sheet: R['sheet'], actions: number): { actions: number; open: boolean };
  /** For a game in which damage and effects take hold only when a stage ends. `bind` makes them take hold. */
  pending?: { has(sheet: R['sheet']): boolean; bind(sheet: R['sheet']): ResultOf<R> };
  /** Charges upkeep for the `rounds` that are unpaid, and clears whatever lasted only for this round. */
  endRound(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  /** What happens to each member as a round ends, whether or not they acted. */
  asRoundEnds?(sheet: R['sheet'], settings: Options): ResultOf<R>;
  /** Whether the bot skips a turn that was lost to an injury. Otherwise that is left to the GM. */
  enforcesLostTurns?(settings: Options): boolean;
  endFight?(sheet: R['sheet'], inputs: RuleInputs): ResultOf<R>;
}

/** What the shared actions and the view need of every game's rules. */
export interface CoreMechanics<R extends Ruleset> {
  roundSeconds: number;
  blank(time: number): R['sheet'];
  /** The same character with no damage, effects or active powers. */
  fresh(sheet: R['sheet']): R['sheet'];
  health(sheet: R['sheet']): Health;
  advance(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  recover(sheet: R['sheet'], rounds: number, inputs: RuleInputs): ResultOf<R>;
  /** How many rounds a rest lasts when the user gives no span. */
  usualRest(sheet: R['sheet']): number;
  secrecy: Secrecy<R['event']>;
  /** The outcome of a check or an attack, as text. A replay compares verdicts to find the results that changed. */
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
  /** Whether the character could die within this many rounds, in which case the bot asks before passing the time. */
  risksDeath?(who: Character<R>, rounds: number, resting: boolean, settings: Options): boolean;
  /** The effect that /condition gives for this name, if the game's rules define one. */
  conditionNamed?(name: string, settings: Options): Effect | undefined;
  /** The reactions that a character's own rolls and hits allow. */
  reactions(result: ResultOf<R>): Reaction[];
  /** The powers on the sheet. */
  known(sheet: R['sheet']): R['power'][];
  forget(sheet: R['sheet'], name: string): R['sheet'];
  /** Ends the active power of this name, or every active power if no name is given. */
  drop(sheet: R['sheet'], name?: string): ResultOf<R>;
  /** For powers that join two minds: what the game calls them, and a test of whether an active power is such a link. */
  link?: { name: string; is(power: R['sheet']['active'][number], sheet: R['sheet']): boolean };
  /** Removes from a secretly rolled power every field that would show how well the roll went. */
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

/** Whether the character is down, dying or dead. */
export function isInPeril<R extends Ruleset>(
  { health, risksDeath }: Mechanics<R>,
  who: Character<R>,
  settings: Options,
): boolean {
  return health(who.sheet) === 'down' || risksDeath?.(who, Infinity, true, settings) === true;
}
