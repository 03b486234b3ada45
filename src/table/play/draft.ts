import type { GameState } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { Body, Head, Version } from '#table/journal/entry';

export interface Draft
  extends Pick<Head, 'kind' | 'amends' | 'replayed' | 'sealed'>,
    Partial<Pick<Head, 'reads' | 'involved' | 'users' | 'chances' | 'channelId'>> {
  /** For an amendment, the number of the original entry. */
  origin?: EntryNumber;
  state: GameState;
  /** The entry restarts the timers of all awaited users. */
  restartsWaits?: boolean;
  body?: Partial<Version> & Pick<Body, 'replays' | 'undid' | 'refused'>;
}
