import { ON } from '#rules/alternity/bonuses';
import { HOUR, MINUTE } from '#rules/alternity/time';
import { each, type Published, power, type RankedUse } from '#rules/alternity/use';

const HEAVY_SKIN = { r1: 'd6/d6/d4', r3: 'd8/d6/d4+1', r6: 'd8/d6+1/d6', r12: '2d4/2d4/d8' };
const LIGHT_SKIN = { r1: 'd6-1/d6-1/d4-1', r3: 'd8-1/d6-1/d4', r6: 'd8-1/d6/d6-1', r12: '2d4-1/2d4-1/d8-1' };
const HARD_BLOWS = { [ON.unarmedDamage]: [1, 2, 3] } as const;
const DISEASE_EASES = each('A disease #.', 'is no better', 'eases by one grade', 'eases by two grades');
const SURVIVES = 'Can play dead, or survive what a # would.';

function grown(name: string, damage: string): RankedUse['user'] {
  const weapon = { name, damage, type: 'LI', skill: 'Melee-powered' } as const;
  return { weapon, weaponSteps: [-1, -2, -3], weaponBonus: { r3: 1, r6: 2, r12: 3 }, firepower: { r9: 'good' } };
}

export const BIOKINESIS: Published[] = [
  power('Bio-armor', 3, [], {
    complete: true,
    targets: 0,
    stands: [10 * MINUTE, HOUR, 6 * HOUR],
    text: 'The skin hardens against all but mental harm.',
    uses: {
      heavy: { user: { armour: HEAVY_SKIN, toughness: { r9: 'good' }, penalty: 1 } },
      light: { user: { armour: LIGHT_SKIN, toughness: { r9: 'good' } } },
    },
  }),
  power('Bioweapon', 3, ['extended'], {
    complete: true,
    text: 'A weapon grows from the hand. /attack uses it.',
    uses: {
      staff: { user: grown('Bioweapon staff', 'd8s/d8+2s/d12+2s') },
      sword: { user: grown('Bioweapon sword', 'd6w/d6+2w/d6m') },
    },
  }),
  power('Clamber', 2, ['extended'], {
    user: { modifiers: { 'Athletics-climb': [-1, -2, -3] } },
    text: {
      r1: 'Can cross a ceiling in one dash, for a walk’s distance.',
      r4: 'Can cross a ceiling in one dash. Distances are doubled.',
      r8: 'Can cross a ceiling in one dash. Distances are tripled.',
      r12: 'Can cross a ceiling in one dash. Distances are four times as long.',
    },
  }),
  power('Control Metabolism', 2, ['extended'], {
    uses: {
      endure: { upkeep: HOUR, text: each(SURVIVES, 'vacuum suit', 'soft e-suit', 'hard e-suit') },
      adrenaline: { user: { modifiers: { [ON.actionScore]: [1, 2, 3] } }, text: 'The pulse races.' },
      endorphins: { user: { modifiers: { Stamina: [-1, -2, -3] } }, text: 'Pain recedes.' },
      'endure more': { upkeep: HOUR, extraCost: 1, text: each(SURVIVES, 'soft e-suit', 'hard e-suit', 'hard e-suit') },
    },
  }),
  power('Heal', 4, ['trained'], {
    wait: { r1: HOUR, r12: 10 * MINUTE },
    targets: { r1: 0, r8: 1 },
    willing: true,
    orSelf: true,
    text: { r1: 'Flesh knits.', r8: 'Flesh knits, at a touch.' },
    uses: {
      wounds: { restore: { r1: '1w/2w/3w', r6: '2w/3w/4w', r8: '3w/4w/6w' } },
      mortal: { from: 6, restore: { r6: '2w/1m/2m', r8: '1m/2m/3m' } },
      disease: { text: each('A disease eases by #.', 'one grade', 'two grades', 'three grades') },
      poison: { from: 4, text: each('The check against a poison is at −# steps.', 2, 3, 4) },
      double: { from: 12, restore: '2m/4m/6m', costPerPoint: 1, fatigue: 1 },
    },
  }),
  power('Morph', 4, ['trained'], {
    free: [1, 2, 3],
    upkeep: 1,
    text: 'The body takes a full round to reshape itself.',
    benefits: {
      r5: 'another face (+2 steps to know it), 0.5 m of reach, or a 30 cm gap',
      r7: '1 m of reach, or 1 stun off blunt and secondary damage',
      r9: 'half damage from a fall, or half the bulk',
      r12: 'someone’s very likeness (+4 steps), or 2 stun off',
    },
  }),
  power('Rejuvenate', 3, [], {
    wait: HOUR,
    targets: { r1: 0, r6: 1, r12: 2 },
    willing: true,
    orSelf: true,
    vigour: { r1: [2, 4, 6], r3: [4, 6, 8] },
    text: { r1: 'Weariness lifts.', r6: 'Weariness lifts, at a touch.' },
    uses: {
      fatigue: { fatigueFirst: 4 },
      stun: { fatigueFirst: 0 },
      disease: { from: 3, vigour: undefined, text: DISEASE_EASES },
      '1 fatigue': { fatigueFirst: 1 },
      '2 fatigue': { fatigueFirst: 2 },
      '3 fatigue': { from: 3, fatigueFirst: 3 },
    },
  }),
  power('Shatter', 3, [], {
    lasts: 2,
    text: 'Only claws or horns gain from it.',
    user: { modifiers: { r1: HARD_BLOWS, r6: { ...HARD_BLOWS, [ON.unarmedFirepower]: 1 } } },
    benefits: {
      r1: 'after an Amazing hit, Ordinary armour takes the worse of two rolls for the rest of the round',
      r8: 'so after a Good hit, and for Good armour',
      r12: 'an Amazing hit takes a grade off the armour’s toughness',
    },
  }),
  power('Transfer Damage', 2, [], {
    willing: true,
    transfer: 'from user',
    mishap: { damage: '1w' },
    text: 'A touch draws the patient’s hurt into the user.',
    uses: {
      wounds: { restore: '1w/2w/3w' },
      mortal: { restore: '1w/2w/1m' },
      disease: {
        text: [
          'One grade of a disease passes to the user.',
          'Two grades of a disease pass to the user.',
          'The whole of a disease passes to the user.',
        ],
      },
    },
  }),
  power('Transfer Vitality', 2, [], {
    complete: true,
    lasts: 2,
    targets: { r1: 1, r9: 2 },
    ally: { r9: true },
    transfer: 'to user',
    target: { modifiers: { Stamina: [1, 2, 3] } },
    mishap: { user: { modifiers: { Constitution: 1 } } },
    text: 'It needs a touch, and a creature no smaller than the user.',
    uses: {
      stamina: { user: { modifiers: { Stamina: [-1, -2, -3] } } },
      wounds: { from: 6, restore: { r6: '0w/2w/3w', r12: '1w/2w/4w' } },
      mortal: { from: 12, restore: '1w/1m/2m' },
    },
    benefits: { r9: 'an ally at hand, named as the second target, gains in the user’s place' },
  }),
  power('Visual Enhancement', 3, ['extended'], {
    user: { modifiers: { 'Awareness-perception': [-1, -2, -3] } },
    text: 'Sees by the faintest light. The bonus is for sight alone.',
    uses: {
      dark: {},
      heat: { from: 3, text: 'Sees by the faintest light, and sees heat.' },
      telescopic: { from: 6, user: { modifiers: { 'Awareness-perception': [-1, -2, -3], [ON.range]: -1 } } },
      ultraviolet: { from: 8, text: 'Sees by the faintest light, and sees ultraviolet and radio.' },
    },
    benefits: { r12: 'an action switches between modes' },
  }),
];
