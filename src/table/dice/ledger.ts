// A game publishes a hash of each dice secret in advance. It numbers and stores every roll, so anyone can check them.

import { createHash } from 'node:crypto';
import * as store from '#store/index';
import { checkDeadline } from '#table/deadline';
import type { Draw, RequestContext, Services } from '#table/game/context';
import { code, Refusal } from '#text';
import { commitmentTo, seededDice } from './seeded.ts';
import type { Series } from './verify.ts';

/** The `hidden` stream is for secret rolls and for rolls that involve an NPC. Each stream has its own secret. */
export type Stream = store.SecretRow['stream'];

/** An export lists every dice secret, so this limit keeps exports small. */
const MOST_REVEALS = 25_000;

/** A game's dice secrets and every roll made with them. No public method returns an unrevealed secret. */
export class Ledger {
  /** True if a roll found no current secret and created one. This happens after an import or a restored backup. */
  restarted = false;
  readonly #unsaved: Draw[] = [];

  constructor(
    private readonly services: Services & Pick<RequestContext, 'draws'>,
    private readonly gameId: store.GameId,
  ) {}

  #seeded(series: number): string | undefined {
    const { seed } = this.services;
    if (seed === undefined) return undefined;
    return createHash('sha256').update(`${this.gameId}/${series}/${seed}`).digest('hex');
  }

  /** The secret is derived from the host's `seed` only if the game began with that seed. Otherwise it is random. */
  #start(stream: Stream, isNewGame = false): store.SecretRow & { secret: string } {
    const all = store.secretsOf(this.services.sql, this.gameId);
    const series = (all.at(-1)?.series ?? 0) + 1;
    const first = this.#seeded(1);
    const isSeeded = first !== undefined && (isNewGame || all[0]?.commitment === commitmentTo(first));
    const secret = (isSeeded && this.#seeded(series)) || this.services.newSecret().toString('hex');
    const row = { series, stream, state: 'live', commitment: commitmentTo(secret), secret, count: 0 } as const;
    store.putSecret(this.services.sql, this.gameId, row);
    return row;
  }

  beginGame(): void {
    this.#start('open', true);
    this.#start('hidden', true);
  }

  commitments(): string[] {
    return [`Open dice: ${code(this.commit('open'))}`, `Hidden dice: ${code(this.commit('hidden'))}`];
  }

  /** Returns the hash of the stream's current secret. Creates the secret if there is none, as after an import. */
  commit(stream: Stream): string {
    return (store.liveSecret(this.services.sql, this.gameId, stream) ?? this.#start(stream)).commitment;
  }

  begin(stream: Stream): Draw {
    const live = store.liveSecret(this.services.sql, this.gameId, stream);
    const row = live ?? this.#start(stream);
    if (!live) this.restarted = true;
    const n = row.count + this.#unsaved.filter(({ series }) => series === row.series).length + 1;
    const next = seededDice(row.secret, n);
    const roll = (sides: number): number => {
      const face = next(sides);
      draw.sizes.push(sides);
      draw.faces.push(face);
      return face;
    };
    const draw: Draw = { stream, series: row.series, n, sizes: [], faces: [], roll };
    this.#unsaved.push(draw);
    this.services.draws.push(draw);
    return draw;
  }

  /** Finds the request's rolls that a rollback removed from the ledger, and queues them again for `save`. */
  recoverLost(): Draw[] {
    const counts = new Map(store.secretsOf(this.services.sql, this.gameId).map(({ series, count }) => [series, count]));
    const lost = this.services.draws.filter(({ series, n }) => n > (counts.get(series) ?? Infinity));
    this.#unsaved.push(...lost);
    return lost;
  }

  save(): void {
    for (const draw of this.#unsaved.splice(0)) store.insertRoll(this.services.sql, this.gameId, draw.series, draw);
  }

  /** Reveals all of a stream's unrevealed secrets. There is usually only one. */
  reveal(stream: Stream): store.SecretRow[] {
    const all = store.secretsOf(this.services.sql, this.gameId);
    if (all.length >= MOST_REVEALS)
      throw new Refusal(`A game reveals its dice ${MOST_REVEALS} times at most. Start another to go on checking them.`);
    const due = all.filter((row) => row.stream === stream && row.state !== 'revealed' && row.secret);
    for (const row of due) store.putSecret(this.services.sql, this.gameId, { ...row, state: 'revealed' });
    return due;
  }

  /** Every series, without its rolls. A secret is included only once it has been revealed. */
  series(): Series[] {
    const all = store.secretsOf(this.services.sql, this.gameId);
    return all.map(({ state, secret, ...row }) => ({ ...row, secret: state === 'revealed' ? secret : null }));
  }

  *rolls({ series }: Series): Generator<store.RollRow> {
    for (const roll of store.rollsOf(this.services.sql, this.gameId, series)) {
      checkDeadline(1 + roll.sizes.length);
      yield roll;
    }
  }
}
