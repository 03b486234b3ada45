import { type Fight, type Member, movedOn } from '#rules/order-of-play';
import type { Scene } from '#rules/scene';
import { type Character, idsOf, isNpc, type Ruleset } from '#rules/state';
import * as conditions from './conditions.ts';
import { endStage, forfeitTurn, refresh, requireFight, statusOf } from './turns.ts';

function placed(scene: Scene, fight: Fight, { id, side, fell, actions: owed }: Member, late?: boolean): Member {
  const { round, stages } = fight;
  if (side) conditions.countByTurns(scene, id, round);
  const who = scene.character(id);
  const downFor = fell === undefined ? undefined : round - fell;
  const at = { stages, side, downFor, late };
  const { from, to, actions, ...result } = scene.mechanics.fight.startRound(who.sheet, at, scene.inputsFor(who));
  scene.apply(who, result);
  const left = Math.max(0, actions + Math.min(0, owed));
  const extraTurns = scene.mechanics.fight.extraTurns?.(fight, side);
  const status = statusOf(scene, result.sheet);
  const timed = conditions.hasTimedCondition(result.sheet) || undefined;
  return forfeitTurn(scene, fight, { id, side, from, to, actions: left, extraTurns, status, timed, fell });
}

export function newMember(scene: Scene, { id, sheet }: Character, side?: string): Member {
  return { id, side, from: 0, to: 0, actions: 0, status: statusOf(scene, sheet) };
}

/** Starts the next round. If `first` is given, that stage goes first for this round only. */
export function startRound(scene: Scene, last: Fight, first?: string): void {
  const stages = first ? [first, ...last.usual.filter((stage) => stage !== first)] : last.usual;
  const fight = { ...last, round: last.round + 1, stages, stage: 0, left: undefined };
  scene.write({ fight: movedOn({ ...fight, members: fight.members.map((member) => placed(scene, fight, member)) }) });
}

/** Adds a character to the round. If their side or phase has already had its turn, they act at once. */
export function join(scene: Scene, who: Character, side?: string): void {
  const fight = requireFight(scene);
  const member = placed(scene, fight, newMember(scene, who, side), true);
  const from = Math.max(fight.stage, member.from);
  const earlier = fight.left?.find(({ id }) => id === who.id);
  // Leaving and rejoining does not restore a character's actions. In a game with sides, they rejoin with none.
  const actions = side ? 0 : (earlier?.actions ?? 0);
  const spent = earlier && { acted: true, done: earlier.done, extraTurns: undefined, actions };
  const members = [...fight.members, { ...member, ...spent, from, to: Math.max(from, member.to) }];
  scene.write({ fight: { ...fight, apart: fight.apart?.filter((id) => id !== who.id), members } });
}

/** Ends the round. One round of game time passes for every character who is present. */
export function endRound(scene: Scene): void {
  endStage(scene);
  conditions.endTurnConditions(scene, requireFight(scene), true);
  const { mechanics } = scene;
  const { round, members, apart } = requireFight(scene);
  // Round 0 is the surprise round, which takes no time.
  const clock = scene.read('clock') + (round > 0 ? mechanics.roundSeconds : 0);
  for (const who of scene.everyone().filter(({ id, away }) => !away && !apart?.includes(id))) {
    const rounds = Math.max(0, clock - who.sheet.time) / mechanics.roundSeconds;
    const isMember = members.some(({ id }) => id === who.id);
    const charge = isMember ? mechanics.fight.endRound : mechanics.advance;
    const charged = charge(who.sheet, rounds, scene.inputsFor(who));
    scene.apply(who, charged);
    if (isMember && mechanics.fight.asRoundEnds)
      scene.apply(who, mechanics.fight.asRoundEnds(charged.sheet, scene.read('settings')));
  }
  conditions.endRoundEffects(scene, round);
  scene.write({ clock });
  refresh(scene, idsOf(members));
}

export function nextRound(scene: Scene): void {
  endRound(scene);
  (scene.mechanics.beginRound ?? startRound)(scene, requireFight(scene));
}

export function endFight(scene: Scene): void {
  endRound(scene);
  conditions.endFightConditions(scene);
  const { members, round } = requireFight(scene);
  for (const { id } of members) conditions.countByClock(scene, id, round + 1);
  const isDown = (sheet: Ruleset['sheet']): boolean => scene.mechanics.health(sheet) === 'down';
  for (const who of members.map(({ id }) => scene.character(id))) {
    const ended = scene.mechanics.fight.endFight?.(who.sheet, scene.inputsFor(who)) ?? { sheet: who.sheet, events: [] };
    const cameRound = (isNpc(who) && isDown(who.sheet) && !isDown(ended.sheet)) || undefined;
    scene.apply({ ...who, lastTurn: undefined, missed: undefined, position: undefined, cameRound }, ended);
  }
  scene.write({ fight: null });
}
