// Works out a sheet's benefits from its species, its profession, its ranks and its player's picks.

import type { Term } from '#rules/working';
import { fold, lookUp, type Named, named, Refusal, sameWord } from '#text';
import { BENEFITS, type Benefit, type Kind, type Pickable } from './benefit-table.ts';
import type { Power } from './disciplines.ts';
import type { Edition } from './edition.ts';
import { nameOf, type Sheet, writtenSkills } from './sheet.ts';
import { abilityNamed, isBroad, listedSkill, STANDARD_SKILLS, type Standard, sameSkill, standardOf } from './skills.ts';

/** `label` names the source on a card, and `times` is how many of the row's ranks are reached. */
type InForce = Benefit & { label: string; times: number };
/** Some benefits are for a skill, a power or an ability that the player picks. The sheet keeps it in this field. */
export type PickField = 'speciesPick' | 'professionPick';

/** The table uses short names, and a check has the full one, such as `Acrobatics-dodge`. */
const SHORT_NAMES = BENEFITS.flatMap(({ on = [], ranks = {} }) => [...on, ...Object.keys(ranks)]);
const FULL_NAMES = new Map(SHORT_NAMES.map((name) => [name, listedSkill(name)?.name ?? name]));

export const EDITION_ROWS: Record<Edition, readonly Benefit[]> = {
  aaa: BENEFITS,
  1998: BENEFITS.filter(({ inBothEditions }) => inBothEditions),
};

export function sourceName({ species, profession }: Benefit): string | undefined {
  const source = species ?? profession;
  return source && nameOf(source);
}

export function pickField({ species }: Benefit): PickField {
  return species ? 'speciesPick' : 'professionPick';
}

/** The rows for a sheet's species and profession, whatever its ranks. In 1998, a species with no rows is human. */
function rowsFor({ species, profession }: Sheet, edition: Edition): readonly Benefit[] {
  const all = EDITION_ROWS[edition];
  const countsAs = all.some((row) => row.species === species) ? species : 'human';
  return all.filter((row) => (row.species ?? countsAs) === countsAs && (row.profession ?? profession) === profession);
}

/** A skill that is held with no rank gives 0, and one that is not held gives -1. */
function rankIn(sheet: Sheet, skill: string): number {
  const held = writtenSkills(sheet).find(({ name }) => standardOf(name).name === FULL_NAMES.get(skill));
  return held ? (held.rank ?? 0) : (sheet.powers.find(({ listed }) => listed === fold(skill))?.rank ?? -1);
}

/** The specialties and powers in which a sheet has a rank or a value. Only these gain from a pick. */
function trainedIn(sheet: Sheet): { name: string; broad?: string; isPower?: true }[] {
  const skills = writtenSkills(sheet).flatMap(({ name, broad }) => (broad ? [] : standardOf(name)));
  const powers = sheet.powers.flatMap(({ name, rank }) => (rank ? { name, isPower: true as const } : []));
  return [...powers, ...skills.filter((skill) => !isBroad(skill))];
}

function pickedFor(sheet: Sheet, row: Benefit): string[] {
  const picked = sheet[pickField(row)];
  if (picked === undefined) return [];
  if (row.pick?.abilities) return [picked];
  return trainedIn(sheet).flatMap(({ name, broad }) => (broad === picked || sameSkill(name, picked) ? name : []));
}

/** Returns nothing for a row whose ranks are not reached, or whose pick is missing or untrained. */
function inForce(sheet: Sheet, row: Benefit): InForce | [] {
  const on = row.pick ? pickedFor(sheet, row) : row.on;
  const [best] = Object.entries(row.ranks ?? {})
    .map(([skill, ranks]) => ({ skill, rank: rankIn(sheet, skill), ranks }))
    .map(({ skill, rank, ranks }) => ({ skill, times: ranks.filter((least) => rank >= least).length }))
    .sort((a, b) => b.times - a.times);
  if (best?.times === 0 || on?.length === 0) return [];
  return { label: sourceName(row) ?? `${best?.skill} rank`, times: best?.times ?? 1, ...row, on };
}

/** In the table's order. With a `kind`, only the benefits of that kind. */
export function benefitsOf(sheet: Sheet, edition: Edition, kind?: Kind): InForce[] {
  return rowsFor(sheet, edition).flatMap((row) => (kind && row.kind !== kind ? [] : inForce(sheet, row)));
}

function isFor(row: Benefit, labels: readonly string[]): boolean {
  const has = (name: string): boolean => labels.includes(FULL_NAMES.get(name) ?? name);
  if (row.kind === 'steps' && (row.notFor?.some(has) || (row.onlyFor && !has(row.onlyFor)))) return false;
  return row.on?.some(has) ?? true;
}

/** What each benefit adds to a sum. `labels` say what the sum is for, such as a skill and its broad skill. */
export function benefitTerms(sheet: Sheet, edition: Edition, kind: Kind, labels: readonly string[] = []): Term[] {
  // Finding a rank is the slow part, so a row for another skill is set aside first.
  return rowsFor(sheet, edition)
    .filter((row) => row.kind === kind && isFor(row, labels))
    .flatMap((row) => inForce(sheet, row))
    .flatMap((row) => ('value' in row && isFor(row, labels) ? { label: row.label, value: row.value * row.times } : []));
}

/** Cuts negative terms short, so that together they take no more than `most` off a sum. */
export function takingAtMost(most: number, terms: readonly Term[]): Term[] {
  let left = Math.max(0, most);
  return terms.flatMap((term) => {
    const taken = Math.min(left, -term.value);
    left -= taken;
    return taken > 0 ? { ...term, value: -taken } : [];
  });
}

/** The broad skills and disciplines that a sheet holds without buying them. */
export function freeOf(sheet: Sheet, edition: Edition): string[] {
  return rowsFor(sheet, edition).flatMap(({ kind, on = [] }) => (kind === 'free' ? on : []));
}

/** A pick is kept in a 1998 game too, where it does nothing, in case the edition changes. */
export function pickRow(sheet: Sheet, field: PickField): (Benefit & { pick: Pickable }) | undefined {
  const row = rowsFor(sheet, 'aaa').find((one) => one.pick && pickField(one) === field);
  return row?.pick && { ...row, pick: row.pick };
}

function fits({ specialtiesOf, broadSkills, powers }: Pickable, skill: Standard & { isPower?: true }): boolean {
  if (skill.isPower) return powers === true;
  return (isBroad(skill) ? broadSkills : specialtiesOf)?.test(skill.broad ?? '') ?? false;
}

/** The picks that are worth offering: what the sheet is trained in, or else the book's short list, if there is one. */
export function likelyPicks(sheet: Sheet, pick: Pickable): Named[] {
  const trained = trainedIn(sheet).filter((skill) => fits(pick, skill));
  if (trained.length > 0 || pick.powers) return trained;
  return pick.abilities?.map((name) => ({ name })) ?? STANDARD_SKILLS.filter((skill) => fits(pick, skill));
}

/** Returns the pick's full name, or undefined for `none`. A skill or a power may be picked before it is learnt. */
export function pickNamed(
  sheet: Sheet,
  field: PickField,
  typed: string,
  catalogue: readonly Power[],
): string | undefined {
  if (sameWord(typed, 'none')) return undefined;
  const row = pickRow(sheet, field);
  const [kind, topic] = field === 'speciesPick' ? [sheet.species, 'Species'] : [sheet.profession, 'Professions'];
  const source = nameOf(kind);
  if (!row) throw new Refusal(`${source} brings nothing to pick. /rules topic:${topic} lists those that do.`);
  const powers = [...sheet.powers, ...catalogue].map(({ name }) => ({ name, isPower: true as const }));
  const standard = standardOf(typed);
  const invented = standard.broad && !STANDARD_SKILLS.includes(standard) ? [standard] : [];
  const all = [...STANDARD_SKILLS, ...invented, ...powers].filter((one) => fits(row.pick, one));
  const advice = `Pick one ${row.pick.words}, or none.`;
  // A broad skill's name starts the names of its specialties, and must not be taken for one of them.
  if (standard.broad && !fits(row.pick, standard) && !named(all, typed))
    throw new Refusal(`${standard.name} is no pick for a ${source}. ${advice}`);
  const search = { what: `pick for a ${source}`, advice, otherwise: all };
  return lookUp(likelyPicks(sheet, row.pick), abilityNamed(typed) ?? standard.name, search).name;
}
