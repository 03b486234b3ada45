// Who may see what of a game or an action. Wording is only ever handed a view, and what a view lacks cannot leak.

import { differs } from '#rules/differs';
import { type Effect, labelOf } from '#rules/effects';
import { awaitedIn, turnOf } from '#rules/order-of-play';
import { type Intent, isContest, NOBODY, type Offered, type Resolution } from '#rules/scene';
import { type Aimed, aimedAt, type Character, type GameState, isHidden, isNpc, type Ruleset } from '#rules/state';
import type { FightView, Known } from './known.ts';
import type { System } from './system.ts';

/** Every player sees the same, so a message for the channel and one for a single player have the same reader. */
export type Reader = 'players' | 'gm';

/** Only this file can make a view, so the state itself can never be passed for one. */
const SEEN = Symbol('view');

export interface View<R extends Ruleset = Ruleset> extends Omit<GameState<R>, 'fight'> {
  fight?: FightView<R>;
  [SEEN]: Reader;
  system: System<R>;
  /** Those whose sheets are open to the reader. */
  characters: Character<R>[];
  /** Those whom the reader may name. */
  known: Known<R>[];
}

/** What happened to one character, who is given as they were left. */
export interface Change<R extends Ruleset = Ruleset> {
  character: Character<R>;
  before: R['sheet'];
  events: R['seenEvent'][];
}

export interface ActionView<R extends Ruleset = Ruleset, Choices = unknown> extends View<R> {
  before: View<R>;
  /** What was done, where the reader may know. */
  action?: {
    own: Change<R>;
    userId: string;
    choices: Choices;
    /** The choices whose values the reader may be told. */
    openChoices: Partial<Choices>;
  };
  /** It is a roll that the GM asked for. */
  asked: boolean;
  actor?: Known<R>;
  /** All who acted, as far as the reader may name them. */
  actors: Known<R>[];
  targets: Known<R>[];
  /** Of each NPC that acted on a player's character, the events that can be told. A hidden one has no name. */
  outcomes: { name?: string; events: R['seenEvent'][] }[];
  changes: Change<R>[];
  reactions: Offered[];
  secret: boolean;
  /** The reader can tell that something is being kept from them. */
  partial: boolean;
}

/** Whether these are a GM's own characters, in a game where nobody else has one. They may well be meant as villains. */
export function isGmsOwnBeforePlayers(
  { gms, characters }: View,
  userId: string,
  own: readonly Pick<Character, 'id' | 'owner'>[],
): boolean {
  const isOwn = own.every(({ id, owner }) => id !== NOBODY && owner === userId);
  return isOwn && gms.includes(userId) && characters.every(({ owner }) => owner === null || owner === userId);
}

/** An action as it truly went. */
export interface Report<R extends Ruleset = Ruleset, Choices = unknown> extends Resolution<R> {
  before: GameState<R>;
  intent: Intent<Choices>;
}

function knownAs<R extends Ruleset>({ mechanics }: System<R>, character: Character<R>, open: boolean): Known<R> {
  const { id, name, owner, position, sheet } = character;
  const health = mechanics.health(sheet);
  return open ? { health, ...character } : { health, id, name, owner, position, away: false };
}

function fightView<R extends Ruleset>(
  { mechanics }: System<R>,
  { fight }: GameState<R>,
  known: readonly Known<R>[],
): FightView<R> | undefined {
  if (!fight) return undefined;
  const awaited = awaitedIn(fight);
  const members = fight.members.flatMap((member) => {
    const who = find(known, member);
    const open = who?.sheet && {
      actions: member.actions,
      lostTurn: member.lostTurn,
      from: member.from > fight.stage ? fight.stages[member.from] : undefined,
    };
    return who ? { side: member.side, awaited: awaited.includes(member), ...open, ...who } : [];
  });
  const waiting = members.filter((member) => member.awaited);
  return {
    round: fight.round,
    stage: fight.stages[fight.stage] ?? '',
    bySides: mechanics.fight.sides !== undefined,
    turn: turnOf(fight),
    members,
    waiting,
    apart: fight.apart?.filter((id) => find(known, { id })),
    playedOut: awaited.length === 0,
  };
}

function concealedPower<R extends Ruleset>({ mechanics }: System<R>, power: Aimed): Aimed {
  const rest = mechanics.concealPower?.(power) ?? power;
  return { ...rest, target: undefined, others: undefined, covert: undefined, concealed: true };
}

function npcAsKnown<R extends Ruleset>(npc: Character<R>): Character<R> {
  return npc.hiddenSince ? { ...npc, name: 'Someone unseen' } : npc;
}

function concealedEffect(effect: Effect): Effect & { concealed: true } {
  return { name: labelOf(effect), unseen: effect.unseen, concealed: true };
}

export function viewOf<R extends Ruleset>(system: System<R>, state: GameState<R>, reader: Reader): View<R> {
  if (reader === 'gm') {
    const known = state.characters.map((one) => knownAs(system, one, true));
    return { [SEEN]: reader, system, known, ...state, fight: fightView(system, state, known) };
  }
  const named = state.characters.filter((character) => !isHidden(character));
  const conceals = (power: Aimed): boolean =>
    power.covert === true || aimedAt(power).some((target) => !named.some(({ id }) => id === target));
  // Here and below the fields are named one by one, so that a new one is the GM's until it is listed.
  const open = ({
    id,
    name,
    owner,
    away,
    actedAt,
    order,
    lastTurn,
    missed,
    position,
    asked,
    sheet,
  }: Character<R>): Character<R> => {
    const character = { id, name, owner, away, actedAt, order, lastTurn, missed, position, asked, sheet };
    if (!sheet.active.some(conceals) && !sheet.effects.some(({ unseen, covert }) => unseen || covert)) return character;
    const active = sheet.active.map((power) => (conceals(power) ? concealedPower(system, power) : power));
    const effects = sheet.effects.map((effect) => (effect.unseen || effect.covert ? concealedEffect(effect) : effect));
    return { ...character, sheet: { ...sheet, active, effects } };
  };
  const shown = named.map((character) => (isNpc(character) ? npcAsKnown(character) : open(character)));
  const known = shown.map((character) => knownAs(system, character, !isNpc(character)));
  return {
    [SEEN]: reader,
    system,
    known,

    clock: state.clock,
    gms: state.gms,
    settings: state.settings,
    catalogue: state.catalogue,
    characters: shown.filter((character) => !isNpc(character)),
    fight: fightView(system, state, known),
  };
}

/** As much of an event as players may know. Of a contest, that depends on whether it is their own character's or an NPC's. */
function disclosed<R extends Ruleset>(
  { mechanics: { secrecy } }: System<R>,
  event: R['event'],
  contest?: 'own' | 'npc',
): R['seenEvent'][] {
  const [open, veil] = [secrecy.open[event.type], contest && secrecy.contest?.(event)];
  if (!open || (contest === 'npc' && !veil)) return [];
  const fields = veil ? [...veil.everyone, ...(contest === 'own' ? veil.owner : [])] : open;
  const seen: R['seenEvent'] & Record<string, unknown> = veil
    ? { type: event.type, veiled: true }
    : { type: event.type };
  for (const field of fields) if (field in event) Reflect.set(seen, field, Reflect.get(event, field));
  return [seen];
}

/** Each character in view whose sheet differs, or who has events. */
export function changesIn<R extends Ruleset>(
  before: View<R>,
  after: View<R>,
  events?: ReadonlyMap<number, R['seenEvent'][]>,
): Change<R>[] {
  return after.characters.flatMap((character) => {
    const old = before.characters.find(({ id }) => id === character.id)?.sheet ?? character.sheet;
    const own = events?.get(character.id) ?? [];
    return own.length > 0 || differs(old, character.sheet) ? [{ character, before: old, events: own }] : [];
  });
}

function find<One extends { id: number }>(among: readonly One[], { id }: { id: number }): One | undefined {
  return among.find((one) => one.id === id);
}

/** What NPCs did to players' characters, as those can tell. */
function outcomesOf<R extends Ruleset>(view: View<R>, { actors, events }: Report<R>): ActionView<R>['outcomes'] {
  return actors.filter(isNpc).flatMap((npc) => {
    const told = (events.get(npc.id) ?? []).flatMap((event) =>
      !('target' in event) || event.target === undefined || view.characters.some(({ id }) => id === event.target)
        ? disclosed(view.system, event, 'npc')
        : [],
    );
    return told.length > 0 ? [{ name: find(view.known, npc)?.name, events: told }] : [];
  });
}

/** What a player chose. A number that the GM gave may have come from an NPC's sheet. */
function playersChoices<R extends Ruleset, Choices>({ before, intent }: Report<R, Choices>): Partial<Choices> {
  if (before.gms.includes(intent.userId) || intent.asked !== undefined) return {};
  const choices: Partial<Choices> = { ...intent.choices };
  for (const name of intent.gmOptions ?? []) Reflect.deleteProperty(choices, name);
  return choices;
}

export function viewOfAction<R extends Ruleset, Choices>(
  system: System<R>,
  report: Report<R, Choices>,
  reader: Reader,
): ActionView<R, Choices> {
  const { actors, targets, intent, masked } = report;
  const isGm = reader === 'gm';
  const [before, view] = [viewOf(system, report.before, reader), viewOf(system, report.state, reader)];
  // Of several, the card is about the first whom the reader knows best.
  const actor = actors.find((one) => isGm || !isNpc(one)) ?? actors.find((one) => !isHidden(one)) ?? report.actor;
  // A card that showed the action would name the hidden NPC at whom the GM has aimed a player's character.
  const secret = !isGm && (intent.secret || (targets.some(isHidden) && !masked));
  const openActor = isGm || !isNpc(actor);
  const contest = !isGm && (!openActor || masked || (targets.length > 0 && isContest(actors, targets)));

  const events = new Map<number, R['seenEvent'][]>();
  const isVeiled = (event: R['event']): boolean => system.mechanics.secrecy.isVeiled?.(event) === true;
  let hasVeiledEvent = false;
  for (const [id, all] of secret ? [] : report.events) {
    const seen = (event: R['event']): R['seenEvent'][] =>
      disclosed(system, event, contest || isVeiled(event) ? 'own' : undefined);
    events.set(id, isGm ? all : all.flatMap(seen));
    hasVeiledEvent ||= !isGm && find(view.characters, { id }) !== undefined && all.some(isVeiled);
  }
  const partial = secret || contest || hasVeiledEvent;
  // A change to a player's sheet is on the board soon enough, but must not be tied to a secret or to a masked sender.
  const unlinked = !isGm && (masked || (secret && openActor)) ? targets : [];
  const changes = changesIn(before, view, events).filter(({ character }) => !find(unlinked, character));
  const seenActor = find(view.characters, actor) ?? find(before.characters, actor) ?? actor;
  const own = changes.find(({ character }) => character.id === actor.id) ?? {
    character: seenActor,
    before: seenActor.sheet,
    events: events.get(actor.id) ?? [],
  };
  const seenTargets = secret || unlinked.length > 0 ? [] : targets.flatMap((one) => find(view.known, one) ?? []);

  // Under a secret every reaction is offered, and alike, since those left out or lit up would tell the result.
  const reactions = report.reactions.flatMap((reaction): Offered[] => {
    const { characterId: id, could, uniform } = reaction;
    const own = openActor && id === actor.id;
    const isMarked = !openActor && changes.some(({ character }) => character.id === id);
    if (secret) return own || isMarked ? [{ ...reaction, on: '', could: 'improve' }] : [];
    // So is an NPC's defence, whether or not it could be made.
    if (uniform && !isGm)
      return find(unlinked, { id }) || !find(view.known, { id }) ? [] : [{ ...reaction, could: 'defend' }];
    const open = own || (!find(unlinked, { id }) && find(view.characters, { id }));
    return open && could !== 'nothing' ? [reaction] : [];
  });
  // Of what the GM rolls in secret, players learn only where it leaves a mark.
  const unnoticed = secret && report.before.gms.includes(intent.userId) && changes.length === 0;
  const witnessed = !secret && !isGm && seenTargets.some(({ sheet }) => sheet);
  const told = openActor ? knownAs(system, seenActor, true) : secret ? undefined : find(view.known, actor);
  return {
    before,
    action:
      openActor && !secret
        ? {
            own,
            userId: intent.userId,
            choices: intent.choices,
            openChoices: partial ? playersChoices(report) : intent.choices,
          }
        : undefined,
    actor: unnoticed ? undefined : told,
    actors: secret ? [] : actors.flatMap((one) => find(view.known, one) ?? []),
    targets: seenTargets,
    outcomes: witnessed ? outcomesOf(view, report) : [],
    changes,
    reactions: unnoticed ? [] : reactions,
    secret,
    partial,
    asked: intent.asked !== undefined,
    ...view,
  };
}
