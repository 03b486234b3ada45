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
  /** Those of them that tell nothing of the other side. */
  ownSteps: Term[];
  /** A power whose numbers players may not know has added to the steps. */
  hasUnseenSteps?: boolean;
  step: number;
  control: number;
  situation: number[];
  total: number;
  /** What the dice gave, where a Last Resort then lifted it. */
  liftedFrom?: Degree;
  /** What it was before its target's Last Resort or parry. Of several targets, only that one is spared. */
  loweredFrom?: Degree;
  /** The id of whom an attack or a skill was against, and the weapon or the way of using a power. */
  target?: number;
  use?: string;
  degree: Degree;
  veiled?: false;
}

/** Steps 2 to 6 of a hit. */
export interface Harm {
  type: 'damage';
  /** The attacker's side of it, which is the GM's for an NPC. */
  roll?: RolledAmount & { bonus: Term[] };
  points: number;
  track: Track;
  /** What armour's toughness made of that track. */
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
  | { type: 'scene-end' | 'knocked-out' | 'died' | 'first-aid' }
  | { type: 'full-rest' }
  | { type: 'collapsed' }
  | { type: 'woke' };
