import type { GameState } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { Body, Head, Version } from '#table/journal/entry';

/** What is known of an entry before it is recorded. */
export interface Draft
  extends Pick<Head, 'kind' | 'amends' | 'replayed' | 'sealed'>,
    Partial<Pick<Head, 'reads' | 'involved' | 'users' | 'chances' | 'channelId'>> {
  /** For an amendment, the entry as it was first made. */
  origin?: EntryNumber;
  state: GameState;
  /** The timers of everyone whom the game waits for start again. */
  restartsWaits?: boolean;
  body?: Partial<Version> & Pick<Body, 'replays' | 'undid' | 'refused'>;
}
