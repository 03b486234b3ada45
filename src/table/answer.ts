import { Refusal } from '../rules/refusal.ts';
import { insertDelivery, wasDelivered } from '../store/deliveries.ts';
import { gameById } from '../store/games.ts';
import { contextAt } from './channels.ts';
import type { RequestContext, Services } from './context.ts';
import { dispatch } from './dispatch.ts';
import type { Registry } from './input/registry.ts';
import { playDue, playKept } from './post/automatic.ts';
import { untoldObstacle } from './post/outbox.ts';
import type { Reply, Request } from './protocol.ts';
import type { Outcome } from './reply/content.ts';
import { present, presentRefusal, warning } from './reply/present.ts';
import { callOf, takeButton } from './reply/presses.ts';

/** What follows from a command: kept commands whose turn it has brought, and word for a GM that the bot cannot post. */
function finish(registry: Registry, context: RequestContext, id: string, outcome: Outcome): Reply {
  const reply = present(context, id, outcome);
  const { game } = context;
  if (game && outcome.fighting && !outcome.undoes) playKept(registry, context, game.id);
  const obstacle = untoldObstacle(
    outcome.fighting && game ? { ...context, game: gameById(context.sql, game.id) } : context,
  );
  return obstacle ? { ...reply, messages: [...reply.messages, warning(obstacle)] } : reply;
}

function run(services: Services, registry: Registry, request: Request): Reply {
  const { id, input } = request;
  const context = contextAt(services, request);
  context.file = request.file;
  if ('due' in input) {
    playDue(registry, context, input.due);
    return { ok: true, messages: [], gameId: input.due, staleBoards: context.game?.boardMessageId ? [input.due] : [] };
  }
  if ('command' in input) {
    context.call = { command: registry.listing(input.command).name, options: input.options };
    return finish(registry, context, id, dispatch(registry, context));
  }
  const { button, spend } = takeButton(context, input.button);
  if (button.form && !input.values) return { ok: true, messages: [], form: { ...button.form, id: input.button } };
  context.call = callOf(button, input);
  const outcome = dispatch(registry, context);
  spend();
  return finish(registry, context, id, outcome);
}

/** A refusal rolls back all that the request wrote, and only then stores its own buttons. A duplicate gets no reply. */
export function answer(services: Services, registry: Registry, request: Request): Reply | undefined {
  const { sql } = services;
  if (wasDelivered(sql, request.id)) return undefined;
  const once = (work: () => Reply): Reply =>
    sql.lazily(() => {
      const reply = work();
      if (!services.readOnly) insertDelivery(sql, request.id, services.now());
      return reply;
    });
  try {
    return once(() => run(services, registry, request));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return once(() => presentRefusal(contextAt(services, request), request.id, error));
  }
}
