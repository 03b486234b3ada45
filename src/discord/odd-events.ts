import type { Client, GatewayDispatchPayload } from 'discord.js';
import type { Logger } from 'pino';
import { describeError } from './log.ts';

type HandlePacket = (packet: GatewayDispatchPayload, shard: unknown) => boolean;

/**
 * Catches the error that discord.js throws at an event with an unexpected shape. Nothing is lost, because psibot has
 * already received the raw event. This wraps the private `handlePacket`, so test/discord/odd-events.test.ts checks it.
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
