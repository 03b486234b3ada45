// Moves cards between the deck, the heroes' hands and pools, and the discards.

import { conflictLineOf, isInFight, type RoundCard } from '#rules/order-of-play';
import { isNpc } from '#rules/state';
import { cardsNamed, cardsOf, type DramaCard, deckOf, type HeldCards, type Place } from '#rules/torg/cards';
import type { Event } from '#rules/torg/events';
import type { TorgCharacter, TorgScene } from '#rules/torg/scene';
import { settingsIn, usesDeck } from '#rules/torg/settings';

export type FightWithCard = { members: { id: number; side?: string }[]; card?: RoundCard } | null | undefined;

export function placeToPlayFrom(fight: FightWithCard, id: number): Place {
  return isInFight(fight, id) ? 'pool' : 'hand';
}

export function isConfused(fight: FightWithCard, id: number): boolean {
  return fight?.members.some((one) => one.id === id && conflictLineOf(fight, one.side) === 'confused') ?? false;
}

export function playableCards(fight: FightWithCard, who: TorgCharacter): DramaCard[] {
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

export function addCard(scene: TorgScene, id: number, to: Place, name: string): void {
  changeCards(scene, id, { [to]: [...cardsOf(scene.character(id))[to], name] });
}

/** The hero's cards in this place, less one copy of the named card. */
export function withoutOne(who: TorgCharacter, place: Place, name: string): Partial<HeldCards> {
  const names = cardsOf(who)[place];
  return { [place]: names.filter((_, index) => index !== names.indexOf(name)) };
}

export function discard(scene: TorgScene, id: number, from: Place, name: string, ...events: Event[]): void {
  const who = scene.character(id);
  const discards = [...cardsOf(who).discards, { name, entry: scene.intent.entry }];
  changeCards(scene, id, { ...withoutOne(who, from, name), discards }, ...events);
}

/** The cards that can be drawn. If the deck is empty, the discards are first shuffled in. */
function deckToDrawFrom(scene: TorgScene): string[] {
  const deck = deckOf(scene.everyone());
  if (deck.length > 0) return deck;
  for (const who of scene.everyone())
    if (cardsOf(who).discards.length > 0) changeCards(scene, who.id, { discards: [] });
  return deckOf(scene.everyone());
}

/** Draws this many cards, or as many as the deck and the discards have. Returns their names. */
export function draw(scene: TorgScene, id: number, count: number, isEarned?: true): string[] {
  const drawn: string[] = [];
  while (drawn.length < count) {
    const deck = deckToDrawFrom(scene);
    const name = scene.pick(scene.character(id), 'card', deck);
    if (name === undefined) break;
    drawn.push(name);
    addCard(scene, id, 'hand', name);
  }
  if (drawn.length > 0) changeCards(scene, id, {}, { type: 'drew', cards: drawn, isEarned });
  return drawn;
}

function withPoolReturned({ hand, pool }: HeldCards): Partial<HeldCards> {
  return { hand: [...hand, ...pool], pool: [], poolingEarnedIn: undefined };
}

function fillHand(scene: TorgScene, id: number): void {
  const cards = cardsOf(scene.character(id));
  const surplus = cards.hand.length + cards.pool.length - settingsIn(scene.read('settings')).hand;
  changeCards(scene, id, { ...withPoolReturned(cards), surplus: undefined });
  if (surplus > 0) changeCards(scene, id, { surplus }, { type: 'surplus', count: surplus });
  else draw(scene, id, -surplus);
}

/** Each pool returns to its hand, and each hand is drawn up to its size. */
export function refill(scene: TorgScene): void {
  for (const who of scene.everyone()) if (!isNpc(who)) fillHand(scene, who.id);
}

/** Deals to new heroes, takes the cards from NPCs or once the deck is off, and returns pools outside a fight. */
export function dealAndGather(scene: TorgScene): void {
  const { characters, settings, fight } = scene.peek;
  const mayHold = (who: TorgCharacter): boolean => usesDeck(settings) && !isNpc(who);
  for (const who of characters) {
    const { cards } = who.sheet;
    if (!cards) continue;
    if (!mayHold(who)) scene.put({ ...who, sheet: { ...who.sheet, cards: undefined } });
    else if ((cards.pool.length > 0 || cards.poolingEarnedIn) && (who.away || !isInFight(fight, who.id)))
      changeCards(scene, who.id, withPoolReturned(cards));
    else if (cards.surplus && cards.hand.length + cards.pool.length <= settingsIn(settings).hand)
      changeCards(scene, who.id, { surplus: undefined });
  }
  for (const who of characters) if (mayHold(who) && !who.sheet.cards) fillHand(scene, who.id);
}
