import type { Character, Ruleset } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import * as store from '#store/index';
import type { Action, ActionOf, Caller } from '#table/action/action';
import type { AmendmentWording } from '#table/amend/announce';
import { type Correct, fix } from '#table/amend/fix';
import { buttonsOf, openReactions, react } from '#table/amend/react';
import type { ReplayableGame } from '#table/amend/replay';
import { type Export, exportGame } from '#table/archive/export';
import { type Call, type RoleSpec, type StoredCall, valueInRole } from '#table/call';
import type { Button, Content, Outcome } from '#table/card/card';
import { requireWorker } from '#table/deadline';
import { givePostBack } from '#table/decisions/endings';
import { Decisions } from '#table/decisions/reading';
import { requireRequest, withRequestsChanged } from '#table/decisions/requests';
import type { Ledger } from '#table/dice/ledger';
import type { Game, RequestContext } from '#table/game/context';
import { DamagedGame } from '#table/game/games';
import { isLeftWithoutGm, requireGm } from '#table/game/roles';
import { type Entry, stands } from '#table/journal/entry';
import { Log } from '#table/journal/log';
import { openGame } from '#table/journal/open-game';
import type { Draft } from '#table/play/announce';
import { callToRepeat, perform } from '#table/play/perform';
import { record } from '#table/play/record';
import { type UndoWording, undo, undoable } from '#table/play/undo';
import { notify } from '#table/post/notices';
import { type Reader, type View, viewOf } from '#table/view/view';
import { Refusal } from '#text';

const ENTRIES_SEARCHED = 50;

/** A command reads and changes a game through this class. The raw state stays private. */
export class GameContext<R extends Ruleset = Ruleset> implements Caller<R> {
  readonly userId: string;
  readonly isGm: boolean;
  readonly mayChooseGms: boolean;
  readonly automatic: boolean;
  readonly call: Call;
  readonly view: View<R>;
  readonly log: Log;
  readonly number: EntryNumber;
  readonly #open: ReplayableGame;
  readonly #audience: 'channel' | 'user';

  /** If the reply is public, the command gets the players' view, even when a GM runs it. */
  constructor(request: RequestContext, game: Game, audience: 'channel' | 'user', actionOf?: ActionOf) {
    const open = openGame(request, game);
    const reader: Reader = open.isGm && audience === 'user' ? 'gm' : 'players';
    this.#open = Object.assign(open, { actionOf: (command: string) => actionOf?.(command, game.system) });
    this.#audience = audience;
    this.userId = request.origin.userId;
    this.isGm = open.isGm;
    this.mayChooseGms = open.isGm || request.origin.manager === true || isLeftWithoutGm(game, open.state, this.userId);
    this.automatic = request.automatic !== undefined;
    this.call = request.call;
    // The cast is safe, because the registry picks the command by the game's system.
    this.view = viewOf(open.system, open.state, reader) as View<R>;
    this.log = new Log(open, reader);
    this.number = open.number;
  }

  /**
   * Gives the raw game to the few commands that manage games and dice. It is static so that other commands, which
   * import only this class's type, cannot call it.
   */
  static inside(context: GameContext): { request: RequestContext; game: Game; ledger: Ledger } {
    const { context: request, game, ledger } = context.#open;
    return { request, game, ledger };
  }

  static ifReadable(request: RequestContext, audience: 'channel' | 'user'): GameContext | undefined {
    try {
      return request.game && new GameContext(request, request.game, audience);
    } catch (error) {
      if (error instanceof DamagedGame) return undefined;
      throw error;
    }
  }

  /** Switches the request to `game`. Use it after starting a game in this channel, or moving one here. */
  static enter(request: RequestContext, game: Game): GameContext {
    request.game = game;
    return new GameContext(request, game, 'channel');
  }

  readonly currentId = (): number | undefined =>
    store.seatOf(this.#open.context.sql, this.#open.game.id, this.userId)?.characterId ?? undefined;

  readonly specsOf = (command: string): readonly RoleSpec[] =>
    this.#open.context.specsOf(command, this.#open.game.system);

  /** Returns the uploaded file. The file is downloaded only when the command reaches a worker, after the size check. */
  upload(mostBytes: number, tooLarge: string): Uint8Array {
    const { file = new Uint8Array(), fileBytes = 0 } = this.#open.context;
    if (fileBytes > mostBytes) throw new Refusal(tooLarge);
    requireWorker();
    return file;
  }

  makeCurrent({ id }: Character): void {
    store.putSeat(this.#open.context.sql, this.#open.game.id, { userId: this.userId, characterId: id });
  }

  setPings(pings: 'on' | 'quiet' | 'off'): void {
    store.putPings(this.#open.context.sql, this.#open.game.id, this.userId, pings === 'on' ? null : pings);
  }

  get pings(): 'on' | 'quiet' | 'off' {
    return store.seatOf(this.#open.context.sql, this.#open.game.id, this.userId)?.pings ?? 'on';
  }

  decisions(): Decisions {
    return new Decisions(this.#open, this.#audience);
  }

  /** Takes the request that this call answers off the list, unplayed. Only its asker or a GM may do that. */
  closeRequest(outcome: Outcome): Outcome {
    const { requestKey } = this.call;
    if (requestKey === undefined) return outcome;
    if (requireRequest(this.#open.context, this.#open.game, requestKey).askerId !== this.userId)
      requireGm(this.userId, this.view.gms, 'answer another player’s request');
    return withRequestsChanged(this.#open, outcome, { requestKey });
  }

  /** Queues a command to run on the character's turn. It replaces any that was queued before. */
  keep(who: Character, call: StoredCall): void {
    const { sql, origin } = this.#open.context;
    const obstacle = origin.obstacle ?? store.waitRow(sql, this.#open.game.id)?.obstacle;
    if (obstacle) throw new Refusal(`The bot cannot post here, so it cannot play a turn for you. ${obstacle}`);
    store.ensureSeat(sql, this.#open.game.id, this.userId);
    this.withdraw(who);
    const threadId = origin.privateThread ? origin.channelId : null;
    const row = { characterId: who.id, userId: this.userId, call: JSON.stringify(call), threadId };
    store.putKeptCall(sql, this.#open.game.id, row);
  }

  /** The ids of the characters for whom this user has queued a command with **On my turn**. */
  kept(): number[] {
    const all = store.keptCalls(this.#open.context.sql, this.#open.game.id);
    return all.filter(({ userId }) => userId === this.userId).map(({ characterId }) => characterId);
  }

  /** Cancels the command that is queued for the character's turn, and gives its post back. False if there was none. */
  withdraw({ id, name }: Character): boolean {
    const { sql } = this.#open.context;
    const row = store.keptCalls(sql, this.#open.game.id).find(({ characterId }) => characterId === id);
    if (!row) return false;
    const reason = `The command that was kept for ${name}’s turn is withdrawn.`;
    if (row.userId !== this.userId) notify(sql, this.#open.game.id, row.userId, reason);
    givePostBack(this.#open, row.userId, reason, JSON.parse(row.call));
    return store.deleteKeptCall(sql, this.#open.game.id, id);
  }

  perform<Choices>(action: Action<R, Choices>, kind?: Draft['kind']): Outcome {
    return perform(this.#open, action, this, kind);
  }

  performInstead(call: Call): Outcome {
    const action = this.#open.actionOf(call.command);
    if (!action) throw new Error(`no action is named ${call.command}`);
    return perform(this.#open, action, { ...this, call });
  }

  /** Performs a follow-up to an entry. `callFrom` builds the new call from the entry's latest call. */
  follow(number: EntryNumber, callFrom: (stored: StoredCall) => Call): Outcome {
    this.log.requireVisible(number);
    const { body } = this.#open.journal.get(this.#open.journal.latestVersion(number));
    if (!body) throw new Refusal(`Entry ${number} has been erased. Use the command instead.`);
    return this.performInstead(callFrom(body.call));
  }

  /** Repeats an entry's action with new dice. Only its author or a GM can repeat a secret action. */
  again(number: EntryNumber): Outcome {
    this.log.requireVisible(number);
    const entry = this.#open.journal.get(number);
    const { body } = entry;
    const { userId } = this.#open.journal.originOf(entry);
    const action = body && this.#open.actionOf(body.call.command);
    if (!body || !action?.repeats) throw new Refusal('That can no longer be repeated. Use the command instead.');
    if (body.call.asked !== undefined)
      throw new Refusal('The GM asked for that roll, so it is made only once. Use /check for one of your own.');
    if (valueInRole(action.specs, body.call.options, 'secret') && userId !== this.userId && !this.isGm)
      throw new Refusal('Only whoever made a secret roll, or the GM, can repeat it. Use the command yourself.');
    return perform(this.#open, action, { ...this, call: callToRepeat(action, this, body.call, userId) });
  }

  react(number: EntryNumber, reaction: { characterId: number; kind: string }, wording: AmendmentWording): Outcome {
    return react(this.#open, this, { ...reaction, number }, wording);
  }

  openReactions(number: EntryNumber): ReturnType<typeof openReactions> {
    this.log.requireVisible(number);
    return openReactions(this.#open, number);
  }

  buttonsOf(number: EntryNumber): Button[] {
    this.log.requireVisible(number);
    return buttonsOf(this.#open, number);
  }

  /** Corrects an entry. If no number is given, it corrects the newest roll or GM ruling. */
  fix(given: EntryNumber | undefined, correct: Correct): Outcome {
    const { journal } = this.#open;
    const isMeant = ({ body }: Entry): boolean =>
      Boolean(body && (body.faces.some(({ picked }) => !picked) || this.#open.actionOf(body.call.command)?.ruling));
    const number =
      given ?? journal.recent(ENTRIES_SEARCHED, stands).find((head) => isMeant(journal.get(head.number)))?.number;
    if (!number) throw new Refusal('No recent entry drew dice. Name one with entry:, or use /undo.');
    return fix(this.#open, this, number, correct);
  }

  undo(number: EntryNumber | undefined, wording: UndoWording): Outcome {
    return undo(this.#open, number, wording);
  }

  undoable(): EntryNumber | undefined {
    return undoable(this.#open);
  }

  /** Makes an entry that changes no sheet. It can be undone only if its `kind` is `action`. */
  note(content: Content, reader: Reader = 'players', kind: 'note' | 'action' = 'note'): Outcome {
    const cards = { gm: content, players: reader === 'gm' ? undefined : content };
    return record(this.#open, { kind, state: this.#open.state, settles: content.settles }, cards);
  }

  export(): Export {
    if (!this.isGm) throw new Refusal('Only a GM can export the game. Ask them.');
    return exportGame(this.#open);
  }
}
