// Loaded into the bot under test, so that its dice repeat. `psibot start` has no seed of its own: a host could foresee every roll.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

const SECRET_BYTES = 32;
const seed = new URL(import.meta.url).searchParams.get('seed');
const { randomBytes } = crypto;
let drawn = 0;

crypto.randomBytes = (size, ...rest) =>
  size === SECRET_BYTES
    ? crypto.createHash('sha256').update(`${seed}/${drawn++}`).digest()
    : randomBytes(size, ...rest);
syncBuiltinESMExports();
