import { expect, test } from 'vitest';
import { blankSheet } from '#rules/torg/sheet';
import { upgradePower, upgradeSheet } from '#rules/torg/upgrade';

test.each([
  ['Telekinetic Attack', {}, { damage: 'physical' }],
  ['Thermokinesis', {}, { damage: 'physical' }],
  ['Psychic Assault', {}, { damage: 'mental', stun: true }],
  ['Psychic Assault', { damage: 'physical' }, {}],
  ['Thermokinesis', { groups: ['Telepathy'] }, {}],
  ['Accelerate Healing', {}, { listed: 'acceleratehealing' }],
  ['Alignment Discovery', {}, { listed: 'alignmentdiscovery' }],
  ['Awareness', {}, { listed: 'awareness' }],
  ['Cloud Mind', { groups: ['Telepathy'] }, { listed: 'cloudmind' }],
  ['Empathy', {}, { listed: 'empathy' }],
  ['Levitation', {}, { listed: 'levitation' }],
  ['Remote Viewing', {}, { listed: 'remoteviewing' }],
  ['Thought Scan', {}, { listed: 'thoughtscan' }],
  ['Cloud Mind', { groups: ['Kinesis'] }, {}],
  ['Float', { listed: 'levitation' }, {}],
  ['Containment', {}, {}],
])('an old %s with %j gains %j', (name, fields, gained) => {
  const old = { name, groups: [], ...fields };
  expect(upgradePower(old)).toEqual({ ...old, ...gained });
});

test('an old sheet gains the fields that it lacks, and keeps its own', () => {
  const { dexterity, strength, toughness, charisma, spirit, skills, weapons, effects, ...old } = blankSheet(0);
  expect(upgradeSheet(old)).toEqual(blankSheet(0));
  expect(upgradeSheet({ ...old, strength: 11 }).strength).toBe(11);
});

test('an old sheet’s powers and kept roll are upgraded with it', () => {
  const roll = { purpose: 'the action', faces: [7], added: [], die: 7, bonus: -2 };
  const old = { ...blankSheet(0), powers: [{ name: 'Psychic Assault', groups: [] }], turn: { roll, declared: [4] } };
  expect(upgradeSheet(old)).toMatchObject({
    powers: [{ damage: 'mental', stun: true }],
    turn: { roll: { ...roll, purpose: 'action' }, declared: [4] },
  });
  expect(upgradeSheet({ ...old, turn: { declared: [4] } }).turn).toEqual({ declared: [4] });
});
