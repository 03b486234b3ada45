import type { Client, GatewayDispatchPayload } from 'discord.js';
import type { Logger } from 'pino';
import { describeError } from './log.ts';

type HandlePacket = (packet: GatewayDispatchPayload, shard: unknown) => boolean;

/**
 * discord.js builds objects from every event, and throws at a shape that it does not expect. psibot's listeners have had
 * the raw event by then, so nothing is lost. `handlePacket` is private, and test/discord/odd-events.test.ts pins it.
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
