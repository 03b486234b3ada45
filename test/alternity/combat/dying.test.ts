import { expect, test } from 'vitest';
import { suffer } from '#rules/alternity/character/durability';
import { rollForDying } from '#rules/alternity/character/healing';
import { takeHit } from '#rules/alternity/character/hit';
import { runOnCopy } from '#rules/alternity/run';
import { mindwalker } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';
import { alternityGame } from '#test/support/table.ts';

test('the GM is asked about a dying hero only for a span that reaches the next roll', () => {
  const { play, attempt } = alternityGame();
  play('/character alternity name:Kell last-resort:0', '/character adjust character:Kell mortal:1');
  attempt('/time for:10m');
  play('press Go ahead', '/time for:59m');
  expect(attempt('/time for:1m')).toMatchObject({ ok: false, text: expect.stringContaining('Kell is dying') });
});

test.each([
  ['d20:2 d6:1', []],
  ['d20:19 d6:1', [{ type: 'marked', marks: { mortal: 1 } }]],
])('a roll for dying of %s is followed by %j', (script, events) =>
  expect(runOnCopy(mindwalker({ mortal: 1 }), scripted(script), rollForDying).events.slice(1)).toEqual(events),
);

test.each([
  ['a hit', (run) => takeHit(run, { formula: '2w' }), 'damage'],
  ['a power’s backlash', (run) => suffer(run, { wounds: 1 }), 'marked'],
])('%s on someone who has just died reports no second death', (_, harm, type) =>
  expect(runOnCopy(mindwalker({ mortal: 5, unconscious: true }), scripted(), harm).events).toMatchObject([{ type }]),
);
