import { insertDelivery, wasDelivered } from '#store/deliveries';
import { troubleOf } from '#store/sql';
import { Question } from '#table/card/button';
import type { Content, Outcome } from '#table/card/content';
import type { Registry } from '#table/command/registry';
import { Overdue } from '#table/deadline';
import { fileRequest } from '#table/decisions/requests';
import { takeUnheard } from '#table/decisions/unheard';
import { contextAt } from '#table/game/channels';
import type { Draw, RequestContext, Services } from '#table/game/context';
import { noteThread } from '#table/game/threads';
import { openGame } from '#table/journal/open-game';
import { spendLostRolls } from '#table/play/spent-rolls';
import { takeNotices } from '#table/post/notices';
import { holdPingsUntilShown } from '#table/post/pings';
import type { Message, Reply, Request } from '#table/protocol';
import { contentOfRefusal, present, presentRefusal } from '#table/reply/present';
import { callOf, takeButton } from '#table/reply/presses';
import { upgradeCall } from '#table/upgrade/steps';
import { Refusal } from '#text/refusal';
import { playDue, playReadyTurns } from './automatic-turns.ts';
import { dispatch } from './dispatch.ts';

function replyWithFollowUps(registry: Registry, context: RequestContext, id: string, outcome: Outcome): Reply {
  const reply = holdPingsUntilShown(context, present(context, id, outcome));
  noteThread(context, outcome.entry !== undefined);
  const { game } = context;
  if (game && outcome.fighting && !outcome.undoes) playReadyTurns(registry, context, game.id);
  const privately = (content: Content, index: number): Message[] =>
    present(context, `${id} notice ${index}`, { private: content }).messages;
  const unheard = takeUnheard(context, outcome);
  const notices = takeNotices(context).flatMap(privately);
  if (!unheard && notices.length === 0) return reply;
  const secret = unheard ? privately(unheard, notices.length) : [];
  // A public card comes first, and so does a page, which must replace the message that it was turned from.
  const leads = !outcome.open && !reply.paged;
  return { ...reply, messages: [...(leads ? secret : []), ...reply.messages, ...(leads ? [] : secret), ...notices] };
}

function replyToRefusal(context: RequestContext, id: string, refusal: Refusal): Reply {
  const request = refusal instanceof Question ? refusal.manner.request : undefined;
  if (!request || !context.game) return presentRefusal(context, id, refusal);
  const outcome = { refused: true, open: contentOfRefusal(refusal) };
  noteThread(context, false);
  return present(context, id, fileRequest(openGame(context, context.game), outcome, request));
}

function run(context: RequestContext, registry: Registry, request: Request): Reply {
  const { id, input } = request;
  context.file = request.file;
  context.fileBytes = request.file?.length ?? request.fileBytes;
  if ('due' in input) {
    playDue(registry, context, input.due);
    return { ok: true, messages: [], gameId: input.due, staleBoards: context.game?.boardMessageId ? [input.due] : [] };
  }
  if ('command' in input) {
    context.call = { command: registry.listing(input.command).name, options: input.options };
    return replyWithFollowUps(registry, context, id, dispatch(registry, context));
  }
  const { button, format, spend } = takeButton(context, input.button);
  if (button.form && !input.values) return { ok: true, messages: [], form: { ...button.form, id: input.button } };
  const upgraded = { ...button, call: upgradeCall(format, button.call) };
  context.call = callOf(upgraded, input, (role) => registry.namesOfRoles(role));
  const outcome = dispatch(registry, context);
  spend();
  return replyWithFollowUps(registry, context, id, outcome);
}

/**
 * Answers a request, unless it is a duplicate. A refusal rolls back the request's writes.
 * Only the refusal's buttons and any drawn rolls are then stored.
 */
export function answer(services: Services, registry: Registry, request: Request): Reply | undefined {
  const { sql } = services;
  if (wasDelivered(sql, request.id)) return undefined;
  const once = (work: () => Reply): Reply =>
    sql.lazily(() => {
      const reply = work();
      if (!services.readOnly) insertDelivery(sql, request.id, services.now());
      return reply;
    });
  const draws: Draw[] = [];
  const begin = (): RequestContext => ({ ...contextAt(services, request), draws });
  let tried: RequestContext | undefined;
  try {
    return once(() => {
      tried = begin();
      return run(tried, registry, request);
    });
  } catch (error) {
    if (error instanceof Refusal)
      return once(() => {
        const context = begin();
        if (tried) context.call = tried.call;
        const spent = spendLostRolls(context);
        if (spent) error.message += `\n${spent}`;
        return holdPingsUntilShown(context, replyToRefusal(context, request.id, error));
      });
    // If a bug stopped the command, record its rolls as used, so that nobody can preview the next roll. A timeout or a
    // database fault is retried, and the retry should get the same dice.
    if (draws.length > 0 && !(error instanceof Overdue) && !troubleOf(error)) sql.lazily(() => spendLostRolls(begin()));
    throw error;
  }
}
