// Most buttons carry their meaning in their id, and need no row. An id is as untrusted as a typed command.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { entryNumberSchema, gameIdSchema } from '#store/ids';
import { optionsSchema } from '#table/call';
import type { Button } from '#table/card/button';
import { FORMAT_VERSION } from '#table/game/format';

const ID_LIMIT = 100;
/** An id starts with the format of its call and this mark. Before format 4, it started with the mark alone. */
const MARK = '!';
const LAST_UNNUMBERED_FORMAT = 3;

/** Where and when a button was made, what it calls, and how it may be pressed. Trailing zeros are left off. */
const carriedSchema = z.tuple([
  gameIdSchema,
  /** The day, and the entry that would come next. */
  z.int(),
  entryNumberSchema,
  /** Tells it from every other button. After a dot comes the tag of the entry before that one. */
  z.string(),
  z.string(),
  /** The options, and among them the `turn` and `later` of a call in a fight. */
  optionsSchema,
  /** The character's id and the page, each plus one. */
  z.int().min(0).default(0),
  /** Flags: o works once, g is for a GM, c watches the clock. */
  z.string().default(''),
  /** On a private message, a digest of its user. */
  z.string().default(''),
  z.int().min(0).default(0),
]);

export interface Stamp {
  gameId: z.infer<typeof gameIdSchema>;
  day: number;
  nextEntry: z.infer<typeof entryNumberSchema>;
  key: string;
  user: string;
  tag: string | null;
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 5);
}

/** Nothing, for a button that has more to it than an id can hold. */
export function idCarrying(
  { gameId, day, nextEntry, key, user, tag }: Stamp,
  { call, form, reuse, gmOnly, watch }: Button,
): string | undefined {
  const { command, characterId = -1, page = -1, turn, later, options: own, ...rest } = call;
  if ('turn' in own || 'later' in own) return undefined;
  const options = { turn, later, ...own };
  const plain = !form && (!reuse || reuse === 'always') && (!watch || watch.join() === 'clock');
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
  if (fields === undefined) return undefined;
  try {
    const [gameId, day, nextEntry, key, command, { turn, later, ...options }, character, flags, user, page] =
      carriedSchema.parse(JSON.parse(`[${fields}]`));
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
  } catch {
    return undefined;
  }
}
