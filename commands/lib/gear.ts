import type { Ruleset } from '#rules/state';
import type { CardContext, Content, Seen } from '#table';
import type { Named } from '#text/names';
import { undoButton } from './buttons.ts';
import { doubtAbout } from './sheets.ts';
import { groupedNames } from './turn-cards.ts';

/** The card of `/skill` or `/weapon`. Without a `line`, the thing was taken off. */
export function gearCard(
  { own, actors }: Seen<Ruleset & { sheet: Record<'skills' | 'weapons', Named[]> }, unknown>,
  { entry }: CardContext,
  what: 'skill' | 'weapon',
  name: string,
  line: string | undefined,
): Content {
  const open = actors.filter(({ sheet }) => sheet);
  const title = `${groupedNames(open)} ${line ? '' : 'no longer '}${open.length > 1 ? 'have' : 'has'} ${name}`;
  return {
    card: {
      title,
      tone: line ? 'success' : 'warning',
      lines: line ? [line, ...doubtAbout(what, name, own.before[`${what}s`])] : ['Undo brings it back.'],
    },
    buttons: [undoButton(entry)],
  };
}
