import { type Named, named } from '../../src/rules/names.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import type { Character } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { pinned } from './buttons.ts';
import { about, activateButton } from './sheets.ts';

/** The GM's powers, and the published ones that they do not replace. */
export function catalogueOf<R extends Ruleset>({ state, system }: Turn<R>): R['power'][] {
  return [...state.catalogue, ...system.catalogue.filter(({ name }) => !named(state.catalogue, name))];
}

/** Takes the character as they were before the power was written. */
export function writtenTitle(who: Named & { sheet: { powers: readonly Named[] } }, { name }: Named): string {
  return named(who.sheet.powers, name) ? `${who.name}’s ${name} is updated` : `${who.name} has ${name}`;
}

/** Stores a sheet that has gained or changed a power, and shows the power. */
export function tellPower<R extends Ruleset>(
  turn: Turn<R>,
  who: Character<R>,
  title: string,
  name: string | undefined,
  lead: string[] = [],
): Outcome {
  turn.save(who);
  const power = named(turn.system.mechanics.known(who.sheet), name ?? '');
  const lines = [...lead, ...(power ? [turn.system.wording.power(power, who.sheet)] : [])];
  return about(who, {
    card: { title, tone: 'success', lines },
    buttons: pinned(who, power ? [activateButton(power.name)] : []),
  });
}
