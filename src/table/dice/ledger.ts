// A game's dice: committed to in advance, numbered, and kept for anyone to check.

import { createHash } from 'node:crypto';
import * as store from '#store/dice';
import type { GameId } from '#store/ids';
import { checkDeadline } from '#table/deadline';
import type { Draw, RequestContext, Services } from '#table/game/context';
import { code } from '#text/markup';
import { Refusal } from '#text/refusal';
import { commitmentTo, seededDice } from './seeded.ts';
import type { Series } from './verify.ts';

/** Secret rolls, and rolls by or against an NPC, are `hidden`: revealing the open dice tells nothing of them. */
export type Stream = store.SecretRow['stream'];

const STREAMS: readonly Stream[] = ['open', 'hidden'];

/** Each reveal starts one. An export lists them all, so there is a limit. */
const MOST_SERIES = 50_000;

/** A game's dice secrets and every roll made with them. Nothing that leaves it holds an unrevealed secret. */
export class Ledger {
  /** A roll has had to start a secret, since the game was restored. */
  restarted = false;
  readonly #unsaved: Draw[] = [];

  constructor(
    private readonly services: Services & Pick<RequestContext, 'draws'>,
    private readonly gameId: GameId,
  ) {}

  #seeded(series: number): string | undefined {
    const { seed } = this.services;
    return seed === undefined
      ? undefined
      : createHash('sha256').update(`${this.gameId}/${series}/${seed}`).digest('hex');
  }

  /** A seed serves a new game, and after that only the game whose first secret came from it. */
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

  /** Gives a game that has just been started its first secrets. */
  beginGame(): void {
    for (const stream of STREAMS) this.#start(stream, true);
  }

  /** The lines of a card that commit to all the coming dice. */
  commitments(): string[] {
    return [`Open dice: ${code(this.commit('open'))}`, `Hidden dice: ${code(this.commit('hidden'))}`];
  }

  /** The commitment to the stream's next rolls. An imported or restored game gets its secret here. */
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

  /** Of the request's rolls, takes up again those that a rollback has lost, so that `save` spends them. */
  recoverLost(): Draw[] {
    const counts = new Map(store.secretsOf(this.services.sql, this.gameId).map(({ series, count }) => [series, count]));
    const lost = this.services.draws.filter(({ series, n }) => n > (counts.get(series) ?? Infinity));
    this.#unsaved.push(...lost);
    return lost;
  }

  save(): void {
    for (const draw of this.#unsaved.splice(0)) store.insertRoll(this.services.sql, this.gameId, draw.series, draw);
  }

  /** Publishes the stream's secrets, those that a restore retired too. */
  reveal(stream: Stream): store.SecretRow[] {
    const all = store.secretsOf(this.services.sql, this.gameId);
    if (all.length >= MOST_SERIES / 2)
      throw new Refusal(
        `A game reveals its dice ${MOST_SERIES / 2} times at most. Start another to go on checking them.`,
      );
    const due = all.filter((row) => row.stream === stream && row.state !== 'revealed' && row.secret);
    for (const row of due) store.markRevealed(this.services.sql, this.gameId, row);
    return due;
  }

  /** Every series, without its rolls, which may be many. */
  series(): Series[] {
    return store.secretsOf(this.services.sql, this.gameId).map(({ state, secret, ...row }) => ({
      ...row,
      secret: state === 'revealed' ? secret : null,
    }));
  }

  *rolls({ series }: Series): Generator<store.RollRow> {
    for (const roll of store.rollsOf(this.services.sql, this.gameId, series)) {
      checkDeadline(1 + roll.sizes.length);
      yield roll;
    }
  }
}
