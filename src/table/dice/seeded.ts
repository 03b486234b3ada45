import { createHash, createHmac } from 'node:crypto';
import seedrandom from 'seedrandom';

/** A secret's commitment is its SHA-256 hash, and both are written in hex. docs/dice.md explains the method. */
export function commitmentTo(secret: string): string {
  return createHash('sha256').update(Buffer.from(secret, 'hex')).digest('hex');
}

/** The dice of a secret's nth roll. The seed is hashed because seedrandom treats the seeds `1` and `11` alike. */
export function seededDice(secret: string, n: number): (sides: number) => number {
  const random = seedrandom(createHmac('sha256', Buffer.from(secret, 'hex')).update(String(n)).digest('hex'));
  return (sides) => Math.floor(random() * sides) + 1;
}
