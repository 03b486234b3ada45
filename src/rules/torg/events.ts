import type { SharedEvent } from '#rules/events';
import type { Term } from '#rules/working';
import type { Hit } from './damage-table.ts';
import type { DamageKind } from './power.ts';
import type { Level } from './roll.ts';
import type { BonusRoll } from './round-state.ts';

export type CheckKind =
  'activation' | 'use' | 'keep-ready' | 'willpower' | 'defence' | 'healing' | 'plain' | 'attack' | 'interaction';
export type InteractionResult = 'unskilled' | 'stymied' | 'fatigued' | 'setback' | 'break' | 'up' | 'players-call';

export interface Check {
  type: 'check';
  kind: CheckKind;
  round: number;
  /** The power, the weapon, or the skill of an interaction. */
  power?: string;
  /** The id of whom a use or an attack was against. */
  target?: number;
  /** All that an interaction brings, and the one word that sums it up. */
  results?: InteractionResult[];
  result?: InteractionResult;
  /** Of many on one, how many hit. */
  hits?: number;
  /** Its target has defended actively. */
  defended?: boolean;
  /** The skill value and its modifiers. With the bonus they make the total. */
  skill: Term[];
  /** A passive defence has none. */
  roll?: BonusRoll;
  bonus: number;
  total: number;
  /** The terms of the difficulty. A plain check may have none, and then no verdict either. */
  against: Term[];
  /** Those of them that come from the action and the scene, and not from the target's sheet. */
  added?: Term[];
  difficulty?: number;
  success?: boolean;
  level?: Level;
  veiled?: false;
}

export interface StrainCheck {
  type: 'strain';
  round: number;
  load: Term[];
  rating: number;
  defence: Term[];
  resistance: number;
  points: number;
  /** The round's roll, where the character resisted actively. */
  roll?: BonusRoll;
}

export interface Harm {
  type: 'damage';
  round: number;
  /** What a Buy off is spent on. */
  name: string;
  hit: Hit;
  /** What was left of the hit after it was bought off, and the kinds of reaction that did so. */
  reducedTo?: Hit;
  boughtWith?: string[];
  /** The shock that its K added, on one who had a K already. */
  secondK?: number;
  /** Strain has no `kind`, and is mental stun. */
  kind?: DamageKind;
  stun?: boolean;
  /** The damage total and what it was set against, which are the GM's where an NPC dealt it. */
  working?: { total: Term[]; against: Term[] };
}

export type EndCause = 'dropped' | 'lapsed' | 'let-go' | 'knockout' | 'used';

export type Event =
  | Check
  | StrainCheck
  | Harm
  | SharedEvent
  | { type: 'ended'; round: number; power: string; cause: EndCause }
  | { type: 'concentration'; rounds: number; value: number }
  | { type: 'concentrating'; power: string; left: number }
  | { type: 'distracted' }
  | { type: 'shock'; points: number; cause: 'fatigued' | 'bleeding' }
  | { type: 'first-aid'; stopsBleeding: boolean }
  | { type: 'inspired' }
  | { type: 'unskilled' }
  | { type: 'knocked-out' }
  | { type: 'died' }
  | { type: 'woke' };
