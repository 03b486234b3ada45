// The one way through the rules: an intent is resolved on a scene, for a roll, a replay and /odds alike.
import type { Dice } from './dice.ts';
import type { Mechanics, Reaction, ResultOf } from './mechanics.ts';
import { Refusal } from './refusal.ts';
import {
  CHARACTER_LIMIT,
  type Character,
  characterKey,
  EVERYONE,
  type GameState,
  isNpc,
  type Ruleset,
} from './state.ts';

/** The actor where there is no character: a user's plain check, or the GM moving time. */
export const NOBODY = 0;

export type Offered = Reaction & { characterId: number };

/** Who does what to whom. Characters are ids, and the user has been allowed and asked, so it can be resolved again. */
export interface Intent<Choices = unknown> {
  readonly userId: string;
  readonly actorId: number;
  readonly targetId?: number;
  readonly secret: boolean;
  readonly choices: Choices;
  /** Those that have been taken. */
  readonly reactions: readonly Pick<Offered, 'characterId' | 'kind' | 'on'>[];
}

export interface Die {
  characterId: number;
  purpose: string;
  sides: number;
}

/** A `hidden` die comes from the secret that is not revealed with the open dice. */
export type Roll = (die: Die, hidden: boolean) => number;

export interface Resolution<R extends Ruleset = Ruleset> {
  state: GameState<R>;
  /** As the action left them, or as they last were. */
  actor: Character<R>;
  target?: Character<R>;
  /** Players must not learn who the target is. */
  masked: boolean;
  /** By character, in order. */
  events: ReadonlyMap<number, R['event'][]>;
  reactions: Offered[];
  reads: string[];
}

/** All that a rule may see and change. It notes what is read, so that the journal knows what each entry rests on. */
export class Scene<R extends Ruleset = Ruleset> {
  readonly #reads = new Set<string>();
  readonly #events = new Map<number, R['event'][]>();
  readonly #offered: Offered[] = [];
  #state: GameState<R>;
  /** The actor, while they are not in the game. */
  #absent?: Character<R>;
  #targetId?: number;
  #masked = false;

  private constructor(
    readonly mechanics: Mechanics<R>,
    state: GameState<R>,
    private readonly intent: Intent,
    private readonly roll: Roll,
  ) {
    this.#state = state;
    this.#targetId = intent.targetId;
  }

  /** Pure: the same state, intent and faces give the same resolution, and nothing else is touched. */
  static resolve<R extends Ruleset, Choices>(
    mechanics: Mechanics<R>,
    rule: (scene: Scene<R>, intent: Intent<Choices>) => void,
    state: GameState<R>,
    intent: Intent<Choices>,
    roll: Roll,
  ): Resolution<R> {
    const scene = new Scene(mechanics, state, intent, roll);
    rule(scene, intent);
    const { actor, target } = scene;
    const own = [...scene.#events].flatMap(([characterId, events]) =>
      mechanics
        .reactions({ sheet: scene.character(characterId).sheet, events })
        .map((one) => ({ ...one, characterId })),
    );
    const [reactions, reads] = [[...own, ...scene.#offered], [...scene.#reads]];
    return { state: scene.#state, actor, target, masked: scene.#masked, events: scene.#events, reactions, reads };
  }

  read<Field extends Exclude<keyof GameState, 'characters'>>(field: Field): GameState<R>[Field] {
    this.#reads.add(field);
    return this.#state[field];
  }

  write(fields: Partial<Omit<GameState<R>, 'characters'>>): void {
    this.#state = { ...this.#state, ...fields };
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
    if (id === NOBODY) {
      const sheet = this.mechanics.blank(this.#state.clock);
      this.#absent ??= { id, name: 'Someone', owner: this.intent.userId, away: false, sheet };
    }
    const found = this.find(id) ?? (this.#absent?.id === id ? this.#absent : undefined);
    if (!found) throw new Refusal('That character was not in the game at the time. Enter the command afresh.');
    return found;
  }

  get actor(): Character<R> {
    return this.character(this.intent.actorId);
  }

  /** To aim at oneself is to have no target. */
  get target(): Character<R> | undefined {
    const id = this.#targetId;
    return id === undefined || id === this.intent.actorId ? undefined : this.character(id);
  }

  /** For a target that the rule finds, and that the user may not know of. */
  aim(id: number | undefined, masked: boolean): void {
    [this.#targetId, this.#masked] = [id, masked];
  }

  dice(character: Character<R>): Dice {
    const { secret, reactions } = this.intent;
    const hidden = secret || this.#masked || [character, this.actor, this.target].some((one) => one && isNpc(one));
    return {
      roll: (sides, purpose) => this.roll({ characterId: character.id, purpose, sides }, hidden),
      spentOn: (purpose) =>
        reactions
          .filter(({ characterId, on }) => characterId === character.id && on === purpose)
          .map(({ kind }) => kind),
    };
  }

  /** Stores a new or changed character. */
  put(character: Character<R>): void {
    const { characters } = this.#state;
    if (character.id === NOBODY) return;
    const known = this.find(character.id);
    if (!known && characters.length >= CHARACTER_LIMIT)
      throw new Refusal(`A game holds ${CHARACTER_LIMIT} characters at most. Make room with /character delete.`);
    const all = known ? characters.with(characters.indexOf(known), character) : [...characters, character];
    this.#state = { ...this.#state, characters: all };
  }

  /** Stores what a rule did to a character. */
  apply(character: Character<R>, { sheet, events }: ResultOf<R>): void {
    this.put({ ...character, sheet });
    this.#events.set(character.id, [...(this.#events.get(character.id) ?? []), ...events]);
  }

  removeActor(): void {
    this.#absent = this.actor;
    this.#state = { ...this.#state, characters: this.#state.characters.filter((other) => other !== this.#absent) };
  }

  /** A reaction that a character's own events do not imply, such as a defence. */
  offer({ id }: Character<R>, reaction: Reaction): void {
    this.#offered.push({ ...reaction, characterId: id });
  }
}
