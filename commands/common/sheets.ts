import { Refusal } from '../../src/rules/refusal.ts';
import { actor, makeCurrent, meant, readable } from '../../src/table/characters.ts';
import type { Button } from '../../src/table/reply/button.ts';
import type { Outcome, View } from '../../src/table/reply/outcome.ts';
import { type Character, isNpc } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { button, pinned } from './buttons.ts';
import { standing } from './part.ts';
import { sections } from './phrases.ts';

const POWER_BUTTONS = 4;

/** The character whose numbers the user asks to see. */
export function subject<R extends Ruleset>(turn: Turn<R>, name: string | undefined): Character<R> {
  const who = meant(turn, name) ?? actor(turn, undefined);
  if (!readable(turn).includes(who))
    throw new Refusal(`${who.name} is an NPC, whose numbers are for the GM. /status shows the party.`);
  return who;
}

/** A reply about one character. About an NPC, it is for the GM alone. */
export function about(who: Pick<Character, 'owner'>, view: View): Outcome {
  return { ...view, veiled: isNpc(who) ? null : undefined };
}

export function activateButton(power: string): Button {
  return button(`Activate (${power})`, 'activate', { power }, { style: 'primary' });
}

export function sheetView<R extends Ruleset>(
  turn: Turn<R>,
  who: Character<R>,
  title: string,
  lead: string[] = [],
): View {
  const { id, wording, mechanics, forms } = turn.system;
  const known = mechanics.known(who.sheet);
  const powers =
    known.length > 0
      ? known.map((power) => wording.power(power, who.sheet))
      : [`No powers yet. Add one here, or with /power ${id}.`];
  const add = button('Add a power', `power ${id}`, {}, { form: forms.power, reuse: 'always' });
  const buttons = pinned(who, [...known.slice(0, POWER_BUTTONS).map(({ name }) => activateButton(name)), add]);
  return {
    card: { title, tone: 'info', lines: sections(lead, wording.profile(who.sheet), powers, standing(turn, who.sheet)) },
    buttons,
  };
}

export function join<R extends Ruleset>(turn: Turn<R>, who: Character<R>): Outcome {
  turn.save(who);
  makeCurrent(turn, who);
  return about(
    who,
    sheetView(turn, who, `${who.name} joins the game${isNpc(who) ? ` as ${who.hidden ? 'a hidden' : 'an'} NPC` : ''}`),
  );
}
