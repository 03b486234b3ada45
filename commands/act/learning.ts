// The panel's **Learn**, which lists what the character could buy and the price of each.

import { plural } from '#commands/lib/phrases';
import { catalogueOf } from '#commands/lib/powers';
import type { Character, Options } from '#rules/state';
import { type Button, putFirst } from '#table';
import { type Named, Refusal } from '#text';
import { choiceOf } from './menus.ts';
import { list, type PanelState, redraw, startAfresh } from './panel.ts';

interface Price {
  words: string;
  /** The points that the character has, of the kind that pays. */
  held: number;
  isAffordable: boolean;
}

/** Finds a price by buying the lesson on a copy of the sheet that has every pool full. */
export function priceOf(
  { panel, caller: { view } }: PanelState,
  { sheet }: Character,
  choices: Options & { name: string },
  catalogue: Named[],
): Price {
  const { pools } = view.system.mechanics;
  const rich = pools.reduce((filled, pool) => pool.holding(filled, pool.most(filled, view.settings)), sheet);
  const after = panel.afterLearning(catalogue, rich, choices, view.settings);
  const pool = pools.find((one) => one.of(after) < one.of(rich));
  if (!pool) return { words: 'nothing', held: 0, isAffordable: true };
  const amount = pool.of(rich) - pool.of(after);
  return { words: plural(amount, pool.one, pool.many), held: pool.of(sheet), isAffordable: amount <= pool.of(sheet) };
}

/** `terms` are the options that change prices, such as having a teacher. */
export function lessonLists(state: PanelState, who: Character, terms: Options): Button[] {
  const catalogue = catalogueOf(state.caller);
  const priced = state.panel.lessons(state.caller, who.sheet).flatMap((offer) => {
    try {
      // An offer's names are exact. Searching a long catalogue for each would hold up other games.
      const names: unknown[] = Object.values(offer.options);
      const meant = catalogue.filter(({ name }) => names.includes(name));
      return { ...offer, ...priceOf(state, who, { ...terms, ...offer.options }, meant) };
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
  const choices = (psionic: boolean): Button[] =>
    putFirst(priced, ({ isAffordable }) => isAffordable)
      .filter(({ isPsionic = false }) => isPsionic === psionic)
      .map(({ name, words }) => choiceOf(`${name} (${words})`, redraw(state, { lesson: name })));
  return [
    choiceOf('Back', startAfresh(state, {})),
    ...list(state, 'abilities', 'Psionics to learn', choices(true)),
    ...list(state, 'skills', 'Skills to learn', choices(false)),
  ];
}
