// A character is awaited in a fight, or the round waits for the GM to end it.

import { groupedNames, turnButtons } from '#commands/lib/turn-cards';
import { awaitedIn, turnOf } from '#rules/order-of-play';
import { isHidden, isNpc } from '#rules/state';
import type { Decision, DecisionKind, FightView, Shown } from '#table';
import { bold } from '#text';

const TURN_TAKEN = 'A player’s command changed whose turn it was. /act shows what waits for you now.';

function namesIn({ members }: FightView, decisions: readonly Shown[]): string {
  return groupedNames(members.filter(({ id }) => decisions.some(({ characterId }) => characterId === id)));
}

function lineFor(fight: FightView, decisions: readonly Shown[], isPublic: boolean): string {
  const mine = isPublic ? [] : decisions.filter(({ isMine }) => isMine);
  const isPlayedOut = decisions.every(({ characterId }) => characterId === undefined);
  if (isPlayedOut && mine.length > 0) return bold('The round is played out, and waits for you to end it.');
  if (isPlayedOut) return `Waiting for ${bold('the GM to end the round')}.`;
  const theirs = decisions.filter((one) => !mine.includes(one));
  const others = namesIn(fight, theirs);
  // Players do not know the names of hidden NPCs.
  if (mine.length === 0) return `Waiting for ${bold(others || 'the GM')}.`;
  return `${bold(`It is your turn, as ${namesIn(fight, mine)}.`)}${others && ` Also waiting for ${others}.`}`;
}

export const turn: DecisionKind = {
  name: 'turn',
  find({ state: { fight, characters }, listed, number }) {
    if (!fight) return [];
    const turn = turnOf(fight);
    const decision = (owner: string | null, characterId?: number, secret?: true): Decision => {
      const key = `turn ${turn} ${characterId}`;
      const entry = listed.find((one) => one.key === key)?.entry ?? number;
      return { kind: 'turn', key, entry, turn, owner, characterId, secret };
    };
    const ids = awaitedIn(fight).map(({ id }) => id);
    if (ids.length === 0) return [decision(null)];
    const awaited = characters.filter(({ id }) => ids.includes(id));
    const shown = awaited.filter((one) => !isHidden(one));
    // While players see only their own characters awaited, a ping for the GM would reveal a hidden NPC.
    const wouldReveal = shown.length > 0 && !shown.some(isNpc);
    return awaited.map((one) => decision(one.owner, one.id, (wouldReveal && isHidden(one)) || undefined));
  },
  describe(decisions, { view: { fight }, isPublic, isGm }) {
    if (!fight) return { lines: [], buttons: [] };
    const mayAct = decisions.some(({ maySettle }) => maySettle);
    const buttons = turnButtons(fight).filter(({ gmOnly }) => mayAct && (!gmOnly || isGm || isPublic));
    return { lines: [lineFor(fight, decisions, isPublic)], buttons };
  },
  // The card of whatever moves a fight on says whose turn it now is. Only a GM, who is not pinged, needs more.
  ended: ({ owner }, { isByOwner }) => (owner === null && !isByOwner ? TURN_TAKEN : undefined),
};
