import type { Reaction } from '#rules/reactions';
import { BUY_OFF, HERO_ON_HIT, hurts, leaving, remaindersOf } from './character/buy-off.ts';
import { describeHit } from './damage-table.ts';
import { MOST_CARDS } from './round-state.ts';
import type { Result } from './run.ts';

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
    { label: 'Card or Up', kind: 'card', rare: true, on: roll.purpose, draws: true, could },
  ];
  const cards: Reaction[] = [
    { label: '+3 card', kind: 'plus-3', rare: true, on: roll.purpose, could: 'improve', playersOnly: true },
    {
      label: 'Hero card',
      kind: 'hero',
      rare: true,
      on: roll.purpose,
      draws: true,
      could: 'improve',
      playersOnly: true,
    },
  ];
  return [
    ...all.filter(
      ({ kind }) => !roll.added.some((added) => added.kind === kind) && (kind === 'card' || sheet.possibilities > 0),
    ),
    ...(roll.added.length + (roll.cards ?? 0) < MOST_CARDS ? cards : []),
  ];
}

function onLastHit({ sheet, events }: Result, hasRoll: boolean): Reaction[] {
  const harm = events.findLast((event) => event.type === 'damage');
  if (!harm || !hurts(harm.reducedTo ?? harm.hit)) return [];
  const { hit, reducedTo, boughtWith = [], name: on } = harm;
  const bought: Reaction = { label: 'Buy off', kind: BUY_OFF, spends: 'possibilities', on, could: 'remedy' };
  const others = reducedTo ? remaindersOf(hit, boughtWith).filter((left) => leaving(left) !== leaving(reducedTo)) : [];
  return [
    ...(sheet.possibilities > 0 && !boughtWith.includes(BUY_OFF) ? [bought] : []),
    {
      label: hasRoll ? 'Hero card on the hit' : 'Hero card',
      rare: true,
      kind: HERO_ON_HIT,
      on,
      could: 'improve',
      playersOnly: true,
    },
    ...others.map(
      (left): Reaction => ({
        label: `Leave ${describeHit(left)}`,
        kind: leaving(left),
        under: 'Buy off otherwise',
        on,
        could: 'improve',
      }),
    ),
  ];
}

export function reactions(result: Result): Reaction[] {
  const onRoll = onLastRoll(result);
  return [...onRoll, ...onLastHit(result, onRoll.length > 0)];
}
