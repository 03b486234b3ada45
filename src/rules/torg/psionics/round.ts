import { partOf } from '#rules/dice';
import { carryOn, idle } from '#rules/torg/character/recovery';
import { manipulationWith, personalDifficulty } from '#rules/torg/character/skills';
import { bonusOf, type CheckSpec, check, marginNeeded, recount, rollBonus, withReactions } from '#rules/torg/roll';
import { endPowers, type Run } from '#rules/torg/scene';
import type { Settings } from '#rules/torg/settings';
import { type Active, type BonusRoll, powerOf, requireConscious, type Sheet } from '#rules/torg/sheet';
import { periodOf, ROUND_VALUE } from '#rules/torg/time';
import { modifiers, sum } from '#rules/working';
import { named, Refusal } from '#text';
import { type Declared, type Ranks, rank, rankActions } from './multi-action.ts';
import { inUse, isStrainDue, letGoIfOrdered, loadOf, type Resisting, sufferStrain, weighStrain } from './strain.ts';

export interface Round {
  name: string;
  ranks: Ranks;
  /** All checks in a round share one roll. The first call draws it. */
  roll(skilled?: boolean): BonusRoll;
  drawn(): BonusRoll | undefined;
  /** The multi-action modifier of each declared action that is not yet taken. */
  toCome: number[];
  resisting(): Resisting | undefined;
}

/** The name under which an action's dice are stored. It has no round number, so a replay in any round finds them. */
export const ACTION_ROUND = 'action';

/** A character rolls only once in a round. If they have already rolled, the returned `Round` reuses that roll. */
export function beginRound(run: Run, name: string, plans: Declared, ranks = rankActions(run.sheet, plans)): Round {
  const { resist, actions = 0, later = 0 } = plans;
  const kept = run.sheet.turn?.roll;
  let drawn: BonusRoll | undefined;
  const roll = (skilled = true): BonusRoll => {
    drawn ??= kept && withReactions(run, kept, skilled);
    const counted = drawn ? recount(run, drawn, skilled) : rollBonus(run, name, skilled);
    if (counted.faces.length > (drawn?.faces.length ?? 0)) drawn = counted;
    return counted;
  };
  const toCome = Array.from({ length: later }, (_, index) => ranks.onAction(actions - later + index));
  const resisting: Round['resisting'] = () => resist && { roll: roll(), modifier: ranks.ofResisting };
  return { name, ranks, roll, toCome, drawn: () => drawn ?? kept, resisting };
}

/** Continues a turn in which the character declared several actions. `count` is how many of them to use now. */
export function declaredRound(run: Run, count: number): Round | undefined {
  const declared = run.sheet.turn?.declared ?? [];
  if (declared.length === 0) return undefined;
  if (count > declared.length)
    throw new Refusal(`Each target is an action, and only ${declared.length} more was declared. Name fewer.`);
  const ranks = { ...rank([], {}), onAction: (index: number) => declared[index] ?? 0 };
  return beginRound(run, ACTION_ROUND, { actions: declared.length, later: declared.length - count }, ranks);
}

export function requireUndeclared({ turn }: Sheet): void {
  if (turn?.declared.length)
    throw new Refusal('A power must be the first of a round’s actions. Use /attack, /fight do or /fight pass.');
}

/** Stores what later commands in this round will need: the actions that are left, any active defences, and the roll. */
export function keepTurn({ sheet }: Run, { toCome, drawn }: Round, defences = sheet.turn?.defences): void {
  const hasMoreActions = toCome.length > 0;
  const keepsRoll = hasMoreActions || !sheet.turn?.declared.length;
  const turn = { roll: keepsRoll ? drawn() : undefined, declared: toCome, defences };
  sheet.turn = hasMoreActions || defences ? turn : undefined;
}

function keepReadyCheckSpec(sheet: Sheet, name: string, ranks: Ranks): CheckSpec {
  const power = powerOf(sheet, name);
  const against = [...personalDifficulty(sheet, power), ...modifiers({ 'multi-action': ranks.onDifficulty(name) })];
  return { kind: 'keep-ready', attribute: 'perception', power: name, skill: manipulationWith(sheet, power), against };
}

function canFail({ kind, skill, against }: CheckSpec, settings: Settings): boolean {
  return sum(skill) + bonusOf(1) - sum(against) < marginNeeded(kind, settings);
}

function keepReady(run: Run, round: Round): void {
  for (const power of run.sheet.active.filter(({ state, dueIn }) => state === 'held' && dueIn === 0)) {
    const spec = keepReadyCheckSpec(run.sheet, power.name, round.ranks);
    if (canFail(spec, run.settings) && !check(run, spec, round.roll()).success) endPowers(run, [power], 'lapsed');
  }
}

function strain(run: Run, round: Round, due: readonly Active[]): void {
  const { sheet } = run;
  for (const power of due) power.dueIn ||= periodOf(powerOf(sheet, power.name).duration ?? ROUND_VALUE);
  sufferStrain(run, weighStrain(sheet, loadOf(sheet, round.ranks), round.resisting()), partOf(round.name, 'hit'));
}

/** Ends a round: makes the keep-ready checks, then the strain check. `started` names a power that is newly in use. */
export function finishRound(run: Run, round: Round, started = ''): void {
  const { sheet, fight } = run;
  const paid = fight?.paid || Boolean(sheet.turn?.declared.length);
  const newlyInUse = paid && named(inUse(sheet), started);
  if (!paid && sheet.active.length === 0) idle(run, 1);
  else if (!paid) keepUp(run, round);
  else if (newlyInUse) {
    // This round's upkeep is already paid, but the new power still causes strain, and this is its first round.
    strain(run, round, [newlyInUse]);
    newlyInUse.dueIn--;
  }
  if (paid) endInstants(run);
  if (fight) keepTurn(run, round);
}

function endInstants(run: Run): void {
  const instants = inUse(run.sheet).filter(({ name }) => powerOf(run.sheet, name).instant);
  endPowers(run, instants, 'used');
}

function keepUp(run: Run, round: Round): void {
  keepReady(run, round);
  if (isStrainDue(run.sheet)) strain(run, round, inUse(run.sheet));
  endInstants(run);
  carryOn(run, 1);
}

/** The held powers whose next keep-ready check could fail. */
export function atRisk(sheet: Sheet, settings: Settings): Active[] {
  const ranks = rankActions(sheet, {});
  const held = sheet.active.filter(({ state }) => state === 'held');
  return held.filter(({ name }) => canFail(keepReadyCheckSpec(sheet, name, ranks), settings));
}

/** Plays a round of ordinary actions, such as attacks. It calls `act` and then charges upkeep. */
export function playRound<Value>(run: Run, declared: Declared, act: (round: Round) => Value): Value {
  requireConscious(run.sheet);
  const { actions = 1, later = 0 } = declared;
  const planned = declaredRound(run, actions - later);
  if (planned && later > 0) throw new Refusal('This round’s actions are declared already. Leave out actions:.');
  if (!planned && !run.fight?.paid) letGoIfOrdered(run, declared);
  const round = planned ?? beginRound(run, ACTION_ROUND, declared);
  const value = act(round);
  finishRound(run, round);
  return value;
}
