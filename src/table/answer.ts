import { Refusal } from '../rules/refusal.ts';
import { insertDelivery, wasDelivered } from '../store/deliveries.ts';
import { visitAt } from './channels.ts';
import { dispatch } from './dispatch.ts';
import type { Reply, Request } from './protocol.ts';
import { callOf, takeButton } from './reply/offers.ts';
import { present, presentRefusal } from './reply/present.ts';
import type { House } from './visit.ts';

function run(house: House, request: Request): Reply {
  const { id, input } = request;
  const visit = { ...visitAt(house, request), file: request.file };
  if ('command' in input) {
    visit.call = { command: house.registry.listing(input.command).name, options: input.options };
    return present(visit, id, dispatch(visit));
  }
  const { button, spend } = takeButton(visit, input.button);
  if (button.form && !input.values) return { ok: true, messages: [], form: { ...button.form, id: input.button } };
  visit.call = callOf(button, input);
  const outcome = dispatch(visit);
  spend();
  return present(visit, id, outcome);
}

/** A refusal rolls back all that the request wrote, and only then stores its own buttons. A duplicate gets no reply. */
export function answer(house: House, request: Request): Reply | undefined {
  const { sql } = house;
  if (wasDelivered(sql, request.id)) return undefined;
  const once = (work: () => Reply): Reply =>
    sql.lazily(() => {
      const reply = work();
      if (!house.readOnly) insertDelivery(sql, request.id, house.now());
      return reply;
    });
  try {
    return once(() => run(house, request));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return once(() => presentRefusal(visitAt(house, request), request.id, error));
  }
}
