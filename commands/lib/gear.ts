import type { Ruleset } from '#rules/state';
import type { CardContext, Content, Seen } from '#table';
import type { Named } from '#text';
import { undoButton } from './buttons.ts';
import { doubtAbout } from './sheets.ts';
import { groupedNames } from './turn-cards.ts';

type Gear = 'skill' | 'weapon';
type Geared = Seen<Ruleset & { sheet: Record<`${Gear}s`, Named[]> }, unknown>;

/** The card for `/skill` or `/weapon`. `line` is omitted when the skill or weapon has been removed. */
export function gearCard(view: Geared, { entry }: CardContext, what: Gear, name: string, line?: string): Content {
  const owners = view.actors.filter(({ sheet }) => sheet);
  const title = `${groupedNames(owners)} ${line ? '' : 'no longer '}${owners.length > 1 ? 'have' : 'has'} ${name}`;
  const lines = line ? [line, ...doubtAbout(what, name, view.own.before[`${what}s`])] : ['Undo brings it back.'];
  return { card: { title, tone: line ? 'success' : 'warning', lines }, buttons: [undoButton(entry)] };
}
