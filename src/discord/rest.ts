// The bot's HTTP clients. They differ in what is safe to retry, and in how long it is worth waiting.

import { DefaultRestOptions, type RateLimitData, REST, type RESTOptions } from '@discordjs/rest';
import { Agent } from 'undici';

export interface Credentials {
  token: string;
  api: string;
}

/** Enough to answer a thousand commands in three seconds at 150 ms each. Unpooled, a burst opens a socket per reply. */
const CONNECTIONS = 64;
/** A table's commands are minutes apart, and a new connection costs more than a roll. */
const KEEP_ALIVE_MS = 10 * 60_000;
/** An interaction's token lasts 15 minutes. This lets 20 MiB through at 0.3 Mbit/s. */
const UPLOAD_TIMEOUT_MS = 10 * 60_000;

export function createAgent(): Agent {
  return new Agent({
    connections: CONNECTIONS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    // Each REST client has a timeout of its own, and undici's five minutes would cut an upload's short.
    headersTimeout: UPLOAD_TIMEOUT_MS,
    // Probes keep a router from forgetting an idle connection.
    connect: { keepAlive: true, keepAliveInitialDelay: 30_000 },
  });
}

/** REST tries again after a reset, and not after the far end has closed an idle connection just as it was used. */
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
  /** A follow-up has no nonce, so a second try could post it twice. */
  followUps: REST;
  uploads: REST;
}

export function createReplyClients(api: string, agent: Agent, responses: REST): ReplyClients {
  const once = { ...replyOptions(api, agent), retries: 0 };
  return { responses, followUps: new REST(once), uploads: new REST({ ...once, timeout: UPLOAD_TIMEOUT_MS }) };
}

/**
 * For all else. It has a pool of its own, so that what Discord answers slowly there leaves no reply waiting for a
 * connection. A request that meets a rate limit fails at once, where REST would sleep in silence. Only a board's edit,
 * for which nothing waits, sleeps.
 */
export function createRest({ token, api }: Credentials): REST {
  const rejectOnRateLimit = ({ method }: RateLimitData): boolean => method.toUpperCase() !== 'PATCH';
  return new REST({ api, agent: createAgent(), makeRequest, rejectOnRateLimit }).setToken(token);
}
