// `/deck show` lists everyone's cards, and is also the panel from which a player uses their own.

import { COMMANDS } from '#commands/lib/declarations';
import { character } from '#commands/lib/options';
import { plural } from '#commands/lib/phrases';
import { isInFight } from '#rules/order-of-play';
import type { Character } from '#rules/state';
import {
  cardsNamed,
  cardsOf,
  deckOf,
  heldBy,
  lastDiscard,
  placeToPlayFrom,
  playableCards,
} from '#rules/torg/deck/hands';
import { DECK_IS_OFF } from '#rules/torg/deck/moves';
import type { Torg } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import {
  type Button,
  button,
  type Caller,
  CHOICES_IN_A_MENU,
  callTo,
  gameCommand,
  namedOrCurrentCharacter,
  type Part,
  playable,
  sections,
  type View,
} from '#table';
import { bold, Refusal } from '#text';
import { discardCommand, passCommand, playCommand, poolCommand } from './commands.ts';
import { describeRound, heldLines } from './wording.ts';

const BUTTONS_IN_A_ROW = 5;

function choicesOf({ fight, characters }: View<Torg>, who: Character<Torg>): Button[] {
  const cards = cardsOf(who);
  const place = placeToPlayFrom(fight, who.id);
  const extras = {
    call: { characterId: who.id },
    redraw: callTo(COMMANDS.deckShow, {}, { characterId: who.id, page: 0 }),
  };
  const inMenu = (menu: string, choices: Button[]): Button[] =>
    choices.slice(0, CHOICES_IN_A_MENU).map((one) => ({ ...one, menu }));
  const pooling = cardsNamed(cards.mayPoolFor ? cards.hand : []).map(({ name: card }) =>
    button(`Pool ${card}`, poolCommand, { card }, extras),
  );
  const playing = playableCards(fight, who)
    .filter(({ effect }) => effect === 'story' || (effect === 'turn' && place === 'pool'))
    .map(({ name: card }) => button(`Play ${card}`, playCommand, { card }, extras));
  const takers = characters.filter(
    ({ id, away, sheet }) => sheet.cards && !away && id !== who.id && placeToPlayFrom(fight, id) === place,
  );
  const passing = cardsNamed(cards[place]).flatMap(({ name: card }) =>
    takers.map(({ name: to }) => button(`${card} to ${to}`, passCommand, { card, to }, extras)),
  );
  const discarding = (['hand', 'pool'] as const).flatMap((from) =>
    cardsNamed(cards[from]).map(({ name: card }) =>
      button(`Discard ${card}${from === 'pool' ? ' (pool)' : ''}`, discardCommand, { card, from }, extras),
    ),
  );
  const uses = [...pooling, ...playing];
  return [
    ...(uses.length > BUTTONS_IN_A_ROW ? inMenu('Pool or play', uses) : uses),
    ...inMenu('Pass a card', passing),
    ...inMenu('Pass a card (2)', passing.slice(CHOICES_IN_A_MENU)),
    ...inMenu('Discard a card', discarding),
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
    if (!settingsIn(view.settings).deck) throw new Refusal(DECK_IS_OFF);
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
    return { card: { title: 'The drama deck', tone: 'info', lines, footer }, buttons: own ? choicesOf(view, own) : [] };
  },
});

export function cardsInPanel({ view }: Caller<Torg>, who: Character<Torg>): Part {
  const { hand, mayPoolFor } = cardsOf(who);
  const label = mayPoolFor && hand.length > 0 ? 'Pool a card' : 'Cards';
  const open = button(label, COMMANDS.deckShow, {}, { call: { characterId: who.id }, reuse: 'always' });
  const roundsCard = isInFight(view.fight, who.id) ? describeRound(view).lines : [];
  return { lines: [...heldLines(who.sheet), ...roundsCard], buttons: heldBy(who).length > 0 ? [open] : [] };
}
