import { COMMANDS } from '#commands/lib/declarations';
import { joined } from '#commands/lib/phrases';
import { groupedNames } from '#commands/lib/turn-cards';
import { conflictLineOf, isInFight, type RoundCard } from '#rules/order-of-play';
import { heldBy } from '#rules/torg/cards';
import { SIDES } from '#rules/torg/combat/fight-rules';
import type { Torg, TorgCharacter } from '#rules/torg/scene';
import { usesDeck } from '#rules/torg/settings';
import type { Sheet } from '#rules/torg/sheet';
import { button, type Caller, type Circumstances, type FightView, type Part } from '#table';
import { bold, capital, groupOf } from '#text';

function listCards(names: readonly string[]): string {
  const counted = (name: string): string => {
    const count = names.filter((one) => one === name).length;
    return count > 1 ? `${name} ×${count}` : name;
  };
  return [...new Set(names.toSorted())].map(counted).join(', ');
}

export function heldLines({ cards }: Sheet): string[] {
  if (!cards) return [];
  const hand = `Hand: ${listCards(cards.hand) || 'empty'}`;
  return cards.pool.length > 0 ? [hand, `Pool: ${listCards(cards.pool)}`] : [hand];
}

/** The lines that leave no mark on a sheet need a word of explanation. */
const MEANINGS: Record<string, string> = {
  flurry: 'two turns',
  setback: 'something goes wrong for them',
  'villains break': 'the hurt run, unless they hit',
  'heroes confused': 'no cards from pools',
  interaction: 'each success costs a pooled card',
};

function describeLine({ lines, interactions = [] }: RoundCard, side: string): string | undefined {
  const line = lines[side];
  if (!line) return undefined;
  const name = line === 'interaction' ? interactions.map(capital).join(' or ') : capital(line);
  const meaning = MEANINGS[line] ?? MEANINGS[`${side} ${line}`];
  return `${side} get ${bold(name)}${meaning ? ` (${meaning})` : ''}`;
}

function describeCard(card: RoundCard): string {
  const { first, approved, steps = '' } = card;
  return joined(
    `${capital(first)} first`,
    ...SIDES.map((side) => describeLine(card, side)),
    approved.length > 0 && `approved: ${approved.join(', ')}`,
    steps && (/^[a-d]+$/.test(steps) ? `steps ${steps.toUpperCase()}` : capital(steps)),
  );
}

/** Only the GM's view says who has hit, so only the GM is offered the villains' removal. */
function whoBreaks(now: FightView | undefined, last: FightView<Torg>): Part {
  const running = last.members.filter(({ id, side, owner, sheet, health, hasHit }) => {
    const isStillUp = now?.members.some((one) => one.id === id && one.health !== 'down');
    return side === 'villains' && !owner && sheet && !hasHit && health !== 'unhurt' && isStillUp;
  });
  if (conflictLineOf(last, 'villains') !== 'break' || running.length === 0) return { lines: [], buttons: [] };
  // `Guard 1, 2, 3` lets the option's limit hold many names.
  const names = running.map(({ name }, index) => {
    const group = groupOf(name);
    return group && group === groupOf(running[index - 1]?.name ?? '') ? name.slice(group.length + 1) : name;
  });
  const remove = button('Remove them', COMMANDS.fightRemove, { character: names.join(', ') }, { gmOnly: true });
  return { lines: [`By the last round’s Break, ${groupedNames(running)} would now run.`], buttons: [remove] };
}

/** With the deck off, the GM's own lines are told once, as the round begins. */
export function describeRound({ fight, settings }: Circumstances, last?: FightView<Torg> | null): Part {
  const { card } = fight ?? {};
  const { lines, buttons } = last ? whoBreaks(fight, last) : { lines: [], buttons: [] };
  if (card && usesDeck(settings)) return { lines: [describeCard(card), ...lines], buttons };
  if (!card || last === undefined) return { lines, buttons };
  const given = SIDES.flatMap((side) => describeLine(card, side) ?? []).map((line) => `The ${line}.`);
  const approved = card.approved.map((action) => `The approved action is ${action}.`);
  return { lines: [...given, ...approved, ...lines], buttons };
}

export function cardsInPanel({ view }: Caller<Torg>, who: TorgCharacter): Part {
  const label = who.sheet.cards?.poolingEarnedIn ? 'Cards (pool one)' : 'Cards';
  const open = button(label, COMMANDS.deckShow, {}, { call: { characterId: who.id }, reuse: 'always' });
  const roundsCard = isInFight(view.fight, who.id) ? describeRound(view).lines : [];
  return { lines: roundsCard, buttons: heldBy(who).length > 0 ? [open] : [] };
}
