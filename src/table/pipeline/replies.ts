// Turns a command's outcome into its reply, with whatever else was waiting for that user.

import { Question } from '#table/card/button';
import type { Content, Outcome } from '#table/card/content';
import type { Registry } from '#table/command/registry';
import { fileRequest } from '#table/decisions/requests';
import { takeUnheard } from '#table/decisions/unheard';
import type { RequestContext } from '#table/game/context';
import { noteThread } from '#table/game/threads';
import { openGame } from '#table/journal/open-game';
import { takeNotices } from '#table/post/notices';
import { holdPingsUntilShown } from '#table/post/pings';
import type { Message, Reply } from '#table/protocol';
import { contentOfRefusal, present, presentRefusal } from '#table/reply/present';
import type { Refusal } from '#text/refusal';
import { playReadyTurns } from './automatic-turns.ts';

/** Adds the private cards that were waiting for this user's next command. `own` is the command's private card. */
function withPrivateNews(context: RequestContext, id: string, reply: Reply, own: Content | undefined): Reply {
  const unheard = takeUnheard(context, own);
  const notices = takeNotices(context);
  if (!unheard && notices.length === 0) return reply;
  const shown = (content: Content, name: string): Message[] =>
    present(context, `${id} ${name}`, { private: content }).messages;
  const secret = unheard ? shown(unheard, 'unheard') : [];
  // A public card comes first, and so does a page, which must replace the message that it was turned from.
  const leads = reply.messages.every((message) => message.private) && !reply.paged;
  const messages = leads ? [...secret, ...reply.messages] : [...reply.messages, ...secret];
  return { ...reply, messages: [...messages, ...notices.flatMap((one, index) => shown(one, `notice ${index}`))] };
}

export function replyWithFollowUps(registry: Registry, context: RequestContext, id: string, outcome: Outcome): Reply {
  const reply = holdPingsUntilShown(context, present(context, id, outcome));
  noteThread(context, outcome.entry !== undefined);
  const { game } = context;
  if (game && outcome.fighting && !outcome.undoes) playReadyTurns(registry, context, game.id);
  return withPrivateNews(context, id, reply, outcome.private);
}

export function replyToRefusal(context: RequestContext, id: string, refusal: Refusal): Reply {
  const content = contentOfRefusal(refusal);
  const request = refusal instanceof Question ? refusal.manner.request : undefined;
  if (request && context.game) {
    noteThread(context, false);
    const outcome = fileRequest(openGame(context, context.game), { refused: true, open: content }, request);
    return withPrivateNews(context, id, holdPingsUntilShown(context, present(context, id, outcome)), undefined);
  }
  const reply = presentRefusal(context, id, refusal);
  // A form is shown in place of the messages, so news would be lost.
  return reply.form ? reply : withPrivateNews(context, id, reply, content);
}
