import { inLines, joined } from '#commands/lib/phrases';
import { powerWording } from '#commands/lib/sheets';
import type { Ruleset } from '#rules/state';
import { sections, type View } from '#table';
import { bold, clip, unmarked } from '#text/markup';
import { NOT_KEPT } from './figures.ts';
import type { Account } from './pieces.ts';

// The preview of a pasted sheet: what would change, and how each piece of the text was read.

const LONGEST_QUOTE = 200;

function cited(text: string): string {
  return `“${clip(text, LONGEST_QUOTE)}”`;
}

function itemsOf<R extends Ruleset>(view: View<R>, sheet: R['sheet']): string[] {
  const { wording, mechanics } = view.system;
  const powers = mechanics.known(sheet).map((power) => powerWording(view).describe(power, view, sheet));
  const startsInBold = (line: string): boolean => line.startsWith(bold('').charAt(0));
  const lines = wording
    .profile(sheet, view.settings)
    .flatMap((line) => (startsInBold(line) ? line : line.split(' · ')));
  return [...lines, ...powers, ...wording.condition(sheet).flatMap((line) => line.split(' · '))].map(unmarked);
}

function changeLines<R extends Ruleset>(view: View<R>, old: R['sheet'], sheet: R['sheet']): string[] {
  const before = itemsOf(view, old);
  const after = itemsOf(view, sheet);
  const gone = before.filter((item) => !after.includes(item));
  const come = after.filter((item) => !before.includes(item));
  if (gone.length + come.length === 0) return ['Nothing on the sheet would change.'];
  return [
    ...(gone.length > 0 ? [`${bold('Was')} ${joined(...gone)}`] : []),
    ...(come.length > 0 ? [`${bold('Becomes')} ${joined(...come)}`] : []),
  ];
}

function listed(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [bold(heading), ...lines] : [];
}

export function previewLines<R extends Ruleset>(
  view: View<R>,
  { sheet, read, passed, unread }: Account<R['sheet']>,
  old: R['sheet'] | undefined,
  kept: readonly string[],
): string[] {
  const explained = ({ text, as, note }: (typeof read)[number]): string =>
    `${cited(text)} → ${as}${note ? `: ${note}` : ''}`;
  const guesses = read.filter(({ guess }) => guess);
  const sure = read.filter(({ guess }) => !guess);
  const isWhole =
    unread.length + guesses.length + passed.length + kept.length === 0 &&
    !read.some(({ note }) => note?.includes(NOT_KEPT));
  const faults = unread.map(({ text, reason }) => `${cited(text)}${reason ? `: ${reason}` : ''}`);
  const withoutNotes = sure.filter(({ note }) => !note).map(({ as }) => as);
  return sections(
    old ? [...changeLines(view, old, sheet), ...kept] : [],
    listed('Not understood, and left out', faults),
    listed('Guesses, since the game has no such names', guesses.map(explained)),
    listed('Read', [...inLines(withoutNotes, 8), ...sure.filter(({ note }) => note).map(explained)]),
    listed('Passed over, as not kept', inLines(passed.map(cited), 4)),
    isWhole ? ['Everything was read.'] : [],
  );
}
