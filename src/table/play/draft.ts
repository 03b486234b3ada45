import type { GameState } from '#rules/state';
import type { Body, Head, Version } from '#table/journal/entry';

export interface Draft
  extends Pick<Head, 'kind' | 'amends' | 'replayed' | 'overruled' | 'sealed' | 'opens' | 'settles'>,
    Partial<Pick<Head, 'reads' | 'involved' | 'users' | 'channelId'>> {
  state: GameState;
  /** The entry restarts the timers of all awaited users. */
  restartsWaits?: boolean;
  body?: Partial<Version> & Pick<Body, 'replays' | 'undid' | 'refused'>;
}
