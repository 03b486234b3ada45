import { K_CLEARS_AFTER } from '../../src/rules/torg/recovery.ts';
import type { Result } from '../../src/rules/torg/run.ts';
import type { Sheet } from '../../src/rules/torg/sheet.ts';
import type { Button } from '../../src/table/reply/button.ts';
import type { Opening } from '../../src/table/system.ts';
import { button, dropButton } from '../common/buttons.ts';

function onLastRoll({ sheet, events }: Result): Opening[] {
  const rolled = events.flatMap((event) => ('roll' in event && event.roll ? [{ ...event, roll: event.roll }] : []));
  const roll = rolled.at(-1)?.roll;
  if (!roll) return [];
  const checks = rolled.filter((event) => event.roll.purpose === roll.purpose);
  const failed = checks.some((event) => event.type === 'check' && event.success === false);
  const urgent = failed && checks.some((event) => event.type === 'check' && event.kind !== 'healing');
  const could = failed ? 'remedy' : 'improve';
  const all: Opening[] = [
    { label: 'Possibility', kind: 'possibility', on: roll.purpose, draws: true, could: urgent ? 'rescue' : could },
    { label: 'Card or Up', kind: 'card', on: roll.purpose, draws: true, could },
  ];
  return all.filter(
    ({ kind }) => !roll.added.some((added) => added.kind === kind) && (kind === 'card' || sheet.possibilities > 0),
  );
}

function onLastHit({ sheet, events }: Result): Opening[] {
  const harm = events.findLast((event) => event.type === 'damage');
  return harm && !harm.reducedTo && sheet.possibilities > 0
    ? [{ label: 'Buy off', kind: 'buy-off', on: harm.name, could: 'remedy' }]
    : [];
}

export function openings(result: Result): Opening[] {
  return [...onLastRoll(result), ...onLastHit(result)];
}

export function nextSteps({ active, penalty, damage, mending }: Sheet, power?: string): Button[] {
  const which = { ...(power && { power }) };
  const held = active.some(({ name, state }) => state === 'held' && (!power || name === power));
  const worn = penalty > 0 || damage.shock > 0 || damage.o;
  return [
    ...(held ? [button('Use', 'maintain', { action: 'use', ...which }, { style: 'primary' })] : []),
    ...(active.length > 0 ? [button('Maintain', 'maintain'), dropButton(active, power)] : []),
    ...(active.length > 0 || worn
      ? [button('Rest', 'recover')]
      : damage.k
        ? [button('Rest (off the K)', 'recover', { for: String(K_CLEARS_AFTER - mending) })]
        : []),
  ];
}
