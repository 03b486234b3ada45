import { act, rejoined } from '#rules/acting';
import { effectOfKind, withEffect } from '#rules/effects';
import type { ResultOf } from '#rules/mechanics';
import { awaitedIn, type Fight, type Member, MISSES_BEFORE_AWAY, movedOn, stageOf } from '#rules/order-of-play';
import type { Intent, Scene } from '#rules/scene';
import { CHARACTER_LIMIT, idsOf, isNpc, type Ruleset } from '#rules/state';
import { Refusal } from '#text';
import { countByClock, endTurnConditions, firstUnpaidRound, hasTimedCondition } from './conditions.ts';

export function requireFight(scene: Scene): Fight {
  const fight = scene.read('fight');
  if (!fight) throw new Refusal('There is no fight. The GM starts one with /fight start.');
  return fight;
}

export function memberOf(scene: Scene, id: number): Member | undefined {
  return scene.read('fight')?.members.find((member) => member.id === id);
}

export function changeMember(scene: Scene, id: number, changes: Partial<Member>): void {
  const fight = requireFight(scene);
  const members = fight.members.map((one) => (one.id === id ? { ...one, ...changes } : one));
  scene.write({ fight: { ...fight, members } });
}

export function requireWithinRound(scene: Scene, rounds = 1): void {
  const advice = 'Leave out the span, or have the GM use /fight end first.';
  if (rounds > 1 && scene.read('fight')) throw new Refusal(`In a fight, time passes one round at a time. ${advice}`);
}

export function statusOf({ mechanics }: Scene, sheet: Ruleset['sheet']): Member['status'] {
  if (mechanics.fight.pending?.has(sheet)) return 'pending';
  return mechanics.health(sheet) === 'down' ? 'down' : 'up';
}

function bindPending(scene: Scene, id: number): void {
  const who = scene.character(id);
  const { pending } = scene.mechanics.fight;
  if (pending) scene.apply(who, pending.bind(who.sheet));
}

const ONE_TURN_LOST = 'One turn lost';

/** Applies a `lost-turn` effect from an injury. The member loses the turn, but may still use an action to defend. */
export function forfeitTurn(scene: Scene, fight: Fight, member: Member): Member {
  const who = scene.character(member.id);
  const loss = effectOfKind(who.sheet, 'lost-turn');
  if (!loss || loss.lastRound !== undefined) return member;

  const isUnbegun = member.extraTurns === undefined ? !member.acted : member.extraTurns > 0 || member.actions > 0;
  const isUnused = member.lostTurn ? awaitedIn(fight).length > 0 : member.done === undefined && isUnbegun;
  if (fight.stage > member.from || !isUnused) return member;
  const isEnforced = scene.mechanics.fight.enforcesLostTurns?.(scene.read('settings'));
  // Several injuries cost one turn between them.
  const hasLostOne = who.sheet.effects.some(({ name }) => name === ONE_TURN_LOST);
  if (isEnforced && (member.extraTurns || hasLostOne)) {
    const others = who.sheet.effects.filter((effect) => effect !== loss);
    const effects = withEffect(others, { name: ONE_TURN_LOST, forFight: true, lastRound: fight.round });
    scene.put({ ...who, sheet: { ...who.sheet, effects } });
    return hasLostOne ? member : { ...member, extraTurns: (member.extraTurns ?? 0) - 1 };
  }
  const effects = withEffect(who.sheet.effects, { ...loss, lastRound: fight.round });
  scene.put({ ...who, sheet: { ...who.sheet, effects } });
  return isEnforced ? { ...member, done: member.from, lostTurn: true } : member;
}

/** An extra turn that was taken ahead of the member's side leaves their usual turn where it was. */
function nextTurnOf(scene: Scene, member: Member): Member {
  const who = scene.character(member.id);
  scene.put({ ...who, sheet: scene.mechanics.fight.beginExtraTurn?.(who.sheet) ?? who.sheet });
  const extraTurns = Math.max(0, (member.extraTurns ?? 0) - 1);
  const unbegun = { done: undefined, lostTurn: undefined, hasDrawn: undefined };
  return { ...member, from: member.to, actions: 1, extraTurns, ...unbegun };
}

/** Gives a member of a side one more turn, at once. */
export function grantTurn(scene: Scene, id: number): void {
  const { stage } = requireFight(scene);
  const member = memberOf(scene, id);
  if (!member) return;
  const hasTurnToCome = member.actions > 0 && member.done === undefined && member.to >= stage;
  if (hasTurnToCome) changeMember(scene, id, { from: stage, extraTurns: (member.extraTurns ?? 0) + 1 });
  else changeMember(scene, id, nextTurnOf(scene, { ...member, to: stage, extraTurns: 1 }));
}

/** Updates these members' status from their sheets. Removes any member who is deleted or away. */
export function refresh(scene: Scene, ids: readonly number[]): void {
  for (const id of ids) if (scene.find(id)?.away && memberOf(scene, id)) leave(scene, id);
  const fight = requireFight(scene);
  const members = fight.members.flatMap((member) => {
    if (!ids.includes(member.id)) return member;
    const who = scene.find(member.id);
    if (!who) return [];
    const status = statusOf(scene, who.sheet);
    const left = forfeitTurn(scene, fight, member);
    return {
      ...(left.extraTurns && left.actions <= 0 ? nextTurnOf(scene, left) : left),
      status,
      timed: hasTimedCondition(who.sheet) || undefined,
      fell: status === 'down' ? (member.fell ?? fight.round) : undefined,
    };
  });
  scene.write({ fight: { ...fight, members } });
}

/** Removes a character from the fight and clears their fight-only state. No upkeep is charged. */
export function leave(scene: Scene, id: number): void {
  bindPending(scene, id);
  const who = scene.character(id);
  const { sheet } = scene.mechanics.fight.endRound(who.sheet, 0, scene.inputsFor(who));
  scene.put({ ...who, position: undefined, sheet });
  const fight = requireFight(scene);
  countByClock(scene, id, firstUnpaidRound(scene, who.sheet, fight.round));
  const acted = fight.members.filter((one) => one.id === id && one.acted);
  const left = [...(fight.left ?? []).filter((one) => one.id !== id), ...acted].slice(-CHARACTER_LIMIT);
  const members = fight.members.filter((one) => one.id !== id);
  scene.write({ fight: { ...fight, members, left: left.length > 0 ? left : undefined } });
}

export function endStage(scene: Scene): void {
  refresh(scene, scene.changedMembers());
  const pending = idsOf(requireFight(scene).members.filter(({ status }) => status === 'pending'));
  for (const id of pending) bindPending(scene, id);
  refresh(scene, pending);
}

/** Runs after every action, and begins the next stage once nobody is awaited. */
export function startNextStageIfDue(scene: Scene): void {
  const changed = scene.changedMembers();
  if (changed.length === 0 && !(scene.fightChanged && scene.read('fight'))) return;
  refresh(scene, changed);
  if (awaitedIn(requireFight(scene)).length === 0) {
    endStage(scene);
    scene.write({ fight: movedOn(requireFight(scene)) });
  }
  const timed = endTurnConditions(scene, requireFight(scene));
  if (timed.length > 0) refresh(scene, timed);
}

/** A member who is named passes one turn. With no `ids`, everyone who is awaited passes the whole stage. */
export function pass(scene: Scene, ids?: readonly number[]): void {
  const fight = requireFight(scene);
  const passing = awaitedIn(fight).filter(({ id }) => ids?.includes(id) ?? true);
  const members = fight.members.map((member) => {
    if (!passing.includes(member)) return member;
    const hasAnotherTurn = member.extraTurns && (ids || member.to > fight.stage);
    return hasAnotherTurn ? nextTurnOf(scene, member) : { ...member, done: fight.stage, freeIn: undefined };
  });
  scene.write({ fight: { ...fight, members } });
}

/**
 * Passes every turn until the fight reaches `turn`. A replay needs this if a correction has given a character an extra
 * turn, because no action was ever recorded for that turn.
 */
export function skipToTurn(scene: Scene, turn: string | undefined): void {
  const wanted = stageOf(requireFight(scene), turn) ?? 0;
  while (requireFight(scene).stage < wanted && awaitedIn(requireFight(scene)).length > 0) {
    pass(scene);
    startNextStageIfDue(scene);
  }
}

/** Records whether the player or the bot took the turn. After too many missed rounds, the character is marked away. */
export function noteTurn(scene: Scene, id: number, byBot: boolean | undefined, entry?: number): void {
  const who = scene.character(id);
  if (isNpc(who)) return;
  const wasAbsent = memberOf(scene, id)?.absent;
  if (byBot || wasAbsent) changeMember(scene, id, { absent: byBot || undefined });
  let missed = byBot ? (who.missed ?? 0) : 0;
  // Several turns in one round count as one miss.
  if (byBot && !wasAbsent) missed++;
  const away = missed >= MISSES_BEFORE_AWAY;
  const lastTurn = entry ?? who.lastTurn;
  scene.put({ ...who, away: who.away || away, missed: away ? undefined : missed || undefined, lastTurn });
}

/** Runs `act` and spends the actors' turn. Actors who are not awaited are dropped, unless the GM set `anyway`. */
export function takeTurn(scene: Scene, intent: Intent, act: () => void): void {
  const { turn, anyway, missed, entry } = intent;
  if (!scene.read('fight')) {
    act();
    return;
  }
  skipToTurn(scene, turn);
  const fight = requireFight(scene);
  const awaited = idsOf(awaitedIn(fight));
  const early = anyway ? [] : scene.actors.filter(({ id }) => !awaited.includes(id));
  if (early.length === scene.actors.length) throw new Refusal('It is not their turn. /status shows who is awaited.');
  scene.leaveOut(early);
  act();
  for (const { id, sheet } of scene.actors) {
    const member = memberOf(scene, id);
    if (!member) continue;
    noteTurn(scene, id, missed, entry);
    const { actions, open, isNextFree } = scene.mechanics.fight.afterAction(sheet, member.actions);
    changeMember(scene, id, {
      actions: member.freeIn === fight.stage ? member.actions : actions,
      freeIn: isNextFree ? fight.stage : undefined,
      acted: true,
      done: !open && awaited.includes(id) ? fight.stage : member.done,
    });
  }
}

type SheetRule<R extends Ruleset> = (sheet: R['sheet']) => ResultOf<R>;

/** In a fight, `/recover` uses the character's action and passes no time. */
export function standDown<R extends Ruleset>(scene: Scene<R>, rounds: number | undefined, rule: SheetRule<R>): void {
  requireWithinRound(scene, rounds);
  const who = rejoined(scene);
  act(scene, who, rule(who.sheet));
}

/** Makes the bot wait for this character's turns again, such as when the character gets a new player. */
export function endAbsence(scene: Scene, id: number): void {
  const member = memberOf(scene, id);
  // In a game of phases, the bot may have passed the rest of the round for them.
  if (member?.absent)
    changeMember(scene, id, { absent: undefined, to: member.side ? member.to : requireFight(scene).stages.length - 1 });
}
