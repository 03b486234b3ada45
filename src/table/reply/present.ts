import type { Refusal } from '../../rules/refusal.ts';
import { gmsOf } from '../games.ts';
import type { Message, Reply } from '../protocol.ts';
import type { Visit } from '../visit.ts';
import { type Button, Question } from './button.ts';
import { pagesOf } from './card.ts';
import { buttonId, Stale, type StoredButton, storeOffer } from './offers.ts';
import type { Outcome, View } from './outcome.ts';
import { entryButton } from './prompts.ts';

interface Addressed extends View {
  private: boolean;
}

/** Decides who sees what. No other code may send a player the truth behind a veil. */
function address(visit: Visit, outcome: Outcome): Addressed[] {
  const { veiled } = outcome;
  if (veiled === undefined) return [{ ...outcome, private: outcome.private === true || visit.call.page !== undefined }];
  const isGm = visit.game !== undefined && gmsOf(visit.game).includes(visit.origin.userId);
  const truth = isGm ? [{ ...outcome, private: true }] : [];
  if (veiled === null)
    return isGm
      ? truth
      : [{ card: { title: 'Done', tone: 'info', lines: ['The result is for the GM.'] }, private: true }];
  const gmView = visit.entry === undefined ? [] : [{ ...entryButton('GM view', visit.entry), gmOnly: true }];
  return [{ ...veiled, buttons: [...(veiled.buttons ?? []), ...gmView], private: false }, ...truth];
}

/** Cuts a long card down to one page. The pages of an entry are read from the log, so that its command is not run again. */
function paged({ call, entry }: Visit, view: Addressed): Addressed {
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
function messagesOf(visit: Visit, offerId: string, views: readonly Addressed[]): Message[] {
  if (visit.readOnly)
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
  storeOffer(visit, offerId, stored);
  return messages;
}

function ownBoard({ game }: Visit): number[] {
  return game?.boardMessageId ? [game.id] : [];
}

export function present(visit: Visit, offerId: string, outcome: Outcome): Reply {
  const views = address(visit, outcome).map((view) => paged(visit, view));
  return {
    ok: true,
    messages: messagesOf(visit, offerId, views),
    file: outcome.file,
    paged: visit.call.page !== undefined,
    gameId: visit.game?.id,
    entry: visit.entry,
    erased: outcome.erased,
    board: outcome.board,
    staleBoards: visit.entry === undefined ? outcome.staleBoards : ownBoard(visit),
  };
}

export function presentRefusal(visit: Visit, offerId: string, refusal: Refusal): Reply {
  const { buttons = [], manner = {} } = refusal instanceof Question ? refusal : {};
  const messages = messagesOf(visit, offerId, [{ ...warning(refusal.message), buttons, private: !manner.open }]);
  const first = messages[0]?.buttons[0];
  const form = manner.opensForm && first?.form ? { ...first.form, id: first.id } : undefined;
  // A stale button may be on a board that missed an edit.
  return {
    ok: false,
    messages: messages.map((message) => ({ ...message, pings: manner.pings })),
    form,
    staleBoards: refusal instanceof Stale ? ownBoard(visit) : undefined,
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
