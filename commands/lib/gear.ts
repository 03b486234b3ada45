import type { Ruleset } from '#rules/state';
import type { CardContext, Content, Seen } from '#table';
import type { Named } from '#text';
import { undoButton } from './buttons.ts';
import { doubtAbout } from './sheets.ts';
import { groupedNames } from './turn-cards.ts';

/** The card for `/skill` or `/weapon`. `line` is omitted when the skill or weapon has been removed. */
export function gearCard(
  { own, actors }: Seen<Ruleset & { sheet: Record<'skills' | 'weapons', Named[]> }, unknown>,
  { entry }: CardContext,
  what: 'skill' | 'weapon',
  name: string,
  line: string | undefined,
): Content {
  const owners = actors.filter(({ sheet }) => sheet);
  const title = `${groupedNames(owners)} ${line ? '' : 'no longer '}${owners.length > 1 ? 'have' : 'has'} ${name}`;
  const lines = line ? [line, ...doubtAbout(what, name, own.before[`${what}s`])] : ['Undo brings it back.'];
  return { card: { title, tone: line ? 'success' : 'warning', lines }, buttons: [undoButton(entry)] };
}
