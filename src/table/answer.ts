import { Refusal } from '../rules/refusal.ts';
import { insertDelivery, wasDelivered } from '../store/deliveries.ts';
import { contextAt } from './channels.ts';
import type { Services } from './context.ts';
import { dispatch } from './dispatch.ts';
import type { Registry } from './input/registry.ts';
import type { Reply, Request } from './protocol.ts';
import { present, presentRefusal } from './reply/present.ts';
import { callOf, takeButton } from './reply/presses.ts';

function run(services: Services, registry: Registry, request: Request): Reply {
  const { id, input } = request;
  const context = { ...contextAt(services, request), file: request.file };
  if ('command' in input) {
    context.call = { command: registry.listing(input.command).name, options: input.options };
    return present(context, id, dispatch(registry, context));
  }
  const { button, spend } = takeButton(context, input.button);
  if (button.form && !input.values) return { ok: true, messages: [], form: { ...button.form, id: input.button } };
  context.call = callOf(button, input);
  const outcome = dispatch(registry, context);
  spend();
  return present(context, id, outcome);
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
