// How long a condition lasts in a fight. It goes by its bearer's turns, whatever they do with them.

import { type Effect, lapse } from '#rules/effects';
import { awaitedIn, type Fight, type Member } from '#rules/order-of-play';
import type { Scene } from '#rules/scene';
import type { Ruleset } from '#rules/state';
import { Refusal } from '#text/refusal';

/** In rounds, or until the bearer's next turn or the fight is over. */
export type Duration = number | 'next turn' | 'end of fight' | 'until removed';

type Timer = Pick<Effect, 'dueIn' | 'lastTurn' | 'lastRound' | 'forFight'>;

/** The stage of the member's next turn in this round, if they have one. A side has one turn, however many its actions. */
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
  const round = fight.round + rounds - (stage === undefined ? 0 : 1);
  // Where there are no sides, everyone's round is charged together, so the sheet's own clock serves. A surprise takes no time.
  if (!member.side && duration !== 'next turn')
    return { ...none, dueIn: Math.max(1, round - Math.max(1, fight.round) + 1) };
  return { ...none, lastTurn: { round, stage: round === fight.round ? (stage ?? 0) : 0 } };
}

export function hasTimedCondition({ effects }: Ruleset['sheet']): boolean {
  return effects.some(({ lastTurn }) => lastTurn);
}

/** Lapses the effects that are over, and passes the others through `change`. */
function revise<R extends Ruleset>(
  scene: Scene<R>,
  id: number,
  isOver: (effect: Effect) => boolean,
  change: (effect: Effect) => Effect = (effect) => effect,
): void {
  const who = scene.character(id);
  const result = { sheet: { ...who.sheet }, events: [] };
  lapse(result, isOver);
  result.sheet.effects = result.sheet.effects.map(change);
  if (result.events.length > 0 || result.sheet.effects.some((effect, index) => effect !== who.sheet.effects[index]))
    scene.apply(who, result);
}

/** A side's clock moves when its member acts, and not when they pass. So in a fight their countdowns go by turns. */
export function countByTurns<R extends Ruleset>(scene: Scene<R>, id: number, round: number): void {
  const first = round + Number(scene.character(id).sheet.time > scene.read('clock'));
  const byTurns = ({ dueIn, ...effect }: Effect): Effect => ({
    ...effect,
    lastTurn: { round: first + (dueIn ?? 1) - 1, stage: 0 },
  });
  revise(
    scene,
    id,
    () => false,
    (effect) => (effect.dueIn ? byTurns(effect) : effect),
  );
}

/** For one who is out of the fight, with `round` the next that they will be charged. */
export function countByClock<R extends Ruleset>(scene: Scene<R>, id: number, round: number): void {
  const byClock = ({ lastTurn, ...effect }: Effect): Effect => ({
    ...effect,
    dueIn: (lastTurn?.round ?? round) - round + 1,
  });
  revise(
    scene,
    id,
    ({ lastTurn }) => lastTurn !== undefined && lastTurn.round < round,
    (effect) => (effect.lastTurn ? byClock(effect) : effect),
  );
}

/** Lapses the conditions whose last turn is over. Returns the ids of the members whom it looked at. */
export function endTurnConditions<R extends Ruleset>(scene: Scene<R>, fight: Fight, roundIsOver = false): number[] {
  const awaited = awaitedIn(fight);
  const timed = fight.members.filter((member) => member.timed);
  for (const member of timed)
    revise(scene, member.id, ({ lastTurn }) => {
      if (!lastTurn || lastTurn.round > fight.round) return false;
      const stage = Math.max(lastTurn.stage, member.from);
      return (
        roundIsOver ||
        awaited.length === 0 ||
        fight.stage > stage ||
        (fight.stage === stage && !awaited.includes(member))
      );
    });
  return timed.map(({ id }) => id);
}

/** What the rules gave for a round goes without a word, since its line said when it would. */
export function endRoundEffects<R extends Ruleset>(scene: Scene<R>, round: number): void {
  for (const who of scene.everyone()) {
    const effects = who.sheet.effects.filter(({ lastRound = Infinity }) => lastRound > round);
    if (effects.length < who.sheet.effects.length) scene.put({ ...who, sheet: { ...who.sheet, effects } });
  }
}

export function endFightConditions<R extends Ruleset>(scene: Scene<R>): void {
  for (const { id, sheet } of scene.everyone())
    if (sheet.effects.some(({ forFight }) => forFight)) revise(scene, id, ({ forFight }) => forFight === true);
}
