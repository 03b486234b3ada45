import type { Named } from '../../src/rules/names.ts';
import { type Options, omit } from '../../src/table/input/call.ts';
import type { Button } from '../../src/table/reply/button.ts';
import type { Chance } from '../../src/table/reply/outcome.ts';
import { type Character, isNpc } from '../../src/table/state.ts';
import type { Opening, Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';

export function button(label: string, command: string, options: Options = {}, extras: Partial<Button> = {}): Button {
  return { label, call: { command, options }, ...extras };
}

/** Makes buttons act for this character, on a row of their own. */
export function pinned(character: { id: number }, buttons: readonly Button[]): Button[] {
  return buttons.map((one, index) => ({
    ...one,
    call: { ...one.call, characterId: character.id },
    newRow: index === 0,
  }));
}

/** The same command again, on fresh dice. */
export function again<R extends Ruleset>({ call }: Turn<R>, ...leftOut: string[]): Button {
  return button('Again', call.command, omit(call.options, 'dice', 'note', 'character', ...leftOut));
}

/** Says which, where several powers are active. */
export function dropButton(active: readonly Named[], power: string | undefined): Button {
  return button(active.length > 1 ? `Drop (${power ?? 'all'})` : 'Drop', 'drop', power ? { power } : {});
}

export function undoButton(entry?: number): Button {
  return button('Undo', 'undo', { ask: true, ...(entry && { entry }) }, { reuse: 'always' });
}

/** The user's own call, now with the answer yes. */
export function confirmation(label: string, { call }: Pick<Turn, 'call'>, extras: Partial<Button> = {}): Button {
  return { label, style: 'danger', call: { ...call, confirmed: true }, ...extras };
}

export interface Spend extends Opening {
  character: Character;
}

/** Buttons that run this turn's roll again with something spent. They name their character where there could be doubt. */
export function spendButtons<R extends Ruleset>(
  turn: Turn<R>,
  spends: readonly Spend[],
  owner?: Character<R>,
): Button[] {
  const realDice = turn.cup.faces.some(({ source }) => source === 'typed');
  const field = { name: 'dice', label: 'The faces that you rolled', hint: 'Leave empty and the bot rolls' };
  return spends.map(({ label, kind, on, draws, could, character }) => ({
    label: character.id === owner?.id ? label : `${label} (${character.name})`,
    style: could === 'rescue' ? 'primary' : undefined,
    call: { command: 'amend', options: { entry: turn.number, kind, on }, characterId: character.id },
    form: realDice && draws ? { title: label, fields: [field] } : undefined,
    // The journal knows whether it has been spent, and whether an undo has made it good again.
    reuse: 'always',
  }));
}

export function chancesIn(spends: readonly Spend[]): Chance[] {
  return spends
    .filter(({ could, character }) => (could === 'rescue' || could === 'defend') && !isNpc(character))
    .map(({ label, character, could }) => ({
      characterId: character.id,
      label,
      defence: could === 'defend' || undefined,
    }));
}
