import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { attributeNamed, STANDARD_SKILLS, standardName, standardSkill } from '#rules/torg/attributes';
import { readInteraction } from '#rules/torg/combat/interactions';
import { describeHit, readTable } from '#rules/torg/hit';
import { effectFrom, measureIn, parseStrain } from '#rules/torg/power';
import { CATALOGUE, houseNumbers, writeUpOf } from '#rules/torg/psionics/catalogue';
import { measureOf } from '#rules/torg/time';
import { damageValue, isMelee, parseWeaponDamage, WEAPONS } from '#rules/torg/weapons';
import { sum } from '#rules/working';
import { named } from '#text';

/** The rows of the table in docs/torg.md whose header starts with this text. */
function documented(header) {
  const page = readFileSync('docs/torg.md', 'utf8');
  const [table] = page.slice(page.indexOf(header)).split('\n\n');
  return table
    .split('\n')
    .slice(2)
    .map((row) => row.slice(2, -2).split(' | '));
}

describe('the damage table', () => {
  const COLUMNS = [
    [true, '1.0'],
    [false, '1.0'],
    [true, '1.5'],
    [false, '1.5'],
  ];
  const printed = ({ wounds, knockdown, marks, shock }) =>
    [wounds && `${wounds}W`, knockdown && 'KD', marks, shock].filter(Boolean).join(' ');
  const row = (points) => COLUMNS.map(([ord, edition]) => printed(readTable(points, ord, edition)));

  test('is the one in the manual', () => {
    const rows = Array.from({ length: 15 }, (_, index) => [String(index + 1), ...row(index + 1)]);
    expect(rows).toEqual(documented('| Points |'));
  });

  test.each([
    [16, ['4W KO 15', '3W KO 5', '4W KO 8', '3W KO 5']],
    [17, ['5W KO 15', '4W KO 5', '5W KO 9', '4W KO 6']],
  ])('goes on to %i points', (points, cells) => expect(row(points)).toEqual(cells));

  test.each([
    [{ wounds: 0, knockdown: false, shock: 0 }, 'nothing'],
    [{ wounds: 1, knockdown: true, marks: 'K', shock: 1 }, '1 wound, knockdown, K, 1 shock'],
    [{ wounds: 2, knockdown: false, shock: 0 }, '2 wounds'],
  ])('words %j as %s', (hit, words) => expect(describeHit(hit)).toBe(words));
});

describe.each([
  ['taunt', 'up,setback'],
  ['trick', 'up,setback'],
  ['intimidation', 'break'],
  ['test of wills', 'break'],
  ['maneuver', 'setback,fatigued'],
])('the interaction table for %s', (skill, at15) => {
  test.each(['1.0', '1.5'])('is the one in the manual, in %s', (edition) => {
    const column = (edition === '1.0' ? 1 : 3) + (skill === 'maneuver' ? 1 : 0);
    for (const row of documented('| Margin | 1.0')) {
      const results = row[column].toLowerCase().split(' and ');
      for (const margin of row[0].split('–'))
        expect(readInteraction(skill, Number(margin), edition)).toEqual({ result: results[0], results });
    }
    expect(readInteraction(skill, 15, edition)).toEqual({ result: 'setback', results: at15.split(',') });
    expect(readInteraction(skill, 17, edition)).toEqual({ result: 'players-call', results: ['players-call'] });
  });
});

describe('skills', () => {
  test.each(
    Object.entries({
      dexterity: `acrobatics, beast riding, dodge, energy weapons, fire combat, flight, heavy weapons, lock picking,
        long jumping, maneuver, melee weapons, missile weapons, prestidigitation, running, stealth, swimming, unarmed combat`,
      strength: 'climbing, lifting',
      perception: `air vehicles, alteration magic, divination magic, evidence analysis, find, first aid, land vehicles,
        language, manipulation, scholar, space vehicles, tracking, trick, water vehicles`,
      mind: 'apportation magic, artist, conjuration magic, medicine, resistance, science, survival, test of wills, willpower',
      charisma: 'charm, persuasion, taunt',
      spirit: 'faith, focus, intimidation, reality',
    }),
  )('of %s are the book’s', (attribute, names) => {
    const skills = STANDARD_SKILLS.filter((skill) => skill.attribute === attribute);
    expect(skills.map(({ name }) => name)).toEqual(names.split(/,\s+/));
  });

  test.each(
    Object.entries({
      manoeuvre: 'maneuver',
      Intimidate: 'intimidation',
      'psionic manipulation': 'manipulation',
      'psionic-resistance': 'resistance',
      fire_combat: 'fire combat',
      alteration: 'alteration magic',
      'heavy weapon': 'heavy weapons',
      melee: 'melee weapons',
      unarmed: 'unarmed combat',
      Juggling: 'Juggling',
    }),
  )('%s is read as %s', (typed, name) => expect(standardName(typed)).toBe(name));

  test('a field of study has its skill’s attribute, and three letters name an attribute', () => {
    expect(['scholar (law)', 'science: physics', 'juggling'].map((name) => standardSkill(name)?.attribute)).toEqual([
      'perception',
      'mind',
      undefined,
    ]);
    expect(['TOU', 'Spirit', 'to'].map(attributeNamed)).toEqual(['toughness', 'spirit', undefined]);
  });
});

describe('weapons', () => {
  test.each([
    ['Unarmed', 9, 9, true],
    ['Pistol', 9, 14, false],
    ['Broadsword', 13, 19, true],
    ['Broadsword', 15, 20, true],
  ])('%s at Strength %i has damage value %i', (name, strength, value, melee) => {
    const weapon = named(WEAPONS, name);
    expect([sum(damageValue(weapon, strength)), isMelee(weapon)]).toEqual([value, melee]);
  });

  test.each([
    [{ skill: 'missile weapons', muscle: true }, false],
    [{ skill: 'melee weapons' }, true],
    [{ skill: 'whip', muscle: true }, true],
    [{ skill: 'blowpipe' }, false],
  ])('%j strikes a blow: %s', (weapon, melee) => expect(isMelee(weapon)).toBe(melee));

  test.each([
    ['100', { damage: 100 }],
    ['+6', { damage: 6, muscle: true }],
    ['STR+6/20', { damage: 6, muscle: true, max: 20 }],
    ['Strength + 12 (max 100)', { damage: 12, muscle: true, max: 100 }],
  ])('the damage %s is understood', (typed, damage) => expect(parseWeaponDamage(typed)).toEqual(damage));

  test.each(['101', '14/20', '+6/101', 'x14', '14x', 'STR'])('the damage %s is refused', (typed) =>
    expect(() => parseWeaponDamage(typed)).toThrow(/not a damage value/),
  );
});

describe('measures', () => {
  test('follow the value chart', () => {
    expect([0, 1, 2, 3, 4, 5, 11, 15].map(measureOf)).toEqual([1, 1.5, 2.5, 4, 6, 10, 150, 1000]);
  });

  // The first amount is the largest that still has the value, and the second has the next value.
  test.each([
    ['m metre meters', 'metres', 1000, 1001, 15],
    ['km kms kilometre kilometers', 'metres', 10, 10.01, 20],
    ['cm centimetre centimeters', 'metres', 1000, 1001, 5],
    ['ft foot feet', 'metres', 3280, 3281, 15],
    ['yd yds yard yards', 'metres', 1093, 1094, 15],
    ['mi mile miles', 'metres', 621, 622, 30],
    ['kg kgs kilo kilos kilogram kilogrammes', 'kilograms', 1000, 1001, 15],
    ['g gram grammes', 'kilograms', 10_000, 10_001, 5],
    ['t ton tonnes', 'kilograms', 10, 10.01, 20],
    ['lb lbs pound pounds', 'kilograms', 2204, 2205, 15],
    ['m/r m/rd m/round metre/rnd metersperround metresaround', 'metres-a-round', 1000, 1001, 15],
    ['km/h kph', 'metres-a-round', 360, 361, 15],
    ['s sec secs second seconds', 'seconds', 1000, 1001, 15],
    ['round rounds', 'seconds', 100, 101, 15],
    ['min mins minute minutes', 'seconds', 100, 101, 19],
    ['h hr hrs hour hours', 'seconds', 277, 278, 30],
    ['d day days', 'seconds', 115, 116, 35],
    ['w wk wks week weeks', 'seconds', 100, 101, 39],
  ])('in %s are converted to %s', (words, unit, most, more, value) => {
    for (const word of words.split(' ')) {
      expect(measureIn(`${most} ${word}`), word).toEqual({ unit, value });
      expect(measureIn(`${more} ${word}`), word).toEqual({ unit, value: value + 1 });
      expect([measureIn(`1 x${word}`), measureIn(`1 ${word}x`)], word).toEqual([undefined, undefined]);
    }
  });

  test.each([
    ['an hour', 18],
    ['half a km', 14],
    ['half an hour', 17],
    ['.25 km', 12],
    ['0,2500 km', 12],
    ['40 m.', 8],
    ['about 40 m', undefined],
    ['40 m 2', undefined],
    ['1 half a km', undefined],
  ])('%s has the value %s', (typed, value) => expect(measureIn(typed)?.value).toBe(value));

  test.each([
    [{}, '250 kg', 12],
    [{ unit: 'metres-a-round' }, '40m', 8],
    [{ unit: 'kilograms', damage: 'physical' }, '250 kg', 12],
    [{ strain: { basis: 'effect', plus: 0 } }, '250 kg', 12],
    [{}, '100000000000000 km', 85],
    [{}, '150000000000000 weeks', 100],
  ])('a power with %j takes %s as effect %i', (fields, typed, effect) =>
    expect(effectFrom({ name: 'Lift', ...fields }, typed)).toBe(effect),
  );

  test.each([
    [{ damage: 'physical' }, /is a damage value/],
    [{ unit: 'metres-a-round' }, /measured in metres a round/],
  ])('a power with %j takes no weight', (fields, reason) =>
    expect(() => effectFrom({ name: 'Lift', ...fields }, '250 kg')).toThrow(reason),
  );

  test('a measure beyond the highest value is refused', () => {
    expect(() => effectFrom({ name: 'Lift' }, '999999999999999 weeks')).toThrow(/not a measure/);
  });
});

describe('the catalogue', () => {
  const summary = ({ groups, axiom, difficulty, strain, duration, instant, effect, unit, damage, stun }) =>
    [
      groups?.join('/'),
      axiom && `axiom ${axiom}`,
      difficulty && `DN ${difficulty}`,
      strain && `strain ${strain.basis ? `${strain.basis}+` : ''}${strain.plus}`,
      duration && `duration ${duration}`,
      instant && 'instant',
      effect && `effect ${effect}`,
      unit,
      damage,
      stun && 'stun',
    ]
      .filter(Boolean)
      .join(', ');

  const POWERS = [
    ['Accelerate Healing', 'Body Control/Psionic Defense, axiom 22, DN 14, strain 12, duration 25', ''],
    ['Alignment Discovery', 'Psychic Senses/Telepathy, DN 14', 'strain 10, duration 5'],
    ['Awareness', 'Psychic Senses, axiom 20, DN 17, strain effect+3, duration 9', 'effect 10'],
    ['Clairvoyance', '', 'Psychic Senses, DN 15, strain range+3, duration 9, effect 9, metres'],
    ['Cloud Mind', 'Telepathy, axiom 20, DN 16, strain effect+0, duration 5', 'effect 10'],
    ['Containment', 'Kinesis, axiom 25, DN 16', 'strain effect+0, duration 5, effect 12'],
    ['Empathy', 'duration 8', 'Telepathy, DN 12, strain 10'],
    ['Energy Routing', 'Kinesis, axiom 27, DN 21', 'strain effect+3, duration 5, effect 10'],
    ['Kinetic Shield', 'Kinesis, axiom 25, DN 20', 'strain effect+0, duration 5, effect 13'],
    ['Levitation', 'Kinesis, axiom 18, DN 20, strain effect+5, duration 5', 'effect 11'],
    ['Living Harmony', 'Kinesis/Body Control, axiom 26, DN 18', 'strain 12, duration 18'],
    ['Mental Anchor', 'Kinesis, axiom 18, DN 18', 'strain effect+0, duration 9, effect 12, kilograms'],
    ['Psychic Assault', 'mental, stun', 'Telepathy, DN 17, strain effect+0, instant, effect 14'],
    ['Psychic Wind', 'Kinesis', 'DN 15, strain effect+3, duration 5, effect 10, metres-a-round'],
    ['Reality Probe', '', 'Psychic Senses, DN 16, strain 12, instant'],
    ['Remote Viewing', '', 'Psychic Senses, DN 18, strain range+0, duration 5, effect 13, metres'],
    ['Telekinesis I', 'Kinesis', 'DN 14, strain effect+5, duration 5, effect 5, kilograms'],
    ['Telekinesis II', 'Kinesis', 'DN 17, strain effect+3, duration 5, effect 10, kilograms'],
    ['Telekinesis III', 'Kinesis', 'DN 20, strain effect+0, duration 5, effect 14, kilograms'],
    ['Telekinetic Attack', 'Kinesis, physical', 'DN 17, strain effect+0, instant, effect 14'],
    ['Teleportation (object)', 'Kinesis', 'DN 20, strain effect+8, instant, effect 5, kilograms'],
    ['Teleportation (self)', 'Kinesis', 'DN 21, strain range+5, instant, effect 9, metres'],
    ['Thermokinesis', 'Kinesis, physical', 'DN 18, strain effect+0, duration 5, effect 12'],
    ['Thought Scan', '', 'Telepathy, DN 16, strain 13, duration 5'],
  ];

  test('has 24 powers', () => expect(CATALOGUE).toHaveLength(24));

  test.each(POWERS)('gives %s its published numbers and its house numbers', (name, published, house) => {
    const power = named(CATALOGUE, name);
    expect([summary(power), summary(houseNumbers(power) ?? {})]).toEqual([published, house]);
  });

  test.each([
    ['Accelerate Healing', { mends: 13 }],
    ['Awareness', { reach: 'radius' }],
    ['Cloud Mind', { reach: 'range' }],
    ['Levitation', { weight: 10 }],
    ['Alignment Discovery', {}],
    ['Empathy', {}],
    ['Remote Viewing', {}],
    ['Thought Scan', {}],
  ])('has a write-up for %s', (name, numbers) =>
    expect(writeUpOf(named(CATALOGUE, name))).toEqual({ ...numbers, text: expect.any(String) }),
  );

  test.each([
    ['Levitation', ['Telepathy'], false],
    ['Levitation', ['Telepathy', 'Kinesis'], true],
    ['Levitation', [], true],
    ['Empathy', ['Kinesis'], true],
  ])('a %s of the groups %j has house numbers: %s', (name, groups, has) =>
    expect(houseNumbers({ name, groups }) !== undefined).toBe(has),
  );
});

test.each(['101', 'effect+101', 'range-101', 'x12', '12x', 'my effect', 'effect+3x', ''])(
  'the strain “%s” is refused',
  (typed) => expect(() => parseStrain(typed)).toThrow(/not a strain rating/),
);
