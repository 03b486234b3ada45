import type { Fight } from '#rules/order-of-play';
import type { Character, GameState, Options } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { ReplayableGame } from '#table/amend/replay';
import type { Call } from '#table/call';
import type { Button } from '#table/card/card';
import type { Entry } from '#table/journal/entry';
import type { System } from '#table/view/system';
import type { Named } from '#text';

export interface Upgrading {
  /** The state is already upgraded, and so is any entry that `earlier` returns. */
  state: GameState;
  earlier(number: EntryNumber): Entry;
}

/**
 * Upgrades a stored game from one format to the next. A step defines only the functions that it needs. Each function
 * must leave data unchanged if that data is already upgraded.
 */
export interface UpgradeStep {
  /** The format after the upgrade. */
  format: number;
  /** `character`, `fight`, `settings` and `catalogue` run on the state and on every snapshot in the journal. */
  character?(character: Character, system: System, settings: Options): Character;
  fight?(fight: Fight | null | undefined): Fight | null;
  settings?(settings: Options, system: System): Options;
  catalogue?(powers: Named[], system: System): Named[];
  /** Runs after the characters, the fight, the settings and the catalogue have been upgraded. */
  state?(state: GameState): GameState;
  /** Upgrades a stored call, wherever it is stored. */
  call?<One extends Call>(call: One): One;
  /** Runs after the calls and the snapshots inside the entry have been upgraded. */
  entry?(entry: Entry, game: Upgrading): Entry;
  button?(button: Partial<Button>): Partial<Button>;
  /** Runs last, when the whole game is stored in the newest format and can be replayed. */
  game?(open: ReplayableGame): void;
  /** A notice for the game's GMs, shown once. */
  notice?(system: System): { text: string; button: Button } | undefined;
  /** Treats unknown threads as private, because the previous format did not record a thread's privacy. */
  closesUnknownThreads?: boolean;
}
