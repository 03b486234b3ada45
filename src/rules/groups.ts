import { clip } from '../text/markup.ts';
import { groupOf } from '../text/name-lists.ts';
import { fold, NAME_LIMIT, sameName } from '../text/names.ts';
import { Refusal } from '../text/refusal.ts';
import type { Scene } from './scene.ts';
import type { Character, Ruleset } from './state.ts';
import { CHARACTER_LIMIT, isNpc } from './state.ts';

// Numbered NPCs: making one into several, copying a sheet, and clearing them away.

function stemOf({ name, givenName = name }: Pick<Character, 'name' | 'givenName'>): string {
  return clip(groupOf(givenName) ?? givenName, NAME_LIMIT - 4);
}

function groupNamed<R extends Ruleset>(scene: Scene<R>, stem: string): Character<R>[] {
  const members = scene.everyone().filter(({ name }) => sameName(groupOf(name) ?? '', stem));
  const stranger = members.find((one) => !isNpc(one));
  if (stranger)
    throw new Refusal(`${stranger.name} is a player’s character, and would count as one of them. Rename one first.`);
  return members;
}

function freeNames<R extends Ruleset>(scene: Scene<R>, stem: string, count: number): string[] {
  const taken = new Set(scene.everyone().map(({ name }) => fold(name)));
  const names = Array.from({ length: CHARACTER_LIMIT + count }, (_, index) => `${stem} ${index + 1}`);
  return names.filter((name) => !taken.has(fold(name))).slice(0, count);
}

/** So many unhurt copies of a sheet, under the lowest free numbers. */
export function makeCopies<R extends Ruleset>(
  scene: Scene<R>,
  model: Pick<Character<R>, 'name' | 'givenName' | 'sheet'>,
  count: number,
  hidden?: boolean,
): Character<R>[] {
  const stem = stemOf(model);
  const isKept = groupNamed(scene, stem).some(({ madeFrom }) => madeFrom);
  const sheet = scene.mechanics.fresh(model.sheet);
  return freeNames(scene, stem, count).map((name, index) =>
    scene.create({
      name,
      owner: null,
      away: false,
      hidden,
      sheet,
      madeFrom: index === 0 && !isKept ? sheet : undefined,
    }),
  );
}

/** Makes an NPC the first of so many, or adds to the group that it is of. */
export function makeGroup<R extends Ruleset>(scene: Scene<R>, model: Character<R>, count: number): void {
  if (!isNpc(model))
    throw new Refusal(`Only an NPC can become a group, and ${model.name} is a player’s. Name one with character:.`);
  const stem = stemOf(model);
  const isNumbered = groupOf(model.givenName ?? model.name) !== undefined;
  const { length } = groupNamed(scene, stem).filter((one) => one !== model);
  if (count <= length + 1 && isNumbered)
    throw new Refusal(`The group ${stem} already has ${length + 1}. Give a higher count:, or use /character delete.`);
  const [name = model.name] = isNumbered ? [] : freeNames(scene, stem, 1);
  if (!isNumbered) scene.put({ ...model, name, givenName: undefined });
  makeCopies(scene, model, Math.max(0, count - length - 1), model.hidden);
}

/** The sheet that a group was made from passes to a member who is left. */
export function deleteActors<R extends Ruleset>(scene: Scene<R>): void {
  const { actors } = scene;
  scene.removeActors();
  for (const { madeFrom, name } of actors) {
    const heir =
      madeFrom &&
      scene.everyone().find((one) => isNpc(one) && groupOf(one.name) && groupOf(one.name) === groupOf(name));
    if (heir) scene.put({ ...heir, madeFrom });
  }
}
