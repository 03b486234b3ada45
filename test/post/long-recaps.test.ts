import { expect, test } from 'vitest';
import { torgGame } from '#test/support/table.ts';

const EARLIER = '/log has what came before these.';

test('a recap lists the newest hundred entries, and says that there are more', { tags: 'slow' }, () => {
  const { play } = torgGame();
  play('@ana /roll formula:d6', ...Array(100).fill('@ben /roll formula:d4'));
  expect(play('@ana /recap').text).not.toContain(EARLIER);
  expect(play('@ben /roll formula:d4', '@ana /recap').text).toContain(`${EARLIER}\n11 `);
});

test('a recap says that there is more when it has searched as far back as it may', { tags: 'slow' }, () => {
  const { play } = torgGame();
  play(...Array(101).fill(['@ben /condition name:Prone', '@ben /undo']).flat());
  expect(play('@ana /recap').text).toContain(EARLIER);
});

test('the whisper of a character who has been deleted no longer waits for the GM', () => {
  const { play, attempt } = torgGame();
  play('@ana /whisper to:GM text:Is it locked?');
  expect(play('/recap').text).toContain('Waiting for your answer');
  attempt('/character delete character:Mara');
  expect(play('press Delete', '/recap').text).not.toContain('Waiting for your answer');
});
