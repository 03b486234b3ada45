import {
  insertRoll,
  liveSecret,
  markRevealed,
  putSecret,
  type RollRow,
  rollsOf,
  type SecretRow,
  secretsOf,
  setRollCount,
} from '../../store/dice.ts';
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
  /** Set where this roll had to start a new secret. */
  newCommitment?: string;
  roll(sides: number): number;
}

/** A game's dice secrets and every roll made with them. Nothing that leaves it holds an unrevealed secret. */
export class Ledger {
  constructor(
    private readonly services: Services,
    private readonly gameId: number,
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
    const { series, secret, commitment, count } = live ?? this.#start(stream);
    const next = seededDice(secret, count + 1);
    const sizes: number[] = [];
    const faces: number[] = [];
    const roll = (sides: number): number => {
      const face = next(sides);
      sizes.push(sides);
      faces.push(face);
      return face;
    };
    return { stream, series, n: count + 1, sizes, faces, roll, newCommitment: live ? undefined : commitment };
  }

  record(draw: Draw): void {
    insertRoll(this.services.sql, this.gameId, draw.series, draw);
    setRollCount(this.services.sql, this.gameId, draw.series, draw.n);
  }

  /** Publishes the stream's secrets, those that a restore retired too. */
  reveal(stream: Stream): SecretRow[] {
    const due = secretsOf(this.services.sql, this.gameId).filter(
      (row) => row.stream === stream && row.state !== 'revealed' && row.secret,
    );
    for (const { series } of due) markRevealed(this.services.sql, this.gameId, series);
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
      checkDeadline(roll.sizes.length);
      yield roll;
    }
  }
}
