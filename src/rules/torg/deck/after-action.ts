// The deck's part in every action: cards are paid for, offered, and earned.

import { changeMember } from '#rules/fight/turns';
import type { Fight, Member, RoundCard } from '#rules/order-of-play';
import type { Reaction } from '#rules/reactions';
import { isNpc } from '#rules/state';
import { CARD_MENU, cardOf, cardsOf, type DramaCard, raises } from '#rules/torg/cards';
import { AGAINST_HOLDER, PASSIVE_DEFENCE } from '#rules/torg/combat/defend';
import type { Check, Event } from '#rules/torg/events';
import { hurts } from '#rules/torg/hit';
import { checksIn, dealsDamage, isAction, lastRollIn } from '#rules/torg/roll';
import type { TorgCharacter, TorgScene } from '#rules/torg/scene';
import { usesDeck } from '#rules/torg/settings';
import { isUnconscious, MOST_CARDS, type Sheet } from '#rules/torg/sheet';
import { named, Refusal } from '#text';
import { changeCards, dealAndGather, discard, draw, placeToPlayFrom, playableCards, refill } from './hands.ts';

/** Something that a card can be played on. `suffix` follows the card's name on its button. */
interface Occasion extends Pick<Reaction, 'on' | 'could' | 'needsResult'> {
  suffix?: string;
  isRoll?: boolean;
  fits(card: DramaCard): boolean;
}

function onOwnRoll(sheet: Sheet, events: readonly Event[]): Occasion {
  const roll = lastRollIn(events);
  const checks = checksIn(events).filter((check) => check.roll?.purpose === roll?.purpose);
  const could = checks.some(({ success }) => success === false) ? 'remedy' : 'improve';
  const attributes = checks.map(({ attribute }) => attribute);
  if (!roll) return { on: PASSIVE_DEFENCE, could, fits: (card) => raises(card, ...attributes) };
  if (events.some((event) => event.type === 'strain' && event.roll?.purpose === roll.purpose)) attributes.push('mind');
  const hasRoom = roll.added.length + (roll.cards ?? 0) < MOST_CARDS;
  const fits = (card: DramaCard): boolean => {
    if (card.effect === 'value') return raises(card, ...attributes);
    if (card.effect === 'roll again') return checks.some((check) => isAction(check) && !check.success);
    if (card.effect === 'damage') return checks.some((check) => check.success && dealsDamage(check, sheet));
    return hasRoom && (card.effect === 'bonus' || card.effect === 'possibility');
  };
  return { on: roll.purpose, could, isRoll: true, fits };
}

function onLastHit(events: readonly Event[]): Occasion[] {
  const harm = events.findLast((event) => event.type === 'damage');
  if (!harm || !hurts(harm.reducedTo ?? harm.hit)) return [];
  const { name: on, kind, working } = harm;
  const attribute = working && (kind === 'mental' ? 'mind' : 'toughness');
  const fits = (card: DramaCard): boolean => card.effect === 'possibility' || raises(card, attribute);
  const onHit: Occasion = { on, could: 'remedy', suffix: ' on the hit', fits };
  if (events[events.indexOf(harm) - 1]?.type !== 'strain') return [onHit];
  return [{ on, could: 'remedy', suffix: ' on the strain', fits: (card) => raises(card, 'mind') }, onHit];
}

function checksAgainst(scene: TorgScene, id: number, actors = scene.actors): Check[] {
  return actors.flatMap((actor) => checksIn(scene.eventsOf(actor.id))).filter(({ target }) => target === id);
}

function onSuccessAgainst(scene: TorgScene, id: number): Occasion {
  const lands = ({ kind, success }: Check): boolean => success === true && kind !== 'healing';
  const against = checksAgainst(scene, id);
  const isByNpc = checksAgainst(scene, id, scene.actors.filter(isNpc)).some(lands);
  const attributes = against.flatMap((check) => (lands(check) ? check.resistedWith : []));
  const fits = (card: DramaCard): boolean => (card.effect === 'failure' ? isByNpc : raises(card, ...attributes));
  // Players are not told how an NPC's plain check went.
  const needsResult = isByNpc && against.some(({ kind }) => kind === 'plain');
  return { on: AGAINST_HOLDER, could: scene.eventsOf(id).length > 0 ? 'remedy' : 'improve', needsResult, fits };
}

function offer(scene: TorgScene, holder: TorgCharacter, card: DramaCard, occasion: Occasion, helps?: number): void {
  const { on, could, suffix = '', isRoll } = occasion;
  const label = card.name + suffix;
  const draws = isRoll && (card.effect === 'possibility' || card.effect === 'roll again');
  const kind = helps === undefined ? label : `${card.name} on ${helps}`;
  const needsResult = occasion.needsResult || card.effect === 'roll again' || card.effect === 'damage' || undefined;
  scene.offer(holder, { label, kind, on, could, draws, helps, needsResult, spends: card.name, overflow: CARD_MENU });
}

/** A card is offered only if it could have been played when the roll was made. */
function offerCards(scene: TorgScene): void {
  const heroes = scene.peek.characters.filter(({ sheet }) => sheet.cards);
  const playable = (who: TorgCharacter): DramaCard[] => playableCards(scene.before.fight, who);
  const rolling = heroes.filter(({ id }) => lastRollIn(scene.eventsOf(id)));
  for (const hero of heroes) {
    const events = scene.eventsOf(hero.id);
    const onRoll = onOwnRoll(hero.sheet, events);
    const occasions = [onSuccessAgainst(scene, hero.id), onRoll, ...onLastHit(events)];
    for (const card of playable(hero).filter(({ isForOthers }) => !isForOthers)) {
      const fitting = occasions.filter(({ fits }) => fits(card));
      // Two buttons cannot share a label, so the first occasion wins.
      const isFirst = (one: Occasion): boolean => one === fitting.find(({ suffix }) => suffix === one.suffix);
      for (const occasion of fitting.filter(isFirst)) offer(scene, hero, card, occasion);
    }
    if (scene.secret) continue;
    const suffix = rolling.length > 1 ? ` for ${hero.name}` : '';
    for (const helper of heroes.filter((one) => one !== hero && !one.away && !isUnconscious(one.sheet)))
      for (const card of playable(helper))
        if (card.isForOthers && onRoll.fits(card)) offer(scene, helper, card, { ...onRoll, suffix }, hero.id);
  }
}

function payForCards(scene: TorgScene): void {
  const { fight } = scene.before;
  for (const reaction of scene.intent.reactions) {
    const { characterId: id, kind } = reaction;
    const { name } = cardOf(kind) ?? {};
    if (!name) continue;
    if (!scene.usedReactions.has(reaction)) {
      scene.givenBack.push(reaction);
      continue;
    }
    const who = scene.character(id);
    scene.read('fight');
    if (!named(playableCards(fight, who), name))
      throw new Refusal(`${who.name} could not have played ${name} then. /undo the card first.`);
    discard(scene, id, placeToPlayFrom(fight, id), name, { type: 'played', card: name });
  }
}

/** The actions at which this hero has just succeeded, by the names that a round's card has for them. */
function successesOf(scene: TorgScene, id: number): string[] {
  const tookTurn = scene.intent.turn !== undefined && scene.actors.some((one) => one.id === id);
  if (checksAgainst(scene, id).some(({ wasTurned }) => wasTurned)) return ['defend', 'any'];
  const actions = tookTurn ? checksIn(scene.eventsOf(id)).filter(isAction) : [];
  // A power that was aimed at something has succeeded only if its use did.
  const deciding = actions.filter(({ kind }) => kind === actions.at(-1)?.kind);
  const nameOf = (check: Check): string =>
    dealsDamage(check, scene.character(id).sheet) ? 'attack' : (check.skillName ?? 'any');
  return deciding.flatMap((check) => (check.success ? [nameOf(check), 'any'] : []));
}

/** An approved action earns a card, once in a turn. An enemy's success at the round's interaction may cost one. */
function applyRoundCard(scene: TorgScene, { id, hasDrawn }: Member, { approved, interactions = [] }: RoundCard): void {
  if (successesOf(scene, id).some((name) => approved.includes(name)) && !hasDrawn) {
    draw(scene, id, 1, true);
    changeMember(scene, id, { hasDrawn: true });
  }
  const against = checksAgainst(scene, id, scene.actors.filter(isNpc));
  const isBeaten = against.some(({ success, skillName = '' }) => success && interactions.includes(skillName));
  if (isBeaten && cardsOf(scene.character(id)).pool.length > 0) changeCards(scene, id, {}, { type: 'pool-at-risk' });
}

/** A hero earns the pooling of a card by their first action in a round, and loses it once their next turn is over. */
function notePooling(scene: TorgScene, { round }: Fight, member: Member, poolingEarnedIn: number | undefined): void {
  const hasJustActed = member.acted && scene.before.fight?.members.some(({ id, acted }) => id === member.id && !acted);
  const hasPassed = member.done !== undefined && !member.lostTurn;
  if (hasJustActed) changeCards(scene, member.id, { poolingEarnedIn: round });
  else if (poolingEarnedIn && round - poolingEarnedIn > (hasPassed ? 0 : 1))
    changeCards(scene, member.id, { poolingEarnedIn: undefined });
}

function updateHeroesInFight(scene: TorgScene, fight: Fight): void {
  for (const member of fight.members) {
    const cards = scene.peek.characters.find(({ id }) => id === member.id)?.sheet.cards;
    if (!cards) continue;
    notePooling(scene, fight, member, cards.poolingEarnedIn);
    // A draw or a warning would show the players how a secret roll went.
    if (fight.card && !scene.secret) applyRoundCard(scene, member, fight.card);
  }
}

/** It peeks at the state, so that an entry depends only on the cards that it changes. */
export function afterAction(scene: TorgScene): void {
  const { fight, settings } = scene.peek;
  if (usesDeck(settings)) {
    payForCards(scene);
    offerCards(scene);
    if (fight) updateHeroesInFight(scene, fight);
    else if (scene.before.fight) refill(scene);
  }
  // Any change to a hand would show the players that a secret roll was made.
  if (!scene.secret) dealAndGather(scene);
}
