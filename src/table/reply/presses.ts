import { Refusal } from '../../rules/refusal.ts';
import { insertOffer, type OfferRow, offerById, offersInChannel, setSpent } from '../../store/buttons.ts';
import { ensureSeat } from '../../store/seats.ts';
import type { RequestContext } from '../context.ts';
import type { Call } from '../input/call.ts';
import { sameWord } from '../input/options.ts';
import { Journal } from '../journal/journal.ts';
import type { Press } from '../protocol.ts';
import { requireGm } from '../roles.ts';
import type { Button } from './button.ts';
import { quoted } from './markup.ts';

const HOUR_MS = 3_600_000;
const LIFETIME_MS = 90 * 24 * HOUR_MS;

export interface StoredButton extends Button {
  /** It is on a message that only the user who asked can see. */
  private?: boolean;
}

/** A button that is too old, already used, or overtaken by play. */
export class Stale extends Refusal {}

export function buttonId(offerId: string, index: number): string {
  return `${offerId}:${index}`;
}

export function storeOffer(
  { sql, game, origin, now, entry }: RequestContext,
  id: string,
  buttons: readonly StoredButton[],
): void {
  if (buttons.length === 0) return;
  const users = buttons.flatMap(({ call }) => call.options.user?.toString() ?? []);
  // An entry has already seated its author.
  if (entry === undefined && origin.userId) users.push(origin.userId);
  if (game) for (const userId of users) ensureSeat(sql, game.id, userId);
  const holdsUpload = buttons.some(({ call }) => 'file' in call.options);
  insertOffer(sql, {
    id,
    gameId: game?.id ?? null,
    channelId: origin.channelId,
    userId: origin.userId,
    afterEntry: entry ?? (game ? new Journal(sql, game.id).lastNumber() : 0),
    expiresAt: now() + (holdsUpload ? HOUR_MS : LIFETIME_MS),
    spent: '[]',
    buttons: JSON.stringify(buttons),
  });
}

function buttonsOf(offer: OfferRow): StoredButton[] {
  return JSON.parse(offer.buttons);
}

/** Checks that this user may press the button now. `spend` marks it used, and a refusal after that rolls the mark back. */
export function takeButton(context: RequestContext, id: string): { button: Button; spend(): void } {
  const { sql, game, origin } = context;
  const [, offerId = '', index] = /^(.+):(\d{1,2})$/.exec(id) ?? [];
  const offer = offerById(sql, offerId);
  const button = offer && buttonsOf(offer)[Number(index)];
  if (!offer || !button || offer.expiresAt < context.now() || (offer.gameId !== null && offer.gameId !== game?.id)) {
    throw new Stale('That button is stale: it has expired, or its game is gone. Use the command instead.');
  }
  if (button.private && offer.userId !== origin.userId)
    throw new Refusal('That button is someone else’s. Use the command yourself.');
  if (button.gmOnly && game) requireGm(context, game, `press ${button.label}`);

  const spent: [index: number, userId?: string][] = JSON.parse(offer.spent);
  if (spent.some(([used, user]) => used === Number(index) && (user === undefined || user === origin.userId))) {
    throw new Stale(
      `${button.reuse === 'settles' ? 'That has already been answered' : `${button.label} has already been pressed here`}, so nothing more was done. Use the newest card, or the command.`,
    );
  }
  if (button.watch && game && new Journal(sql, game.id).touchedSince(offer.afterEntry, button.watch)) {
    throw new Stale(
      'That button is stale: the game has moved on, so nothing was done. Use the newest card, or the command.',
    );
  }
  const indexes = button.reuse === 'settles' ? [...buttonsOf(offer).keys()] : [Number(index)];
  const marks = indexes.map((used) => (button.reuse === 'each' ? [used, origin.userId] : [used]));
  const spend = (): void => {
    if (button.reuse !== 'always') setSpent(sql, offer.id, JSON.stringify([...spent, ...marks]));
  };
  return { button, spend };
}

/** The button's call with the answers to its form. Any button takes typed dice. */
export function callOf({ call, form, label }: Button, { values = {} }: Press): Call {
  const allowed = ['dice', ...(form?.fields.map(({ name }) => name) ?? [])];
  const stray = Object.keys(values).find((name) => !allowed.includes(name));
  if (stray !== undefined)
    throw new Refusal(`${label} does not take ${quoted(stray)}. It takes ${[...new Set(allowed)].join(', ')}.`);
  return { ...call, options: { ...call.options, ...values } };
}

/**
 * The id of the newest button with this label that the user can see. `Defend` also finds `Defend (Teo)`.
 * Of several on one card, it is the last for a character that the user `plays`, or else the last.
 */
export function newestButton(
  { sql, origin }: RequestContext,
  label: string,
  plays: readonly number[],
): string | undefined {
  for (const offer of offersInChannel(sql, origin.channelId)) {
    const matches = [...buttonsOf(offer).entries()].filter(
      ([, button]) =>
        (!button.private || offer.userId === origin.userId) &&
        [button.label, button.label.replace(/ \(.*/, '')].some((text) => sameWord(text, label)),
    );
    const [index] = matches.findLast(([, { call }]) => plays.includes(call.characterId ?? 0)) ?? matches.at(-1) ?? [];
    if (index !== undefined) return buttonId(offer.id, index);
  }
  return undefined;
}
