// Everything here was made by release 1.2.0, with database 6 and export 3: see fixtures/v6.txt.

import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { release } from '#test/support/released.ts';
import { importedGame } from '#test/support/table.ts';

const { EXPECTED, exportOf, fromDatabase, sources } = release('v6');

describe.each(sources)('a released %s', (_, open) => {
  test.each(['torg', 'alternity'])('of %s opens whole, in the middle of its fight', (id) => {
    const { play } = open(id);
    const released = JSON.parse(gunzipSync(exportOf(id)));
    const exported = play(`#${id} /game export`);
    const now = JSON.parse(gunzipSync(exported.reply.file.bytes));
    const told = ({ entries }) =>
      entries
        .slice(0, released.entries.length)
        .map(({ body, ...head }) => [head.number, head.touched, body.card.title, body.faces]);
    expect(exported).toMatchObject(EXPECTED[id]);
    expect(told(now)).toEqual(told(released));
    expect(now.kept).toEqual(released.kept);
    expect(play(`#${id} @ana /dice verify`).text).toMatch(/all are true/);
  });

  test.each([
    ['torg', 9],
    ['alternity', 7],
  ])('of %s keeps a private thread’s entry from those who were not in it', (id, entry) => {
    const { play, refuse } = open(id);
    expect(refuse(`#${id} @ben /log entry:${entry}`)).toMatch(/private thread/);
    expect(play(`#${id} @ana /log entry:${entry}`).text).toMatch(/bribe/);
  });

  test.each([
    ['torg', 13, {}],
    ['alternity', 10, { species: 'human', title: 'rookie', advancement: 0 }],
  ])('of %s keeps each copy’s damage when its fight’s start is corrected', (id, entry, added) => {
    const { attempt } = open(id);
    const asked = attempt(`#${id} /fix entry:${entry} set:with=2 Thug, 2 guards`);
    const { characters } = asked.ok ? asked : attempt(`#${id} press Go ahead`);
    expect(characters['Thug 2']).toEqual({ ...EXPECTED[id].characters['Thug 2'], ...added });
  });

  test('of Torg keeps its open ask, whose answer follows a correction', () => {
    const { play, attempt } = open('torg');
    expect(play('#torg @ben /recap', '#torg @ben press Roll dice:12').events[0]).toMatchObject({
      difficulty: 10,
    });
    attempt('#torg /fix entry:14 difficulty:30');
    expect(play('#torg press Go ahead', '#torg /log entry:15').text).toMatch(/^Failure/);
  });

  test('of Torg no longer shows a secret ask’s note, and its Stymied now counts', () => {
    const { play } = open('torg');
    expect(play('#torg @ana /log entry:16').text).not.toMatch(/second key/);
    expect(play('#torg /status character:Guard 2').text).toMatch(/Stymied.*roll/);
  });
});

// The fixture has no Fraal, no title and no automatic weapon, so they are written into it as the release stored them.
describe('a released Fraal veteran with an assault rifle', () => {
  const rifle = { skill: 'Rifle', accuracy: 0, type: 'HI', range: [60, 120, 300], damage: 'd4+2w/d6+3w/d4+1m' };
  const weapons = ['Assault rifle', 'Old Betsy'].map((name) => ({ name, ...rifle }));
  const fields = { fraal: true, title: 'veteran', weapons };

  function inDatabase() {
    const patch = JSON.stringify({ sheet: fields });
    return fromDatabase(`UPDATE characters SET data = json_patch(data, '${patch}') WHERE data ->> 'name' = 'Ilse'`);
  }

  function inExport() {
    const released = JSON.parse(gunzipSync(exportOf('alternity')));
    Object.assign(released.state.characters.find(({ name }) => name === 'Ilse').sheet, fields);
    return importedGame('alternity', gzipSync(JSON.stringify(released)));
  }

  test.each([
    ['a database', inDatabase],
    ['an export', inExport],
  ])('in %s gains a species, the title’s advancement, and automatic fire for the listed weapon', (_, open) => {
    const { reply } = open().play('#alternity /game export');
    const { characters } = JSON.parse(gunzipSync(reply.file.bytes)).state;
    const [ilse, thug] = ['Ilse', 'Thug 1'].map((wanted) => characters.find(({ name }) => name === wanted));
    expect(ilse.sheet).toMatchObject({ species: 'fraal', title: 'veteran', advancement: 100 });
    expect(ilse.sheet.weapons).toEqual([{ ...weapons[0], automatic: true }, weapons[1]]);
    for (const sheet of [thug.sheet, thug.madeFrom]) {
      expect(sheet).toMatchObject({ species: 'human', advancement: 0 });
      expect(sheet.weapons.map(({ name, automatic }) => [name, automatic])).toEqual([['9mm charge pistol', undefined]]);
    }
    expect(JSON.stringify(characters)).not.toContain('"fraal":');
  });
});

describe('a released database', () => {
  test('keeps its open reactions, its waiting request and its unpressed buttons', () => {
    const { play } = fromDatabase();
    expect(play('#torg /recap').text).toMatch(/Teo whispers/);
    expect(play('#torg @ben /recap', '#torg @ben press Buy off').characters.Teo).toMatchObject({ wounds: 0 });
    expect(play('#torg @ana press Save').text).toMatch(/dodge 13/);
    expect(play('#alternity @ben press Roll').text).toMatch(/Kell’s/);
    expect(play('#alternity @ben press Last Resort').characters.Kell.lastResort).toBe(
      EXPECTED.alternity.characters.Kell.lastResort - 1,
    );
  });

  test('plays its kept command, with the aim that was taken', () => {
    const { play } = fromDatabase();
    expect(play('#torg /fight next', '#torg /fight next').text).toMatch(
      /Kip attacks Thug 1[\s\S]*From the hip[\s\S]*3 aim/i,
    );
  });

  // Release 1.2.0 knew nothing of a thread whose entries were all from an earlier one.
  test('closes a thread that it knows nothing of, until a command shows it to be public', () => {
    const { play, send, refuse } = fromDatabase('DELETE FROM threads');
    for (const entry of [9, 10]) expect(refuse(`#torg @cy /log entry:${entry}`)).toMatch(/private thread/);
    send('#torg-den @ana', { command: 'status', options: {} }, { parentId: 'torg', privateThread: true });
    expect(refuse('#torg @cy /log entry:9')).toMatch(/private thread/);
    send('#torg-porch @ben', { command: 'status', options: {} }, { parentId: 'torg' });
    expect(play('#torg @cy /log entry:10').text).toMatch(/porch/);
  });
});
