// Turns what a command has to say into messages: one page each, with ids on their buttons.

import { type Button, Question } from '#table/card/button';
import { pagesOf } from '#table/card/card';
import type { Content, Outcome } from '#table/card/content';
import type { RequestContext } from '#table/game/context';
import { entryButton } from '#table/prompts';
import type { Message, Reply } from '#table/protocol';
import type { Refusal } from '#text/refusal';
import { folded, withinDiscordsLimit } from './fold.ts';
import { identify, Stale } from './presses.ts';
import { remember } from './scrollback.ts';

/** Cuts a long card down to one page. The pages of an entry are read from the log, so that its command is not run again. */
function paged({ call }: RequestContext, { entry }: Outcome, content: Content): Content {
  const pages = pagesOf(content.card.lines);
  if (pages.length === 1) return content;
  const page = Math.min(call.page ?? 0, pages.length - 1);
  const turnTo = (label: string, to: number): Button[] => {
    if (!pages[to]) return [];
    return [
      entry
        ? entryButton(label, entry, to)
        : { label, call: { ...(content.pages ?? call), page: to }, reuse: 'always' },
    ];
  };
  const footer = [content.card.footer, `page ${page + 1} of ${pages.length}`].filter(Boolean).join(' · ');
  const turns = [...turnTo('Previous page', page - 1), ...turnTo('Next page', page + 1)];
  const buttons = [...turns.map((one): Button => ({ ...one, place: 'first' })), ...(content.buttons ?? [])];
  return { ...content, card: { ...content.card, lines: pages[page] ?? [], footer }, buttons };
}

function withOnePrimary(buttons: readonly Button[]): Button[] {
  const first = buttons.find(({ style }) => style === 'primary');
  return buttons.map((one) => (one.style === 'primary' && one !== first ? { ...one, style: undefined } : one));
}

function messagesOf(context: RequestContext, replyId: string, outcome: Outcome): Message[] {
  const { scrollback } = context.origin;
  const drafts = [outcome.open, outcome.private].flatMap((content, index) => {
    if (!content) return [];
    const { card, buttons: whole = [], events = [], about } = paged(context, outcome, content);
    const isPrivate = index > 0;
    const onCard = isPrivate ? withinDiscordsLimit(whole) : folded(whole, about);
    // A terminal lists them all, and can still press **More**.
    const [listed, more] =
      scrollback && !isPrivate ? [whole, onCard.filter(({ purpose }) => purpose === 'more')] : [onCard, []];
    const buttons = withOnePrimary([...listed, ...more]).map((button) => ({
      private: isPrivate || undefined,
      ...button,
    }));
    const shown = scrollback && !isPrivate ? onCard.map(({ label }) => label) : undefined;
    return { card, events, private: isPrivate, buttons, shown, unlisted: more.length };
  });
  const identified = identify(
    context,
    replyId,
    drafts.flatMap(({ buttons }) => buttons),
  );
  const messages = drafts.map(
    ({ buttons, unlisted: _, ...draft }): Message => ({
      ...draft,
      pings: draft.private || !outcome.pings?.length ? undefined : outcome.pings,
      buttons: identified.splice(0, buttons.length).filter((button) => button !== undefined),
    }),
  );
  if (!scrollback) return messages;
  if (!context.readOnly) remember(context, replyId, messages);
  return messages.map((message, index) => ({
    ...message,
    buttons: message.buttons.slice(0, drafts[index]?.unlisted ? -1 : undefined),
  }));
}

function ownBoard({ game }: RequestContext): Outcome['staleBoards'] {
  return game?.boardMessageId ? [game.id] : [];
}

export function present(context: RequestContext, replyId: string, outcome: Outcome): Reply {
  const { refused, file, entry, erased, board, staleBoards } = outcome;
  return {
    ok: !refused,
    messages: messagesOf(context, replyId, outcome),
    file,
    entry,
    erased,
    board,
    rescheduled: outcome.fighting || outcome.rescheduled,
    paged: context.call.page !== undefined,
    gameId: context.game?.id,
    staleBoards: entry === undefined ? staleBoards : ownBoard(context),
  };
}

export function presentRefusal(context: RequestContext, replyId: string, refusal: Refusal): Reply {
  const { buttons = [], manner = {} } = refusal instanceof Question ? refusal : {};
  const content = { card: warning(refusal.message).card, buttons, pages: manner.pages };
  const messages = messagesOf(
    context,
    replyId,
    manner.pings ? { open: content, pings: manner.pings } : { private: content },
  );
  const first = messages[0]?.buttons[0];
  const form = manner.opensForm && first?.form ? { ...first.form, id: first.id } : undefined;
  // A stale button may be on a board that missed an edit.
  return {
    ok: false,
    messages,
    form,
    paged: manner.pages && context.call.page !== undefined,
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
  const notice =
    'A backup or another long job is using the database, so a copy stays on the host’s disk until that ends. It is then overwritten within a minute.';
  const told = ({ card, ...message }: Message): Message => ({
    ...message,
    card: { ...card, lines: [...card.lines, notice] },
  });
  return finished ? reply : { ...reply, messages: reply.messages.map(told) };
}
