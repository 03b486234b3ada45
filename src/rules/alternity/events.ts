import type { Term } from '../working.ts';
import type { Degree } from './steps.ts';
import type { Phase } from './time.ts';

export type CheckKind = 'activation' | 'sight' | 'resist' | 'recovery' | 'collapse' | 'fatigue' | 'plain';

export interface Check {
  type: 'check';
  kind: CheckKind;
  round: number;
  purpose: string;
  /** The skill or feat that was rolled. */
  skill: string;
  score: number;
  steps: Term[];
  step: number;
  control: number;
  situation: number[];
  total: number;
  /** What the dice gave, where a Last Resort then lifted it. */
  liftedFrom?: Degree;
  degree: Degree;
  veiled?: false;
}

/** A contest with an NPC, as a player sees it. */
export interface VeiledCheck
  extends Pick<Check, 'type' | 'kind' | 'round' | 'degree'>,
    Partial<Pick<Check, 'skill' | 'score' | 'control' | 'liftedFrom'>> {
  veiled: true;
}

export type EndCause =
  'dropped' | 'replaced' | 'not-kept' | 'unpaid' | 'floor' | 'faded' | 'pierced' | 'thrown-off' | 'collapse';

export type Event =
  | Check
  | VeiledCheck
  | { type: 'cost'; cost: number; overdraft: number }
  | { type: 'started'; power: string; round: number; phase: Phase; hoursDie?: number }
  | { type: 'upkeep'; round: number; power: string }
  | { type: 'ended'; round: number; power: string; cause: EndCause }
  | { type: 'energy'; change: number }
  | { type: 'fatigue'; change: number }
  | { type: 'full-rest' }
  | { type: 'collapsed' }
  | { type: 'woke' };
