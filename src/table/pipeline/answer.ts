import { insertDelivery, wasDelivered } from '#store/deliveries';
import { troubleOf } from '#store/sql';

import type { Content, Outcome } from '#table/card/content';
import type { Registry } from '#table/command/registry';
import { Overdue } from '#table/deadline';
import { contextAt } from '#table/game/channels';
import type { Draw, RequestContext, Services } from '#table/game/context';
import { type Game, gmsOf } from '#table/game/games';
import { inPrivateThread } from '#table/game/threads';
import { spendLostRolls } from '#table/play/spent-rolls';
import { enqueue } from '#table/post/pings';
import type { Reply, Request } from '#table/protocol';
import { ownBoard, present } from '#table/reply/present';
import { callOf, redrawOf, takeButton } from '#table/reply/presses';
import { upgradeCall } from '#table/upgrade/steps';
import { channelMention } from '#text/markup';
import { Refusal } from '#text/refusal';
import { playDue } from './automatic-turns.ts';
import { dispatch } from './dispatch.ts';
import { replyToRefusal, replyWithFollowUps } from './replies.ts';

/** Runs a button's call in the private thread that it belongs to, and posts its card there. */
function dispatchInThread(registry: Registry, context: RequestContext, game: Game, thread: string): Outcome {
  const there = inPrivateThread(context, thread);
  const { open, dropped, pings, entry, ...rest } = dispatch(registry, there);
  enqueue(there, game.id, { open, dropped, entry, pings });
  const posted: Content = {
    card: { title: 'Done', tone: 'info', lines: [`Its card is in ${channelMention(thread)}.`] },
  };
  // A GM may have a further question to answer, and may read anything.
  const own = gmsOf(game).includes(context.origin.userId) && rest.refused ? open : undefined;
  return {
    ...rest,
    private: rest.private ?? own ?? posted,
    rescheduled: true,
    staleBoards: ownBoard(context),
  };
}

/**
 * If the request picked a choice from a panel, this adds the panel as it now stands. There is none if its character
 * has been deleted or handed over.
 */
function withPanel(
  registry: Registry,
  begin: () => RequestContext,
  { id, input, scrollback }: Request,
  reply: Reply,
): Reply {
  if (!('button' in input) || scrollback) return reply;
  const context = begin();
  const call = redrawOf(context, input.button);
  if (!call) return reply;
  context.call = call;
  try {
    return { ...reply, panel: present(context, `${id} panel`, dispatch(registry, context)).messages[0] };
  } catch (error) {
    if (error instanceof Refusal) return reply;
    throw error;
  }
}

function run(context: RequestContext, registry: Registry, request: Request): Reply {
  const { id, input } = request;
  context.file = request.file;
  context.fileBytes = request.file?.length ?? request.fileBytes;
  if ('due' in input) {
    playDue(registry, context, input.due);
    return { ok: true, messages: [], gameId: input.due, staleBoards: ownBoard(context) };
  }
  if ('command' in input) {
    context.call = { command: registry.listing(input.command).name, options: input.options };
    return replyWithFollowUps(registry, context, id, dispatch(registry, context));
  }
  const { button, format, spend } = takeButton(context, input.button);
  if (button.form && !input.values) return { ok: true, messages: [], form: { ...button.form, id: input.button } };
  const upgraded = { ...button, call: upgradeCall(format, button.call) };
  context.call = callOf(upgraded, input, (role) => registry.namesOfRoles(role));
  const { game, origin } = context;
  const { thread } = context.call;
  const isElsewhere = game && thread !== undefined && thread !== origin.channelId;
  const outcome = isElsewhere ? dispatchInThread(registry, context, game, thread) : dispatch(registry, context);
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
  const draws: Draw[] = [];
  const begin = (): RequestContext => ({ ...contextAt(services, request), draws });
  const once = (work: () => Reply): Reply =>
    sql.lazily(() => {
      const reply = withPanel(registry, begin, request, work());
      if (!services.readOnly) insertDelivery(sql, request.id, services.now());
      return reply;
    });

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
        return replyToRefusal(context, request.id, error);
      });
    // If a bug stopped the command, record its rolls as used, so that nobody can preview the next roll. A timeout or a
    // database fault is retried, and the retry should get the same dice.
    if (draws.length > 0 && !(error instanceof Overdue) && !troubleOf(error)) sql.lazily(() => spendLostRolls(begin()));
    throw error;
  }
}
