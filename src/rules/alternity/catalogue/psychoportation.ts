import type { Triple } from '#rules/alternity/amounts';
import { ON } from '#rules/alternity/bonuses';
import { each, type Published, perRank, power, type RankedUse } from '#rules/alternity/use';

/** Apportation's load in kilograms per rank, for an Ordinary, a Good and an Amazing success. */
function loadsAt(rank: number): Triple<number> {
  if (rank < 4) return [1, 2, 5];
  if (rank < 8) return [2, 5, 10];
  return rank < 12 ? [5, 10, 20] : [10, 20, 40];
}

function paced(sign: number): RankedUse['target'] {
  const score = { [ON.actionScore]: [sign, 2 * sign, 3 * sign] } as const;
  return {
    modifiers: { r1: score, r6: { ...score, [ON.actionCount]: sign }, r12: { ...score, [ON.actionCount]: 2 * sign } },
  };
}

function doubled(span: string): string {
  return `A second self appears for ${span}.`;
}

function jumps(reach: string): string {
  return `Jumps anywhere within ${reach}.`;
}

function slips(amazing: string): Triple<string> {
  return each(['a phase', 'a round', amazing], (span) => `Disappears, to come back in ${span}.`);
}

export const PSYCHOPORTATION: Published[] = [
  power('Alter Speed', 4, ['trained', 'extended'], {
    complete: true,
    range: [8],
    orSelf: true,
    text: 'It counts from the next action check.',
    uses: { faster: { willing: true, target: paced(1) }, slower: { target: paced(-1) } },
  }),
  power('Apportation', 6, ['trained'], {
    text: perRank((rank) => each(loadsAt(rank), (kg) => `A thing once seen, of up to ${kg * rank} kg, comes or goes.`)),
    benefits: {
      r3: 'it may be alive',
      r6: 'it lands exactly where wanted',
      r9: 'it may fill a cubic metre',
      r12: 'a description is enough',
    },
  }),
  power('Dimension Walk', 6, ['trained'], { text: 'Steps into another world or history, as the GM sees fit.' }),
  power('Duplicate', 6, ['trained'], {
    text: {
      r1: each(['a round', '2 rounds', '5 rounds'], doubled),
      r4: each(['3 rounds', '4 rounds', '7 rounds'], doubled),
    },
    benefits: { r8: 'it acts by itself, on the user’s energy', r12: 'there can be three' },
  }),
  power('Teleportation', 5, ['trained'], {
    text: {
      r1: each(['10 m', '100 m', '1 km'], jumps),
      r4: each(['1 km', '10 km', '100 km'], jumps),
      r8: each(['100 km', '1,000 km', 'the whole world'], jumps),
      r12: each(['the whole world', 'the galaxy', 'the universe'], jumps),
    },
    benefits: { r1: 'by degree, carries 10, 20 or 40 kg a rank' },
  }),
  power('Timeslip', 6, ['trained'], {
    text: { r1: slips('2 rounds'), r4: slips('a minute'), r8: slips('an hour'), r12: slips('a day') },
  }),
];
