// Decides what each reader may see. Wording code gets only a view, so it cannot leak hidden data.

import { differs } from '#rules/differs';
import { type Effect, labelOf } from '#rules/effects';
import { awaitedIn, turnOf } from '#rules/order-of-play';
import { type Intent, isContest, NOBODY, type Offered, type Resolution } from '#rules/scene';
import { type Aimed, aimedAt, type Character, type GameState, isHidden, isNpc, type Ruleset } from '#rules/state';
import type { FightView, Known, System } from './system.ts';

/** All players have the same view, even in a private reply. */
export type Reader = 'players' | 'gm';

type Event = Ruleset['event'];

/** This symbol is not exported, so other files cannot pass off the raw state as a view. */
const SEEN = Symbol('view');

export interface View<R extends Ruleset = Ruleset> extends Omit<GameState<R>, 'fight'> {
  fight?: FightView<R>;
  [SEEN]: Reader;
  system: System<R>;
  /** The characters whose sheets the reader may see. */
  characters: Character<R>[];
  /** The characters whose names the reader may know. */
  known: Known<R>[];
}

export interface Change<R extends Ruleset = Ruleset> {
  character: Character<R>;
  before: R['sheet'];
  events: R['seenEvent'][];
}

export interface ActionView<R extends Ruleset = Ruleset, Choices = unknown> extends View<R> {
  before: View<R>;
  /** Missing if the reader may not know what was done. */
  action?: { own: Change<R>; userId: string; choices: Choices; openChoices: Partial<Choices> };
  /** The action is a roll that the GM asked for. */
  asked: boolean;
  actor?: Known<R>;
  actors: Known<R>[];
  targets: Known<R>[];
  /** The public part of the NPCs' rolls against players' characters. */
  witnessed: R['seenEvent'][];
  changes: Change<R>[];
  reactions: Offered[];
  secret: boolean;
  /** True if the reader sees only some of the action, and is allowed to know that more happened. */
  partial: boolean;
}

type Owned = Pick<Character, 'id' | 'owner'>;

export function isGmsOwnBeforePlayers({ gms, characters }: View, userId: string, own: readonly Owned[]): boolean {
  const isOwn = own.every(({ id, owner }) => id !== NOBODY && owner === userId);
  return isOwn && gms.includes(userId) && characters.every(({ owner }) => owner === null || owner === userId);
}

/** The full result of an action, before anything is hidden from a reader. */
export interface Report extends Resolution {
  before: GameState;
  intent: Intent;
}

function knownAs({ mechanics }: System, character: Character, open: boolean): Known {
  const { id, name, owner, position, sheet } = character;
  const health = mechanics.health(sheet);
  return open ? { health, ...character } : { health, id, name, owner, position, away: false };
}

function fightView({ mechanics }: System, { fight }: GameState, known: readonly Known[]): FightView | undefined {
  if (!fight) return undefined;
  const awaited = awaitedIn(fight);
  const members = fight.members.flatMap((member) => {
    const who = find(known, member);
    const open = who?.sheet && {
      actions: member.actions + (member.done === undefined ? (member.extraTurns ?? 0) : 0),
      hasHit: member.hasHit,
      lostTurn: member.lostTurn,
      from: member.from > fight.stage ? fight.stages[member.from] : undefined,
    };
    return who ? { side: member.side, awaited: awaited.includes(member), ...open, ...who } : [];
  });
  const { entry, round, card } = fight;
  const stage = fight.stages[fight.stage] ?? '';
  const bySides = mechanics.fight.sides !== undefined;
  const waiting = members.filter((member) => member.awaited);
  const apart = fight.apart?.filter((id) => find(known, { id }));
  const playedOut = awaited.length === 0;
  return { entry, round, stage, bySides, turn: turnOf(fight), card, members, waiting, apart, playedOut };
}

function concealedPower({ mechanics }: System, power: Aimed): Aimed {
  const rest = mechanics.concealPower?.(power) ?? power;
  return { ...rest, target: undefined, others: undefined, covert: undefined, concealed: true };
}

function npcAsKnown(npc: Character): Character {
  return npc.hiddenSince ? { ...npc, name: 'Someone unseen' } : npc;
}

function concealedEffect(effect: Effect): Effect & { concealed: true } {
  return { name: labelOf(effect), unseen: effect.unseen, concealed: true };
}

export function viewOf(system: System, state: GameState, reader: Reader): View {
  if (reader === 'gm') {
    const known = state.characters.map((one) => knownAs(system, one, true));
    return { [SEEN]: reader, system, known, ...state, fight: fightView(system, state, known) };
  }
  const named = state.characters.filter((character) => !isHidden(character));
  const conceals = (power: Aimed): boolean =>
    power.covert === true || aimedAt(power).some((target) => !named.some(({ id }) => id === target));
  const open = (whole: Character): Character => {
    // Fields are listed by name, here and below, so a new field is hidden from players by default.
    const { id, name, owner, away, actedAt, order, lastTurn, missed, position, asked, sheet } = whole;
    const character = { id, name, owner, away, actedAt, order, lastTurn, missed, position, asked, sheet };
    if (!sheet.active.some(conceals) && !sheet.effects.some(({ unseen, covert }) => unseen || covert)) return character;
    const active = sheet.active.map((power) => (conceals(power) ? concealedPower(system, power) : power));
    const effects = sheet.effects.map((effect) => (effect.unseen || effect.covert ? concealedEffect(effect) : effect));
    return { ...character, sheet: { ...sheet, active, effects } };
  };
  const shown = named.map((character) => (isNpc(character) ? npcAsKnown(character) : open(character)));
  const known = shown.map((character) => knownAs(system, character, !isNpc(character)));
  const { clock, gms, settings, catalogue } = state;
  const characters = shown.filter((character) => !isNpc(character));
  const fight = fightView(system, state, known);
  return { [SEEN]: reader, system, known, clock, gms, settings, catalogue, characters, fight };
}

/**
 * Keeps only the fields of an event that players may see. If the event is part of a roll against an NPC, fewer fields
 * are kept. `contest` then says whether the event is the player's (`own`) or the NPC's (`npc`).
 */
function disclosed({ mechanics: { secrecy } }: System, event: Event, contest?: 'own' | 'npc'): Event[] {
  const openFields = secrecy.open[event.type];
  const veil = contest && secrecy.contest?.(event);
  if (!openFields || (contest === 'npc' && !veil)) return [];
  const veiledFields = veil && [...veil.everyone, ...(contest === 'own' ? veil.owner : [])];
  const seen: Event = { type: event.type, ...(veil && { veiled: true }) };
  for (const field of veiledFields ?? openFields)
    if (field in event) Reflect.set(seen, field, Reflect.get(event, field));
  return [seen];
}

/** A hit may list who dealt it. Players are not told of a hidden attacker. */
function withKnownAttackers({ known }: View, event: Event & { attackers?: number[] }): typeof event {
  const { attackers } = event;
  if (!attackers) return event;
  const seen = attackers.filter((id) => find(known, { id }));
  return { ...event, attackers: seen.length > 0 ? seen : undefined };
}

export function changesIn(before: View, after: View, events?: ReadonlyMap<number, Event[]>): Change[] {
  return after.characters.flatMap((character) => {
    const old = before.characters.find(({ id }) => id === character.id)?.sheet ?? character.sheet;
    const own = events?.get(character.id) ?? [];
    return own.length > 0 || differs(old, character.sheet) ? [{ character, before: old, events: own }] : [];
  });
}

function find<One extends { id: number }>(among: readonly One[], { id }: { id: number }): One | undefined {
  return among.find((one) => one.id === id);
}

function witnessedEvents(view: View, { actors, events }: Report): Event[] {
  const concernsPlayers = (event: Event): boolean =>
    !('target' in event) || event.target === undefined || view.characters.some(({ id }) => id === event.target);
  const ofNpcs = actors.filter(isNpc).flatMap(({ id }) => events.get(id) ?? []);
  return ofNpcs.filter(concernsPlayers).flatMap((event) => disclosed(view.system, event, 'npc'));
}

/** Returns the options that a player gave. Those that the GM gave are left out, as they may reveal an NPC's sheet. */
function playersChoices({ before, intent }: Report): object {
  if (before.gms.includes(intent.userId) || intent.asked !== undefined) return {};
  const choices = Object.assign({}, intent.choices);
  for (const name of intent.gmOptions ?? []) Reflect.deleteProperty(choices, name);
  return choices;
}

interface Disclosure {
  /** The character whom the card is about. */
  actor: Character;
  isActorOpen: boolean;
  /** The reader is not told what was done. */
  secret: boolean;
  /** The roll uses an NPC's numbers, so the reader sees only part of each event. */
  contest: boolean;
  /** The targets that the card must not mention, even if their sheets have changed. */
  unnamedTargets: Character[];
}

function disclosureTo({ mechanics }: System, reader: Reader, report: Report): Disclosure {
  const { actors, targets, intent, masked } = report;
  if (reader === 'gm')
    return { actor: report.actor, isActorOpen: true, secret: false, contest: false, unnamedTargets: [] };
  const actor = actors.find((one) => !isNpc(one)) ?? actors.find((one) => !isHidden(one)) ?? report.actor;
  const isActorOpen = !isNpc(actor);
  // An action against a hidden NPC is secret too, because its card would name the NPC.
  const secret = intent.secret || (targets.some(isHidden) && !masked);
  const contest = !isActorOpen || masked || (targets.length > 0 && isContest(actors, targets));
  // A player whose character is hurt must be able to react. Their sheet shows the hurt to everyone anyway.
  const isHurt = (one: Character): boolean => !isNpc(one) && report.events.get(one.id)?.some(mechanics.harms) === true;
  const unfelt = secret && isActorOpen ? targets.filter((one) => !isHurt(one)) : [];
  return { actor, isActorOpen, secret, contest, unnamedTargets: masked ? targets : unfelt };
}

function reactionsShown(
  view: View,
  { reactions, actors }: Report,
  changes: Change[],
  disclosure: Disclosure,
): Offered[] {
  const { actor, isActorOpen, secret, unnamedTargets } = disclosure;
  return reactions.flatMap((reaction): Offered[] => {
    const { characterId: id, could, uniform } = reaction;
    const isActor = isActorOpen && id === actor.id;
    const mayKnowResult = view[SEEN] === 'gm' || (!secret && find(actors, { id }));
    if (reaction.needsResult && !mayKnowResult) return [];
    if (secret) {
      // Always report `could` as 'improve'. The real value sets the button's colour, which would reveal the result.
      const isChanged = changes.some(({ character }) => character.id === id);
      return isActor || isChanged ? [{ ...reaction, on: '', could: 'improve' }] : [];
    }
    const isNamed = !find(unnamedTargets, { id }) && find(view.known, { id });
    // Players see an NPC's defence button even if the NPC cannot defend. A missing button would hint at its sheet.
    if (uniform && view[SEEN] === 'players') return isNamed ? [{ ...reaction, could: 'defend' }] : [];
    const isSheetOpen = isActor || (isNamed && find(view.characters, { id }));
    return isSheetOpen && could !== 'nothing' ? [reaction] : [];
  });
}

export function viewOfAction(system: System, report: Report, reader: Reader): ActionView {
  const { userId, choices, asked } = report.intent;
  const isGm = reader === 'gm';
  const before = viewOf(system, report.before, reader);
  const view = viewOf(system, report.state, reader);
  const disclosure = disclosureTo(system, reader, report);
  const { actor, isActorOpen, secret, contest, unnamedTargets } = disclosure;

  const isVeiled = (event: Event): boolean => system.mechanics.secrecy.isVeiled?.(event) === true;
  const asSeen = (event: Event): Event[] =>
    isGm ? [event] : disclosed(system, withKnownAttackers(view, event), contest || isVeiled(event) ? 'own' : undefined);
  const events = new Map(secret ? [] : [...report.events].map(([id, all]) => [id, all.flatMap(asSeen)]));
  const hasVeiledEvent = !isGm && view.characters.some(({ id }) => report.events.get(id)?.some(isVeiled));
  const partial = secret || contest || hasVeiledEvent;
  const changes = changesIn(before, view, events).filter(({ character }) => !find(unnamedTargets, character));

  const seenActor = find(view.characters, actor) ?? find(before.characters, actor) ?? actor;
  const unchanged = { character: seenActor, before: seenActor.sheet, events: events.get(actor.id) ?? [] };
  const own = changes.find(({ character }) => character.id === actor.id) ?? unchanged;
  const openChoices = partial ? playersChoices(report) : (choices ?? {});
  const knownAmong = (all: Character[]): Known[] => (secret ? [] : all.flatMap((one) => find(view.known, one) ?? []));
  const namedActor = isActorOpen ? knownAs(system, seenActor, true) : knownAmong([actor])[0];
  const targets = unnamedTargets.length > 0 ? [] : knownAmong(report.targets);
  // Players learn of a GM's secret roll only if it changes one of their characters.
  const isUnnoticed = secret && report.before.gms.includes(userId) && changes.length === 0;
  return {
    before,
    action: isActorOpen && !secret ? { own, userId, choices, openChoices } : undefined,
    actor: isUnnoticed ? undefined : namedActor,
    actors: knownAmong(report.actors),
    targets,
    witnessed: !isGm && targets.some(({ sheet }) => sheet) ? witnessedEvents(view, report) : [],
    changes,
    reactions: isUnnoticed ? [] : reactionsShown(view, report, changes, disclosure),
    secret,
    partial,
    asked: asked !== undefined,
    ...view,
  };
}
