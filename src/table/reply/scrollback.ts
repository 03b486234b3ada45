// In the terminal, a user presses a button by typing its label.
// So this remembers each channel's newest button for each label.
import { buttonsById, buttonsInChannel } from '#store/index';
import type { Field } from '#table/card/card';
import type { RequestContext } from '#table/game/context';
import type { Message } from '#table/protocol';
import { putFirst } from '#table/put-first';
import { sameWord } from '#text';
import { type Addressed, LIFETIME_MS, storeButtons } from './presses.ts';

const MOST_KEPT = 600;

export interface Kept {
  id: string;
  /** The fields of the button's form. */
  fields?: Pick<Field, 'name' | 'paragraph'>[];
  label: string;
  /** For a button on a private message, the user who was shown it. */
  user?: string;
  characterId?: number;
  reply: string;
}

export function remember(context: RequestContext, reply: string, messages: readonly Message[]): void {
  const { sql, origin, now } = context;
  const id = `scrollback ${origin.channelId}`;
  const shown = messages.flatMap((message): Kept[] => {
    const user = message.private ? origin.userId : undefined;
    return message.buttons.map(({ id, label, characterId, form }) => {
      const fields = form?.fields.map(({ name, paragraph }) => ({ name, paragraph }));
      return { id, label, characterId, fields, reply, user };
    });
  });
  if (shown.length === 0) return;
  const older: Kept[] = JSON.parse(buttonsById(sql, id)?.buttons ?? '[]');
  const kept = older.filter((old) => !shown.some(({ label, user }) => label === old.label && user === old.user));
  const buttons = JSON.stringify([...kept, ...shown].slice(-MOST_KEPT));
  storeButtons(context, { id, afterEntry: 0, expiresAt: now() + LIFETIME_MS, buttons });
}

/** Typing `Defend` matches `Defend (Teo)`. Typing `Defend (Teo)` matches a shared `Defend` button. */
function matchesLabel({ label, characterId }: Kept, typed: string): boolean {
  const withoutName = (text: string): string => text.replace(/ \(.*/, '');
  if (sameWord(label, typed) || sameWord(withoutName(label), typed)) return true;
  return characterId === undefined && sameWord(label, withoutName(typed));
}

/**
 * Finds the newest button with this label. If a card has several, one with this very label and no character wins, and
 * after that one for the user's character. Among the rest too, this very label comes first.
 */
export function newestButton(context: RequestContext, label: string, plays: readonly number[]): Kept | undefined {
  const { sql, origin } = context;
  for (const row of buttonsInChannel(sql, origin.channelId)) {
    const stored: (Kept | Addressed)[] = JSON.parse(row.buttons);
    const buttons = stored.map((one, index): Kept => {
      if ('id' in one) return one;
      const user = one.private ? row.userId : undefined;
      return { id: `${row.id}:${index}`, label: one.label, characterId: one.call.characterId, reply: row.id, user };
    });
    const matches = buttons.filter((one) => (one.user ?? origin.userId) === origin.userId && matchesLabel(one, label));
    const newest = matches.filter(({ reply }) => reply === matches.at(-1)?.reply);
    const isExact = (one: Kept): boolean => sameWord(one.label, label);
    const ranked = putFirst(newest.toReversed(), isExact);
    const forNobody = ranked.find((one) => !one.characterId && isExact(one));
    const found = forNobody ?? ranked.find(({ characterId }) => plays.includes(characterId ?? 0)) ?? ranked[0];
    if (found) return found;
  }
  return undefined;
}
