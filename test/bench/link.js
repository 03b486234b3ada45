import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** A loopback relay to `port` with this round-trip time. A new connection costs two round trips more, as TCP and TLS do. */
export async function slowLink(port, roundTripMs) {
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    const openAt = performance.now() + 2 * roundTripMs;
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      let last = Promise.resolve();
      const later = (pass) => {
        const arrival = sleep(Math.max(0, openAt - performance.now()) + roundTripMs / 2);
        last = Promise.all([last, arrival]).then(pass);
      };
      from.on('data', (chunk) => later(() => to.write(chunk)));
      from.on('close', () => later(() => to.end()));
      from.on('error', () => to.destroy());
    }
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  return `127.0.0.1:${relay.address().port}`;
}
