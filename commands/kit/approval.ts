import { characterKey } from '../../src/table/journal/images.ts';
import { type Button, Question } from '../../src/table/reply/button.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import type { Part } from './part.ts';
import { duration } from './phrases.ts';

export function requireApproval<R extends Ruleset>(turn: Turn<R>, { character, sheet }: Part<R>): void {
  const { roundSeconds } = turn.system.mechanics;
  const ahead = (sheet.time - turn.state.clock) / roundSeconds;
  if (turn.isGm || turn.replaying || turn.settings.pace !== 'gm' || ahead <= 1 || sheet.time === character.sheet.time)
    return;
  turn.cup.settle(turn.isGm);
  const approve: Button = {
    label: 'Approve',
    style: 'primary',
    call: turn.call,
    gmOnly: true,
    watch: [characterKey(character.id)],
  };
  const request = `${character.name} asks to /${turn.call.command}, which ends ${duration(ahead, roundSeconds)} past the scene.`;
  throw new Question(`${request} Nothing happens until a GM approves.`, [approve], { open: true });
}
