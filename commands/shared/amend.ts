import { Refusal } from '../../src/rules/refusal.ts';
import { actor } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { type Head, restsOn } from '../../src/table/journal/entry.ts';
import { rerun } from '../../src/table/journal/rerun.ts';
import { requireStanding, reversible } from '../../src/table/journal/undo.ts';
import { requireGm } from '../../src/table/roles.ts';
import type { Turn } from '../../src/table/turn.ts';
import { dice, entry, text } from '../common/options.ts';
import { BYSTANDER } from '../common/performer.ts';

function spenderOn(turn: Turn, roll: Head): number {
  if (turn.call.characterId !== BYSTANDER) return actor(turn, undefined).id;
  if (roll.userId !== turn.userId) requireGm(turn.context, turn.game, 'spend on someone else’s roll');
  return BYSTANDER;
}

/** Behind every button that spends something on a roll. */
export const amend = gameCommand({
  name: 'amend',
  description: 'Spend something on a roll',
  examples: [],
  unlisted: true,
  options: {
    entry: entry.unwrap(),
    kind: text('What is spent').unwrap(),
    on: text('The roll or the hit').unwrap(),
    dice,
  },
  run(turn, { entry: number, kind, on }) {
    const roll = turn.journal.get(number);
    const characterId = spenderOn(turn, roll);
    requireStanding(roll);
    const [later] = turn.journal.inTheWay({ ...roll, touched: restsOn(roll) }, 1);
    if (later?.amends === number)
      throw new Refusal(
        `That card is stale: entry ${later.number} has replaced it. Use the buttons on the newer card.`,
      );
    if (later)
      throw new Refusal(
        `That card is stale: entry ${later.number} has built on the roll. Undoing that entry opens it again.`,
      );
    return rerun(turn, reversible(roll), { amendment: { characterId, kind, on } });
  },
});
