import { expect, test } from 'vitest';
import { armedGame, torgGame } from '#test/support/table.ts';

test('another character’s roll does not keep a corrected sheet from counting in a /fix', () => {
  const { play } = torgGame();
  play(
    '@ana /check skill:Mind difficulty:12 dice:11',
    '@ben /check skill:Mind dice:11',
    '@ana /character torg name:Mara mind:13',
  );
  expect(play('/fix entry:9 note:again').events).toMatchObject([{ total: 13, success: true }]);
});

test('a corrected card says how things now stand only for those whom later play has changed', () => {
  const { play } = armedGame('torg');
  play('/damage character:Mara, Teo amount:10', '@ben /character adjust shock:3');
  const { text } = play('/fix entry:16 amount:11');
  expect(text).toContain('Teo, as things now stand');
  expect(text).not.toContain('Mara, as things now stand');
});

test('the log reads past an erased amendment that played another entry again', () => {
  const { play, attempt } = armedGame('torg');
  play('@ana /attack target:Teo dice:12', '@ben /activate power:Probe dice:15', '@ben press Buy off');
  attempt('@ana /forget-me');
  play('@ana press Forget me');
  expect(play('@ben /log').text).toMatch(/Teo activates Probe/);
});

test('a recap with no entries to list says so', () => {
  const { play } = torgGame();
  expect(play('@ana /roll formula:d6', '@ana /recap').text).toMatch(/Nothing has happened since\.$/);
});

test('a /fix cannot aim an entry at a character who was made after it', () => {
  const { play, refuse } = torgGame();
  play('@ana /activate power:Probe target:Teo dice:15', '@cy /character sample name:Late');
  expect(refuse('/fix entry:9 target:Late')).toMatch(/not in play/);
});

test('the log retells a later entry whose arithmetic a correction has changed', () => {
  const { play } = torgGame();
  play('@ana /condition name:Sharp modifier:1', '@ana /check skill:Mind difficulty:5 dice:11');
  expect(play('/log entry:10').text).toMatch(/= 11 /);
  play('/fix entry:9 set:modifier:0');
  expect(play('/log entry:10').text).toMatch(/= 10 /);
});
