import type { Power } from '../../src/rules/alternity/disciplines.ts';
import type { Event } from '../../src/rules/alternity/events.ts';
import type { Sheet } from '../../src/rules/alternity/sheet.ts';
import type { Turn } from '../../src/table/turn.ts';

export type Alternity = { sheet: Sheet; power: Power; event: Event };
export type AlternityTurn = Turn<Alternity>;
