import type { Offer } from '#commands/act/panel';
import { allSkills, everySkill } from '#commands/alternity/psionics/attempt-options';
import { COMMANDS } from '#commands/lib/declarations';
import { character, whole } from '#commands/lib/options';
import { shift, worked } from '#commands/lib/phrases';
import { catalogueOf, powerCard } from '#commands/lib/powers';
import { lesson } from '#commands/lib/verbs';
import type { Power } from '#rules/alternity/disciplines';
import { editionIn } from '#rules/alternity/edition';
import { heldSkill, heldSkills, psionicSkills } from '#rules/alternity/held-skills';
import { type Learnt, learnPower, learnSkill } from '#rules/alternity/learn';
import type { Alternity, AlternityScene } from '#rules/alternity/scene';
import type { Sheet } from '#rules/alternity/sheet';
import { HIGHEST_COST, STANDARD_SKILLS, standardOf } from '#rules/alternity/skills';
import { catalogueIn } from '#rules/powers';
import type { Options } from '#rules/state';
import { sum } from '#rules/working';
import { actionCommand, type Caller, type ChoicesOf } from '#table';
import { lookUp, type Named, named, Refusal } from '#text';
import { describeSkill } from './gear.ts';

const price = whole('The price in skill points of a specialty that the book lacks', 1, HIGHEST_COST);
const options = { name: lesson, character, price };
type Lesson = ChoicesOf<typeof options>;

export function learnt(sheet: Sheet, { name, price }: Lesson, catalogue: readonly Power[], settings: Options): Learnt {
  const edition = editionIn(settings);
  const own = psionicSkills(sheet, edition);
  const powers = [...own, ...everySkill(catalogue).filter((power) => !named(own, power.name))];
  const search = {
    what: 'skill, discipline or power',
    advice:
      'Name a specialty of your own with its broad skill, as in Knowledge-history. Add a power of your own with /power alternity rank:0 price:.',
    otherwise: STANDARD_SKILLS,
  };
  const isOrdinary =
    !named(powers, name) && (standardOf(name).broad !== undefined || heldSkill(sheet, name, edition) !== undefined);
  const meant = isOrdinary ? name : lookUp<Named>(powers, name, search).name;
  const power = named(powers, meant);
  if (!power) return learnSkill(sheet, meant, price, edition);
  if (price !== undefined && power.price !== undefined)
    throw new Refusal(`${power.name} has a price already. Leave out price:, or change it with /power alternity.`);
  return learnPower(sheet, { ...power, price: power.price ?? price }, edition);
}

/** Everything that might be bought, starting with what the sheet has. */
export function lessons(caller: Caller<Alternity>, sheet: Sheet): Offer<Lesson>[] {
  const offers = (all: Named[], isPsionic: boolean): Offer<Lesson>[] =>
    [...new Set(all.map(({ name }) => name))].map((name) => ({ name, options: { name }, isPsionic }));
  const edition = editionIn(caller.view.settings);
  return [
    ...offers([...psionicSkills(sheet, edition), ...allSkills(caller)], true),
    ...offers([...heldSkills(sheet, edition), ...STANDARD_SKILLS], false),
  ];
}

export const learnCommand = actionCommand({
  ...COMMANDS.learn,
  examples: ['/learn name:Suggest', '/learn name:Climb'],
  options,
  suggest: { name: (caller: Caller<Alternity>) => [...allSkills(caller), ...STANDARD_SKILLS] },
  resolve(scene: AlternityScene, { choices }) {
    const { actor: who } = scene;
    scene.put({ ...who, sheet: learnt(who.sheet, choices, catalogueIn(scene), scene.read('settings')).sheet });
  },
  tell(view) {
    const { character: who, before } = view.own;
    const { name, rank = 0, price } = learnt(before, view.choices, catalogueOf({ view }), view.settings);
    const title = rank > 1 ? `${who.name} raises ${name} to rank ${rank}` : `${who.name} learns ${name}`;
    const skill = heldSkill(who.sheet, name, editionIn(view.settings));
    const paid = `Paid ${worked(sum(price), price)} in skill points: ${shift(who.sheet.skillPoints, before.skillPoints)}.`;
    return powerCard(view, title, name, [paid, ...(skill ? [describeSkill(who.sheet, skill)] : [])]);
  },
});
