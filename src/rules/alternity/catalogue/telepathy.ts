import { ON } from '#rules/alternity/bonuses';
import { HOUR, MINUTE } from '#rules/alternity/time';
import { type BonusSpec, BUSY, each, MANY, type Published, perRank, power } from '#rules/alternity/use';

const WARD: BonusSpec = { modifiers: { [ON.intrusions]: [1, 2, 3] } };
const TAKES_ROOT = 'An idea takes root for #, unless it would do instant or lasting harm.';

function guidedPerRank(rank: number): number {
  if (rank < 3) return MINUTE;
  return rank < 8 ? 10 * MINUTE : HOUR;
}

export const TELEPATHY: Published[] = [
  power('Contact', 3, ['extended'], {
    shielded: true,
    link: true,
    farReaching: true,
    targets: perRank((rank) => Math.max(1, rank - 2)),
    stepsPerTarget: 1,
    text: each('The minds can #.', 'trade single words', 'trade a short message every other phase', 'converse freely'),
    benefits: {
      r1: 'a familiar mind is −1 step, a hostile one +1 and a combative one +2',
      r6: 'the drift comes through in any language',
      r12: 'the two can change bodies',
    },
  }),
  power('Datalink', 4, ['trained', 'extended'], {
    range: [2, 4, 6],
    text: 'Runs a computer with the mind. Its defences are steps from the GM.',
  }),
  power('Empathic Projection', 3, ['visual'], {
    targets: MANY,
    stepsPerTarget: 1,
    ignores: { r6: 1, r9: 2, r12: 3 },
    lasts: perRank((rank) => 1 + Math.floor(rank / 2)),
    free: perRank((rank) => (rank < 3 ? undefined : Math.floor(rank / 2))),
    target: { modifiers: { [ON.attitude]: [1, 2, 3] } },
    mishap: { target: { modifiers: { [ON.attitude]: -2 } } },
    text: 'Attitude shifts along combative, hostile, neutral, friendly, charmed, fanatic. use: says where it starts.',
    uses: {
      neutral: {},
      hostile: { steps: 2 },
      combative: { steps: 3 },
      friendly: { steps: 1 },
      charmed: { steps: 2 },
      fanatic: { steps: 3 },
    },
  }),
  power('Guidance', 4, ['trained', 'extended'], {
    user: { score: [12, 16, 20] },
    free: perRank((rank) => rank * guidedPerRank(rank)),
    text: 'It needs Fraal schooling. Roll the helper with /check: a task gains 1, 2 or 3 steps by degree, and loses 1 on a Failure or 2 on a Critical Failure.',
    uses: { help: {}, harm: { steps: 3 }, rescue: { steps: -3 } },
    benefits: { r4: 'the helper lends the broad skill', r6: 'or its first rank' },
  }),
  power('Illusion', 3, ['extended', 'visual'], {
    shielded: true,
    range: perRank((rank) => [5 * rank]),
    targets: MANY,
    stepsPerTarget: 1,
    user: { modifiers: BUSY },
    target: { modifiers: { 'Awareness-intuition': [1, 2, 3] } },
    text: 'The targets see or hear what is not there, until Awareness-intuition tells them better.',
    benefits: { r5: 'one watcher for each rank can be made to overlook the user', r9: 'a Suggest can ride on it' },
  }),
  power('Mind Blast', 4, ['trained', 'visual'], {
    shielded: true,
    range: [10, 20, 40],
    targets: { r1: 1, r12: 2 },
    type: 'mind',
    damage: { r1: 'd4+1s/d4+2s/d6+2s', r5: 'd4+2s/d6+2s/d8+2s', r9: '2d4+2s/2d6+2s/2d8+2s' },
    text: 'No ordinary armour helps.',
  }),
  power('Mind Shield', 2, [], {
    complete: true,
    targets: { r1: 0, r8: MANY },
    range: [10],
    willing: true,
    uses: {
      shield: {
        standsHours: 'd4+4',
        costPerTarget: 1,
        user: WARD,
        target: WARD,
        text: 'It falls to the first power that gets through.',
      },
      parry: { from: 4, parries: true, text: 'One intruding power fails, at the price of the next action.' },
    },
    benefits: { r12: 'can parry for those covered, or for 1 more point send an attack back against its maker’s Will' },
  }),
  power('Mind Wipe', 5, ['trained', 'visual'], {
    shielded: true,
    range: [2, 5, 10],
    text: perRank((rank) => each(`Up to ${rank} min of memory is gone, and is recalled only at +#.`, 1, 2, 3)),
    benefits: {
      r1: 'it reaches as far back as Postcognition',
      r6: 'can write a false memory',
      r12: 'can take 1, 2 or 3 ranks of a skill, by degree',
    },
  }),
  power('Psychic Armor', 2, [], {
    complete: true,
    targets: 0,
    standsHours: 'd4+4',
    text: 'It spends itself: 1 stops a point of mental damage, 2 a fatigue from Tire, and 4 a shift of attitude.',
    user: {
      rates: { mind: 1, tiring: 2, attitude: 4 },
      pool: {
        r1: ['d6', 'd6+2', 'd8+2'],
        r4: ['d6+2', 'd8+2', 'd8+4'],
        r8: ['d8+2', 'd8+4', 'd12+4'],
        r12: ['d8+4', 'd12+4', 'd12+6'],
      },
    },
  }),
  power('Psychic Projection', 5, [], {
    text: 'The mind roams unseen, through walls, at twice Intelligence plus Will. The body lies helpless until a second check brings it back.',
    benefits: { r12: 'can ride in another: by degree only a sleeping or willing one, partly, or wholly' },
  }),
  power('Subdual', 3, ['trained', 'visual'], {
    complete: true,
    targets: { r1: 1, r4: 2, r8: 4, r12: 8 },
    lasts: 'scene',
    target: { modifiers: { [ON.attacks]: [1, 3, 3], [ON.actionChecks]: [1, 3, 3] } },
    condition: { name: 'pacified', from: 3, scene: true },
    text: ['The will to fight ebbs.', 'The will to fight ebbs.', 'The pacified cannot attack anything that lives.'],
  }),
  power('Suggest', 3, ['visual'], {
    shielded: true,
    text: each(TAKES_ROOT, 'an hour', '2 hours', '3 hours'),
    benefits: {
      r1: 'against the target’s nature it is +3 steps or more',
      r6: 'it can await a cue for an hour, a day or a month, by degree',
    },
  }),
  power('Thought Worm', 4, ['trained', 'extended', 'visual'], {
    target: { modifiers: { Intelligence: [1, 2, 3] } },
    text: 'Borrows an Intelligence skill at the target’s score, which the GM tells. If they resist, each use takes a new check, and a Critical Failure frees them.',
    uses: { sight: { range: [30] }, contact: { visual: false } },
    benefits: {
      r3: 'three skills',
      r6: 'or a power, at twice its cost',
      r9: 'or at its usual cost',
      r12: 'or Will or Personality skills',
    },
  }),
  power('Tire', 3, ['visual'], {
    shielded: true,
    range: { r1: [10, 20, 30], r4: [15, 30, 50], r12: [20, 40, 60] },
    damage: { r1: '1f/2f/3f', r8: '2f/3f/4f' },
    lasts: 24 * HOUR,
    user: { pool: { r9: ['2', '3', '4'] }, rates: { fatigue: 1 } },
    text: 'Strength drains from the target.',
  }),
  power('Undo', 3, [], {
    wait: 24 * HOUR,
    text: 'An Illusion, a Mind Wipe or a Suggest of a lower degree is lifted. The steps are its maker’s rank less the user’s.',
  }),
];
