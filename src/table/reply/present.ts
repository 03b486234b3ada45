import type { Refusal } from '../../rules/refusal.ts';
import type { RequestContext } from '../context.ts';
import { gmsOf } from '../games.ts';
import type { Message, Reply } from '../protocol.ts';
import { type Button, Question } from './button.ts';
import { pagesOf } from './card.ts';
import type { Outcome, View } from './outcome.ts';
import { buttonId, Stale, type StoredButton, storeOffer } from './presses.ts';
import { entryButton } from './prompts.ts';

interface Addressed extends View {
  private: boolean;
}

/** Decides who sees what. No other code may send a player the truth behind a veil. */
function address(context: RequestContext, outcome: Outcome): Addressed[] {
  const { veiled } = outcome;
  if (veiled === undefined)
    return [{ ...outcome, private: outcome.private === true || context.call.page !== undefined }];
  const isGm = context.game !== undefined && gmsOf(context.game).includes(context.origin.userId);
  const truth = isGm ? [{ ...outcome, private: true }] : [];
  if (veiled === null)
    return isGm
      ? truth
      : [{ card: { title: 'Done', tone: 'info', lines: ['The result is for the GM.'] }, private: true }];
  const gmView = context.entry === undefined ? [] : [{ ...entryButton('GM view', context.entry), gmOnly: true }];
  return [{ ...veiled, buttons: [...(veiled.buttons ?? []), ...gmView], private: false }, ...truth];
}

/** Cuts a long card down to one page. The pages of an entry are read from the log, so that its command is not run again. */
function paged({ call, entry }: RequestContext, view: Addressed): Addressed {
  const pages = pagesOf(view.card.lines);
  if (pages.length === 1) return view;
  const page = Math.min(call.page ?? 0, pages.length - 1);
  const turnTo = (label: string, to: number): Button[] => {
    if (!pages[to]) return [];
    return [
      entry === undefined
        ? { label, call: { ...(view.pages ?? call), page: to }, reuse: 'always' }
        : entryButton(label, entry, to),
    ];
  };
  const footer = [view.card.footer, `page ${page + 1} of ${pages.length}`].filter(Boolean).join(' · ');
  const buttons = [...turnTo('Previous page', page - 1), ...turnTo('Next page', page + 1), ...(view.buttons ?? [])];
  return { ...view, card: { ...view.card, lines: pages[page] ?? [], footer }, buttons };
}

/** Stores the buttons under `offerId`, and gives each its id. */
function messagesOf(context: RequestContext, offerId: string, views: readonly Addressed[]): Message[] {
  if (context.readOnly)
    return views.map(({ card, events = [], ...view }) => ({ card, events, private: view.private, buttons: [] }));
  const stored: StoredButton[] = [];
  const messages = views.map(({ card, buttons = [], events = [], private: isPrivate }) => ({
    card,
    events,
    private: isPrivate,
    buttons: buttons.map(({ label, style, newRow, call, form, reuse, gmOnly, watch }) => {
      const index = stored.push({ label, call, form, reuse, gmOnly, watch, private: isPrivate || undefined }) - 1;
      return { id: buttonId(offerId, index), label, style, newRow, form };
    }),
  }));
  storeOffer(context, offerId, stored);
  return messages;
}

function ownBoard({ game }: RequestContext): number[] {
  return game?.boardMessageId ? [game.id] : [];
}

export function present(context: RequestContext, offerId: string, outcome: Outcome): Reply {
  const views = address(context, outcome).map((view) => paged(context, view));
  return {
    ok: true,
    messages: messagesOf(context, offerId, views),
    file: outcome.file,
    paged: context.call.page !== undefined,
    gameId: context.game?.id,
    entry: context.entry,
    erased: outcome.erased,
    board: outcome.board,
    staleBoards: context.entry === undefined ? outcome.staleBoards : ownBoard(context),
  };
}

export function presentRefusal(context: RequestContext, offerId: string, refusal: Refusal): Reply {
  const { buttons = [], manner = {} } = refusal instanceof Question ? refusal : {};
  const messages = messagesOf(context, offerId, [{ ...warning(refusal.message), buttons, private: !manner.open }]);
  const first = messages[0]?.buttons[0];
  const form = manner.opensForm && first?.form ? { ...first.form, id: first.id } : undefined;
  // A stale button may be on a board that missed an edit.
  return {
    ok: false,
    messages: messages.map((message) => ({ ...message, pings: manner.pings })),
    form,
    staleBoards: refusal instanceof Stale ? ownBoard(context) : undefined,
  };
}

export function warning(text: string): Message {
  return { card: { title: '', tone: 'warning', lines: [text] }, buttons: [], events: [], private: true };
}

/** A refusal made without the database. */
export function plainRefusal(text: string): Reply {
  return { ok: false, messages: [warning(text)] };
}

/** A reply must not say that something is gone while the disk still holds it. */
export function afterErasing(reply: Reply, finished: boolean): Reply {
  if (finished) return reply;
  const notice =
    'A backup or another long job is using the database, so a copy stays on the host’s disk until that ends. It is then overwritten within a minute.';
  return {
    ...reply,
    messages: reply.messages.map((message) => ({
      ...message,
      card: { ...message.card, lines: [...message.card.lines, notice] },
    })),
  };
}
