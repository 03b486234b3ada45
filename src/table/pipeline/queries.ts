import { playable } from '#table/action/characters';
import { GameContext } from '#table/command/game-context';
import { type Choice, tidyOptions } from '#table/command/options';
import { Overdue, withDeadline } from '#table/deadline';
import { contextAt } from '#table/game/channels';
import type { Origin, Typed } from '#table/protocol';
import { newestButton } from '#table/reply/scrollback';
import { resembling } from '#text/lookup';
import { Refusal } from '#text/refusal';
import type { Table } from './table.ts';

const MOST_CHOICES = 25;
/** The work limit for autocomplete, in `checkDeadline` calls. It allows about 50 ms of reading the journal. */
const MOST_CHECKS = 3000;

function candidates({ services, registry }: Table, origin: Origin, typed: Typed, option: string): Choice[] {
  const context = contextAt(services, origin);
  const command = registry.command(typed.command, context.game?.system);
  context.call = { command: command.name, options: tidyOptions(command.specs, typed.options) };
  if (!command.audience) return command.suggest(context, option, context.call.options);
  const caller = GameContext.ifReadable(context, 'user');
  return !caller || (command.gmOnly && !caller.isGm) ? [] : command.suggest(caller, option, context.call.options);
}

/** Autocomplete runs the command's permission checks. It offers nothing after a refusal or a timeout. */
export function suggest(table: Table, origin: Origin, typed: Typed, option: string): Choice[] {
  try {
    const all = withDeadline(() => candidates(table, origin, typed, option), MOST_CHECKS);
    return resembling(all, String(typed.options[option] ?? '')).slice(0, MOST_CHOICES);
  } catch (error) {
    if (error instanceof Refusal || error instanceof Overdue) return [];
    throw error;
  }
}

export function findButton({ services }: Table, origin: Origin, label: string): string | undefined {
  const context = contextAt(services, origin);
  const caller = GameContext.ifReadable(context, 'user');
  return newestButton(context, label, caller ? playable(caller).map(({ id }) => id) : []);
}

/** The sheets that this user may see, keyed by character name. */
export function charactersJson({ services }: Table, origin: Origin): Record<string, object> {
  const view = GameContext.ifReadable(contextAt(services, origin), 'user')?.view;
  return Object.fromEntries(view?.characters.map(({ name, sheet }) => [name, view.system.json(sheet)]) ?? []);
}

/** The open decisions that belong to this user, oldest first. */
export function decisionsJson({ services }: Table, origin: Origin): object[] {
  const decisions = GameContext.ifReadable(contextAt(services, origin), 'user')?.decisions();
  return decisions?.mine.map(({ kind, who }) => ({ kind, character: who?.name ?? null })) ?? [];
}

export function fightJson({ services }: Table, origin: Origin): object | undefined {
  const view = GameContext.ifReadable(contextAt(services, origin), 'user')?.view;
  if (!view?.fight) return undefined;
  const { round, stage, bySides, waiting } = view.fight;
  return { round, [bySides ? 'side' : 'phase']: stage, waiting: waiting.map(({ name }) => name) };
}
