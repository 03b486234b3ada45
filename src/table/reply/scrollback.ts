// Discord keeps the buttons that it shows. For a terminal, one row a channel keeps the newest button of each label.
import { buttonsById, buttonsInChannel, putButtons } from '#store/buttons';
import { ensureSeat } from '#store/seats';
import type { RequestContext } from '#table/game/context';
import type { Message } from '#table/protocol';
import { sameWord } from '#text/names';
import { type Addressed, LIFETIME_MS } from './presses.ts';

const MOST_KEPT = 600;

interface Kept {
  id: string;
  label: string;
  /** Who alone was shown it. */
  user?: string;
  characterId?: number;
  reply: string;
}

export function remember(
  { sql, game, origin, now }: RequestContext,
  reply: string,
  messages: readonly Message[],
): void {
  const id = `scrollback ${origin.channelId}`;
  const shown = messages.flatMap(({ buttons, private: alone }) =>
    buttons.map(
      ({ id, label, characterId }): Kept => ({
        id,
        label,
        characterId,
        reply,
        user: alone ? origin.userId : undefined,
      }),
    ),
  );
  if (shown.length === 0) return;
  const older: Kept[] = JSON.parse(buttonsById(sql, id)?.buttons ?? '[]');
  const kept = older.filter((old) => !shown.some(({ label, user }) => label === old.label && user === old.user));
  if (game) ensureSeat(sql, game.id, origin.userId);
  putButtons(sql, {
    id,
    gameId: game?.id ?? null,
    channelId: origin.channelId,
    userId: origin.userId,
    afterEntry: 0,
    spent: '[]',
    expiresAt: now() + LIFETIME_MS,
    buttons: JSON.stringify([...kept, ...shown].slice(-MOST_KEPT)),
  });
}

/**
 * The id of the newest button with this label that the user can see. `Defend` also finds `Defend (Teo)`, and that a `Defend` for all.
 * Of several on one card, it is the last for a character that the user `plays`, or else the last.
 */
export function newestButton(
  { sql, origin }: RequestContext,
  label: string,
  plays: readonly number[],
): string | undefined {
  for (const row of buttonsInChannel(sql, origin.channelId)) {
    const stored: (Kept | Addressed)[] = JSON.parse(row.buttons);
    const matches = stored
      .map(
        (one, index): Kept =>
          'id' in one
            ? one
            : {
                id: `${row.id}:${index}`,
                label: one.label,
                characterId: one.call.characterId,
                reply: row.id,
                user: one.private ? row.userId : undefined,
              },
      )
      .filter(
        (one) =>
          (one.user ?? origin.userId) === origin.userId &&
          ([one.label, one.label.replace(/ \(.*/, '')].some((text) => sameWord(text, label)) ||
            (one.characterId === undefined && sameWord(one.label, label.replace(/ \(.*/, '')))),
      );
    const newest = matches.filter(({ reply }) => reply === matches.at(-1)?.reply);
    const found = newest.findLast(({ characterId }) => plays.includes(characterId ?? 0)) ?? newest.at(-1);
    if (found) return found.id;
  }
  return undefined;
}
