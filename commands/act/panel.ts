// What a game supplies to /act, and what the user has picked so far.
// Nothing is stored: each choice is a call that draws the panel again.

import { z } from 'zod';
import { characters, choice, flag, text, unlisted } from '#commands/lib/options';
import { type Character, idsOf, type Options, type Ruleset } from '#rules/state';
import {
  type Button,
  type Call,
  type Caller,
  type ChoicesOf,
  type Content,
  type Field,
  type GameCommand,
  type Part,
  withCharacters,
  withOptions,
} from '#table';
import type { Named } from '#text';

/** Something to learn, with the options that make /learn buy it. */
export interface Offer<Choices = Options> extends Named {
  options: Choices;
  isPsionic?: boolean;
}

/** A field of the **Options** form. It is shown if the picked command has its option. */
export interface OptionField<R extends Ruleset = Ruleset> extends Field {
  /** The option's name, if it is not the field's. */
  option?: string;
  suits?(sheet: R['sheet'], picked: Picked): boolean;
}

/** A weapon may be listed once for each `use` that it has. */
interface ListedWeapon extends Named {
  use?: string;
  /** It can attack a whole group at once. */
  several?: boolean;
  /** It can attack this many targets, who are picked one by one. */
  mostTargets?: number;
}

export interface Panel<R extends Ruleset = Ruleset> {
  weapons(sheet: R['sheet']): ListedWeapon[];
  skills(sheet: R['sheet'], settings: Options): Named[];
  needsPatient(skill: string): boolean;
  /** Some skills, such as taunt, are attacks when they have a target. This returns the call for such an attack. */
  interaction?(skill: string, target: string): Call | undefined;
  /** Extra buttons for spending a turn in this game. */
  turns?(sheet: R['sheet']): Button[];
  /** Buttons beside **Go**, each of which draws the panel again for another way to take the picked action. */
  ways?(state: PanelState<R>, who: Character<R>): Button[];
  /** The GM's buttons for starting any other kind of fight. */
  otherFights?(settings: Options): Button[];
  /** The round's card, and the button that opens the character's own cards. */
  cards?(caller: Caller<R>, who: Character<R>): Part;
  odds(caller: Caller<R>): Content;
  /** Says what /resist does. */
  resistance: string;
  lessons(caller: Caller<R>, sheet: R['sheet']): Offer<{ name: string }>[];
  /** Refuses whatever /learn would refuse. */
  afterLearning(catalogue: R['power'][], sheet: R['sheet'], choices: { name: string }, settings: Options): R['sheet'];
  fields: OptionField<R>[];
}

const VERBS = ['maintain', 'resist', 'recover', 'learn'] as const;
const index = unlisted(z.int().min(0).max(10_000).optional());
/** Four of the panel's menus have pages. Each of these options is the index of the first item that its menu shows. */
const listStarts = { abilities: index, skills: index, targets: index, others: index };

export const panelOptions = {
  character: characters,
  power: unlisted(text('The power')),
  weapon: unlisted(text('The weapon')),
  skill: unlisted(text('The skill')),
  verb: unlisted(choice('The command, if it is for no power, weapon or skill', VERBS)),
  lesson: unlisted(text('What to learn', 200)),
  use: unlisted(text('The use of the weapon or the skill')),
  actions: unlisted(z.int().optional()),
  at: unlisted(z.int().optional()),
  also: unlisted(text('The ids of further targets, with spaces between')),
  group: unlisted(flag('It is aimed at the whole group of the character with the id in at')),
  ...listStarts,
};
export type Picked = ChoicesOf<typeof panelOptions>;

export interface PanelState<R extends Ruleset = Ruleset> {
  panel: Panel<R>;
  /** The game's actions. */
  commands: readonly GameCommand[];
  caller: Caller<R>;
  acting: Character<R>[];
  picked: Picked;
  /** The fields of the **Options** form, as they were typed. */
  answers: Options;
}

export function redraw({ caller, acting }: PanelState, changes: Partial<Picked>): Call {
  const { command, options } = caller.call;
  const same = withCharacters<Call>({ command, options, page: 0 }, idsOf(acting));
  return withOptions<Picked>(same, { character: undefined, ...changes });
}

/** What the last field of **Options** holds when a secret post has been carried over from another pick. */
export const STILL_SECRET = 'secret:true';

/** Draws the panel for something else to do. The target and the post stay, and the other options might not fit. */
export function startAfresh(state: PanelState, what: Partial<Picked>): Call {
  const { at, abilities, skills, targets, verb } = state.picked;
  const { note, set } = state.answers;
  const places = [verb, what.verb].includes('learn') ? {} : { abilities, skills, targets };
  const post = { note, set: note !== undefined && /\bsecret\b/i.test(String(set)) ? STILL_SECRET : undefined };
  return withOptions<Picked & typeof post>({ ...redraw(state, {}), options: {} }, { at, ...post, ...places, ...what });
}

/** Discord allows 25 choices in a list, and one of them is kept for **More…**. */
const CHOICES = 24;

export function choiceOf(label: string, call: Call): Button {
  return { label, call, reuse: 'always' };
}

/** One page of a list. The option `start` holds the index of the page's first choice. */
export function list(state: PanelState, start: keyof typeof listStarts, heading: string, choices: Button[]): Button[] {
  const wanted = state.picked[start] ?? 0;
  const from = wanted < choices.length ? wanted : 0;
  const more = choiceOf('More…', redraw(state, { [start]: from + CHOICES }));
  const shown = choices.length > CHOICES + 1 ? [...choices.slice(from, from + CHOICES), more] : choices;
  return shown.map((choice) => ({ ...choice, menu: heading }));
}
