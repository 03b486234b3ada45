import { gameCommand } from '../../src/table/input/command.ts';
import { cardFor } from '../../src/table/journal/entry.ts';
import { planUndo, type Reversible, undo } from '../../src/table/journal/undo.ts';
import { Question } from '../../src/table/reply/button.ts';
import { bold, clip } from '../../src/table/reply/markup.ts';
import type { View } from '../../src/table/reply/outcome.ts';
import { toldTwice } from '../../src/table/reply/outcome.ts';
import { isNpc } from '../../src/table/state.ts';
import type { Turn } from '../../src/table/turn.ts';
import { button } from '../common/buttons.ts';
import { entry, flag, unlisted } from '../common/options.ts';
import { standing } from '../common/part.ts';
import { plural, sections } from '../common/phrases.ts';
import { entries } from '../common/suggestions.ts';

function listed(undone: readonly Reversible[], forGm: boolean): string[] {
  return undone.map((one) => `${bold(one.number)} ${clip(cardFor(one, forGm).title, 80)}`);
}

function ask(turn: Turn, plan: readonly [Reversible, ...Reversible[]]): Question {
  const [{ number }, ...later] = plan;
  const question = later.length > 0 ? `Later entries build on entry ${number}. Undo all ${plan.length}?` : 'Undo this?';
  const call = { command: 'undo', options: { entry: number }, confirmed: true };
  const label = later.length > 0 ? `Undo (all ${plan.length})` : `Undo (entry ${number})`;
  return new Question([question, ...listed(plan, turn.isGm)].join('\n'), [
    { label, style: 'danger', call, watch: plan.flatMap(({ touched }) => touched) },
  ]);
}

function aftermath(undone: readonly Reversible[]): string[] {
  const revived = undone.flatMap(({ amends }) =>
    amends === undefined || undone.some(({ number }) => number === amends)
      ? []
      : [`Entry ${amends} stands again, with its dice and its cost.`],
  );
  const drew = undone.some(({ body }) => body.faces.some(({ kept }) => !kept));
  return [
    ...revived,
    ...(drew
      ? [revived.length > 0 ? 'Any die added since will be drawn afresh.' : 'A new try will draw new dice.']
      : []),
  ];
}

function notice(turn: Turn, plan: readonly Reversible[], forGm: boolean): View {
  const restored = turn.state.characters.flatMap((character) => {
    const old = turn.before.characters.find(({ id }) => id === character.id);
    const visible = forGm || !(isNpc(character) || (old && isNpc(old)));
    if (!old || !visible || standing(turn, character.sheet).join() === standing(turn, old.sheet).join()) return [];
    return [[[bold(character.name), ...standing(turn, character.sheet, old.sheet)].join('\n')]];
  });
  const redo = turn.draft.kind === 'redo';
  const title = redo
    ? 'The undo is taken back'
    : `Undone: ${plan.length > 1 ? plural(plan.length, 'entry', 'entries') : `entry ${plan[0]?.number}`}`;
  const after = redo ? [] : aftermath(plan.filter(({ hidden }) => forGm || !hidden));
  const buttons = redo ? [] : [button('Redo', 'undo', { entry: turn.number })];
  return {
    card: { title, tone: 'warning', lines: sections([...listed(plan, forGm), ...after], ...restored) },
    buttons,
  };
}

export const undoCommand = gameCommand({
  name: 'undo',
  description: 'Take back an entry and all that it changed',
  examples: ['/undo'],
  options: { entry, ask: unlisted(flag('Ask first')) },
  suggest: { entry: entries },
  run(turn, options) {
    const plan = planUndo(turn, options.entry);
    if ((options.ask || plan.length > 1) && !turn.confirmed) throw ask(turn, plan);
    undo(turn, plan);
    return { ...toldTwice(notice(turn, plan, true), notice(turn, plan, false)), noted: true };
  },
});
