import { z } from 'zod';
import { type GivenMechanics, type Health, type Mechanics, withDefaultMechanics } from '#rules/mechanics';
import type { Member, RoundCard } from '#rules/order-of-play';
import type { Character, GameState, Options, Ruleset } from '#rules/state';
import type { Button, Content, Form } from '#table/card/card';
import type { Named } from '#text';

/** A character whose name the reader knows. `sheet` is present only if the reader may see it. */
export type Known<R extends Ruleset = Ruleset> = Omit<Character<R>, 'sheet'> & { sheet?: R['sheet']; health: Health };

/**
 * `actions` counts a member's remaining actions, and `from` is the first stage in which they may act.
 * Both, and `hasHit`, are missing if the reader may not see the sheet.
 */
type Fighter<R extends Ruleset> = Known<R> &
  Pick<Member, 'side' | 'lostTurn' | 'hasHit'> & { awaited: boolean; actions?: number; from?: string };

export interface FightView<R extends Ruleset = Ruleset> {
  /** The entry that started the fight. */
  entry: number;
  round: number;
  /** The side whose turn it is in Torg, or the current phase in Alternity. */
  stage: string;
  bySides: boolean;
  turn: string;
  /** In order of joining. */
  members: Fighter<R>[];
  card?: RoundCard;
  waiting: Fighter<R>[];
  /** The players' characters who are away from the fight. */
  apart?: number[];
  /** The fight waits for nobody, not even a hidden NPC, so the GM must end the round. */
  playedOut: boolean;
}

export interface Topic extends Named {
  lines: string[];
}

export type About = (event: { type: string; target?: number; attackers?: number[] }) => string;

export interface Circumstances {
  settings: Options;
  fight?: FightView;
}

export type TableRules<R extends Ruleset> = Pick<GameState<R>, 'settings' | 'catalogue'>;

export interface PowerWording<R extends Ruleset> {
  describe(power: R['power'], table: TableRules<R>, sheet?: R['sheet']): string;
  writeUp(power: R['power'], table: TableRules<R>): string[];
  /** Whether the character has any psionics. If not, the sheet and the help leave powers out. */
  isPsychic(sheet: R['sheet']): boolean;
  canActivate(sheet: R['sheet']): boolean;
  needsTarget(power: R['power']): boolean;
  /** The form that asks for a power's main fields. */
  form: Form;
}

interface Wording<R extends Ruleset> {
  /** Turns events into lines. When several act or are aimed at, `about` names an event's target or its attackers. */
  narrate(events: readonly R['seenEvent'][], about?: About): string[];
  /** The character's health and pools, and their changes since `before`. */
  condition(sheet: R['sheet'], before?: R['sheet']): string[];
  /** One line for each active power or other timer. `on` names a power's target. */
  upcoming(sheet: R['sheet'], circumstances: Circumstances, on: (target: number | undefined) => string): string[];
  effects(sheet: R['sheet']): string[];
  /** The sheet's fixed numbers, such as attributes. */
  profile(sheet: R['sheet'], settings: Options): string[];
  /** Menus for the choices that a sheet has yet to make. */
  picks?(sheet: R['sheet'], settings: Options): Button[];
  /** Buttons for what the character might do next. With `power`, only the buttons for that power. */
  nextSteps(sheet: R['sheet'], power?: string): Button[];
  /** Says whose turn it is, if that has changed, at the end of a card. Of a hidden entry, players see only this. */
  turn(now: FightView<R>, before: FightView<R> | undefined): Content | undefined;
  /** The round's card. As a round begins, `last` is the fight as it stood, or null if the fight has just begun. */
  round?(now: Circumstances, last?: FightView<R> | null): { lines: string[]; buttons: Button[] };
  topics(settings: Options): Topic[];
  /** One or two plain sentences for each of the game's phrases on a card or a button. */
  glossary?: Record<string, string>;
  /** What would help this character, who is dying, if it is not first aid. */
  aidFor?(sheet: R['sheet']): string;
  /** Answers a `/rules` topic that is a number or a measurement. */
  convert?(typed: string): Topic | undefined;
  /** A button for a new game's first card that changes its rules, and a line that says how they stand. */
  opening?: { text?: string; button: Button };
  /** Descriptions of commands and options, for a bot that serves only this game. An option's key is its `optionKey`. */
  descriptions?: Record<string, string>;
  powers?: PowerWording<R>;
}

/** Everything that a game adds to psibot, except its commands. */
export interface System<R extends Ruleset = Ruleset> {
  id: string;
  title: string;
  sheetSchema: z.ZodType<R['sheet']>;
  powerSchema: z.ZodType<R['power']>;
  /** Checks the game's own settings. Its input also holds the settings common to all games, which it must ignore. */
  settingsSchema?: z.ZodType;
  mechanics: Mechanics<R>;
  wording: Wording<R>;
  /** The form that asks for a character's main fields. */
  form: Form;
  /** Upgrades the game's own data. Each function must be idempotent, and all but the last are for format 2. */
  upgrade?: {
    sheet(sheet: R['sheet']): R['sheet'];
    power(power: R['power']): R['power'];
    /** These settings keep an old game on its old rules. */
    settings: Options;
    notice: { text: string; button: Button };
    sheetToFormat7?(sheet: R['sheet']): R['sheet'];
  };
  /** The character's fields in `psibot play --json`. */
  json(sheet: R['sheet'], settings: Options): object;
}

type Essential = 'narrate' | 'condition' | 'profile' | 'turn';

/** The `System` that a game's author writes. It may leave out the parts that `withDefaults` fills in. */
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
