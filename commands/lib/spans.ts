import { parseSpan } from '../../src/table/input/span.ts';
import type { Change, View } from '../../src/table/view.ts';
import { duration } from './phrases.ts';

export function roundsIn(span: string | undefined, roundSeconds: number): number | undefined {
  return span === undefined ? undefined : parseSpan(span, roundSeconds);
}

export function timeSpent({ system, own }: View & { own: Change }): string {
  const { roundSeconds } = system.mechanics;
  return duration((own.character.sheet.time - own.before.time) / roundSeconds, roundSeconds);
}
