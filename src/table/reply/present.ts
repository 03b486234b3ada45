// Turns a command's outcome into the messages to send. It splits long cards into pages, and gives each button an id.

import { differs } from '#rules/differs';
import type { EntryNumber } from '#store/ids';
import { type Button, type Content, type Outcome, Question, Stale } from '#table/card/card';
import { BUTTONS_BESIDE_MENUS, CHOICES_IN_A_MENU, fitted, pagesOf } from '#table/card/layout';
import { ownBoard } from '#table/game/channels';
import type { RequestContext } from '#table/game/context';
import { entryButton, moreButton } from '#table/prompts';
import type { Message, Reply } from '#table/protocol';
import { putFirst } from '#table/put-first';
import type { Refusal } from '#text';
import { type Addressed, identify } from './presses.ts';
import { remember } from './scrollback.ts';

/** A public card has room for this many buttons. Others go behind **More**, which rebuilds them when pressed. */
const MOST_SHOWN = 5;

type Fitted = Content & { isCut?: true };

function onPhone(content: Content): Fitted {
  if (!content.layout) return content;
  const { card, isCut } = fitted(content.card, content.layout);
  return Object.assign({}, content, { card, isCut: isCut || undefined });
}

/** Picks a page of a long card. **Next page** usually runs the command again, but a roll's pages are in its entry. */
function paged({ call }: RequestContext, { entry }: Outcome, content: Fitted): Fitted {
  const pages = pagesOf(content.card.lines);
  if (pages.length === 1) return content;
  const page = Math.min(call.page ?? 0, pages.length - 1);
  const turnTo = (label: string, to: number): Button[] => {
    if (!pages[to]) return [];
    if (entry) return [entryButton(label, entry, to)];
    return [{ label, call: { ...(content.pages ?? call), page: to }, reuse: 'always' }];
  };
  const footer = [content.card.footer, `page ${page + 1} of ${pages.length}`].filter(Boolean).join(' · ');
  const turns = [...turnTo('Previous page', page - 1), ...turnTo('Next page', page + 1)];
  const buttons = [...turns.map((one): Button => ({ ...one, place: 'first' })), ...(content.buttons ?? [])];
  return { ...content, card: { ...content.card, lines: pages[page] ?? [], footer }, buttons };
}

/** Merges several characters' copies of a button. The merged button acts for whoever presses it. */
function shared(buttons: readonly Button[]): Button[] {
  return buttons.flatMap((button) => {
    const { sharedLabel: label, call } = button;
    if (!label || button.menu) return button;
    const namesakes = buttons.filter(({ sharedLabel, menu }) => sharedLabel === label && !menu);
    const alike = namesakes.filter((other) => !differs(other.call.options, call.options));
    if (alike[0] !== button) return [];
    // With nothing to merge, use the short label, unless another button would get the same label.
    if (alike.length === 1) return namesakes.length > 1 ? button : { ...button, label };
    return { ...button, label, call: { ...call, characterId: undefined } };
  });
}

/** `isCut` means that some of the card's lines are under **More** too. A menu has its own row, and always stays. */
function folded(all: readonly Button[], entry: EntryNumber | undefined, isCut?: true): Button[] {
  const buttons = all.filter(({ menu }) => !menu);
  const common = shared(buttons.filter(({ place }) => place !== 'more'));
  const fits = !isCut && common.length <= MOST_SHOWN && buttons.every(({ place }) => place !== 'more');
  const hasPriority = ({ place, style }: Button): boolean => place === 'first' || style === 'primary';
  const kept = putFirst(common, hasPriority).slice(0, MOST_SHOWN - 1);
  const shown = fits ? common : [...common.filter((button) => kept.includes(button)), moreButton(entry, isCut)];
  const inOneRow = shown.map((button) => (button.newRow ? { ...button, newRow: undefined } : button));
  const left = common.filter((one) => one.overflow && !shown.includes(one));
  const overflowing = left.slice(0, CHOICES_IN_A_MENU).map((one) => ({ ...one, menu: one.overflow }));
  return [...inOneRow, ...overflowing, ...all.filter(({ menu }) => menu)];
}

function withOnePrimary(buttons: readonly Button[]): Button[] {
  const first = buttons.find(({ style }) => style === 'primary');
  return buttons.map((one) => (one.style === 'primary' && one !== first ? { ...one, style: undefined } : one));
}

type MessageDraft = Omit<Message, 'buttons'> & { buttons: Addressed[]; unlistedMore?: boolean };

function publicDraft({ origin }: RequestContext, outcome: Outcome, content: Fitted): MessageDraft {
  const { card, buttons = [], events = [], about, isCut } = content;
  const pings = outcome.pings?.length ? outcome.pings : undefined;
  const onCard = folded(buttons, about, isCut);
  if (!origin.scrollback) return { card, events, private: false, pings, buttons: withOnePrimary(onCard) };
  // A terminal lists all the buttons, so it hides **More** unless that has lines. It can still be pressed by name.
  const more = onCard.filter(({ purpose }) => purpose === 'more');
  const shown = onCard.flatMap(({ label, menu }) => (menu ? [] : label));
  const all = withOnePrimary([...buttons, ...more]);
  return { card, events, private: false, shown, pings, buttons: all, unlistedMore: more.length > 0 && !isCut };
}

function privateDraft({ entry }: Outcome, { card, buttons = [], events = [], isCut }: Fitted): MessageDraft {
  const isOverDiscordsLimit = buttons.filter(({ menu }) => !menu).length > BUTTONS_BESIDE_MENUS;
  const all = [...(isOverDiscordsLimit ? shared(buttons) : buttons), ...(isCut ? [moreButton(entry, isCut)] : [])];
  const own = withOnePrimary(all).map((button) => ({ private: true, ...button }));
  return { card, events, private: true, buttons: own };
}

function messagesOf(context: RequestContext, replyId: string, outcome: Outcome): Message[] {
  const drafts: MessageDraft[] = [];
  if (outcome.open) drafts.push(publicDraft(context, outcome, paged(context, outcome, onPhone(outcome.open))));
  if (outcome.dropped) drafts.push(publicDraft(context, {}, outcome.dropped));
  if (outcome.private) drafts.push(privateDraft(outcome, paged(context, outcome, onPhone(outcome.private))));
  const allButtons = drafts.flatMap(({ buttons }) => buttons);
  const identified = identify(context, replyId, allButtons);
  const messages = drafts.map(({ buttons, unlistedMore: _, ...draft }) => ({
    ...draft,
    buttons: identified.splice(0, buttons.length).filter((button) => button !== undefined),
  }));
  if (context.origin.scrollback && !context.readOnly) remember(context, replyId, messages);
  if (drafts[0]?.unlistedMore) messages[0]?.buttons.pop();
  return messages;
}

export function present(context: RequestContext, replyId: string, outcome: Outcome): Reply {
  const { refused, file, entry, erased, board } = outcome;
  const messages = messagesOf(context, replyId, outcome);
  const staleBoards = entry === undefined ? outcome.staleBoards : ownBoard(context);
  const followUps = { erased, board, staleBoards, rescheduled: outcome.fighting || outcome.rescheduled };
  const isPage = context.call.page !== undefined;
  return { ok: !refused, messages, file, entry, paged: isPage, gameId: context.game?.id, ...followUps };
}

export function contentOfRefusal(refusal: Refusal): Content {
  const { buttons = [], manner = {} } = refusal instanceof Question ? refusal : {};
  return { card: warning(refusal.message).card, buttons, pages: manner.pages };
}

export function presentRefusal(context: RequestContext, replyId: string, refusal: Refusal): Reply {
  const { manner = {} } = refusal instanceof Question ? refusal : {};
  const messages = messagesOf(context, replyId, { private: contentOfRefusal(refusal) });
  const first = messages[0]?.buttons[0];
  const form = manner.opensForm && first?.form ? { ...first.form, id: first.id } : undefined;
  // An expired button may mean that the status board is out of date, so refresh the board.
  const staleBoards = refusal instanceof Stale ? ownBoard(context) : undefined;
  return { ok: false, messages, form, paged: manner.pages && context.call.page !== undefined, staleBoards };
}

export function warning(text: string): Message {
  return { card: { title: '', tone: 'warning', lines: [text] }, buttons: [], events: [], private: true };
}

/** Needs no database, so it works when the database has failed. */
export function plainRefusal(text: string): Reply {
  return { ok: false, messages: [warning(text)] };
}

export function afterErasing(reply: Reply, finished: boolean): Reply {
  const notice =
    'A backup or another long job is using the database, so a copy stays on the host’s disk until that ends. It is then overwritten within a minute.';
  const withNotice = (one: Message): Message => ({ ...one, card: { ...one.card, lines: [...one.card.lines, notice] } });
  return finished ? reply : { ...reply, messages: reply.messages.map(withNotice) };
}
