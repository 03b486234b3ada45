import type { SharedEvent } from '#rules/events';
import type { Term } from '#rules/working';
import type { Named } from '#text';
import type { RolledAmount, Track } from './amounts.ts';
import type { Absorbed } from './bonuses.ts';
import type { Degree } from './steps.ts';
import type { Phase } from './time.ts';

/** A user who rolls physical dice must type them in for these checks. The bot can roll the other kinds. */
export const TYPED = ['activation', 'sight', 'resist', 'recovery', 'collapse', 'fatigue', 'plain', 'attack'] as const;
type RolledByBot = 'endurance' | 'dying' | 'healing' | 'feat' | 'action' | 'wake' | 'surprise';
export type CheckKind = (typeof TYPED)[number] | RolledByBot;

export interface Check {
  type: 'check';
  kind: CheckKind;
  round: number;
  purpose: string;
  skill: string;
  score: number;
  steps: Term[];
  /** The part of `steps` that players may see. It omits modifiers from the opponent and from secret powers. */
  ownSteps: Term[];
  /** True if `steps` includes a modifier that players may not see, because it comes from a secret power. */
  hasUnseenSteps?: boolean;
  /** The target resists this skill, so against an NPC the roll is as hidden as an attack. */
  resisted?: boolean;
  step: number;
  control: number;
  /** The control die is that of the character's previous check, as in autofire. */
  sharesDie?: boolean;
  situation: number[];
  total: number;
  /** The degree as rolled. It is set only if a Last Resort improved the result. */
  liftedFrom?: Degree;
  /** The benefit that has let a second Last Resort improve the result. */
  liftedTwiceBy?: string;
  /** The degree before a target lowered it with a Last Resort or a parry. */
  loweredFrom?: Degree;
  target?: number;
  /** What changed the hit's damage, for an attacker who may not see that damage. */
  countedInDamage?: string[];
  /** The name of the weapon, or of the power's `Use`. */
  use?: string;
  degree: Degree;
  veiled?: false;
}

/** The arithmetic of one hit, from the damage roll to the marks on the tracks. */
export interface Harm {
  type: 'damage';
  /** The id of whoever dealt the hit, if several attacked. */
  attackers?: number[];
  /** The attacker's damage roll. Only the GM sees it if the attacker is an NPC. */
  roll?: RolledAmount & { bonus: Term[]; source?: string };
  points: number;
  track: Track;
  /** The hit damages this milder track if the armour's toughness beats the weapon's firepower. */
  degradedTo?: Track | 'nothing';
  armour: (RolledAmount & Named)[];
  stopped: number;
  secondary: Marks;
  /** What the target's benefits take off the stun. */
  lessStun?: Term[];
  /** The damage marked on each track, including any overflow from a full track. */
  marked: Marks;
}

export type Marks = Partial<Record<Track, number>>;

export type EndCause =
  'dropped' | 'replaced' | 'not-kept' | 'unpaid' | 'floor' | 'faded' | 'pierced' | 'spent' | 'thrown-off' | 'collapse';

export type Event =
  | Check
  | { type: 'cost'; cost: number; overdraft: number; benefits?: Term[] }
  | { type: 'started'; power: string; round: number; phase: Phase; hoursDie?: number; hours?: number }
  | { type: 'upkeep'; round: number; power: string }
  | { type: 'ended'; round: number; power: string; cause: EndCause }
  | { type: 'energy'; change: number }
  | { type: 'fatigue'; change: number }
  | Harm
  | SharedEvent
  | { type: 'marked' | 'restored'; marks: Marks }
  | { type: 'lowered'; from: Degree; to: Degree }
  | { type: 'absorbed'; by: string; points: number; of: Absorbed }
  | { type: 'pool'; roll: RolledAmount }
  | { type: 'scene-end' | 'knocked-out' | 'died' | 'first-aid' | 'full-rest' | 'collapsed' | 'woke' };
