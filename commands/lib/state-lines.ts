import type { Ruleset } from '#rules/state';
import type { ActionView, Change, Known, View } from '#table';
import { bold } from '#text/markup';
import { duration, firstOf, listOfNames } from './phrases.ts';
import { byHealth, groupedNames, stageTitle } from './turn-cards.ts';

const POWERS_LISTED = 4;

/**
 * Where the character now stands, and what falls due next. A journalled card names no power's target, since
 * /forget-me could not find the name in another character's entries.
 */
export function stateLines<R extends Ruleset>(
  { system, settings, fight }: View<R>,
  sheet: R['sheet'],
  before?: R['sheet'],
  on: (target: number | undefined) => string = () => '',
): string[] {
  return [
    ...system.wording.condition(sheet, before),
    ...firstOf(system.wording.upcoming(sheet, { settings, fight }, on), POWERS_LISTED),
    ...firstOf(system.wording.effects(sheet), POWERS_LISTED),
  ];
}

/** Only the lines of that which are new, and its warnings. */
export function changedStateLines<R extends Ruleset>(view: View<R>, { character, before }: Change<R>): string[] {
  const old = stateLines(view, before);
  return stateLines(view, character.sheet, before).filter((line) => !old.includes(line) || line.startsWith('⚠'));
}

/** Words a target by name, for a reader who knows them. */
export function onWhom({ known }: View): (target: number | undefined) => string {
  return (target) => known.flatMap(({ id, name }) => (id === target ? ` on ${name}` : [])).join();
}

/** What happened to a character and where that leaves them, as one block that no page break divides. */
export function changeBlock<R extends Ruleset>(view: View<R>, { character, before, events }: Change<R>): string[] {
  return [
    [bold(character.name), ...view.system.wording.narrate(events), ...stateLines(view, character.sheet, before)].join(
      '\n',
    ),
  ];
}

/** More has changed than a clock or a countdown. */
export function isNews<R extends Ruleset>(
  { system: { wording } }: View<R>,
  { character, before, events }: Change<R>,
): boolean {
  return events.length > 0 || wording.condition(character.sheet).join() !== wording.condition(before).join();
}

export function eventsOf<R extends Ruleset>(changes: readonly Change<R>[]): R['seenEvent'][] {
  return changes.flatMap(({ character, events }) => events.map((event) => ({ character: character.name, ...event })));
}

/** The round of the fight in which an action was played. Outside a fight, nobody counts rounds. */
export function roundPlayed(view: View & { before?: View }): string | undefined {
  const { fight } = view.before ?? view;
  return fight && (fight.round > 0 ? `Round ${fight.round}` : stageTitle(fight));
}

/** For `/recap`: how it left those whom it harmed or healed. */
export function whoWasHurt({ known, before, changes, targets, system }: ActionView): string | undefined {
  const harmed = changes
    .filter(({ events }) => events.some(system.mechanics.harms))
    .map(({ character }) => character.id);
  const concerned = [...changes.map(({ character }) => character), ...targets].map(({ id }) => id);
  const hasChanged = ({ id, health }: Known): boolean =>
    before.known.some((old) => old.id === id && old.health !== health);
  const told = known.filter((one) => harmed.includes(one.id) || (concerned.includes(one.id) && hasChanged(one)));
  return healthSentences(told) || undefined;
}

export function healthSentences(all: readonly Known[]): string {
  return byHealth(all)
    .map(
      ({ alike, health }) =>
        `${alike.length > 2 ? groupedNames(alike) : listOfNames(alike.map(({ name }) => name))} ${alike.length > 1 ? 'are' : 'is'} ${bold(health)}.`,
    )
    .join(' ');
}

export function timeSpent({ system, own }: View & { own: Change }): string {
  const { roundSeconds } = system.mechanics;
  return duration((own.character.sheet.time - own.before.time) / roundSeconds, roundSeconds);
}
