import { type Character, idsOf, isNpc, type Ruleset } from '#rules/state';
import { type About, type ActionView, type Change, type Known, putFirst, type View } from '#table';
import { bold } from '#text';
import type { Block } from './blocks.ts';
import { duration, firstOf, listOfNames, withoutBar } from './phrases.ts';
import { groupedNames } from './turn-cards.ts';

type Sheet = Ruleset['sheet'];
/** Gives text such as ` on Teo`, which names a power's target. */
type OnWhom = (target: number | undefined) => string;

const POWERS_LISTED = 4;

/** Leave `on` out for a stored card, because /forget-me could not erase the target's name there. */
export function stateLines(view: View, sheet: Sheet, before?: Sheet, on: OnWhom = () => ''): string[] {
  const { condition, upcoming, effects } = view.system.wording;
  const powers = upcoming(sheet, { settings: view.settings, fight: view.fight }, on);
  return [...condition(sheet, before), ...firstOf(powers, POWERS_LISTED), ...firstOf(effects(sheet), POWERS_LISTED)];
}

/** A character's part of a card: the story, and the lines of their state that are new or are warnings. */
export function blockOf(view: View, { character, before }: Change, story: string[] = []): Block {
  const old = stateLines(view, before);
  const state = stateLines(view, character.sheet, before).filter((line) => !old.includes(line) || line.startsWith('⚠'));
  return { name: character.name, story, state };
}

/** The text is empty if the reader does not know the target. */
export function onWhom({ known }: View): OnWhom {
  return (target) => known.flatMap(({ id, name }) => (id === target ? ` on ${name}` : [])).join();
}

export function eventsOf<R extends Ruleset>(changes: readonly Change<R>[]): R['seenEvent'][] {
  return changes.flatMap(({ character, events }) => events.map((event) => ({ character: character.name, ...event })));
}

/** The health of the characters whom an action harmed or healed, for `/recap`. */
export function whoWasHurt(view: ActionView): string | undefined {
  const { known, before, changes, targets, system } = view;
  const harmed = changes.flatMap(({ character, events }) => (events.some(system.mechanics.harms) ? character.id : []));
  const concerned = idsOf([...changes.map(({ character }) => character), ...targets]);
  const hasChanged = ({ id, health }: Known): boolean =>
    before.known.some((old) => old.id === id && old.health !== health);
  const told = known.filter((one) => harmed.includes(one.id) || (concerned.includes(one.id) && hasChanged(one)));
  return healthSentences(view, told) || undefined;
}

/** A word for anyone's health. Of a player's character, it also tells death and dying. */
export function healthOf({ system: { mechanics }, settings, characters }: View, { id, health }: Known): string {
  const who = characters.find((one) => one.id === id && !isNpc(one));
  if (who && mechanics.isDead(who.sheet)) return 'dead';
  return who && mechanics.risksDeath?.(who, Infinity, true, settings) ? 'dying' : health;
}

export function healthSentences(view: View, all: readonly Known[]): string {
  const sentences = [...new Set(all.map((one) => healthOf(view, one)))].map((health) => {
    const alike = all.filter((one) => healthOf(view, one) === health);
    const names = alike.length > 2 ? groupedNames(alike) : listOfNames(alike);
    return `${names} ${alike.length > 1 ? 'are' : 'is'} ${bold(health)}.`;
  });
  return sentences.join(' ');
}

export function timeSpent({ system, own }: View & { own: Change }): string {
  const { roundSeconds } = system.mechanics;
  return duration((own.character.sheet.time - own.before.time) / roundSeconds, roundSeconds);
}

export function othersIn<R extends Ruleset>(view: ActionView<R>): Change<R>[] {
  const others = view.changes.filter(({ character, events }) => character.id !== view.actor?.id && events.length > 0);
  return putFirst(others, ({ character }) => view.actors.some(({ id }) => id === character.id));
}

export function narrate<R extends Ruleset>(view: ActionView<R>, events: readonly R['seenEvent'][]): string[] {
  const about: About = ({ target, attackers = [] }) => {
    if (attackers.length === 0) return view.targets.length > 1 ? onWhom(view)(target) : '';
    return ` from ${listOfNames(view.known.filter(({ id }) => attackers.includes(id)))}`;
  };
  return view.system.wording.narrate(events, about);
}

/** In a fight, a target who defends pays with an action. */
function costOfDefence({ fight, before, actors }: ActionView, { id }: Character): string[] {
  const actionsIn = (view: ActionView['fight']): number | undefined =>
    view?.members.find((one) => one.id === id)?.actions;
  const [then, now] = [actionsIn(before.fight), actionsIn(fight)];
  if (then === undefined || now === undefined || now >= then || actors.some((one) => one.id === id)) return [];
  if (now < 0) return ['Defending takes an action from their next round.'];
  return [`Defending takes ${fight?.bySides && now === 0 ? 'their turn in this round' : 'one of their actions'}.`];
}

export function otherBlocks(view: ActionView): Block[] {
  const isOnSeveral = view.actors.filter(({ sheet }) => sheet).length > 1 || view.targets.length > 1;
  return othersIn(view).map((other) => {
    const block = blockOf(view, other, [...narrate(view, other.events), ...costOfDefence(view, other.character)]);
    return isOnSeveral ? { ...block, state: block.state.map(withoutBar) } : block;
  });
}

/** Reports each change in a target's health. A hit on a single NPC reports its health even if unchanged. */
export function healthLines(view: ActionView, landed = false): string[] {
  const { targets, before, fight } = view;
  const isLoneNpcHit = ({ sheet }: Known): boolean => !sheet && landed && targets.length === 1;
  const hasChanged = (target: Known): boolean =>
    !before.known.some((old) => old.id === target.id && healthOf(before, old) === healthOf(view, target));
  const told = targets.filter((target) => isLoneNpcHit(target) || hasChanged(target));
  if (told.length === 0) return [];
  const fightsOn = told.some(({ id, health }) => health === 'down' && fight?.waiting.some((one) => one.id === id));
  return [`${healthSentences(view, told)}${fightsOn ? ' That counts from the end of this phase.' : ''}`];
}
