import { Refusal } from '../rules/refusal.ts';
import { claimDelivery } from '../store/deliveries.ts';
import { visitAt } from './channels.ts';
import { dispatch } from './dispatch.ts';
import type { Reply, Request } from './protocol.ts';
import { callOf, takeButton } from './reply/offers.ts';
import { present, presentRefusal } from './reply/present.ts';
import type { House } from './visit.ts';

function run(house: House, request: Request): Reply {
  const { id, input } = request;
  const visit = visitAt(house, request);
  if ('command' in input) {
    visit.call = { command: house.registry.listing(input.command).name, options: input.options };
  } else {
    const { button, spend } = takeButton(visit, input.button);
    if (button.form && !input.values) return { ok: true, messages: [], form: { ...button.form, id: input.button } };
    visit.call = callOf(button, input);
    spend();
  }
  return present(visit, id, dispatch(visit));
}

/** A refusal rolls back all that the request wrote, and only then stores its own buttons. A duplicate gets no reply. */
export function answer(house: House, request: Request): Reply | undefined {
  if (!claimDelivery(house.sql, request.id, house.now())) return undefined;
  try {
    return house.sql.atomically(() => run(house, request));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return presentRefusal(visitAt(house, request), request.id, error);
  }
}
