// Who may see what, decided here and nowhere else. Wording is only ever handed a view, and what a view lacks cannot leak.
import type { Aimed, Audience } from '../rules/mechanics.ts';
import { type Intent, NOBODY, type Offered, type Resolution } from '../rules/scene.ts';
import { type Character, type GameState, isHidden, isNpc, type Ruleset } from '../rules/state.ts';
import type { System } from './system.ts';

/** Every player sees the same, so a message for the channel and one for a single player have the same reader. */
export type Reader = 'players' | 'gm';

/** Only this file can make a view, so the state itself can never be passed for one. */
const SEEN = Symbol('view');

/** A character whose name is known, and whose sheet may not be. */
export type Known<R extends Ruleset = Ruleset> = Omit<Character<R>, 'sheet'> & { sheet?: R['sheet'] };

export interface View<R extends Ruleset = Ruleset> extends GameState<R> {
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
  events: R['event'][];
}

export interface ActionView<R extends Ruleset = Ruleset, Choices = unknown> extends View<R> {
  before: View<R>;
  /** What was done, where the reader may know. */
  action?: { own: Change<R>; userId: string; choices: Choices };
  actor?: Known<R>;
  target?: Known<R>;
  /** Of an NPC's events, what the character that it acted on can tell. */
  outcome: R['event'][];
  changes: Change<R>[];
  reactions: Offered[];
  secret: boolean;
  /** The reader can tell that something is being kept from them. */
  partial: boolean;
}

/** An action as it truly went. */
export interface Report<R extends Ruleset = Ruleset, Choices = unknown> extends Resolution<R> {
  before: GameState<R>;
  intent: Intent<Choices>;
}

export function viewOf<R extends Ruleset>(system: System<R>, state: GameState<R>, reader: Reader): View<R> {
  if (reader === 'gm') return { ...state, [SEEN]: reader, system, known: state.characters };
  const named = state.characters.filter((character) => !isHidden(character));
  const conceals = ({ covert, target }: Aimed): boolean =>
    covert === true || (target !== undefined && !named.some(({ id }) => id === target));
  const open = (character: Character<R>): Character<R> => {
    if (!system.mechanics.active(character.sheet).some(conceals)) return character;
    const sheet = system.mechanics.mapActive(character.sheet, (power) =>
      conceals(power) ? { ...power, target: undefined, covert: undefined } : power,
    );
    return { ...character, sheet };
  };
  const characters = named.filter((character) => !isNpc(character)).map(open);
  const known = named.map(
    ({ id, name, owner }) => characters.find((character) => character.id === id) ?? { id, name, owner, away: false },
  );
  return { ...state, [SEEN]: reader, system, characters, known };
}

/** The fields of a contest that these audiences have. */
function veil<R extends Ruleset>(
  { mechanics }: System<R>,
  event: R['event'],
  open: Audience[],
): R['event'] | undefined {
  const audiences = mechanics.audiences(event);
  if (!audiences) return undefined;
  const fields = Object.entries(event).filter(([field]) => open.includes(audiences[field] ?? 'gm'));
  return Object.assign(Object.fromEntries(fields), { type: event.type, veiled: true });
}

/** Each character in view whose sheet differs, or who has events. */
export function changesIn<R extends Ruleset>(
  before: View<R>,
  after: View<R>,
  events?: Resolution<R>['events'],
): Change<R>[] {
  return after.characters.flatMap((character) => {
    const old = before.characters.find(({ id }) => id === character.id)?.sheet ?? character.sheet;
    const own = events?.get(character.id) ?? [];
    return own.length > 0 || differs(old, character.sheet) ? [{ character, before: old, events: own }] : [];
  });
}

export function differs(a: unknown, b: unknown): boolean {
  return a !== b && JSON.stringify(a) !== JSON.stringify(b);
}

export function viewOfAction<R extends Ruleset, Choices>(
  system: System<R>,
  report: Report<R, Choices>,
  reader: Reader,
): ActionView<R, Choices> {
  const { actor, target, intent, masked } = report;
  const isGm = reader === 'gm';
  const [before, view] = [viewOf(system, report.before, reader), viewOf(system, report.state, reader)];
  const find = <One extends { id: number }>(among: readonly One[], one?: { id: number }): One | undefined =>
    among.find(({ id }) => id === one?.id);

  // A card that showed the action would name the hidden NPC at whom the GM has aimed a player's character.
  const secret = !isGm && (intent.secret || (target !== undefined && isHidden(target) && !masked));
  const openActor = isGm || !isNpc(actor);
  const openTarget = isGm || !target || !(isNpc(target) || masked);
  const contest = !(openActor && openTarget);

  const events = new Map<number, R['event'][]>();
  for (const [id, all] of secret ? [] : report.events)
    events.set(id, contest ? all.map((event) => veil(system, event, ['everyone', 'owner']) ?? event) : all);
  // A change to a player's sheet is on the board soon enough, but must not be tied to a secret or to a masked sender.
  const unlinked = !isGm && (masked || (secret && openActor)) ? target?.id : undefined;
  const changes = changesIn(before, view, events).filter(({ character }) => character.id !== unlinked);
  const seenActor = find(view.characters, actor) ?? find(before.characters, actor) ?? actor;
  const own = changes.find(({ character }) => character.id === actor.id) ?? {
    character: seenActor,
    before: seenActor.sheet,
    events: events.get(actor.id) ?? [],
  };
  const seenTarget = secret || unlinked ? undefined : find(view.known, target);

  // Under a secret every reaction is offered, and alike, since those left out or lit up would tell the result.
  const reactions = report.reactions.flatMap((reaction): Offered[] => {
    const { characterId: id, could } = reaction;
    const own = openActor && id === actor.id;
    if (secret) return own ? [{ ...reaction, on: '', could: 'improve' }] : [];
    const open = own || (id !== unlinked && find(could === 'defend' ? view.known : view.characters, { id }));
    return open && could !== 'nothing' ? [reaction] : [];
  });
  // Of what the GM rolls in secret, players learn only where it leaves a mark.
  const unnoticed = secret && report.before.gms.includes(intent.userId) && changes.length === 0;
  const witnessed = !secret && !openActor && seenTarget?.sheet !== undefined;

  return {
    ...view,
    before,
    action: openActor && !secret ? { own, userId: intent.userId, choices: intent.choices } : undefined,
    actor:
      unnoticed || (secret && !openActor)
        ? undefined
        : actor.id === NOBODY || openActor
          ? seenActor
          : find(view.known, actor),
    target: seenTarget,
    outcome: witnessed
      ? (report.events.get(actor.id) ?? []).flatMap((event) => veil(system, event, ['everyone']) ?? [])
      : [],
    changes,
    reactions: unnoticed ? [] : reactions,
    secret,
    partial: secret || contest,
  };
}
