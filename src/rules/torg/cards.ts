// The cards of the drama deck, where they are, and what a rule needs in order to apply one.

import { z } from 'zod';
import type { TakenReaction } from '#rules/reactions';
import type { Term } from '#rules/working';
import { lookUp } from '#text';
import type { Attribute } from './attributes.ts';

export const CARD_BONUS = 3;
export const DECK_SIZE = 156;
export const LARGEST_HAND = 6;
/** The heading of the menu that takes the deck's buttons when a roll's card is crowded. */
export const CARD_MENU = 'Cards';

/** A `turn` or a `story` card is played with `/deck play`. The others are reactions. */
type CardEffect = 'value' | 'bonus' | 'damage' | 'possibility' | 'roll again' | 'failure' | 'turn' | 'story';

export interface DramaCard {
  name: string;
  count: number;
  effect: CardEffect;
  text: string;
  /** For a card that raises a value, the attributes that the value may rest on. */
  attributes?: readonly Attribute[];
  /** The card is played on another hero's roll. */
  isForOthers?: boolean;
}

function card(name: string, count: number, effect: CardEffect, text: string): DramaCard {
  return { name, count, effect, text };
}

function raising(name: string, attributes: Attribute[], text: string): DramaCard {
  return { ...card(name, 16, 'value', text), attributes };
}

function subplot(name: string, count: number, what: string): DramaCard {
  return card(name, count, 'story', `A subplot begins: ${what}. It is worth 1 Possibility an act.`);
}

export const MASTER_PLAN = 'Master Plan';

/** A sheet stores a card's name, so a card must never be renamed. A draw counts the cards in this order. */
export const CARDS: readonly DramaCard[] = [
  raising('Adrenalin', ['dexterity', 'strength', 'toughness'], '+3 with Dexterity or Strength, or against a hit.'),
  raising('Willpower', ['perception', 'mind'], '+3 with Perception or Mind, or against mental damage or strain.'),
  raising('Presence', ['charisma', 'spirit'], '+3 with Charisma or Spirit.'),
  card('Action', 8, 'bonus', '+3 to any roll, and so to its damage.'),
  { ...card('Supporter', 10, 'bonus', '+3 to another hero’s roll, and so to its damage.'), isForOthers: true },
  card('Coup de Grace', 5, 'damage', '+3 to the damage of one attack.'),
  card('Hero', 10, 'possibility', 'One more Possibility, on a roll or on a hit.'),
  card('Drama', 13, 'possibility', 'The same as Hero. Kept to the adventure’s end, it is worth 3 Possibilities.'),
  card('Second Chance', 5, 'roll again', 'A failed action is rolled afresh. What was spent on it stays spent.'),
  card('Opponent Fails', 4, 'failure', 'An enemy’s success against its holder becomes a failure.'),
  card('Haste', 10, 'turn', 'One more turn in a fight, at once, with no more upkeep.'),
  card(MASTER_PLAN, 6, 'story', 'The hero takes the card that was discarded last.'),
  card('Leadership', 5, 'story', 'The hero gives away or discards two cards, and refills their hand.'),
  card('Seize Initiative', 4, 'story', 'The round’s card stays for another round, or is replaced.'),
  card('Glory', 4, 'story', 'After dice that total 60 or more, the adventure’s award rises by 3 Possibilities.'),
  card('Alertness', 4, 'story', 'The hero notices something.'),
  card('Connection', 4, 'story', 'The hero knows someone nearby.'),
  card('Idea', 4, 'story', 'The hero gets a hint.'),
  card('Rally', 1, 'story', 'Every hero may discard, and refill their hand.'),
  card('Monologue', 1, 'story', 'The enemy stops to listen.'),
  card('Escape', 1, 'story', 'The party gets away.'),
  subplot('Romance', 2, 'someone matters to the hero'),
  subplot('Nemesis', 1, 'a villain singles the hero out'),
  subplot('Personal Stake', 1, 'the hero has something of their own to lose'),
  subplot('Suspicion', 1, 'the hero is blamed for something'),
  subplot('Mistaken Identity', 1, 'someone is taken for someone else'),
  subplot('True Identity', 1, 'someone is not who they seem'),
  subplot('Martyr', 1, 'the hero may give their life to win the day'),
  card('Campaign', 1, 'story', 'A subplot goes on after this adventure.'),
];

const nameSchema = z.enum(CARDS.map(({ name }) => name));
const namesSchema = z.array(nameSchema).max(DECK_SIZE);

/**
 * The deck itself is not stored: it is every card that no sheet has. So a deleted hero's cards are back in it.
 * A hero keeps their own discards until the next shuffle, so that playing a card changes only one sheet.
 */
export const heldCardsSchema = z.object({
  hand: namesSchema,
  pool: namesSchema,
  discards: z.array(z.object({ name: nameSchema, entry: z.int() })).max(DECK_SIZE),
  /** The round in which the hero earned the pooling of a card, if they have yet to pool it. */
  poolingEarnedIn: z.int().optional(),
  /** How many cards the hero has been asked to discard. */
  surplus: z.int().min(1).optional(),
});
export type HeldCards = z.infer<typeof heldCardsSchema>;
export type Place = 'hand' | 'pool';

/** A reaction's kind starts with its card's name, as in `Willpower on the strain`. */
export function cardOf(kind: string): DramaCard | undefined {
  const [name] = kind.split(' on ', 1);
  return CARDS.find((one) => one.name === name);
}

type Played = readonly TakenReaction[] | undefined;
type Raised = Attribute | 'damage' | undefined;

/** Returns the fitting cards that were played on a roll or a hit, and marks them to be paid for. */
export function useCards(reactions: Played, on: string, fits: (card: DramaCard) => boolean): DramaCard[] {
  return (reactions ?? []).flatMap((reaction) => {
    const played = reaction.on === on && cardOf(reaction.kind);
    if (!played || !fits(played)) return [];
    reaction.noteUse?.();
    return played;
  });
}

/** Whether the card raises any of these: damage, or a value that rests on an attribute. */
export function raises({ effect, attributes = [] }: DramaCard, ...values: Raised[]): boolean {
  return effect === 'damage' ? values.includes('damage') : attributes.some((attribute) => values.includes(attribute));
}

export function raisesTo(reactions: Played, on: string, what: Raised): Term[] {
  return useCards(reactions, on, (card) => raises(card, what)).map(({ name }) => ({ label: name, value: CARD_BONUS }));
}

type Holder = { sheet: { cards?: HeldCards } };

export function cardsOf({ sheet }: Holder): HeldCards {
  return sheet.cards ?? { hand: [], pool: [], discards: [] };
}

export function cardsNamed(names: readonly string[]): DramaCard[] {
  return CARDS.filter(({ name }) => names.includes(name));
}

export function heldBy(who: Holder): DramaCard[] {
  return cardsNamed([...cardsOf(who).hand, ...cardsOf(who).pool]);
}

/** Part of a name is enough. A card that is held is preferred, so `dr` is Drama for someone who has one. */
export function cardNamed(who: Holder, typed: string): DramaCard {
  const search = { what: 'card', advice: '/rules topic:drama cards lists them.', otherwise: CARDS };
  return lookUp(heldBy(who), typed.replace(/^adrenaline$/i, 'Adrenalin'), search);
}

/** How many copies of each card no sheet has. */
function countsInDeck(characters: readonly Holder[]): { name: string; left: number }[] {
  const held = characters.map(cardsOf);
  const out = held.flatMap(({ hand, pool, discards }) => [...hand, ...pool, ...discards.map(({ name }) => name)]);
  return CARDS.map(({ name, count }) => ({ name, left: count - out.filter((one) => one === name).length }));
}

export function deckOf(characters: readonly Holder[]): string[] {
  return countsInDeck(characters).flatMap(({ name, left }) => Array<string>(left).fill(name));
}

export function isWithinDeck(characters: readonly Holder[]): boolean {
  return !characters.some(({ sheet }) => sheet.cards) || countsInDeck(characters).every(({ left }) => left >= 0);
}

/** Every discard and the hero who keeps it, oldest first. */
export function discardsOf<One extends Holder>(
  all: readonly One[],
): { holder: One; copy: HeldCards['discards'][number] }[] {
  const discards = all.flatMap((holder) => cardsOf(holder).discards.map((copy) => ({ holder, copy })));
  return discards.sort((a, b) => a.copy.entry - b.copy.entry);
}

/** The card that a Master Plan would take. It is never a Master Plan, since playing one discards it. */
export function lastDiscard(characters: readonly Holder[]): string | undefined {
  return discardsOf(characters).findLast(({ copy }) => copy.name !== MASTER_PLAN)?.copy.name;
}
