import type { Dice } from '../../rules/dice.ts';
import { Refusal } from '../../rules/refusal.ts';
import { checkDeadline } from '../deadline.ts';
import { type Amendment, type Face, MOST_DICE } from '../journal/entry.ts';
import { quoted } from '../reply/markup.ts';
import type { Draw, Ledger, Stream } from './ledger.ts';

const DICE_LISTED = 8;

type Die = Pick<Face, 'characterId' | 'purpose' | 'sides'>;

function parseFaces(text: string): number[] {
  const words = text
    .normalize('NFKC')
    .split(/[\s,;+]+/)
    .filter(Boolean);
  if (words.length > 0 && words.every((word) => /^\d{1,3}$/.test(word))) return words.map(Number);
  throw new Refusal(`${quoted(text)} is not a list of faces. Write them in the order rolled, such as dice:20 3.`);
}

/** All the dice of one command: kept from an earlier version of it, or else typed, or else drawn. */
export class Roller {
  readonly faces: Face[] = [];
  readonly draws = new Map<Stream, Draw>();
  /** Faces of the earlier version that are not yet used. */
  spare: Face[] = [];
  amendments: Amendment[] = [];
  readonly #typed?: number[];
  readonly #asked: Face[] = [];
  /** Set once a player rolls hidden dice: whether their typed faces have run out. */
  #blind?: { exhausted: boolean };

  constructor(
    private readonly ledger: Ledger,
    typed: string | undefined,
    private readonly isGm: boolean,
  ) {
    this.#typed = typed === undefined ? undefined : parseFaces(typed);
  }

  diceFor(characterId: number, stream: Stream): Dice {
    if (stream === 'hidden' && !this.isGm) this.#blind ??= { exhausted: false };
    return {
      roll: (sides, purpose) => this.#roll({ characterId, purpose, sides }, stream),
      spentOn: (purpose) =>
        this.amendments
          .filter((spent) => spent.characterId === characterId && spent.on === purpose)
          .map(({ kind }) => kind),
    };
  }

  #roll(die: Die, stream: Stream): number {
    checkDeadline();
    if (this.faces.length >= MOST_DICE)
      throw new Refusal(`That would take more than ${MOST_DICE} dice. Take it in shorter spans.`);
    const index = this.spare.findIndex(
      (old) => old.purpose === die.purpose && old.characterId === die.characterId && old.sides === die.sides,
    );
    const [kept] = index < 0 ? [] : this.spare.splice(index, 1);
    const face = kept ? { ...kept, kept: true } : (this.#read(die) ?? this.#draw(die, stream));
    this.faces.push(face);
    return face.face;
  }

  #draw(die: Die, stream: Stream): Face {
    const draw = this.draws.get(stream) ?? this.ledger.begin(stream);
    this.draws.set(stream, draw);
    return { ...die, face: draw.roll(die.sides), source: stream };
  }

  /**
   * A missing or impossible face is replaced by a middling one, so that `settle` can name every die that is needed.
   * In a hidden roll a refusal would tell a player which dice an NPC calls for, so after the first the rest are drawn.
   */
  #read(die: Die): Face | undefined {
    if (!this.#typed) return undefined;
    const given = this.#typed[this.#asked.length] ?? 0;
    const fits = given >= 1 && given <= die.sides;
    if (this.#blind && this.#asked.length > 0) this.#blind.exhausted ||= !fits;
    if (this.#blind?.exhausted) return undefined;
    const face: Face = { ...die, face: fits ? given : die.sides / 2 + 1, source: 'typed' };
    this.#asked.push(face);
    return face;
  }

  /** Refuses typed dice that do not fit. */
  settle(): void {
    const typed = this.#blind ? this.#typed?.slice(0, this.#asked.length || 1) : this.#typed;
    if (!typed || typed.join() === this.#asked.map(({ face }) => face).join()) return;
    if (this.#blind)
      throw new Refusal('Those faces do not fit this hidden roll. Start with your own d20, or leave out dice:.');
    if (this.#asked.length === 0 && this.faces.length > 0)
      throw new Refusal(
        'The roll keeps its dice and needs no more. Leave out dice:. To change a typed face, /undo the roll and enter it again.',
      );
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
