import type { z } from 'zod';
import { Refusal } from '../../src/rules/refusal.ts';
import { onStage } from '../../src/table/characters.ts';
import { omit } from '../../src/table/input/call.ts';
import { type GameCommand, gameCommand } from '../../src/table/input/command.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import { type Entry, stands } from '../../src/table/journal/entry.ts';
import { rerun } from '../../src/table/journal/rerun.ts';
import { type Reversible, requireStanding, reversible } from '../../src/table/journal/undo.ts';
import { Question } from '../../src/table/reply/button.ts';
import type { View } from '../../src/table/reply/outcome.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { undoButton } from '../common/buttons.ts';
import { dice, entry, text } from '../common/options.ts';
import { entries, plain } from '../common/suggestions.ts';
import { score, target } from '../common/verbs.ts';

const ENTRIES_SEARCHED = 50;
/** The options that can name the other character. */
const AIMING = ['target', 'power'];

/** For players who saw the roll, where its correction is for the GM alone. */
const WITHDRAWN: View = {
  card: { title: 'A roll is withdrawn', tone: 'warning', lines: ['What its card showed no longer stands.'] },
};

function lastRoll(turn: Turn): Entry {
  const recent = turn.journal.recent(ENTRIES_SEARCHED, stands).map(({ number }) => turn.journal.get(number));
  const roll = recent.find(({ body }) => body?.faces.length);
  if (!roll) throw new Refusal('No recent entry drew dice. Name one with entry:, or use /undo.');
  return roll;
}

/** The newest version of a roll, and the sheet corrections made since. */
function plan(turn: Turn, roll: Entry): { roll: Reversible; edits: Reversible[] } {
  requireStanding(roll);
  const later = turn.journal.inTheWay(roll);
  const newer = later.find(({ amends }) => amends === roll.number);
  if (newer) return plan(turn, turn.journal.get(newer.number));
  const blocker = later.find(({ kind }) => kind !== 'edit');
  if (blocker)
    throw new Question(`Entry ${blocker.number} has built on entry ${roll.number}. Undo it first, then /fix again.`, [
      undoButton(blocker.number),
    ]);
  return { roll: reversible(roll), edits: later.map(({ number }) => reversible(turn.journal.get(number))) };
}

function corrected(view: View, how: string): View {
  return { ...view, card: { ...view.card, lines: [how, ...view.card.lines] } };
}

/** `correctable` are the game's own options that `/fix` offers. Discord allows 25 in all. */
export function fixCommand<R extends Ruleset>(correctable: z.ZodRawShape, examples: string[]): GameCommand<R> {
  return gameCommand({
    name: 'fix',
    description: 'Run a roll again on the same dice, with a corrected option or sheet',
    examples,
    gmOnly: true,
    options: {
      entry,
      power: text('The right power'),
      target,
      for: text('The right span'),
      score: score.optional(),
      ...correctable,
      without: text('An option that should not have been given'),
      dice,
    },
    suggest: {
      entry: entries,
      target: onStage,
      power: (turn: Turn<R>) =>
        plain(
          ...new Set(
            turn.state.characters.flatMap(({ sheet }) => turn.system.mechanics.known(sheet).map(({ name }) => name)),
          ),
        ),
    },
    run(turn: Turn<R>, options) {
      const { roll, edits } = plan(turn, options.entry ? turn.journal.get(options.entry) : lastRoll(turn));
      const { command, options: original } = roll.body.call;
      if (!turn.context.registry.command(command, turn.system.id).specs.some(({ name }) => name === 'dice')) {
        throw new Refusal(`Entry ${roll.number} is a /${command}, which rolls nothing. Use /undo, or enter it again.`);
      }
      const dropped =
        options.without &&
        lookUp(plain(...Object.keys(original)), options.without.replace(/:$/, ''), { what: 'option in that entry' })
          .name;
      const changes = omit(turn.call.options, 'entry', 'without', 'dice');
      const call = { ...roll.body.call, options: { ...omit(original, dropped ?? ''), ...changes } };
      if (AIMING.some((name) => name in changes || name === dropped)) call.targetId = undefined;
      const outcome = rerun(turn, roll, { call, edits });

      const what = [
        ...Object.entries(changes).map(([name, value]) => `${name}:${value}`),
        ...(dropped ? [`no ${dropped}:`] : []),
      ];
      const notice = `The GM corrected entry ${roll.number}, on the same dice`;
      const shown = outcome.veiled === null && !roll.hidden ? WITHDRAWN : outcome.veiled;
      const veiled = shown && corrected(shown, `${notice}.`);
      return {
        ...outcome,
        ...corrected(outcome, `${notice}, with ${what.join(', ') || 'the sheets as they now stand'}.`),
        veiled,
      };
    },
  });
}
