// What a front end may ask without changing anything.

import { resembling } from '../../text/lookup.ts';
import { Refusal } from '../../text/refusal.ts';
import { playable } from '../action/characters.ts';
import { GameContext } from '../command/game-context.ts';
import type { Choice } from '../command/options.ts';
import { tidyOptions } from '../command/options.ts';
import { Overdue, withDeadline } from '../deadline.ts';
import { contextAt } from '../game/channels.ts';
import type { Origin, Typed } from '../protocol.ts';
import { newestButton } from '../reply/scrollback.ts';
import type { Table } from './table.ts';

const MOST_CHOICES = 25;
/** About 50 ms of reading the journal. */
const MOST_CHECKS = 3000;

function candidates({ services, registry }: Table, origin: Origin, typed: Typed, option: string): Choice[] {
  const context = contextAt(services, origin);
  const command = registry.command(typed.command, context.game?.system);
  context.call = { command: command.name, options: tidyOptions(command.specs, typed.options) };
  if (!command.audience) return command.suggest(context, option);
  const caller = GameContext.ifReadable(context, 'user');
  return !caller || (command.gmOnly && !caller.isGm) ? [] : command.suggest(caller, option);
}

/** Autocomplete passes the same checks as the command. What would be refused, or take long, offers nothing. */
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

/** Every character that this user may see, by name. */
export function charactersJson({ services }: Table, origin: Origin): Record<string, object> {
  const view = GameContext.ifReadable(contextAt(services, origin), 'user')?.view;
  return Object.fromEntries(view?.characters.map(({ name, sheet }) => [name, view.system.json(sheet)]) ?? []);
}

export function fightJson({ services }: Table, origin: Origin): object | undefined {
  const view = GameContext.ifReadable(contextAt(services, origin), 'user')?.view;
  if (!view?.fight) return undefined;
  const { round, stage, bySides, waiting } = view.fight;
  return { round, [bySides ? 'side' : 'phase']: stage, waiting: waiting.map(({ name }) => name) };
}
