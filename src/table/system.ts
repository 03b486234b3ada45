import type { z } from 'zod';
import type { Dice } from '../rules/dice.ts';
import type { Named } from '../rules/names.ts';
import type { Result } from '../rules/working.ts';
import type { Options } from './input/call.ts';
import type { GameCommand } from './input/command.ts';
import type { Button, Form } from './reply/button.ts';
import type { GameEvent } from './reply/outcome.ts';

/** The types of one game's rules. The table reads nothing in them but a clock and a name. */
export interface Ruleset {
  sheet: { time: number };
  power: Named;
  event: GameEvent;
}

export type ResultOf<R extends Ruleset> = Result<R['sheet'], R['event']>;

/** Something that a character may spend on a roll or a hit that a card shows. */
export interface Opening {
  label: string;
  kind: string;
  on: string;
  /** It adds a die, which a table with real dice will want to type. */
  draws?: boolean;
  /**
   * What it could do: nothing, improve a success, remedy a hit or a lesser failure, or defend against
   * an attack; or rescue a failure, which the GM is asked about before time moves on.
   */
  could: 'nothing' | 'improve' | 'remedy' | 'defend' | 'rescue';
}

export interface Topic extends Named {
  lines: string[];
}

/** How time and the shared commands act on a sheet. */
export interface Mechanics<R extends Ruleset> {
  roundSeconds: number;
  blank(time: number): R['sheet'];
  advance(sheet: R['sheet'], rounds: number, dice: Dice, settings: Options): ResultOf<R>;
  recover(sheet: R['sheet'], rounds: number, dice: Dice, settings: Options): ResultOf<R>;
  usualRest(sheet: R['sheet']): number;
  /** Ends one active power, or all. */
  drop(sheet: R['sheet'], name?: string): ResultOf<R>;
  forget(sheet: R['sheet'], name: string): R['sheet'];
  active(sheet: R['sheet']): Named[];
  known(sheet: R['sheet']): R['power'][];
  openings(result: ResultOf<R>): Opening[];
  /** The event without what it gives away of an NPC that it was aimed at. */
  veil(event: R['event']): R['event'];
}

/** The name of the character that a power is aimed at, if the reader may know it. */
export type TargetNamer = (aim: { target?: number; covert?: boolean }) => string | undefined;

/** How a sheet and its events read. */
export interface Wording<R extends Ruleset> {
  narrate(events: readonly R['event'][]): string[];
  /** Bars and marks, with what has changed since `before`. */
  condition(sheet: R['sheet'], before?: R['sheet']): string[];
  /** A line for each active power and for whatever else falls due. */
  upcoming(sheet: R['sheet'], settings: Options, nameOf?: TargetNamer): string[];
  /** The fixed numbers of the sheet. */
  profile(sheet: R['sheet']): string[];
  power(power: R['power'], sheet?: R['sheet']): string;
  /** Whether these events cost the character health. */
  harmed(events: readonly R['event'][]): boolean;
  /** Buttons for what the character might do next, with one power or with all. */
  nextSteps(sheet: R['sheet'], power?: string): Button[];
  topics(settings: Options): Topic[];
}

/** Everything that a game adds to psibot. */
export interface System<R extends Ruleset = Ruleset> {
  id: string;
  title: string;
  sheetSchema: z.ZodType<R['sheet']>;
  powerSchema: z.ZodType<R['power']>;
  /** The game's own settings. It is handed the shared ones too, and ignores them. */
  settingsSchema?: z.ZodType;
  catalogue: readonly R['power'][];
  mechanics: Mechanics<R>;
  wording: Wording<R>;
  /** A ready-made psychic. */
  sample(time: number): R['sheet'];
  /** Short forms for `/character <id>` and `/power <id>`. */
  forms: { character: Form; power: Form };
  /** The character's fields in `psibot play --json`. */
  snapshot(sheet: R['sheet']): object;
  commands: GameCommand<R>[];
}
