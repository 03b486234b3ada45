import type { Armour, DamageType, Grade, Weapon } from '#rules/alternity/gear';
import type { Named } from '#text';

type WeaponRow = [
  name: string,
  skill: string,
  accuracy: number,
  type: DamageType,
  range: number[] | undefined,
  damage: string,
  more?: Partial<Weapon>,
];

const GOOD = { firepower: 'good' } as const;
const AUTOMATIC = { automatic: true };
const GRENADE = { thrown: true, blast: true };

const WEAPON_ROWS: WeaponRow[] = [
  ['Combat knife', 'Blade', 0, 'LI', undefined, 'd4+1w/d4+2w/d4+3w'],
  ['Broadsword', 'Blade', 0, 'LI', undefined, 'd4+2w/d6+2w/d4m'],
  ['Katana', 'Blade', -1, 'LI', undefined, 'd4+2w/d6+2w/d4+1m'],
  ['Club', 'Bludgeon', 0, 'LI', undefined, 'd4+1s/d4w/d4+1w'],
  ['Stun baton', 'Bludgeon', 0, 'En', undefined, 'd4+1s/d4+3s/d6+4s'],
  ['Chainsword', 'Powered', 1, 'LI', undefined, 'd8+1w/d8+2w/d4+1m'],
  ['Short bow', 'Bow', 1, 'LI', [20, 40, 80], 'd4w/d4+2w/d4+3w'],
  ['9mm pistol', 'Pistol', 0, 'HI', [6, 12, 50], 'd4+1w/d4+2w/d4m'],
  ['9mm charge pistol', 'Pistol', 0, 'HI', [8, 16, 60], 'd4+1w/d6+1w/d4m'],
  ['11mm charge pistol', 'Pistol', 0, 'HI', [10, 20, 80], 'd4+2w/d6+2w/d4+1m'],
  ['Laser pistol', 'Pistol', -1, 'En', [20, 40, 200], 'd4+1w/d6+1w/d4m'],
  ['Stutter pistol', 'Pistol', 0, 'LI', [6, 12, 30], 'd6+2s/d8+2s/d8+4s'],
  ['Mass pistol', 'Pistol', 0, 'En', [2, 6, 12], 'd6w/d6+2w/d6m', GOOD],
  ['Shotgun', 'Rifle', 0, 'HI', [6, 12, 30], 'd4w/d6w/d4m'],
  ['Assault rifle', 'Rifle', 0, 'HI', [60, 120, 300], 'd4+2w/d6+3w/d4+1m', AUTOMATIC],
  ['11mm charge rifle', 'Rifle', 0, 'HI', [80, 160, 400], 'd6+1w/d6+3w/d6+1m', AUTOMATIC],
  ['Laser rifle', 'Rifle', -1, 'En', [100, 400, 1000], 'd6+1w/d6+3w/d4+1m'],
  ['9mm charge SMG', 'SMG', 1, 'HI', [20, 40, 100], 'd4+1w/d6+1w/d4m', AUTOMATIC],
  ['Heavy machine gun', 'Direct fire', 0, 'HI', [100, 400, 1000], 'd6+1w/2d4+2w/d8m', { ...AUTOMATIC, ...GOOD }],
  ['Plasma gun', 'Direct fire', 0, 'En', [40, 80, 200], 'd8w/d8+3w/d12+3w', GOOD],
  ['Frag grenade', 'Throw', 1, 'HI', undefined, 'd4w/d4+2w/d6+2w', { ...GRENADE, ...GOOD }],
  ['Concussion grenade', 'Throw', 1, 'LI', undefined, 'd6+2s/d4w/d4+1w', GRENADE],
  ['Stun grenade', 'Throw', 1, 'En', undefined, 'd6s/d8s/d8+2s', GRENADE],
  ['Plasma grenade', 'Throw', 1, 'En', undefined, 'd4+2w/d6+2w/d4m', { ...GRENADE, ...GOOD }],
];

function weaponFrom([name, skill, accuracy, type, range, damage, more]: WeaponRow): Weapon {
  return { name, skill, type, range, damage, accuracy: accuracy || undefined, ...more };
}

export const UNARMED: Weapon = { name: 'Unarmed', skill: 'Unarmed', type: 'LI', damage: 'd4s/d4+1s/d4+2s' };

export const WEAPONS: readonly Weapon[] = [UNARMED, ...WEAPON_ROWS.map(weaponFrom)];

/** The listed weapon that a sheet's weapon is a copy of. One that has been given other damage is no copy. */
export function listedWeapon(weapon: Weapon): Weapon | undefined {
  return WEAPONS.find(({ name, damage }) => name === weapon.name && damage === weapon.damage);
}

function armour(name: string, ratings: string, penalty?: number, toughness?: Grade): Armour & Named {
  return { name, ratings, penalty, toughness };
}

export const ARMOURS: readonly (Armour & Named)[] = [
  armour('CF short coat', 'd4-1/d4-1/d6-3'),
  armour('CF long coat', 'd4/d4/d6-2'),
  armour('CF softsuit', 'd6/d6/d6-1'),
  armour('Leather armour', 'd6-2/d6-4/d6-4', 1),
  armour('Chain mail', 'd6-1/d6-4/d6-4', 1),
  armour('Full plate', 'd6+1/d6-3/d6-3', 3),
  armour('Flak jacket', 'd6-2/d4-1/d6-3', 2),
  armour('Battle vest', 'd6-3/d6-2/d4-2', 1),
  armour('Battle jacket', 'd6-1/d4+1/d4-1', 1),
  armour('Assault gear', 'd6-1/d6-1/d6-1', 3),
  armour('Heavy assault gear', 'd6-1/d6/d6-1', 2),
  armour('Attack armour', 'd4+1/d6+1/d6-1', 3),
  armour('Powered attack armour', 'd6+1/d6+2/d6', 4, 'good'),
  armour('Cerametal armour', 'd6+1/d8+1/d6', 2, 'good'),
  armour('Body tank', '2d4+1/2d4+1/2d4', 6, 'good'),
];
