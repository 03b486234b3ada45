import { listNames, lookUp, speltAs } from '#text/lookup';
import { type Named, named, withItem, without } from '#text/names';
import { Refusal } from '#text/refusal';
import type { Scene } from './scene.ts';
import type { Character, Ruleset } from './state.ts';

/** The one that was named, or else the only one, the last used, or bare hands. */
export function weaponOf<Weapon extends Named>(
  { name, sheet: { lastWeapon } }: { name: string; sheet: { lastWeapon?: string } },
  weapons: readonly Weapon[],
  unarmed: Weapon,
  typed: string | undefined,
): Weapon {
  const bare =
    typed !== undefined && /^(bare ?)?(hands?|fists?)$|^(punch|kick)$/i.test(typed) && !named(weapons, typed);
  const search = { what: `weapon on ${name}’s sheet`, advice: '/weapon adds one.', otherwise: [unarmed] };
  if (typed !== undefined) return bare ? unarmed : lookUp(weapons, typed, search);
  const [only = unarmed, another] = weapons;
  const usual = another ? named([...weapons, unarmed], lastWeapon ?? '') : only;
  if (!usual) throw new Refusal(`${name} has ${listNames(weapons)}. Say which with weapon:.`);
  return usual;
}

/** The actors who can act. If none can, all of them, for the rules to refuse. */
export function able<R extends Ruleset>(scene: Scene<R>, can: (sheet: R['sheet']) => boolean): Character<R>[] {
  const unable = scene.actors.filter(({ sheet }) => !can(sheet));
  if (unable.length < scene.actors.length) scene.leaveOut(unable);
  return scene.actors;
}

export function living<R extends Ruleset>(
  scene: Scene<R>,
  role: 'actors' | 'targets',
  isDead: (sheet: R['sheet']) => boolean,
): Character<R>[] {
  const dead = scene[role].filter(({ sheet }) => isDead(sheet));
  if (dead.length > 0 && dead.length === scene[role].length)
    throw new Refusal(
      `${listNames(dead)} ${dead.length > 1 ? 'are' : 'is'} dead, so nothing was done. Pick someone else.`,
    );
  scene.leaveOut(dead);
  return scene[role];
}

/** What `/weapon` builds on. With a `damage:`, a name that is not whole is a new weapon's. */
export function weaponMeant<Weapon extends Named>(
  own: readonly Weapon[],
  listed: readonly Weapon[],
  { name, damage, remove }: { name: string; damage?: string; remove?: boolean },
): Weapon | undefined {
  if (remove) return lookUp(own, name, { what: 'weapon on the sheet' });
  if (damage !== undefined) return speltAs(own, name) ?? speltAs(listed, name);
  return lookUp(own, name, { what: 'weapon', otherwise: listed, advice: 'For one of your own, add damage:.' });
}

export function withWeapon<Weapon extends Named>(weapons: readonly Weapon[], weapon: Weapon): Weapon[] {
  return withItem(weapons, weapon, 'weapons', '/weapon remove:true');
}

/** Puts on each actor's sheet the weapon that `build` makes for it, or takes that off. */
export function writeWeapon<R extends Ruleset & { sheet: { weapons: Named[] } }>(
  scene: Scene<R>,
  build: (sheet: R['sheet']) => R['sheet']['weapons'][number],
  remove: boolean | undefined,
): void {
  for (const who of scene.actors) {
    const [{ weapons }, weapon] = [who.sheet, build(who.sheet)];
    scene.put({
      ...who,
      sheet: { ...who.sheet, weapons: remove ? without(weapons, weapon.name) : withWeapon(weapons, weapon) },
    });
  }
}

/** A group's check goes on without those who may not try the skill, and its card names them. */
export function trained<R extends Ruleset>(
  scene: Scene<R>,
  skill: string,
  may: (sheet: R['sheet']) => boolean,
  advice: string,
): Character<R>[] {
  const untrained = scene.actors.filter(({ sheet }) => !may(sheet));
  if (untrained.length === scene.actors.length)
    throw new Refusal(`${listNames(untrained)} cannot try ${skill} without the skill. ${advice}`);
  const event = { type: 'untrained', skill };
  for (const who of untrained) scene.apply(who, { sheet: who.sheet, events: [event] });
  scene.leaveOut(untrained);
  return scene.actors;
}
