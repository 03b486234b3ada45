// The bot's HTTP clients. They differ in what is safe to retry, and in how long it is worth waiting.

import { DefaultRestOptions, type RateLimitData, REST, type RESTOptions } from '@discordjs/rest';
import { Agent } from 'undici';

export type Credentials = { token: string; api: string };

/** If a reply takes 150 ms, 64 sockets can send 1,000 replies within Discord's three-second deadline. */
const CONNECTIONS = 64;
/** Players' commands can be minutes apart, and opening a new connection takes longer than handling a roll. */
const KEEP_ALIVE_MS = 10 * 60_000;
/** Enough to upload 20 MiB at 0.3 Mbit/s, and less than the 15 minutes that an interaction's token lasts. */
const UPLOAD_TIMEOUT_MS = 10 * 60_000;

export function createAgent(): Agent {
  return new Agent({
    connections: CONNECTIONS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    // undici's default of five minutes would cut an upload short.
    headersTimeout: UPLOAD_TIMEOUT_MS,
    // TCP keep-alive packets stop a router from dropping an idle connection.
    connect: { keepAlive: true, keepAliveInitialDelay: 30_000 },
  });
}

/** The REST client retries a socket error only if its code is ECONNRESET, so similar errors are given that code. */
const makeRequest: RESTOptions['makeRequest'] = (url, init) =>
  DefaultRestOptions.makeRequest(url, init).catch((error) => {
    throw ['UND_ERR_SOCKET', 'EPIPE'].includes(error.code) ? Object.assign(error, { code: 'ECONNRESET' }) : error;
  });

/** Discord exempts the answers to interactions from its global rate limit. */
export function replyOptions(api: string, agent: Agent): Partial<RESTOptions> {
  return { api, agent, makeRequest, globalRequestsPerSecond: Infinity };
}

export interface ReplyClients {
  /** For first responses and edits, which can be repeated safely. */
  responses: REST;
  /** This client never retries, since Discord cannot detect a repeated follow-up and would post it twice. */
  followUps: REST;
  uploads: REST;
}

export function createReplyClients(api: string, agent: Agent, responses: REST): ReplyClients {
  const once = { ...replyOptions(api, agent), retries: 0 };
  return { responses, followUps: new REST(once), uploads: new REST({ ...once, timeout: UPLOAD_TIMEOUT_MS }) };
}

/**
 * The client for everything but replies. It has its own connections, so it never delays a reply.
 * An edit (PATCH) waits out a rate limit. Any other request throws instead, so that it holds up no later posts.
 */
export function createRest({ token, api }: Credentials): REST {
  const rejectOnRateLimit = ({ method }: RateLimitData): boolean => method.toUpperCase() !== 'PATCH';
  return new REST({ api, agent: createAgent(), makeRequest, rejectOnRateLimit }).setToken(token);
}
