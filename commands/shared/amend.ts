import { Refusal } from '../../src/rules/refusal.ts';
import { actor } from '../../src/table/cast.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { rerun } from '../../src/table/journal/rerun.ts';
import { requireStanding, reversible } from '../../src/table/journal/undo.ts';
import { dice, entry, text } from '../kit/options.ts';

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
    const who = actor(turn, undefined);
    const roll = turn.journal.get(number);
    requireStanding(roll);
    const [later] = turn.journal.inTheWay(roll, 1);
    if (later?.amends === number)
      throw new Refusal(
        `That card is stale: entry ${later.number} has replaced it. Use the buttons on the newer card.`,
      );
    if (later)
      throw new Refusal(
        `That card is stale: entry ${later.number} has built on the roll. The GM can /undo that entry to open it again.`,
      );
    return rerun(turn, reversible(roll), { amendment: { characterId: who.id, kind, on } });
  },
});
