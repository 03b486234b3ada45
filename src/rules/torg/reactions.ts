import type { Reaction } from '../mechanics.ts';
import { hurts } from './character/damage.ts';
import type { Result } from './run.ts';

export const DEFEND: Reaction = { label: 'Defend', kind: 'defend', on: 'use', draws: true, could: 'defend' };

function onLastRoll({ sheet, events }: Result): Reaction[] {
  const rolled = events.flatMap((event) => ('roll' in event && event.roll ? [{ ...event, roll: event.roll }] : []));
  const roll = rolled.at(-1)?.roll;
  if (!roll) return [];
  const checks = rolled.filter((event) => event.roll.purpose === roll.purpose);
  const failed = checks.some((event) => event.type === 'check' && event.success === false);
  const urgent = failed && checks.some((event) => event.type === 'check' && event.kind !== 'healing');
  const could = failed ? 'remedy' : 'improve';
  const all: Reaction[] = [
    {
      label: 'Possibility',
      kind: 'possibility',
      spends: 'possibilities',
      on: roll.purpose,
      draws: true,
      could: urgent ? 'rescue' : could,
    },
    { label: 'Card or Up', kind: 'card', on: roll.purpose, draws: true, could },
  ];
  return all.filter(
    ({ kind }) => !roll.added.some((added) => added.kind === kind) && (kind === 'card' || sheet.possibilities > 0),
  );
}

function onLastHit({ sheet, events }: Result): Reaction[] {
  const harm = events.findLast((event) => event.type === 'damage');
  return harm && hurts(harm.hit) && !harm.reducedTo && sheet.possibilities > 0
    ? [{ label: 'Buy off', kind: 'buy-off', spends: 'possibilities', on: harm.name, could: 'remedy' }]
    : [];
}

export function reactions(result: Result): Reaction[] {
  return [...onLastRoll(result), ...onLastHit(result)];
}
