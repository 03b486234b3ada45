import type { Ruleset } from '#rules/state';
import {
  type ActionView,
  type Button,
  button,
  type Caller,
  keyOfRequest,
  Question,
  type RequestToGm,
  sharedSettingsIn,
  typedWithout,
} from '#table';
import { code } from '#text';
import { COMMANDS } from './declarations.ts';
import { duration } from './phrases.ts';

/** The GM's two answers to a question. If the question is a player's request, `call.requestKey` must be its key. */
export function answers({
  label,
  call,
  watch,
  characterId,
}: Pick<Button, 'label' | 'call' | 'watch'> & { characterId?: number }): Button[] {
  const answer = { gmOnly: true, reuse: 'settles' } as const;
  const { requestKey, thread } = call;
  return [
    { label, call, watch, style: 'primary', ...answer },
    button('Decline', COMMANDS.decline, {}, { call: { characterId, requestKey, thread }, ...answer }),
  ];
}

export function answersTo(request: RequestToGm): Button[] {
  return answers({ ...request, call: { ...request.call, requestKey: keyOfRequest(request.call) } });
}

/** `agrees` ends the sentence “Nothing happens until a GM”. */
export function requestToGm(request: RequestToGm, agrees: string): Question {
  return new Question(`${request.lines.join(' ')} Nothing happens until a GM ${agrees}.`, answersTo(request), {
    request,
  });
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
  const lines = [`${name} asks to ${asked}, which ends ${duration(ahead, roundSeconds)} past the scene.`];
  throw requestToGm({ label: 'Approve', call, characterId: id, lines }, 'approves');
}
