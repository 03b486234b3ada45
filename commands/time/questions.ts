import { confirmation } from '#commands/lib/buttons';
import type { COMMANDS } from '#commands/lib/declarations';
import { deathWarnings, type Span } from '#commands/lib/dying';
import { duration } from '#commands/lib/phrases';
import { stateLines } from '#commands/lib/state-lines';
import { type Character, isNpc } from '#rules/state';
import { destination, destinations, type Passage, presentCharacters } from '#rules/time';
import { actors, type Button, type Caller, Question, type TakenBy, type View, withOptions } from '#table';
import { listNames, roughSpan } from '#text';

const FAR_AHEAD_SECONDS = 60;
const DAY_SECONDS = 86_400;
const LONGEST_UNASKED_SECONDS = 60;

/** Before the GM lets game time pass, asks for confirmation if someone may die, or if powers are still running. */
function askFirst(caller: Caller, passage: Passage, seconds: number, spans: Span[], behind: Character[]): void {
  const { call, view } = caller;
  const { roundSeconds } = view.system.mechanics;
  const warnings = deathWarnings({ ...caller, view: { ...view, fight: undefined } }, spans, passage.rest === true);
  const mayDrain = seconds > LONGEST_UNASKED_SECONDS && !passage.rest && !passage.powers;
  const drained = mayDrain ? behind.filter(({ sheet }) => sheet.active.length > 0) : [];
  const extras: Partial<Button> = { style: 'primary', watch: ['clock'], reuse: 'settles' };
  const answer = (label: string, powers?: Passage['powers']): Button =>
    confirmation(label, { call: powers ? withOptions<Passage>(call, { powers }) : call }, extras);
  if (drained.length > 0) {
    const span = duration(seconds / roundSeconds, roundSeconds);
    const question = `Powers are still active for ${listNames(drained)}. Run them for ${span} (powers:keep), or end them now (powers:end)?`;
    const buttons = [answer('Keep powers', 'keep'), answer('End powers', 'end')];
    throw new Question([question, ...warnings].join('\n'), buttons);
  }
  if (warnings.length > 0) throw new Question(warnings.join('\n'), [answer('Go ahead')]);
}

export function askForSome(caller: Caller, passage: Passage): void {
  const { mechanics } = caller.view.system;
  const chosen = actors(caller);
  const times = destinations(mechanics, caller.view.clock, chosen, passage);
  const spans = times.map(([who, time]): Span => [who, (time - who.sheet.time) / mechanics.roundSeconds]);
  const seconds = mechanics.roundSeconds * Math.max(...spans.map(([, rounds]) => rounds));
  askFirst(caller, passage, seconds, spans, chosen);
}

/** The number of rounds that each present character needs to reach `clock`. */
function spansUntil({ characters, system }: View, clock: number): Span[] {
  return presentCharacters(characters).map((who) => [who, (clock - who.sheet.time) / system.mechanics.roundSeconds]);
}

export function askForScene(caller: Caller, passage: Passage): void {
  const { view } = caller;
  const party = presentCharacters(view.characters);
  const clock = destination(view.system.mechanics, view.clock, party, passage);
  const behind = party.filter(({ sheet }) => sheet.time < clock);
  askFirst(caller, passage, clock - view.clock, spansUntil(view, clock), behind);
}

/** The time that each hero and NPC needs to come level with the hero who is furthest ahead. */
function spansToCatchUp(view: View, heroes: readonly Character[]): Span[] {
  const furthest = Math.max(view.clock, ...presentCharacters(heroes).map(({ sheet }) => sheet.time));
  return spansUntil(view, furthest).filter(([who]) => isNpc(who) || heroes.some(({ id }) => id === who.id));
}

/** A dying character may die while the clocks catch up, so the GM is asked first. */
export function askBeforeCatchingUp(caller: Caller, heroes: readonly Character[]): void {
  const warnings = deathWarnings(caller, spansToCatchUp(caller.view, heroes), false);
  if (warnings.length > 0)
    throw new Question(warnings.join('\n'), [confirmation('Go ahead', caller, { watch: ['clock', 'fight'] })]);
}

/** Whether anything would happen to a character in this much time. A day is long enough to tell. */
function wouldChange(view: View, [{ sheet }, rounds]: Span): boolean {
  const { advance, roundSeconds } = view.system.mechanics;
  if (rounds <= 0) return false;
  const inputs = { dice: { roll: () => 1 }, settings: view.settings };
  const { sheet: later, events } = advance(sheet, Math.min(rounds, DAY_SECONDS / roundSeconds), inputs);
  return events.length > 0 || stateLines(view, later).join() !== stateLines(view, sheet).join();
}

export function askAboutClocks({ view, call }: Caller, heroes: readonly Character[]): void {
  const ahead = presentCharacters(heroes).filter(({ sheet }) => sheet.time - view.clock >= FAR_AHEAD_SECONDS);
  if (ahead.length === 0) return;
  const affected = spansToCatchUp(view, heroes).filter((span) => wouldChange(view, span));
  if (affected.length === 0) return;
  const lead = roughSpan(Math.max(...ahead.map(({ sheet }) => sheet.time)) - view.clock);
  const answer = (label: string, clocks: 'catch-up' | 'sync'): Button => ({
    label,
    call: withOptions<TakenBy<typeof COMMANDS.fightStart>>(call, { clocks }),
    watch: ['clock', 'fight'],
  });
  const question = `${listNames(ahead)} ${ahead.length > 1 ? 'have played up to' : 'has played'} ${lead} more than the rest. Does that time pass for ${listNames(affected.map(([who]) => who))} too before the fight, with any upkeep and recovery?`;
  const answers = [answer('Catch up (the time passes)', 'catch-up'), answer('Sync (start as they are)', 'sync')];
  throw new Question(question, answers);
}
