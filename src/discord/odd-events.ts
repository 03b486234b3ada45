import type { Client, GatewayDispatchPayload } from 'discord.js';
import type { Logger } from 'pino';
import { describeError } from './log.ts';

type HandlePacket = (packet: GatewayDispatchPayload, shard: unknown) => boolean;

/**
 * discord.js throws if an event has an unexpected shape. The error is safe to catch, because psibot has already
 * received the raw event. `handlePacket` is private to discord.js, so an upgrade may break this wrapper.
 */
export function surviveOddEvents(client: Client, log: Logger): void {
  const handlePacket: HandlePacket = Reflect.get(client.ws, 'handlePacket').bind(client.ws);
  const handleSafely: HandlePacket = (packet, shard) => {
    try {
      return handlePacket(packet, shard);
    } catch (error) {
      log.warn({ event: packet.t, error: describeError(error) }, 'discord.js could not read an event');
      return false;
    }
  };
  Reflect.set(client.ws, 'handlePacket', handleSafely);
}
