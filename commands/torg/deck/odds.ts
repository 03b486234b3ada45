import { chanceRow } from '#commands/lib/odds';
import type { Character } from '#rules/state';
import { CARD_BONUS, type DramaCard } from '#rules/torg/cards';
import { marginNeeded } from '#rules/torg/check';
import { playableCards } from '#rules/torg/deck/hands';
import { dealsDamage, raises } from '#rules/torg/deck/offers';
import type { Check } from '#rules/torg/events';
import { chanceOfBonus } from '#rules/torg/psionics/bonus-odds';
import type { Torg } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import type { View } from '#table';
import { bold } from '#text';

/**
 * The chance of passing all the `checks` of one roll with each card that could be played on it.
 * `unknownDifficulty` stands in for a difficulty that the checks do not have.
 */
export function cardOdds(
  { fight, settings }: View<Torg>,
  who: Character<Torg>,
  checks: readonly Check[],
  { skilled = true, unknownDifficulty = 0, isStrained = false },
): string[] {
  const bonusNeeded = ({ kind, difficulty = 0, total, bonus }: Check): number =>
    difficulty + unknownDifficulty + marginNeeded(kind, settingsIn(settings)) - (total - bonus);
  const least = Math.max(...checks.map(bonusNeeded));
  const chance = (raise: number, withDie = false): number => chanceOfBonus(who.sheet, skilled, least - raise, withDie);
  const rowsFor = (card: DramaCard): string[] => {
    const { name, effect } = card;
    const onStrain = isStrained && raises(card, 'mind') ? [`${name} on the strain: +${CARD_BONUS} resistance`] : [];
    if (effect === 'possibility') return [chanceRow(name, chance(0, true))];
    if (effect === 'roll again') return [chanceRow(name, 1 - (1 - chance(0)) ** 2)];
    if (effect === 'damage' && checks.some((check) => dealsDamage(check, who.sheet)))
      return [`${name}: +${CARD_BONUS} damage`];
    const isRaised = effect === 'bonus' || checks.every(({ attribute }) => raises(card, attribute));
    return isRaised && !card.isForOthers ? [chanceRow(name, chance(CARD_BONUS)), ...onStrain] : [];
  };
  // A later action of a turn has its die already, so there is nothing to weigh.
  const rows = checks.length === 0 || who.sheet.turn?.roll ? [] : playableCards(fight, who).flatMap(rowsFor);
  return rows.length > 0 ? [bold('With one of your cards'), ...rows] : [];
}
