import { Refusal } from '../rules/refusal.ts';
import { resembling } from './lookup.ts';
import { tidyOptions } from './options.ts';
import type { Choice } from './protocol.ts';
import { openTurn } from './turn.ts';
import type { Visit } from './visit.ts';

const MOST_CHOICES = 25;

function candidates(visit: Visit, option: string): Choice[] {
  const command = visit.registry.command(visit.call.command, visit.game?.system);
  const options = tidyOptions(command.specs, visit.call.options);
  if (!command.needsGame) return command.suggest(visit, option, options);
  if (!visit.game) return [];
  const turn = openTurn({ ...visit, call: { command: command.name, options: {} } }, visit.game);
  return command.gmOnly && !turn.isGm ? [] : command.suggest(turn, option, options);
}

/** Autocomplete passes the same checks as the command. What would be refused offers nothing. */
export function suggest(visit: Visit, option: string): Choice[] {
  try {
    return resembling(candidates(visit, option), String(visit.call.options[option] ?? '')).slice(0, MOST_CHOICES);
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
