import { named, Refusal } from '#text';
import type { Dice, DieHints } from './dice.ts';
import { type Effect, lapse } from './effects.ts';
import type { Mechanics, ResultOf, RuleInputs } from './mechanics.ts';
import type { Fight } from './order-of-play.ts';
import type { Reaction, TakenReaction } from './reactions.ts';
import {
  aimedAt,
  CHARACTER_LIMIT,
  type Character,
  characterKey,
  EVERYONE,
  firstIdIn,
  type GameState,
  isHidden,
  isNpc,
  type Ruleset,
} from './state.ts';

/** The actor id for an action with no character, such as the GM passing time. */
export const NOBODY = 0;

export type Offered = Reaction & { characterId: number };

/** Who does what to whom. An intent holds every choice, so it can be replayed without asking the user again. */
export interface Intent<Choices = unknown> {
  readonly userId: string;
  /** The number of the entry that first recorded this intent. */
  readonly entry: number;
  readonly actorId: number;
  readonly actorIds?: readonly number[];
  readonly targetIds: readonly number[];
  readonly secret: boolean;
  /** In a fight, the turn that the action was meant for. */
  readonly turn?: string;
  /** The GM allowed the action out of turn. */
  readonly anyway?: boolean;
  /** The bot played this turn for an absent player. */
  readonly missed?: boolean;
  /** The entry in which the GM asked for this roll. */
  readonly asked?: number;
  /** The names of the options that the GM set for a player's roll. */
  readonly gmOptions?: readonly string[];
  readonly choices: Choices;
  /** Present only when the entry is being replayed. */
  readonly replay?: Replaying;
  readonly reactions: readonly Pick<Offered, 'characterId' | 'kind' | 'on' | 'helps' | 'needsResult'>[];
}

/** Lets a replay give every character the same id and name as before. */
export interface Replaying {
  /** The characters that this entry created the last time it ran. */
  made: readonly { id: number; name: string }[];
  /** The names of the game's current characters. A new character may not take one. */
  namesInUse: readonly string[];
  /** The number of the correcting entry. If the correction adds characters, their ids are based on this number. */
  entry: number;
}

export class GameFull extends Refusal {
  constructor() {
    super(`A game holds ${CHARACTER_LIMIT} characters at most. Make room with /character delete.`);
  }
}

export type Die = { characterId: number; purpose: string; sides: number };

/** A `hidden` die is made from a different secret than public dice. Revealing the public secret does not expose it. */
export type RollDie = (die: Die, hidden: boolean, hints?: DieHints) => number;

export interface Resolution<R extends Ruleset = Ruleset> {
  state: GameState<R>;
  /** The first actor, after the action. If the action deleted them, this is their last state. */
  actor: Character<R>;
  actors: Character<R>[];
  targets: Character<R>[];
  /** Players must not learn who the target is. */
  masked: boolean;
  /** Each character's events in order, by character id. */
  events: ReadonlyMap<number, R['event'][]>;
  reactions: Offered[];
  reads: string[];
  givenBack: Intent['reactions'];
}

/** The parts of a game's mechanics that work on the whole scene. */
export interface SceneRules<R extends Ruleset> {
  /** Runs after each action, before the fight moves on. */
  afterAction?(scene: Scene<R>): void;
  /** Starts the round after `last`, in place of the shared `startRound`. */
  beginRound?(scene: Scene<R>, last: Fight): void;
}

export function isContest(actors: readonly Character[], targets: readonly Character[]): boolean {
  return actors.some(isNpc) || targets.some(isNpc);
}

/** All that a rule may see and change. It records what is read, so the journal knows what each entry depends on. */
export class Scene<R extends Ruleset = Ruleset> {
  readonly #reads = new Set<string>();
  readonly #events = new Map<number, R['event'][]>();
  readonly #offered: Offered[] = [];
  /** The reactions on which a rule has called `noteUse`. */
  readonly usedReactions = new Set<Intent['reactions'][number]>();
  /** The reactions that had nothing left to change, and so were not paid for. The entry forgets them. */
  readonly givenBack: Intent['reactions'][number][] = [];
  #state: GameState<R>;
  /** Actors who are not in the game's state: deleted characters, and the placeholder for a command with no actor. */
  readonly #absent = new Map<number, Character<R>>();
  #actorIds: readonly number[];
  #targetIds: readonly number[];
  #masked = false;

  private constructor(
    readonly mechanics: Mechanics<R> & SceneRules<R>,
    readonly before: GameState<R>,
    readonly intent: Intent,
    private readonly roll: RollDie,
  ) {
    this.#state = before;
    this.#actorIds = intent.actorIds ?? [intent.actorId];
    this.#targetIds = intent.targetIds.filter((id) => !this.#actorIds.includes(id));
  }

  /** This is pure: the same state, intent and faces give the same resolution, and nothing else is changed. */
  static resolve<R extends Ruleset, Choices>(
    mechanics: Mechanics<R>,
    rule: (scene: Scene<R>, intent: Intent<Choices>) => void,
    state: GameState<R>,
    intent: Intent<Choices>,
    roll: RollDie,
  ): Resolution<R> {
    const scene = new Scene(mechanics, state, intent, roll);
    rule(scene, intent);
    scene.#lapseUnsustained();
    const { actor, actors, targets, givenBack } = scene;
    const reactions = scene.#openReactions();
    const reads = [...scene.#reads];
    const events = scene.#events;
    return { state: scene.#state, actor, actors, targets, masked: scene.#masked, events, reactions, reads, givenBack };
  }

  /** Events and calls to `offer` both produce reactions. If both produce the same kind, the one from `offer` wins. */
  #openReactions(): Offered[] {
    const fromEvents = [...this.#events].flatMap(([characterId, events]) => {
      const character = this.character(characterId);
      return this.mechanics
        .reactions({ sheet: character.sheet, events }, this.#state.settings)
        .filter(({ playersOnly }) => !playersOnly || !isNpc(character))
        .map((reaction) => ({ characterId, ...reaction }));
    });
    const isReplaced = ({ characterId, kind }: Offered): boolean =>
      this.#offered.some((offer) => offer.characterId === characterId && (offer.replaces ?? offer.kind) === kind);
    return [...fromEvents.filter((reaction) => !isReplaced(reaction)), ...this.#offered];
  }

  /** Removes an effect once its power has ended or no longer targets the affected character. */
  #lapseUnsustained(): void {
    for (const character of this.#state.characters) {
      const isOver = ({ from, name }: Effect): boolean => {
        if (from === undefined) return false;
        const source = this.#state.characters.find(({ id }) => id === from);
        const power = source && named(source.sheet.active, name);
        return !power || !aimedAt(power).includes(character.id);
      };
      if (!character.sheet.effects.some(isOver)) continue;
      const result = { sheet: { ...character.sheet }, events: [] };
      lapse(result, isOver);
      this.apply(character, result);
    }
  }

  read<Field extends Exclude<keyof GameState, 'characters'>>(field: Field): GameState<R>[Field] {
    this.#reads.add(field);
    return this.#state[field];
  }

  write(fields: Partial<Omit<GameState<R>, 'characters'>>): void {
    this.#state = { ...this.#state, ...fields };
  }

  /** The characters that the action has changed so far. */
  changedCharacters(): { before: Character<R>; now: Character<R> }[] {
    const old = new Map(this.before.characters.map((one) => [one.id, one]));
    return this.#state.characters.flatMap((now) => {
      const before = old.get(now.id);
      return before && before !== now ? { before, now } : [];
    });
  }

  /** The ids of the fight's members whom the action has changed or deleted so far. */
  changedMembers(): number[] {
    if (!this.#state.fight) return [];
    const before = new Map(this.before.characters.map((one) => [one.id, one]));
    const now = new Map(this.#state.characters.map((one) => [one.id, one]));
    return this.#state.fight.members.map(({ id }) => id).filter((id) => before.get(id) !== now.get(id));
  }

  /** Returns the state without recording a read, so a change to it does not force a replay of this entry. */
  get peek(): GameState<R> {
    return this.#state;
  }

  eventsOf(id: number): readonly R['event'][] {
    return this.#events.get(id) ?? [];
  }

  /** Whether the action has changed the fight so far. */
  get fightChanged(): boolean {
    return this.#state.fight !== this.before.fight;
  }

  everyone(): readonly Character<R>[] {
    this.#reads.add(EVERYONE);
    return this.#state.characters;
  }

  find(id: number): Character<R> | undefined {
    if (id !== NOBODY) this.#reads.add(characterKey(id));
    return this.#state.characters.find((character) => character.id === id);
  }

  character(id: number): Character<R> {
    if (id === NOBODY && !this.#absent.has(id)) {
      const sheet = this.mechanics.blank(this.#state.clock);
      this.#absent.set(id, { id, name: 'Someone', owner: this.intent.userId, away: false, sheet });
    }
    const found = this.find(id) ?? this.#absent.get(id);
    if (!found) throw new Refusal('That character was not in the game at the time. Enter the command afresh.');
    return found;
  }

  get actor(): Character<R> {
    return this.character(this.#actorIds[0] ?? NOBODY);
  }

  get actors(): Character<R>[] {
    return this.#actorIds.map((id) => this.character(id));
  }

  /** The targets never include the actor. If the actor targets themselves, `aimsAtSelf` is true instead. */
  get targets(): Character<R>[] {
    return this.#targetIds.map((id) => this.character(id));
  }

  get aimsAtSelf(): boolean {
    return this.intent.targetIds.includes(this.intent.actorId);
  }

  /** Whether the roll is kept from the players, because it is secret or one of its targets is a hidden NPC. */
  get secret(): boolean {
    return this.intent.secret || this.targets.some(isHidden);
  }

  /** Lets a rule choose the target, as /resist does. `masked` hides the target's identity from players. */
  aim(id: number | undefined, masked: boolean): void {
    this.#targetIds = id === undefined ? [] : [id];
    this.#masked = masked;
  }

  /** Removes these characters from the actors and the targets, so that the card names only those who took part. */
  leaveOut(characters: readonly Character<R>[]): void {
    const stays = (id: number): boolean => !characters.some((one) => one.id === id);
    this.#actorIds = this.#actorIds.filter(stays);
    this.#targetIds = this.#targetIds.filter(stays);
  }

  dice(character: Character<R>): Dice {
    const { targets } = this;
    const isHiddenRoll =
      this.intent.secret || this.#masked || isNpc(character) || (targets.length > 0 && isContest(this.actors, targets));
    // Everyone sees what a pick gives, so anyone may check its die.
    const isHiddenDie = (hints?: DieHints): boolean => !hints?.among && (isHiddenRoll || hints?.hidden === true);
    return {
      roll: (sides, purpose, hints) =>
        this.roll({ characterId: character.id, purpose, sides }, isHiddenDie(hints), hints),
    };
  }

  /** Picks one of a list at random, with an ordinary die. */
  pick(character: Character<R>, purpose: string, among: readonly string[]): string | undefined {
    return among.length > 0 ? among[this.dice(character).roll(among.length, purpose, { among }) - 1] : undefined;
  }

  reactionsOf({ id }: Character<R>): TakenReaction[] {
    return this.intent.reactions
      .filter(({ characterId, helps = characterId }) => helps === id)
      .map((reaction) => ({ noteUse: () => this.usedReactions.add(reaction), ...reaction }));
  }

  inputsFor(character: Character<R>): RuleInputs {
    return { dice: this.dice(character), reactions: this.reactionsOf(character), settings: this.read('settings') };
  }

  newId(): number {
    const first = firstIdIn(this.intent.replay?.entry ?? this.intent.entry);
    return Math.max(first, ...this.#state.characters.map(({ id }) => id + 1));
  }

  put(character: Character<R>): void {
    const { characters } = this.#state;
    if (character.id === NOBODY) return;
    const known = this.find(character.id);
    if (!known && characters.length >= CHARACTER_LIMIT) throw new GameFull();
    const all = known ? characters.with(characters.indexOf(known), character) : [...characters, character];
    this.#state = { ...this.#state, characters: all };
  }

  apply(character: Character<R>, { sheet, events }: ResultOf<R>): void {
    this.put({ ...character, sheet });
    this.#events.set(character.id, [...this.eventsOf(character.id), ...events]);
  }

  remove(characters: readonly Character<R>[]): void {
    for (const who of characters) this.#absent.set(who.id, who);
    this.#state = { ...this.#state, characters: this.#state.characters.filter(({ id }) => !this.#absent.has(id)) };
  }

  /** Runs a rule as though there were no fight, for characters who are elsewhere. */
  apartFromFight(rule: () => void): void {
    const { fight } = this.#state;
    this.write({ fight: null });
    rule();
    this.write({ fight });
  }

  /** Offers an extra reaction. For example, an attack offers Defend to its target. */
  offer({ id }: Character<R>, reaction: Reaction): void {
    this.#offered.push({ ...reaction, characterId: id });
  }
}
