import { listNames, lookUp, type Named, named, Refusal, speltAs, withItem, without } from '#text';
import type { Scene } from './scene.ts';
import type { Character, Ruleset } from './state.ts';

const BARE_HANDS = /^(bare ?)?(hands?|fists?)$|^(punch|kick)$/i;

/** The default is the only weapon, or else the last one used. A character with no weapons fights `unarmed`. */
export function weaponOf<Weapon extends Named>(
  { name, sheet: { lastWeapon } }: { name: string; sheet: { lastWeapon?: string } },
  weapons: readonly Weapon[],
  unarmed: Weapon,
  typed: string | undefined,
): Weapon {
  if (typed !== undefined) {
    if (BARE_HANDS.test(typed) && !named(weapons, typed)) return unarmed;
    const search = { what: `weapon on ${name}’s sheet`, advice: '/weapon adds one.', otherwise: [unarmed] };
    return lookUp(weapons, typed, search);
  }
  const [only = unarmed, another] = weapons;
  const usual = another ? named([...weapons, unarmed], lastWeapon ?? '') : only;
  if (!usual) throw new Refusal(`${name} has ${listNames(weapons)}. Say which with weapon:.`);
  return usual;
}

type SheetTest<R extends Ruleset> = (sheet: R['sheet']) => boolean;
type Role = 'actors' | 'targets';

/** Drops the actors who cannot act. If none can act, all are kept, so that the calling rule can explain its refusal. */
export function able<R extends Ruleset>(scene: Scene<R>, can: SheetTest<R>): Character<R>[] {
  const unable = scene.actors.filter(({ sheet }) => !can(sheet));
  if (unable.length < scene.actors.length) scene.leaveOut(unable);
  return scene.actors;
}

export function living<R extends Ruleset>(scene: Scene<R>, role: Role, isDead: SheetTest<R>): Character<R>[] {
  const dead = scene[role].filter(({ sheet }) => isDead(sheet));
  const verb = dead.length > 1 ? 'are' : 'is';
  if (dead.length > 0 && dead.length === scene[role].length)
    throw new Refusal(`${listNames(dead)} ${verb} dead, so nothing was done. Pick someone else.`);
  scene.leaveOut(dead);
  return scene[role];
}

/** Finds the weapon for `/weapon`. Giving `damage:` may create a new weapon, so a partial name does not match then. */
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

export function writeWeapon<R extends Ruleset & { sheet: { weapons: Named[] } }>(
  scene: Scene<R>,
  build: (sheet: R['sheet']) => R['sheet']['weapons'][number],
  remove: boolean | undefined,
): void {
  for (const who of scene.actors) {
    const weapon = build(who.sheet);
    const weapons = remove ? without(who.sheet.weapons, weapon.name) : withWeapon(who.sheet.weapons, weapon);
    scene.put({ ...who, sheet: { ...who.sheet, weapons } });
  }
}

/** Drops the actors who may not try the skill. Each dropped actor gets an event, so that the card names them. */
export function trained<R extends Ruleset>(
  scene: Scene<R>,
  skill: string,
  may: SheetTest<R>,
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
