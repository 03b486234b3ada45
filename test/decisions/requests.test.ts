import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { currentBoard, placeBoard } from '#table/pipeline/board';
import {
  armedGame,
  idOf,
  importedGame,
  insist,
  openGame,
  playedOnce,
  postedAfter,
  upload,
} from '#test/support/table.ts';

const DEN = { channelId: 'den', parentId: 'table', privateThread: true };
const REST = '@ana /recover for:10m note:I doze';
const POSSIBILITY = '@ana press Possibility dice:19';
const MARAS = { kind: 'request', character: 'Mara' };
const POST_BACK = /post that you wrote:\n“I doze”/;

const posted = ({ reply }) => JSON.stringify(reply.messages.filter((message) => !message.private));
const requestsOf = ({ play }) => play('/status').decisions.filter(({ kind }) => kind === 'request');
const press = ({ send }, user, result, label) => send(user, { button: idOf(result, label) });
const exportOf = ({ play }) => play('/game export').reply.file.bytes;

function prepared(...lines) {
  return playedOnce((settings) => {
    const game = armedGame('torg', settings);
    game.play(...lines);
    return game;
  });
}

const paced = prepared('/game settings pace:gm');
const bleeding = prepared('@ana /activate power:Probe hold:true dice:15', '/character adjust character:Mara wounds:3');
/** If Mara's miss in entry 16 became a hit, Guard 1 would not live to make his attack. */
const missed = prepared('@ana /attack target:Guard 1 dice:3', '/attack character:Guard 1 target:Teo dice:15');

function asking(setUp = paced, line = REST) {
  const game = setUp();
  return { ...game, asked: game.attempt(line) };
}

/** From outside the game, where the reply would show the user's notices and so use them up. */
function forget({ attempt, play }, user) {
  attempt(`#lobby ${user} /forget-me`);
  play(`#lobby ${user} press Forget me`);
}

function askingInThread(setUp = paced) {
  const game = setUp();
  game.send('@ana', { command: 'recover', options: { for: '10m', note: 'I doze' } }, DEN);
  return game;
}

describe.each([
  ['a long rest under pace:gm', paced, REST, 'Approve', /Mara asks to \/recover for:10m/],
  ['a dying character’s /maintain', bleeding, '@ana /maintain for:10m', 'Go ahead', /Mara asks to \/maintain/],
  [
    'a reaction that changes later entries',
    missed,
    POSSIBILITY,
    'Go ahead',
    /Mara’s reaction to entry 16 \(Possibility\)/,
  ],
])('%s', (_, setUp, line, agree, question) => {
  test('pings the GM, and waits in their /recap, /status and /act and on the board', () => {
    const { play, asked, table } = asking(setUp, line);
    expect(asked).toMatchObject({ ok: false, private: false, pings: ['gm'], decisions: [] });
    for (const command of ['/recap', '/status', '/act']) {
      const shown = play(command);
      expect(shown.text).toMatch(question);
      expect(shown.text).not.toMatch(/Nothing is awaited/);
      expect(shown.buttons).toEqual(expect.arrayContaining([agree, 'Decline']));
      expect(shown.decisions).toContainEqual(MARAS);
    }
    const { gameId } = play('/game board').reply;
    placeBoard(table, gameId, 'table', 'board');
    const board = () => currentBoard(table, gameId).message.card.lines.join('\n');
    expect(board()).toMatch(/waits for the GM/);
    expect(play('press Decline').reply.staleBoards).toEqual([gameId]);
    expect(board()).not.toMatch(/waits for the GM/);
  });

  test('is answered by no player, and the GM’s Decline changes nothing and pings its asker', () => {
    const { play, refuse, asked } = asking(setUp, line);
    for (const label of [agree, 'Decline']) expect(refuse(`@ana press ${label}`)).toMatch(/Only a GM/);
    expect(play('@ana /recap').buttons).not.toContain(agree);
    const declined = play('press Decline');
    expect(declined).toMatchObject({ private: false, pings: ['ana'], text: expect.stringMatching(/is declined/) });
    expect(declined.characters.Mara).toEqual(asked.characters.Mara);
    expect(declined.decisions).not.toContainEqual(MARAS);
  });

  test('survives an export and an import, and pings its asker when the GM agrees from /recap', () => {
    const old = asking(setUp, line);
    const agreed = importedGame('table', exportOf(old)).play('/recap', `press ${agree}`);
    expect(agreed).toMatchObject({ private: false, pings: expect.arrayContaining(['ana']) });
    expect(agreed.characters.Mara).not.toEqual(old.asked.characters.Mara);
    expect(agreed.text).not.toMatch(/request|reaction to entry 16 is dropped/);
    expect(agreed.decisions).not.toContainEqual(MARAS);
  });
});

describe('a request', () => {
  test('survives a restart, and so do its buttons', () => {
    const { save, asked } = asking();
    const game = openGame(save());
    expect(requestsOf(game)).toEqual([MARAS]);
    expect(press(game, '@gm', asked, 'Approve')).toMatchObject({ ok: true, pings: ['ana'], decisions: [] });
  });

  test('that is declined gives its post back, once and in private', () => {
    const { play } = asking();
    expect(play('press Decline').text).not.toMatch(/doze/);
    const next = play('@ana /status');
    expect(next.text).toMatch(POST_BACK);
    expect(posted(next)).not.toMatch(/doze/);
    expect(play('@ana /status').text).not.toMatch(/doze/);
  });

  test('is withdrawn by its asker, who gets the post back, and the GM is told', () => {
    const { play } = asking();
    expect(play('@ana /recap', '@ana press Withdraw the request').text).toMatch(POST_BACK);
    expect(play('/recap')).toMatchObject({ decisions: [], text: expect.stringMatching(/Mara’s request is withdrawn/) });
  });

  test('is withdrawn by nobody else', () => {
    const game = asking();
    for (const line of ['@ben /recap', '@ben /act', '@ana /status'])
      expect(game.play(line).buttons).not.toContain('Withdraw the request');
    const pressed = press(game, '@ben', game.play('@ana /recap'), 'Withdraw the request');
    expect(pressed).toMatchObject({ ok: false, text: expect.stringMatching(/someone else’s/) });
    expect(requestsOf(game)).toEqual([MARAS]);
  });

  test('that is made twice is listed once, and played once', () => {
    const game = asking();
    const again = game.attempt(REST);
    expect(again.text).not.toMatch(/dropped/);
    expect(requestsOf(game)).toEqual([MARAS]);
    expect(press(game, '@gm', game.asked, 'Approve').ok).toBe(true);
    expect(press(game, '@gm', again, 'Approve')).toMatchObject({ ok: false, characters: { Mara: { time: 600 } } });
  });

  test('is replaced by a newer one for the same command, and gives its post back', () => {
    const game = asking();
    expect(game.attempt('@ana /recover for:20m').text).toMatch(POST_BACK);
    expect(requestsOf(game)).toEqual([MARAS]);
    expect(press(game, '@gm', game.asked, 'Approve').ok).toBe(false);
    expect(game.play('/recap', 'press Approve').characters.Mara.time).toBe(1200);
  });

  test('of another player waits beside it, with buttons that name each character', () => {
    const game = asking();
    game.play('wait 1m');
    game.attempt('@ben /recover for:20m');
    expect(game.play('/recap').decisions).toEqual([MARAS, { kind: 'request', character: 'Teo' }]);
    expect(game.play('press Approve (Teo)')).toMatchObject({ pings: ['ben'], decisions: [MARAS] });
    expect(game.play('press Decline (Mara)')).toMatchObject({ pings: ['ana'], decisions: [] });
  });

  test.each([
    ['handed to another player', '/character transfer character:Mara user:@cy', 'press Go ahead'],
    ['deleted', '/character delete character:Mara', 'press Delete'],
  ])('is dropped when its character is %s, and gives its post back', (_, line, confirm) => {
    const game = asking();
    const first = game.attempt(line);
    const dropped = first.ok ? first : game.play(confirm);
    expect(dropped.text).toMatch(/Mara’s request to \/recover is dropped/);
    expect(dropped).toMatchObject({ pings: expect.arrayContaining(['ana']), decisions: [] });
    for (const { text } of [dropped, game.play('@cy /status')]) expect(text).not.toMatch(/doze/);
    expect(game.play('@ana /status').text).toMatch(POST_BACK);
    expect(press(game, '@gm', game.asked, 'Approve').ok).toBe(false);
  });

  test.each([
    ['approved', ['press Approve']],
    ['declined', ['press Decline']],
    ['withdrawn', ['@ana press Withdraw the request']],
  ])('that has been %s leaves its old buttons doing nothing', (_, lines) => {
    const game = asking();
    const status = game.play('/status');
    const own = game.play('@ana /recap');
    const { Mara } = game.play(...lines).characters;
    const presses = [
      ...[game.asked, status].flatMap((card) => ['Approve', 'Decline'].map((label) => press(game, '@gm', card, label))),
      press(game, '@ana', own, 'Withdraw the request'),
    ];
    for (const pressed of presses) {
      expect(pressed).toMatchObject({ ok: false, private: true, pings: [], text: expect.stringMatching(/nothing/) });
      expect(pressed.characters.Mara).toEqual(Mara);
    }
  });

  test('is reminded of once, on a card without its post', () => {
    const game = paced();
    game.play('/game settings nudge:24h');
    game.attempt(REST);
    expect(game.play('wait 23h').pings).toEqual([]);
    const reminder = game.play('wait 2h');
    expect(reminder).toMatchObject({ pings: ['gm'], text: expect.stringMatching(/Mara asks to \/recover/) });
    expect(reminder.text).not.toMatch(/doze/);
    expect(game.play('wait 25h').text).toBe('Nothing fell due.');
  });

  test('for a secret command does not show its options to other players', () => {
    const { play, asked } = asking(paced, '@ana /recover for:17m secret:true');
    for (const { text } of [asked, play('@ben /recap')]) {
      expect(text).toMatch(/Mara asks to \/recover/);
      expect(text).not.toMatch(/for:17m/);
    }
  });
});

describe('a reaction that waits for the GM', () => {
  test('is dropped when its time runs out, and its player is pinged', () => {
    const game = asking(missed, POSSIBILITY);
    expect(game.play('/time').decisions).toEqual([MARAS]);
    const late = game.play('/time');
    expect(late).toMatchObject({ pings: ['ana'], decisions: [], text: expect.stringMatching(/time has run out/) });
    expect(press(game, '@gm', game.asked, 'Go ahead').ok).toBe(false);
  });

  test.each([
    ['corrected', '/fix entry:16 dn-modifier:1', 'press Go ahead'],
    ['undone', '/undo entry:16', 'press Undo'],
  ])('is dropped when its roll is %s, and its player is pinged', (_, line, confirm) => {
    const game = asking(missed, POSSIBILITY);
    const first = game.attempt(line);
    const changed = first.ok ? first : game.play(confirm);
    expect(changed.text).toMatch(/Mara’s reaction to entry 16 is dropped/);
    expect(changed).toMatchObject({ pings: expect.arrayContaining(['ana']), decisions: [] });
    expect(press(game, '@gm', game.asked, 'Go ahead').ok).toBe(false);
  });

  test.each(['the first card', '/recap'])('is put to the GM afresh from %s once the game has moved on', (source) => {
    const game = asking(missed, POSSIBILITY);
    game.play('/attack character:Guard 1 target:Teo dice:2');
    const card = source === '/recap' ? game.play(source) : game.asked;
    const afresh = press(game, '@gm', card, 'Go ahead');
    expect(afresh).toMatchObject({ ok: false, characters: { Mara: { possibilities: 3 } }, decisions: [MARAS] });
    expect(afresh.text).toMatch(/18 .*would be dropped/);
    const agreed = press(game, '@gm', afresh, 'Go ahead');
    expect(agreed).toMatchObject({ ok: true, characters: { Mara: { possibilities: 2 } } });
    expect(agreed.pings).toContain('ana');
    expect(requestsOf(game)).toEqual([]);
  });

  test('is played by Go ahead after the entry that it would have changed is undone', () => {
    const game = asking(missed, POSSIBILITY);
    game.play('/undo');
    expect(press(game, '@gm', game.asked, 'Go ahead')).toMatchObject({ ok: true, pings: ['ana'], decisions: [] });
  });

  test('is not blamed on a changed roll when its player asks again with another die', () => {
    const game = asking(missed, POSSIBILITY);
    expect(game.attempt('@ana press Possibility dice:18').text).not.toMatch(/changed hands or been replaced/);
    expect(requestsOf(game)).toEqual([MARAS]);
  });
});

describe('a request from a private thread', () => {
  test('is shown elsewhere to the GM and its asker alone', () => {
    const { play } = askingInThread();
    for (const line of ['/recap', '@ana /recap']) expect(play(line).text).toMatch(/asked in #den/);
    for (const line of ['@ben /recap', '@ben /act', '@ben /status', '@ana /status', '/game board'])
      expect(play(line).text).not.toMatch(/recover|#den/);
  });

  test('is left out of a reminder that is posted elsewhere', () => {
    const game = askingInThread(prepared('/game settings pace:gm nudge:24h'));
    game.play('/check skill:find difficulty:10 ask:Teo');
    const reminder = game.play('wait 25h');
    expect(reminder.pings).toEqual(['ben', 'gm']);
    expect(reminder.text).not.toMatch(/recover|#den/);
  });

  test.each(['Approve', 'Decline'])(
    'posts the answer in the thread after %s elsewhere, and pings its asker',
    (label) => {
      const game = askingInThread();
      const { table, den } = postedAfter(game, '@gm', label);
      expect([table, den]).toEqual([
        expect.stringMatching(/^(?!.*(Mara|doze)).*"pings":\["ana"\]/),
        expect.stringMatching(/Mara/),
      ]);
      expect(game.play('@ben /log').text).not.toMatch(/rests/);
    },
  );

  test.each([
    ['Approve', /Mara rests|approved/],
    ['Decline', /declined|will not be played/],
  ])('tells its asker of the GM’s %s elsewhere, although it had no post', (label, answer) => {
    const { play, send } = paced();
    send('@ana', { command: 'recover', options: { for: '10m' } }, DEN);
    play('/recap', `press ${label}`);
    expect(play('@ana /recap').text).toMatch(answer);
  });

  test('is dropped without a word in the channel', () => {
    const game = askingInThread();
    expect(posted(insist(game, '/character transfer character:Mara user:@cy'))).not.toMatch(/request|recover/);
    expect(game.play('@ana /status').text).toMatch(POST_BACK);
  });

  test('stays hidden after an import', () => {
    const { play } = importedGame('table', exportOf(askingInThread()));
    expect(play('/recap').decisions).toEqual([MARAS]);
    expect(play('@ben /recap').text).not.toMatch(/recover/);
  });

  test('for a reaction is posted only there when the GM goes ahead elsewhere', () => {
    const game = armedGame('torg');
    const miss = game.send('@ana', { command: 'attack', options: { target: 'Guard 1', dice: '3' } }, DEN);
    game.play('/attack character:Guard 1 target:Teo dice:15');
    game.send('@ana', { button: idOf(miss, 'Possibility'), values: { dice: '19' } }, DEN);
    expect(game.play('@ben /recap').text).not.toMatch(/reaction to/);
    const { table, den } = postedAfter(game, '@gm', 'Go ahead');
    expect([table, den]).toEqual([
      expect.stringMatching(/^(?!.*Mara attacks).*"ana"/),
      expect.stringMatching(/Mara attacks/),
    ]);
  });
});

test('an export whose request is for a command that no player could ask for is refused', () => {
  const archive = JSON.parse(gunzipSync(exportOf(asking())));
  const [stored] = archive.requests;
  const { send } = openGame();
  for (const changes of [
    { call: { command: 'game gm', options: { user: 'ana' } } },
    { call: { command: 'forget-me', options: {}, confirmed: true } },
    { call: { command: 'award', options: { amount: 9 } } },
    { call: { command: 'undo', options: {} }, amends: 16 },
  ]) {
    const requests = [{ ...stored, request: { ...stored.request, ...changes } }];
    const imported = send('#table', upload('game import', gzipSync(JSON.stringify({ ...archive, requests }))));
    expect(imported.text, changes.call.command).toMatch(/not one that a player can make/);
  }
});

describe('/forget-me leaves no trace in the decisions or the notices', () => {
  const stored = ({ table }) =>
    JSON.stringify(['decisions', 'notices'].map((name) => table.services.sql.all(`SELECT * FROM ${name}`)));

  test('of a player', () => {
    const game = asking();
    game.play('/check skill:find difficulty:10 ask:the party', '@ana /whisper to:GM text:Hush');
    // This leaves a notice for her, and one about her.
    game.attempt('@ana /recover for:20m note:I snore');
    game.attempt('@ben /recover for:10m note:I watch over Mara');
    game.play('@ana /whisper to:GM text:Psst', '@ana /undo', '/fight start heroes:Mara with:Guard 1');
    game.attempt('@ben /recover for:10m note:I watch over Mara');
    for (const trace of [/\bana\b/, /Mara/, /snore/]) expect(stored(game)).toMatch(trace);
    forget(game, '@ana');
    expect(stored(game)).not.toMatch(/\bana\b|Mara|doze|snore/);
    expect(game.play('@ben /recap').decisions).toEqual([{ kind: 'roll', character: 'Teo' }]);
    expect(requestsOf(game)).toEqual([{ kind: 'request', character: 'Teo' }]);
  });

  test('of a GM, even once the list has changed again', () => {
    const game = paced();
    game.play('/game gm user:@zed', '@zed /check skill:find difficulty:10 ask:the party');
    game.attempt(REST);
    expect(stored(game)).toMatch(/zed/);
    forget(game, '@zed');
    expect(stored(game)).not.toMatch(/zed/);
    expect(game.play('/check skill:find difficulty:10 ask:Teo', 'press Cancel').pings).toEqual(['ben']);
    expect(stored(game)).not.toMatch(/zed/);
    expect(requestsOf(game)).toEqual([MARAS]);
  });
});

test('a roll that a forgotten GM asked for is no longer awaited, and its player is told', () => {
  const game = armedGame('torg');
  game.play('/game gm user:@zed', '@zed /check skill:find difficulty:10 ask:Teo');
  forget(game, '@zed');
  expect(game.play('@ben /recap')).toMatchObject({ decisions: [], text: expect.stringMatching(/17 has been erased/) });
  expect(game.play('@ben /roll formula:d6').decisions).toEqual([]);
});

test('a correction that turns a later failed power into a success puts it in the GM’s list', () => {
  const game = armedGame('torg');
  game.play('@ana /character torg name:Mara manipulation:5', '@ana /activate power:Probe dice:15');
  expect(game.play('/recap').decisions).toEqual([]);
  insist(game, '/fix entry:16 set:manipulation=15');
  expect(game.play('/recap')).toMatchObject({
    decisions: [{ kind: 'whisper', character: 'Mara' }],
    text: expect.stringMatching(/Waiting for your answer\n17 Success/),
  });
  expect(game.play('/undo').decisions).toEqual([]);
});
