import { randomUUID } from 'node:crypto';
import { Refusal } from '../rules/refusal.ts';
import type { Origin, Reply, Request } from '../table/protocol.ts';
import { findButton } from '../table/queries.ts';
import { quoted } from '../table/reply/markup.ts';
import { afterErasing, plainRefusal } from '../table/reply/present.ts';
import type { Table } from '../table/table.ts';
import { readUpload } from './files.ts';
import { readAddress, readLine, type Said } from './line.ts';

function requestFor(table: Table, origin: Origin, said: Said): Pick<Request, 'input' | 'file'> {
  if ('press' in said) {
    const button = findButton(table, origin, said.press);
    if (!button)
      throw new Refusal(
        `You have no button ${quoted(said.press)} in this channel. Buttons are listed under each reply.`,
      );
    return { input: { button, values: said.options } };
  }
  const takesFile = table.registry.listing(said.command).options.some(({ kind }) => kind === 'file');
  return {
    input: said,
    file: takesFile && said.options.file !== undefined ? readUpload(said.options.file) : undefined,
  };
}

/** Hands in a request, and sees through any erasing. A terminal has no other game to keep waiting. */
export function send(table: Table, request: Omit<Request, 'id'>): Reply {
  const reply = table.handle({ ...request, id: randomUUID() }) ?? { ok: true, messages: [] };
  return reply.erased ? afterErasing(reply, table.finishErasing()) : reply;
}

/** Plays one terminal line. */
export function say(table: Table, line: string): { origin: Origin; reply: Reply } {
  const { origin, rest } = readAddress(line);
  try {
    return {
      origin,
      reply: send(table, { ...origin, ...requestFor(table, origin, readLine(table.registry, rest)) }),
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { origin, reply: plainRefusal(error.message) };
  }
}
