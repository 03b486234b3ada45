import type { Ruleset } from '#rules/state';
import { type ActionView, type Button, button, type Caller, Question, sharedSettingsIn, typedWithout } from '#table';
import { code } from '#text/markup';
import { COMMANDS } from './declarations.ts';
import { duration } from './phrases.ts';

/** The GM's two answers to a request. */
export function answers(yes: Pick<Button, 'label' | 'call' | 'watch'>, characterId?: number): Button[] {
  const answer = { gmOnly: true, reuse: 'settles' } as const;
  return [
    { ...yes, style: 'primary', ...answer },
    button('Decline', COMMANDS.decline, {}, { call: { characterId }, ...answer }),
  ];
}

/** With `pace:gm`, turns a player's span that runs past the scene into a request. It is judged afresh when it is approved. */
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
  // Of a secret command, the channel learns only what it would cost in time.
  const shown = view.secret ? [] : Object.entries(typedWithout(caller, 'actor', 'dice', 'note'));
  const asked = code([`/${call.command}`, ...shown.map(([option, value]) => `${option}:${value}`)].join(' '));
  const request = `${name} asks to ${asked}, which ends ${duration(ahead, roundSeconds)} past the scene.`;
  throw new Question(`${request} Nothing happens until a GM approves.`, answers({ label: 'Approve', call }, id), {
    pings: view.gms,
  });
}
