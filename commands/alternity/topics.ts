import type { Topic } from '../../src/table/system.ts';

const TEXTS: Record<string, string[]> = {
  Checks: [
    'Roll a d20 with a situation die, and come in low. Up to your score is Ordinary, up to half Good, up to a quarter Amazing. A 20 on the d20 is a Critical Failure; a 1 saves a failure below step +5.',
    'Steps 1 to 4 add a d4, d6, d8 or d12, and each further step a d20. Negative steps subtract the same dice, down to one d20.',
    'A specialty scores ability + rank. A broad skill, or a specialty tried through it, scores the ability at +1 step. A mindwalker’s focus is −1 step.',
  ],
  Energy: [
    'A mindwalker’s pool is their Will and a talent’s half of it. A Fraal mindwalker has half as much again, and a Fraal talent the whole of Will.',
    'Every attempt costs: 1 for a specialty, 2 through a broad skill, 3 on a Critical Failure. With no points you cannot try. An overdraft is paid in fatigue, and the power still works.',
  ],
  Targets: [
    'An unwilling target adds steps by Will: −2 up to 4, −1 at 5, none at 7, +1 at 11, and one more for every 2 points up to +5. Resolve-mental adds one at ranks 4, 8 and 12. willing:true waives these.',
    '/resist rolls Resolve-mental. It throws off a Contact, at +1, +2 or +3 steps for an Ordinary, Good or Amazing one.',
  ],
  Sight: [
    'A power with visual range needs a clear view. Where that is in doubt, sight: rolls an Awareness check first. If it fails, the power is not tried and costs nothing.',
  ],
  Duration: [
    'An extended power starts in the next phase, and is free until the end of the next round. Then each round costs 1 PP, once you have agreed with Keep up or /maintain. Unpaid, it ends.',
    'A title stretches each point: rookie 3 rounds, seasoned 10 rounds, veteran 10 minutes, exemplar an hour, legend 5 hours. Some powers have free time and upkeep of their own.',
    'Upkeep is never paid in fatigue, nor below the floor that you set with /maintain floor:.',
  ],
  Recovery: [
    'Each hour without psionics brings a Resolve-mental check: +1, +2 or +3 PP by degree, nothing on a Failure, and −1 on a Critical Failure (1 fatigue if the pool is empty).',
    'Eight unbroken hours of rest restore every point. An attempt, or time not resting, breaks the rest.',
  ],
  Fatigue: [
    'Each point adds a step to every check. At half your Constitution you roll Resolve-physical: failure knocks you out, and success puts that off for 1, 2 or 3 rounds.',
    'Each hour of rest brings a Resolve-physical check that removes 1, 2 or 3 points. You wake as soon as one comes back.',
  ],
  'Last Resort': [
    'After a check, one point moves it up a degree, and the cost follows the new result. You can hold 1 point at Personality 8, 2 at 11, 3 at 13 and 4 at 15.',
  ],
  'Special powers': [
    'Mind Shield lasts d4+4 hours, free. It adds 1, 2 or 3 steps to Contact, Empathy, Illusion, Mind Blast, Mind Reading, Suggest and Tire, and ends when one of them succeeds.',
    'Tire gives its target 1, 2 or 3 fatigue. Heal and Rejuvenate allow one try an hour. Illusion, Kinetic Shield and Levitation each add a step to your other powers while they run.',
    'Precognition is at +3 steps and costs double. Clairaudience, Clairvoyance, Morph, Sensitivity and Control Metabolism have free time or upkeep of their own, which the card shows.',
  ],
  Learning: [
    'The broad skill comes first. Rank 1 of a specialty costs its price, and each later rank the price plus the rank that you hold, up to 12. A talent pays 1 more each time.',
    '/power list catalogue:true shows the prices.',
  ],
};

export function topics(): Topic[] {
  return Object.entries(TEXTS).map(([name, lines]) => ({ name, lines }));
}
