// Recognises the names of non-psionic skills and abilities, in any spelling.

import { z } from 'zod';
import { capital, clip, fold, NAME_LIMIT, nameSchema } from '#text';
import { ALSO_CALLED, BOOK_SKILLS } from './book-skills.ts';

export const ABILITIES = ['strength', 'dexterity', 'constitution', 'intelligence', 'will', 'personality'] as const;
export type Ability = (typeof ABILITIES)[number];
export const ABILITY_NAMES = ABILITIES.map((ability) => ({ name: capital(ability) }));

export const HIGHEST_SCORE = 100;

export const HIGHEST_RANK = 12;
export const HIGHEST_COST = 20;

/** A skill has a fixed `score`, or a `rank` that adds to its ability. A broad skill needs neither. */
export const skillSchema = z.object({
  name: nameSchema,
  score: z.int().min(1).max(HIGHEST_SCORE).optional(),
  rank: z.int().min(1).max(HIGHEST_RANK).optional(),
  broad: z.boolean().optional(),
  /** `price` and `ability` are set only if the book lacks the skill or gives it a different ability. */
  price: z.int().min(1).max(HIGHEST_COST).optional(),
  ability: z.enum(ABILITIES).optional(),
  /** The name that the user typed, if it differs. For example, typing `shotgun` gives the rifle skill its rank. */
  rankFrom: nameSchema.optional(),
});
export type Skill = z.infer<typeof skillSchema>;

/** A skill as the book lists it. For a broad skill, `broad` is the skill's own name. */
export type Standard = { name: string; broad?: string; ability?: Ability; price?: number; trained?: boolean };

/** Two keys for looking a name up. The first ignores spacing, and the second ignores word order and plurals. */
function keysOf(name: string): [joined: string, sorted: string] {
  const words = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replaceAll('armour', 'armor')
    .replaceAll('defence', 'defense')
    .match(/[\p{L}\d]+/gu) ?? [name];
  const singulars = words.map((word) => word.replace(/s$/, ''));
  return [words.join(''), singulars.sort().join(' ')];
}

export const STANDARD_SKILLS: Standard[] = [];
export const SKILL_SPELLINGS: [spelling: string, name: string][] = [];
const SPELLINGS = new Map<string, Standard>();
/** Players may invent specialties of these broad skills. Each value holds the rules for an invented specialty. */
const ANY = new Map<string, Pick<Standard, 'price' | 'trained'>>();

function parseEntry(entry: string): { name: string; price: number; trained: boolean } {
  const [, name = '', price, trained] = /^(.+) (\d)(T)?$/.exec(entry) ?? [];
  return { name, price: Number(price), trained: trained !== undefined };
}

/** Finds the words unique to this specialty. Books use them as short names, as in `Vehicle Operation-land`. */
function wordsOnlyIn(name: string, specialties: readonly { name: string }[]): string[] {
  const taken = specialties.flatMap((other) => (other.name === name ? [] : other.name.split(' ')));
  return name.split(' ').filter((word) => !taken.includes(word));
}

function register(skill: Standard, spellings: readonly string[], short: readonly string[] = []): void {
  STANDARD_SKILLS.push(skill);
  SKILL_SPELLINGS.push(...spellings.map((spelling): [string, string] => [spelling, skill.name]));
  for (const key of [skill.name, ...[...spellings, ...short].flatMap(keysOf)])
    if (!SPELLINGS.has(key)) SPELLINGS.set(key, skill);
}

for (const ability of ABILITIES) {
  for (const line of BOOK_SKILLS[ability]) {
    const [head = '', ...entries] = line.split(/[:,] /);
    const { name: broad, price } = parseEntry(head);
    const broadNames = [broad, ...(ALSO_CALLED[broad] ?? [])];
    register({ name: broad, broad, ability, price }, broadNames);
    const specialties = entries.map(parseEntry);
    for (const { name, ...terms } of specialties) {
      const spellings = [name, ...(ALSO_CALLED[name] ?? [])].flatMap((own) => [
        own,
        ...broadNames.flatMap((one) => [`${one} ${own}`, `${own} ${one}`]),
      ]);
      if (name === 'any') ANY.set(broad, terms);
      else {
        const short = wordsOnlyIn(name, specialties).flatMap((word) => broadNames.map((one) => `${one} ${word}`));
        register({ name: `${broad}-${name}`, broad, ability, ...terms }, spellings, short);
      }
    }
  }
}

export function listedSkill(name: string): Standard | undefined {
  if (SPELLINGS.has(name)) return SPELLINGS.get(name);
  const [joined, sorted] = keysOf(name);
  return SPELLINGS.get(joined) ?? SPELLINGS.get(sorted);
}

/** Looks a skill up, and accepts names that the book lacks. For example, `Law-tax` becomes a new specialty of Law. */
export function standardOf(name: string): Standard {
  const listed = listedSkill(name);
  if (listed) return listed;
  const [, stem = '', field] = /^(.+?)\s*\((.+)\)$/.exec(name) ?? [];
  const specialty = field ? listedSkill(stem) : undefined;
  if (specialty && !isBroad(specialty)) return { ...specialty, name: clip(`${specialty.name} (${field})`, NAME_LIMIT) };
  const [, head = '', rest = ''] = /^(.+?)\s*[-–—:(]\s*(.+?)\)?$/.exec(name) ?? [];
  const { name: parent, broad, ability } = listedSkill(head) ?? {};
  if (!broad) return { name };
  return { name: clip(parent === broad ? `${broad}-${rest}` : name, NAME_LIMIT), broad, ability, ...ANY.get(broad) };
}

export function isBroad({ name, broad }: Standard): boolean {
  return name === broad;
}

export function sameSkill(a: string, b: string): boolean {
  if (a === b) return true;
  const [one, other] = [standardOf(a), standardOf(b)];
  return one === other || (one.broad === other.broad && keysOf(one.name)[0] === keysOf(other.name)[0]);
}

/** `WIL`, `Will` and `Will feat` are all Will. */
export function abilityNamed(name: string): Ability | undefined {
  const word = fold(name)
    .replace(/[-_:()]/g, '')
    .replace(/feat$/, '');
  return ABILITIES.find((ability) => word === ability || word === ability.slice(0, 3));
}

/** A skill that the book lacks stands for itself. */
export function broadSkillOf(skill: string): string {
  return standardOf(skill).broad ?? skill;
}
