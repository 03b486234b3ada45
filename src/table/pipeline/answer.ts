import { insertDelivery, troubleOf, wasDelivered } from '#store/index';
import { type Card, type Content, type Outcome, Question } from '#table/card/card';
import type { Registry } from '#table/command/registry';
import { Overdue } from '#table/deadline';
import { takeUnheard } from '#table/decisions/reading';
import { fileRequest } from '#table/decisions/requests';
import { contextAt, inPrivateThread, noteThread, ownBoard } from '#table/game/channels';
import type { Draw, Game, RequestContext, Services } from '#table/game/context';
import { gmsOf } from '#table/game/roles';
import { openGame } from '#table/journal/open-game';
import { spendLostRolls } from '#table/play/record';
import { takeNotices } from '#table/post/notices';
import { enqueue, holdPingsUntilShown } from '#table/post/pings';
import type { Message, Reply, Request } from '#table/protocol';
import { contentOfRefusal, present, presentRefusal } from '#table/reply/present';
import { callOf, redrawOf, takeButton } from '#table/reply/presses';
import { upgradeCall } from '#table/upgrade/steps';
import { channelMention, Refusal, unlessRefused } from '#text';
import { playDue, playReadyTurns } from './automatic-turns.ts';
import { dispatch } from './dispatch.ts';

/** Runs a button's call in the private thread that it belongs to, and posts its card there. */
function dispatchInThread(registry: Registry, context: RequestContext, game: Game, thread: string): Outcome {
  const there = inPrivateThread(context, thread);
  const { open, dropped, pings, entry, ...rest } = dispatch(registry, there);
  enqueue(there, game.id, { open, dropped, entry, pings });
  const card: Card = { title: 'Done', tone: 'info', lines: [`Its card is in ${channelMention(thread)}.`] };
  // A GM may have a further question to answer, and may read anything.
  const own = gmsOf(game).includes(context.origin.userId) && rest.refused ? open : undefined;
  return { ...rest, private: rest.private ?? own ?? { card }, rescheduled: true, staleBoards: ownBoard(context) };
}

/** Adds the panel that a choice was picked from, as it now stands, unless its character is deleted or handed over. */
function withPanel(registry: Registry, begin: () => RequestContext, request: Request, reply: Reply): Reply {
  const { id, input, scrollback } = request;
  if (!('button' in input) || scrollback) return reply;
  const context = begin();
  const call = redrawOf(context, input.button);
  if (!call) return reply;
  context.call = call;
  const panel = unlessRefused(() => present(context, `${id} panel`, dispatch(registry, context)));
  return panel ? { ...reply, panel: panel.messages[0] } : reply;
}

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

function replyWithFollowUps(registry: Registry, context: RequestContext, id: string, outcome: Outcome): Reply {
  const reply = holdPingsUntilShown(context, present(context, id, outcome));
  noteThread(context, outcome.entry !== undefined);
  const { game } = context;
  if (game && outcome.fighting && !outcome.undoes) playReadyTurns(registry, context, game.id);
  return withPrivateNews(context, id, reply, outcome.private);
}

function replyToRefusal(context: RequestContext, id: string, refusal: Refusal): Reply {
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

/** Answers a request, unless it is a duplicate. A refusal is rolled back, and stores only its buttons and rolls. */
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
