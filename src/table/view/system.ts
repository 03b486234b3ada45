import { z } from 'zod';
import { type GivenMechanics, type Mechanics, withDefaultMechanics } from '#rules/mechanics';
import type { GameState, Options, Ruleset } from '#rules/state';
import type { Button, Form } from '#table/card/button';
import type { Content } from '#table/card/content';
import type { Named } from '#text/names';
import type { FightView } from './known.ts';

export interface Topic extends Named {
  lines: string[];
}

/** In a fight, what only rest would bring is left unsaid. */
export interface Circumstances {
  settings: Options;
  fight?: FightView;
}

/** What the GM has chosen for the whole table. */
export type TableRules<R extends Ruleset> = Pick<GameState<R>, 'settings' | 'catalogue'>;

export interface PowerWording<R extends Ruleset> {
  describe(power: R['power'], table: TableRules<R>, sheet?: R['sheet']): string;
  /** All that is known of it, for `/rules`. */
  writeUp(power: R['power'], table: TableRules<R>): string[];
  /** Whether they have any psionics. Others' sheets and help leave powers out. */
  isPsychic(sheet: R['sheet']): boolean;
  /** Whether an attempt would be allowed. */
  canActivate(sheet: R['sheet']): boolean;
  /** Whether the power is wasted on nobody. */
  needsTarget(power: R['power']): boolean;
  /** A short form for `/power <id>`. */
  form: Form;
}

/** How a sheet and its events read. */
interface Wording<R extends Ruleset> {
  /** `on` words the target of a check, where there are several. */
  narrate(events: readonly R['seenEvent'][], on?: (target: number | undefined) => string): string[];
  /** Bars and marks, with what has changed since `before`. */
  condition(sheet: R['sheet'], before?: R['sheet']): string[];
  /** A line for each active power and for whatever else falls due. `on` words a power's target. */
  upcoming(sheet: R['sheet'], circumstances: Circumstances, on: (target: number | undefined) => string): string[];
  /** A line for each effect, with its end. */
  effects(sheet: R['sheet']): string[];
  /** The fixed numbers of the sheet. */
  profile(sheet: R['sheet'], settings: Options): string[];
  /** Buttons for what the character might do next, with one power or with all. */
  nextSteps(sheet: R['sheet'], power?: string): Button[];
  /** Who is awaited, where that has changed. It closes an entry's card, or stands alone where the entry is hidden. */
  turn(now: FightView<R>, before: FightView<R> | undefined): Content | undefined;
  topics(settings: Options): Topic[];
  /** For a topic that is a number or a measure. */
  convert?(typed: string): Topic | undefined;
  /** What a new game's first card says of its rules, and offers instead. */
  opening?: { text: string; button: Button };
  /** Where it is a host's only game, its own words for what all games describe together. A key is a command's name, or an `optionKey`. */
  descriptions?: Record<string, string>;
  /** For a game that has powers. */
  powers?: PowerWording<R>;
}

/** Everything that a game adds to psibot, but for its commands. */
export interface System<R extends Ruleset = Ruleset> {
  id: string;
  title: string;
  sheetSchema: z.ZodType<R['sheet']>;
  powerSchema: z.ZodType<R['power']>;
  /** The game's own settings. It is handed the shared ones too, and ignores them. */
  settingsSchema?: z.ZodType;
  mechanics: Mechanics<R>;
  wording: Wording<R>;
  /** A short form for `/character <id>`. */
  form: Form;
  /** How what the game stored in format 2 is brought to today's format. Running one twice must change nothing more. */
  upgrade?: {
    sheet(sheet: R['sheet']): R['sheet'];
    power(power: R['power']): R['power'];
    /** The rules that it was played by, where a new game has others. Its GM is told once, and offered those. */
    settings: Options;
    notice: { text: string; button: Button };
  };
  /** The character's fields in `psibot play --json`. */
  json(sheet: R['sheet']): object;
}

type Essential = 'narrate' | 'condition' | 'profile' | 'turn';

/** A system as a game supplies it, without the parts that it does not have. */
export type GivenSystem<R extends Ruleset> = Omit<System<R>, 'powerSchema' | 'mechanics' | 'wording'> & {
  powerSchema?: System<R>['powerSchema'];
  mechanics: GivenMechanics<R>;
  wording: Pick<Wording<R>, Essential> & Partial<Wording<R>>;
};

export function withDefaults<R extends Ruleset>({ mechanics, wording, ...rest }: GivenSystem<R>): System<R> {
  const none = (): never[] => [];
  const effects = (sheet: R['sheet']): string[] => sheet.effects.map(({ name }) => name);
  return {
    powerSchema: z.never(),
    ...rest,
    mechanics: withDefaultMechanics(mechanics),
    wording: { upcoming: none, nextSteps: none, topics: none, effects, ...wording },
  };
}
