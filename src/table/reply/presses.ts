import { z } from 'zod';
import { differs } from '#rules/differs';
import { characterKey, dependsOn } from '#rules/state';
import { type EntryNumber, entryNumberSchema, type GameId } from '#store/ids';
import * as store from '#store/index';
import type { Call, OptionRole, RoleSpec } from '#table/call';
import { type Button, Stale } from '#table/card/card';
import type { RequestContext } from '#table/game/context';
import { gmsOf, requireGm } from '#table/game/roles';
import { Journal } from '#table/journal/journal';
import type { Press, ShownButton } from '#table/protocol';
import { quoted, Refusal } from '#text';
import { carriedBy, digest, idCarrying } from './button-id.ts';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
export const LIFETIME_MS = 90 * DAY_MS;
/** Every choice of a panel repeats the player's post. Buttons that take this much room are kept for only a week. */
const BULKY_CHARACTERS = 30_000;

export interface Addressed extends Button {
  /** The button is on a private message, so only that message's user may press it. */
  private?: boolean;
}

type NewRow = Pick<store.ButtonsRow, 'id' | 'afterEntry' | 'expiresAt' | 'buttons'>;

/** Also records that the user and `others` appear in this game, so that /forget-me knows to search its buttons. */
export function storeButtons({ sql, game, origin }: RequestContext, row: NewRow, others: string[] = []): void {
  const { channelId, userId } = origin;
  if (game) for (const user of [userId, ...others]) store.ensureSeat(sql, game.id, user);
  store.putButtons(sql, { gameId: game?.id ?? null, channelId, userId, spent: '[]', ...row });
}

/**
 * Gives each button an id. The button's call is packed into the id if it fits, and is otherwise stored in the database.
 * While the database is read-only, a button that does not fit is left out.
 */
export function identify(context: RequestContext, replyId: string, buttons: Addressed[]): (ShownButton | undefined)[] {
  const { sql, game, origin, now, readOnly } = context;
  if (buttons.length === 0) return [];
  const last = game && store.lastEntry(sql, game.id);
  const nextEntry = entryNumberSchema.parse((last?.number ?? 0) + 1);
  const stamp = game && { gameId: game.id, day: Math.floor(now() / DAY_MS), nextEntry, tag: last?.tag ?? null };
  const reply = digest(replyId);
  const stored: Addressed[] = [];
  const shown = buttons.map((whole, index) => {
    const button = readOnly ? { ...whole, redraw: undefined } : whole;
    const { label, style, newRow, menu, form, call } = button;
    const carried =
      stamp && idCarrying({ key: reply + index, user: button.private ? digest(origin.userId) : '', ...stamp }, button);
    if (!carried && readOnly) return undefined;
    const id = carried ?? `${replyId}:${stored.length}`;
    if (!carried) stored.push(button);
    return { id, label, style, newRow, menu, form, characterId: call.characterId };
  });
  if (stored.length === 0) return shown;
  const valuesOfKind = (kind: RoleSpec['kind']): string[] =>
    stored.flatMap(({ call }) => {
      const specs = context.specsOf(call.command, game?.system ?? '').filter((spec) => spec.kind === kind);
      return specs.flatMap(({ name }) => call.options[name]?.toString() ?? []);
    });
  const json = JSON.stringify(stored);
  const usualLifetime = json.length > BULKY_CHARACTERS ? 7 * DAY_MS : LIFETIME_MS;
  const expiresAt = now() + (valuesOfKind('file').length > 0 ? HOUR_MS : usualLifetime);
  storeButtons(context, { id: replyId, afterEntry: last?.number ?? 0, expiresAt, buttons: json }, valuesOfKind('user'));
  return shown;
}

interface Found {
  button: Omit<Button, 'label'> & { label?: string };
  /** The version of the data format in which the button was made. It can be older than the bot's current format. */
  format: number;
  live: boolean;
  isForUser: boolean;
  spent: boolean;
  /** The first entry that was made after the button was offered. */
  since: EntryNumber;
  /** Marks the button as used. If the request is then refused, the button stays unused. */
  spend(): void;
}

function findCarried({ sql, game, origin, now }: RequestContext, id: string): Found | undefined {
  const carried = carriedBy(id);
  if (!carried) return undefined;
  const { button, gameId, nextEntry } = carried;
  const press = `${nextEntry} ${carried.key}`;
  const expiresAt = (carried.day + 1) * DAY_MS + LIFETIME_MS;
  return {
    button,
    format: carried.format,
    since: nextEntry,
    // Restoring a backup lets a new entry reuse a lost entry's number. A random tag tells the two entries apart.
    live: gameId === game?.id && expiresAt >= now() && store.hasEntryTagged(sql, gameId, nextEntry - 1, carried.tag),
    isForUser: !carried.user || carried.user === digest(origin.userId),
    spent: !button.reuse && store.wasPressed(sql, gameId, press),
    spend: () => button.reuse || store.insertPress(sql, gameId, press, expiresAt),
  };
}

function findStored({ sql, game, origin, now }: RequestContext, id: string): Found | undefined {
  const [, rowId = '', place] = /^(.+):(\d{1,3})$/.exec(id) ?? [];
  const row = store.buttonsById(sql, rowId);
  const all: Addressed[] = JSON.parse(row?.buttons ?? '[]');
  const button = all[Number(place)];
  if (!row || !button?.call) return undefined;
  const spent: [index: number, userId?: string][] = JSON.parse(row.spent);
  const usedUp = button.reuse === 'settles' ? [...all.keys()] : [Number(place)];
  const marks = [...spent, ...usedUp.map((index) => (button.reuse === 'each' ? [index, origin.userId] : [index]))];
  return {
    button,
    format: Infinity,
    since: entryNumberSchema.parse(row.afterEntry + 1),
    live: row.expiresAt >= now() && (row.gameId === null || row.gameId === game?.id),
    isForUser: !button.private || row.userId === origin.userId,
    spent: spent.some(([used, user]) => used === Number(place) && (user === undefined || user === origin.userId)),
    spend: () => button.reuse === 'always' || store.setButtonsColumn(sql, row.id, 'spent', JSON.stringify(marks)),
  };
}

/** The call that draws a choice's panel again. It serves even if the choice itself is stale. */
export function redrawOf(context: RequestContext, id: string): Call | undefined {
  const found = findStored(context, id);
  return found?.live && found.isForUser ? found.button.redraw : undefined;
}

/** Whether a part of the game that the button watches has changed since the button was offered. */
export function hasMovedOn(sql: store.Sql, gameId: GameId, watch: readonly string[], since: EntryNumber): boolean {
  for (const { touched } of new Journal(sql, gameId).headsFrom(since))
    if (dependsOn(watch, new Set(touched))) return true;
  return false;
}

const ownershipSchema = z.object({ id: z.int(), owner: z.string().nullable(), hidden: z.boolean().default(false) });

/** Whether the character's owner or visibility has changed since the button was offered. */
function hasChangedHands(sql: store.Sql, gameId: GameId, id: number, since: EntryNumber): boolean {
  const journal = new Journal(sql, gameId);
  const key = characterKey(id);
  const all = store.charactersOf(sql, gameId).map((data) => ownershipSchema.safeParse(JSON.parse(data)).data);
  const now = all.find((character) => character?.id === id);
  for (const { number, touched } of journal.headsFrom(since))
    if (touched.includes(key))
      return differs(ownershipSchema.safeParse(journal.get(number).body?.before?.[key]).data, now);
  return false;
}

export function takeButton(context: RequestContext, id: string): Pick<Found, 'button' | 'format' | 'spend'> {
  const { sql, game, origin } = context;
  const stale = (reason: string): Stale => new Stale(`That button is stale: ${reason}`);
  const found = findCarried(context, id) ?? findStored(context, id);
  if (!found?.live)
    throw stale('it has expired, its game is gone, or it is newer than a restored backup. Use the command instead.');
  const { gmOnly, reuse, watch, watchFrom = found.since, call } = found.button;
  if (!found.isForUser) throw new Refusal('That button is someone else’s. Use the command yourself.');
  if (gmOnly && game) requireGm(origin.userId, gmsOf(game), 'press that button');
  const used = reuse === 'settles' ? 'answered' : 'pressed';
  if (found.spent)
    throw new Stale(`That has already been ${used}, so nothing more was done. Use the newest card, or the command.`);
  if (watch && game && hasMovedOn(sql, game.id, watch, entryNumberSchema.parse(watchFrom))) {
    // A player is still waiting for the answer. So their request is tried afresh, which may ask the GM again.
    if (call.requestKey && call.confirmed)
      return { ...found, button: { ...found.button, call: { ...call, confirmed: undefined } } };
    throw stale('the game has moved on, so nothing was done. Use the newest card, or the command.');
  }
  const { confirmed, characterId } = call;
  if (confirmed && characterId && game && hasChangedHands(sql, game.id, characterId, found.since))
    throw new Stale(
      'That button is stale: its character has since been deleted, handed over, hidden or shown, so nothing was done. Use the command again.',
    );
  return found;
}

/** Adds the user's values to the button's call. A value must be a field of the form, typed dice or a whisper's text. */
export function callOf({ call, form }: Found['button'], press: Press, namesOf: (role: OptionRole) => string[]): Call {
  const { values = {} } = press;
  const dice = namesOf('dice');
  const fields = form?.fields.map(({ name }) => name) ?? [];
  const allowed = [...dice, ...namesOf('words'), ...fields];
  const stray = Object.keys(values).find((name) => !allowed.includes(name));
  const listed = [...new Set([...dice, ...fields])].join(', ');
  if (stray !== undefined) throw new Refusal(`That button does not take ${quoted(stray)}. It takes ${listed}.`);
  // A terminal's user gives only the fields that they change.
  const prefilled = Object.fromEntries(form?.fields.map(({ name, value = '' }) => [name, value]) ?? []);
  // An empty field keeps the value that the call already has.
  const filled = Object.entries({ ...prefilled, ...values }).filter(([, value]) => String(value).trim() !== '');
  const options = { ...call.options, ...Object.fromEntries(filled) };
  // Discord checks a form's required field itself. `psibot play` has no forms, so the check is repeated here.
  const [only, another] = form?.fields ?? [];
  if (only?.required && !another && !(only.name in options)) throw new Refusal(`Add ${only.name}: (${only.label}).`);
  return { ...call, options };
}
