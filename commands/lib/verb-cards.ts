import { NOBODY } from '#rules/scene';
import { type Character, isNpc, type Ruleset } from '#rules/state';
import {
  type ActionView,
  type Button,
  button,
  type Card,
  type CardContext,
  type Change,
  type Content,
  callTo,
  type EntryNumber,
  type Known,
  type Seen,
  sections,
  type View,
} from '#table';
import { bold, speech } from '#text/markup';
import { buttonsForCharacter, gmUndoButton, reactionButtons, undoButton } from './buttons.ts';
import { COMMANDS } from './declarations.ts';
import { listOfNames, withoutBar } from './phrases.ts';
import { changedStateLines, eventsOf, healthSentences, onWhom, roundPlayed, whoWasHurt } from './state-lines.ts';

/** What a phone shows at a glance. Each further target adds one. */
const ROLL_LINES = 12;

export type Headline = Pick<Card, 'title' | 'tone'>;

export interface VerbWording<R extends Ruleset, Choices> {
  headline(view: Seen<R, Choices>): Headline;
  /** What players are told when an NPC does this to some of them. */
  witnessed?(view: ActionView<R, Choices>, target: string): (Headline & { lines?: string[] }) | undefined;
  /** It hurts or heals, so players are told in a word how an NPC is left. */
  showsHealth?(view: Seen<R, Choices>): boolean;
  /** Its result is the GM's to tell, so the card has **Answer**. */
  asksGm?(view: Seen<R, Choices>): boolean;

  remarks?(view: Seen<R, Choices>): string[];
  /** The player's choices in words, for a card whose arithmetic is partly hidden and so would not show them. */
  chosen?(choices: Partial<Choices>): (string | false | undefined)[];
  /** The power that the card's buttons act on. */
  power?(view: Seen<R, Choices>): string | undefined;
  /** Whether to offer **Again**. */
  repeatable?(view: Seen<R, Choices>): boolean;
  /** A slip in a ruling is likely, so its card has **Undo**. */
  ruling?: boolean;
  /** It has nothing to do with the character's powers, so the card offers no next step but **Again**. */
  noNextSteps?: boolean;
}

/** ` on Teo`, or nothing. */
export function onTargets({ targets }: ActionView): string {
  return targets.length > 0 ? ` on ${listOfNames(targets.map(({ name }) => name))}` : '';
}

/** What players can tell of NPCs' checks against them. */
export function witnessedEvents<R extends Ruleset>({ outcomes }: ActionView<R>): R['seenEvent'][] {
  return outcomes.flatMap(({ events }) => events);
}

/** The events of all who acted, as far as their sheets are open. */
export function actorsEvents<R extends Ruleset>({ own, actors, changes }: Seen<R, unknown>): R['seenEvent'][] {
  const others = changes.filter(
    (change) => change.character.id !== own.character.id && actors.some(({ id }) => id === change.character.id),
  );
  return [own, ...others].flatMap(({ events }) => events);
}

/** Whether it has left no target on their feet, so that to hit again would be wasted. */
export function allDown({ targets }: ActionView): boolean {
  return targets.length > 0 && targets.every(({ health }) => health === 'down');
}

export function actorNames({ actors }: ActionView): string {
  return listOfNames(actors.map(({ name }) => name));
}

export function aimedPower({ actor }: ActionView, target: string, landed: boolean): Headline {
  const power = actor ? `${actor.name}’s power` : 'An unseen power';
  return {
    title: `${power} ${landed ? 'takes hold of' : 'fails against'} ${target}`,
    tone: landed ? 'harm' : 'success',
  };
}

/** The time that a character was away is no part of what they then did. */
function sinceRejoining<R extends Ruleset>(view: ActionView<R>, change: Change<R>): Change<R> {
  const { character, before } = change;
  const back = !character.away && view.before.characters.find(({ id }) => id === character.id)?.away;
  return back ? { ...change, before: { ...before, time: Math.max(before.time, view.before.clock) } } : change;
}

function othersIn<R extends Ruleset>(view: ActionView<R>): Change<R>[] {
  const acted = ({ character }: Change<R>): number => Number(view.actors.some(({ id }) => id === character.id));
  return view.changes
    .filter(({ character, events }) => character.id !== view.actor?.id && events.length > 0)
    .toSorted((a, b) => acted(b) - acted(a));
}

function narrate<R extends Ruleset>(view: ActionView<R>, events: readonly R['seenEvent'][]): string[] {
  return view.system.wording.narrate(events, view.targets.length > 1 ? onWhom(view) : undefined);
}

/** A section each. Where there are several, each will be one line, which has no room for bars. */
function otherLines<R extends Ruleset>(view: ActionView<R>): string[][] {
  const others = othersIn(view);
  return others.map((other) => [
    bold(other.character.name),
    ...narrate(view, other.events),
    ...changedStateLines(view, other).map((line) => (isOnSeveral(view) ? withoutBar(line) : line)),
  ]);
}

function isOnSeveral({ actors, targets }: ActionView): boolean {
  return actors.filter(({ sheet }) => sheet).length > 1 || targets.length > 1;
}

function layoutOf(view: ActionView): Content['layout'] {
  const further = Math.max(1, view.targets.length || view.actors.length) - 1;
  return { lineEach: isOnSeveral(view), height: ROLL_LINES + further };
}

/** How it leaves its targets where that has changed, and an NPC on whom it has `landed` in any case. */
function healthLines({ targets, before, fight }: ActionView, landed = false): string[] {
  const told = targets.filter(
    ({ id, sheet, health }) =>
      (!sheet && landed && targets.length === 1) || before.known.find((one) => one.id === id)?.health !== health,
  );
  const fightsOn = told.some(({ id, health }) => health === 'down' && fight?.waiting.some((one) => one.id === id));
  return told.length > 0
    ? [`${healthSentences(told)}${fightsOn ? ' That counts from the end of this phase.' : ''}`]
    : [];
}

/** Players' characters who may still defend and, for the GM, NPCs who can still lessen what they took. */
function stillOpen({ reactions, characters }: ActionView): string[] {
  const line = (could: string, npcs: boolean, sentence: (names: string, label: string) => string): string[] => {
    const among = characters.filter((one) => isNpc(one) === npcs);
    const open = reactions.filter(
      (one) => one.could === could && !one.under && !one.rare && among.some(({ id }) => id === one.characterId),
    );
    const names = among.filter(({ id }) => open.some(({ characterId }) => characterId === id)).map(({ name }) => name);
    return open[0] ? [sentence(listOfNames(names), open[0].label)] : [];
  };
  return [
    ...line('defend', false, (names, label) => `Not settled: ${names} may still ${label}.`),
    ...line('remedy', true, (names, label) => `${names} can still use ${bold(label)}.`),
  ];
}

/** The players of those who were hit, or who have a defence to decide on. */
function hitPlayers({ changes, targets, actors, reactions, characters, system }: ActionView): string[] {
  const hit = changes.filter(({ events }) =>
    events.some((event) => event.type === 'damage' || event.type === 'effect' || system.mechanics.harms(event)),
  );
  const ids = [
    ...hit.map(({ character }) => character.id).filter((id) => [...targets, ...actors].some((one) => one.id === id)),
    ...reactions.filter(({ could }) => could === 'defend').map(({ characterId }) => characterId),
  ];
  return characters.flatMap(({ id, owner }) => (owner && ids.includes(id) ? owner : []));
}

export function answerButton({ id }: { id: number }, about: EntryNumber, label = 'Answer'): Button {
  const call = callTo(COMMANDS.answer, { about }, { characterId: id });
  return { label, call, gmOnly: true, reuse: 'always', place: 'more' };
}

/** A GM's own character keeps no GM waiting. */
export function awaitingGm({ gms }: View, who: Known | Character | undefined): number | undefined {
  return who?.owner && who.id !== NOBODY && !gms.includes(who.owner) ? who.id : undefined;
}

function nextButtons<R extends Ruleset>(
  { system, fight, asked }: ActionView<R>,
  who: Character<R>,
  { entry }: CardContext,
  { again, power, noNextSteps, noDrop }: { again?: boolean; power?: string; noNextSteps?: boolean; noDrop?: boolean },
): Button[] {
  // In a fight, the round's end sees to upkeep, and nobody rests.
  const leftOut = [...(fight ? ['rest', 'upkeep'] : []), ...(noDrop ? ['drop'] : [])];
  const steps = noNextSteps ? [] : system.wording.nextSteps(who.sheet, power);
  return buttonsForCharacter(who, [
    ...(again && !asked ? [button('Again', COMMANDS.again, { entry })] : []),
    ...steps.filter(({ purpose }) => !purpose || !leftOut.includes(purpose)),
  ]);
}

/** The outcome, then the arithmetic, then what changed and what falls due. */
export function verbCard<R extends Ruleset, Choices>(
  verb: VerbWording<R, Choices>,
  seen: Seen<R, Choices>,
  telling: CardContext,
  note: string | undefined,
): Content {
  const own = sinceRejoining(seen, seen.own);
  const view = own === seen.own ? seen : { ...seen, own };
  const { system } = view;
  const { character, events } = own;

  const { title, tone } = verb.headline(view);
  const lead = [
    ...(note ? [speech(note)] : []),
    ...(verb.showsHealth?.(view) ? healthLines(view, tone === 'success') : []),
  ];
  const chosen = view.partial && verb.chosen?.(view.openChoices).filter(Boolean).join(', ');
  const story = [...narrate(view, events), ...(chosen ? [`Chosen: ${chosen}.`] : []), ...(verb.remarks?.(view) ?? [])];
  const state = changedStateLines(view, own);
  const ownLines =
    view.actors.length > 1 ? [[bold(character.name), ...story, ...state.map(withoutBar)]] : [[...story, ...state]];
  const power = verb.power?.(view);
  const asksGm = !isNpc(character) && verb.asksGm?.(view);
  const next = nextButtons(view, character, telling, {
    again: verb.repeatable?.(view),
    power,
    // The card of a power that has not stayed must not offer to drop another.
    noDrop: verb.power && !power,
    noNextSteps: verb.noNextSteps,
  });
  return {
    card: {
      title,
      tone: events.some(system.mechanics.harms) ? 'harm' : tone,
      lines:
        view.actors.length > 1
          ? sections(lead, ...ownLines, ...otherLines(view), stillOpen(view))
          : sections([...lead, ...ownLines.flat()], ...otherLines(view), stillOpen(view)),
      footer: roundPlayed(view),
      outcome: whoWasHurt(view),
    },
    layout: layoutOf(view),
    events: eventsOf([own, ...othersIn(view)]),
    buttons: [
      ...reactionButtons(view, telling, character.id),
      ...next,
      ...(verb.ruling ? [(view.gms.includes(view.userId) ? gmUndoButton : undoButton)(telling.entry)] : []),
      ...(asksGm ? [answerButton(character, telling.entry)] : []),
    ],
    awaitsGm: asksGm ? awaitingGm(view, character) : undefined,
    pings: hitPlayers(view),
  };
}

/** Only what it did to a player's own sheet. */
function secretCard<R extends Ruleset, Choices>(
  verb: VerbWording<R, Choices>,
  view: ActionView<R>,
  telling: CardContext,
): Content | undefined {
  const { actor, changes } = view;
  const change = changes[0] && sinceRejoining(view, changes[0]);
  const who = actor?.sheet && { ...actor, sheet: actor.sheet };
  const shown = who ?? change?.character;
  if (!shown) return undefined;
  const next = who
    ? nextButtons(view, who, telling, { again: verb.repeatable !== undefined, noNextSteps: verb.noNextSteps })
    : [];
  return {
    card: {
      title: who ? `${who.name} acts in secret` : `Something touches ${shown.name}`,
      tone: 'info',
      lines: [
        'Only the GM sees the roll.',
        ...(change ? changedStateLines(view, change) : []),
        ...changes.slice(1).flatMap((other) => ['', bold(other.character.name), ...changedStateLines(view, other)]),
      ],
      footer: roundPlayed(view),
    },
    layout: { lineEach: true, height: ROLL_LINES + Math.max(0, changes.length - 1) },
    buttons: [
      ...reactionButtons(view, telling, who?.id),
      ...next,
      ...(who && verb.asksGm ? [answerButton(who, telling.entry)] : []),
    ],
    // Whether it succeeded or not, since the GM's reminder is public.
    awaitsGm: verb.asksGm && awaitingGm(view, who),
    pings: who ? [] : changes.flatMap((one) => (changedStateLines(view, one).length > 0 && one.character.owner) || []),
  };
}

export function partialCard<R extends Ruleset, Choices>(
  verb: VerbWording<R, Choices>,
  view: ActionView<R, Choices>,
  telling: CardContext,
): Content | undefined {
  if (view.secret) return secretCard(verb, view, telling);
  const players = view.targets.filter(({ sheet }) => sheet).map(({ name }) => name);
  const headline = players.length > 0 && verb.witnessed?.(view, listOfNames(players));
  if (!headline) return undefined;
  return {
    card: {
      ...headline,
      lines: sections(
        [...(headline.lines ?? []), ...healthLines({ ...view, targets: view.targets.filter(({ sheet }) => sheet) })],
        ...otherLines(view),
        stillOpen(view),
      ),
      footer: roundPlayed(view),
      outcome: whoWasHurt(view),
    },
    layout: layoutOf(view),
    events: eventsOf(othersIn(view)),
    buttons: reactionButtons(view, telling),
    pings: hitPlayers(view),
  };
}
