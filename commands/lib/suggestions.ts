import type { Ruleset } from '../../src/rules/state.ts';
import { actor, type Caller, type Choice, playable } from '../../src/table/index.ts';
import { groupOf, membersOf } from '../../src/text/name-lists.ts';
import type { Named } from '../../src/text/names.ts';

export function knownPowers<R extends Ruleset>(caller: Caller<R>): Named[] {
  return caller.view.system.mechanics.known(actor(caller).sheet);
}

export function activePowers<R extends Ruleset>(caller: Caller<R>): Named[] {
  return actor(caller).sheet.active;
}

export function plain(...names: readonly string[]): Named[] {
  return names.map((name) => ({ name }));
}

/** Offers what was typed too, so that a phone's keyboard does not swap it for a suggestion. */
export function spans(option: string, ...usual: string[]): (caller: Pick<Caller, 'call'>) => Named[] {
  return ({ call: { options } }) =>
    plain(...new Set([...(options[option] ? [String(options[option])] : []), ...usual]));
}

export function entries({ log }: Pick<Caller, 'log'>): Choice[] {
  return log.recent(25).map(({ number, card }) => ({ name: `${number}: ${card.title}`, value: number }));
}

/** Groups come first, and after a comma each name is offered behind those already typed. */
export function several(option: string, among: (caller: Caller) => readonly Named[]): (caller: Caller) => Named[] {
  return (caller) => {
    const all = among(caller);
    const groups = [...new Set(all.flatMap(({ name }) => groupOf(name) ?? []))].filter(
      (name) => membersOf(all, name).length > 1,
    );
    const [typed = ''] = /^.*,/.exec(String(caller.call.options[option] ?? '')) ?? [];
    return [...plain(...groups), ...all].map(({ name }) => ({ name: typed ? `${typed} ${name}` : name }));
  };
}

export const targets = several('target', ({ view }) => view.known);

export const playableGroups = several('character', playable);

/** For a command that only reads a sheet. */
export const forReader = { character: ({ view }: Caller): Named[] => view.characters };
