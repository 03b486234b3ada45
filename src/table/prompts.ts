import { isCopy } from '#rules/groups';
import type { GameFull } from '#rules/scene';
import { characterKey, type Ruleset } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import { listNames } from '#text/lookup';
import type { Refusal } from '#text/refusal';
import { type Button, Question } from './card/button.ts';
import type { System } from './view/system.ts';
import type { View } from './view/view.ts';

/** The only places where the table names a command: each leads a user out of a dead end. */
export function startButtons(systems: readonly System[]): Button[] {
  return systems.map(({ id, title }) => ({
    label: `Start ${title}`,
    style: 'primary',
    call: { command: 'game start', options: { system: id } },
  }));
}

export function noGame(systems: readonly System[]): Question {
  return new Question(
    'This channel has no game yet. Start one here or with /game start, and you will be its GM.',
    startButtons(systems),
  );
}

export function newcomerButtons<R extends Ruleset>({ id, form }: System<R>): Button[] {
  return [
    { label: 'Sample psychic', style: 'primary', call: { command: 'character sample', options: {} }, reuse: 'each' },
    { label: 'Make my own', call: { command: `character ${id}`, options: {} }, form, reuse: 'always' },
  ];
}

export function noCharacter<R extends Ruleset>(system: System<R>): Question {
  const message = `You have no character in this game yet. Take a ready-made one, or make your own here or with /character ${system.id}.`;
  return new Question(message, newcomerButtons(system));
}

/** For a GM whose game has no room for another character. Copies that outlived their fights are the usual cause. */
export function offerToClearCopies({ known, fight }: View, refusal: GameFull): Refusal {
  const copies = known.filter((one) => isCopy(one) && !fight?.members.some(({ id }) => id === one.id));
  if (copies.length === 0) return refusal;
  const characterIds = copies.map(({ id }) => id);
  return new Question(
    `${refusal.message} ${copies.length} of them are numbered copies that are in no fight: ${listNames(copies)}. Clear those, then try again.`,
    [
      {
        label: 'Clear the copies',
        style: 'danger',
        call: { command: 'character delete', options: {}, characterIds, confirmed: true },
        watch: ['fight', ...characterIds.map(characterKey)],
      },
    ],
  );
}

export function entryButton(label: string, entry: EntryNumber, page?: number): Button {
  return { label, call: { command: 'log', options: { entry }, page }, reuse: 'always' };
}

/** Without an entry, it is about the game as it stands. */
export function moreButton(entry: EntryNumber | undefined): Button {
  return { label: 'More', call: { command: 'more', options: entry ? { entry } : {} }, reuse: 'always' };
}

export const RECAP_BUTTON: Button = {
  label: 'Recap',
  style: 'primary',
  call: { command: 'recap', options: {} },
  reuse: 'always',
};
