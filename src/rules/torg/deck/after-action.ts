// The deck's upkeep, which follows every action.

import { changeMember } from '#rules/fight/turns';
import { conflictLineOf, type Fight, type Member, type RoundCard } from '#rules/order-of-play';
import type { Intent } from '#rules/scene';
import { isNpc } from '#rules/state';
import type { Check } from '#rules/torg/events';
import type { TorgScene } from '#rules/torg/scene';
import { usesDeck } from '#rules/torg/settings';
import { cardsOf, changeCards, dealAndGather, draw, refill } from './hands.ts';
import { checksIn, dealsDamage, isAction, offerCards, payForCards } from './offers.ts';

/** Under Break, a villain who lands a hit does not run. */
function noteHits(scene: TorgScene, { members }: Fight): void {
  for (const { id, sheet } of scene.actors) {
    const hasHit = checksIn(scene.eventsOf(id)).some((check) => check.success && dealsDamage(check, sheet));
    if (hasHit && members.some((member) => member.id === id)) changeMember(scene, id, { hasHit });
  }
}

/** The actions at which this hero has just succeeded, by the names that a round's card has for them. */
function successesOf(scene: TorgScene, id: number, tookTurn: boolean): string[] {
  const ofActors = scene.actors.flatMap((actor) => checksIn(scene.eventsOf(actor.id)));
  if (ofActors.some(({ target, wasTurned }) => target === id && wasTurned)) return ['defend', 'any'];
  const actions = tookTurn ? checksIn(scene.eventsOf(id)).filter(isAction) : [];
  // A power that was aimed at something has succeeded only if its use did.
  const deciding = actions.filter(({ kind }) => kind === actions.at(-1)?.kind);
  const nameOf = (check: Check): string =>
    dealsDamage(check, scene.character(id).sheet) ? 'attack' : (check.skillName ?? 'any');
  return deciding.flatMap((check) => (check.success ? [nameOf(check), 'any'] : []));
}

function drawIfApproved(scene: TorgScene, { id, hasDrawn }: Member, { approved }: RoundCard, tookTurn: boolean): void {
  const earned = successesOf(scene, id, tookTurn).find((name) => approved.includes(name));
  if (!earned || hasDrawn) return;
  draw(scene, id, 1, earned);
  changeMember(scene, id, { hasDrawn: true });
}

function warnOfLostCard(scene: TorgScene, id: number, { interactions = [] }: RoundCard): void {
  const ofVillains = scene.actors.filter(isNpc).flatMap((villain) => checksIn(scene.eventsOf(villain.id)));
  const isBeaten = ofVillains.some(
    ({ target, success, skillName = '' }) => target === id && success && interactions.includes(skillName),
  );
  if (isBeaten && cardsOf(scene.character(id)).pool.length > 0) changeCards(scene, id, {}, { type: 'pool-at-risk' });
}

/** A hero earns the pooling of a card by their first action in a round, and loses it once their next turn is over. */
function notePooling(scene: TorgScene, { round }: Fight, member: Member, mayPoolFor: number | undefined): void {
  const hasJustActed = member.acted && scene.before.fight?.members.some(({ id, acted }) => id === member.id && !acted);
  const hasPassed = member.done !== undefined && !member.lostTurn;
  if (hasJustActed) changeCards(scene, member.id, { mayPoolFor: round });
  else if (mayPoolFor && round - mayPoolFor > (hasPassed ? 0 : 1))
    changeCards(scene, member.id, { mayPoolFor: undefined });
}

function followFight(scene: TorgScene, fight: Fight, { turn }: Intent): void {
  for (const member of fight.members) {
    const cards = scene.peek.characters.find(({ id }) => id === member.id)?.sheet.cards;
    if (!cards) continue;
    notePooling(scene, fight, member, cards.mayPoolFor);
    // A draw or a warning would show the players how a secret roll went.
    if (!fight.card || scene.secret) continue;
    drawIfApproved(scene, member, fight.card, turn !== undefined && scene.actors.some(({ id }) => id === member.id));
    warnOfLostCard(scene, member.id, fight.card);
  }
}

/** It peeks at the state, so that an entry depends only on the cards that it changes. */
export function afterAction(scene: TorgScene, intent: Intent): void {
  const { fight, settings } = scene.peek;
  if (fight && conflictLineOf(fight, 'villains') === 'break') noteHits(scene, fight);
  if (usesDeck(settings)) {
    payForCards(scene);
    offerCards(scene);
    if (fight) followFight(scene, fight, intent);
    else if (scene.before.fight) refill(scene);
  }
  dealAndGather(scene, scene.peek);
}
