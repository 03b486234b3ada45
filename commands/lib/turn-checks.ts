import { actsApart, isInFight } from '#rules/order-of-play';
import type { Intent } from '#rules/scene';
import { idsOf, isNpc, type Ruleset } from '#rules/state';
import { type Caller, type Known, namesActor, Question, requireGm, Stale, type View } from '#table';
import { groupOf, Refusal } from '#text';
import { COMMANDS } from './declarations.ts';
import { listOfNames } from './phrases.ts';
import { awaitedNames, groupedNames, stageTitle } from './turn-cards.ts';

type Ids = readonly number[];

/** A button remembers the turn for which it was made. A typed command means the current turn. */
export function turnMeant({ call, view }: Caller): string | undefined {
  return call.turn ?? view.fight?.turn;
}

export function requireCurrent({ view: { fight }, call: { turn } }: Caller): void {
  const stale = 'That button is stale: its turn is over, so nothing was done. Use the newest card, or the command.';
  if (turn !== undefined && turn !== fight?.turn) throw new Stale(stale);
}

/** The user's awaited characters. For a GM with none, returns the awaited NPCs. */
export function awaitedOf<R extends Ruleset>({ view, userId, isGm }: Caller<R>): Known<R>[] {
  const waiting = view.fight?.waiting ?? [];
  const own = waiting.filter(({ owner }) => owner === userId);
  return own.length === 0 && isGm ? waiting.filter(isNpc) : own;
}

export function actingFor<R extends Ruleset>(caller: Caller<R>, all: readonly { id: number }[]): Caller<R> {
  return { ...caller, call: { ...caller.call, characterId: all[0]?.id, characterIds: idsOf(all) } };
}

/** If the user names nobody, picks their character who has the turn. With `group`, it may pick a whole group. */
export function forAwaited<R extends Ruleset>(caller: Caller<R>, group: boolean): Caller<R> {
  const awaited = awaitedOf(caller);
  const [first, another] = awaited;
  if (!first || namesActor(caller)) return caller;
  const together = group && awaited.every(({ name }) => groupOf(name) && groupOf(name) === groupOf(first.name));
  return another && !together ? caller : actingFor(caller, awaited);
}

export function outOfTurn({ view }: Caller, ids: Ids): string | undefined {
  const { fight, known } = view;
  if (!fight || fight.waiting.some(({ id }) => ids.includes(id))) return undefined;
  const names = listOfNames(known.filter(({ id }) => ids.includes(id)));
  if (fight.members.some(({ id, lostTurn, health }) => ids.includes(id) && lostTurn && health !== 'down'))
    return `An injury has cost ${names} this round’s turn, so they can only Defend.`;
  if (fight.members.some(({ id }) => ids.includes(id)))
    return `It is not ${ids.length > 1 ? `the turn of ${names}` : `${names}’s turn`}. ${stageTitle(fight)}: waiting for ${awaitedNames(fight)}.`;
  return `There is a fight on, without ${names}. The GM can bring them in with /fight add, or use /fight end.`;
}

/** Refuses an automatic turn if every target has left the fight or is a downed NPC. */
function requireFoes({ view }: Caller, targetIds: Ids): void {
  const targets = view.known.filter(({ id }) => targetIds.includes(id));
  const isGone = (one: Known): boolean => (isNpc(one) && one.health === 'down') || !isInFight(view.fight, one.id);
  if (targets.length > 0 && targets.every(isGone))
    throw new Refusal(`It was aimed at ${groupedNames(targets)}, now down or out of the fight.`);
}

export function requireTurn(caller: Caller, { actorId, actorIds = [actorId], targetIds, anyway }: Intent): void {
  const { call, isGm, userId, view } = caller;
  requireCurrent(caller);
  if (caller.automatic) requireFoes(caller, targetIds);
  if (anyway) requireGm(userId, view.gms, 'allow an action out of turn');
  const reason = !anyway && outOfTurn(caller, actorIds);
  if (!reason) return;
  const members = view.fight?.members.filter(({ id }) => actorIds.includes(id)) ?? [];
  if (members.length > 0 && members.every(({ health }) => health === 'down'))
    throw new Refusal(`${groupedNames(members)} cannot act while down. /status shows who is awaited.`);
  const later = { label: 'On my turn', style: 'primary', call: { ...call, turn: undefined, later: true } } as const;
  const advice =
    call.command === COMMANDS.check.name ? 'This check takes a turn.' : '/check, /roll and /drop take no turn.';
  if (!isGm) throw new Question(`${reason} ${advice}`, members.length > 0 ? [later] : []);
  const allowed = { ...call, anyway: true };
  throw new Question(reason, [{ label: 'Go ahead', style: 'danger', call: allowed, watch: ['fight'] }]);
}

/** Removes the fight from the view if the action happens outside the fight. */
export function asSeenBy<R extends Ruleset>(view: View<R>, actorIds: Ids, targetIds?: Ids): View<R> {
  return actsApart(view.fight, actorIds, targetIds) ? { ...view, fight: undefined } : view;
}
