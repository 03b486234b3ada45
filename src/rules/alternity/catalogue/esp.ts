import { ON } from '#rules/alternity/bonuses';
import { MINUTE } from '#rules/alternity/time';
import { each, type Published, power, type Triple, type Use } from '#rules/alternity/use';

const GLIMPSE: Pick<Use, 'free' | 'upkeep'> = { free: [1, 2, 3], upkeep: 1 };
const FORESEEN = each('# of what is coming.', 'Hazy images', 'Glimpses', 'A brief scene');

function hunted(...metres: Triple<number>): Triple<string> {
  const line = (degree: 0 | 1 | 2): string =>
    `Learns, to ${metres[degree]} m, a place where the quarry will be within a day, and spots it there at −${degree + 1}.`;
  return [line(0), line(1), line(2)];
}

function read(ordinary: string, good: string, amazing: string): Triple<string> {
  return [
    `Overhears fragments of thought, for ${ordinary}.`,
    `Follows a train of thought, for ${good}.`,
    `Hears every surface thought and one telling fact, for ${amazing}.`,
  ];
}

export const ESP: Published[] = [
  power('Battle Mind', 4, ['trained', 'extended'], {
    complete: true,
    user: {
      modifiers: { [ON.actionChecks]: [-1, -2, -3] },
      lastResorts: { r8: ['defence'], r12: ['defence', 'attack'] },
    },
    text: 'The user reads the fight a moment ahead.',
    benefits: {
      r4: 'rolled just before an action check it counts for that one, at the price of an action unless it is Amazing',
    },
  }),
  power('Clairaudience', 2, [], { ...GLIMPSE, text: 'Listens from one far point, which cannot be moved.' }),
  power('Clairsentience', 2, ['extended'], {
    farReaching: true,
    text: each('Watches or listens from afar, #.', 'facing one way', 'and can look around', 'all around and in depth'),
    benefits: {
      r1: 'a familiar place is −1 step',
      r4: 'sight and hearing together',
      r6: 'a fresh check shifts the viewpoint',
      r8: 'traces of psionics show',
      r12: 'Empathy, Postcognition and Psychometry work there, at +2 steps',
    },
  }),
  power('Clairvoyance', 2, [], { ...GLIMPSE, text: 'Watches from one far point, which cannot be moved.' }),
  power('Dream Hunt', 3, ['trained'], {
    text: { r1: hunted(1000, 500, 100), r6: hunted(500, 100, 50), r12: hunted(100, 50, 10) },
    benefits: {
      r1: 'steps are −2 for a familiar quarry, −1 for familiar ground, +1 from a description and +2 for a stranger',
      r3: 'learns when, to 3 hours',
      r9: 'or to 30 minutes',
    },
  }),
  power('Empathy', 1, ['visual'], {
    shielded: true,
    subtle: true,
    lasts: 'scene',
    user: { modifiers: { [ON.social]: [-1, -2, -3] }, againstTarget: true },
    text: 'The GM tells the target’s mood.',
    benefits: {
      r4: 'how two people feel about each other',
      r6: 'their health, with the same bonus to treat them',
      r8: 'or three people',
      r9: 'one bonded person, up to a mile a rank away',
      r12: 'or four people',
    },
  }),
  power('Mind Reading', 3, ['visual'], {
    shielded: true,
    text: {
      r1: read('a phase', '2 phases', '3 phases'),
      r3: read('2 phases', '3 phases', '4 phases'),
      r9: read('a round', '2 rounds', '3 rounds'),
      r12: read('a minute', '2 minutes', '3 minutes'),
    },
    benefits: { r6: 'can probe for a single fact' },
  }),
  power('Navcognition', 3, ['trained'], {
    text: 'Finds the way without Navigation.',
    uses: { surface: {}, system: { extraCost: { r1: 1, r5: 0 } }, drivespace: { extraCost: { r1: 2, r5: 1, r9: 0 } } },
    benefits: {
      r4: 'by degree, a trip is 10, 25 or 50% shorter, or a jump 5, 10 or 20 light-years longer',
      r6: 'up to 4 steps of hazard to the pilot fall away',
      r12: 'can follow another traveller',
    },
  }),
  power('Postcognition', 3, [], {
    text: each('# this place’s past.', 'Feels the mood of', 'Catches glimpses of', 'Witnesses a brief scene from'),
    benefits: {
      r1: 'each rank looks back a day',
      r3: 'or a week',
      r6: 'or a month',
      r9: 'or a year',
      r12: 'or ten years',
    },
  }),
  power('Precognition', 4, [], {
    cost: 2,
    uses: {
      flash: { steps: 3, costFactor: 2, text: FORESEEN },
      edge: {
        trained: true,
        cost: 1,
        steps: { r6: -1 },
        user: { lastResorts: [['defence', 'any', 'any']] },
        text: [
          'A Last Resort point, for defence.',
          'A Last Resort point, for any check of the user’s.',
          'A Last Resort point, for any check that the user could sway.',
        ],
      },
    },
    benefits: {
      r1: 'a flash sees an hour or a day ahead for each rank, and the GM then bars it for 2d6 days; a second edge in a night first takes Resolve-mental at +3 steps, where a Failure drains every point and a Critical Failure knocks out for Will hours',
      r3: 'or at +2',
      r6: 'or +1',
      r9: 'or 0',
    },
  }),
  power('Psychometry', 3, [], {
    text: each('The object in hand gives up #.', 'feelings', 'images', 'a brief scene, lived as its owner'),
    benefits: {
      r1: 'it must have been cherished',
      r4: 'or in regular use',
      r8: 'or often used',
      r12: 'or used for one hour',
    },
  }),
  power('Sensitivity', 2, [], {
    cost: 2,
    free: MINUTE,
    upkeep: MINUTE,
    text: each('Knows who within 20 m is using psionics#.', '', ', and of what discipline', ', and the very power'),
  }),
];
