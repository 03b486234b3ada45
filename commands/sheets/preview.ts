import { inLines, joined, plural } from '#commands/lib/phrases';
import { powerWording } from '#commands/lib/sheets';
import { fitsPhone, sections, type View } from '#table';
import { bold, clip, unmarked } from '#text';
import type { Update } from './source.ts';

// The preview of a paste. It leads with what needs the user's eye, and then says how the rest was read.

const LONGEST_QUOTE = 80;
/** How much is said: every piece, only the figures and counts of the rest, or only counts. */
const EXAMPLES = { all: Infinity, figures: 8, counts: 3 };
type Detail = keyof typeof EXAMPLES;
type Preview = { lines: string[]; isCut: boolean };
/** What the pieces of these stages are counted as. All other pieces are figures. */
const COUNTED = { skills: 'skill', powers: 'power', gear: 'piece of gear' };

function cited(text: string): string {
  return `“${clip(text, LONGEST_QUOTE)}”`;
}

function listed(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [bold(heading), ...lines] : [];
}

/** Says each remark once, after the texts that it is about. */
function remarks(all: readonly { text: string; reason?: string }[], most = Infinity): string[] {
  return [...new Set(all.map(({ reason }) => reason).sort())].flatMap((reason) => {
    const texts = [...new Set(all.filter((one) => one.reason === reason).map(({ text }) => cited(text)))];
    const others = texts.length > most ? ` and ${texts.length - most} more` : '';
    return reason ? `${texts.slice(0, most).join(', ')}${others}: ${reason}` : inLines(texts, 4);
  });
}

function troubles({ read, unread, kept }: Update, detail: Detail): string[] {
  const guesses = read
    .filter(({ guess }) => guess)
    .map(({ text, as, stage }) => `${cited(text)} → ${stage === 'skills' ? 'the skill ' : ''}${as}`);
  const notes = read.flatMap(({ text, notes = [] }) => notes.flatMap((reason) => (reason ? { text, reason } : [])));
  return [
    ...listed('Not understood, and left out', remarks(unread)),
    ...listed('Guesses', guesses),
    ...listed('Check', [...kept, ...remarks(notes, EXAMPLES[detail])]),
  ];
}

function itemsOf(view: View, sheet: Update['sheet']): string[] {
  const { wording, mechanics } = view.system;
  const powers = mechanics.known(sheet, view.settings).map((power) => powerWording(view).describe(power, view, sheet));
  const startsInBold = (line: string): boolean => line.startsWith(bold('').charAt(0));
  const lines = [...wording.profile(sheet, view.settings), ...powers, ...wording.condition(sheet)];
  return lines.flatMap((line) => (startsInBold(line) ? line : line.split(' · '))).map(unmarked);
}

function changes(view: View, { old, sheet }: Update, detail: Detail): string[] {
  if (!old) return [];
  const [before, after] = [itemsOf(view, old), itemsOf(view, sheet)];
  const gone = before.filter((item) => !after.includes(item));
  const come = after.filter((item) => !before.includes(item));
  if (gone.length + come.length === 0) return ['Nothing on the sheet would change.'];
  const most = detail === 'counts' ? LONGEST_QUOTE : Infinity;
  const lists = Object.entries({ Was: gone, Becomes: come }).filter(([, items]) => items.length > 0);
  return lists.map(([label, items]) => `${bold(label)} ${clip(joined(...items), most)}`);
}

function readings({ read, passed, old }: Update, detail: Detail): string[] {
  const sure = read.filter(({ guess, as }) => as && !guess);
  const meanings = (all: typeof read): string[] => [...new Set(all.map(({ as }) => as))];
  const unkept = listed('Passed over, as not kept', remarks(passed.map((text) => ({ text }))));
  if (detail === 'all') return [`${bold('Read')} ${inLines(meanings(sure), 8).join('\n')}`, ...unkept];
  const figures = meanings(sure.filter(({ stage }) => !Object.hasOwn(COUNTED, stage ?? '')));
  const counts = Object.entries(COUNTED).map(([own, what]) => {
    const { length } = meanings(sure.filter(({ stage }) => stage === own));
    return length > 0 && plural(length, what, what.replace(/^\w+/, '$&s'));
  });
  const shown = detail === 'figures' && !old ? figures : [figures.length > 0 && plural(figures.length, 'figure')];
  return [`${bold('Read')} ${joined(...shown, ...counts, passed.length > 0 && `${passed.length} passed over`)}`];
}

/** Says all if that fits a phone or `showsAll` is set, and otherwise as much as fits. */
export function previewLines(view: View, lead: string[], all: readonly Update[], showsAll?: boolean): Preview {
  const under = ({ name }: Update, [first, ...rest]: string[]): string[] =>
    first ? [joined(all.length > 1 && bold(name), first), ...rest] : [];
  const isWhole = all.every((one) => one.passed.length === 0 && troubles(one, 'counts').length === 0);
  const linesAt = (detail: Detail): string[] =>
    sections(
      lead,
      ...all.map((one) => under(one, troubles(one, detail))),
      all.flatMap((one) => under(one, [...changes(view, one, detail), ...readings(one, detail)])),
      isWhole ? ['Everything was read.'] : [],
    );
  const whole = linesAt('all');
  if (showsAll || fitsPhone(whole)) return { lines: whole, isCut: false };
  // If something was not understood, the user needs the figures more than a short card.
  const figures = linesAt('figures');
  const showsFigures = fitsPhone(figures) || all.some(({ unread }) => unread.length > 0);
  return { lines: showsFigures ? figures : linesAt('counts'), isCut: true };
}
