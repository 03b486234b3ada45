import { isNpc, type Ruleset } from '#rules/state';
import type { ActionView, Change, Known, View } from '#table';
import { bold } from '#text';
import type { Block } from './blocks.ts';
import { duration, firstOf, listOfNames } from './phrases.ts';
import { groupedNames } from './turn-cards.ts';

type Sheet = Ruleset['sheet'];
/** Gives text such as ` on Teo`, which names a power's target. */
type OnWhom = (target: number | undefined) => string;

const POWERS_LISTED = 4;

/**
 * Describes a character's condition, running powers and effects.
 * Leave `on` out for a stored card, because /forget-me could not erase the target's name there.
 */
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
  const concerned = [...changes.map(({ character }) => character), ...targets].map(({ id }) => id);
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
