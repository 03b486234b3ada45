import { purposeInWords } from '#rules/dice';
import type { Die, RollDie } from '#rules/scene';
import { checkDeadline } from '#table/deadline';
import type { Draw } from '#table/game/context';
import { quoted, Refusal } from '#text';
import { type DiceUsed, type Face, MOST_DICE } from './faces.ts';
import type { Ledger, Stream } from './ledger.ts';
import { seededDice } from './seeded.ts';

const DICE_LISTED = 8;

/** A die that picks from a list has as many sides as the list is long, and a replay's list may be longer or shorter. */
function keyOf({ characterId, purpose, sides }: Die, isPick?: boolean): string {
  return `${characterId} ${isPick ? 'pick' : sides} ${purpose}`;
}

/** A face that the user typed. Typing `d20=12` sets `sides`. Typing `12-3` sets `subtracted` on the 3. */
interface TypedFace {
  face: number;
  sides?: number;
  subtracted?: boolean;
}

function parseFaces(text: string): TypedFace[] {
  const words = text
    .normalize('NFKC')
    .replace(/\s*[=:]\s*/g, '=')
    .replace(/(?<=\d)[\s,;]*([-−–+])\s*/g, (_, sign) => (sign === '+' ? ' +' : ' -'))
    .split(/[\s,;]+/)
    .filter(Boolean);
  const dice = words.map((word) => /^([-+])?(?:d(\d{1,7})=)?(\d{1,7})$/i.exec(word));
  if (dice.length > 0 && dice.every((die) => die !== null))
    return dice.map(([, sign, sides, face]) => ({
      face: Number(face),
      sides: sides ? Number(sides) : undefined,
      subtracted: sign ? sign === '-' : undefined,
    }));
  throw new Refusal(`${quoted(text)} is not a list of faces. Write them in the order rolled, such as dice:20 3.`);
}

/** Supplies an action's dice. It reuses an earlier version's faces first, then takes typed faces, and then draws. */
export class Roller {
  readonly #faces: Face[] = [];
  readonly #draws = new Map<Stream, Draw>();
  readonly #spare = new Map<string, Face[]>();
  readonly #typed?: TypedFace[];
  #wrongSign?: string;
  readonly #isGm: boolean;
  readonly #needed: Face[] = [];
  /** The typed faces ran out just before an optional die, so the roller draws all the remaining dice. */
  #pastTyped = false;
  /** Set when a player's action needs a die that only the GM may see. With `drawsRest`, the bot rolls the rest. */
  #hiddenRoll?: { drawsRest: boolean };

  constructor(
    private readonly ledger: Pick<Ledger, 'begin'> | undefined,
    { kept = [], typed, isGm }: { kept?: readonly Face[]; typed?: string; isGm: boolean },
  ) {
    for (const face of kept) {
      const key = keyOf(face, face.picked !== undefined);
      this.#spare.set(key, [...(this.#spare.get(key) ?? []), face]);
    }
    this.#typed = typed === undefined ? undefined : parseFaces(typed);
    this.#isGm = isGm;
  }

  readonly roll: RollDie = (die, hidden, { optional, among, subtracted = false } = {}) => {
    checkDeadline();
    if (this.#faces.length >= MOST_DICE)
      throw new Refusal(`That would take more than ${MOST_DICE} dice. Take it in shorter spans.`);
    const stream = hidden ? 'hidden' : 'open';
    if (among) return this.#pick(die, stream, among);
    if (hidden && !this.#isGm) this.#hiddenRoll ??= { drawsRest: false };
    const kept = this.#spare.get(keyOf(die))?.shift();
    if (optional && !kept && this.#needed.length === this.#typed?.length) this.#pastTyped = true;
    const face = kept ? { ...kept, kept: true } : (this.#nextTyped(die, subtracted) ?? this.#draw(die, stream));
    this.#faces.push(face);
    return face.face;
  };

  /** Returns the pick's place in the list, from 1. An earlier version's pick stands if the list still has it. */
  #pick(die: Die, stream: Stream, among: readonly string[]): number {
    const earlier = this.#spare.get(keyOf(die, true)) ?? [];
    const index = earlier.findIndex(({ picked = '' }) => among.includes(picked));
    const [kept] = index < 0 ? [] : earlier.splice(index, 1);
    const face = kept ? { ...kept, kept: true } : this.#draw(die, stream);
    face.picked ??= among[face.face - 1] ?? '';
    this.#faces.push(face);
    return among.indexOf(face.picked) + 1;
  }

  #draw(die: Die, stream: Stream): Face {
    // Check the typed faces before the first draw, so that a refusal does not spend a roll.
    if (this.#draws.size === 0) this.#requireFit();
    const draw = this.#draws.get(stream) ?? this.ledger?.begin(stream);
    if (!draw) throw new Refusal('That entry needs a die that it never had.');
    this.#draws.set(stream, draw);
    return { face: draw.roll(die.sides), source: stream, ...die };
  }

  /** Takes the next typed face. A missing or bad one gets a placeholder, so that the refusal can list every die. */
  #nextTyped(die: Die, subtracted: boolean): Face | undefined {
    if (!this.#typed || this.#pastTyped) return undefined;
    const next: TypedFace = this.#typed[this.#needed.length] ?? { face: 0 };
    const { face: given, sides = die.sides, subtracted: minus = subtracted } = next;
    const fits = given >= 1 && given <= die.sides && sides === die.sides && minus === subtracted;
    if (minus !== subtracted && !this.#hiddenRoll)
      this.#wrongSign ??= `The d${die.sides} is ${subtracted ? 'subtracted' : 'added'} in this roll, but you typed ${minus ? '−' : '+'}${given}. Check the modifiers, or give the faces without signs.`;
    // Against an NPC, refusing a typed face would reveal which die was needed. So after the first die, the bot rolls
    // the rest itself as soon as a face does not fit.
    if (this.#hiddenRoll && this.#needed.length > 0) this.#hiddenRoll.drawsRest ||= !fits;
    if (this.#hiddenRoll?.drawsRest) return undefined;
    const face: Face = { ...die, face: fits ? given : Math.floor(die.sides / 2) + 1, source: 'typed' };
    this.#needed.push(face);
    return face;
  }

  /** Returns the dice for the journal. Refuses if the typed faces do not match the dice needed. */
  diceUsed(): DiceUsed {
    this.#requireFit();
    const rolls = [...this.#draws.values()].map(({ stream, series, n }) => ({ stream, series, n }));
    return { faces: this.#faces, spare: [...this.#spare.values()].flat(), rolls };
  }

  #requireFit(): void {
    if (this.#wrongSign) throw new Refusal(this.#wrongSign);
    const typed = this.#hiddenRoll ? this.#typed?.slice(0, this.#needed.length || 1) : this.#typed;
    const fits = ({ face, sides }: TypedFace, index: number): boolean =>
      face === this.#needed[index]?.face && (sides === undefined || sides === this.#needed[index]?.sides);
    if (!typed || (typed.length === this.#needed.length && typed.every(fits))) return;
    if (this.#hiddenRoll)
      throw new Refusal('Those faces do not fit this hidden roll. Start with your own d20, or leave out dice:.');
    if (this.#needed.length === 0 && this.#faces.length > 0)
      throw new Refusal(
        'The roll keeps its dice and needs no more, so leave out dice:. Dice that the bot rolled cannot be changed, but /undo lets them be rolled again. Faces that were typed can, by /fix with nothing but dice:.',
      );
    if (this.#needed.length === 0) throw new Refusal('This needs no dice. Leave out dice:.');
    const needed = this.#needed.slice(0, DICE_LISTED).map(({ sides, purpose, characterId }, index, all) => {
      const addsToPrevious = purpose === all[index - 1]?.purpose && characterId === all[index - 1]?.characterId;
      return `d${sides} (${addsToPrevious ? 'another, added to it' : purposeInWords(purpose)})`;
    });
    if (this.#needed.length > DICE_LISTED) needed.push(`${this.#needed.length - DICE_LISTED} more`);
    const more = typed.length < this.#needed.length ? ' What they show may call for more.' : '';
    const given = quoted(typed.map(({ face }) => face).join(' '));
    throw new Refusal(`${given} does not fit. This needs, in order: ${needed.join(', ')}.${more}`);
  }
}

/** Dice for a trial run. They do not use the game's secrets, so they reveal nothing about the real roll. */
export function rehearsalDice(attempt = 1): Pick<Ledger, 'begin'> {
  const roll = seededDice('00', attempt);
  return { begin: (stream) => ({ stream, series: 0, n: 0, sizes: [], faces: [], roll }) };
}
