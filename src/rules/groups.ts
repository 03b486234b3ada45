import { clip } from '../text/markup.ts';
import { groupOf } from '../text/name-lists.ts';
import { NAME_LIMIT, named, sameName } from '../text/names.ts';
import { Refusal } from '../text/refusal.ts';
import type { Scene } from './scene.ts';
import type { Character, Ruleset } from './state.ts';
import { CHARACTER_LIMIT, isNpc } from './state.ts';

/** Makes an NPC the first of so many, or adds to the group that it is of. Returns the members. */
export function makeGroup<R extends Ruleset>(scene: Scene<R>, model: Character<R>, count: number): Character<R>[] {
  if (!isNpc(model))
    throw new Refusal(`Only an NPC can become a group, and ${model.name} is a player’s. Name one with character:.`);
  const own = model.givenName ?? model.name;
  const stem = clip(groupOf(own) ?? own, NAME_LIMIT - 4);
  const everyone = scene.everyone();
  const members = [model, ...everyone.filter((one) => one !== model && sameName(groupOf(one.name) ?? '', stem))];
  const stranger = members.find((one) => !isNpc(one));
  if (stranger)
    throw new Refusal(`${stranger.name} is a player’s character, and would count as one of them. Rename one first.`);
  if (count <= members.length && groupOf(own))
    throw new Refusal(
      `The group ${stem} already has ${members.length}. Give a higher count:, or use /character delete.`,
    );

  const free = Array.from({ length: CHARACTER_LIMIT + count }, (_, index) => `${stem} ${index + 1}`).filter(
    (name) => !named(everyone, name),
  );
  const first = groupOf(own) ? model : { ...model, name: free.shift() ?? own, givenName: undefined };
  scene.put(first);
  const sheet = scene.mechanics.fresh(model.sheet);
  const made = free
    .slice(0, Math.max(0, count - members.length))
    .map((name) => scene.create({ name, owner: null, away: false, hidden: model.hidden, sheet }));
  return [first, ...members.slice(1), ...made].toSorted((a, b) => a.id - b.id);
}
