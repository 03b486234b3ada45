import type { Sheet } from './sheet.ts';
import { type Skill, standardOf } from './skills.ts';

/** The sheet stores these ranks in separate fields, outside its `skills` list. */
export const WILL_SKILLS = {
  resolveMental: 'Resolve-mental',
  resolvePhysical: 'Resolve-physical',
  perception: 'Awareness-perception',
  intuition: 'Awareness-intuition',
} as const;
export const WILL_FIELDS = ['resolveMental', 'resolvePhysical', 'perception', 'intuition'] as const;

/** Adds those of the broad skills that are not listed yet. */
export function withBroadSkills(skills: readonly Skill[], names: readonly string[]): Skill[] {
  const listed = new Set(skills.map(({ name }) => standardOf(name).name));
  return [...skills, ...[...new Set(names)].flatMap((name) => (listed.has(name) ? [] : { name, broad: true }))];
}

/** The sheet's own skills, and the broad skill of each ranked specialty. */
export function writtenSkills(sheet: Sheet): Skill[] {
  const ranked = WILL_FIELDS.flatMap((field) =>
    sheet[field] > 0 ? { name: WILL_SKILLS[field], rank: sheet[field] } : [],
  );
  const own: Skill[] = [...sheet.skills, ...ranked];
  return withBroadSkills(
    own,
    own.flatMap(({ name, rank, ability }) => (rank && !ability && standardOf(name).broad) || []),
  );
}
