import { z } from 'zod';
import { CHARACTER_LIMIT, type Options } from '#rules/state';
import type { GameId } from '#store/ids';

export const optionsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const idsSchema = z.array(z.int()).min(1).max(CHARACTER_LIMIT).optional();

/** A call as the journal stores it. The user supplies only `options`, and psibot fills in the other fields. */
export const storedCallSchema = z.strictObject({
  command: z.string(),
  options: optionsSchema,
  /** The ids of the characters that the options name. A call that has ids still works after a rename. */
  characterId: z.int().optional(),
  targetId: z.int().optional(),
  /** Used if there are several actors or targets. */
  characterIds: idsSchema,
  targetIds: idsSchema,
  /** The turn of the fight that the call is meant for. */
  turn: z.string().optional(),
  /** The GM has allowed the action out of turn. */
  anyway: z.boolean().optional(),
  /** A standing order made the call for an absent player. */
  missed: z.boolean().optional(),
  /** The number of the entry in which the GM asked for this roll. */
  asked: z.int().optional(),
  /** The names of the options that the GM set on a player's roll. */
  gmOptions: z.array(z.string().max(100)).max(100).optional(),
});

export type StoredCall = z.infer<typeof storedCallSchema>;

export interface Call extends StoredCall {
  /** The call waits for its character's turn. */
  later?: boolean;
  /** The user has already confirmed, so the command does not ask again. */
  confirmed?: boolean;
  /** The game that a confirmation button of /game import or /game move applies to. */
  gameId?: GameId;
  /** The key of the request that the call answers. */
  requestKey?: string;
  /** The keys of the open decisions that the GM has agreed to close with the call. */
  closes?: string[];
  /** The private thread that the call belongs to. The call is played there, wherever its button is pressed. */
  thread?: string;
  /** The page to show, counted from 0. */
  page?: number;
}

export function omit(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
}

export function pick(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
}

export function targetsIn({ targetId, targetIds }: Call): number[] | undefined {
  return targetIds ?? (targetId === undefined ? undefined : [targetId]);
}

export function actorsIn({ characterId, characterIds }: Call): number[] | undefined {
  return characterIds ?? (characterId === undefined ? undefined : [characterId]);
}

export function withCharacters<One extends Call>(call: One, actorIds: number[] = [], targetIds: number[] = []): One {
  return Object.assign({}, call, {
    characterId: actorIds[0],
    targetId: targetIds[0],
    characterIds: actorIds.length > 1 ? actorIds : undefined,
    targetIds: targetIds.length > 1 ? targetIds : undefined,
  });
}

/** Returns a copy without the `undefined` fields, so that it can be spread over existing values without erasing any. */
export function given<Values extends object>(values: Values): Partial<Values> {
  const present: Partial<Values> = {};
  for (const name in values) if (values[name] !== undefined) present[name] = values[name];
  return present;
}

/**
 * Each option of a command can declare what it is for. Shared code finds options by that role, and never by name.
 * - `actor` names the character who acts, and `target` names the character who is acted on.
 * - `sheet` names the character whose sheet is being made or changed.
 * - `recipient` is like `target`, but the command looks up the name itself. A whisper's `to` is one.
 * - `cast` names other characters, such as those who join a fight.
 * - `note` is text for the card, and `words` is private text for one reader.
 * - `dice` holds typed faces, and `secret` hides the roll from the players.
 */
export const roleSchema = z.enum(['actor', 'target', 'sheet', 'recipient', 'cast', 'note', 'words', 'dice', 'secret']);
export type OptionRole = z.infer<typeof roleSchema>;

type Value = Options[string];

export interface RoleSpec {
  name: string;
  role?: OptionRole;
  /** The value refers to a user, a channel or an uploaded file. */
  kind?: 'user' | 'channel' | 'file';
  /** The option takes a group or several names. */
  takesGroup?: boolean;
}

export function namesOfRoles(specs: readonly RoleSpec[], ...roles: readonly OptionRole[]): string[] {
  return specs.filter(({ role }) => role && roles.includes(role)).map(({ name }) => name);
}

export function valueInRole(specs: readonly RoleSpec[], options: Options, role: OptionRole): Value | undefined {
  const spec = specs.find((one) => one.role === role);
  return spec && options[spec.name];
}

export function withoutRoles(specs: readonly RoleSpec[], options: Options, ...roles: readonly OptionRole[]): Options {
  return omit(options, ...namesOfRoles(specs, ...roles));
}

/** Code refers to a command only through its declaration, so the compiler can check each call and its options. */
export interface Declaration<Taken = object> {
  name: string;
  /** This field is never set. It carries the options' types, so that the compiler can check the command against them. */
  takes?: { names: keyof Taken; values: Partial<Taken> };
}

export function declared<Taken = object>(name: string): Declaration<Taken> {
  return { name };
}

/** Any subset of a command's options. `Partial` is not enough, because `Partial<object>` accepts any option. */
export type SomeOf<Taken> = keyof Taken extends never ? Record<string, never> : Partial<NoInfer<Taken>>;

export type CallFields = Omit<Call, 'command' | 'options'>;

export function callTo<Taken>({ name }: Declaration<Taken>, options?: SomeOf<Taken>, fields?: CallFields): Call {
  return { command: name, options: given(options ?? {}) as Options, ...fields };
}

/** Returns a copy of the call with these options changed. `undefined` removes an option. */
export function withOptions<Taken = never>(call: Call, changes: Partial<NoInfer<Taken>>): Call {
  return { ...call, options: given({ ...call.options, ...changes }) as Options };
}

/** This is only a cast. The options have not been validated yet. */
export function optionsIn<Taken>(_command: Declaration<Taken>, call: Call): Partial<Taken> {
  return call.options as Partial<Taken>;
}

/** A game can give a shared option its own description. This returns the option's key in `descriptions`. */
export function optionKey<Taken>({ name }: Declaration<Taken>, option: keyof NoInfer<Taken> & string): string {
  return `${name} ${option}`;
}

/** Code in `src/` calls these commands, so they are declared here. */
export const TABLE_COMMANDS = {
  startGame: declared<{ system: string }>('game start'),
  importGame: declared<{ file: string }>('game import'),
  sample: declared('character sample'),
  deleteCharacter: declared<{ fallen: boolean }>('character delete'),
  log: declared<{ entry: number; before: number }>('log'),
  more: declared<{ entry: number; whole: boolean }>('more'),
  paste: declared<{ name: string; text: string; hidden: boolean }>('character paste'),
  recap: declared('recap'),
  act: declared<{ power: string }>('act'),
  react: declared<{ entry: number; kind: string; dice: string }>('react'),
  undo: declared<{ entry: number; ask: boolean }>('undo'),
};

/** The command that makes or changes a character of this game. */
export function sheetCommandOf(systemId: string): Declaration<{ name: string; hidden: boolean }> {
  return declared(`character ${systemId}`);
}

export type TakenBy<Command> = Command extends Declaration<infer Taken> ? Taken : never;
