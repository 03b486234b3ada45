import type { Dice } from '../rules/dice.ts';
import type { RequestContext } from './context.ts';
import { Ledger } from './dice/ledger.ts';
import { Roller } from './dice/roller.ts';
import { type Game, loadState } from './games.ts';
import type { Call, Options } from './input/call.ts';
import type { Body, Head } from './journal/entry.ts';
import { Journal } from './journal/journal.ts';
import { type Character, type GameState, isNpc } from './state.ts';
import type { Ruleset, System } from './system.ts';

/** What the journal entry will need, gathered as the command runs. */
export interface Draft extends Pick<Head, 'amends'>, Pick<Body, 'undid'> {
  kind?: Head['kind'];
  involved: Set<number>;
  users: Set<string>;
  /** For an amendment: the state that the roll started from, and the keys that its earlier version touched. */
  redone?: { base: GameState; keys: string[] };
}

/** One command's hold on a game. Nothing is stored until the command returns. */
export class Turn<R extends Ruleset = Ruleset> {
  readonly journal: Journal;
  readonly ledger: Ledger;
  readonly cup: Roller;
  readonly userId: string;
  readonly isGm: boolean;
  /** The number that this turn's entry will have. */
  readonly number: number;
  readonly draft: Draft = { involved: new Set(), users: new Set() };
  /** The call as the journal will keep it. */
  call: Call;
  state: GameState<R>;

  constructor(
    readonly context: RequestContext,
    readonly game: Game,
    readonly system: System<R>,
    readonly before: GameState<R>,
  ) {
    this.call = context.call;
    this.state = before;
    this.userId = context.origin.userId;
    this.isGm = before.gms.includes(this.userId);
    this.journal = new Journal(context.sql, game.id);
    this.number = this.journal.lastNumber() + 1;
    this.ledger = new Ledger(context, game.id);
    this.cup = new Roller(this.ledger, context.call.options.dice?.toString(), this.isGm);
  }

  /** An earlier call is running again. It was authorised then, and its questions were answered. */
  get replaying(): boolean {
    return this.draft.amends !== undefined;
  }

  get confirmed(): boolean {
    return this.replaying || this.call.confirmed === true;
  }

  get settings(): Options {
    return this.state.settings;
  }

  update(changes: Partial<GameState<R>>): void {
    this.state = { ...this.state, ...changes };
  }

  /** Stores a new or changed character. */
  save(character: Character<R>): void {
    const { characters } = this.state;
    const known = characters.some(({ id }) => id === character.id);
    this.update({
      characters: known
        ? characters.map((old) => (old.id === character.id ? character : old))
        : [...characters, character],
    });
  }

  /** Notes characters that the reply mentions without changing them, for `/log` and `/forget-me`. */
  mention(...characters: { id: number }[]): void {
    for (const { id } of characters) this.draft.involved.add(id);
  }

  dice(character: Character<R>, hidden = false): Dice {
    return this.cup.diceFor(character.id, hidden || isNpc(character) ? 'hidden' : 'open');
  }
}

export function openTurn(context: RequestContext, game: Game): Turn {
  const system = context.registry.system(game.system);
  return new Turn(context, game, system, loadState(context.sql, game, system));
}
