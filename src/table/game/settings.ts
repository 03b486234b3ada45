import type { Options } from '#rules/state';
import { secondsIn } from '#text';

export interface SharedSettings {
  pace?: 'free' | 'gm';
  'typed-dice'?: boolean;
  /** `nudge` and `skip` each hold a span of real time, or `off`. */
  nudge?: string;
  skip?: string;
}

export function sharedSettingsIn(stored: Options): SharedSettings {
  return stored as SharedSettings;
}

/** The milliseconds before the bot reminds a player, and before it plays their turn. `Infinity` means off. */
export function delaysIn(stored: Options): { nudge: number; skip: number } {
  const { nudge, skip } = sharedSettingsIn(stored);
  const delay = (span?: string): number => (span ? 1000 * (secondsIn(String(span), Number.NaN) || Infinity) : Infinity);
  return { nudge: delay(nudge), skip: delay(skip) };
}
