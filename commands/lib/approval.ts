import { type Button, button, type Call, keyOfRequest, Question, type RequestToGm } from '#table';
import { COMMANDS } from './declarations.ts';

/** The GM's two answers to a question. If the question is a player's request, `call.requestKey` must be its key. */
export function answers({ label, call, watch, characterId }: RequestToGm & { call: Call }): Button[] {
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

/** Asks a player's question again, with the GM's view of the game. */
export function gmViewButton(call: Call, watch: string[]): Button {
  const asGm = { ...call, page: 0, requestKey: keyOfRequest(call) };
  return { label: 'GM view', call: asGm, gmOnly: true, reuse: 'always', watch };
}

/** `agrees` ends the sentence “Nothing happens until a GM”. */
export function requestToGm(request: RequestToGm, agrees: string): Question {
  const message = `${request.lines.join(' ')} Nothing happens until a GM ${agrees}.`;
  return new Question(message, answersTo(request), { request });
}
