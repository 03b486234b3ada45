// Most buttons are not stored, because their id holds their whole call. An id can be forged, so it is not trusted.
import { hash } from 'node:crypto';
import { z } from 'zod';
import { type EntryNumber, entryNumberSchema, type GameId, gameIdSchema } from '#store/ids';
import { optionsSchema } from '#table/call';
import type { Button } from '#table/card/card';
import { FORMAT_VERSION } from '#table/game/state';
import { parsedJson } from '#text';

const ID_LIMIT = 100;
/** An id starts with the data format's version and this mark, as in `5!`. Ids before version 4 have no number. */
const MARK = '!';
const LAST_UNNUMBERED_FORMAT = 3;

/** The data that is packed into a button's custom id. Trailing fields that are zero or empty are left off. */
const carriedSchema = z.tuple([
  gameIdSchema,
  /** When the button was made, in days since 1970. */
  z.int(),
  /** The number of the game's next entry when the button was made. */
  entryNumberSchema,
  /** The button's key and the tag of the game's newest entry, joined by a dot. */
  z.string(),
  /** The command's name. */
  z.string(),
  /** The call's options, plus its `turn` and `later` fields. */
  optionsSchema,
  /** The character's id plus one, or 0 for none. */
  z.int().min(0).default(0),
  /** Flags. The button works once (`o`), is only for a GM (`g`), or goes stale when game time passes (`c`). */
  z.string().default(''),
  /** For a button on a private message, a digest of the user's id. */
  z.string().default(''),
  /** The page that the button turns to, counted from 1. It is 0 for any other button. */
  z.int().min(0).default(0),
]);

interface Stamp {
  gameId: GameId;
  day: number;
  nextEntry: EntryNumber;
  key: string;
  user: string;
  tag: string | null;
}

export function digest(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 5);
}

/** Encodes the whole button as an id. Returns undefined if the button does not fit. */
export function idCarrying({ gameId, day, nextEntry, key, user, tag }: Stamp, button: Button): string | undefined {
  const { call, form, redraw, reuse, gmOnly, watch } = button;
  const { command, characterId = -1, page = -1, turn, later, options: own, ...rest } = call;
  if ('turn' in own || 'later' in own) return undefined;
  const options = { turn, later, ...own };
  const plain = !form && !redraw && (!reuse || reuse === 'always') && (!watch || watch.join() === 'clock');
  if (!plain || Object.values(rest).some((value) => value !== undefined)) return undefined;
  const flags = `${reuse ? '' : 'o'}${gmOnly ? 'g' : ''}${watch ? 'c' : ''}`;
  const taggedKey = tag ? `${key}.${tag}` : key;
  const fields = [gameId, day, nextEntry, taggedKey, command, options, characterId + 1, flags, user, page + 1];
  const trimmed = fields.slice(0, fields.findLastIndex(Boolean) + 1);
  const id = FORMAT_VERSION + MARK + JSON.stringify(trimmed).slice(1, -1);
  return id.length <= ID_LIMIT ? id : undefined;
}

export function carriedBy(id: string): (Stamp & { format: number; button: Omit<Button, 'label'> }) | undefined {
  const [, format, fields] = new RegExp(`^(\\d*)${MARK}(.*)$`, 's').exec(id) ?? [];
  const carried = fields && carriedSchema.safeParse(parsedJson(`[${fields}]`)).data;
  if (!carried) return undefined;
  const [gameId, day, nextEntry, key, command, { turn, later, ...options }, character, flags, user, page] = carried;
  const call = {
    command,
    options,
    turn: turn?.toString(),
    later: later === true || undefined,
    characterId: character ? character - 1 : undefined,
    page: page ? page - 1 : undefined,
  };
  const manner = { gmOnly: flags.includes('g'), watch: flags.includes('c') ? ['clock'] : undefined };
  const button = { call, reuse: flags.includes('o') ? undefined : ('always' as const), ...manner };
  const tag = key.split('.')[1] ?? null;
  return { format: Number(format || LAST_UNNUMBERED_FORMAT), gameId, day, nextEntry, key, tag, user, button };
}
