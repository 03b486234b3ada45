import { createHash, createHmac } from 'node:crypto';
import seedrandom from 'seedrandom';

/** The whole method by which dice are fixed in advance. Secrets and commitments are hex. See docs/dice.md. */
export function commitmentTo(secret: string): string {
  return createHash('sha256').update(Buffer.from(secret, 'hex')).digest('hex');
}

/** The dice of a secret's nth roll. seedrandom repeats a short key, so it is given nothing but a full digest. */
export function seededDice(secret: string, n: number): (sides: number) => number {
  const random = seedrandom(createHmac('sha256', Buffer.from(secret, 'hex')).update(String(n)).digest('hex'));
  return (sides) => Math.floor(random() * sides) + 1;
}
