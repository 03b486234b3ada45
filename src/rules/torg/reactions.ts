import { PUSH_ON, type Reaction } from '#rules/reactions';
import type { Options } from '#rules/state';
import { BUY_OFF, describeHit, HERO_ON_HIT, hurts, leaving, remaindersOf } from './hit.ts';
import { checksIn, lastRollIn } from './roll.ts';
import type { Result } from './scene.ts';
import { usesDeck } from './settings.ts';
import { MOST_CARDS } from './sheet.ts';

function onLastRoll({ sheet, events }: Result): Reaction[] {
  const roll = lastRollIn(events);
  if (!roll) return [];
  const on = roll.purpose;
  const checks = checksIn(events).filter((check) => check.roll?.purpose === on);
  const failed = checks.some(({ success }) => success === false);
  const could = failed ? 'remedy' : 'improve';
  const isUnused = (kind: string): boolean => !roll.added.some((added) => added.kind === kind);

  const offers: Reaction[] = [];
  if (sheet.possibilities > 0 && isUnused('possibility')) {
    const isUrgent = failed && checks.some(({ kind }) => kind !== 'healing');
    const good = isUrgent ? 'rescue' : could;
    offers.push({ label: 'Possibility', kind: 'possibility', spends: 'possibilities', on, draws: true, could: good });
  }
  if (isUnused('card')) offers.push({ label: 'Card or Up', kind: 'card', rare: true, on, draws: true, could });
  if (roll.added.length + (roll.cards ?? 0) < MOST_CARDS)
    offers.push(
      { label: '+3 card', kind: 'plus-3', rare: true, on, could: 'improve', playersOnly: true },
      { label: 'Hero card', kind: 'hero', rare: true, on, draws: true, could: 'improve', playersOnly: true },
    );
  return offers;
}

function onLastHit({ sheet, events }: Result, hasRoll: boolean): Reaction[] {
  const harm = events.findLast((event) => event.type === 'damage');
  if (!harm || !hurts(harm.reducedTo ?? harm.hit)) return [];
  const { hit, reducedTo, boughtWith = [], name: on } = harm;

  const offers: Reaction[] = [];
  if (sheet.possibilities > 0 && !boughtWith.includes(BUY_OFF))
    offers.push({ label: 'Buy off', kind: BUY_OFF, spends: 'possibilities', on, could: 'remedy' });
  const heroLabel = hasRoll ? 'Hero card on the hit' : 'Hero card';
  offers.push({ label: heroLabel, rare: true, kind: HERO_ON_HIT, on, could: 'improve', playersOnly: true });
  const others = reducedTo ? remaindersOf(hit, boughtWith).filter((left) => leaving(left) !== leaving(reducedTo)) : [];
  for (const left of others) {
    const label = `Leave ${describeHit(left)}`;
    offers.push({ label, kind: leaving(left), under: 'Buy off otherwise', on, could: 'improve' });
  }
  return offers;
}

/** The rare reactions are for a real hand of cards. With the drama deck on, ./deck/after-action.ts offers the cards. */
export function reactions(result: Result, settings: Options): Reaction[] {
  const onRoll = onLastRoll(result);
  const letGo = result.events.some((event) => event.type === 'ended' && event.cause === 'let-go');
  const all = [...onRoll, ...onLastHit(result, onRoll.length > 0), ...(letGo ? [PUSH_ON] : [])];
  return usesDeck(settings) ? all.filter(({ rare }) => !rare) : all;
}
