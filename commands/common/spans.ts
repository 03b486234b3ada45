import { parseSpan } from '../../src/table/input/span.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { duration } from './phrases.ts';

export function roundsIn<R extends Ruleset>({ system }: Turn<R>, span: string | undefined): number | undefined {
  return span === undefined ? undefined : parseSpan(span, system.mechanics.roundSeconds);
}

export function timeSpent<R extends Ruleset>({ system }: Turn<R>, before: R['sheet'], after: R['sheet']): string {
  const { roundSeconds } = system.mechanics;
  return duration((after.time - before.time) / roundSeconds, roundSeconds);
}
