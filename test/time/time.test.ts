import { expect, test } from 'vitest';
import { alternityGame, torgGame } from '#test/support/table.ts';

test('the scene brings up only those behind it, and names those ahead', () => {
  const { play } = torgGame();
  play('@ana /activate power:Probe dice:15', '@ben /activate power:Probe dice:15', '@ben /maintain for:7');
  const result = play('/time for:2');
  expect(result.characters).toMatchObject({ Mara: { time: 20, penalty: 1 }, Teo: { time: 80 } });
  expect(result.text).toMatch(/further on in game time: Teo by 1m/);
  expect(play('press Catch up').characters).toMatchObject({
    Mara: { time: 80 },
    Teo: result.characters.Teo,
  });
});

test('sync charges nothing, and timers keep what they had left', () => {
  const { play } = torgGame();
  play('@ana /recover for:1h', '@ana /activate power:Probe hold:true dice:15', '/time sync:true');
  expect(play('@ana /maintain for:next dice:15').characters.Mara.time).toBe(60);
});

test('a skip of more than a minute asks before it drains anyone', () => {
  const { play, refuse } = alternityGame();
  play('/game settings edition:1998', '@ana /activate power:Contact dice:9', '@ana press Keep up');
  expect(play('/time for:1m').characters.Ilse.pp).toBe(5);
  expect(refuse('/time for:2m')).toMatch(/still active for Ilse/);
  expect(play('press End powers').characters.Ilse).toMatchObject({ pp: 5, powers: [], time: 180 });
  expect(refuse('press Keep powers')).toMatch(/already been answered/);
});

test('a shared rest counts from the furthest character', () => {
  const { play } = alternityGame();
  play('@ana /recover for:1h', '@ana /character adjust pp:0');
  expect(play('/time for:8h rest:true').characters).toMatchObject({
    Ilse: { time: 9 * 3600, pp: 10 },
    Kell: { time: 9 * 3600 },
  });
});

test('a newcomer starts at the scene, and someone away is left alone and rejoins at it', () => {
  const { play } = torgGame();
  play('@ana /character adjust penalty:4 away:true');
  expect(play('/time for:10m', '@cy /character sample name:Cy').characters).toMatchObject({
    Mara: { time: 0, penalty: 4 },
    Cy: { time: 600 },
  });
  expect(play('@ana /character adjust away:false').characters.Mara).toMatchObject({ time: 600, penalty: 4 });
});

test('a failed roll holds nobody up, though time closes the chance to rescue it', () => {
  expect(alternityGame().play('@ana /activate power:Contact dice:19', '/time for:2').characters.Ilse.time).toBe(24);
});

test('the end of a roll’s own round closes nothing, and asks nothing', () => {
  const { play } = torgGame();
  play('@ana /activate power:Probe dice:2', '/time');
  expect(play('@ana press Possibility dice:15', '/time').characters.Mara.time).toBe(20);
});

test('with pace:gm a longer span waits in public for a GM, and is approved once', () => {
  const { play, attempt, refuse } = torgGame();
  play('/game settings pace:gm', '@ana /activate power:Probe dice:15');
  expect(attempt('@ana /maintain for:2')).toMatchObject({
    ok: false,
    private: false,
    buttons: ['Approve', 'Decline'],
    text: expect.stringMatching(/asks to \/maintain for:2,/),
    characters: { Mara: { time: 10 } },
  });
  expect(refuse('@ana press Approve')).toMatch(/Only a GM/);
  expect(play('press Approve').characters.Mara.time).toBe(30);
  expect(refuse('press Approve')).toMatch(/already been answered/);
  expect(refuse('press Decline')).toMatch(/already been answered/);
  expect(play('@ana /drop').ok).toBe(true);
});

test('a long span is summed up', () => {
  const { play } = torgGame();
  const result = play(
    '@ana /power torg name:Probe strain:0',
    '@ana /character torg name:Mara resistance:60',
    '@ana /activate power:Probe dice:15',
    '@ana /maintain for:1h',
  );
  expect(result.events.filter(({ type }) => type === 'strain')).toHaveLength(62);
  expect(result.text.split('\n').length).toBeLessThan(12);
});

test('a request that is declined cannot be approved, and a secret one shows no options', () => {
  const { play, attempt, refuse } = torgGame();
  play('/game settings pace:gm');
  expect(attempt('@ana /recover for:1h note:plugh secret:true').text).toMatch(/asks to \/recover, which ends 1h/);
  expect(refuse('@ana press Decline')).toMatch(/Only a GM/);
  expect(play('press Decline')).toMatchObject({ private: false, characters: { Mara: { time: 0 } } });
  expect(refuse('press Approve')).toMatch(/already been answered/);
});

test('a request is judged when it is approved, though time has passed since', () => {
  const { play, attempt } = torgGame();
  play('/game settings pace:gm');
  attempt('@ana /recover for:1m');
  expect(play('/time', 'press Approve').characters.Mara.time).toBe(70);
});

test('a target can defend until the next round has ended', () => {
  const { play, refuse } = torgGame();
  play('/activate power:Daze target:Mara dice:19', '/time', '@ana press Defend dice:3', '/undo', '/time');
  expect(refuse('@ana press Defend')).toMatch(/the round after its roll has ended/);
});

test('catching up is held to the longest span', () => {
  const { play, refuse } = torgGame();
  play('@ana /recover for:366d', '@ana /recover for:1d');
  for (const line of ['/time for:catch-up', '/time rest:true']) expect(refuse(line)).toMatch(/366 days/);
});

test('losing the skill ends its powers, so that they cannot hold up the scene', () => {
  const { play } = torgGame();
  play('@ana /activate power:Probe hold:true dice:15', '@ana /character torg name:Mara manipulation:0');
  expect(play('/time for:1m').characters.Mara).toMatchObject({ time: 60, powers: [] });
});
