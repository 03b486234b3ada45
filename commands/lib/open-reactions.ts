// The reactions that a user can still take. Those that save nobody wait for no one, so they are not open decisions.

import { differs } from '#rules/differs';
import { isNpc } from '#rules/state';
import { type Button, type GameContext, playable } from '#table';
import { reactionButton } from './buttons.ts';

const ENTRIES_WEIGHED = 30;

/**
 * Makes reaction buttons, other than those in `shown`. To save room, reactions that improve a roll are offered for only
 * one entry, the newest.
 */
export function openReactions(context: GameContext, shown: readonly Button[]): Button[] {
  const own = playable(context).filter((one) => one.owner === context.userId || isNpc(one));
  const ids = own.map(({ id }) => id);
  const numbers = own.length > 0 ? context.log.withinReactionTime(ids, ENTRIES_WEIGHED) : [];
  const all = numbers
    .flatMap((entry) => context.openReactions(entry).map((reaction) => ({ entry, ...reaction })))
    .filter(({ characterId, under }) => ids.includes(characterId) && !under)
    .filter(({ offered, could }) => offered || could === 'remedy' || could === 'overrule');
  const urgent = all.filter(({ could }) => could !== 'improve');
  const improvements = all.filter(({ could }) => could === 'improve');
  const newest = improvements.filter(({ entry }) => entry === improvements[0]?.entry);
  const buttons = [...urgent, ...newest].map(({ entry, ...reaction }) => {
    const name = own.length > 1 && own.find(({ id }) => id === reaction.characterId)?.name;
    const { realDice } = context.log.get(entry);
    return reactionButton(reaction, { entry, realDice }, name ? `${name}, entry ${entry}` : `entry ${entry}`);
  });
  return buttons.filter(({ call }) => shown.every((one) => differs(one.call, call)));
}
