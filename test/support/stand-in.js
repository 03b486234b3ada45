// A loopback Discord: enough gateway and REST for unmodified discord.js, refusing whatever breaks a limit.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocketServer } from 'ws';
import { choiceFaults, commandFaults, messageFaults, modalFaults } from './limits.js';

export const TOKEN = 'stand-in.bot-token.0123456789';
export const APPLICATION = '900000000000000001';
export const SERVER = '800000000000000001';
export const EPHEMERAL = 64;
const BOT = { id: APPLICATION, username: 'psibot', discriminator: '0', bot: true };
const FAULTS_BY_CALLBACK = {
  4: messageFaults,
  5: () => [],
  6: () => [],
  7: messageFaults,
  8: choiceFaults,
  9: modalFaults,
};

let serial = 0n;
export function snowflake(at = Date.now()) {
  return String((BigInt(at - 1_420_070_400_000) << 22n) + (serial++ % 4_194_304n));
}

class Rejection {
  constructor(status, code, errors) {
    Object.assign(this, { status, code, errors });
  }
}

export class StandIn {
  /** Whatever the bot sent that Discord would have refused. */
  violations = [];
  commands = [];
  messages = new Map();
  /** Interactions by token, each with what the bot has sent for it. */
  exchanges = new Map();
  files = new Map();
  guilds = [{ id: SERVER }];
  shards = 1;
  application = { id: APPLICATION, name: 'psibot' };
  /** How far Discord's clock is ahead of this machine's. */
  skewMs = 0;
  /** May return true to turn a login away with Invalid Session. */
  invalidates = () => false;
  /**
   * Is given 'main' or 'resume' for each dial of the gateway. May return an HTTP status to refuse it, a close code to
   * accept and close it, or 'mute' to leave a resume unanswered.
   */
  gatewayFault = () => undefined;
  logins = 0;
  resumes = 0;
  boardEdits = 0;
  /** The bot's own posts, in order. */
  posts = [];
  connections = 0;
  /** May return 'reset' to accept a request and then drop the connection, 'close' or 'hang' to close or hold it unread, or [status, code, errors] to refuse it. */
  fault = () => undefined;
  /** May return a promise. The request takes effect at once, and the bot hears so only when that settles. */
  lag = () => undefined;
  /** While it is set, every connection is reset. */
  offline = false;
  sessionLimit = { total: 1000, remaining: 1000, reset_after: 0 };
  #updated = [];
  #open = new Set();
  #sockets = new Map();
  #sequence = 0;

  async listen() {
    // Like Discord, it keeps an idle connection and names no limit for it.
    this.http = createServer({ keepAliveTimeout: 0 }, (request, response) => this.#serve(request, response));
    this.http.on('connection', (socket) => {
      this.connections++;
      this.#open.add(socket.on('close', () => this.#open.delete(socket)));
      if (this.offline) socket.resetAndDestroy();
    });
    this.gateway = new WebSocketServer({ noServer: true });
    this.http.on('upgrade', (request, socket, head) => {
      const fault = this.gatewayFault(request.url.startsWith('/resume') ? 'resume' : 'main');
      socket.on('error', () => undefined);
      if (fault < 1000) return socket.end(`HTTP/1.1 ${fault} Refused\r\nConnection: close\r\n\r\n`);
      this.gateway.handleUpgrade(request, socket, head, (opened) =>
        fault >= 1000 ? opened.close(fault) : this.#greet(opened, fault === 'mute'),
      );
    });
    await once(this.http.listen(0, '127.0.0.1'), 'listening');
    this.origin = `127.0.0.1:${this.http.address().port}`;
    this.api = `http://${this.origin}/api`;
    return this;
  }

  close() {
    for (const socket of this.gateway.clients) socket.terminate();
    this.http.closeAllConnections();
    this.http.close();
  }

  /** Refuses whatever is still sent to the old address, as if its sender had died. */
  moveApi() {
    this.api = `http://${this.origin}/api-${snowflake()}`;
  }

  cutNetwork() {
    this.offline = true;
    for (const socket of this.#open) socket.resetAndDestroy();
  }

  get identified() {
    return [...this.#sockets.keys()].sort();
  }

  /** How often interactions have updated a message. A deferral alone updates nothing. */
  updatesOf({ id }) {
    return this.#updated.filter((updated) => updated === id).length;
  }

  dispatch(t, d, guildId = d.guild_id ?? d.id) {
    const socket = this.#sockets.get(Number((BigInt(guildId) >> 22n) % BigInt(this.shards)));
    socket?.send(JSON.stringify({ op: 0, s: ++this.#sequence, t, d }));
  }

  disconnect(code) {
    for (const socket of this.gateway.clients) socket.close(code);
  }

  #greet(socket, isMute) {
    const send = (payload) => socket.send(JSON.stringify(payload));
    socket.on('error', () => undefined);
    socket.on('message', (data) => {
      const { op, d } = JSON.parse(data);
      if (op === 1) send({ op: 11 });
      if (op === 6) this.resumes++;
      if (op === 6 && !isMute) send({ op: 9, d: false });
      if (op !== 2) return;
      this.logins++;
      if (this.invalidates()) return send({ op: 9, d: false });
      const [shard, count] = d.shard;
      this.#sockets.set(shard, socket);
      const guilds = this.guilds.filter(({ id }) => Number((BigInt(id) >> 22n) % BigInt(count)) === shard);
      const ready = {
        user: BOT,
        application: { id: APPLICATION, flags: 0 },
        session_id: 'session',
        resume_gateway_url: `ws://${this.origin}/resume`,
        shard: d.shard,
      };
      send({
        op: 0,
        s: ++this.#sequence,
        t: 'READY',
        d: { ...ready, guilds: guilds.map(({ id }) => ({ id, unavailable: true })) },
      });
      for (const { id, unavailable } of guilds)
        if (!unavailable) this.dispatch('GUILD_CREATE', { id, name: 'Server', channels: [], roles: [] });
    });
    send({ op: 10, d: { heartbeat_interval: 45_000 } });
  }

  /** Sends an interaction. Resolves at the bot's first response, with an exchange that goes on collecting the rest. */
  interact(interaction) {
    const exchange = { interaction, sent: [], began: performance.now() };
    this.exchanges.set(interaction.token, exchange);
    const answered = new Promise((resolve) => {
      exchange.resolve = resolve;
    });
    this.dispatch('INTERACTION_CREATE', interaction);
    return answered;
  }

  /** Like `interact`, but waits out a deferral, so that `message` is the reply itself. */
  async settle(interaction) {
    const exchange = await this.interact(interaction);
    if (exchange.type === 6) {
      while (!exchange.filled && exchange.sent.length === 0) await sleep(5);
      return { ...exchange, message: exchange.sent[0] ?? exchange.message };
    }
    if (exchange.type !== 5) return exchange;
    while (!exchange.filled || (exchange.message.embeds.length === 0 && exchange.sent.length < 2)) await sleep(5);
    return { ...exchange, message: exchange.sent.find(({ embeds }) => embeds.length > 0) };
  }

  async #serve(request, response) {
    const { pathname, searchParams } = new URL(request.url, this.api);
    const path = decodeURIComponent(pathname).replace(`${new URL(this.api).pathname}/v10`, '');
    const raw = await buffer(request).catch(() => undefined);
    if (!raw) return;
    response.setHeader('date', new Date(Date.now() + this.skewMs).toUTCString());

    const reply = (status, body) =>
      response
        .writeHead(status, body ? { 'content-type': 'application/json' } : {})
        .end(body && JSON.stringify(body.file ? { ...body, file: undefined } : body));
    try {
      if (path.startsWith('/api')) throw new Rejection(410, 0);
      const fault = this.fault(`${request.method} ${path}`);
      if (Array.isArray(fault)) throw new Rejection(...fault);
      if (fault === 'hang') return undefined;
      if (fault === 'close') return request.socket.end();
      if (this.files.has(path)) return response.end(this.files.get(path));
      const body = this.#route(request, path, await readBody(request, raw), searchParams);
      await this.lag(`${request.method} ${path}`);
      if (fault === 'reset') request.socket.resetAndDestroy();
      else reply(body ? 200 : 204, body);
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      if (error.status === 429) response.setHeader('retry-after', '1200');
      reply(error.status, { code: error.code, message: 'Refused by the stand-in', errors: error.errors });
    }
  }

  #require(faults) {
    this.violations.push(...faults);
    if (faults.length > 0) throw new Rejection(400, 50035);
  }

  #route({ method, headers }, path, body, query) {
    const [, kind, id, token, ...rest] = path.split('/');
    if (kind === 'interactions')
      return this.#callback(this.exchanges.get(token), body, query.get('with_response') === 'true');
    if (kind === 'webhooks' && method === 'GET') return this.#original(this.exchanges.get(token));
    if (kind === 'webhooks') return this.#webhook(this.exchanges.get(token), body, rest.at(-1) === '@original');
    if (headers.authorization !== `Bot ${TOKEN}`) throw new Rejection(401, 0);
    if (path === '/gateway/bot')
      return {
        url: `ws://${this.origin}`,
        shards: this.shards,
        session_start_limit: { ...this.sessionLimit, max_concurrency: 16 },
      };
    if (path === '/applications/@me') return this.application;
    if (path === `/applications/${APPLICATION}/commands`) {
      const isEntryPoint = ({ type }) => type === 4;
      if (method === 'PUT' && this.commands.some(isEntryPoint) && !body.some(isEntryPoint))
        throw new Rejection(400, 50240);
      if (method === 'PUT') this.#require(commandFaults(body));
      if (method === 'PUT') this.commands = body.map((command) => ({ id: snowflake(), type: 1, ...command }));
      return this.commands;
    }
    if (kind === 'channels' && token === 'typing') this.#require(['a bot should not send typing']);
    if (kind === 'channels' && method === 'DELETE') return void this.messages.delete(rest[0]);
    if (kind === 'channels' && method === 'POST') return this.#channelPost(id, body);
    const message = kind === 'channels' && method === 'PATCH' && this.messages.get(rest[0]);
    if (!message || message.channel_id !== id) throw new Rejection(404, 10008);
    this.#require(messageFaults(body));
    this.boardEdits++;
    return Object.assign(message, body);
  }

  #original(exchange) {
    if (!exchange?.message) throw new Rejection(404, 10015);
    return exchange.message;
  }

  #channelPost(id, body) {
    this.#require([
      ...messageFaults(body),
      ...(body.enforce_nonce && body.nonce?.length <= 25 ? [] : ['a post needs a nonce of up to 25 characters']),
    ]);
    return (
      this.posts.find(({ nonce }) => nonce === body.nonce) ??
      this.#post({ interaction: { channel: { id } }, sent: this.posts }, body)
    );
  }

  #post(exchange, body) {
    const message = {
      content: '',
      embeds: [],
      components: [],
      ...body,
      flags: body.flags ?? 0,
      id: snowflake(),
      type: 20,
      author: BOT,
      channel_id: exchange.interaction.channel?.id ?? exchange.interaction.channel_id,
    };
    this.messages.set(message.id, message);
    exchange.sent.push(message);
    return message;
  }

  #callback(exchange, { type, data }, withResponse) {
    if (!exchange) throw new Rejection(404, 10062);
    if (exchange.type) throw new Rejection(400, 40060);
    const { interaction } = exchange;
    this.#require([
      ...FAULTS_BY_CALLBACK[type](data),
      ...(type === 9 && interaction.type === 5 ? ['a modal cannot answer a modal'] : []),
    ]);
    Object.assign(exchange, { type, data, answeredAfterMs: performance.now() - exchange.began });
    if (type === 4 || type === 5) exchange.message = this.#post(exchange, data);
    // After a form has opened, the “original” is the message whose button or list opened it.
    if (type === 9) exchange.source = this.messages.get(interaction.message?.id);
    if (type === 7) this.#updated.push(interaction.message.id);
    if (type === 6 || type === 7)
      exchange.message = Object.assign(this.messages.get(interaction.message.id), data, {
        flags: interaction.message.flags,
      });
    exchange.resolve(exchange);
    return (
      withResponse && {
        interaction: { id: interaction.id, type: interaction.type, response_message_id: exchange.message?.id },
        resource: { type, message: exchange.message },
      }
    );
  }

  #webhook(exchange, body, original) {
    if (!exchange?.type) throw new Rejection(404, 10015);
    this.#require(messageFaults(body));
    // The first follow-up after a deferral fills its placeholder, and keeps its visibility.
    if (!original && (exchange.type !== 5 || exchange.filled)) return this.#post(exchange, body);
    exchange.filled = true;
    const message = exchange.source ?? exchange.message;
    this.#updated.push(message.id);
    return Object.assign(message, body, { flags: message.flags });
  }
}

async function readBody({ headers }, raw) {
  if (!headers['content-type']?.startsWith('multipart/')) return raw.length > 0 ? JSON.parse(raw) : undefined;
  const form = await new Response(raw, { headers: { 'content-type': headers['content-type'] } }).formData();
  const file = form.get('files[0]');
  return {
    ...JSON.parse(form.get('payload_json')),
    file: { name: file.name, bytes: Buffer.from(await file.arrayBuffer()) },
  };
}
