import { expect, test } from 'vitest';
import { addFatigue } from '#rules/alternity/character/durability';
import { runOnCopy } from '#rules/alternity/run';
import { revise } from '#rules/alternity/sheet-edits';
import { mindwalker } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';
import { alternityGame } from '#test/support/table.ts';

const staggering = () => mindwalker({ fatigue: 5, collapseIn: 2 });

test('a failed roll on a full fatigue track is told as a collapse', () =>
  expect(alternityGame().play('/damage character:Ilse amount:5f dice:19 1').text).toContain('Collapses from fatigue'));

test.each([
  [0, []],
  [1, [{ type: 'collapsed' }]],
])('while a collapse is put off, %i more fatigue brings %j', (points, events) =>
  expect(runOnCopy(staggering(), scripted(), (run) => addFatigue(run, points)).events).toEqual(events),
);

test.each([
  [{ will: 12 }, 2],
  [{ constitution: 12 }, undefined],
])('a coming collapse is called off only by a longer track: after %j it is due in %s', (changes, collapseIn) =>
  expect(revise(staggering(), changes).sheet.collapseIn).toBe(collapseIn),
);
