import { randomUUID } from 'node:crypto';
import { gameAt } from '#table/game/channels';
import { findButton } from '#table/pipeline/queries';
import type { Table } from '#table/pipeline/table';
import { agenda, dueRequest, markPosted, postsOf } from '#table/post/outbox';
import { settlePings } from '#table/post/pings';
import type { Origin, Reply, Request } from '#table/protocol';
import { afterErasing, plainRefusal, warning } from '#table/reply/present';
import { LONGEST_SPAN, orRefusal, quoted, Refusal, secondsIn } from '#text';
import { readUpload } from './files.ts';
import { readAddress, readAnswers, readLine, type Said } from './line.ts';

function requestFor(table: Table, origin: Origin, said: Exclude<Said, { wait: string }>): Omit<Request, 'id'> {
  if ('press' in said) {
    const button = findButton(table, origin, said.press);
    const advice = 'Buttons are listed under each reply.';
    if (!button) throw new Refusal(`You have no button ${quoted(said.press)} in this channel. ${advice}`);
    return { ...origin, input: { button: button.id, values: readAnswers(table.registry, said.text, button.fields) } };
  }
  const fileOption = table.registry.listing(said.command).options.find(({ kind }) => kind === 'file');
  const path = fileOption && said.options[fileOption.name];
  return { ...origin, input: said, file: path === undefined ? undefined : readUpload(path) };
}

/** Handles one request. Erased data is wiped from the disk at once: that is slow, but no other game is waiting. */
export function send(table: Table, request: Omit<Request, 'id'>): Reply {
  const reply = table.handle({ ...request, id: randomUUID() }) ?? { ok: true, messages: [] };
  settlePings(table.services, reply, []);
  if (reply.erased) return afterErasing(reply, table.finishErasing());
  const { gameId, rescheduled } = reply;
  if (!gameId || !(rescheduled || 'due' in request.input)) return reply;
  const posts = postsOf(table.services, gameId);
  for (const post of posts) markPosted(table.services, gameId, post);
  return { ...reply, messages: [...reply.messages, ...posts.map(({ message }) => message)] };
}

/** Pretends that real time has passed, and runs the timers that fall due. Discord games are skipped. */
function wait(table: Table, origin: Origin, span: string): Reply {
  const { services } = table;
  const seconds = secondsIn(span, Number.NaN);
  if (!(seconds > 0 && seconds <= LONGEST_SPAN))
    throw new Refusal(`${quoted(span)} is not a span of real time. Write it as wait 25h.`);
  const { now } = services;
  services.now = () => now() + seconds * 1000;
  const messages = agenda(services, -1).flatMap(({ gameId }) => {
    const request = dueRequest(services, gameId);
    const ours = request && (request.serverId === origin.serverId || gameAt(services, origin)?.id === gameId);
    return ours ? send(table, { ...request, scrollback: true }).messages : [];
  });
  return { ok: true, messages: messages.length > 0 ? messages : [warning('Nothing fell due.')] };
}

export function say(table: Table, line: string): { origin: Origin; reply: Reply } {
  const { origin, rest } = readAddress(line);
  const reply = orRefusal(() => {
    const said = readLine(table.registry, rest);
    return 'wait' in said ? wait(table, origin, said.wait) : send(table, requestFor(table, origin, said));
  });
  return { origin, reply: reply instanceof Refusal ? plainRefusal(reply.message) : reply };
}
