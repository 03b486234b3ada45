import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { release } from '#test/support/released.ts';

// Everything here was made by a released psibot: see fixtures/v1-full.txt.

const { EXPECTED, exportOf, fromDatabase, sources } = release('v1-full');

describe.each(sources)('a released %s', (_, open) => {
  test.each(['torg', 'alternity'])('of %s opens whole', (id) => {
    const { play } = open(id);
    const released = JSON.parse(gunzipSync(exportOf(id)));
    const { characters, reply } = play(`#${id} /game export`);
    const now = JSON.parse(gunzipSync(reply.file.bytes));
    expect(characters).toMatchObject(EXPECTED[id]);
    const upgraded = JSON.stringify(released.state)
      .replaceAll('"running":', '"active":')
      .replaceAll('"fraal":false', '"species":"human","advancement":0');
    expect(now.state).toMatchObject(JSON.parse(upgraded));
    expect(JSON.stringify(now.state)).not.toContain('"fraal":');
    const told = ({ entries }) =>
      entries
        .slice(0, released.entries.length)
        .map(({ number, at, userId, undoneBy, touched, body }) => [
          number,
          at,
          userId,
          undoneBy,
          touched,
          body.card,
          body.veiled,
          body.rolls,
          body.faces.map(({ face }) => face),
        ]);
    expect(told(now)).toEqual(told(released));
    expect(now.dice.slice(0, released.dice.length)).toEqual(released.dice);
  });

  test.each(['torg', 'alternity'])('of %s keeps each name apart, its secrets and its dice', (id) => {
    const { play } = open(id);
    for (const name of Object.keys(EXPECTED[id]))
      expect(play(`#${id} /character show character:${name}`).text.split('\n')[0]).toBe(name);
    const history = (user) => play(`#${id} ${user} /log`).text + play(`#${id} ${user} press Older`).text;
    expect(history('@gm')).toMatch(/Traitor/);
    expect(history('@ben')).not.toMatch(/Traitor/);
    expect(play(`#${id} @ana /dice verify`).text).toMatch(/all are true/);
  });

  test('of Torg can be undone and fixed', () => {
    const { play } = open('torg');
    expect(play('#torg /fix entry:26 dn-modifier:-9').characters.Zoë.powers).toMatchObject([{ name: 'Cloud Mind' }]);
    expect(play('#torg /undo', '#torg /undo entry:26').characters.Zoë).toMatchObject({ time: 10, powers: [] });
    expect(play('#torg /fix entry:17 dn-modifier:30').characters.Soren).toMatchObject({ time: 20, powers: [] });
  });

  test('of Alternity can be undone and fixed, and its running powers go on as they were', () => {
    const { play } = open('alternity');
    expect(play('#alternity /fix steps:-1 dice:3').events).toMatchObject([{ control: 17 }, {}]);
    expect(play('#alternity /undo', '#alternity /undo entry:24').characters.Zoë.pp).toBe(12);
    expect(play('#alternity @ben /activate power:Contact').events[0].steps).toEqual([{ label: 'Illusion', value: 1 }]);
    expect(play('#alternity @ana /activate power:Contact target:Søren').events[0].steps).toContainEqual({
      label: 'Mind Shield',
      value: 3,
    });
    expect(play('#alternity @cy /resist steps:0').text).toMatch(/an unseen mind/);
  });
});

test('released buttons still fire', () => {
  const { play } = fromDatabase();
  expect(play('#torg @ben press Defend (Søren) dice:19').text).toMatch(/Defence ✗ fails, on die 19/);
  expect(play('#torg press Approve').characters['Anne Marie'].time).toBe(3610);
  expect(play('#torg @cy press Drop').characters.Soren.powers).toEqual([]);
  expect(play('#alternity @cy press Keep up').text).toMatch(/keeps Dream Walk going/);
  expect(play('#alternity @ana press Last Resort').characters.Zoë.powers).toEqual([{ name: 'Contact' }]);
});

test('a number that format 1 imported, and that no play produces, opens at its limit', () => {
  const { play } = fromDatabase(
    `UPDATE characters SET data = json_set(data, '$.sheet.resistance', 1e9) WHERE data ->> 'name' = 'Soren'`,
  );
  expect(play('#torg /character show character:Soren').text).toMatch(/Resistance 200/);
  expect(play('#torg /time sync:true').ok).toBe(true);
});
