import { NOBODY } from '../../src/rules/scene.ts';
import type { Character, Ruleset } from '../../src/rules/state.ts';
import { isNpc } from '../../src/rules/state.ts';
import type {
  ActionView,
  Button,
  Card,
  CardContext,
  Change,
  Content,
  EntryNumber,
  Known,
  Seen,
  View,
} from '../../src/table/index.ts';
import { bold, speech } from '../../src/text/markup.ts';
import { button, buttonsForCharacter, reactionButtons, undoButton } from './buttons.ts';
import { listOfNames, sections } from './phrases.ts';
import { changeBlock, changedStateLines, eventsOf, onWhom, roundsPlayed, stateLines } from './state-lines.ts';
import { byHealth, groupedNames } from './turn-cards.ts';

export type Headline = Pick<Card, 'title' | 'tone'>;

export interface VerbWording<R extends Ruleset, Choices> {
  headline(view: Seen<R, Choices>): Headline;
  /** What players are told when an NPC does this to some of them. */
  witnessed?(view: ActionView<R, Choices>, target: string): (Headline & { lines?: string[] }) | undefined;
  /** It hurts or heals, so players are told in a word how an NPC is left. */
  showsHealth?(view: Seen<R, Choices>): boolean;
  /** Its result is the GM's to tell, so the card has **Answer**. */
  asksGm?(view: Seen<R, Choices>): boolean;
  /** NPCs whose defence may be open, which players cannot tell from the reactions that they see. */
  mayDefend?(view: Seen<R, Choices>): Known<R>[];
  remarks?(view: Seen<R, Choices>): string[];
  /** The power that the card's buttons act on. */
  power?(view: Seen<R, Choices>): string | undefined;
  /** Whether to offer **Again**. */
  repeatable?(view: Seen<R, Choices>): boolean;
  /** It is a ruling, where a slip is likely, so the card has **Undo**. */
  undoable?: boolean;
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

/** One block each, which no page break divides. */
function otherLines<R extends Ruleset>(view: ActionView<R>): string[][] {
  return othersIn(view).map((other) => [
    [bold(other.character.name), ...narrate(view, other.events), ...changedStateLines(view, other)].join('\n'),
  ]);
}

/** How it leaves its targets: always of an NPC, and of an open sheet where that has changed. */
function healthLines({ targets, before, fight }: ActionView): string[] {
  const told = targets.filter(
    ({ id, sheet, health }) => !sheet || before.known.find((one) => one.id === id)?.health !== health,
  );
  const lines = byHealth(told).map(
    ({ alike, health }) =>
      `${alike.length > 2 ? groupedNames(alike) : listOfNames(alike.map(({ name }) => name))} ${alike.length > 1 ? 'are' : 'is'} ${bold(health)}.`,
  );
  const fightsOn = told.some(({ id, health }) => health === 'down' && fight?.waiting.some((one) => one.id === id));
  return fightsOn ? [...lines, 'That counts from the end of this phase.'] : lines;
}

function unsettled({ reactions, known }: ActionView, npcs: readonly Known[] = []): string[] {
  const open = reactions.filter(({ could }) => could === 'defend');
  const who = known.filter(
    ({ id }) => open.some(({ characterId }) => characterId === id) || npcs.some((npc) => npc.id === id),
  );
  return who.length > 0
    ? [`Not settled: ${listOfNames(who.map(({ name }) => name))} may still ${open[0]?.label ?? 'Defend'}.`]
    : [];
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
  return { label, call: { command: 'answer', options: { about }, characterId: id }, gmOnly: true, reuse: 'always' };
}

/** A GM's own character keeps no GM waiting. */
export function awaitingGm({ gms }: View, who: Known | Character | undefined): number | undefined {
  return who?.owner && who.id !== NOBODY && !gms.includes(who.owner) ? who.id : undefined;
}

function nextButtons<R extends Ruleset>(
  { system, fight }: ActionView<R>,
  who: Character<R>,
  { entry }: CardContext,
  { again, power, noNextSteps }: { again?: boolean; power?: string; noNextSteps?: boolean },
): Button[] {
  // In a fight, the round's end sees to upkeep, and nobody rests.
  const isIdle = ({ call: { command, options } }: Button): boolean =>
    Boolean(fight && (command === 'recover' || (command === 'maintain' && !options.keep && !options.action)));
  return buttonsForCharacter(who, [
    ...(again ? [button('Again', 'again', { entry })] : []),
    ...(noNextSteps ? [] : system.wording.nextSteps(who.sheet, power)).filter((one) => !isIdle(one)),
  ]);
}

/** The outcome, then the arithmetic, then what changed and what falls due. */
export function verbCard<R extends Ruleset, Choices>(
  verb: VerbWording<R, Choices>,
  seen: Seen<R, Choices>,
  telling: CardContext,
): Content {
  const view = { ...seen, own: sinceRejoining(seen, seen.own) };
  const { own, system } = view;
  const { character, before, events } = own;
  const { note }: { note?: string } = Object(view.choices);
  const { title, tone } = verb.headline(view);
  const story = [
    ...(note ? [speech(note)] : []),
    ...(verb.showsHealth?.(view) ? healthLines(view) : []),
    ...(view.actors.length > 1 ? [bold(character.name)] : []),
    ...narrate(view, events),
    ...(verb.remarks?.(view) ?? []),
  ];
  const asksGm = !isNpc(character) && verb.asksGm?.(view);
  const next = nextButtons(view, character, telling, {
    again: verb.repeatable?.(view),
    power: verb.power?.(view),
    noNextSteps: verb.noNextSteps,
  });
  return {
    card: {
      title,
      tone: events.some(system.mechanics.harms) ? 'harm' : tone,
      lines: sections(
        story,
        verb.noNextSteps ? changedStateLines(view, own) : stateLines(view, character.sheet, before),
        ...otherLines(view),
        unsettled(view, verb.mayDefend?.(view)),
      ),
      footer: roundsPlayed(view, before.time, character.sheet.time),
    },
    events: eventsOf([own, ...othersIn(view)]),
    buttons: [
      ...reactionButtons(view, telling, character.id),
      ...next,
      ...(verb.undoable ? [undoButton(telling.entry)] : []),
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
        ...(change ? stateLines(view, change.character.sheet, change.before) : []),
        ...changes.slice(1).flatMap((other) => changeBlock(view, other)),
      ],
      footer: roundsPlayed(view, (change?.before ?? shown.sheet).time, shown.sheet.time),
    },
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
        unsettled(view),
      ),
      footer: roundsPlayed(view, view.clock),
    },
    events: eventsOf(othersIn(view)),
    buttons: reactionButtons(view, telling),
    pings: hitPlayers(view),
  };
}
