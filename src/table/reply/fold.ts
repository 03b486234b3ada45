// A public card has room for five buttons. Extra buttons go behind **More**, which rebuilds them when pressed.

import { differs } from '#rules/differs';
import type { EntryNumber } from '#store/ids';
import { BUTTONS_BESIDE_MENUS, type Button } from '#table/card/button';
import { moreButton } from '#table/prompts';
import { putFirst } from '#table/put-first';

const MOST_SHOWN = 5;

/** Merges several characters' copies of a button. The merged button acts for whoever presses it. */
function shared(buttons: readonly Button[]): Button[] {
  return buttons.flatMap((button) => {
    const { sharedLabel: label, call } = button;
    if (!label || button.menu) return button;
    const namesakes = buttons.filter(({ sharedLabel, menu }) => sharedLabel === label && !menu);
    const alike = namesakes.filter((other) => !differs(other.call.options, call.options));
    if (alike[0] !== button) return [];
    // With nothing to merge, use the short label, unless another button would get the same label.
    if (alike.length === 1) return namesakes.length > 1 ? button : { ...button, label };
    return { ...button, label, call: { ...call, characterId: undefined } };
  });
}

/**
 * If a message has too many buttons, replaces each character's own copy of a button with one that anybody can press.
 */
export function withinDiscordsLimit(buttons: readonly Button[]): Button[] {
  return buttons.filter(({ menu }) => !menu).length > BUTTONS_BESIDE_MENUS ? shared(buttons) : [...buttons];
}

/** `isCut` means that some of the card's lines are under **More** too. A menu has its own row, and always stays. */
export function folded(all: readonly Button[], entry: EntryNumber | undefined, isCut?: true): Button[] {
  const buttons = all.filter(({ menu }) => !menu);
  const common = shared(buttons.filter(({ place }) => place !== 'more'));
  const fits = !isCut && common.length <= MOST_SHOWN && buttons.every(({ place }) => place !== 'more');
  const hasPriority = ({ place, style }: Button): boolean => place === 'first' || style === 'primary';
  const kept = putFirst(common, hasPriority).slice(0, MOST_SHOWN - 1);
  const shown = fits ? common : [...common.filter((button) => kept.includes(button)), moreButton(entry, isCut)];
  const inOneRow = shown.map((button) => (button.newRow ? { ...button, newRow: undefined } : button));
  return [...inOneRow, ...all.filter(({ menu }) => menu)];
}
