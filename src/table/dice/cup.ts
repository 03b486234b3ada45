import type { Dice } from '../../rules/dice.ts';
import { Refusal } from '../../rules/refusal.ts';
import type { Amendment, Face } from '../journal/entry.ts';
import { quoted } from '../reply/markup.ts';
import type { Draw, Ledger, Stream } from './ledger.ts';

/** Bounds the work of one command. A year for a full party takes a few thousand. */
const MOST_DICE = 20_000;
const DICE_LISTED = 8;

function parseFaces(text: string): number[] {
  const words = text
    .normalize('NFKC')
    .split(/[\s,;+]+/)
    .filter(Boolean);
  if (words.length > 0 && words.every((word) => /^\d{1,3}$/.test(word))) return words.map(Number);
  throw new Refusal(`${quoted(text)} is not a list of faces. Write them in the order rolled, such as dice:20 3.`);
}

/** All the dice of one command: kept from an earlier version of it, or else typed, or else drawn. */
export class Cup {
  readonly faces: Face[] = [];
  readonly draws = new Map<Stream, Draw>();
  /** Faces of the earlier version that are not yet used. */
  spare: Face[] = [];
  amendments: Amendment[] = [];
  readonly #typed?: number[];
  readonly #asked: Face[] = [];
  #concealed = false;

  constructor(
    private readonly ledger: Ledger,
    typed: string | undefined,
  ) {
    this.#typed = typed === undefined ? undefined : parseFaces(typed);
  }

  diceFor(characterId: number, stream: Stream): Dice {
    this.#concealed ||= stream === 'hidden';
    return {
      roll: (sides, purpose) => this.#roll({ characterId, purpose, sides }, stream),
      spentOn: (purpose) =>
        this.amendments
          .filter((spent) => spent.characterId === characterId && spent.on === purpose)
          .map(({ kind }) => kind),
    };
  }

  #roll(die: Pick<Face, 'characterId' | 'purpose' | 'sides'>, stream: Stream): number {
    if (this.faces.length >= MOST_DICE)
      throw new Refusal(`That would take more than ${MOST_DICE} dice. Take it in shorter spans.`);
    const index = this.spare.findIndex(
      (old) => old.purpose === die.purpose && old.characterId === die.characterId && old.sides === die.sides,
    );
    const [kept] = index < 0 ? [] : this.spare.splice(index, 1);
    const face = kept ? { ...kept, kept: true } : this.#typed ? this.#read(die, this.#typed) : this.#draw(die, stream);
    this.faces.push(face);
    return face.face;
  }

  #draw(die: Omit<Face, 'face' | 'source'>, stream: Stream): Face {
    const draw = this.draws.get(stream) ?? this.ledger.begin(stream);
    this.draws.set(stream, draw);
    return { ...die, face: draw.roll(die.sides), source: stream };
  }

  /** A missing or impossible face is replaced by a middling one, so that `settle` can name every die that is needed. */
  #read(die: Omit<Face, 'face' | 'source'>, typed: readonly number[]): Face {
    const given = typed[this.#asked.length] ?? 0;
    const face: Face = { ...die, face: given >= 1 && given <= die.sides ? given : die.sides / 2 + 1, source: 'typed' };
    this.#asked.push(face);
    return face;
  }

  /** Refuses typed dice that do not fit. The size of a hidden die is for the GM alone. */
  settle(isGm: boolean): void {
    const typed = this.#typed;
    if (!typed || typed.join() === this.#asked.map(({ face }) => face).join()) return;
    if (this.#concealed && !isGm)
      throw new Refusal('Those faces do not fit this hidden roll. Ask the GM which dice to roll, or leave out dice:.');
    if (this.#asked.length === 0) throw new Refusal('This needs no dice. Leave out dice:.');
    const needed = this.#asked
      .slice(0, DICE_LISTED)
      .map(
        ({ sides, purpose }, index, all) =>
          `d${sides} (${purpose === all[index - 1]?.purpose ? 'another, added to it' : purpose})`,
      );
    if (this.#asked.length > DICE_LISTED) needed.push(`${this.#asked.length - DICE_LISTED} more`);
    const more = typed.length < this.#asked.length ? ' What they show may call for more.' : '';
    throw new Refusal(`${quoted(typed.join(' '))} does not fit. This needs, in order: ${needed.join(', ')}.${more}`);
  }
}
