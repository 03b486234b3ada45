import { unbroken } from '#commands/lib/blocks';
import { COMMANDS } from '#commands/lib/declarations';
import { entry, flag, unlisted } from '#commands/lib/options';
import { listedTitle, plural, warningCard } from '#commands/lib/phrases';
import { stateLines } from '#commands/lib/state-lines';
import { button, type Content, gameCommand, type LogEntry, Question, sections, type UndoView } from '#table';
import { bold } from '#text';

function listed(undone: readonly LogEntry[]): string[] {
  return undone.map(({ number, card }) => `${bold(number)} ${listedTitle(card, 80)}`);
}

function aftermath(undone: readonly LogEntry[]): string[] {
  const amended = undone.flatMap(({ amends }) => amends ?? []);
  const standing = amended.filter((entry) => !undone.some(({ number }) => number === entry));
  const revived = standing.map((entry) => `Entry ${entry} stands again, with its dice and its cost.`);
  const dice = revived.length > 0 ? 'Any die added since will be drawn afresh.' : 'A new try will draw new dice.';
  return [...revived, ...(undone.some(({ faces }) => faces.length > 0) ? [dice] : [])];
}

function notice({ view, undone, restored, redo }: UndoView, number: number): Content {
  const blocks = restored
    .filter(({ character, before }) => stateLines(view, character.sheet).join() !== stateLines(view, before).join())
    .map(({ character: { name, sheet }, before, events }) =>
      unbroken({ name, story: view.system.wording.narrate(events), state: stateLines(view, sheet, before) }),
    );
  const lines = sections([...listed(undone), ...(redo ? [] : aftermath(undone))], ...blocks);
  if (redo) return { card: { title: 'The undo is taken back', tone: 'warning', lines }, buttons: [] };
  const what = undone.length > 1 ? plural(undone.length, 'entry', 'entries') : `entry ${undone[0]?.number}`;
  return { ...warningCard(`Undone: ${what}`, ...lines), buttons: [button('Redo', COMMANDS.undo, { entry: number })] };
}

export const undoCommand = gameCommand({
  ...COMMANDS.undo,
  description: 'Take back an entry and all that it changed',
  examples: ['/undo'],
  options: { entry, ask: unlisted(flag('Ask first')) },
  audience: 'user',
  run: (context, options) =>
    context.undo(options.entry, {
      check(undone, watch) {
        const several = undone.length > 1;
        if (context.call.confirmed || !(options.ask || several)) return;
        const entry = undone[0]?.number;
        const asked = several ? `Later entries build on entry ${entry}. Undo all ${undone.length}?` : 'Undo this?';
        const label = several ? `Undo (all ${undone.length})` : `Undo (entry ${entry})`;
        const undo = button(label, COMMANDS.undo, { entry }, { style: 'danger', call: { confirmed: true }, watch });
        const alone = several && entry ? context.buttonsOf(entry).filter(({ purpose }) => purpose === 'take-back') : [];
        throw new Question([asked, ...listed(undone)].join('\n'), [undo, ...alone]);
      },
      tell: (view) => notice(view, context.number),
    }),
});
