import { z } from 'zod';
import type { Options } from '#rules/state';
import { entryNumberSchema, type Form, type OptionRole, type OptionSpec, suggesting } from '#table';
import { fold, NAME_LIMIT, named, quoted, Refusal, readPairs, withoutCommands } from '#text';
import { entries, playableGroups, playableInOrder, type Suggester } from './suggestions.ts';

/** Every option in this file is optional. Call `unwrap()` on one to make it required. */
export function text(description: string, most: number = NAME_LIMIT): z.ZodOptional<z.ZodString> {
  return z.string().max(most).describe(description).optional();
}

export function whole(description: string, least: number, most: number): z.ZodOptional<z.ZodInt> {
  return z.int().min(least).max(most).describe(description).optional();
}

export function flag(description: string): z.ZodOptional<z.ZodBoolean> {
  return z.boolean().describe(description).optional();
}

type OneOf<Value extends string> = z.ZodOptional<z.ZodEnum<{ [Key in Value]: Key }>>;

export function choice<const Value extends string>(description: string, values: readonly Value[]): OneOf<Value> {
  return z.enum(values).describe(description).optional();
}

const ID_LIMIT = 100;

export function reference(kind: 'user' | 'channel' | 'file', description: string): z.ZodOptional<z.ZodString> {
  const id = kind === 'file' ? z.string() : z.string().max(ID_LIMIT);
  return id.meta({ kind, description }).optional();
}

/** Refuses a name made only of spaces or accents, since a search could never find it. */
export function newName(description: string): z.ZodOptional<z.ZodString> {
  const isSearchable = (name: string): boolean => fold(name) !== '';
  return z.string().max(NAME_LIMIT).refine(isSearchable).overwrite(withoutCommands).describe(description).optional();
}

/** Marks an option that only buttons and forms supply, so Discord does not list it. */
export function unlisted<Option extends z.ZodType>(option: Option): Option {
  return option.meta({ unlisted: true });
}

/** Tags an option with its role, such as actor or note. Shared code finds options by role, not by name. */
export function inRole<Type extends z.ZodType>(role: OptionRole, option: z.ZodOptional<Type>): z.ZodOptional<Type> {
  const type = option.unwrap();
  return type.meta({ ...type.meta(), role }).optional();
}

export const NAMES_LIMIT = 100;

/** An option that names several characters. */
export function nameList(role: OptionRole, description: string, suggester?: Suggester): z.ZodOptional<z.ZodString> {
  const option = inRole(role, text(description, NAMES_LIMIT));
  return suggester ? suggesting(option, suggester) : option;
}

export const character = suggesting(inRole('actor', text('Who, if not your current character')), playableInOrder);
const GROUP = { description: 'Who, if not your current character. A group, or names with commas', takesGroup: true };
const group = z.string().max(NAMES_LIMIT).meta(GROUP).optional();
export const characters = suggesting(inRole('actor', group), playableGroups);
const ENTRY = { description: 'The number at the foot of a card, or in /log', titled: true };
export const entry = suggesting(entryNumberSchema.meta(ENTRY).optional(), entries);
export const dice = inRole('dice', text('Faces rolled on real dice, in order, such as 20 3', 500));

export const NOTE_LIMIT = 1500;

export const rollOptions = {
  character,
  note: inRole('note', text('What is being tried, or the whole of your post', NOTE_LIMIT)),
  dice,
  secret: inRole('secret', flag('Only the GM sees the dice and the result')),
};

export const groupRollOptions = { ...rollOptions, character: characters } satisfies typeof rollOptions;

/** Use with `satisfies`, so that an option fails to compile unless `Stored` has a field of the same name. */
export type FieldsOf<Stored, Values> = { [Name in keyof Values]: Name extends keyof Stored ? unknown : never };

/** A form that asks for one option. */
export function formFor<Name extends string>(name: Name, title: string, label: string, paragraph?: number): Form<Name> {
  return { title, fields: [{ name, label, required: true, paragraph }] };
}

/**
 * Reads several options from one piece of text, such as `secret:true steps:2`. A bare `secret` at its start, or
 * after a comma, means `secret:true`. `where` names the text in a refusal.
 */
export function readOptions(typed: string, specs: readonly OptionSpec[], where: string): Options {
  const flags = specs.filter(({ type }) => type === 'boolean');
  const spelt = typed.replace(/(?<=[,;])\s*([\w-]+)\s*(?=$|[,;])/g, (item, word) =>
    named(flags, word) ? ` ${word}:true` : item,
  );
  const { lead, pairs } = readPairs(spelt.replace(/[\s,;]+$/, ''), specs, true);
  const words = lead.split(/[\s,;]+/).filter(Boolean);
  const stray = words.find((word) => !named(flags, word)) ?? Object.keys(pairs).find((name) => !named(specs, name));
  if (stray === undefined)
    return { ...Object.fromEntries(words.map((word) => [named(flags, word)?.name, true])), ...pairs };
  const names = specs.flatMap(({ name, unlisted }) => (unlisted ? [] : `${name}:`));
  const advice = `It takes these, each followed by its value: ${names.join(' ') || 'none'}`;
  throw new Refusal(`${where} cannot read ${quoted(stray)}. ${advice}`);
}
