import type { Offered } from '#rules/scene';
import { type Character, idsOf, isNpc, type Ruleset } from '#rules/state';
import { type ActionView, type Card, type CardContext, type Change, type Content, type Seen, sections } from '#table';
import { bold } from '#text';
import { type Block, blockLines, layoutOf } from './blocks.ts';
import { gmUndoButton, nextButtons, reactionButtons, undoButton } from './buttons.ts';
import { answerButton, awaitingGm } from './gm-answers.ts';
import { listOfNames, noteLines, withoutBar } from './phrases.ts';
import { blockOf, eventsOf, healthLines, narrate, otherBlocks, othersIn, whoWasHurt } from './state-lines.ts';
import { roundPlayed } from './turn-cards.ts';

export type Headline = Pick<Card, 'title' | 'tone' | 'subject'>;
type OwnView = Seen<Ruleset, unknown>;

export interface VerbWording<R extends Ruleset = Ruleset, Choices = unknown> {
  headline(view: Seen<R, Choices>): Headline;
  /** The headline that players see when an NPC takes this action against their characters. */
  witnessed?(view: ActionView<R, Choices>, target: string): (Headline & { lines?: string[] }) | undefined;
  /** Whether the card shows the target's health, as it should after an action that hurts or heals. */
  showsHealth?(view: Seen<R, Choices>): boolean;
  /** If true, the GM must describe the result, and the card gets an **Answer** button. */
  asksGm?(view: Seen<R, Choices>): boolean;
  remarks?(view: Seen<R, Choices>): string[];
  /** Lists the player's choices. The card shows them when part of the arithmetic is hidden from the player. */
  chosen?(choices: Partial<Choices>): (string | false | undefined)[];
  /** The power that the card's buttons act on. */
  power?(view: Seen<R, Choices>): string | undefined;
  /** Whether the card has an **Again** button. */
  repeatable?(view: Seen<R, Choices>): boolean;
  /** Adds **Undo** to the card. A verb such as /damage needs it, since users often enter a wrong result. */
  ruling?: boolean;
  /** Leaves **Maintain**, **Drop** and the like off the card, for an action that has nothing to do with powers. */
  noNextSteps?: boolean;
}

export function onTargets({ targets }: ActionView): string {
  return targets.length > 0 ? ` on ${listOfNames(targets)}` : '';
}

/** The events of every actor whose sheet the reader may see. */
export function actorsEvents<R extends Ruleset>({ own, actors, changes }: Seen<R, unknown>): R['seenEvent'][] {
  const others = changes.filter(({ character: { id } }) => id !== own.character.id && idsOf(actors).includes(id));
  return [own, ...others].flatMap(({ events }) => events);
}

export function allDown({ targets }: ActionView): boolean {
  return targets.length > 0 && targets.every(({ health }) => health === 'down');
}

export function aimedPower({ actor }: ActionView, target: string, landed: boolean): Headline {
  const power = actor ? `${actor.name}’s power` : 'An unseen power';
  if (landed) return { title: `${power} takes hold of ${target}`, tone: 'harm' };
  return { title: `${power} fails against ${target}`, tone: 'success' };
}

/** When a character returns from being away, their clock jumps forward. The card must not count that time. */
function sinceRejoining<R extends Ruleset>(view: ActionView<R>, change: Change<R>): Change<R> {
  const { character, before } = change;
  const back = !character.away && view.before.characters.find(({ id }) => id === character.id)?.away;
  return back ? { ...change, before: { ...before, time: Math.max(before.time, view.before.clock) } } : change;
}

/** Says which players' characters may still defend, or reduce a hit that felled them. The GM also sees which NPCs can. */
function stillOpen({ reactions, characters, known, fight }: ActionView): string[] {
  const whoCould = (could: Offered['could'], among: Character[]): { names: string; label?: string } => {
    const usual = reactions.filter((one) => one.could === could && !one.under && !one.rare);
    const open = usual.filter(({ characterId }) => among.some(({ id }) => id === characterId));
    const able = among.filter(({ id }) => open.some(({ characterId }) => characterId === id));
    return { names: listOfNames(able), label: open[0]?.label };
  };
  const isDown = ({ id }: Character): boolean => known.some((one) => one.id === id && one.health === 'down');
  const players = characters.filter((one) => !isNpc(one));
  const defence = whoCould('defend', players);
  const npcsAndFallen = characters.filter((one) => isNpc(one) || isDown(one));
  const remedy = whoCould('remedy', npcsAndFallen);
  const cost = fight?.bySides ? ', in place of their turn' : '';
  return [
    ...(defence.label ? [`Not settled: ${defence.names} may still ${defence.label}${cost}.`] : []),
    ...(remedy.label ? [`${remedy.names} can still use ${bold(remedy.label)}.`] : []),
  ];
}

function hitPlayers({ changes, targets, actors, reactions, characters, system }: ActionView): string[] {
  const isHit = (event: Ruleset['seenEvent']): boolean =>
    event.type === 'damage' || event.type === 'effect' || system.mechanics.harms(event);
  const hit = changes.filter(({ events }) => events.some(isHit)).map(({ character }) => character.id);
  const defenders = reactions.filter(({ could }) => could === 'defend').map(({ characterId }) => characterId);
  const ids = [...idsOf([...targets, ...actors]).filter((id) => hit.includes(id)), ...defenders];
  return characters.flatMap(({ id, owner }) => (owner && ids.includes(id) ? owner : []));
}

/** What the whole card and the partial card share. `lead` holds the sections that come before those of the others. */
function resultCard(view: ActionView, headline: Headline, lead: string[][], own: Block[]): Content {
  const others = otherBlocks(view);
  const lines = sections(...lead, ...others.map(blockLines), stillOpen(view));
  return {
    card: { ...headline, lines, footer: roundPlayed(view), outcome: whoWasHurt(view) },
    layout: layoutOf([...own, ...others], view.targets.length || view.actors.length),
    pings: hitPlayers(view),
  };
}

export function verbCard(verb: VerbWording, seen: OwnView, telling: CardContext, note?: string): Content {
  const own = sinceRejoining(seen, seen.own);
  const view = own === seen.own ? seen : { ...seen, own };
  const { character, events } = own;
  const { title, tone, subject } = verb.headline(view);
  const lead = [...noteLines(note), ...(verb.showsHealth?.(view) ? healthLines(view, tone === 'success') : [])];
  const chosen = view.partial && verb.chosen?.(view.openChoices).filter(Boolean).join(', ');
  const story = [...narrate(view, events), ...(chosen ? [`Chosen: ${chosen}.`] : []), ...(verb.remarks?.(view) ?? [])];
  const { state } = blockOf(view, own);
  const isGroup = view.actors.length > 1;
  const ownBlock = { name: character.name, story, state: isGroup ? state.map(withoutBar) : state };
  const ownSections = isGroup ? [lead, blockLines(ownBlock)] : [[...lead, ...story, ...state]];
  const headline: Headline = { title, subject, tone: events.some(view.system.mechanics.harms) ? 'harm' : tone };
  const undo = view.gms.includes(view.userId) ? gmUndoButton(telling.entry) : undoButton(telling.entry);
  const power = verb.power?.(view);
  const asksGm = !isNpc(character) && verb.asksGm?.(view);
  // A **Drop** button that names no power ends all powers. So leave the button out if this card's power has ended.
  const offers = { again: verb.repeatable?.(view), power, noDrop: verb.power && !power, noNextSteps: verb.noNextSteps };
  return {
    ...resultCard(view, headline, ownSections, [ownBlock]),
    events: eventsOf([own, ...othersIn(view)]),
    buttons: [
      ...reactionButtons(view, telling, character.id),
      ...nextButtons(view, character, telling.entry, offers),
      ...(verb.ruling ? [undo] : []),
      ...(asksGm ? [answerButton(character, telling.entry)] : []),
    ],
    opens: asksGm ? awaitingGm(view, character) : undefined,
  };
}

/** The players' card for a secret roll, which shows only the changes to their own sheets. */
function secretCard(verb: VerbWording, view: ActionView, telling: CardContext): Content | undefined {
  const { actor, changes } = view;
  const first = actor?.sheet ? changes.find(({ character }) => character.id === actor.id) : changes[0];
  const change = first && sinceRejoining(view, first);
  const who = actor?.sheet && { ...actor, sheet: actor.sheet };
  const shown = who ?? change?.character;
  if (!shown) return undefined;
  const offers = { again: verb.repeatable !== undefined, noNextSteps: verb.noNextSteps };
  const touched = changes.filter(({ character }) => character.id !== who?.id);
  const own = change ? [blockOf(view, change)] : [];
  const others = changes.filter((one) => one !== first).map((one) => blockOf(view, one));
  const title = who ? `${who.name} acts in secret` : `Something touches ${shown.name}`;
  const lines = sections(['Only the GM sees the roll.', ...(own[0]?.state ?? [])], ...others.map(blockLines));
  const affected = touched.filter((one) => blockOf(view, one).state.length > 0);
  return {
    card: { title, tone: 'info', lines, footer: roundPlayed(view) },
    layout: layoutOf([...own, ...others], touched.length),
    buttons: [
      ...reactionButtons(view, telling, who?.id),
      ...(who ? nextButtons(view, who, telling.entry, offers) : []),
      ...(who && verb.asksGm ? [answerButton(who, telling.entry)] : []),
    ],
    // Even a failed roll waits for the GM's answer. If only successes waited, players could tell the secret result.
    opens: verb.asksGm && awaitingGm(view, who),
    pings: affected.flatMap(({ character }) => character.owner ?? []),
  };
}

export function partialCard(verb: VerbWording, view: ActionView, telling: CardContext): Content | undefined {
  if (view.secret) return secretCard(verb, view, telling);
  const players = view.targets.filter(({ sheet }) => sheet);
  const headline = players.length > 0 && verb.witnessed?.(view, listOfNames(players));
  if (!headline) return undefined;
  const lead = [...(headline.lines ?? []), ...healthLines({ ...view, targets: players })];
  const events = eventsOf(othersIn(view));
  return { ...resultCard(view, headline, [lead], []), events, buttons: reactionButtons(view, telling) };
}
