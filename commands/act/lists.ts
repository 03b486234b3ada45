// The panel's lists of powers, weapons, skills and targets.

import { listOfNames } from '#commands/lib/phrases';
import { inPlayFirst } from '#commands/lib/suggestions';
import { type Character, isNpc } from '#rules/state';
import { type Button, type Known, putFirst } from '#table';
import { groupOf, groupWith } from '#text/name-lists';
import { named } from '#text/names';
import { choiceOf } from './menus.ts';
import { list, type PanelState, type Picked, redraw, startAfresh } from './panel.ts';

export function pickedTargets({ caller: { view }, picked }: PanelState): Known[] {
  const target = view.known.find(({ id }) => id === picked.at);
  if (!target || picked.verb) return [];
  const group = picked.group ? groupWith(view.fight?.members ?? view.known, target) : [];
  const standing = group.filter(({ health }) => health !== 'down');
  return standing.length > 0 ? standing : [target];
}

/** Foes are listed before allies, and characters who are down come last. */
function targetChoices(state: PanelState, offersGroups: boolean): Button[] {
  const { caller, acting, picked } = state;
  const aimAt = (label: string, at?: number, group?: true): Button => choiceOf(label, redraw(state, { at, group }));
  const present = caller.view.fight?.members ?? inPlayFirst(caller.view, caller.view.known);
  const others = present.filter(({ id }) => !acting.some((who) => who.id === id));
  const foesFirst = putFirst(others, (one) => acting.every((who) => isNpc(who) !== isNpc(one)));
  const targets = putFirst(foesFirst, ({ health }) => health !== 'down');
  const leadsGroup = (one: Known): boolean => groupWith(targets, one).length > 1 && groupWith(targets, one)[0] === one;
  return [
    ...targets.map(({ id, name, health }) => aimAt(health === 'unhurt' ? name : `${name} (${health})`, id)),
    ...(offersGroups ? targets.filter(leadsGroup) : []).map(({ id, name }) =>
      aimAt(`Every ${groupOf(name)}`, id, true),
    ),
    ...(picked.weapon ? [] : [aimAt('Yourself', acting[0]?.id)]),
    ...(picked.weapon || picked.at === undefined ? [] : [aimAt('No target')]),
  ];
}

export function mainLists(state: PanelState, { sheet }: Character): Button[] {
  const { panel, caller } = state;
  const { power, weapon, skill, verb } = state.picked;
  const pick = (name: string, what: Partial<Picked>): Button => choiceOf(name, startAfresh(state, what));
  const weapons = panel.weapons(sheet);
  const abilities = [
    ...caller.view.system.mechanics.known(sheet).map(({ name }) => pick(name, { power: name })),
    ...weapons.map(({ name }) => pick(name, { weapon: name })),
  ];
  // If a skill and a weapon share a name, only the weapon is offered. Picking the skill would do no damage.
  const skills = panel.skills(sheet).flatMap(({ name }) => (named(weapons, name) ? [] : pick(name, { skill: name })));
  const offersGroups = power !== undefined || weapons.some(({ name, several }) => name === weapon && several);
  const targetNames = listOfNames(pickedTargets(state));
  const targets = verb ? [] : targetChoices(state, offersGroups);
  return [
    ...list(state, 'abilities', power ?? weapon ?? 'Power or weapon', abilities),
    ...list(state, 'skills', skill ? `Skill: ${skill}` : 'Skill', skills),
    ...list(state, 'targets', targetNames ? `On ${targetNames}` : 'Target', targets),
  ];
}
