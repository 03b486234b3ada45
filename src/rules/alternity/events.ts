import type { SharedEvent } from '#rules/events';
import type { Term } from '#rules/working';
import type { Named } from '#text/names';
import type { RolledAmount, Track } from './amounts.ts';
import type { Absorbed } from './bonuses.ts';
import type { Degree } from './steps.ts';
import type { Phase } from './time.ts';

export type CheckKind =
  | 'activation'
  | 'sight'
  | 'resist'
  | 'recovery'
  | 'collapse'
  | 'fatigue'
  | 'plain'
  | 'attack'
  | 'endurance'
  | 'dying'
  | 'healing'
  | 'feat'
  | 'action'
  | 'wake'
  | 'surprise';

export interface Check {
  type: 'check';
  kind: CheckKind;
  round: number;
  purpose: string;
  /** The skill or feat that was rolled. */
  skill: string;
  score: number;
  steps: Term[];
  /** The steps that reveal nothing about the opponent or about a secret power. */
  ownSteps: Term[];
  /** Some of the steps come from a power whose numbers players may not know. */
  hasUnseenSteps?: boolean;
  step: number;
  control: number;
  situation: number[];
  total: number;
  /** The degree that the dice gave, if a Last Resort then lifted it. */
  liftedFrom?: Degree;
  /** The degree before a target's Last Resort or parry. With several targets, `degree` itself stays as rolled. */
  loweredFrom?: Degree;
  /** `target` is the id of the character aimed at. `use` names the weapon, or the way in which a power was used. */
  target?: number;
  use?: string;
  degree: Degree;
  veiled?: false;
}

/** The arithmetic of one hit, from the damage roll to the marks on the tracks. */
export interface Harm {
  type: 'damage';
  /** The attacker's damage roll. Only the GM sees it if the attacker is an NPC. */
  roll?: RolledAmount & { bonus: Term[] };
  points: number;
  track: Track;
  /** The lesser track that the damage moved to, if the armour's toughness beat the firepower. */
  degradedTo?: Track | 'nothing';
  armour: (RolledAmount & Named)[];
  stopped: number;
  secondary: Marks;
  /** What reached the tracks, overflow included. */
  marked: Marks;
}

export type Marks = Partial<Record<Track, number>>;

export type EndCause =
  'dropped' | 'replaced' | 'not-kept' | 'unpaid' | 'floor' | 'faded' | 'pierced' | 'spent' | 'thrown-off' | 'collapse';

export type Event =
  | Check
  | { type: 'cost'; cost: number; overdraft: number }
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
