import { expect, test } from 'vitest';
import { torgGame } from '#test/support/table.ts';

test.each([
  [13, 'vs resistance 13'],
  [0, 'vs Mind 10'],
])('with psionic resistance %i, strain is set %s', (resistance, words) => {
  const { play } = torgGame();
  play(`@ana /character torg name:Mara resistance:${resistance}`);
  expect(play('@ana /activate power:Probe dice:15').text).toContain(`Strain 10 ${words}`);
});

test.each([
  ['Teo', true],
  ['Mara', false],
])('Mara’s first aid on %s has a target: %s', (patient, hasTarget) => {
  const { play } = torgGame();
  play(`/character adjust character:${patient} physical-shock:2`);
  const [check] = play(`@ana /check skill:first aid target:${patient} dice:15`).events;
  expect(check.target !== undefined).toBe(hasTarget);
});
