// Everything here was made by the release with database 5 and export 2: see fixtures/v5.txt.

import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readButton } from '#commands/lib/buttons';
import { contextAt } from '#table/game/channels';
import { postsOf } from '#table/post/outbox';
import { identify } from '#table/reply/presses';
import { readAddress } from '#terminal/line';
import { release } from '#test/support/released.ts';
import { openGame, upload } from '#test/support/table.ts';

const { EXPECTED, exportOf, fromDatabase, sources } = release('v5');

describe.each(sources)('a released %s', (_, open) => {
  test.each(['torg', 'alternity'])('of %s opens whole, in the middle of its fight', (id) => {
    const { play } = open(id);
    const released = JSON.parse(gunzipSync(exportOf(id)));
    const exported = play(`#${id} /game export`);
    const now = JSON.parse(gunzipSync(exported.reply.file.bytes));
    const told = ({ entries }) =>
      entries
        .slice(0, released.entries.length)
        .map(({ body, ...head }) => [head.number, head.touched, body.card, body.faces.map(({ face }) => face)]);
    expect(exported).toMatchObject(EXPECTED[id]);
    expect(told(now)).toEqual(told(released));
    expect(now.dice.slice(0, released.dice.length)).toEqual(released.dice);
    expect(play(`#${id} @ana /dice verify`).text).toMatch(/all are true/);
    expect(play(`#${id} @ana /log`).text + play(`#${id} @ana press Older`).text).not.toMatch(/Traitor/);
  });

  test('of Torg can be fixed and undone, through an amendment', () => {
    const { play } = open('torg');
    expect(play('#torg /fix entry:10 note:again').text).toMatch(/^21: Mara rolls 4d6kh3\+2d4!/);
    expect(play('#torg /fix entry:18 note:again').text).toMatch(/die 3 \+ Possibility/);
    expect(play('#torg /undo', '#torg /undo', '#torg /undo entry:22').characters.Mara.wounds).toBe(0);
  });

  test('of Torg keeps a corrected whisper from its first recipient', () => {
    const game = open('torg');
    const read = (user) => {
      const [button] = identify(contextAt(game.table.services, readAddress(`#torg ${user}`).origin), 'old', [
        readButton(13),
      ]);
      return game.send(`#torg ${user}`, { button: button.id }).text;
    };
    expect([read('@ana'), read('@ben')]).toEqual([
      expect.stringMatching(/not for you/),
      expect.stringMatching(/watched/),
    ]);
  });

  test('of Alternity can be fixed and undone, and its own power no longer acts as its namesake', () => {
    const { play } = open('alternity');
    expect(play('#alternity /fix entry:13 note:again').events[0]).toMatchObject({
      control: 12,
      situation: [1],
      degree: 'ordinary',
    });
    expect(play('#alternity /undo', '#alternity /undo entry:14').characters.Kell.wounds).toBe(0);
    expect(play('#alternity @ben /power list').text).not.toMatch(/1f\/2f/);
  });
});

describe('a released database', () => {
  test('keeps its open reactions and its unpressed buttons', () => {
    const { play } = fromDatabase();
    expect(play('#torg @ana press Buy off').characters.Mara).toMatchObject({ wounds: 0, possibilities: 4 });
    expect(play('#torg @ana press Save').text).toMatch(/dodge 13/);
    expect(play('#alternity @ben press Last Resort').characters.Kell).toMatchObject({ wounds: 0, lastResort: 0 });
    expect(play('#alternity press Read').text).toMatch(/I palm the key/);
  });

  test('plays its kept command, and Telekinetic Attack now does damage', () =>
    expect(fromDatabase().play('#torg press Next round').text).toMatch(
      /Kip uses Telekinetic Attack on Guard 2\n.*asked.\nGuard 2 is/,
    ));

  test('runs its timer, and plays its standing order', () => {
    const { play } = fromDatabase();
    expect(play('#alternity wait 61m').pings).toContain('ana');
    expect(play('#alternity wait 3h').text).toMatch(/Ilse’s Mind Blast on Guard 1\nPlayed by the bot/);
  });

  test('still owes its post', () =>
    expect(JSON.stringify(postsOf(fromDatabase().table.services, 3))).toMatch(/Posted late/));

  test('opens the game that an old Save broke, with both sheets, and can undo that', () => {
    const { play } = fromDatabase();
    expect(play('#broken /character show character:Mara (2)').text).toMatch(/Mind 12/);
    expect(Object.keys(play('#broken /undo').characters)).toEqual(['Mara']);
  });
});

test.each([
  ['torg', 'injuries: noted', 'Apply injuries', 'injuries: applied'],
  ['alternity', 'edition: 1998', 'Follow the revision', 'edition: aaa'],
])('a released game of %s keeps its rules, and its GM is offered the new default once', (id, kept, label, changed) => {
  const stored = fromDatabase();
  const imported = openGame();
  const told = [stored.play(`#${id} /status`), imported.send(`#${id}`, upload('game import', exportOf(id)))];
  for (const [index, { play }] of [stored, imported].entries()) {
    expect(told[index].buttons).toContain(label);
    expect(play(`#${id} /game settings`)).toMatchObject({ text: expect.stringContaining(kept), buttons: [] });
    expect(play(`#${id} press ${label}`).text).toContain(changed);
  }
});
