import { isCopy } from '#rules/groups';
import { isInFight } from '#rules/order-of-play';
import type { GameFull } from '#rules/scene';
import { characterKey, type Ruleset } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import { type Button, button, type Content, type Form, Question } from '#table/card/card';
import { listNames, type Refusal } from '#text';
import { callTo, sheetCommandOf, TABLE_COMMANDS, type TakenBy } from './call.ts';
import type { System } from './view/system.ts';
import type { View } from './view/view.ts';

export function startButtons(systems: readonly System[]): Button[] {
  return systems.map(({ id, title }) =>
    button(`Start ${title}`, TABLE_COMMANDS.startGame, { system: id }, { style: 'primary' }),
  );
}

export const LONGEST_PASTE = 4000;
const SHEET_HINT = 'Attributes, skills, powers and weapons, with commas or on lines';

export const PASTE_FORM: Form<keyof TakenBy<typeof TABLE_COMMANDS.paste>> = {
  title: 'Paste a sheet',
  fields: [
    { name: 'name', label: 'Name', hint: 'Empty if the sheet has it' },
    { name: 'text', label: 'The sheet', hint: SHEET_HINT, required: true, paragraph: LONGEST_PASTE },
  ],
};

export function newcomerButtons<R extends Ruleset>({ id, form }: System<R>): Button[] {
  return [
    button('Sample psychic', TABLE_COMMANDS.sample, {}, { style: 'primary', reuse: 'each' }),
    button('Paste my sheet', TABLE_COMMANDS.paste, {}, { form: PASTE_FORM, reuse: 'always' }),
    { ...button('Make my own', sheetCommandOf(id)), form, reuse: 'always' },
  ];
}

/** When a game is full, the usual cause is NPC copies left from old fights. The refusal offers to delete them. */
export function offerToClearCopies({ known, fight }: View, refusal: GameFull): Refusal {
  const copies = known.filter((one) => isCopy(one) && !isInFight(fight, one.id));
  if (copies.length === 0) return refusal;
  const characterIds = copies.map(({ id }) => id);
  const call = callTo(TABLE_COMMANDS.deleteCharacter, {}, { characterIds, confirmed: true });
  const watch = ['fight', ...characterIds.map(characterKey)];
  const message = `${refusal.message} ${copies.length} of them are numbered copies that are in no fight: ${listNames(copies)}. Clear those, then try again.`;
  return new Question(message, [{ label: 'Clear the copies', style: 'danger', call, watch }]);
}

export function entryButton(label: string, entry: EntryNumber, page?: number): Button {
  return button(label, TABLE_COMMANDS.log, { entry }, { call: { page }, reuse: 'always' });
}

/**
 * Without an entry, the button opens a panel about the current state of the game. With `whole`, the panel also has the
 * entry's card, of which only a part fitted a phone.
 */
export function moreButton(entry: EntryNumber | undefined, whole?: true): Button {
  return button('More', TABLE_COMMANDS.more, { entry, whole }, { reuse: 'always', purpose: 'more' });
}

export const ACT = button('Act', TABLE_COMMANDS.act, {}, { reuse: 'always', style: 'primary' });
export const RECAP = button('Recap', TABLE_COMMANDS.recap, {}, { reuse: 'always' });

const WHERE_TO_LOOK = '/act shows what is awaited of you. Any news is in /recap, or in a private thread of yours.';

/** The card for a ping whose cause the channel may not see. */
export const NEEDED = {
  card: { title: 'The game needs you', tone: 'info', lines: [WHERE_TO_LOOK] },
  buttons: [ACT, RECAP],
} satisfies Content;
