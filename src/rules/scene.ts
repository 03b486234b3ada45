// The one way through the rules: an intent is resolved on a scene, for a roll, a replay and /odds alike.

import { named } from '#text/names';
import { Refusal } from '#text/refusal';
import type { Dice, DieHints } from './dice.ts';
import { type Effect, lapse } from './effects.ts';
import type { Mechanics, ResultOf, RuleInputs } from './mechanics.ts';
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

/** The actor where there is no character: a user's plain check, or the GM moving time. */
export const NOBODY = 0;

export type Offered = Reaction & { characterId: number };

/** Who does what to whom. Characters are ids, and the user has been allowed and asked, so it can be resolved again. */
export interface Intent<Choices = unknown> {
  readonly userId: string;
  /** The number of the entry that first had it. */
  readonly entry: number;
  readonly actorId: number;
  /** Everyone who acts, where there are several. */
  readonly actorIds?: readonly number[];
  readonly targetIds: readonly number[];
  readonly secret: boolean;
  /** In a fight: the turn that it was for, whether the GM allowed it out of turn, and whether a standing order played it. */
  readonly turn?: string;
  readonly anyway?: boolean;
  readonly missed?: boolean;
  /** The entry in which the GM asked for this roll. */
  readonly asked?: number;
  /** The names of the choices that the GM gave, in a player's roll. */
  readonly gmOptions?: readonly string[];
  readonly choices: Choices;
  /** Given where the entry is being played again. */
  readonly replay?: Replaying;
  /** Those that have been taken. */
  readonly reactions: readonly Pick<Offered, 'characterId' | 'kind' | 'on'>[];
}

/** What a replay must know to keep every character who they were. */
export interface Replaying {
  /** The characters that the entry made when it was last played. */
  made: readonly { id: number; name: string }[];
  /** The names in the game as it now stands, which no new character may take. */
  namesInUse: readonly string[];
  /** The amendment's own number, from which any new character gets its id. */
  entry: number;
}

/** The game has as many characters as it can hold. */
export class GameFull extends Refusal {
  constructor() {
    super(`A game holds ${CHARACTER_LIMIT} characters at most. Make room with /character delete.`);
  }
}

export interface Die {
  characterId: number;
  purpose: string;
  sides: number;
}

/** A `hidden` die comes from the secret that is not revealed with the open dice. */
export type RollDie = (die: Die, hidden: boolean, hints?: DieHints) => number;

export interface Resolution<R extends Ruleset = Ruleset> {
  state: GameState<R>;
  /** As the action left them, or as they last were. */
  actor: Character<R>;
  actors: Character<R>[];
  targets: Character<R>[];
  /** Players must not learn who the target is. */
  masked: boolean;
  /** By character, in order. */
  events: ReadonlyMap<number, R['event'][]>;
  reactions: Offered[];
  reads: string[];
}

/** Whether an NPC's numbers come into it. */
export function isContest(actors: readonly Character[], targets: readonly Character[]): boolean {
  return actors.some(isNpc) || targets.some(isNpc);
}

/** All that a rule may see and change. It notes what is read, so that the journal knows what each entry rests on. */
export class Scene<R extends Ruleset = Ruleset> {
  readonly #reads = new Set<string>();
  readonly #events = new Map<number, R['event'][]>();
  readonly #offered: Offered[] = [];
  #state: GameState<R>;
  /** The actors who are not in the game. */
  readonly #absent = new Map<number, Character<R>>();

  #actorIds: readonly number[];
  #targetIds: readonly number[];
  #masked = false;

  private constructor(
    readonly mechanics: Mechanics<R>,
    private readonly before: GameState<R>,
    private readonly intent: Intent,
    private readonly roll: RollDie,
  ) {
    this.#state = before;
    this.#actorIds = intent.actorIds ?? [intent.actorId];
    this.#targetIds = intent.targetIds.filter((id) => !this.#actorIds.includes(id));
  }

  /** Pure: the same state, intent and faces give the same resolution, and nothing else is touched. */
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
    const { actor, actors, targets } = scene;
    const own = [...scene.#events].flatMap(([characterId, events]) =>
      mechanics
        .reactions({ sheet: scene.character(characterId).sheet, events })
        .filter(({ playersOnly }) => !playersOnly || !isNpc(scene.character(characterId)))
        .map((one) => ({ characterId, ...one })),
    );
    const isOffered = ({ characterId, kind }: Offered): boolean =>
      scene.#offered.some((one) => one.characterId === characterId && (one.replaces ?? one.kind) === kind);
    const [reactions, reads] = [[...own.filter((one) => !isOffered(one)), ...scene.#offered], [...scene.#reads]];
    return {
      state: scene.#state,
      actor,
      actors,
      targets,
      masked: scene.#masked,
      events: scene.#events,
      reactions,
      reads,
    };
  }

  /** However a power ends, what it has put on others goes with it. */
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

  /** The characters whom the action has so far changed. This does not count as reading them. */
  changedCharacters(): { before: Character<R>; now: Character<R> }[] {
    const old = new Map(this.before.characters.map((one) => [one.id, one]));
    return this.#state.characters.flatMap((now) => {
      const before = old.get(now.id);
      return before && before !== now ? { before, now } : [];
    });
  }

  /** The members of the fight whom the action has so far changed or removed. To ask reads nothing. */
  changedMembers(): number[] {
    if (!this.#state.fight) return [];
    const [old, now] = [this.before, this.#state].map(
      ({ characters }) => new Map(characters.map((one) => [one.id, one])),
    );
    return this.#state.fight.members.flatMap(({ id }) => (old?.get(id) === now?.get(id) ? [] : id));
  }

  /** To ask reads nothing, so a roll that takes no turn does not come to rest on the fight. */
  get peekAtFight(): GameState['fight'] {
    return this.#state.fight;
  }

  /** Whether the fight has been written to. To ask reads nothing. */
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
    if (id === NOBODY && !this.#absent.has(id))
      this.#absent.set(id, {
        id,
        name: 'Someone',
        owner: this.intent.userId,
        away: false,
        sheet: this.mechanics.blank(this.#state.clock),
      });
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

  /** To aim at oneself is to have no target. */
  get targets(): Character<R>[] {
    return this.#targetIds.map((id) => this.character(id));
  }

  /** Whether the actor is among those whom they named. */
  get aimsAtSelf(): boolean {
    return this.intent.targetIds.includes(this.intent.actorId);
  }

  /** Whether players may not know the roll: it is secret, or it is aimed at someone whom they do not know of. */
  get secret(): boolean {
    return this.intent.secret || this.targets.some(isHidden);
  }

  /** For a target that the rule finds, and that the user may not know of. */
  aim(id: number | undefined, masked: boolean): void {
    [this.#targetIds, this.#masked] = [id === undefined ? [] : [id], masked];
  }

  /** A group goes on without those of it who cannot take part, so that its card names only the rest. */
  leaveOut(characters: readonly Character<R>[]): void {
    const stays = (id: number): boolean => !characters.some((one) => one.id === id);
    [this.#actorIds, this.#targetIds] = [this.#actorIds.filter(stays), this.#targetIds.filter(stays)];
  }

  dice(character: Character<R>): Dice {
    const { secret } = this.intent;
    const { targets } = this;
    const hidden =
      secret || this.#masked || isNpc(character) || isContest(targets.length > 0 ? this.actors : [], targets);
    return {
      roll: (sides, purpose, hints) =>
        this.roll({ characterId: character.id, purpose, sides }, hidden || hints?.hidden === true, hints),
    };
  }

  /** The reactions that the character has taken to this entry, in order. */
  reactionsOf({ id }: Character<R>): TakenReaction[] {
    return this.intent.reactions.filter(({ characterId }) => characterId === id);
  }

  inputsFor(character: Character<R>): RuleInputs {
    return { dice: this.dice(character), reactions: this.reactionsOf(character), settings: this.read('settings') };
  }

  get replay(): Replaying | undefined {
    return this.intent.replay;
  }

  /** An id that no character has had. */
  newId(): number {
    const first = firstIdIn(this.replay?.entry ?? this.intent.entry);
    return Math.max(first, ...this.#state.characters.map(({ id }) => id + 1));
  }

  /** Stores a new or changed character. */
  put(character: Character<R>): void {
    const { characters } = this.#state;
    if (character.id === NOBODY) return;
    const known = this.find(character.id);
    if (!known && characters.length >= CHARACTER_LIMIT) throw new GameFull();
    const all = known ? characters.with(characters.indexOf(known), character) : [...characters, character];
    this.#state = { ...this.#state, characters: all };
  }

  /** Stores what a rule did to a character. */
  apply(character: Character<R>, { sheet, events }: ResultOf<R>): void {
    this.put({ ...character, sheet });
    this.#events.set(character.id, [...(this.#events.get(character.id) ?? []), ...events]);
  }

  removeActors(): void {
    for (const actor of this.actors) this.#absent.set(actor.id, actor);
    this.#state = { ...this.#state, characters: this.#state.characters.filter(({ id }) => !this.#absent.has(id)) };
  }

  /** Runs a rule as though there were no fight, for characters who are elsewhere. */
  apartFromFight(rule: () => void): void {
    const { fight } = this.#state;
    this.write({ fight: null });
    rule();
    this.write({ fight });
  }

  /** A reaction that a character's own events do not imply, such as a defence.  */
  offer({ id }: Character<R>, reaction: Reaction): void {
    this.#offered.push({ ...reaction, characterId: id });
  }
}
