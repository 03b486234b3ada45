// What each power costs to learn, whom it reaches and how it can be used, written out from the published tables.

import { expect, test } from 'vitest';
import { broadSkill, CATALOGUE, DISCIPLINE_NAMES, DISCIPLINES, usesOf, usualUse } from '#rules/alternity/disciplines';
import { inEdition } from '#rules/alternity/edition';
import { costOf } from '#rules/alternity/psionics/activate';
import { bonusesOf, MANY } from '#rules/alternity/use';
import { skill } from '#test/support/alternity-rules.ts';

const RANKS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const summary = ({ name, price, trained, extended, visual }) =>
  `${name} ${price}${trained ? 'T' : ''}${extended ? 'E' : ''}${visual ? 'V' : ''}`;
const useOf = (name, rank, use) => usesOf(skill(name, rank)).find((one) => !use || one.name === use);

/** The ranks at which a value differs from the rank before, with the new value. */
function changesOf(valueAt) {
  const values = RANKS.map((rank) => [rank, valueAt(rank)]);
  return Object.fromEntries(values.filter(([, value], index) => value !== values[index - 1]?.[1]));
}

// A price is followed by T for trained only, E for extended and V for visual range.
test.each([
  [
    'Biokinesis',
    'constitution',
    6,
    'Bio-armor 3, Bioweapon 3E, Clamber 2E, Control Metabolism 2E, Heal 4T, Morph 4T, Rejuvenate 3, Shatter 3, Transfer Damage 2, Transfer Vitality 2, Visual Enhancement 3E',
  ],
  [
    'ESP',
    'intelligence',
    5,
    'Battle Mind 4TE, Clairaudience 2, Clairsentience 2E, Clairvoyance 2, Dream Hunt 3T, Empathy 1V, Mind Reading 3V, Navcognition 3T, Postcognition 3, Precognition 4, Psychometry 3, Sensitivity 2',
  ],
  [
    'Telekinesis',
    'will',
    6,
    'Cryokinetics 3T, Electrokinetics 3T, Kinetic Blow 3T, Kinetic Shield 2TE, Levitation 2E, Photokinetics 1, Psychokinetics 3E, Pyrokinetics 4T, Sheya’s Clutch 5T',
  ],
  [
    'Telepathy',
    'personality',
    5,
    'Contact 3E, Datalink 4TE, Empathic Projection 3V, Guidance 4TE, Illusion 3EV, Mind Blast 4TV, Mind Shield 2, Mind Wipe 5TV, Psychic Armor 2, Psychic Projection 5, Subdual 3TV, Suggest 3V, Thought Worm 4TEV, Tire 3V, Undo 3',
  ],
  [
    'Psychoportation',
    'will',
    7,
    'Alter Speed 4TE, Apportation 6T, Dimension Walk 6T, Duplicate 6T, Teleportation 5T, Timeslip 6T',
  ],
])('%s goes by %s, costs %i, and has the book’s prices and flags', (discipline, ability, price, powers) => {
  expect(DISCIPLINES[discipline]).toEqual({ ability, price });
  expect(CATALOGUE.filter((power) => power.discipline === discipline).map(summary)).toEqual(powers.split(', '));
});

test('the revision changes these prices and flags, and no others', () => {
  const all = [...DISCIPLINE_NAMES.map(broadSkill), ...CATALOGUE];
  const changed = (edition) =>
    all.map((power) => summary(inEdition(power, edition))).filter((line) => !all.map(summary).includes(line));
  expect(changed('1998')).toEqual([]);
  expect(changed('aaa').join(', ')).toBe(
    'Telekinesis 5, Empathy 1EV, Mind Reading 3, Postcognition 4, Precognition 4T, Kinetic Shield 3TE, Levitation 3E, Photokinetics 1E, Pyrokinetics 3T, Tire 2V',
  );
});

test('the revision gives Mind Reading a range and spares Kinetic Shield its step, unless the sheet says otherwise', () => {
  const revised = (name, own = {}) => inEdition({ ...skill(name), ...own }, 'aaa');
  const ranges = [{}, { range: [5] }, { removed: ['range'] }].map(
    (own) => usualUse(revised('Mind Reading', own)).range,
  );
  expect(ranges).toEqual([[100, 200, 500], [5], undefined]);
  expect(Object.keys(bonusesOf(usualUse(revised('Kinetic Shield')).user, 1))).toEqual(['armour']);
  expect(revised('Tire', { price: 9, own: ['price'] }).price).toBe(9);
  expect(revised('Tire', { own: ['visual'] }).price).toBe(2);
});

test.each([
  ['shielded', 'Empathy, Mind Reading, Contact, Illusion, Mind Blast, Mind Wipe, Suggest, Tire'],
  ['subtle', 'Empathy'],
  ['link', 'Contact'],
  ['farReaching', 'Clairsentience, Contact'],
  ['willing', 'Heal, Rejuvenate, Transfer Damage, Kinetic Shield, Mind Shield, Alter Speed'],
  ['orSelf', 'Heal, Rejuvenate, Alter Speed'],
  ['stepsPerTarget', 'Contact, Empathic Projection, Illusion'],
  [
    'complete',
    'Bio-armor, Bioweapon, Transfer Vitality, Battle Mind, Kinetic Shield, Mind Shield, Psychic Armor, Subdual, Alter Speed',
  ],
])('the powers with %s are %s', (flag, names) =>
  expect(CATALOGUE.filter((power) => usualUse(power)[flag]).map(({ name }) => name)).toEqual(names.split(', ')),
);

const TARGETS = {
  'Bio-armor': { 1: 0 },
  Heal: { 1: 0, 8: 1 },
  Rejuvenate: { 1: 0, 6: 1, 12: 2 },
  'Transfer Vitality': { 1: 1, 9: 2 },
  Cryokinetics: { 1: MANY },
  'Kinetic Shield': { 1: 0, 8: 1 },
  Photokinetics: { 1: MANY },
  Pyrokinetics: { 1: 1, 12: MANY },
  Contact: { 1: 1, 4: 2, 5: 3, 6: 4, 7: 5, 8: 6, 9: 7, 10: 8, 11: 9, 12: 10 },
  'Empathic Projection': { 1: MANY },
  Illusion: { 1: MANY },
  'Mind Blast': { 1: 1, 12: 2 },
  'Mind Shield': { 1: 0, 8: MANY },
  'Psychic Armor': { 1: 0 },
  Subdual: { 1: 1, 4: 2, 8: 4, 12: 8 },
};

test.each(CATALOGUE)('$name takes more targets at the published ranks', ({ name }) =>
  expect(changesOf((rank) => useOf(name, rank).targets ?? 1)).toEqual(TARGETS[name] ?? { 1: 1 }),
);

test.each([
  ['Heal', { wounds: 1, mortal: 6, disease: 1, poison: 4, double: 12 }],
  ['Rejuvenate', { fatigue: 1, stun: 1, disease: 3, '1 fatigue': 1, '2 fatigue': 1, '3 fatigue': 3 }],
  ['Transfer Vitality', { stamina: 1, wounds: 6, mortal: 12 }],
  ['Visual Enhancement', { dark: 1, heat: 3, telescopic: 6, ultraviolet: 8 }],
  ['Cryokinetics', { attack: 1, encase: 6, suspend: 9 }],
  ['Photokinetics', { light: 1, blind: 6 }],
  ['Mind Shield', { shield: 1, parry: 4 }],
])('%s gains its uses at ranks %j', (name, ranks) => {
  const names = usesOf(skill(name, 12)).map((use) => use.name);
  expect(Object.fromEntries(names.map((use) => [use, RANKS.find((rank) => useOf(name, rank, use))]))).toEqual(ranks);
});

test.each([
  ['Heal', 'wounds', 'wait', { 1: 300, 12: 50 }],
  ['Control Metabolism', 'endure more', 'extraCost', { 1: 1 }],
  ['Control Metabolism', 'endure more', 'upkeep', { 1: 300 }],
  ['Rejuvenate', 'disease', 'vigour', {}],
  ['Transfer Vitality', 'stamina', 'ally', { 9: true }],
  ['Navcognition', 'system', 'extraCost', { 1: 1, 5: 0 }],
  ['Navcognition', 'drivespace', 'extraCost', { 1: 2, 5: 1, 9: 0 }],
  ['Precognition', 'edge', 'steps', { 6: -1 }],
  ['Precognition', 'edge', 'trained', { 1: true }],
  ['Empathic Projection', 'neutral', 'ignores', { 6: 1, 9: 2, 12: 3 }],
  ['Empathic Projection', 'neutral', 'free', { 3: 1, 4: 2, 6: 3, 8: 4, 10: 5, 12: 6 }],
  ['Thought Worm', 'contact', 'visual', { 1: false }],
  ['Alter Speed', 'slower', 'willing', {}],
])('%s, used for %s, changes its %s at ranks %j', (name, use, field, changes) =>
  expect(changesOf((rank) => useOf(name, rank, use)?.[field])).toEqual(changes),
);

test.each([
  ['Empathic Projection', { neutral: 0, hostile: 2, combative: 3, friendly: 1, charmed: 2, fanatic: 3 }],
  ['Guidance', { help: 0, harm: 3, rescue: -3 }],
])('the uses of %s take the steps %j', (name, steps) =>
  expect(Object.fromEntries(usesOf(skill(name)).map((use) => [use.name, use.steps ?? 0]))).toEqual(steps),
);

test.each([
  ['Apportation', 3, [3, 6, 15]],
  ['Apportation', 4, [8, 20, 40]],
  ['Apportation', 7, [14, 35, 70]],
  ['Apportation', 8, [40, 80, 160]],
  ['Apportation', 11, [55, 110, 220]],
  ['Apportation', 12, [120, 240, 480]],
  ['Psychokinetics', 3, [30, 60, 120]],
  ['Dream Hunt', 5, [1000, 1, 500, 2, 100, 3]],
  ['Dream Hunt', 6, [500, 1, 100, 2, 50, 3]],
  ['Dream Hunt', 12, [100, 1, 50, 2, 10, 3]],
  ['Photokinetics', 1, [2, 4, 6]],
  ['Mind Wipe', 4, [4, 1, 4, 2, 4, 3]],
  ['Duplicate', 4, [3, 4, 7]],
  ['Teleportation', 4, [1, 10, 100]],
])('the lines of %s at rank %i give the figures %j', (name, rank, figures) =>
  expect(useOf(name, rank).text.join(' ').match(/\d+/g).map(Number)).toEqual(figures),
);

test('a parry is free only when it is Amazing, and a Mind Shield costs a point for each other mind', () => {
  const shield = skill('Mind Shield', 8);
  const [cover, parry] = usesOf(shield);
  expect(['good', 'amazing'].map((degree) => costOf(shield, degree, parry))).toEqual([1, 0]);
  expect(costOf(shield, 'amazing', cover, 2)).toBe(3);
  const navigate = (degree) => costOf(skill('Navcognition'), degree, { extraCost: 3 });
  expect(['failure', 'critical-failure'].map(navigate)).toEqual([4, 4]);
});

test('through the broad skill a power has the effects of rank 1', () =>
  expect(usesOf(skill('Bio-armor', 0))).toEqual(usesOf(skill('Bio-armor', 1))));

test.each([
  ['Mind Blast', 'damage', (use) => use.damage],
  ['Mind Blast', 'range', (use) => use.range],
  ['Contact', 'range', (use) => use.farReaching],
  ['Heal', 'restore', (use) => use.restore],
  ['Rejuvenate', 'restore', (use) => use.vigour],
  ['Illusion', 'modifier', (use) => use.user.modifiers],
  ['Illusion', 'modifier', (use) => use.target.modifiers],
  ['Kinetic Shield', 'armour', (use) => use.user.armour],
])('a table can take from %s its %s, and removing anything else leaves that', (name, part, read) => {
  const others = ['damage', 'range', 'restore', 'modifier', 'armour'].filter((one) => one !== part);
  expect(read(usualUse({ ...skill(name), removed: [part] }))).toBeUndefined();
  expect(read(usualUse({ ...skill(name), removed: others }))).toBeDefined();
});

test.each([
  [{ modifier: [0, -1, -2] }, true, true],
  [{ modifier: [-1, 0, 1] }, undefined, undefined],
  [{ modifier: [0, 1, 2], on: 'action check score' }, true, true],
  [{ modifier: [-1, -1, -1], on: 'action check score' }, undefined, undefined],
  [{ armour: '1/1/1' }, true, true],
  [{ restore: '1w/1w/1w' }, true, true],
  [{ restore: '1w/1w/1w', damage: '1s/1s/1s' }, undefined, true],
  [{ damage: '1s/1s/1s' }, undefined, undefined],
])('a table’s own power with %j: falls on its user, %s; is welcome, %s', (fields, orSelf, willing) => {
  const use = usualUse(fields);
  expect([use.orSelf, use.willing, use.targets]).toEqual([orSelf, willing, MANY]);
});
