import { Refusal } from '../../rules/refusal.ts';
import type { Call } from '../input/call.ts';
import type { Outcome } from '../reply/outcome.ts';
import type { Turn } from '../turn.ts';
import type { Amendment } from './entry.ts';
import { restore } from './snapshot.ts';
import { inherit, type Reversible } from './undo.ts';

export interface Revision {
  /** The roll's call, corrected. */
  call?: Call;
  /** Something newly spent on it. */
  amendment?: Amendment;
  /** Later corrections to the sheet, which now come before the roll. */
  edits?: readonly Reversible[];
}

function replay(turn: Turn, call: Call): Outcome {
  const { registry } = turn.context;
  const command = registry.command(call.command, turn.system.id);
  if (!command.needsGame) throw new Refusal(`/${command.name} cannot be run again. Use the command itself.`);
  turn.call = { ...call, options: registry.optionsFor(command, call.options) };
  return command.run(turn, turn.call.options);
}

/**
 * The one mechanism behind Possibilities, Last Resorts, Defend and `/fix`: restore what the roll
 * started from, and run it again on the faces it had. The result is a new entry beside the old.
 */
export function rerun(
  turn: Turn,
  entry: Reversible,
  { call = entry.body.call, amendment, edits = [] }: Revision,
): Outcome {
  const { body } = entry;
  const earlier = [entry, ...edits];
  turn.draft.amends = entry.number;
  for (const one of earlier) inherit(turn, one);
  turn.state = restore(
    turn.system,
    turn.state,
    ...edits.map((edit) => edit.body.before).reverse(),
    body.base ?? body.before,
  );
  for (const edit of edits) replay(turn, edit.body.call);

  turn.draft.redone = { base: turn.state, keys: earlier.flatMap(({ touched }) => touched) };
  turn.cup.spare = [...body.faces, ...body.spare];
  turn.cup.amendments = amendment ? [...body.amendments, amendment] : body.amendments;
  return replay(turn, call);
}
