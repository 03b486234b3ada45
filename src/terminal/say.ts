import { randomUUID } from 'node:crypto';
import { Refusal } from '../rules/refusal.ts';
import { findButton } from '../table/look.ts';
import type { Origin, Reply, Request } from '../table/protocol.ts';
import { quoted } from '../table/reply/markup.ts';
import { plainRefusal } from '../table/reply/present.ts';
import type { Table } from '../table/table.ts';
import { readUpload } from './files.ts';
import { readAddress, readLine, type Said } from './line.ts';

function inputOf(table: Table, origin: Origin, said: Said): Request['input'] {
  if ('press' in said) {
    const button = findButton(table.house, origin, said.press);
    if (!button)
      throw new Refusal(
        `You have no button ${quoted(said.press)} in this channel. Buttons are listed under each reply.`,
      );
    return { button, values: said.options };
  }
  const options = { ...said.options };
  for (const { name, kind } of table.house.registry.listing(said.command).options) {
    const path = options[name];
    if (kind === 'file' && path !== undefined) options[name] = readUpload(path).toString('base64');
  }
  return { command: said.command, options };
}

/** Plays one terminal line. */
export function say(table: Table, line: string): { origin: Origin; reply: Reply } {
  const { origin, rest } = readAddress(line);
  try {
    const input = inputOf(table, origin, readLine(table.house.registry, rest));
    return { origin, reply: table.handle({ ...origin, id: randomUUID(), input }) ?? { ok: true, messages: [] } };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { origin, reply: plainRefusal(error.message) };
  }
}
