import type { Fight } from '#rules/order-of-play';
import type { Character, GameState, Options } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { Call } from '#table/call';
import type { Button } from '#table/card/button';
import type { Entry } from '#table/journal/entry';
import type { Wait } from '#table/post/waits';
import type { System } from '#table/view/system';
import type { Named } from '#text/names';

/** What is known of the game while its entries are upgraded, oldest first. */
export interface Upgrading {
  system: System;
  /** The state is already in today's format, and so is each entry that `earlier` returns. */
  state: GameState;
  earlier(number: EntryNumber): Entry;
}

export type StoredWait = Omit<Wait, 'dueAt' | 'obstacle'>;

/**
 * What changes from one format of a game to the next. A step gives only the parts that change, and each of those is
 * applied wherever the part is stored. A part that is already in the step's format must come back as it is.
 */
export interface UpgradeStep {
  /** The format that the step leads to. */
  format: number;
  /** The next four parts are upgraded both in the state and in every snapshot of the journal. */
  character?(character: Character, system: System, settings: Options): Character;
  fight?(fight: Fight | null | undefined): Fight | null;
  settings?(settings: Options, system: System): Options;
  catalogue?(powers: Named[], system: System): Named[];
  /** Runs after the characters, the fight, the settings and the catalogue have been upgraded. */
  state?(state: GameState): GameState;
  /** Upgrades the call of an entry, a replay, a kept command or a button. */
  call?<One extends Call>(call: One): One;
  /** Runs after the entry's calls and snapshots have been upgraded. */
  entry?(entry: Entry, game: Upgrading): Entry;
  button?(button: Partial<Button>): Partial<Button>;
  wait?(wait: StoredWait, state: GameState): StoredWait;
  /** What the game's GMs are told, once. */
  notice?(system: System): { text: string; button: Button } | undefined;
  /** The previous format did not record which threads are private, so unknown threads are assumed to be private. */
  closesUnknownThreads?: boolean;
}
