import { ON } from '#rules/alternity/bonuses';
import { each, type Published, perRank, power, type RankedUse, type Triple } from '#rules/alternity/use';

const DOUBLED = 'A second self appears for #.';
const JUMPS = 'Jumps anywhere within #.';

/** Apportation's load in kilograms, for an Ordinary, a Good and an Amazing success. */
function loadsAt(rank: number): Triple<number> {
  if (rank < 4) return [rank, 2 * rank, 5 * rank];
  if (rank < 8) return [2 * rank, 5 * rank, 10 * rank];
  return rank < 12 ? [5 * rank, 10 * rank, 20 * rank] : [10 * rank, 20 * rank, 40 * rank];
}

function paced(sign: number): RankedUse['target'] {
  const score = { [ON.actionScore]: [sign, 2 * sign, 3 * sign] } as const;
  const r6 = { ...score, [ON.actionCount]: sign };
  return { modifiers: { r1: score, r6, r12: { ...score, [ON.actionCount]: 2 * sign } } };
}

function slips(amazing: string): Triple<string> {
  return each('Disappears, to come back in #.', 'a phase', 'a round', amazing);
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
    text: perRank((rank) => each('A thing once seen, of up to # kg, comes or goes.', ...loadsAt(rank))),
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
      r1: each(DOUBLED, 'a round', '2 rounds', '5 rounds'),
      r4: each(DOUBLED, '3 rounds', '4 rounds', '7 rounds'),
    },
    benefits: { r8: 'it acts by itself, on the user’s energy', r12: 'there can be three' },
  }),
  power('Teleportation', 5, ['trained'], {
    text: {
      r1: each(JUMPS, '10 m', '100 m', '1 km'),
      r4: each(JUMPS, '1 km', '10 km', '100 km'),
      r8: each(JUMPS, '100 km', '1,000 km', 'the whole world'),
      r12: each(JUMPS, 'the whole world', 'the galaxy', 'the universe'),
    },
    benefits: { r1: 'by degree, carries 10, 20 or 40 kg a rank' },
  }),
  power('Timeslip', 6, ['trained'], {
    text: { r1: slips('2 rounds'), r4: slips('a minute'), r8: slips('an hour'), r12: slips('a day') },
  }),
];
