import type { z } from 'zod';
import type { Mechanics } from '#rules/mechanics';
import type { GameState, Ruleset } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { Button, Card } from '#table/card/card';
import type { Known } from '#table/view/system';
import type { Call } from './call.ts';
import type { Decision, Opening } from './decision.ts';
import type { ActionView, View } from './view/view.ts';

/** Like a rule's scene, this is the whole game, secrets included. */
export interface Situation {
  state: GameState;
  mechanics: Mechanics<Ruleset>;
}

export interface Search<Details> extends Situation {
  /** The number of the entry that has just been made. */
  number: number;
  /** Who made that entry, and with what command. It is missing if the command made no entry. */
  made?: { userId: string | null; call?: Call };
  /** The decisions of this kind that were open before that entry. */
  listed: readonly Decision<Details>[];
  /** The decisions of this kind that entries have opened and not settled. Each belongs to the GM. */
  inJournal(): Decision<Details>[];
  /** Who made an entry, and where. Neither is known once the entry has been erased. */
  sourceOf(entry: number): Pick<Decision, 'askerId' | 'channelId'>;
  isReplaced(entry: number): boolean;
}

/** The command that has taken a decision off the list. */
export interface Ending extends Situation {
  call: Call;
  /** The name of the decision's character. */
  name: string;
  isByOwner: boolean;
  isByAsker: boolean;
  /** The command was a reaction to, or a correction of, the entry that opened the decision. */
  amendsIt: boolean;
  /** The command was an undo or a redo. */
  rewinds: boolean;
}

/** A decision as one reader sees it. */
export interface Shown<Details = unknown> extends Decision<Details> {
  who?: Known;
  isMine: boolean;
  /** The reader asked for it. */
  isAsker: boolean;
  /** The reader gets its buttons. */
  maySettle: boolean;
  /** The private thread in which it was opened, if the reader is somewhere else. */
  elsewhere?: string;
}

export interface Reading {
  view: View;
  /** The whole channel will read the lines, so they address nobody as “you”. */
  isPublic: boolean;
  isGm: boolean;
  /** How many decisions of one kind get a line of their own. */
  most: number;
  /** The number of an entry's latest version. */
  latestNumber(entry: number): EntryNumber;
  /** An entry's latest version, if the reader may see it. */
  latest(entry: number): { number: EntryNumber; card: Card; realDice: boolean } | undefined;
}

export interface Part {
  lines: string[];
  buttons: Button[];
}

export interface Warning {
  line: string;
  /** The decisions that the command would close. */
  closed: readonly Decision[];
}

/** One kind of open decision. The table lists, shows, pings, reminds and closes every kind in the same way. */
export interface DecisionKind<Details = unknown> {
  name: string;
  /** Checks the `details` that are read from the journal. */
  details?: z.ZodType<Details>;
  /**
   * Only an answer, an undo, a correction or the deletion of its character ends a decision of this kind. Such
   * decisions can pile up, so an ordinary entry does not look at the older ones.
   */
  isLasting?: boolean;
  /** The decisions that an action's result opens. A card can also open one, with its `opens` field. */
  openedBy?(gm: ActionView, players: ActionView): Omit<Opening, 'kind'>[];
  /** The decisions that are open now. This runs after every entry. */
  find(search: Search<Details>): Decision<Details>[];
  /** The lines and buttons for /act, /recap, /status, the board and reminders. */
  describe(decisions: readonly Shown<Details>[], reading: Reading): Part;
  /** A button to add to the card of the entry that opened the decision. */
  onCard?(decision: Decision<Details>, name: string | undefined): Button;
  /** What the GM must be asked before a command that would lead from `before` to `after`. */
  warnings?(decisions: readonly Decision<Details>[], before: Situation, after: Situation): Warning[];
  /** Says why a decision has ended unanswered. It returns nothing if the command's own card says enough. */
  ended(decision: Decision<Details>, ending: Ending): string | undefined;
}
