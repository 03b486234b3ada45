import { Refusal } from '../rules/refusal.ts';
import { contextAt } from './channels.ts';
import { playable, readable } from './characters.ts';
import type { RequestContext, Services } from './context.ts';
import { Overdue, withDeadline } from './deadline.ts';
import { DamagedGame } from './games.ts';
import { resembling } from './input/lookup.ts';
import { tidyOptions } from './input/options.ts';
import type { Choice, Origin, Typed } from './protocol.ts';
import { newestButton } from './reply/presses.ts';
import { openTurn, type Turn } from './turn.ts';

// What a front end may ask without changing anything.

const MOST_CHOICES = 25;

/** The channel's game, if there is one that can be read. */
function lookAt(context: RequestContext): Turn | undefined {
  try {
    return context.game && openTurn(context, context.game);
  } catch (error) {
    if (error instanceof DamagedGame) return undefined;
    throw error;
  }
}

function candidates(context: RequestContext, typed: Typed, option: string): Choice[] {
  const command = context.registry.command(typed.command, context.game?.system);
  const options = tidyOptions(command.specs, typed.options);
  if (!command.needsGame) return command.suggest(context, option, options);
  const turn = lookAt(context);
  return !turn || (command.gmOnly && !turn.isGm) ? [] : command.suggest(turn, option, options);
}

/** Autocomplete passes the same checks as the command. What would be refused, or take long, offers nothing. */
export function suggest(services: Services, origin: Origin, typed: Typed, option: string): Choice[] {
  try {
    const all = withDeadline(() => candidates(contextAt(services, origin), typed, option));
    return resembling(all, String(typed.options[option] ?? '')).slice(0, MOST_CHOICES);
  } catch (error) {
    if (error instanceof Refusal || error instanceof Overdue) return [];
    throw error;
  }
}

export function findButton(services: Services, origin: Origin, label: string): string | undefined {
  const context = contextAt(services, origin);
  const turn = lookAt(context);
  return newestButton(context, label, turn ? playable(turn).map(({ id }) => id) : []);
}

/** Every character that this user may see, by name. */
export function snapshot(services: Services, origin: Origin): Record<string, object> {
  const turn = lookAt(contextAt(services, origin));
  return Object.fromEntries(turn ? readable(turn).map(({ name, sheet }) => [name, turn.system.snapshot(sheet)]) : []);
}
