import { expect, test } from 'vitest';
import { numbersIn, parseDamage, parseDamages, ratingsIn } from '#rules/alternity/amounts';
import { ARMOURS, WEAPONS } from '#rules/alternity/catalogue/gear';
import { parseRange } from '#rules/alternity/gear';

const lines = (text) => text.trim().split(/\n\s*/);

test('the weapons have their published figures', () => {
  const row = ({ name, skill, accuracy, type, range, damage, firepower, thrown, blast }) =>
    [`${name}:`, skill, accuracy, type, range?.join('/'), damage, firepower, thrown && 'thrown', blast && 'blast']
      .filter(Boolean)
      .join(' ');
  expect(WEAPONS.map(row)).toEqual(
    lines(`
      Unarmed: Unarmed LI d4s/d4+1s/d4+2s
      Combat knife: Blade LI d4+1w/d4+2w/d4+3w
      Broadsword: Blade LI d4+2w/d6+2w/d4m
      Katana: Blade -1 LI d4+2w/d6+2w/d4+1m
      Club: Bludgeon LI d4+1s/d4w/d4+1w
      Stun baton: Bludgeon En d4+1s/d4+3s/d6+4s
      Chainsword: Powered 1 LI d8+1w/d8+2w/d4+1m
      Short bow: Bow 1 LI 20/40/80 d4w/d4+2w/d4+3w
      9mm pistol: Pistol HI 6/12/50 d4+1w/d4+2w/d4m
      9mm charge pistol: Pistol HI 8/16/60 d4+1w/d6+1w/d4m
      11mm charge pistol: Pistol HI 10/20/80 d4+2w/d6+2w/d4+1m
      Laser pistol: Pistol -1 En 20/40/200 d4+1w/d6+1w/d4m
      Stutter pistol: Pistol LI 6/12/30 d6+2s/d8+2s/d8+4s
      Mass pistol: Pistol En 2/6/12 d6w/d6+2w/d6m good
      Shotgun: Rifle HI 6/12/30 d4w/d6w/d4m
      Assault rifle: Rifle HI 60/120/300 d4+2w/d6+3w/d4+1m
      11mm charge rifle: Rifle HI 80/160/400 d6+1w/d6+3w/d6+1m
      Laser rifle: Rifle -1 En 100/400/1000 d6+1w/d6+3w/d4+1m
      9mm charge SMG: SMG 1 HI 20/40/100 d4+1w/d6+1w/d4m
      Heavy machine gun: Direct fire HI 100/400/1000 d6+1w/2d4+2w/d8m good
      Plasma gun: Direct fire En 40/80/200 d8w/d8+3w/d12+3w good
      Frag grenade: Throw 1 HI d4w/d4+2w/d6+2w good thrown blast
      Concussion grenade: Throw 1 LI d6+2s/d4w/d4+1w thrown blast
      Stun grenade: Throw 1 En d6s/d8s/d8+2s thrown blast
      Plasma grenade: Throw 1 En d4+2w/d6+2w/d4m good thrown blast`),
  );
});

test('the armours have their published figures', () => {
  const row = ({ name, ratings, penalty, toughness }) =>
    [`${name}:`, ratings, penalty, toughness].filter(Boolean).join(' ');
  expect(ARMOURS.map(row)).toEqual(
    lines(`
      CF short coat: d4-1/d4-1/d6-3
      CF long coat: d4/d4/d6-2
      CF softsuit: d6/d6/d6-1
      Leather armour: d6-2/d6-4/d6-4 1
      Chain mail: d6-1/d6-4/d6-4 1
      Full plate: d6+1/d6-3/d6-3 3
      Flak jacket: d6-2/d4-1/d6-3 2
      Battle vest: d6-3/d6-2/d4-2 1
      Battle jacket: d6-1/d4+1/d4-1 1
      Assault gear: d6-1/d6-1/d6-1 3
      Heavy assault gear: d6-1/d6/d6-1 2
      Attack armour: d4+1/d6+1/d6-1 3
      Powered attack armour: d6+1/d6+2/d6 4 good
      Cerametal armour: d6+1/d8+1/d6 2 good
      Body tank: 2d4+1/2d4+1/2d4 6 good`),
  );
});

const READERS = { parseDamage, parseDamages, ratingsIn, numbersIn, parseRange };

test.each([
  ['parseDamage', 'D6 + 1 wounds', 'd6+1w'],
  ['parseDamage', '10d20−12 stun', '10d20-12s'],
  ['parseDamage', '1 wound', '1w'],
  ['parseDamage', '2 mortal', '2m'],
  ['parseDamage', '100 fatigue', '100f'],
  ['parseDamages', '1/2/3w', '1w/2w/3w'],
  ['parseDamages', 'd4s, d4+1; d4w', 'd4s/d4+1w/d4w'],
  ['parseDamages', 'd4s', 'd4s/d4s/d4s'],
  ['ratingsIn', 'd4', 'd4/d4/d4'],
  ['ratingsIn', 'd4/d4', undefined],
  ['ratingsIn', 'd4/d4/d4w', undefined],
  ['numbersIn', '8 m / 16 metres / 60 meter', [8, 16, 60]],
  ['numbersIn', '-1, +2, -0', [-1, 2, 0]],
  ['numbersIn', '1/2x', undefined],
  ['numbersIn', 'x1', undefined],
  ['parseRange', '30', [30]],
  ['parseRange', '1/2/3', [1, 2, 3]],
])('%s reads %s as %j', (reader, typed, read) => expect(READERS[reader](typed)).toEqual(read));

test.each([
  ...['4', '-4w', '11d6w', 'd21w', 'd1w', '1 2w', '4ww', 'x4w'].map((typed) => ['parseDamage', typed]),
  ...['1w/2w', '1/2/3', '1w/2w/3w/4w', '1w/x/3w'].map((typed) => ['parseDamages', typed]),
  ...['0', '8/16', '8/8/60', '8/60/16', 'far'].map((typed) => ['parseRange', typed]),
])('%s refuses %s', (reader, typed) => expect(() => READERS[reader](typed)).toThrow(/is not a/));
