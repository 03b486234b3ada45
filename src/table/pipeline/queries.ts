import { playable } from '#table/action/characters';
import { GameContext } from '#table/command/game-context';
import { type Choice, tidyOptions } from '#table/command/options';
import { Overdue, withDeadline } from '#table/deadline';
import { contextAt } from '#table/game/channels';
import type { Origin, Typed } from '#table/protocol';
import { type Kept, newestButton } from '#table/reply/scrollback';
import type { FightView } from '#table/view/system';
import { Refusal, resembling } from '#text';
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

export function findButton({ services }: Table, origin: Origin, label: string): Kept | undefined {
  const context = contextAt(services, origin);
  const caller = GameContext.ifReadable(context, 'user');
  return newestButton(context, label, caller ? playable(caller).map(({ id }) => id) : []);
}

function fightJson({ round, stage, bySides, waiting, card }: FightView): object {
  const { lines, ...rest } = card ?? {};
  const names = waiting.map(({ name }) => name);
  return { round, [bySides ? 'side' : 'phase']: stage, waiting: names, card: card && { ...rest, ...lines } };
}

type GameJson = { characters: Record<string, object>; fight?: object; decisions: object[] };

/** The game as this user may see it, for `psibot play --json`. docs/terminal.md describes the fields. */
export function gameJson({ services }: Table, origin: Origin): GameJson {
  const context = GameContext.ifReadable(contextAt(services, origin), 'user');
  if (!context) return { characters: {}, decisions: [] };
  const { characters, fight, system, settings } = context.view;
  return {
    characters: Object.fromEntries(characters.map(({ name, sheet }) => [name, system.json(sheet, settings)])),
    fight: fight && fightJson(fight),
    decisions: context.decisions().mine.map(({ kind, who }) => ({ kind, character: who?.name ?? null })),
  };
}
