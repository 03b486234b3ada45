import { type Block, blockLines, layoutOf, unbroken } from '#commands/lib/blocks';
import { CATCH_UP, END_ROUND, gmUndoButton, ONE_MINUTE, reactionButtons, SYNC } from '#commands/lib/buttons';
import { aidFor } from '#commands/lib/dying';
import { duration, listOfNames } from '#commands/lib/phrases';
import { blockOf, eventsOf, healthOf, whoWasHurt } from '#commands/lib/state-lines';
import { isInFight } from '#rules/order-of-play';
import { type ActionView, type CardContext, type Change, type Content, sections } from '#table';
import { bold, listNames } from '#text';

/** The changes of the characters to whom anything happened, apart from time passing. */
function newsIn({ changes, system: { wording } }: ActionView): Change[] {
  const isDifferent = ({ character, before }: Change): boolean =>
    wording.condition(character.sheet).join() !== wording.condition(before).join();
  return changes.filter((change) => change.events.length > 0 || isDifferent(change));
}

function blocksOf(view: ActionView): Block[] {
  return newsIn(view).map((change) => blockOf(view, change, view.system.wording.narrate(change.events)));
}

export function newsBlocks(view: ActionView): string[][] {
  return blocksOf(view).map(unbroken);
}

/** One line for each player's character who has just died, or who is dying and needs help. */
function alerts(view: ActionView): string[] {
  const { system, fight, before } = view;
  const isFightOver = before.fight !== undefined && !fight;
  const news = newsIn(view);
  return view.known.flatMap((who) => {
    const change = view.changes.find(({ character }) => character.id === who.id);
    if (!who.sheet || !(isFightOver || (change && news.includes(change)))) return [];
    const health = healthOf(view, who);
    if (health === 'dead' && change && !system.mechanics.isDead(change.before)) return bold(`${who.name} has died.`);
    if (health !== 'dying' || fight) return [];
    return `⚠ ${bold(`${who.name} is dying`)}, and needs ${aidFor(view, who.sheet)}.`;
  });
}

function isNewRound({ fight, before }: ActionView): boolean {
  return fight !== undefined && fight.round !== before.fight?.round;
}

function newsCard(view: ActionView, title: string, lines: string[]): Content {
  const changed = newsIn(view);
  const tone = changed.some(({ events }) => events.some(view.system.mechanics.harms)) ? 'harm' : 'info';
  const subject = isNewRound(view) ? `the start of round ${view.fight?.round}` : undefined;
  // A player hears of a choice that the bot made for them, while they can still choose otherwise.
  const overruling = view.reactions.filter(({ could }) => could === 'overrule').map(({ characterId }) => characterId);
  const pings = view.characters.flatMap(({ id, owner }) => (owner && overruling.includes(id) ? owner : []));
  return { pings, card: { title, tone, lines, subject, outcome: whoWasHurt(view) }, events: eventsOf(changed) };
}

export function roundCard(view: ActionView, telling: CardContext, title: string, lead: string[] = []): Content {
  const reactions = view.reactions.filter((one) => one.could !== 'improve' || one.beforeActing || one.kind === 'rest');
  const blocks = blocksOf(view);
  const opening = isNewRound(view) ? view.system.wording.round?.(view, view.before.fight ?? null) : undefined;
  const { lines = [], buttons = [] } = opening ?? {};
  return {
    ...newsCard(view, title, sections(alerts(view), [...lead, ...lines], ...blocks.map(blockLines))),
    layout: layoutOf(blocks, blocks.length),
    buttons: [...reactionButtons({ ...view, reactions }, telling), ...buttons, gmUndoButton(telling.entry)],
  };
}

/** The card for those who join or leave a fight. */
export function movedCard(view: ActionView, telling: CardContext, verb: 'join' | 'leave'): Content | undefined {
  const [from, to] = verb === 'join' ? [view.before, view] : [view, view.before];
  const moved = to.fight?.members.filter(({ id }) => !isInFight(from.fight, id)) ?? [];
  if (moved.length === 0) return undefined;
  return roundCard(view, telling, `${listOfNames(moved)} ${verb}${moved.length > 1 ? '' : 's'} the fight`);
}

export function timeCard(view: ActionView, telling: CardContext, title: string): Content {
  const { clock, characters } = view;
  const { roundSeconds } = view.system.mechanics;
  const news = newsBlocks(view);
  const leads = characters
    .filter(({ away, sheet }) => !away && sheet.time - clock >= 60)
    .map(({ name, sheet }) => ({ name: `${name} by ${duration((sheet.time - clock) / roundSeconds, roundSeconds)}` }));
  const lines = sections(
    alerts(view),
    ...(news.length > 0 ? news : [['No sheet has changed.']]),
    leads.length > 0 ? [`Already further on in game time: ${listNames(leads)}.`] : [],
  );
  const reactions = view.reactions.filter(({ could }) => ['remedy', 'rescue', 'overrule'].includes(could));
  const onward = [END_ROUND, ONE_MINUTE, ...(leads.length > 0 ? [CATCH_UP, SYNC] : [])];
  const buttons = [...reactionButtons({ ...view, reactions }, telling), ...onward, gmUndoButton(telling.entry)];
  return { ...newsCard(view, title, lines), buttons };
}
