// Code refers to a command only through its declaration, so the compiler can check each call and its options.

import type { Options } from '#rules/state';
import { type Call, given } from './call.ts';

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
