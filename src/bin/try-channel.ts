// `psibot doctor --channel`: posts one of each kind of message that the bot sends, and deletes them again.

import type { RawFile, REST } from '@discordjs/rest';
import { RESTJSONErrorCodes, Routes } from 'discord.js';
import { isTemporary } from '#discord/failures';
import { apiErrorOf } from '#discord/log';
import type { CommandIds } from '#discord/markdown';
import { payloadOf } from '#discord/payloads';
import { reasonFor } from '#discord/poster';
import { messageSchema } from '#discord/respond';
import type { Attachment } from '#table/card/card';
import { newNonce } from '#table/post/outbox';
import type { Message } from '#table/protocol';
import { warning } from '#table/reply/present';
import { say } from '#terminal/say';
import { reasonOf } from './failure.ts';
import { openTable } from './wiring.ts';

export type Finding = [ok: boolean, text: string];

const TRIAL = 'psibot doctor is trying this channel, and will delete this message.';

function samples(): { card: Message; menu: Message; board: Message; edited: Message; file: Attachment } {
  const table = openTable(':memory:', console.error);
  const shown = (...lines: string[]): Message => {
    const [message] = lines.map((line) => say(table, line).reply).at(-1)?.messages ?? [];
    if (!message) throw new Error(`${lines.at(-1)} gave no reply`);
    return { ...message, card: { ...message.card, footer: TRIAL } };
  };
  const card = shown('/game start system:torg', '/character sample');
  const menu = shown('/act');
  const board = shown('/game board');
  const edited = shown('/time', '/game board');
  const { file } = say(table, '/game export').reply;
  table.services.sql.close();
  if (!file) throw new Error('/game export gave no file');
  return { card, menu, board, edited, file };
}

function refusal(what: string, error: unknown): Finding {
  const { code, status } = apiErrorOf(error) ?? {};
  const said = reasonOf(error).replace(/\s*\n\s*/g, ' ');
  if (!status) return [false, `Could not send ${what}: ${said}.`];
  const advice = isTemporary(error) ? 'Try again later.' : reasonFor(code);
  return [false, `Discord refused ${what} (${status}, code ${code}: ${said}). ${advice}`];
}

/** The test ping mentions the bot itself, so that it disturbs nobody. */
export async function tryChannel(rest: REST, channelId: string, botId: string, ids: CommandIds): Promise<Finding[]> {
  // Several posts in a row can hit the channel's rate limit, so this client waits up to 30 seconds.
  rest.options.rejectOnRateLimit = ({ retryAfter }) => retryAfter > 30_000;
  const { card, menu, board, edited, file } = samples();
  const findings: Finding[] = [];
  const posted: string[] = [];
  const post = async (what: string, payload: object, files?: RawFile[]): Promise<string | undefined> => {
    try {
      const body = { ...payload, nonce: newNonce(), enforce_nonce: true };
      const sent = await rest.post(Routes.channelMessages(channelId), { body, files });
      posted.push(messageSchema.parse(sent).id);
      findings.push([true, `Discord took ${what}.`]);
      return posted.at(-1);
    } catch (error) {
      const lacksAttachFiles =
        files && posted.length > 0 && apiErrorOf(error)?.code === RESTJSONErrorCodes.MissingPermissions;
      const excuse = 'since the bot lacks Attach Files here. An export goes as a reply, which does not need that.';
      if (lacksAttachFiles) findings.push([true, `Discord refused ${what} (code 50013), ${excuse}`]);
      else findings.push(refusal(what, error));
      return undefined;
    }
  };

  await post('a card with buttons', payloadOf(card, ids));
  await post('a menu', payloadOf(menu, ids));
  const boardId = await post('a board', payloadOf(board, ids));
  if (boardId)
    await rest.patch(Routes.channelMessage(channelId, boardId), { body: payloadOf(edited, ids) }).then(
      () => findings.push([true, 'Discord took the board’s edit.']),
      (error) => findings.push(refusal('the board’s edit', error)),
    );
  await post('a quiet ping', payloadOf({ ...warning(TRIAL), pings: [botId], quiet: [botId] }, ids));
  const upload = { content: TRIAL, attachments: [{ id: 0, filename: file.name }], allowed_mentions: { parse: [] } };
  await post('a file', upload, [{ name: file.name, data: file.bytes }]);

  let deleted = 0;
  for (const id of posted)
    await rest.delete(Routes.channelMessage(channelId, id)).then(
      () => deleted++,
      (error) => findings.push(refusal(`the deletion of message ${id}, so delete it by hand`, error)),
    );
  return deleted > 0 ? [...findings, [true, `The ${deleted} trial messages are deleted.`]] : findings;
}
