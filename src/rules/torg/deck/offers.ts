// Offers each hero the cards that fit what has just happened, and takes payment for those that they played.

import { isInRound } from '#rules/dice';
import type { Reaction } from '#rules/reactions';
import { type Character, isNpc } from '#rules/state';
import type { Attribute } from '#rules/torg/attributes';
import { cardOf, type DramaCard } from '#rules/torg/cards';
import { hurts } from '#rules/torg/character/buy-off';
import { AGAINST_HOLDER, PASSIVE_DEFENCE } from '#rules/torg/combat/defend';
import type { Check, CheckKind, Event } from '#rules/torg/events';
import { lastRollIn } from '#rules/torg/roll';
import { MOST_CARDS } from '#rules/torg/round-state';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { isUnconscious, type Sheet } from '#rules/torg/sheet';
import { named, Refusal } from '#text';
import { discard, placeToPlayFrom, playableCards } from './hands.ts';

/** Something that a card can be played on. `suffix` follows the card's name on its button. */
interface Occasion extends Pick<Reaction, 'on' | 'could'> {
  suffix?: string;
  isRoll?: boolean;
  fits(card: DramaCard): boolean;
}

const ACTIONS: readonly CheckKind[] = ['activation', 'use', 'attack', 'interaction', 'plain', 'healing'];

export function raises({ attributes }: DramaCard, attribute: Attribute | undefined): boolean {
  return attribute !== undefined && attributes?.includes(attribute) === true;
}

export function isAction({ kind, roll }: Check): boolean {
  return ACTIONS.includes(kind) && !isInRound(roll?.purpose ?? '');
}

export function dealsDamage({ kind, power, target }: Check, { powers }: Sheet): boolean {
  return (
    kind === 'attack' || (kind === 'use' && target !== undefined && named(powers, power ?? '')?.damage !== undefined)
  );
}

export function checksIn(events: readonly Event[]): Check[] {
  return events.filter((event) => event.type === 'check');
}

/** The cards that are offered after a secret roll must not depend on its result. */
function onOwnRoll(sheet: Sheet, events: readonly Event[], isSecret: boolean): Occasion[] {
  const roll = lastRollIn(events);
  const checks = checksIn(events).filter((check) => check.roll?.purpose === roll?.purpose);
  const could = checks.some(({ success }) => success === false) ? 'remedy' : 'improve';
  const attributes = checks.map(({ attribute }) => attribute);
  if (!roll) return [{ on: PASSIVE_DEFENCE, could, fits: (card) => attributes.some((one) => raises(card, one)) }];
  if (events.some((event) => event.type === 'strain' && event.roll?.purpose === roll.purpose)) attributes.push('mind');
  const hasRoom = roll.added.length + (roll.cards ?? 0) < MOST_CARDS;
  const isAimedPower = ({ power }: Check): boolean => named(sheet.powers, power ?? '')?.damage !== undefined;
  const fits = (card: DramaCard): boolean => {
    if (card.effect === 'value') return attributes.some((one) => raises(card, one));
    if (card.effect === 'roll again') return checks.some((check) => isAction(check) && (isSecret || !check.success));
    if (card.effect !== 'damage') return hasRoom && (card.effect === 'bonus' || card.effect === 'possibility');
    return checks.some((one) =>
      isSecret ? one.kind === 'attack' || isAimedPower(one) : one.success && dealsDamage(one, sheet),
    );
  };
  return [{ on: roll.purpose, could, isRoll: true, fits }];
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

function onSuccessAgainst(scene: TorgScene, { id }: Character<Torg>): Occasion[] {
  return scene.actors.flatMap((actor) =>
    checksIn(scene.eventsOf(actor.id))
      .filter(({ kind, target, success }) => target === id && success && kind !== 'healing')
      .map(({ resistedWith }) => ({
        on: AGAINST_HOLDER,
        could: 'remedy',
        fits: (card) => raises(card, resistedWith) || (card.effect === 'failure' && isNpc(actor)),
      })),
  );
}

function offer(scene: TorgScene, holder: Character<Torg>, card: DramaCard, occasion: Occasion, helps?: number): void {
  const { on, could, suffix = '', isRoll } = occasion;
  const label = card.name + suffix;
  const draws = isRoll && (card.effect === 'possibility' || card.effect === 'roll again');
  const kind = helps === undefined ? label : `${card.name} on ${helps}`;
  scene.offer(holder, { label, kind, on, could, draws, helps, spends: card.name, overflow: 'Play a card' });
}

/** A card is offered only if it could have been played when the roll was made. */
export function offerCards(scene: TorgScene): void {
  const heroes = scene.peek.characters.filter(({ sheet }) => sheet.cards);
  const playable = (who: Character<Torg>): DramaCard[] => playableCards(scene.before.fight, who);
  const rolling = heroes.filter(({ id }) => lastRollIn(scene.eventsOf(id)));
  for (const hero of heroes) {
    const events = scene.eventsOf(hero.id);
    const onRoll = onOwnRoll(hero.sheet, events, scene.secret);
    const occasions = [...onSuccessAgainst(scene, hero), ...onRoll, ...onLastHit(events)];
    for (const card of playable(hero).filter(({ isForOthers }) => !isForOthers)) {
      const fitting = occasions.filter(({ fits }) => fits(card));
      for (const one of fitting)
        if (one === fitting.find(({ suffix }) => suffix === one.suffix)) offer(scene, hero, card, one);
    }
    const [roll] = onRoll;
    if (!roll || scene.secret) continue;
    const suffix = rolling.length > 1 ? ` for ${hero.name}` : '';
    for (const helper of heroes.filter((one) => one !== hero && !one.away && !isUnconscious(one.sheet)))
      for (const card of playable(helper))
        if (card.isForOthers && roll.fits(card)) offer(scene, helper, card, { ...roll, suffix }, hero.id);
  }
}

export function payForCards(scene: TorgScene): void {
  const { fight } = scene.before;
  for (const { characterId: id, kind } of scene.usedReactions) {
    const name = cardOf(kind)?.name ?? kind;
    const who = scene.character(id);
    scene.read('fight');
    if (!named(playableCards(fight, who), name))
      throw new Refusal(`${who.name} could not have played ${name} then. /undo the card first.`);
    discard(scene, id, placeToPlayFrom(fight, id), name, { type: 'played', card: name });
  }
}
