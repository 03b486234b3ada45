import type { Button } from '../../src/table/reply/button.ts';
import type { Card } from '../../src/table/reply/card.ts';
import { bold, italic } from '../../src/table/reply/markup.ts';
import type { View } from '../../src/table/reply/outcome.ts';
import { isNpc } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { pinned, type Spend, spendButtons } from './buttons.ts';
import type { Deed } from './deed.ts';
import { changed, eventsOf, type Part, roundsPlayed, spendsOf, standing } from './part.ts';
import { sections } from './phrases.ts';

function useful(spends: readonly (Spend | undefined)[]): Spend[] {
  return spends.filter((spend) => spend !== undefined).filter(({ could }) => could !== 'nothing');
}

function nextButtons<R extends Ruleset>(turn: Turn<R>, { by, again, power, aside }: Deed<R>): Button[] {
  if (aside) return [];
  return pinned(by.character, [...(again ? [again] : []), ...turn.system.wording.nextSteps(by.sheet, power)]);
}

function otherPart<R extends Ruleset>(turn: Turn<R>, part: Part<R> | undefined): string[] {
  if (!part || part.events.length === 0) return [];

  return [
    bold(part.character.name),
    ...turn.system.wording.narrate(part.events),
    ...(changed(part) ? standing(turn, part.sheet, part.character.sheet) : []),
  ];
}

function footer<R extends Ruleset>(turn: Turn<R>, { character, sheet }: Part<R>): string {
  return roundsPlayed(turn, character.sheet.time, sheet.time);
}

/** The outcome, then the arithmetic, then what changed and what falls due. */
export function deedView<R extends Ruleset>(turn: Turn<R>, deed: Deed<R>): View {
  const { by, on, note, remarks = [] } = deed;
  const { narrate, harmed } = turn.system.wording;
  const parts = on ? [by, on] : [by];
  const { title, tone } = deed.headline(by.events);
  const story = [...(note ? [italic(note)] : []), ...narrate(by.events), ...remarks];
  const state = deed.acts || changed(by) ? standing(turn, by.sheet, by.character.sheet) : [];
  const card: Card = {
    title,
    tone: harmed(by.events) ? 'harm' : tone,
    lines: sections(story, state, otherPart(turn, on)),
    footer: footer(turn, by),
  };
  const spends = spendButtons(turn, useful([...spendsOf(turn, parts), deed.defence]), by.character);
  return { card, events: eventsOf(parts), buttons: [...spends, ...nextButtons(turn, deed)] };
}

function veil<R extends Ruleset>(turn: Turn<R>, part: Part<R>): Part<R> {
  return { ...part, events: part.events.map((event) => turn.system.mechanics.veil(event)) };
}

/** No dice, no degree, no target and no note: only what it did to a player's own sheet. */
function secretView<R extends Ruleset>(turn: Turn<R>, deed: Deed<R>): View | null {
  const { by, on } = deed;
  const own = isNpc(by.character) ? on : by;
  if (!own || isNpc(own.character) || (!changed(own) && (turn.isGm || own === on))) return null;
  const title = own === by ? `${own.character.name} acts in secret` : `Something touches ${own.character.name}`;
  const lines = [
    'Only the GM sees the result.',
    ...(changed(own) ? standing(turn, own.sheet, own.character.sheet) : []),
  ];
  // Every opening is offered, and alike, since the ones left out or lit up would tell the result.
  const blind = spendsOf(turn, [own]).map((spend): Spend => ({ ...spend, could: 'improve' }));
  const buttons =
    own === by
      ? [
          ...spendButtons(turn, blind, by.character),
          ...nextButtons(turn, { ...deed, power: undefined, again: turn.isGm ? undefined : deed.again }),
        ]
      : [];
  return { card: { title, tone: 'info', lines, footer: footer(turn, own) }, buttons };
}

function npcView<R extends Ruleset>(turn: Turn<R>, { on, glimpse, defence }: Deed<R>): View | null {
  if (!on || isNpc(on.character) || !glimpse) return null;
  const seen = veil(turn, on);
  const card: Card = { ...glimpse, lines: otherPart(turn, seen), footer: roundsPlayed(turn, turn.state.clock) };
  return { card, events: eventsOf([seen]), buttons: spendButtons(turn, useful([...spendsOf(turn, [on]), defence])) };
}

/** What players see of a deed: `undefined` for all of it, `null` for none. */
export function veiledView<R extends Ruleset>(turn: Turn<R>, deed: Deed<R>): View | null | undefined {
  const { by, on } = deed;
  if (deed.secret) return secretView(turn, deed);
  if (isNpc(by.character)) return npcView(turn, deed);
  if (!on || !(isNpc(on.character) || deed.masked)) return undefined;
  const spends = spendButtons(turn, useful([...spendsOf(turn, [by]), deed.defence]), by.character);
  return {
    ...deedView(turn, { ...deed, by: veil(turn, by), on: undefined }),
    buttons: [...spends, ...nextButtons(turn, deed)],
  };
}
