// Everything here was made by release 1.2.0, which kept no list of decisions: see fixtures/v6-waiting.txt.

import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { release } from '#test/support/released.ts';
import { openGame } from '#test/support/table.ts';

const { EXPECTED, fromDatabase, fromExport } = release('v6-waiting');
const UPGRADED_AT = EXPECTED.madeAt + 30 * 60_000;

// The upgrade reads the clock, to pass over buttons that have expired.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: UPGRADED_AT }));
afterEach(() => void vi.useRealTimers());

let saved: object | undefined;

/** The database, upgraded half an hour after its last command. */
function upgraded() {
  if (!saved) {
    const game = fromDatabase();
    // SQLite cannot open a copy in memory of a database that has a write-ahead log.
    game.table.services.sql.db.pragma('journal_mode = DELETE');
    saved = game.save();
  }
  return openGame(saved);
}

const named = ({ decisions }) => decisions.map(({ kind, character }) => `${kind} ${character}`);

function decisionsIn({ play }, channel) {
  const of = (user) => named(play(`#${channel} @${user} /status`));
  return { gm: of('gm'), ana: of('ana'), ben: of('ben') };
}

describe.each([
  ['database', upgraded, ['request Teo']],
  // A request was only a pair of buttons, and an export holds none.
  ['export', fromExport, []],
])('a released %s', (_, open, requests) => {
  test('gains the turn, the saves and the asked roll of its fight', () => {
    const { gm, ana, ben } = decisionsIn(open('fight'), 'fight');
    expect([gm, ana, ben.toSorted()]).toEqual([['save Boss'], ['save Mara'], ['roll Teo', 'turn Teo']]);
  });

  test('gains only the whisper, the roll and the request that were not answered', () => {
    expect(decisionsIn(open('camp'), 'camp')).toEqual({
      gm: ['whisper Teo', ...requests],
      ana: ['roll Mara'],
      ben: [],
    });
  });

  test('keeps the boss’s save from the players, and asks the GM before closing either save', () => {
    const { play, attempt } = open('fight');
    for (const line of ['@ben /recap', '@ben /status', '/game board']) {
      const [shown] = play(`#fight ${line}`).reply.messages;
      const text = shown.card.lines.join('\n');
      expect(text).toMatch(/Mara is dead, but/);
      expect(text).not.toMatch(/Boss.*can still/);
    }
    play('#fight /fight end');
    expect(attempt('#fight /time for:1m').text).toMatch(/Buy off could still save Mara, Boss/);
    expect(play('#fight @ana /recap', '#fight @ana press Buy off').characters.Mara.dead).toBe(false);
  });

  test.each(['fight', 'camp'])('pings nobody for the old decisions of #%s with the next entry', (channel) => {
    expect(open(channel).play(`#${channel} @ben /skill name:climbing value:9`).pings).toEqual([]);
  });
});

describe('an old button in a released database', () => {
  test.each([
    ['fight', 'ana', 'Buy off', [], []],
    ['fight', 'gm', 'Buy off', [], []],
    ['fight', 'ben', 'Pass', ['gm'], ['roll Teo']],
    ['fight', 'ben', 'Roll dice:12', ['gm'], ['turn Teo']],
    ['camp', 'gm', 'Answer text:Nobody sees', ['ben'], ['request Teo']],
    ['camp', 'gm', 'Approve', ['ben'], ['whisper Teo']],
    ['camp', 'gm', 'Decline', ['ben'], ['whisper Teo']],
    ['alley', 'gm', 'Go ahead', ['ana'], []],
    ['alley', 'gm', 'Decline', ['ana'], []],
  ])('in #%s, @%s’s %s settles its decision', (channel, user, label, pings, left) => {
    const pressed = upgraded().play(`#${channel} @${user} press ${label}`);
    expect([pressed.pings, named(pressed)]).toEqual([pings, left]);
  });

  test('still answers a request only for a GM', () => {
    const { refuse } = upgraded();
    expect(refuse('#camp @ben press Approve')).toMatch(/Only a GM/);
    expect(refuse('#alley @ana press Go ahead')).toMatch(/Only a GM/);
  });
});

describe('a released database', () => {
  test('answers its old requests from /recap', () => {
    const { play } = upgraded();
    expect(play('#camp /recap', '#camp press Approve').text).toMatch(/Teo rests for 10m\n“I doze by the fire”/);
    expect(named(play('#alley /recap'))).toEqual(['request Mara']);
    expect(play('#alley press Go ahead').characters.Mara.possibilities).toBe(2);
  });

  test('drops an old reaction’s request once its time has run out', () => {
    const { play } = upgraded();
    expect(play('#alley /time for:1m')).toMatchObject({ decisions: [], pings: ['ana'] });
  });

  test('sends no pings on upgrade, and its timers go on from where they were', () => {
    const { play } = upgraded();
    expect(play('#fight wait 25m').text).toBe('Nothing fell due.');
    const nudged = play('#fight wait 10m');
    // Time passes in #camp too, where Mara's roll and Teo's whisper were already being timed.
    expect(nudged.text).toMatch(/Waiting for Teo/);
    expect(nudged.text).not.toMatch(/could still change|asks to/);
    expect(nudged.pings).toEqual(['ana', 'ben', 'gm']);
    expect(play('#fight wait 110m').text).toBe('Nothing fell due.');
    expect(play('#fight wait 10m').text).toMatch(/no word from Teo’s player after 3h/);
  });
});
