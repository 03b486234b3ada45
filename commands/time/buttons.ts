import { COMMANDS } from '#commands/lib/declarations';
import { type Button, button, type TakenBy, type View } from '#table';

/** The button goes stale once the clock has moved, so a double tap or a second GM moves the clock only once. */
function timeButton(label: string, options: Partial<TakenBy<typeof COMMANDS.time>> = {}): Button {
  return button(label, COMMANDS.time, options, { watch: ['clock'], reuse: 'always', gmOnly: true, place: 'more' });
}

export const END_ROUND: Button = { ...timeButton('End round'), style: 'primary', newRow: true, place: 'first' };
export const ONE_MINUTE = timeButton('+1 minute', { for: '1m' });
export const EVERYONE_RESTS = timeButton('Everyone rests', { rest: true });
export const CATCH_UP = timeButton('Catch up', { for: 'catch-up' });
export const SYNC = timeButton('Sync', { sync: true });

export function sceneButtons({ characters, clock }: View): Button[] {
  const isAnyoneAhead = characters.some(({ away, sheet }) => !away && sheet.time > clock);
  return [END_ROUND, ONE_MINUTE, ...(isAnyoneAhead ? [CATCH_UP] : []), EVERYONE_RESTS];
}
