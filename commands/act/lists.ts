// The panel's lists of powers, weapons, skills and targets, and of what **Learn** could buy.

import { listOfNames, plural } from '#commands/lib/phrases';
import { catalogueOf } from '#commands/lib/powers';
import { inPlayFirst } from '#commands/lib/suggestions';
import { type Character, idsOf, isNpc, type Options } from '#rules/state';
import { type Button, type Call, type Known, putFirst } from '#table';
import { groupOf, groupWith, type Named, named, unlessRefused } from '#text';
import { choiceOf, list, type PanelState, type Picked, redraw, startAfresh } from './panel.ts';

export function withUse(name: string, use: string | undefined): string {
  return use ? `${name} (${use})` : name;
}

export function pickedTargets({ caller: { view }, picked }: PanelState): Known[] {
  const target = view.known.find(({ id }) => id === picked.at);
  if (!target || picked.verb) return [];
  if (picked.also)
    return [target, ...picked.also.split(' ').flatMap((id) => view.known.filter((one) => one.id === Number(id)))];
  const group = picked.group ? groupWith(view.fight?.members ?? view.known, target) : [];
  const standing = group.filter(({ health }) => health !== 'down');
  return standing.length > 0 ? standing : [target];
}

/** Foes are listed before allies, and characters who are down come last. */
function targetChoices(state: PanelState, offersGroups: boolean, most = 1): Button[] {
  const { caller, acting, picked } = state;
  const aimAt = (label: string, at?: number, group?: true): Button =>
    choiceOf(label, redraw(state, { at, group, also: undefined }));
  const present = caller.view.fight?.members ?? inPlayFirst(caller.view, caller.view.known);
  const others = present.filter(({ id }) => !acting.some((who) => who.id === id));
  const foesFirst = putFirst(others, (one) => acting.every((who) => isNpc(who) !== isNpc(one)));
  const targets = putFirst(foesFirst, ({ health }) => health !== 'down');
  const leadsGroup = (one: Known): boolean => groupWith(targets, one).length > 1 && groupWith(targets, one)[0] === one;
  const chosen = idsOf(pickedTargets(state));
  const addable = chosen.length > 0 && chosen.length < most ? targets.filter(({ id }) => !chosen.includes(id)) : [];
  const adding = (id: number): Call => redraw(state, { also: [...chosen.slice(1), id].join(' ') });
  const leaders = offersGroups ? targets.filter(leadsGroup) : [];
  return [
    ...addable.map(({ id, name }) => choiceOf(`And ${name}`, adding(id))),
    ...targets.map(({ id, name, health }) => aimAt(health === 'unhurt' ? name : `${name} (${health})`, id)),
    ...leaders.map(({ id, name }) => aimAt(`Every ${groupOf(name)}`, id, true)),
    ...(picked.weapon ? [] : [aimAt('Yourself', acting[0]?.id)]),
    ...(picked.weapon || picked.at === undefined ? [] : [aimAt('No target')]),
  ];
}

export function mainLists(state: PanelState, { sheet }: Character): Button[] {
  const { panel, caller } = state;
  const { power, weapon, skill, verb, use } = state.picked;
  const pick = (name: string, what: Partial<Picked>): Button => choiceOf(name, startAfresh(state, what));
  const weapons = panel.weapons(sheet);
  const abilities = [
    ...caller.view.system.mechanics.known(sheet, caller.view.settings).map(({ name }) => pick(name, { power: name })),
    ...weapons.map(({ name, use }) => pick(withUse(name, use), { weapon: name, use })),
  ];
  // If a skill and a weapon share a name, only the weapon is offered. Picking the skill would do no damage.
  const checkable = panel.skills(sheet, caller.view.settings).filter(({ name }) => !named(weapons, name));
  const skills = checkable.map(({ name }) => pick(name, { skill: name }));
  const held = weapons.find((one) => one.name === weapon && one.use === use);
  const targetNames = listOfNames(pickedTargets(state));
  const targets = verb ? [] : targetChoices(state, power !== undefined || held?.several === true, held?.mostTargets);
  return [
    ...list(state, 'abilities', power ?? (weapon ? withUse(weapon, use) : 'Power or weapon'), abilities),
    ...list(state, 'skills', skill ? `Skill: ${skill}` : 'Skill', skills),
    ...list(state, 'targets', targetNames ? `On ${targetNames}` : 'Target', targets),
  ];
}

/** `held` is the points that the character has, of the kind that pays. */
type Price = { words: string; held: number; isAffordable: boolean };

/** Finds a price by buying the lesson on a copy of the sheet that has every pool full. */
export function priceOf(state: PanelState, { sheet }: Character, choices: Options & Named, catalogue: Named[]): Price {
  const { view } = state.caller;
  const { pools } = view.system.mechanics;
  const rich = pools.reduce((filled, pool) => pool.holding(filled, pool.most(filled, view.settings)), sheet);
  const after = state.panel.afterLearning(catalogue, rich, choices, view.settings);
  const pool = pools.find((one) => one.of(after) < one.of(rich));
  if (!pool) return { words: 'nothing', held: 0, isAffordable: true };
  const amount = pool.of(rich) - pool.of(after);
  return { words: plural(amount, pool.one, pool.many), held: pool.of(sheet), isAffordable: amount <= pool.of(sheet) };
}

/** `terms` are the options that change prices, such as having a teacher. */
export function lessonLists(state: PanelState, who: Character, terms: Options): Button[] {
  const catalogue = catalogueOf(state.caller);
  const priced = state.panel.lessons(state.caller, who.sheet).flatMap((offer) => {
    // An offer's names are exact. Searching a long catalogue for each would hold up other games.
    const names: unknown[] = Object.values(offer.options);
    const meant = catalogue.filter(({ name }) => names.includes(name));
    return unlessRefused(() => ({ ...offer, ...priceOf(state, who, { ...terms, ...offer.options }, meant) })) ?? [];
  });
  const choices = (psionic: boolean): Button[] =>
    putFirst(priced, ({ isAffordable }) => isAffordable)
      .filter(({ isPsionic = false }) => isPsionic === psionic)
      .map(({ name, words }) => choiceOf(`${name} (${words})`, redraw(state, { lesson: name })));
  return [
    choiceOf('Back', startAfresh(state, {})),
    ...list(state, 'abilities', 'Psionics to learn', choices(true)),
    ...list(state, 'skills', 'Skills to learn', choices(false)),
  ];
}
