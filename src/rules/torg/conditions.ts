// The conditions that Torg's rules know. Each is one record, which rolls, cards and /condition all read.

import { EFFECT_LIMIT, type Effect, withEffect } from '#rules/effects';
import type { Fight } from '#rules/order-of-play';
import { sameWord } from '#text/names';
import type { Settings } from './settings.ts';
import type { Sheet } from './sheet.ts';

export interface Condition {
  name: string;
  /** What a card says that it does. */
  description: string;
  /** How long it lasts when a rule gives it. With /condition, the GM says how long. */
  lasts: 'one round' | 'the fight';
  /** What ends it sooner. */
  endsOn?: readonly ('weapon attack' | 'knockout')[];
  /** Every roll is made unskilled. In edition 1.5, skills lose their adds too. */
  unskilled?: boolean;
  /** A roll loses its first roll-again. */
  losesRollAgain?: boolean;
  /** Every roll gains a further die. */
  addsDie?: boolean;
  /** Added to every total. */
  onTotals?: number;
  /** Added to the total of a weapon attack. */
  onWeaponAttack?: number;
}

/** A sheet stores the key, as its effect's `kind`. */
export const CONDITIONS = {
  unskilled: { name: 'Unskilled', description: 'in every roll', lasts: 'one round', unskilled: true },
  stymied: { name: 'Stymied', description: 'loses a roll-again', lasts: 'one round', losesRollAgain: true },
  up: { name: 'Up', description: 'adds a die to every roll', lasts: 'one round', addsDie: true },
  aiming: {
    name: 'Aiming',
    description: '+3 to the next weapon attack',
    lasts: 'the fight',
    endsOn: ['weapon attack', 'knockout'],
    onWeaponAttack: 3,
  },
  dodging: { name: 'Dodging', description: 'against shots and blows', lasts: 'one round', endsOn: ['knockout'] },
  'lost-turn': { name: 'Lost turn', description: 'can only defend', lasts: 'the fight' },
} satisfies Record<string, Condition>;

export type ConditionKind = keyof typeof CONDITIONS;
type SheetEffect = Sheet['effects'][number];
export type RoundTimer = Pick<Effect, 'dueIn' | 'lastRound' | 'forFight'>;

export function isConditionKind(kind: string | undefined): kind is ConditionKind {
  return kind !== undefined && Object.hasOwn(CONDITIONS, kind);
}

export function conditionOf({ kind }: Effect): Condition | undefined {
  return isConditionKind(kind) ? CONDITIONS[kind] : undefined;
}

/** The sheet's conditions, each once. */
export function conditionsOn({ effects }: Sheet): Condition[] {
  return [...new Set(effects.flatMap((effect) => conditionOf(effect) ?? []))];
}

export function isUnder(sheet: Sheet, trait: 'unskilled' | 'losesRollAgain' | 'addsDie'): boolean {
  return sheet.effects.some((effect) => conditionOf(effect)?.[trait]);
}

function effectOf(kind: ConditionKind, { edition }: Settings): SheetEffect {
  const { name, unskilled }: Condition = CONDITIONS[kind];
  return { name, kind, losesAdds: (unskilled && edition === '1.5') || undefined };
}

/** The effect that /condition gives for this name, where the rules know it. */
export function conditionNamed(typed: string, settings: Settings): SheetEffect | undefined {
  const kinds = Object.keys(CONDITIONS).filter(isConditionKind);
  const kind = kinds.find((one) => sameWord(CONDITIONS[one].name, typed));
  return kind && effectOf(kind, settings);
}

/** "One round" ends with this round if the hindered side has yet to begin, and otherwise with the next. */
export function oneRound(fight: Fight | null, hindered: string | undefined): RoundTimer {
  if (!fight) return { dueIn: 1 };
  const hasBegun = fight.stages.indexOf(hindered ?? '') <= fight.stage;
  return { forFight: true, lastRound: hasBegun ? fight.round + 1 : fight.round };
}

/** Gives a condition by the rules. It never cuts short the same condition from another cause. */
export function imposeCondition(
  { sheet, settings }: { sheet: Sheet; settings: Settings },
  kind: ConditionKind,
  { round, defence }: { round?: RoundTimer; defence?: number } = {},
): void {
  const timer: RoundTimer | undefined = CONDITIONS[kind].lasts === 'one round' ? round : { forFight: true };
  const effect = { ...effectOf(kind, settings), defence, ...timer };
  const { lastRound } = effect;
  const old = sheet.effects.filter((one) => one.kind === kind);
  if (old.length > 0 && effect.dueIn) return;
  if (old.some((one) => lastRound !== undefined && (one.lastRound ?? 0) > lastRound)) return;
  // The GM's own has a timer of another kind, which may end before this one or after it.
  const gms = lastRound === undefined ? [] : old.filter((one) => one.lastRound === undefined);
  sheet.effects = [...gms, ...withEffect(sheet.effects, effect)].slice(-EFFECT_LIMIT);
}

export function endConditionsOn(sheet: Sheet, cause: NonNullable<Condition['endsOn']>[number]): void {
  sheet.effects = sheet.effects.filter((effect) => !conditionOf(effect)?.endsOn?.includes(cause));
}
