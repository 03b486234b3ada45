import type { Character, Ruleset } from '../../src/rules/state.ts';
import type { Seen, Telling } from '../../src/table/action.ts';
import type { Button } from '../../src/table/reply/button.ts';
import type { Card } from '../../src/table/reply/card.ts';
import type { Content } from '../../src/table/reply/content.ts';
import { bold, italic } from '../../src/table/reply/markup.ts';
import { type ActionView, type Change, differs } from '../../src/table/view.ts';
import { button, pinned, reactionButtons } from './buttons.ts';
import { sections } from './phrases.ts';
import { eventsOf, roundsPlayed, standing } from './standing.ts';

export type Headline = Pick<Card, 'title' | 'tone'>;

export interface VerbWording<R extends Ruleset, Choices> {
  headline(view: Seen<R, Choices>): Headline;
  /** What players are told when an NPC does this to one of them. */
  witnessed?(view: ActionView<R, Choices>, target: string): Headline | undefined;
  remarks?(view: Seen<R, Choices>): string[];
  /** The power that the card's buttons act on. */
  power?(view: Seen<R, Choices>): string | undefined;
  /** Whether to offer **Again**. */
  repeatable?(view: Seen<R, Choices>): boolean;
  /** It has nothing to do with the character's powers, so the card offers no next step. */
  aside?: boolean;
}

export function aimedPower({ actor }: ActionView, target: string, landed: boolean): Headline {
  const power = actor ? `${actor.name}’s power` : 'An unseen power';
  return {
    title: `${power} ${landed ? 'takes hold of' : 'fails against'} ${target}`,
    tone: landed ? 'harm' : 'success',
  };
}

/** The time that a character was away is no part of what they then did. */
export function sinceRejoining<R extends Ruleset>(view: ActionView<R>, change: Change<R>): Change<R> {
  const { character, before } = change;
  const back = !character.away && view.before.characters.find(({ id }) => id === character.id)?.away;
  return back ? { ...change, before: { ...before, time: Math.max(before.time, view.before.clock) } } : change;
}

function whereLeft<R extends Ruleset>(view: ActionView<R>, { character, before }: Change<R>): string[] {
  return differs(character.sheet, before) ? standing(view, character.sheet, before) : [];
}

function othersIn<R extends Ruleset>(view: ActionView<R>): Change<R>[] {
  return view.changes.filter(({ character, events }) => character.id !== view.actor?.id && events.length > 0);
}

function otherLines<R extends Ruleset>(view: ActionView<R>): string[][] {
  return othersIn(view).map((other) => [
    bold(other.character.name),
    ...view.system.wording.narrate(other.events),
    ...whereLeft(view, other),
  ]);
}

function nextButtons<R extends Ruleset>(
  { system }: ActionView<R>,
  who: Character<R>,
  { entry }: Telling,
  again?: boolean,
  power?: string,
): Button[] {
  return pinned(who, [
    ...(again ? [button('Again', 'again', { entry })] : []),
    ...system.wording.nextSteps(who.sheet, power),
  ]);
}

/** The outcome, then the arithmetic, then what changed and what falls due. */
export function verbCard<R extends Ruleset, Choices>(
  verb: VerbWording<R, Choices>,
  seen: Seen<R, Choices>,
  telling: Telling,
): Content {
  const view = { ...seen, own: sinceRejoining(seen, seen.own) };
  const { own, system } = view;
  const { character, before, events } = own;
  const { note }: { note?: string } = Object(view.choices);
  const { title, tone } = verb.headline(view);
  const story = [...(note ? [italic(note)] : []), ...system.wording.narrate(events), ...(verb.remarks?.(view) ?? [])];
  const next = verb.aside ? [] : nextButtons(view, character, telling, verb.repeatable?.(view), verb.power?.(view));
  return {
    card: {
      title,
      tone: events.some(system.mechanics.harms) ? 'harm' : tone,
      lines: sections(
        story,
        verb.aside ? whereLeft(view, own) : standing(view, character.sheet, before),
        ...otherLines(view),
      ),
      footer: roundsPlayed(view, before.time, character.sheet.time),
    },
    events: eventsOf([own, ...othersIn(view)]),
    buttons: [...reactionButtons(view, telling, character.id), ...next],
  };
}

/** Only what it did to a player's own sheet. */
function secretCard<R extends Ruleset, Choices>(
  verb: VerbWording<R, Choices>,
  view: ActionView<R>,
  telling: Telling,
): Content | undefined {
  const { actor, changes } = view;
  const change = changes[0] && sinceRejoining(view, changes[0]);
  const who = actor?.sheet && { ...actor, sheet: actor.sheet };
  const shown = who ?? change?.character;
  if (!shown) return undefined;
  const next = who && !verb.aside ? nextButtons(view, who, telling, verb.repeatable !== undefined) : [];
  return {
    card: {
      title: who ? `${who.name} acts in secret` : `Something touches ${shown.name}`,
      tone: 'info',
      lines: ['Only the GM sees the result.', ...(change ? whereLeft(view, change) : [])],
      footer: roundsPlayed(view, (change?.before ?? shown.sheet).time, shown.sheet.time),
    },
    buttons: [...reactionButtons(view, telling, who?.id), ...next],
  };
}

export function glimpseOf<R extends Ruleset, Choices>(
  verb: VerbWording<R, Choices>,
  view: ActionView<R, Choices>,
  telling: Telling,
): Content | undefined {
  if (view.secret) return secretCard(verb, view, telling);
  const headline = view.target?.sheet && verb.witnessed?.(view, view.target.name);
  return (
    headline && {
      card: { ...headline, lines: sections(...otherLines(view)), footer: roundsPlayed(view, view.clock) },
      events: eventsOf(othersIn(view)),
      buttons: reactionButtons(view, telling),
    }
  );
}
