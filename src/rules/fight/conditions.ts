// In a fight, a condition's duration is counted in its character's turns. A skipped turn counts too.

import { type Effect, lapse } from '#rules/effects';
import { awaitedIn, type Fight, type Member } from '#rules/order-of-play';
import type { Scene } from '#rules/scene';
import type { Ruleset } from '#rules/state';
import { Refusal } from '#text';

/** A number is a count of rounds. */
export type Duration = number | 'next turn' | 'end of fight' | 'until removed';

type EffectTest = (effect: Effect) => boolean;
type Timer = Pick<Effect, 'dueIn' | 'lastTurn' | 'lastRound' | 'forFight'>;

/** The stage of the member's next turn, or undefined if they have no turn left in this round. */
function nextStage(fight: Fight, member: Member): number | undefined {
  const stage = fight.stages.findIndex((_, index) => index >= fight.stage && awaitedIn(fight, index).includes(member));
  return stage < 0 || (member.side && member.acted) ? undefined : stage;
}

export function timerFor(fight: Fight | null, id: number, duration: Duration): Timer {
  const none = { dueIn: undefined, lastTurn: undefined, lastRound: undefined, forFight: undefined };
  if (duration === 'until removed') return none;
  if (duration === 'end of fight') {
    if (!fight) throw new Refusal('There is no fight for it to end with. Give a span, or use /fight start first.');
    return { ...none, forFight: true };
  }
  const rounds = duration === 'next turn' ? 1 : duration;
  const member = fight?.members.find((one) => one.id === id);
  if (!fight || !member) return { ...none, dueIn: rounds };
  const stage = nextStage(fight, member);
  const firstRound = stage === undefined ? fight.round + 1 : fight.round;
  const lastRound = firstRound + rounds - 1;
  // In a game without sides, all clocks move together, so the condition can simply count down in rounds.
  if (!member.side && duration !== 'next turn')
    return { ...none, dueIn: Math.max(1, lastRound - Math.max(1, fight.round) + 1) };
  return { ...none, lastTurn: { round: lastRound, stage: lastRound === fight.round ? (stage ?? 0) : 0 } };
}

export function hasTimedCondition({ effects }: Ruleset['sheet']): boolean {
  return effects.some(({ lastTurn }) => lastTurn);
}

/** Ends a character's effects that are over, and changes the others. */
function revise(scene: Scene, id: number, isOver: EffectTest, change = (effect: Effect) => effect): void {
  const who = scene.character(id);
  const result = { sheet: { ...who.sheet }, events: [] };
  lapse(result, isOver);
  result.sheet.effects = result.sheet.effects.map(change);
  if (result.events.length > 0 || result.sheet.effects.some((effect, index) => effect !== who.sheet.effects[index]))
    scene.apply(who, result);
}

/** Returns `round`, or the round after it if the character has already paid the upkeep for `round`. */
export function firstUnpaidRound(scene: Scene, { time }: Ruleset['sheet'], round: number): number {
  return time > scene.read('clock') ? round + 1 : round;
}

/** Gives each of a character's effects a final turn in the fight, in place of a number of rounds left (`dueIn`). */
export function countByTurns(scene: Scene, id: number, round: number): void {
  const first = firstUnpaidRound(scene, scene.character(id).sheet, round);
  const byTurns = (effect: Effect): Effect => {
    const { dueIn, ...rest } = effect;
    return dueIn ? { ...rest, lastTurn: { round: first + dueIn - 1, stage: 0 } } : effect;
  };
  revise(scene, id, () => false, byTurns);
}

/** Gives each effect of a character who leaves the fight a number of rounds left (`dueIn`) in place of a final turn. */
export function countByClock(scene: Scene, id: number, round: number): void {
  const byClock = (effect: Effect): Effect => {
    const { lastTurn, ...rest } = effect;
    return lastTurn ? { ...rest, dueIn: lastTurn.round - round + 1 } : effect;
  };
  revise(scene, id, ({ lastTurn }) => lastTurn !== undefined && lastTurn.round < round, byClock);
}

/** Ends the conditions whose last turn is over. Returns the ids of the members who had a timed condition. */
export function endTurnConditions(scene: Scene, fight: Fight, roundIsOver = false): number[] {
  const awaited = awaitedIn(fight);
  const timed = fight.members.filter((member) => member.timed);
  for (const member of timed)
    revise(scene, member.id, ({ lastTurn }) => {
      if (!lastTurn || lastTurn.round > fight.round) return false;
      if (roundIsOver || awaited.length === 0) return true;
      const stage = Math.max(lastTurn.stage, member.from);
      return fight.stage > stage || (fight.stage === stage && !awaited.includes(member));
    });
  return timed.map(({ id }) => id);
}

/** Ends the effects whose `lastRound` is over. It adds no event, since an earlier card said when each would end. */
export function endRoundEffects(scene: Scene, round: number): void {
  for (const who of scene.everyone()) {
    const effects = who.sheet.effects.filter(({ lastRound = Infinity }) => lastRound > round);
    if (effects.length < who.sheet.effects.length) scene.put({ ...who, sheet: { ...who.sheet, effects } });
  }
}

export function endFightConditions(scene: Scene): void {
  for (const { id, sheet } of scene.everyone())
    if (sheet.effects.some(({ forFight }) => forFight)) revise(scene, id, ({ forFight }) => forFight === true);
}
