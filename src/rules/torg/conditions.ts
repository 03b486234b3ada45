import { EFFECT_LIMIT, type Effect, withEffect } from '#rules/effects';
import type { Fight } from '#rules/order-of-play';
import { modifiers, type Term } from '#rules/working';
import { sameWord } from '#text';
import type { Run } from './scene.ts';
import type { Settings } from './settings.ts';
import type { Sheet } from './sheet.ts';

interface Condition {
  name: string;
  /** Shown after the condition's name. */
  description: string;
  /** How long the condition lasts when a rule imposes it. `/condition` ignores this field. */
  lasts: 'one round' | 'the fight';
  /** The events that end the condition early. */
  endsOn?: readonly ('weapon attack' | 'knockout')[];
  /** Every roll is made unskilled. In edition 1.5, skills lose their adds too. */
  unskilled?: boolean;
  /** The character loses their next extra roll, such as the one that a 10 earns. */
  losesRollAgain?: boolean;
  addsDie?: boolean;
  /** A modifier to every total that the character rolls. */
  onTotals?: number;
  /** A modifier to the total of a weapon attack, but not to its damage. */
  onWeaponAttack?: number;
  /** The modifier's label in a roll's arithmetic. It defaults to the condition's name. */
  label?: string;
}

/** A sheet stores a condition's key as the `kind` of an effect, so a key must never be renamed. */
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
    label: 'aim',
  },
  dodging: { name: 'Dodging', description: 'against shots and blows', lasts: 'one round', endsOn: ['knockout'] },
  'lost-turn': { name: 'Lost turn', description: 'can only defend', lasts: 'the fight' },
} satisfies Record<string, Condition>;

type ConditionKind = keyof typeof CONDITIONS;
type SheetEffect = Sheet['effects'][number];
export type RoundTimer = Pick<Effect, 'dueIn' | 'lastRound' | 'forFight'>;

function isConditionKind(kind: string | undefined): kind is ConditionKind {
  return kind !== undefined && Object.hasOwn(CONDITIONS, kind);
}

export function conditionOf({ kind }: Effect): Condition | undefined {
  return isConditionKind(kind) ? CONDITIONS[kind] : undefined;
}

/** A condition that is on the sheet twice counts only once. */
export function modifiersFrom({ effects }: Sheet, trait: 'onTotals' | 'onWeaponAttack'): Term[] {
  const conditions = new Set(effects.flatMap((effect) => conditionOf(effect) ?? []));
  return [...conditions].flatMap((condition) => modifiers({ [condition.label ?? condition.name]: condition[trait] }));
}

export function isUnder(sheet: Sheet, trait: 'unskilled' | 'losesRollAgain' | 'addsDie'): boolean {
  return sheet.effects.some((effect) => conditionOf(effect)?.[trait]);
}

function effectOf(kind: ConditionKind, { edition }: Settings): SheetEffect {
  const { name, unskilled }: Condition = CONDITIONS[kind];
  return { name, kind, losesAdds: (unskilled && edition === '1.5') || undefined };
}

export function conditionNamed(typed: string, settings: Settings): SheetEffect | undefined {
  const kinds = Object.keys(CONDITIONS).filter(isConditionKind);
  const kind = kinds.find((one) => sameWord(CONDITIONS[one].name, typed));
  return kind && effectOf(kind, settings);
}

/** If the `hindered` side's turn is still to come, a condition ends with this round, and otherwise with the next. */
export function oneRound(fight: Fight | null, hindered: string | undefined): RoundTimer {
  if (!fight) return { dueIn: 1 };
  const hasBegun = fight.stages.indexOf(hindered ?? '') <= fight.stage;
  return { forFight: true, lastRound: hasBegun ? fight.round + 1 : fight.round };
}

/** Gives the character a condition. This never shortens a condition that they already have. */
export function imposeCondition(run: Run, kind: ConditionKind, round?: RoundTimer, defence?: number): void {
  const { sheet, settings } = run;
  const timer: RoundTimer | undefined = CONDITIONS[kind].lasts === 'one round' ? round : { forFight: true };
  const effect = { ...effectOf(kind, settings), defence, ...timer };
  const { lastRound } = effect;
  const copies = sheet.effects.filter((one) => one.kind === kind);
  const outlastsNew = (copy: Effect): boolean => lastRound !== undefined && (copy.lastRound ?? 0) > lastRound;
  if ((copies.length > 0 && effect.dueIn) || copies.some(outlastsNew)) return;
  // Keep any copy that the GM gave with /condition. It has its own timer, so it may outlast the new copy.
  const givenByGm = lastRound === undefined ? [] : copies.filter((copy) => copy.lastRound === undefined);
  sheet.effects = [...givenByGm, ...withEffect(sheet.effects, effect)].slice(-EFFECT_LIMIT);
}

export function endConditionsOn(sheet: Sheet, cause: NonNullable<Condition['endsOn']>[number]): void {
  sheet.effects = sheet.effects.filter((effect) => !conditionOf(effect)?.endsOn?.includes(cause));
}
