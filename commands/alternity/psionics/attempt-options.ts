import { range, steps } from '#commands/alternity/options';
import { choice, flag, text } from '#commands/lib/options';
import { catalogueOf } from '#commands/lib/powers';
import { power, target } from '#commands/lib/verbs';
import { broadSkill, DISCIPLINE_NAMES, type Power, usesOf, usualUse } from '#rules/alternity/disciplines';
import { editionIn, inEdition } from '#rules/alternity/edition';
import { psionicSkills } from '#rules/alternity/held-skills';
import { SIGHTS } from '#rules/alternity/psionics/activate';
import type { Alternity } from '#rules/alternity/scene';
import type { Sheet } from '#rules/alternity/sheet';
import { PHASES } from '#rules/alternity/time';
import type { Use } from '#rules/alternity/use';
import type { Options } from '#rules/state';
import { actor, type Caller, type Suggesters } from '#table';
import { lookUp, type Named, named, Refusal } from '#text';

export const circumstances = {
  steps,
  phase: choice('The phase of the check (default ordinary)', PHASES),
  willing: flag('The target does not resist'),
  sight: choice('For visual range: the Awareness check that an unclear view needs', SIGHTS),
};

const use = text('Which of the power’s uses or results, such as mortal or sword');
export const attemptOptions = { power, target, ...circumstances, range, use };

export function everySkill(catalogue: readonly Power[]): Power[] {
  return [...DISCIPLINE_NAMES.map(broadSkill), ...catalogue.map((listed) => ({ ...listed, rank: 0 }))];
}

/** A character with a broad skill may also try some of its specialties untrained. */
function usable(caller: Caller<Alternity>): Power[] {
  const { sheet } = actor(caller);
  const edition = editionIn(caller.view.settings);
  const own = psionicSkills(sheet, edition);
  const untrained = allSkills(caller)
    .map((power) => inEdition(power, edition))
    .filter(({ name, discipline, trained }) => !trained && named(own, discipline) && !named(own, name));
  return [...own, ...untrained];
}

export function namedUses(power: Power): (Use & Named)[] {
  return usesOf(power).flatMap(({ name, ...use }) => (name && (power.rank || !use.trained) ? { name, ...use } : []));
}

export function useNamed(power: Power, typed: string | undefined): Use {
  if (typed === undefined) return usualUse(power);
  const uses = usesOf(power).flatMap(({ name, ...use }) => (name ? { name, ...use } : []));
  if (uses.length === 0) throw new Refusal(`${power.name} has only one use. Leave out use:.`);
  const advice = `/rules topic:${power.name} lists them all.`;
  return lookUp(uses, typed, { what: `use of ${power.name} at this rank`, advice });
}

export const attemptSuggestions: Suggesters<Caller<Alternity>, typeof attemptOptions> = {
  power: usable,
  use: (caller, _, { power = '' }) =>
    namedUses(skillNamed(actor(caller).sheet, power, () => catalogueOf(caller), caller.view.settings)),
};

export function allSkills(caller: Caller<Alternity>): Power[] {
  return everySkill(catalogueOf(caller));
}

/** Finds a power on the sheet, or else in the catalogue. The catalogue is loaded only if it is needed. */
export function skillNamed(sheet: Sheet, typed: string, catalogue: () => Power[], settings: Options): Power {
  const search = { what: 'power', advice: 'Add it with /power alternity.' };
  const edition = editionIn(settings);
  const own = psionicSkills(sheet, edition);
  return inEdition(named(own, typed) ?? lookUp(own, typed, { ...search, otherwise: everySkill(catalogue()) }), edition);
}
