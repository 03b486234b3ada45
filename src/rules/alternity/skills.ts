// The ordinary skills that the rules name, and the ability behind each. The list is unconfirmed.

import { z } from 'zod';
import { capital, fold, nameSchema } from '../../text/names.ts';

export const ABILITIES = ['strength', 'dexterity', 'constitution', 'intelligence', 'will', 'personality'] as const;
export type Ability = (typeof ABILITIES)[number];

export const HIGHEST_SCORE = 100;

export const skillSchema = z.object({
  name: nameSchema,
  score: z.int().min(1).max(HIGHEST_SCORE),
  broad: z.boolean().optional(),
});
export type Skill = z.infer<typeof skillSchema>;

/** Each broad skill, with those of its specialties that a rule reads. */
const BROAD_SKILLS: Record<Ability, Record<string, string[]>> = {
  strength: {
    'Armor Operation': [],
    Athletics: ['climb', 'throw'],
    'Heavy Weapons': [],
    'Melee Weapons': ['blade', 'bludgeon', 'powered'],
    'Unarmed Attack': [],
  },
  dexterity: {
    Acrobatics: ['dodge'],
    Manipulation: [],
    'Modern Ranged Weapons': ['pistol', 'rifle'],
    'Primitive Ranged Weapons': [],
    Stealth: [],
    'Vehicle Operation': [],
  },
  constitution: { Movement: [], Stamina: ['endurance'], Survival: [] },
  intelligence: {
    Business: [],
    'Computer Science': [],
    Demolitions: [],
    Knowledge: ['first aid'],
    Law: [],
    'Life Science': [],
    'Medical Science': ['treatment', 'surgery'],
    Navigation: [],
    'Physical Science': [],
    Security: [],
    'System Operation': [],
    Tactics: [],
    'Technical Science': [],
  },
  will: {
    Administration: [],
    'Animal Handling': [],
    Awareness: ['perception', 'intuition'],
    Creativity: [],
    Investigate: [],
    Resolve: ['mental', 'physical'],
    'Street Smart': [],
    Teach: [],
  },
  personality: { Culture: [], Deception: [], Entertainment: [], Interaction: [], Leadership: [] },
};

/** A skill as the rules know it, however it was spelt. */
export interface Standard {
  name: string;
  broad?: string;
  ability?: Ability;
}

function bare(name: string): string {
  return fold(name).replace(/[-_:()]/g, '');
}

export const STANDARD_SKILLS: Standard[] = [];
const SPELLINGS = new Map<string, Standard>();
for (const ability of ABILITIES) {
  for (const [broad, specialties] of Object.entries(BROAD_SKILLS[ability])) {
    const short = broad.replace(/ (Weapons|Attack)$/, '');
    for (const specialty of ['', ...specialties]) {
      const skill = { name: specialty ? `${broad}-${specialty}` : broad, broad, ability };
      STANDARD_SKILLS.push(skill);
      for (const spelling of [broad + specialty, short + specialty, specialty || broad])
        SPELLINGS.set(bare(spelling), skill);
    }
  }
}

export function standardOf(name: string): Standard {
  const { broad, ability } = SPELLINGS.get(bare(name.split(/[-–—:(]/)[0] ?? '')) ?? {};
  return SPELLINGS.get(bare(name)) ?? { name, broad, ability };
}

export function sameSkill(a: string, b: string): boolean {
  return bare(standardOf(a).name) === bare(standardOf(b).name);
}

/** `WIL`, `Will` and `Will feat` are all Will. */
export function abilityNamed(name: string): Ability | undefined {
  const word = bare(name).replace(/feat$/, '');
  return ABILITIES.find((ability) => word === ability || word === ability.slice(0, 3));
}

export function abilityName(ability: Ability): string {
  return capital(ability);
}
