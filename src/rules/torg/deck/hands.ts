// Moves cards between the deck, the heroes' hands and pools, and the discards.

import { conflictLineOf, isInFight, type RoundCard } from '#rules/order-of-play';
import { type Character, type GameState, isNpc } from '#rules/state';
import { CARDS, type DramaCard, type HeldCards, MASTER_PLAN } from '#rules/torg/cards';
import type { Event } from '#rules/torg/events';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { settingsIn, usesDeck } from '#rules/torg/settings';

type Holder = Pick<Character<Torg>, 'sheet'>;
export type Place = 'hand' | 'pool';

const NO_CARDS: HeldCards = { hand: [], pool: [], discards: [] };

export function cardsOf({ sheet }: Holder): HeldCards {
  return sheet.cards ?? NO_CARDS;
}

export function cardsNamed(names: readonly string[]): DramaCard[] {
  return CARDS.filter(({ name }) => names.includes(name));
}

export function heldBy(who: Holder): DramaCard[] {
  return cardsNamed([...cardsOf(who).hand, ...cardsOf(who).pool]);
}

export function withoutOne(names: readonly string[], name: string): string[] {
  return names.filter((_, index) => index !== names.indexOf(name));
}

/** How many of each card no sheet has, in the order of `CARDS`. */
function countsInDeck(characters: readonly Holder[]): number[] {
  const out = characters
    .map(cardsOf)
    .flatMap(({ hand, pool, discards }) => [...hand, ...pool, ...discards.map(({ name }) => name)]);
  return CARDS.map(({ name, count }) => count - out.filter((one) => one === name).length);
}

export function deckOf(characters: readonly Holder[]): string[] {
  const counts = countsInDeck(characters);
  return CARDS.flatMap(({ name }, index) => Array<string>(counts[index] ?? 0).fill(name));
}

export function isWithinDeck(characters: readonly Holder[]): boolean {
  return !characters.some(({ sheet }) => sheet.cards) || countsInDeck(characters).every((count) => count >= 0);
}

/** The card that a Master Plan would take. It is never a Master Plan, since playing one discards it. */
export function lastDiscard(characters: readonly Holder[]): string | undefined {
  const discards = characters.flatMap((one) => cardsOf(one).discards).sort((a, b) => a.entry - b.entry);
  return discards.findLast(({ name }) => name !== MASTER_PLAN)?.name;
}

type RoundOfFight = { members: { id: number; side?: string }[]; card?: RoundCard };

export function placeToPlayFrom(fight: RoundOfFight | null | undefined, id: number): Place {
  return isInFight(fight, id) ? 'pool' : 'hand';
}

export function isConfused(fight: RoundOfFight | null | undefined, id: number): boolean {
  return fight?.members.some((one) => one.id === id && conflictLineOf(fight, one.side) === 'confused') ?? false;
}

export function playableCards(fight: RoundOfFight | null | undefined, who: Holder & { id: number }): DramaCard[] {
  return isConfused(fight, who.id) ? [] : cardsNamed(cardsOf(who)[placeToPlayFrom(fight, who.id)]);
}

/** Changes a hero's cards. A request to discard shrinks as their hand does. */
export function changeCards(scene: TorgScene, id: number, changes: Partial<HeldCards>, ...events: Event[]): void {
  const who = scene.character(id);
  const old = cardsOf(who);
  const { hand = old.hand, pool = old.pool } = changes;
  const lost = Math.max(0, old.hand.length + old.pool.length - hand.length - pool.length);
  const surplus = old.surplus && old.surplus > lost ? old.surplus - lost : undefined;
  const cards = { ...old, surplus, ...changes, hand: hand.toSorted(), pool: pool.toSorted() };
  scene.apply(who, { sheet: { ...who.sheet, cards }, events });
}

export function discard(scene: TorgScene, id: number, from: Place, name: string, ...events: Event[]): void {
  const cards = cardsOf(scene.character(id));
  const discards = [...cards.discards, { name, entry: scene.entry }];
  changeCards(scene, id, { [from]: withoutOne(cards[from], name), discards }, ...events);
}

export function addToHand(scene: TorgScene, id: number, names: readonly string[], ...events: Event[]): void {
  changeCards(scene, id, { hand: [...cardsOf(scene.character(id)).hand, ...names] }, ...events);
}

function shuffleDiscardsIn(scene: TorgScene): void {
  for (const who of scene.everyone())
    if (cardsOf(who).discards.length > 0) changeCards(scene, who.id, { discards: [] });
}

/** Draws this many cards, or as many as the deck and the discards have. Returns their names. */
export function draw(scene: TorgScene, id: number, count: number, approved?: string): string[] {
  const drawn: string[] = [];
  while (drawn.length < count) {
    if (deckOf(scene.everyone()).length === 0) shuffleDiscardsIn(scene);
    const name = scene.pick(scene.character(id), 'card', deckOf(scene.everyone()));
    if (name === undefined) break;
    drawn.push(name);
    addToHand(scene, id, [name]);
  }
  if (drawn.length > 0) changeCards(scene, id, {}, { type: 'drew', cards: drawn, approved });
  return drawn;
}

function fillHand(scene: TorgScene, id: number): void {
  const { hand, pool } = cardsOf(scene.character(id));
  const surplus = hand.length + pool.length - settingsIn(scene.read('settings')).hand;
  const asked: Event[] = surplus > 0 ? [{ type: 'surplus', count: surplus }] : [];
  const changes = { hand: [...hand, ...pool], pool: [], mayPoolFor: undefined };
  changeCards(scene, id, { ...changes, surplus: surplus > 0 ? surplus : undefined }, ...asked);
  draw(scene, id, -surplus);
}

/** Ends a scene: each pool returns to its hand, and each hand is drawn up to its size. */
export function refill(scene: TorgScene): void {
  for (const who of scene.everyone()) if (!isNpc(who)) fillHand(scene, who.id);
}

/** Deals to a hero who has had no hand, and gathers the cards of anyone who may no longer hold them where they are. */
export function dealAndGather(scene: TorgScene, { characters, settings, fight }: GameState<Torg>): void {
  const mayHold = (who: Character<Torg>): boolean => usesDeck(settings) && !isNpc(who);
  for (const who of characters) {
    const { cards } = who.sheet;
    if (!cards) continue;
    if (!mayHold(who)) scene.put({ ...who, sheet: { ...who.sheet, cards: undefined } });
    else if ((cards.pool.length > 0 || cards.mayPoolFor) && !isInFight(fight, who.id))
      changeCards(scene, who.id, { hand: [...cards.hand, ...cards.pool], pool: [], mayPoolFor: undefined });
  }
  for (const who of characters) if (mayHold(who) && !who.sheet.cards) fillHand(scene, who.id);
}
