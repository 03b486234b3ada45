import type { Armour, DamageType, Grade, Weapon } from '#rules/alternity/gear';
import type { Named } from '#text';

const MACHINE_GUN = { automatic: true, firepower: 'good' } as const;
const GRENADE = { thrown: true, blast: true };

function weapon(name: string, skill: string, type: DamageType, damage: string, more?: Partial<Weapon>): Weapon {
  return { name, skill, type, damage, ...more };
}

export const UNARMED = weapon('Unarmed', 'Unarmed', 'LI', 'd4s/d4+1s/d4+2s');

export const WEAPONS: readonly Weapon[] = [
  UNARMED,
  weapon('Combat knife', 'Blade', 'LI', 'd4+1w/d4+2w/d4+3w'),
  weapon('Broadsword', 'Blade', 'LI', 'd4+2w/d6+2w/d4m'),
  weapon('Katana', 'Blade', 'LI', 'd4+2w/d6+2w/d4+1m', { accuracy: -1 }),
  weapon('Club', 'Bludgeon', 'LI', 'd4+1s/d4w/d4+1w'),
  weapon('Stun baton', 'Bludgeon', 'En', 'd4+1s/d4+3s/d6+4s'),
  weapon('Chainsword', 'Powered', 'LI', 'd8+1w/d8+2w/d4+1m', { accuracy: 1 }),
  weapon('Short bow', 'Bow', 'LI', 'd4w/d4+2w/d4+3w', { range: [20, 40, 80], accuracy: 1 }),
  weapon('9mm pistol', 'Pistol', 'HI', 'd4+1w/d4+2w/d4m', { range: [6, 12, 50] }),
  weapon('9mm charge pistol', 'Pistol', 'HI', 'd4+1w/d6+1w/d4m', { range: [8, 16, 60] }),
  weapon('11mm charge pistol', 'Pistol', 'HI', 'd4+2w/d6+2w/d4+1m', { range: [10, 20, 80] }),
  weapon('Laser pistol', 'Pistol', 'En', 'd4+1w/d6+1w/d4m', { range: [20, 40, 200], accuracy: -1 }),
  weapon('Stutter pistol', 'Pistol', 'LI', 'd6+2s/d8+2s/d8+4s', { range: [6, 12, 30] }),
  weapon('Mass pistol', 'Pistol', 'En', 'd6w/d6+2w/d6m', { range: [2, 6, 12], firepower: 'good' }),
  weapon('Shotgun', 'Rifle', 'HI', 'd4w/d6w/d4m', { range: [6, 12, 30] }),
  weapon('Assault rifle', 'Rifle', 'HI', 'd4+2w/d6+3w/d4+1m', { range: [60, 120, 300], automatic: true }),
  weapon('11mm charge rifle', 'Rifle', 'HI', 'd6+1w/d6+3w/d6+1m', { range: [80, 160, 400], automatic: true }),
  weapon('Laser rifle', 'Rifle', 'En', 'd6+1w/d6+3w/d4+1m', { range: [100, 400, 1000], accuracy: -1 }),
  weapon('9mm charge SMG', 'SMG', 'HI', 'd4+1w/d6+1w/d4m', { range: [20, 40, 100], accuracy: 1, automatic: true }),
  weapon('Heavy machine gun', 'Direct fire', 'HI', 'd6+1w/2d4+2w/d8m', { range: [100, 400, 1000], ...MACHINE_GUN }),
  weapon('Plasma gun', 'Direct fire', 'En', 'd8w/d8+3w/d12+3w', { range: [40, 80, 200], firepower: 'good' }),
  weapon('Frag grenade', 'Throw', 'HI', 'd4w/d4+2w/d6+2w', { accuracy: 1, ...GRENADE, firepower: 'good' }),
  weapon('Concussion grenade', 'Throw', 'LI', 'd6+2s/d4w/d4+1w', { accuracy: 1, ...GRENADE }),
  weapon('Stun grenade', 'Throw', 'En', 'd6s/d8s/d8+2s', { accuracy: 1, ...GRENADE }),
  weapon('Plasma grenade', 'Throw', 'En', 'd4+2w/d6+2w/d4m', { accuracy: 1, ...GRENADE, firepower: 'good' }),
];

/** The listed weapon that a sheet's weapon is a copy of. One that has been given other damage is no copy. */
export function listedWeapon(held: Weapon): Weapon | undefined {
  return WEAPONS.find(({ name, damage }) => name === held.name && damage === held.damage);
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
