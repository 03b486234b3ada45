import { expect, test } from 'vitest';
import { alternityGame } from '#test/support/table.ts';

test('the GM is asked about a dying hero only for a span that reaches the next roll', () => {
  const { play, attempt } = alternityGame();
  play('/character alternity name:Kell last-resort:0', '/character adjust character:Kell mortal:1');
  attempt('/time for:10m');
  play('press Go ahead', '/time for:59m');
  expect(attempt('/time for:1m')).toMatchObject({ ok: false, text: expect.stringContaining('Kell is dying') });
});
