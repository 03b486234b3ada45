import { type Character, isNpc, type Ruleset } from '../../src/rules/state.ts';
import type { Button } from '../../src/table/reply/button.ts';
import type { Content } from '../../src/table/reply/content.ts';
import type { View } from '../../src/table/view.ts';
import { button, pinned } from './buttons.ts';
import { sections } from './phrases.ts';
import { standing } from './standing.ts';

const POWER_BUTTONS = 4;

export function activateButton(power: string): Button {
  return button(`Activate (${power})`, 'activate', { power }, { style: 'primary' });
}

export function sheetCard<R extends Ruleset>(
  view: View<R>,
  who: Character<R>,
  title: string,
  lead: string[] = [],
): Content {
  const { id, wording, mechanics, forms } = view.system;
  const known = mechanics.known(who.sheet);
  const powers =
    known.length > 0
      ? known.map((power) => wording.power(power, who.sheet))
      : [`No powers yet. Add one here, or with /power ${id}.`];
  const add = button('Add a power', `power ${id}`, {}, { form: forms.power, reuse: 'always' });
  const buttons = pinned(who, [...known.slice(0, POWER_BUTTONS).map(({ name }) => activateButton(name)), add]);
  return {
    card: { title, tone: 'info', lines: sections(lead, wording.profile(who.sheet), powers, standing(view, who.sheet)) },
    buttons,
  };
}

export function arrivalCard<R extends Ruleset>(view: View<R>, who: Character<R>): Content {
  return sheetCard(
    view,
    who,
    `${who.name} joins the game${isNpc(who) ? ` as ${who.hidden ? 'a hidden' : 'an'} NPC` : ''}`,
  );
}
