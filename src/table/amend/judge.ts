import { awaitedIn, turnOf } from '#rules/order-of-play';
import type { GameState } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import { type Caller, contentOf } from '#table/action/action';
import { actorsIn, TABLE_COMMANDS, valueInRole } from '#table/call';
import { button } from '#table/card/card';
import { isInAnotherPrivateThread, type OpenGame } from '#table/journal/open-game';
import { notifyGms } from '#table/post/notices';
import type { Known, System } from '#table/view/system';
import { type Reader, viewOf, viewOfAction } from '#table/view/view';
import { groupOf, type Named, Refusal } from '#text';
import { idsMadeBy, type Played } from './replay.ts';

/**
 * An entry that came after the amended one, and whose result the amendment changes. `was` and `now` are the old and new
 * titles of its card. `now` is missing if the rules now refuse the entry.
 */
export interface Difference {
  entry: EntryNumber;
  was: string;
  now?: string;
  /** Characters who could act at this point thanks to the amendment, but who would be skipped. */
  passesOver: Named[];
  /** The numbered NPCs that the entry made and that the replay names differently, such as Guard 3 becoming Guard 4. */
  renamed: Renaming[];
}

type Renaming = { id: number; was: string; now: string };

export type Upset = [old: Played, now: Played];

function stillStands({ mechanics }: System, old: Played, now: Played): boolean {
  if (old.report instanceof Refusal || now.report instanceof Refusal) return false;
  const verdicts = (events: typeof old.report.events): { text: string; hit: boolean }[] =>
    [...events].flatMap(([id, all]) => {
      const judged = all.filter((event) => mechanics.verdict(event));
      return judged.map((event) => ({ text: `${id} ${mechanics.verdict(event)}`, hit: mechanics.harms(event) }));
    });
  const unmatched = verdicts(old.report.events).map(({ text }) => text);
  for (const { text, hit } of verdicts(now.report.events)) {
    if (unmatched.includes(text)) unmatched.splice(unmatched.indexOf(text), 1);
    // A result that only the replay has is ignored, unless that result is a hit.
    else if (hit) return false;
  }
  return unmatched.length === 0;
}

/** A correction can revive a character and so give them a turn. Returns the ids of those who would miss that turn. */
function passedOver(old: Played, { before, report, replay: { call } }: Played): number[] {
  const awaited = ({ fight }: GameState): number[] => (fight ? awaitedIn(fight).map(({ id }) => id) : []);
  if (report instanceof Refusal || call.turn === undefined || !before.fight) return [];
  const newcomers = before.characters.filter(
    ({ id }) => awaited(before).includes(id) && !awaited(old.before).includes(id) && !actorsIn(call)?.includes(id),
  );
  const isLate = call.turn !== turnOf(before.fight);
  // A command that named no character was meant for the whole group, which now has one more member able to act.
  const isOfActingGroup = ({ name }: Named): boolean =>
    groupOf(name) !== undefined &&
    groupOf(name) === groupOf(report.actor.name) &&
    valueInRole(old.action.specs, call.options, 'actor') === undefined;
  return newcomers.filter((one) => isLate || isOfActingGroup(one)).map(({ id }) => id);
}

function renamedCopies(old: Played, now: Played): Renaming[] {
  if (old.report instanceof Refusal || now.report instanceof Refusal) return [];
  const madeIds = idsMadeBy(old.step);
  const made = old.report.state.characters.filter(({ id }) => madeIds.includes(id));
  const { characters } = now.report.state;
  return made.flatMap(({ id, name }) => {
    const copy = characters.find((one) => one.id === id);
    return copy && copy.name !== name ? { id, was: name, now: copy.name } : [];
  });
}

/** Whether the replay changed an entry enough that the GM should be told. */
export function isUpset({ system }: OpenGame, [old, now]: Upset, isCorrection: boolean | undefined): boolean {
  if (!stillStands(system, old, now) || renamedCopies(old, now).length > 0) return true;
  return isCorrection === true && passedOver(old, now).length > 0;
}

/**
 * The GM must confirm an amendment that changes later results. The exception is a player's reaction that changes only
 * hidden entries, because the wait would show the player that those entries exist.
 */
export function needsGmToConfirm({ isGm, call }: Caller, upsets: readonly Upset[]): boolean {
  return isGm ? upsets.length > 0 && !call.confirmed : upsets.some(([old]) => !old.step.cardEntry.hidden);
}

/** Describes the later entries whose results the amendment changes, leaving out any that the reader may not see. */
export function differencesFor(open: OpenGame, upsets: readonly Upset[], reader: Reader): Difference[] {
  const { system } = open;
  const titleOf = ({ action, report, step }: Played): string | undefined => {
    const view = report instanceof Refusal ? undefined : viewOfAction(system, report, reader);
    return view?.secret === false ? contentOf(action, view, step.origin.number)?.card.title : undefined;
  };
  return upsets.flatMap(([old, now]) => {
    if (reader !== 'gm' && isInAnotherPrivateThread(open, old.step.cardEntry)) return [];
    const was = titleOf(old);
    if (!was) return [];
    const knownIn = (state: GameState): Known[] => viewOf(system, state, reader).known;
    const passedIds = passedOver(old, now);
    const knownAfter = now.report instanceof Refusal ? [] : knownIn(now.report.state);
    return {
      entry: old.step.cardEntry.number,
      was,
      now: now.report instanceof Refusal ? undefined : (titleOf(now) ?? was),
      passesOver: knownIn(now.before).filter(({ id }) => passedIds.includes(id)),
      renamed: renamedCopies(old, now).filter(({ id }) => knownAfter.some((one) => one.id === id)),
    };
  });
}

const UPSETS_NAMED = 5;

/** Privately tells the GMs which hidden entries a player's reaction has changed. */
export function tellGmsOfUpsets({ context, game, number }: OpenGame, upsets: readonly Upset[]): void {
  if (upsets.length === 0) return;
  const fateOf = ({ report }: Played): string => (report instanceof Refusal ? 'dropped' : 'changed');
  const changes = upsets.slice(0, UPSETS_NAMED).map(([, now]) => `${fateOf(now)} entry ${now.step.cardEntry.number}`);
  const text = `A player’s reaction in entry ${number} ${changes.join(' and ')}${upsets.length > UPSETS_NAMED ? ' and more' : ''}, which only you can see. /log with entry:${number} shows how.`;
  const undo = button(`Undo (entry ${number})`, TABLE_COMMANDS.undo, { entry: number });
  notifyGms(context.sql, game, text, { ...undo, gmOnly: true, reuse: 'always' });
}
