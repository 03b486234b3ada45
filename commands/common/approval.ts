import { type Call, omit } from '../../src/table/input/call.ts';
import { characterKey } from '../../src/table/journal/snapshot.ts';
import { type Button, Question } from '../../src/table/reply/button.ts';
import { code } from '../../src/table/reply/markup.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import type { Part } from './part.ts';
import { duration } from './phrases.ts';

/** The command as the player gave it. Of a secret one, the channel learns only what it would cost in time. */
function asked({ command, options }: Call, secret: boolean | undefined): string {
  const shown = secret ? [] : Object.entries(omit(options, 'character', 'dice'));
  return code([`/${command}`, ...shown.map(([name, value]) => `${name}:${value}`)].join(' '));
}

/** With `pace:gm`, turns a player's span that runs past the scene into a request. */
export function requireApproval<R extends Ruleset>(
  turn: Turn<R>,
  { character, sheet }: Part<R>,
  secret: boolean | undefined,
): void {
  const { roundSeconds } = turn.system.mechanics;
  const ahead = (sheet.time - turn.state.clock) / roundSeconds;
  if (turn.isGm || turn.replaying || turn.settings.pace !== 'gm' || ahead <= 1 || sheet.time === character.sheet.time)
    return;
  turn.cup.settle();
  const answer = { gmOnly: true, reuse: 'settles' } as const;
  const buttons: Button[] = [
    { label: 'Approve', style: 'primary', call: turn.call, watch: [characterKey(character.id)], ...answer },
    { label: 'Decline', call: { command: 'decline', options: {}, characterId: character.id }, ...answer },
  ];
  const request = `${character.name} asks to ${asked(turn.call, secret)}, which ends ${duration(ahead, roundSeconds)} past the scene.`;
  throw new Question(`${request} Nothing happens until a GM approves.`, buttons, { open: true, pings: turn.state.gms });
}
