// A game's dice: committed to in advance, numbered, and kept for anyone to check.
import {
  insertRoll,
  liveSecret,
  markRevealed,
  putSecret,
  type RollRow,
  rollsOf,
  type SecretRow,
  secretsOf,
} from '../../store/dice.ts';
import type { GameId } from '../../store/ids.ts';
import type { Services } from '../context.ts';
import { checkDeadline } from '../deadline.ts';
import { commitmentTo, seededDice } from './seeded.ts';
import type { Series } from './verify.ts';

/** Secret rolls, and rolls by or against an NPC, are `hidden`: revealing the open dice tells nothing of them. */
export type Stream = SecretRow['stream'];

/** One numbered roll in progress. */
export interface Draw extends RollRow {
  stream: Stream;
  series: number;
  roll(sides: number): number;
}

/** A game's dice secrets and every roll made with them. Nothing that leaves it holds an unrevealed secret. */
export class Ledger {
  /** A roll has had to start a secret, since the game was restored. */
  restarted = false;
  readonly #unsaved: Draw[] = [];

  constructor(
    private readonly services: Services,
    private readonly gameId: GameId,
  ) {}

  #start(stream: Stream): SecretRow & { secret: string } {
    const series = Math.max(0, ...secretsOf(this.services.sql, this.gameId).map((row) => row.series)) + 1;
    const secret = this.services.newSecret(`${this.gameId}/${series}`).toString('hex');
    const row = { series, stream, state: 'live', commitment: commitmentTo(secret), secret, count: 0 } as const;
    putSecret(this.services.sql, this.gameId, row);
    return row;
  }

  /** The commitment to the stream's next rolls. A new, imported or restored game gets its secret here. */
  commit(stream: Stream): string {
    return (liveSecret(this.services.sql, this.gameId, stream) ?? this.#start(stream)).commitment;
  }

  begin(stream: Stream): Draw {
    const live = liveSecret(this.services.sql, this.gameId, stream);
    const row = live ?? this.#start(stream);
    if (!live) this.restarted = true;
    const n = row.count + this.#unsaved.filter(({ series }) => series === row.series).length + 1;
    const next = seededDice(row.secret, n);
    const roll = (sides: number): number => {
      draw.sizes.push(sides);
      draw.faces.push(next(sides));
      return draw.faces.at(-1) ?? 0;
    };
    const draw: Draw = { stream, series: row.series, n, sizes: [], faces: [], roll };
    this.#unsaved.push(draw);
    return draw;
  }

  /** Until this, a refusal leaves no trace of the rolls that were begun. */
  save(): void {
    for (const draw of this.#unsaved.splice(0)) insertRoll(this.services.sql, this.gameId, draw.series, draw);
  }

  /** Publishes the stream's secrets, those that a restore retired too. */
  reveal(stream: Stream): SecretRow[] {
    const due = secretsOf(this.services.sql, this.gameId).filter(
      (row) => row.stream === stream && row.state !== 'revealed' && row.secret,
    );
    for (const row of due) markRevealed(this.services.sql, this.gameId, row);
    return due;
  }

  /** Every series, without its rolls, which may be many. */
  series(): Series[] {
    return secretsOf(this.services.sql, this.gameId).map(({ state, secret, ...row }) => ({
      ...row,
      secret: state === 'revealed' ? secret : null,
    }));
  }

  *rolls({ series }: Series): Generator<RollRow> {
    for (const roll of rollsOf(this.services.sql, this.gameId, series)) {
      checkDeadline(1 + roll.sizes.length);
      yield roll;
    }
  }
}
