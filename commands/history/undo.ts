import { COMMANDS } from '#commands/lib/declarations';
import { entry, flag, unlisted } from '#commands/lib/options';
import { listedTitle, plural } from '#commands/lib/phrases';
import { changeBlock, stateLines } from '#commands/lib/state-lines';
import {
  button,
  type Content,
  callTo,
  type GameContext,
  gameCommand,
  type LogEntry,
  Question,
  sections,
  type UndoView,
} from '#table';
import { bold } from '#text';

function listed(undone: readonly LogEntry[]): string[] {
  return undone.map(({ number, card }) => `${bold(number)} ${listedTitle(card, 80)}`);
}

function question(context: GameContext, undone: readonly LogEntry[], watch: string[]): Question {
  const number = undone[0]?.number ?? 0;
  const several = undone.length > 1;
  const asked = several ? `Later entries build on entry ${number}. Undo all ${undone.length}?` : 'Undo this?';
  const call = callTo(COMMANDS.undo, { entry: number }, { confirmed: true });
  const label = several ? `Undo (all ${undone.length})` : `Undo (entry ${number})`;
  const alone = several && undone[0] ? context.buttonsOf(undone[0].number) : [];
  return new Question([asked, ...listed(undone)].join('\n'), [
    { label, style: 'danger', call, watch },
    ...alone.filter(({ purpose }) => purpose === 'take-back'),
  ]);
}

function aftermath(undone: readonly LogEntry[]): string[] {
  const revived = undone.flatMap(({ amends }) =>
    amends === undefined || undone.some(({ number }) => number === amends)
      ? []
      : [`Entry ${amends} stands again, with its dice and its cost.`],
  );
  const dice = revived.length > 0 ? 'Any die added since will be drawn afresh.' : 'A new try will draw new dice.';
  return [...revived, ...(undone.some(({ faces }) => faces.length > 0) ? [dice] : [])];
}

function notice({ view, undone, restored, redo }: UndoView, number: number): Content {
  const blocks = restored
    .filter(({ character, before }) => stateLines(view, character.sheet).join() !== stateLines(view, before).join())
    .map((change) => changeBlock(view, change));
  const lines = sections([...listed(undone), ...(redo ? [] : aftermath(undone))], ...blocks);
  if (redo) return { card: { title: 'The undo is taken back', tone: 'warning', lines }, buttons: [] };
  const what = undone.length > 1 ? plural(undone.length, 'entry', 'entries') : `entry ${undone[0]?.number}`;
  const buttons = [button('Redo', COMMANDS.undo, { entry: number })];
  return { card: { title: `Undone: ${what}`, tone: 'warning', lines }, buttons };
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
        if ((options.ask || undone.length > 1) && !context.call.confirmed) throw question(context, undone, watch);
      },
      tell: (view) => notice(view, context.number),
    }),
});
