import type { Ruleset } from '#rules/state';
import { type ActionView, type Button, button, type Caller, Question, sharedSettingsIn, typedWithout } from '#table';
import { code } from '#text/markup';
import { COMMANDS } from './declarations.ts';
import { duration } from './phrases.ts';

export function answers(yes: Pick<Button, 'label' | 'call' | 'watch'>, characterId?: number): Button[] {
  const answer = { gmOnly: true, reuse: 'settles' } as const;
  return [
    { ...yes, style: 'primary', ...answer },
    button('Decline', COMMANDS.decline, {}, { call: { characterId }, ...answer }),
  ];
}

/** With `pace:gm`, a player needs a GM's approval to get more than one round ahead of the game's clock. */
export function requireApproval<R extends Ruleset>(caller: Caller<R>, rehearse: () => ActionView<R>): void {
  const { call, view: now } = caller;
  if (sharedSettingsIn(now.settings).pace !== 'gm' || now.fight) return;
  const view = rehearse();
  const own = view.changes.find(({ character }) => character.id === view.actor?.id);
  if (!own) return;
  const { id, name, sheet } = own.character;
  const { roundSeconds } = view.system.mechanics;
  const ahead = (sheet.time - view.clock) / roundSeconds;
  if (ahead <= 1 || sheet.time === own.before.time) return;
  // The whole channel sees this question, so it leaves out a secret command's options.
  const shown = view.secret ? [] : Object.entries(typedWithout(caller, 'actor', 'dice', 'note'));
  const asked = code([`/${call.command}`, ...shown.map(([option, value]) => `${option}:${value}`)].join(' '));
  const request = `${name} asks to ${asked}, which ends ${duration(ahead, roundSeconds)} past the scene.`;
  const buttons = answers({ label: 'Approve', call }, id);
  throw new Question(`${request} Nothing happens until a GM approves.`, buttons, { pings: view.gms });
}
