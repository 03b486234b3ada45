import { inPlayFirst } from '#commands/lib/suggestions';
import { actingFor, awaitedOf } from '#commands/lib/turn-checks';
import { isInFight } from '#rules/order-of-play';
import { type Character, idsOf, isNpc, type Ruleset } from '#rules/state';
import { actors, type Caller, namedOrCurrentCharacter, namesActor, playable, putFirst } from '#table';
import { groupWith } from '#text';
import type { PanelState } from './panel.ts';

/** The characters whom the panel is for. A GM who has none in play gets nobody. */
export function whoActs<R extends Ruleset>(caller: Caller<R>): Character<R>[] {
  const awaited = awaitedOf(caller);
  const [first] = namesActor(caller) ? [] : awaited;
  if (first) return actors(actingFor(caller, groupWith(awaited, first)));
  const current = namedOrCurrentCharacter(caller);
  const { fight } = caller.view;
  const isOffstage = current && fight && isNpc(current) && !isInFight(fight, current.id);
  if (namesActor(caller) || (current && !isOffstage)) return actors(caller);
  const own = playable(caller).find(({ owner }) => owner === caller.userId);
  if (own) return [own];
  return caller.isGm && caller.view.known.length > 0 ? [] : actors(caller);
}

/** The other characters whom the user could act as, with the awaited first. */
export function otherActors({ caller, acting: [who, another] }: PanelState): Character[] {
  const { view } = caller;
  const awaited = idsOf(awaitedOf(caller));
  const isInPlay = (id: number): boolean => !view.fight || view.fight.apart?.includes(id) || isInFight(view.fight, id);
  const others = inPlayFirst(view, playable(caller)).filter(({ id }) => isInPlay(id) && (another || id !== who?.id));
  return putFirst(others, ({ id }) => awaited.includes(id));
}
