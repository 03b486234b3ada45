import type { Dice } from '../../src/rules/dice.ts';
import type { Event } from '../../src/rules/torg/events.ts';
import type { Power } from '../../src/rules/torg/power.ts';
import type { World } from '../../src/rules/torg/run.ts';
import { type Settings, settingsSchema } from '../../src/rules/torg/settings.ts';
import type { Sheet } from '../../src/rules/torg/sheet.ts';
import type { Options } from '../../src/table/input/call.ts';
import type { Character } from '../../src/table/state.ts';
import type { Turn } from '../../src/table/turn.ts';

export type Torg = { sheet: Sheet; power: Power; event: Event };
export type TorgTurn = Turn<Torg>;

export function settingsIn(stored: Options): Settings {
  return settingsSchema.parse(stored);
}

export function worldWith(dice: Dice, stored: Options): World {
  return { dice, settings: settingsIn(stored) };
}

export function worldOf(turn: TorgTurn, who: Character<Torg>, hidden: boolean | undefined): World {
  return worldWith(turn.dice(who, hidden), turn.settings);
}
