// `/deck show` lists everyone's cards, and is also the panel from which a player uses their own.

import { COMMANDS } from '#commands/lib/declarations';
import { BUTTONS_IN_A_ROW, inMenus } from '#commands/lib/menus';
import { character } from '#commands/lib/options';
import { plural } from '#commands/lib/phrases';
import { cardsNamed, cardsOf, deckOf, heldBy, lastDiscard, type Place } from '#rules/torg/cards';
import { type FightWithCard, placeToPlayFrom, playableCards } from '#rules/torg/deck/hands';
import { requireDeck } from '#rules/torg/deck/plays';
import type { Torg, TorgCharacter } from '#rules/torg/scene';
import { type Button, button, callTo, gameCommand, namedOrCurrentCharacter, playable, sections } from '#table';
import { bold } from '#text';
import { discardCommand, passCommand, playCommand, poolCommand } from './commands.ts';
import { describeRound, heldLines } from './wording.ts';

function choicesOf(fight: FightWithCard, heroes: readonly TorgCharacter[], who: TorgCharacter): Button[] {
  const cards = cardsOf(who);
  const place = placeToPlayFrom(fight, who.id);
  const redraw = callTo(COMMANDS.deckShow, {}, { characterId: who.id, page: 0 });
  const extras = { call: { characterId: who.id }, redraw };
  const distinct = (names: string[]): string[] => cardsNamed(names).map(({ name }) => name);
  const poolable = cards.poolingEarnedIn ? distinct(cards.hand) : [];
  const pooling = poolable.map((card) => button(`Pool ${card}`, poolCommand, { card }, extras));
  const playing = playableCards(fight, who)
    .filter(({ effect }) => effect === 'story' || (effect === 'turn' && place === 'pool'))
    .map(({ name: card }) => button(`Play ${card}`, playCommand, { card }, extras));
  const takers = heroes.filter(({ id, away }) => !away && id !== who.id && placeToPlayFrom(fight, id) === place);
  const passing = distinct(cards[place]).flatMap((card) =>
    takers.map(({ name: to }) => button(`${card} to ${to}`, passCommand, { card, to }, extras)),
  );
  const discarding = (from: Place, remark = ''): Button[] =>
    distinct(cards[from]).map((card) => button(`Discard ${card}${remark}`, discardCommand, { card, from }, extras));
  const uses = [...pooling, ...playing];
  return [
    ...(uses.length > BUTTONS_IN_A_ROW ? inMenus('Pool or play', uses) : uses),
    ...inMenus('Pass a card', passing, 2),
    ...inMenus('Discard a card', [...discarding('hand'), ...discarding('pool', ' (pool)')]),
  ];
}

export const showCards = gameCommand<{ character: typeof character }, Torg>({
  ...COMMANDS.deckShow,
  description: 'See every hand and pool, and use your own cards',
  examples: ['/deck show'],
  audience: 'user',
  options: { character },
  run(context) {
    const { view } = context;
    requireDeck(view.settings);
    const heroes = view.characters.filter(({ sheet }) => sheet.cards);
    const meant = namedOrCurrentCharacter(context);
    const own = playable(context).find(({ id, sheet }) => id === meant?.id && sheet.cards);
    const last = lastDiscard(heroes);
    const lines = sections(
      describeRound(view).lines,
      ...heroes.map(({ name, sheet }) => [[bold(name), ...heldLines(sheet)].join('\n')]),
      own ? heldBy(own).map(({ name, text }) => `${bold(name)}: ${text}`) : [],
    );
    const footer = `${plural(deckOf(heroes).length, 'card')} in the deck${last ? ` · discarded last: ${last}` : ''}`;
    const buttons = own ? choicesOf(view.fight, heroes, own) : [];
    return { card: { title: 'The drama deck', tone: 'info', lines, footer }, buttons };
  },
});
