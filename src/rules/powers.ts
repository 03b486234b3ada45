import { lookUp, type Named, named } from '#text';
import type { Scene } from './scene.ts';
import type { Ruleset } from './state.ts';

/** Lists the GM's powers first. A GM's power replaces a published power of the same name. */
export function merged<Power extends Named>(own: readonly Power[], published: readonly Power[]): Power[] {
  return [...own, ...published.filter(({ name }) => !named(own, name))];
}

export function catalogueIn<R extends Ruleset>(scene: Scene<R>): R['power'][] {
  return merged(scene.read('catalogue'), scene.mechanics.catalogue);
}

export function activeName({ actor }: Scene, typed: string | undefined): string | undefined {
  const search = { what: `active power of ${actor.name}’s`, advice: '/activate starts one.' };
  return typed === undefined ? undefined : lookUp(actor.sheet.active, typed, search).name;
}
