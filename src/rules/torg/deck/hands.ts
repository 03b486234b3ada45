// Moves cards between the deck, the heroes' hands and pools, and the discards. It has the rules of `/deck` too.

import { grantTurn, memberOf } from '#rules/fight/turns';
import { conflictLineOf, isInFight, type RoundCard } from '#rules/order-of-play';
import { type Character, type GameState, isNpc, type Options } from '#rules/state';
import {
  cardNamed,
  cardsNamed,
  cardsOf,
  type DramaCard,
  deckOf,
  type HeldCards,
  lastDiscard,
  MASTER_PLAN,
} from '#rules/torg/cards';
import type { Event } from '#rules/torg/events';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { settingsIn, usesDeck } from '#rules/torg/settings';
import { isUnconscious } from '#rules/torg/sheet';
import { Refusal } from '#text';

type Place = 'hand' | 'pool';
type RoundOfFight = { members: { id: number; side?: string }[]; card?: RoundCard } | null | undefined;

function withoutOne(names: readonly string[], name: string): string[] {
  return names.filter((_, index) => index !== names.indexOf(name));
}

export function placeToPlayFrom(fight: RoundOfFight, id: number): Place {
  return isInFight(fight, id) ? 'pool' : 'hand';
}

function isConfused(fight: RoundOfFight, id: number): boolean {
  return fight?.members.some((one) => one.id === id && conflictLineOf(fight, one.side) === 'confused') ?? false;
}

export function playableCards(fight: RoundOfFight, who: Character<Torg>): DramaCard[] {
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

function addCard(scene: TorgScene, id: number, to: Place, name: string): void {
  changeCards(scene, id, { [to]: [...cardsOf(scene.character(id))[to], name] });
}

function shuffleDiscardsIn(scene: TorgScene): void {
  for (const who of scene.everyone())
    if (who.sheet.cards?.discards.length) changeCards(scene, who.id, { discards: [] });
}

/** Draws this many cards, or as many as the deck and the discards have. Returns their names. */
export function draw(scene: TorgScene, id: number, count: number, isEarned?: true): string[] {
  const drawn: string[] = [];
  while (drawn.length < count) {
    if (deckOf(scene.everyone()).length === 0) shuffleDiscardsIn(scene);
    const name = scene.pick(scene.character(id), 'card', deckOf(scene.everyone()));
    if (name === undefined) break;
    drawn.push(name);
    addCard(scene, id, 'hand', name);
  }

  if (drawn.length > 0) changeCards(scene, id, {}, { type: 'drew', cards: drawn, isEarned });
  return drawn;
}

function fillHand(scene: TorgScene, id: number): void {
  const { hand, pool } = cardsOf(scene.character(id));
  const surplus = hand.length + pool.length - settingsIn(scene.read('settings')).hand;
  changeCards(scene, id, { hand: [...hand, ...pool], pool: [], mayPoolFor: undefined, surplus: undefined });
  if (surplus > 0) changeCards(scene, id, { surplus }, { type: 'surplus', count: surplus });
  else draw(scene, id, -surplus);
}

/** Each pool returns to its hand, and each hand is drawn up to its size. */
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
    else if (cards.surplus && cards.hand.length + cards.pool.length <= settingsIn(settings).hand)
      changeCards(scene, who.id, { surplus: undefined });
  }
  for (const who of characters) if (mayHold(who) && !who.sheet.cards) fillHand(scene, who.id);
}

export function requireDeck(settings: Options): void {
  if (!usesDeck(settings))
    throw new Refusal('This game has no drama deck. The GM turns it on with /game settings deck:true.');
}

function requireHero(scene: TorgScene, who = scene.actor): Character<Torg> {
  requireDeck(scene.read('settings'));
  if (isNpc(who)) throw new Refusal('An NPC holds no cards. Name a player’s character.');
  return who;
}

function requireIn(who: Character<Torg>, place: Place, { name }: DramaCard): void {
  const cards = cardsOf(who);
  if (cards[place].includes(name)) return;
  if (place === 'pool' && cards.hand.includes(name))
    throw new Refusal(`${name} is in ${who.name}’s hand, and not in their pool. After acting, they can /deck pool it.`);
  throw new Refusal(`${who.name} has no ${name} in their ${place}. /deck show lists their cards.`);
}

export function poolCard(scene: TorgScene, typed: string): void {
  const who = requireHero(scene);
  const card = cardNamed(who, typed);
  const { hand, pool, mayPoolFor } = cardsOf(who);
  if (!memberOf(scene, who.id))
    throw new Refusal(`${who.name} is in no fight, and so needs no pool. Play the card straight from the hand.`);
  requireIn(who, 'hand', card);
  const advice = 'A Pass does not count. Pool it after their next action.';
  if (!mayPoolFor) throw new Refusal(`${who.name} can pool one card for each round in which they act. ${advice}`);
  changeCards(scene, who.id, { hand: withoutOne(hand, card.name), pool: [...pool, card.name], mayPoolFor: undefined });
}

export function playCard(scene: TorgScene, typed: string): void {
  const who = requireHero(scene);
  const card = cardNamed(who, typed);
  const fight = scene.read('fight');
  const place = placeToPlayFrom(fight, who.id);
  requireIn(who, place, card);
  if (isConfused(fight, who.id))
    throw new Refusal(`${who.name} is Confused in this round, and cannot play from the pool. Play it in the next.`);
  if (card.effect !== 'story' && card.effect !== 'turn')
    throw new Refusal(`${card.name} is played after the dice. Press its button on a roll or a hit that it fits.`);
  if (card.effect === 'turn' && (place === 'hand' || isUnconscious(who.sheet)))
    throw new Refusal(`${card.name} gives a turn, so keep it until ${who.name} is on their feet in a fight.`);
  if (card.name === MASTER_PLAN && !lastDiscard(scene.everyone()))
    throw new Refusal(`No card has been discarded for ${card.name} to take. Keep it until one has.`);
  if (card.effect === 'turn') grantTurn(scene, who.id);
  discard(scene, who.id, place, card.name);
}

export function passCard(scene: TorgScene, typed: string): void {
  const giver = requireHero(scene);
  const [target, another] = scene.targets;
  if (!target || another) throw new Refusal('A card is passed to one other hero. Name them in to:.');
  const taker = requireHero(scene, target);
  const card = cardNamed(giver, typed);
  const place = placeToPlayFrom(scene.read('fight'), giver.id);
  if (place !== placeToPlayFrom(scene.read('fight'), taker.id))
    throw new Refusal(`Only one of ${giver.name} and ${taker.name} is in the fight. Pass the card once it is over.`);
  requireIn(giver, place, card);
  changeCards(scene, giver.id, { [place]: withoutOne(cardsOf(giver)[place], card.name) });
  addCard(scene, taker.id, place, card.name);
}

/** If the card is in both the pool and the hand, the pool's goes, unless `from` says otherwise. */
export function discardCard(scene: TorgScene, typed: string, from: Place | undefined): void {
  const who = requireHero(scene);
  const card = cardNamed(who, typed);
  const place = from ?? (cardsOf(who).pool.includes(card.name) ? 'pool' : 'hand');
  requireIn(who, place, card);
  discard(scene, who.id, place, card.name);
}

/** A named card comes from the discards if it is there, since that is where a Master Plan takes it from. */
export function giveCard(scene: TorgScene, typed: string | undefined): void {
  const who = requireHero(scene);
  if (typed === undefined) {
    if (draw(scene, who.id, 1).length > 0) return;
    throw new Refusal('Every card is in a hand or a pool. Someone must /deck discard one first.');
  }
  const { name } = cardNamed({ sheet: {} }, typed);
  const copies = scene.everyone().flatMap((holder) => cardsOf(holder).discards.map((copy) => ({ holder, copy })));
  const oldestFirst = copies.sort((a, b) => a.copy.entry - b.copy.entry);
  const { holder, copy } = oldestFirst.findLast((one) => one.copy.name === name) ?? {};
  if (holder) changeCards(scene, holder.id, { discards: cardsOf(holder).discards.filter((one) => one !== copy) });
  else if (!deckOf(scene.everyone()).includes(name))
    throw new Refusal(`Every ${name} is in a hand or a pool. Give another card, or have its holder /deck pass it.`);
  addCard(scene, who.id, 'hand', name);
}

export function endScene(scene: TorgScene): void {
  requireDeck(scene.read('settings'));
  refill(scene);
}
