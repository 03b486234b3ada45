// Shows the open decisions to one reader. /act, /recap, /status, the board and the reminders all read them from here.

import { type EntryNumber, entryNumberSchema, gameById, privateThreadsOf } from '#store/index';
import type { Button, Card, Content } from '#table/card/card';
import { BUTTONS_BESIDE_MENUS, CHOICES_IN_A_MENU } from '#table/card/layout';
import type { Part, Reading, Shown } from '#table/decision-kind';
import type { RequestContext } from '#table/game/context';
import { gmsOf } from '#table/game/roles';
import { Log } from '#table/journal/log';
import { type OpenGame, openGame } from '#table/journal/open-game';
import { viewOf } from '#table/view/view';
import { buttonsOnCard } from './announce.ts';
import { decisionsIn, type Listed, ownersOf, putDecision, secretDecisionsIn } from './list.ts';

const USUALLY_LISTED = 3;
const UNHEARD_BUTTONS = 10;

/** Joins parts into one. `rest` are the lines that sum up the decisions which have no part of their own. */
export function joinParts(parts: readonly Part[], rest: readonly string[] = []): Part {
  return { lines: [...parts.flatMap(({ lines }) => lines), ...rest], buttons: parts.flatMap(({ buttons }) => buttons) };
}

/** Keeps `room` buttons, and moves the rest into a menu. Buttons that are in a menu already stay there. */
export function withinRoom(buttons: readonly Button[], room = BUTTONS_BESIDE_MENUS): Button[] {
  const plain = buttons.filter(({ menu }) => !menu).map((one) => ({ ...one, newRow: undefined }));
  const others = plain.slice(room, room + CHOICES_IN_A_MENU).map((one) => ({ ...one, menu: 'Other decisions' }));
  return [...plain.slice(0, room), ...others, ...buttons.filter(({ menu }) => menu)];
}

export class Decisions {
  /** All that the reader may know of, oldest first. */
  readonly all: Shown[];
  readonly #open: OpenGame;
  readonly #reading: Omit<Reading, 'most'>;

  constructor(open: OpenGame, audience: 'channel' | 'user', listed?: readonly Listed[]) {
    const { context, game, system, state } = open;
    const { userId, channelId: here } = context.origin;
    const isPublic = audience === 'channel';
    const isGm = open.isGm && !isPublic;
    const view = viewOf(system, state, isGm ? 'gm' : 'players');
    const threads = new Set(privateThreadsOf(context.sql, game.id));
    const log = new Log(open, isGm ? 'gm' : 'players');
    this.#open = open;
    const latestNumber: Reading['latestNumber'] = (entry) => open.journal.latestVersion(entryNumberSchema.parse(entry));
    const latest: Reading['latest'] = (entry) => log.latest(entryNumberSchema.parse(entry));
    this.#reading = { view, isPublic, isGm, latestNumber, latest };
    this.all = (listed ?? decisionsIn(context.sql, game.id)).flatMap((decision): Shown[] => {
      const { secret, channelId = here, characterId, askerId } = decision;
      const isMine = ownersOf(decision, state.gms).includes(userId);
      const isAsker = askerId === userId;
      const elsewhere = channelId !== here && threads.has(channelId) ? channelId : undefined;
      const mayKnow = isGm || (!secret && (!elsewhere || (!isPublic && (isMine || isAsker))));
      const who = view.known.find(({ id }) => id === characterId);
      return mayKnow ? [{ ...decision, who, isMine, isAsker, elsewhere, maySettle: isMine || isGm }] : [];
    });
  }

  get mine(): Shown[] {
    return this.all.filter(({ isMine }) => isMine);
  }

  /** `most` is how many decisions of one kind get a line of their own. */
  describe(decisions: readonly Shown[] = this.all, most = USUALLY_LISTED): Part {
    const parts = this.#open.context.decisionKinds.flatMap((kind) => {
      const own = decisions.filter((one) => one.kind === kind.name);
      return own.length > 0 ? kind.describe(own, { most, ...this.#reading }) : [];
    });
    return joinParts(parts);
  }

  /** The decisions that an entry opened, whichever version of it is named. */
  openedBy(entry: EntryNumber): Shown[] {
    const origin = this.#open.journal.originOf(this.#open.journal.get(entry)).number;
    return this.all.filter((one) => one.entry === origin && !one.turn && !one.request);
  }

  /** The buttons that an entry's card has for the reader's decisions. */
  buttonsOn(entry: EntryNumber): Button[] {
    const own = this.openedBy(entry).filter(({ maySettle }) => maySettle);
    return buttonsOnCard(this.#open, this.#open.state, own);
  }
}

/**
 * A ping would tell players of a secret decision, so a GM hears of one in private, with their next command. This is the
 * card of those that the GM has not heard of, leaving out any that `reply` tells of. They all then count as heard.
 */
export function takeUnheard(context: RequestContext, reply: Content | undefined): Content | undefined {
  const { sql, origin, readOnly } = context;
  if (!context.game || readOnly || !gmsOf(context.game).includes(origin.userId)) return undefined;
  const unheard = secretDecisionsIn(sql, context.game.id).filter(({ heard }) => !heard.includes(origin.userId));
  const game = unheard.length > 0 ? gameById(sql, context.game.id) : undefined;
  if (!game) return undefined;
  for (const one of unheard) putDecision(sql, game.id, { ...one, heard: [...one.heard, origin.userId] });
  if (reply?.listsDecisions) return undefined;
  const others = unheard.filter(({ key }) => !reply?.buttons?.[0]?.call.closes?.includes(key));
  const { lines, buttons } = new Decisions(openGame(context, game), 'user', others).describe();
  if (lines.length === 0) return undefined;
  const card: Card = { title: 'For you to decide', tone: 'warning', lines };
  return { card, buttons: withinRoom(buttons, UNHEARD_BUTTONS) };
}
