// The rules of the `/deck` commands.

import { grantTurn, memberOf } from '#rules/fight/turns';
import { type Character, isNpc } from '#rules/state';
import { CARDS, type DramaCard } from '#rules/torg/cards';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { isUnconscious } from '#rules/torg/sheet';
import { lookUp, Refusal } from '#text';
import {
  addToHand,
  cardsOf,
  changeCards,
  deckOf,
  discard,
  draw,
  heldBy,
  isConfused,
  type Place,
  placeToPlayFrom,
  withoutOne,
} from './hands.ts';

export const DECK_IS_OFF = 'This game has no drama deck. The GM turns it on with /game settings deck:true.';

export function requireDeck(scene: TorgScene): void {
  if (!settingsIn(scene.read('settings')).deck) throw new Refusal(DECK_IS_OFF);
}

function requireHero(scene: TorgScene, who: Character<Torg>): Character<Torg> {
  requireDeck(scene);
  if (isNpc(who)) throw new Refusal('An NPC holds no cards. Name a player’s character.');
  return who;
}

/** Part of a name is enough. A card that is held is preferred, so `dr` is Drama for someone who has one. */
export function cardNamed(who: Pick<Character<Torg>, 'sheet'>, typed: string): DramaCard {
  return lookUp(heldBy(who), typed, { what: 'card', advice: '/deck show lists the hands.', otherwise: CARDS });
}

function requireIn(who: Character<Torg>, place: Place, { name }: DramaCard): void {
  const cards = cardsOf(who);
  if (cards[place].includes(name)) return;
  if (place === 'pool' && cards.hand.includes(name))
    throw new Refusal(`${name} is in ${who.name}’s hand, and not in their pool. After acting, they can /deck pool it.`);
  throw new Refusal(`${who.name} has no ${name} in their ${place}. /deck show lists their cards.`);
}

export function poolCard(scene: TorgScene, typed: string): void {
  const who = requireHero(scene, scene.actor);
  const card = cardNamed(who, typed);
  const { hand, pool, mayPoolFor } = cardsOf(who);
  if (!memberOf(scene, who.id))
    throw new Refusal(`${who.name} is in no fight, and so needs no pool. Play the card straight from the hand.`);
  requireIn(who, 'hand', card);
  if (!mayPoolFor)
    throw new Refusal(
      `${who.name} can pool one card for each round in which they act. Pool it after their next action.`,
    );
  changeCards(scene, who.id, { hand: withoutOne(hand, card.name), pool: [...pool, card.name], mayPoolFor: undefined });
}

export function playCard(scene: TorgScene, typed: string): void {
  const who = requireHero(scene, scene.actor);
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
  if (card.effect === 'turn') grantTurn(scene, who.id);
  discard(scene, who.id, place, card.name);
}

export function passCard(scene: TorgScene, typed: string): void {
  const giver = requireHero(scene, scene.actor);
  const [target, another] = scene.targets;
  if (!target || another) throw new Refusal('A card is passed to one other hero. Name them in to:.');
  const taker = requireHero(scene, target);
  const card = cardNamed(giver, typed);
  const place = placeToPlayFrom(scene.read('fight'), giver.id);
  if (place !== placeToPlayFrom(scene.read('fight'), taker.id))
    throw new Refusal(`Only one of ${giver.name} and ${taker.name} is in the fight. Pass the card once it is over.`);
  requireIn(giver, place, card);
  changeCards(scene, giver.id, { [place]: withoutOne(cardsOf(giver)[place], card.name) });
  changeCards(scene, taker.id, { [place]: [...cardsOf(taker)[place], card.name] });
}

/** If the card is in both the pool and the hand, the pool's goes, unless `from` says otherwise. */
export function discardCard(scene: TorgScene, typed: string, from: Place | undefined): void {
  const who = requireHero(scene, scene.actor);
  const card = cardNamed(who, typed);
  const place = from ?? (cardsOf(who).pool.includes(card.name) ? 'pool' : 'hand');
  requireIn(who, place, card);
  discard(scene, who.id, place, card.name);
}

/** A named card comes from the discards if it is there, since that is where a Master Plan takes it from. */
export function giveCard(scene: TorgScene, typed: string | undefined): void {
  const who = requireHero(scene, scene.actor);
  if (typed === undefined) {
    if (draw(scene, who.id, 1).length > 0) return;
    throw new Refusal('Every card is in a hand or a pool. Someone must /deck discard one first.');
  }
  const { name } = lookUp(CARDS, typed, { what: 'card', advice: '/rules topic:drama cards lists them.' });
  const copies = scene.everyone().flatMap((one) => cardsOf(one).discards.map((copy) => ({ one, copy })));
  const latest = copies.sort((a, b) => a.copy.entry - b.copy.entry).findLast(({ copy }) => copy.name === name);
  if (latest)
    changeCards(scene, latest.one.id, {
      discards: cardsOf(latest.one).discards.filter((copy) => copy !== latest.copy),
    });
  else if (!deckOf(scene.everyone()).includes(name))
    throw new Refusal(`Every ${name} is in a hand or a pool. Give another card, or have its holder /deck pass it.`);
  addToHand(scene, who.id, [name]);
}
