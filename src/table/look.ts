import { Refusal } from '../rules/refusal.ts';
import { playable, readable } from './cast.ts';
import { visitAt } from './channels.ts';
import { Overdue, withDeadline } from './deadline.ts';
import { DamagedGame } from './games.ts';
import { resembling } from './input/lookup.ts';
import { tidyOptions } from './input/options.ts';
import type { Choice, Origin, Typed } from './protocol.ts';
import { newestButton } from './reply/offers.ts';
import { openTurn, type Turn } from './turn.ts';
import type { House, Visit } from './visit.ts';

// What a front end may ask without changing anything.

const MOST_CHOICES = 25;

/** The channel's game, if there is one that can be read. */
function lookAt(visit: Visit): Turn | undefined {
  try {
    return visit.game && openTurn(visit, visit.game);
  } catch (error) {
    if (error instanceof DamagedGame) return undefined;
    throw error;
  }
}

function candidates(visit: Visit, typed: Typed, option: string): Choice[] {
  const command = visit.registry.command(typed.command, visit.game?.system);
  const options = tidyOptions(command.specs, typed.options);
  if (!command.needsGame) return command.suggest(visit, option, options);
  const turn = lookAt(visit);
  return !turn || (command.gmOnly && !turn.isGm) ? [] : command.suggest(turn, option, options);
}

/** Autocomplete passes the same checks as the command. What would be refused, or take long, offers nothing. */
export function suggest(house: House, origin: Origin, typed: Typed, option: string): Choice[] {
  try {
    const all = withDeadline(() => candidates(visitAt(house, origin), typed, option));
    return resembling(all, String(typed.options[option] ?? '')).slice(0, MOST_CHOICES);
  } catch (error) {
    if (error instanceof Refusal || error instanceof Overdue) return [];
    throw error;
  }
}

export function findButton(house: House, origin: Origin, label: string): string | undefined {
  const visit = visitAt(house, origin);
  const turn = lookAt(visit);
  return newestButton(visit, label, turn ? playable(turn).map(({ id }) => id) : []);
}

/** Every character that this user may see, by name. */
export function snapshot(house: House, origin: Origin): Record<string, object> {
  const turn = lookAt(visitAt(house, origin));
  return Object.fromEntries(turn ? readable(turn).map(({ name, sheet }) => [name, turn.system.snapshot(sheet)]) : []);
}
