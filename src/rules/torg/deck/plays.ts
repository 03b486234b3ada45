// The rules of the `/deck` commands.

import { grantTurn, memberOf } from '#rules/fight/turns';
import { isNpc, type Options } from '#rules/state';
import {
  cardNamed,
  cardsOf,
  type DramaCard,
  deckOf,
  discardsOf,
  lastDiscard,
  MASTER_PLAN,
  type Place,
} from '#rules/torg/cards';
import type { TorgCharacter, TorgScene } from '#rules/torg/scene';
import { usesDeck } from '#rules/torg/settings';
import { isUnconscious } from '#rules/torg/sheet';
import { Refusal } from '#text';
import { addCard, changeCards, discard, draw, isConfused, placeToPlayFrom, refill, withoutOne } from './hands.ts';

export function requireDeck(settings: Options): void {
  if (!usesDeck(settings))
    throw new Refusal('This game has no drama deck. The GM turns it on with /game settings deck:true.');
}

function requireHero(scene: TorgScene, who = scene.actor): TorgCharacter {
  requireDeck(scene.read('settings'));
  if (isNpc(who)) throw new Refusal('An NPC holds no cards. Name a player’s character.');
  return who;
}

function requireIn(who: TorgCharacter, place: Place, { name }: DramaCard): void {
  const cards = cardsOf(who);
  if (cards[place].includes(name)) return;
  if (place === 'pool' && cards.hand.includes(name))
    throw new Refusal(`${name} is in ${who.name}’s hand, and not in their pool. After acting, they can /deck pool it.`);
  throw new Refusal(`${who.name} has no ${name} in their ${place}. /deck show lists their cards.`);
}

export function poolCard(scene: TorgScene, typed: string): void {
  const who = requireHero(scene);
  const card = cardNamed(who, typed);
  const { pool, poolingEarnedIn } = cardsOf(who);
  if (!memberOf(scene, who.id))
    throw new Refusal(`${who.name} is in no fight, and so needs no pool. Play the card straight from the hand.`);
  requireIn(who, 'hand', card);
  const advice = 'A Pass does not count. Pool it after their next action.';
  if (!poolingEarnedIn) throw new Refusal(`${who.name} can pool one card for each round in which they act. ${advice}`);
  changeCards(scene, who.id, {
    ...withoutOne(who, 'hand', card.name),
    pool: [...pool, card.name],
    poolingEarnedIn: undefined,
  });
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
  changeCards(scene, giver.id, withoutOne(giver, place, card.name));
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
  const { holder, copy } = discardsOf(scene.everyone()).findLast((one) => one.copy.name === name) ?? {};
  if (holder) changeCards(scene, holder.id, { discards: cardsOf(holder).discards.filter((one) => one !== copy) });
  else if (!deckOf(scene.everyone()).includes(name))
    throw new Refusal(`Every ${name} is in a hand or a pool. Give another card, or have its holder /deck pass it.`);
  addCard(scene, who.id, 'hand', name);
}

export function endScene(scene: TorgScene): void {
  requireDeck(scene.read('settings'));
  refill(scene);
}
