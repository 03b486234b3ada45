import type { SharedEvent } from '#rules/events';
import type { Term } from '#rules/working';
import type { Attribute } from './attributes.ts';
import type { Hit } from './hit.ts';
import type { DamageKind } from './power.ts';
import type { BonusRoll, Level } from './sheet.ts';

export type CheckKind =
  'activation' | 'use' | 'keep-ready' | 'willpower' | 'defence' | 'healing' | 'plain' | 'attack' | 'interaction';
export type InteractionResult = 'unskilled' | 'stymied' | 'fatigued' | 'setback' | 'break' | 'up' | 'players-call';

export interface Check {
  type: 'check';
  kind: CheckKind;
  round: number;
  /** The name of the power, the weapon or the interaction skill that was used. */
  power?: string;
  /** The id of the character that the check was made against. */
  target?: number;
  results?: InteractionResult[];
  /** The most important of the `results`. */
  result?: InteractionResult;
  /** In a many-on-one attack, the number of attackers who hit. */
  hits?: number;
  /** The target defended actively. */
  defended?: boolean;
  /** The target's active defence made the difference. */
  wasTurned?: boolean;
  /** The target played Opponent Fails. */
  isFoiled?: boolean;
  skillName?: string;
  /** The attributes that the roller's value and the target's rest on. They decide which cards fit. */
  attribute?: Attribute;
  resistedWith?: Attribute;
  skill: Term[];
  /** Absent for a passive defence. */
  roll?: BonusRoll;
  bonus: number;
  total: number;
  /** The terms that add up to the difficulty. If there are none, the check neither succeeds nor fails. */
  against: Term[];
  /** The situational terms in `against`, such as cover. They do not come from the target's sheet. */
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
  /** Present only if the character resisted actively. */
  roll?: BonusRoll;
}

export interface Harm {
  type: 'damage';
  round: number;
  /** Identifies the hit, so that a buy-off can refer to it. */
  name: string;
  hit: Hit;
  /** The ids of those who dealt the hit, if several attacked. */
  attackers?: number[];
  /** The damage that remains after a buy-off. */
  reducedTo?: Hit;
  boughtWith?: string[];
  /** The extra shock that a character takes for a second K mark. */
  secondK?: number;
  /** Absent for damage from strain, which is always mental stun. */
  kind?: DamageKind;
  stun?: boolean;
  /** The arithmetic of the hit: the damage total against the target's Toughness or Mind. */
  working?: { total: Term[]; against: Term[] };
}

export type EndCause = 'dropped' | 'lapsed' | 'let-go' | 'knockout' | 'used';
/** These events have no fields. */
export type PlainEvent = 'distracted' | 'pool-at-risk' | 'inspired' | 'unskilled' | 'knocked-out' | 'died' | 'woke';

export type Event =
  | Check
  | StrainCheck
  | Harm
  | SharedEvent
  | { type: 'ended'; round: number; power: string; cause: EndCause }
  | { type: 'concentration'; rounds: number; value: number }
  | { type: 'concentrating'; power: string; left: number }
  | { type: 'shock'; points: number; cause: 'fatigued' | 'bleeding' }
  | { type: 'first-aid'; stopsBleeding: boolean }
  | { type: 'drew'; cards: string[]; isEarned?: boolean }
  | { type: 'played'; card: string }
  | { type: 'surplus'; count: number }
  | { type: PlainEvent };
