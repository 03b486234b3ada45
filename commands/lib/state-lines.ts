import type { Ruleset } from '../../src/rules/state.ts';
import type { Change, View } from '../../src/table/index.ts';
import { bold } from '../../src/text/markup.ts';
import { formatSpan } from '../../src/text/span.ts';
import { duration, firstOf } from './phrases.ts';
import { stageTitle } from './turn-cards.ts';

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

/** Only the lines of that which are new. */
export function changedStateLines<R extends Ruleset>(view: View<R>, { character, before }: Change<R>): string[] {
  const old = stateLines(view, before);
  return stateLines(view, character.sheet, before).filter((line) => !old.includes(line));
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

/** Past this, a round's number means nothing to anyone. */
const ROUNDS_NUMBERED = 60;

export function isNumbered({ system }: View, time: number): boolean {
  return time / system.mechanics.roundSeconds < ROUNDS_NUMBERED;
}

/** The round that starts at this time, or the game time in words. */
export function moment(view: View, time: number): string {
  const round = time / view.system.mechanics.roundSeconds + 1;
  return isNumbered(view, time) ? `Round ${round}` : `${formatSpan(time - (time % 60))} into the game`;
}

/** When an action was played: in a fight's round, or between two times. */
export function roundsPlayed(view: View & { before?: View }, from: number, to: number = from): string {
  const { fight } = view.before ?? view;
  if (fight) return fight.round > 0 ? `Round ${fight.round}` : stageTitle(fight);
  const [first, last] = [from / view.system.mechanics.roundSeconds + 1, to / view.system.mechanics.roundSeconds];
  if (last >= ROUNDS_NUMBERED) return moment(view, to);
  return last > first ? `Rounds ${first}–${last}` : `Round ${first}`;
}

export function timeSpent({ system, own }: View & { own: Change }): string {
  const { roundSeconds } = system.mechanics;
  return duration((own.character.sheet.time - own.before.time) / roundSeconds, roundSeconds);
}
