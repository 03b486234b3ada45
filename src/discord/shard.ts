// One connection to the gateway. It is retried until it works or Discord refuses it permanently.

import {
  DefaultWebSocketManagerOptions,
  type FetchingStrategyOptions,
  type IContextFetchingStrategy,
  type IIdentifyThrottler,
  type SessionInfo,
  WebSocketShard,
  WebSocketShardDestroyRecovery,
  WebSocketShardEvents,
  WebSocketShardStatus,
} from '@discordjs/ws';
import { type APIGatewayBotInfo, GatewayCloseCodes, GatewayDispatchEvents, GatewayIntentBits } from 'discord.js';
import type { Logger } from 'pino';
import { describeError, isWorthLogging } from './log.ts';

const LONGEST_REDIAL_MS = 15_000;
/** Without this limit, discord.js would try to resume a session forever, even while the session's host is down. */
const MOST_RESUME_TRIES = 3;
/** discord.js has a timeout for a login but none for a resume, so a resume is checked this often. */
const RESUME_CHECK_MS = 15_000;
const TRIAL_TIMEOUT_MS = 10_000;

export function redialDelay(failures: number): number {
  return failures < 2 ? 0 : Math.min(LONGEST_REDIAL_MS, 250 * 2 ** failures);
}

export function describeClose(code: number): string {
  return [`close code ${code}`, GatewayCloseCodes[code]].filter(Boolean).join(', ');
}

export class Shard {
  readonly socket: WebSocketShard;
  #session: SessionInfo | null = null;
  /** The number of times that the connection has closed since it last worked. */
  #failures = 0;
  #lastError?: Error;
  #redialPause?: Promise<void>;
  #resumeCheck?: NodeJS.Timeout;
  #wasResuming = false;
  #stopped = false;

  constructor(
    private readonly id: number,
    options: FetchingStrategyOptions,
    throttler: IIdentifyThrottler,
    private readonly log: Logger,
  ) {
    const strategy: IContextFetchingStrategy = {
      options,
      // The socket asks for its session just before it connects, so delaying this answer delays the connection.
      retrieveSessionInfo: () => this.#redialPause?.then(() => this.#session) ?? this.#session,
      updateSessionInfo: (_, session) => {
        this.#session = session;
      },
      waitForIdentify: (_, signal) => throttler.waitForIdentify(id, signal),
    };
    this.socket = new WebSocketShard(strategy, id);
    this.socket.on(WebSocketShardEvents.Error, ({ error }) => {
      this.#lastError = error;
    });
    this.socket.on(WebSocketShardEvents.Ready, () => this.#connected());
    this.socket.on(WebSocketShardEvents.Resumed, () => this.#connected());
  }

  /** Resolves at the first login, however many tries that takes. */
  connect(): Promise<void> {
    this.#resumeCheck = setInterval(() => this.#giveUpStalledResume(), RESUME_CHECK_MS).unref();
    return new Promise((resolve) => {
      this.socket.on(WebSocketShardEvents.Dispatch, ({ data }) => {
        if (data.t === GatewayDispatchEvents.Ready) resolve();
      });
      // `socket.connect()` rejects at the first error, but the socket keeps trying.
      this.socket.connect().catch(() => undefined);
    });
  }

  /** Delays the next try. Call this when the connection has closed with a code that allows reconnecting. */
  reconnecting(code: number): void {
    if (this.#stopped) return;
    const tries = ++this.#failures;
    const error = this.#lastError && describeError(this.#lastError);
    this.#lastError = undefined;
    this.#wasResuming = false;
    if (isWorthLogging(tries))
      this.log.warn({ shard: this.id, tries, code, error }, `reconnecting to the gateway after ${describeClose(code)}`);
    if (tries > MOST_RESUME_TRIES && this.#session) {
      this.log.warn({ shard: this.id }, 'giving up a session that cannot be resumed');
      this.#session = null;
    }
    this.#redialPause = new Promise((resolve) => {
      setTimeout(() => {
        if (this.#stopped) return;
        this.#redialPause = undefined;
        resolve();
      }, redialDelay(tries));
    });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#resumeCheck);
    // A socket ignores destroy() while it waits to reconnect. An endless wait keeps it from reconnecting.
    this.#redialPause = new Promise(() => undefined);
    await this.socket.destroy();
  }

  #connected(): void {
    if (this.#failures > 0) this.log.info({ shard: this.id }, 'connected to the gateway again');
    this.#failures = 0;
    this.#wasResuming = false;
  }

  async #giveUpStalledResume(): Promise<void> {
    const isResuming = this.socket.status === WebSocketShardStatus.Resuming;
    const isStalled = isResuming && this.#wasResuming;
    this.#wasResuming = isResuming && !isStalled;
    if (!isStalled) return;
    this.log.warn({ shard: this.id }, 'giving up a session whose resume is not answered');
    await this.socket.destroy({ recover: WebSocketShardDestroyRecovery.Reconnect });
  }
}

/** Tests the gateway, and returns any fault. It disconnects before logging in, since Discord limits daily logins. */
export async function tryGateway(gatewayInformation: APIGatewayBotInfo): Promise<string | undefined> {
  const never = new Promise<never>(() => undefined);
  let dials = 0;
  const strategy: IContextFetchingStrategy = {
    options: {
      ...DefaultWebSocketManagerOptions,
      gatewayInformation,
      token: '',
      intents: GatewayIntentBits.Guilds,
      shardCount: 1,
      handshakeTimeout: TRIAL_TIMEOUT_MS,
      helloTimeout: null,
    },
    retrieveSessionInfo: () => (dials++ === 0 ? null : never),
    updateSessionInfo: () => undefined,
    waitForIdentify: () => never,
  };
  const socket = new WebSocketShard(strategy, 0);
  const fault = await new Promise<string | undefined>((resolve) => {
    setTimeout(() => resolve('it sent no greeting'), 2 * TRIAL_TIMEOUT_MS).unref();
    socket.on(WebSocketShardEvents.Hello, () => resolve(undefined));
    socket.on(WebSocketShardEvents.Error, ({ error }) => resolve(error.message));
    socket.on(WebSocketShardEvents.Closed, ({ code }) => resolve(describeClose(code)));
    socket.connect().catch(() => undefined);
  });
  await socket.destroy();
  return fault;
}
