import { BUSY, type ByRank, each, MANY, type Published, perRank, power, type Triple } from '#rules/alternity/use';

const [LIGHT, MEDIUM, HEAVY] = ['d4s/d4+2s/d4w', 'd4+2s/d6+2s/d4+2w', 'd6+2s/d4+2w/d6+2w'];
const HURLED = { r1: LIGHT, r5: 'd4w/d4+1w/d6w', r9: 'd4+1w/d6w/d4m' };
const SHIELD: ByRank<Triple<string>> = { r1: ['1/1/0', '2/2/0', '3/3/0'], r4: ['2/2/0', '3/3/0', '4/4/0'] };
const FLIES = 'Flies as fast as #, and falls if it ends in the air.';

export const TELEKINESIS: Published[] = [
  power('Cryokinetics', 3, ['trained'], {
    range: [6, 12, 24],
    targets: MANY,
    uses: {
      attack: { type: 'En', damage: { r1: LIGHT, r5: MEDIUM, r9: HEAVY }, text: 'The cold fills a space 2 m across.' },
      encase: {
        from: 6,
        text: 'The target must be wet, and a soaked one is −2 steps. Only a Strength feat breaks the ice.',
        condition: { name: each('encased (Strength feat at +#)', 1, 2, 3) },
      },
      suspend: {
        from: 9,
        text: 'The target’s life slows almost to a stop.',
        condition: { name: 'suspended animation' },
      },
    },
  }),
  power('Electrokinetics', 3, ['trained'], {
    range: [4, 8, 16],
    type: 'En',
    damage: { r1: 'd4+2s/d6+2s/d4w', r5: 'd6+2s/d4w/d4+2w', r9: 'd4+2w/d6+2w/d8+2w' },
    text: 'A charge arcs from the user.',
    benefits: {
      r3: 'with no target, erases data',
      r6: 'misleads sensors',
      r9: 'springs electronic locks',
      r12: 'jams signals for 20 m, and 20 more for each further point',
    },
  }),
  power('Kinetic Blow', 3, ['trained'], {
    range: [4, 8, 16],
    type: 'LI',
    damage: { r1: LIGHT, r4: MEDIUM, r12: HEAVY },
    condition: { r8: { name: 'prone', from: 2, feat: 'strength', scene: true } },
    text: 'An unseen fist lands.',
  }),
  power('Kinetic Shield', 2, ['trained', 'extended'], {
    complete: true,
    targets: { r1: 0, r8: 1 },
    range: [2],
    willing: true,
    user: { armour: SHIELD, modifiers: BUSY },
    target: { armour: SHIELD },
    text: 'It turns blows and bullets, and no energy.',
    benefits: { r12: 'the GM may let an Amazing shield throw a physical hit back' },
  }),
  power('Levitation', 2, ['extended'], {
    user: { modifiers: { r1: BUSY, r12: undefined } },
    text: {
      r1: each(FLIES, 'a quarter of a walk', 'half a walk', 'a walk'),
      r4: each(FLIES, 'half a walk', 'a walk', 'a run'),
    },
    benefits: { r8: 'carries 10 kg a rank' },
  }),
  power('Photokinetics', 1, [], {
    targets: MANY,
    uses: {
      light: { text: each('Brightens or darkens a spot # m wide, until the next round ends.', 2, 4, 6) },
      blind: { from: 6, condition: { name: 'blind', phases: 'd4/d4+1/d6+1' }, text: 'A flash dazzles those who look.' },
    },
    benefits: {
      r3: 'makes images as small as toys',
      r9: 'or filling a cube of 2 m a rank',
      r12: 'by degree, +2, +3 or +4 steps to see through them',
    },
  }),
  power('Psychokinetics', 3, ['extended'], {
    range: [10, 20, 50],
    uses: {
      move: { text: perRank((rank) => each('Moves up to # kg.', 10 * rank, 20 * rank, 40 * rank)) },
      attack: { runs: false, type: 'LI', damage: HURLED, text: 'Something is hurled.' },
    },
    benefits: { r4: 'things move at a walk', r8: 'or at a run', r12: 'or with a fine touch' },
  }),
  power('Pyrokinetics', 4, ['trained'], {
    range: [6, 12, 24],
    targets: { r1: 1, r12: MANY },
    type: 'En',
    damage: { r1: LIGHT, r4: MEDIUM, r8: HEAVY },
    text: 'What can burn may catch fire.',
    benefits: { r12: 'can fill a circle of 4 m' },
  }),
  power('Sheya’s Clutch', 5, ['trained'], {
    range: [40],
    text: 'For aliens only. It squeezes the organs of target and user both, and only psionic armour helps. The GM deals the /damage.',
    benefits: { r5: 'it grips harder', r9: 'and harder still' },
  }),
];
