import { describe, expect, test } from 'vitest';
import { Journal } from '#table/journal/journal';
import { insist, torgGame } from '#test/support/table.ts';

function forget({ attempt, play }, user) {
  attempt(`${user} /forget-me`);
  play(`${user} press Forget me`);
}

describe('a correction', () => {
  test('of a roll that an older correction played again starts from the corrected sheet', () => {
    const { play } = torgGame();
    play('@ana /character adjust shock:1', '@ana /activate power:Probe dice:15', '/fix entry:9 set:shock=2');
    expect(play('/fix entry:10 dn-modifier:9').characters.Mara).toMatchObject({ shock: 2, powers: [] });
  });

  test('leaves alone an earlier entry that another correction has since played again', () => {
    const { play } = torgGame();
    play('@ana /character adjust shock:1', '@ana /activate power:Probe dice:15', '@ben /character adjust shock:1');
    expect(play('/fix entry:9 set:shock=2', '/fix entry:11 set:shock=3').characters).toMatchObject({
      Mara: { shock: 2, powers: [{ name: 'Probe' }] },
      Teo: { shock: 3 },
    });
  });

  test('of an edit that was moved ahead of two rolls reaches both', () => {
    const game = torgGame();
    const { play } = game;
    const roll = '@ana /check skill:find dice:11';
    play(roll, roll, '@ana /character torg name:Mara perception:10', '/fix entry:10', '/fix entry:9');
    insist(game, '/fix entry:11 set:perception=13');
    for (const entry of [12, 13]) expect(play(`/log entry:${entry}`).text).toMatch(/^A total of 13/);
  });
});

describe('after /forget-me, a correction', () => {
  test('reaches back past the erased entries', () => {
    const game = torgGame();
    game.play('@ben /character adjust shock:1', '@ana /activate power:Probe dice:15', '/fix dn-modifier:1');
    forget(game, '@ana');
    expect(game.play('/fix entry:9 set:shock=3').characters).toEqual({
      Teo: expect.objectContaining({ shock: 3 }),
      Guard: expect.anything(),
    });
  });

  test('is refused for an entry that an erased reaction played again', () => {
    const game = torgGame();
    game.play('@ana /attack target:Teo dice:2', '@ben /character adjust shock:1');
    insist(game, '@ana press Possibility dice:19');
    forget(game, '@ana');
    expect(game.refuse('/fix entry:10 set:shock=3')).toMatch(/Entry 10 cannot be played again/);
  });

  test.each([
    ['an erased entry', []],
    ['an erased entry that was once played again', ['/fix entry:9 set:shock=2']],
  ])('is refused if %s rests on it', (_, corrections) => {
    const game = torgGame();
    game.play('@ben /character adjust shock:1', '@ana /attack target:Teo dice:19');
    for (const line of corrections) insist(game, line);
    forget(game, '@ana');
    expect(game.refuse('/fix entry:9 set:shock=3')).toMatch(/Entry 10 cannot be played again/);
  });
});

describe('a damaged entry', () => {
  function damaged(line, spoil) {
    const game = torgGame();
    const { gameId, entry } = game.play('@ana /activate power:Probe dice:15', line).reply;
    const journal = new Journal(game.table.services.sql, gameId);
    return { ...game, store: () => journal.put(spoil(journal.get(entry))) };
  }

  test('cannot be undone, if what it saved is no longer a game', () => {
    const { store, refuse } = damaged('/time', (entry) => ({
      ...entry,
      body: { ...entry.body, before: { clock: 'noon' } },
    }));
    store();
    expect(refuse('/undo')).toMatch(/What that entry saved is damaged/);
  });

  test('can still be read, if it claims to replace itself', () => {
    const { store, play } = damaged('/fix dn-modifier:1', (entry) => ({ ...entry, amends: entry.number }));
    store();
    expect(play('/log entry:10').text).toMatch(/Mara activates Probe/);
  });

  test('is not stored', () => {
    const { store, play } = damaged('/time', (entry) => ({ ...entry, body: { ...entry.body, card: 'Round 2' } }));
    expect(store).toThrow(/card/);
    expect(play('/undo').characters.Mara.time).toBe(10);
  });
});
