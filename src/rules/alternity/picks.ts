// Some benefits are for a skill, a power or an ability that the player picks.

import { lookUp, type Named, named, Refusal, sameWord } from '#text';
import type { Benefit, Pickable } from './benefit-table.ts';
import { pickField, rowsFor, trainedIn } from './benefits.ts';
import type { Power } from './disciplines.ts';
import { nameOf, type Sheet } from './sheet.ts';
import { abilityNamed, isBroad, STANDARD_SKILLS, type Standard, standardOf } from './skills.ts';

type Field = ReturnType<typeof pickField>;

/** A pick is kept in a 1998 game too, where it does nothing, in case the edition changes. */
export function pickRow(sheet: Sheet, field: Field): (Benefit & { pick: Pickable }) | undefined {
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
export function pickNamed(sheet: Sheet, field: Field, typed: string, catalogue: readonly Power[]): string | undefined {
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
