import { describe, expect, test } from 'vitest';
import { contextAt } from '#table/game/channels';
import { postsOf } from '#table/post/outbox';
import { enqueue } from '#table/post/pings';
import { readAddress } from '#terminal/line';
import { armedGame, dump, openGame, torgGame, upload } from '#test/support/table.ts';

const begin = (system, ...lines) => {
  const game = armedGame(system);
  game.play(...lines);
  return game;
};
const fighting = (...lines) => begin('torg', '/fight start with:Guard', ...lines);
const everything = ({ table }) =>
  JSON.stringify(
    ['kept_calls', 'outbox', 'buttons', 'waits'].map((name) => table.services.sql.all(`SELECT * FROM ${name}`)),
  );

describe('pings', () => {
  test('come once for a hit, however it is reworked, and never from a note or for one’s own command', () => {
    const { play } = begin('torg');
    expect(play('@ana /attack target:Teo dice:11 note:@everyone <@gm> @cy').pings).toEqual(['ben']);
    expect([play('@ana press +3 card').pings, play('@ana /damage amount:12').pings]).toEqual([[], []]);
  });

  test('follow each user’s wish, which outlasts a change of character and an export', () => {
    const game = begin(
      'torg',
      '@ana /notify pings:quiet',
      '@ben /notify pings:off',
      '@ana /character use character:Mara',
    );
    game.send('#new', upload('game import', game.play('/game export').reply.file.bytes));
    expect(game.play('#new /fight start with:Guard').reply.messages[0]).toMatchObject({
      pings: ['ana'],
      quiet: ['ana'],
    });
  });

  test('come for each new phase in which one is awaited', () => {
    const { play } = begin('alternity');
    expect(play('/fight start with:Guard 1 dice:2 15 2').pings).toEqual(['ana']);
    expect([play('@ana /fight pass').pings, play('/fight pass').pings]).toEqual([[], ['ana']]);
  });
});

describe('waiting', () => {
  const timed = (...lines) => fighting('/game settings nudge:24h skip:2d', ...lines);

  test('after downtime plays one turn each, and sends no reminder', () => {
    const result = timed().play('wait 90d');
    expect([result.text.match(/Played by the bot|Still waiting/g), result.fight]).toMatchObject([
      ['Played by the bot', 'Played by the bot'],
      { round: 1, side: 'villains' },
    ]);
  });

  test('repeats the last action while it can, and passes when it cannot', () => {
    const { play } = timed('@ana /fight order do:repeat', '@ana /attack target:Guard 1 dice:1', '/time');
    expect(play('wait 2d').text).toMatch(
      /Mara attacks Guard 1\nPlayed by the bot, with no word from Mara’s player after 2d/,
    );
    expect(play('/damage character:Guard 1 amount:50', '/time', 'wait 2d').text).toMatch(/Mara passes/);
  });

  test('marks a character away at the third in a row, and a turn of their own starts the count again', () => {
    const { play } = timed('wait 2d', '/time', '@ana /fight pass', 'wait 2d', '/time');
    expect(play('wait 2d').text).toMatch(/Teo is out of the fight/);
    expect(play('/time').fight.waiting).toEqual(['Mara']);
    expect(play('/undo', '/undo').fight.waiting).toEqual(['Teo']);
    expect(play('wait 23h').text).toBe('Nothing fell due.');
  });

  test('stops with the fight', () => expect(timed('/fight end').play('wait 9d').text).toBe('Nothing fell due.'));

  test.each([
    ['nudge:5m', /from 10m to 30d/],
    ['skip:31d', /from 10m to 30d/],
    ['nudge:3', /real time/],
    ['nudge:3 rounds', /real time/],
    ['skip:12h', /shorter than nudge: at 1d/],
    ['nudge:3d', /shorter than nudge/],
  ])('%s is refused', (setting, reason) => expect(timed().refuse(`/game settings ${setting}`)).toMatch(reason));

  test('where the bot cannot post, plays nothing and tells the GM once', () => {
    const { play, send } = fighting();
    const blocked = (address, command, options = {}) => send(address, { command, options }, { obstacle: 'Invite it.' });
    expect(blocked('', 'game settings', { skip: '1d' }).text).toMatch(/cannot post.*Invite it/);
    expect([blocked('', 'status').text, play('wait 9d').text]).toEqual([
      expect.not.stringMatching(/cannot post/),
      'Nothing fell due.',
    ]);
    expect(play('@ana /fight pass', 'wait 23h').text).toBe('Nothing fell due.');
    expect(play('wait 1h').text).toMatch(/Teo passes/);
  });
});

describe('On my turn', () => {
  function kept(line = '@ana /attack target:Guard 1') {
    const game = begin('torg', '/fight start with:Guard scene:dramatic');
    game.refuse(line);
    game.play('@ana press On my turn');
    return game;
  }

  test('is played in public, says so, spares its owner the ping, and is not played again after an undo', () => {
    const { play } = kept();
    expect(play('/fight pass')).toMatchObject({
      pings: ['ben'],
      fight: { waiting: ['Teo'] },
      text: expect.stringMatching(/as Mara’s player asked/),
    });
    expect(play('/undo', '@ben /fight pass').fight.waiting).toEqual(['Mara']);
  });

  test('is dropped if it is no longer possible, and its owner is pinged', () =>
    expect(kept().play('/damage character:Guard 1 amount:50', '/fight pass')).toMatchObject({
      pings: ['ana', 'ben'],
      text: expect.stringMatching(/dropped. It was aimed at Guard 1, now down/),
    }));

  test('is dropped if its target has left', () =>
    expect(kept().play('/fight remove character:Guard 1', '/fight pass').fight.waiting).toEqual(['Mara', 'Teo']));

  test('can be withdrawn by its owner alone', () => {
    const { play, send } = kept();
    const [{ id }] = play('@ana /recap').reply.messages[0].buttons;
    const unaddressed = id.replace(/,"","[^"]+"$/, '');
    expect(send('@ben', { button: unaddressed }).text).toMatch(/Only their player/);
    expect(send('@ana', { button: id }).ok).toBe(true);
    expect(play('/fight pass').fight.waiting).toEqual(['Mara', 'Teo']);
  });

  test('cannot be set for a character who has since become another’s', () => {
    const { refuse, play } = begin('torg', '/fight start with:Guard scene:dramatic');
    refuse('@ana /attack target:Guard 1');
    play('/character transfer character:Mara user:@ben');
    expect(refuse('@ana press On my turn')).toMatch(/Only their player/);
  });

  test('goes with /forget-me', () => {
    const game = kept('@ana /attack target:Guard 1 note:xyzzy');
    game.attempt('@ana /forget-me');
    game.play('@ana press Forget me');
    expect(everything(game)).not.toMatch(/xyzzy/);
  });
});

describe('/act', () => {
  test.each([
    ['torg', 'Pistol', /% for Mara to hit/],
    ['torg', 'Probe', /% for Mara to activate/],
    ['alternity', '9mm charge pistol', /% for Ilse to hit/],
  ])('in %s reaches %s in four taps, with the odds', (system, what, odds) => {
    const { play } = begin(system, `/fight start with:Guard${system === 'torg' ? '' : ' dice:2 19 19 19 19'}`);
    expect(play('@ana press Act', `@ana pick ${what}`, '@ana pick Guard 2')).toMatchObject({
      private: true,
      text: expect.stringMatching(odds),
    });
    expect(play('@ana press Go')).toMatchObject({ private: false, text: expect.stringMatching(what) });
  });

  test('acts for the GM’s whole group', () =>
    expect(fighting('/fight next').play('press Act', 'pick Pistol', 'pick Teo', 'press Go').text).toMatch(
      /Guard 1, 2 and 3 attack Teo/,
    ));

  test('turns through more than 25 targets', () => {
    const { play } = begin('torg', '/character group count:60');
    expect(play('@ana /act', '@ana pick More…', '@ana pick More…', '@ana pick Guard 60').text).toMatch(
      /^Mara on Guard 60/,
    );
  });

  test('that has gone stale does nothing', () => {
    const { refuse } = fighting('@ana press Act', '@ana pick Pistol', '@ana pick Guard 1', '/time');
    expect(refuse('@ana press Go')).toMatch(/its turn is over/);
  });

  test('is for one’s own character', () =>
    expect(fighting().refuse('@ana /act character:Guard 1')).toMatch(/Only the GM/));
});

describe('a whisper', () => {
  const linked = (...lines) =>
    begin('alternity', '@cy /character sample name:Oru', '@ana /activate power:Contact target:Kell dice:5', ...lines);

  test('goes either way along a link, and to the GM, who can answer', () => {
    const { play, refuse } = linked();
    expect(play('@ben /whisper to:Ilse text:xyzzy').pings).toEqual(['ana']);
    expect(refuse('@ben /whisper to:Oru text:hello')).toMatch(/no running Contact/);
    expect(play('@cy /whisper to:gm text:plugh').pings).toEqual(['gm']);
    expect(refuse('@ana press Answer text:no')).toMatch(/Only a GM/);
    expect(play('press Answer text:Yes: it is').pings).toEqual(['cy']);
    expect([play('@cy press Read').text, refuse('@ana press Read')]).toEqual([
      expect.stringMatching(/Yes: it is/),
      expect.stringMatching(/not for you/),
    ]);
  });

  test('cannot be read by a player who is given the character afterwards', () => {
    const { play, refuse } = torgGame();
    play('/whisper to:Mara text:xyzzy', '/character transfer character:Mara user:@cy');
    expect(refuse('@cy press Read')).toMatch(/not for you/);
  });

  test('in Torg needs a Telepathy power', () => {
    const { play, refuse } = begin('torg', '@ana /activate power:Probe target:Teo dice:19');
    expect(refuse('@ana /whisper to:Teo text:hi')).toMatch(/Telepathy power/);
    expect(play('@ana /power torg name:Probe group:Telepathy', '@ana /whisper to:Teo text:hi').pings).toEqual(['ben']);
  });

  test('does not tell of a link that was made in secret', () =>
    expect(
      linked('/activate character:Guard 1 power:Contact target:Oru secret:true dice:3 1').refuse(
        '@cy /whisper to:Guard 1 text:hi',
      ),
    ).toMatch(/knows of no running/));

  test('shows to nobody else, even when it is corrected, and cannot be read once undone', () => {
    const { play, refuse } = linked('@ana /whisper to:Kell text:xyzzy');
    const seen = [
      play('/fix entry:18 set:text=plugh'),
      ...['/log', '/log entry:18', '/log entry:19', '/recap'].map((line) => play(`@cy ${line}`)),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/xyzzy|plugh|Read \(/);
    expect(play('@ben /recap', '@ben press Read').text).toMatch(/plugh/);
    play('/undo');
    expect(refuse('@ben press Read')).toMatch(/taken back/);
  });

  test('goes with its sender’s /forget-me', () => {
    const game = linked('@ana /whisper to:Kell text:xyzzy');
    game.attempt('@ana /forget-me');
    game.play('@ana press Forget me');
    expect(dump(game.table)[3].find(({ number }) => number === 18)).toMatchObject({ deflated_body: null });
  });
});

test('/recap tells what came after one’s own last entry, and whose turn it is', () => {
  const { play } = fighting(
    '/game settings skip:1d',
    '@ana /fight pass',
    '@ben /fight pass',
    '/attack target:Mara dice:11',
    '/check score:5 character:Guard 1',
    '/time',
  );
  expect(play('@ana /recap').text).toMatch(
    /It is your turn, as Mara. Also waiting for Teo.\nYou can still react.*\n\nMara\n[\s\S]*\n\n\d+ Teo passes\n\d+ Hit: Guard 1, 2 and 3 attack Mara\nMara is badly hurt.\n\d+ Round 2 begins/,
  );
  expect(play('wait 1d', '@ana /recap').text).toMatch(/Hit: Guard.*Mara passes/s);
});

test('a note of 1,500 characters is shown whole, with its roll', () => {
  const game = openGame();
  const note = '*_'.repeat(750);
  expect(
    game.play('/game start system:torg', '/character sample', `/activate power:Awareness note:${note}`).text,
  ).toMatch(/(\*_){750}”\nActivation/);
});

describe('a corrected whisper', () => {
  test('is read by its new recipient alone, from either card', () => {
    const { play, refuse, send } = torgGame();
    const first = play('/whisper to:Mara text:first').reply;
    const read = { button: first.messages[0].buttons[0].id };
    play(`/fix entry:${first.entry} set:to=Teo text=second`);
    expect(refuse('@ana press Read')).toMatch(/not for you/);
    expect([send('@ana', read).ok, send('@ben', read).text]).toEqual([false, expect.stringMatching(/second/)]);
  });

  test('keeps its recipient, though another now has the name', () => {
    const { play } = torgGame();
    const { entry } = play('/whisper to:Mara text:frist').reply;
    play('@ana /character adjust rename:Tara', '@ben /character adjust rename:Mara');
    expect(play(`/fix entry:${entry} set:text=first`, '@ana press Read').text).toMatch(/whispers to Tara\n“first”/);
  });
});

describe('the outbox', () => {
  /** Handles a command as the bot does, which leaves its posts for later. */
  function withPosts(...kept) {
    const game = armedGame('torg');
    game.play('/fight start with:Guard scene:dramatic');
    for (const line of kept) {
      game.attempt(line);
      game.attempt(line.startsWith('@') ? `${line.split(' ')[0]} press On my turn` : '/status');
    }
    game.table.handle({ ...readAddress('').origin, id: 'next', input: { command: 'fight next', options: {} } });
    return { ...game, posts: () => postsOf(game.table.services, 1).map(({ message }) => message) };
  }

  test('posts oldest first', () => {
    const { posts } = withPosts('@ana /attack target:Guard 1', '@ben /attack target:Guard 2');
    expect(posts().flatMap(({ card }) => card.title.match(/Mara|Teo/) ?? [])).toEqual(['Mara', 'Teo']);
  });

  test('holds nothing of a card that is private', () => {
    const { table } = torgGame();
    const card = { title: 'For the GM', tone: 'info', lines: [] };
    enqueue(contextAt(table.services, readAddress('').origin), 1, { private: { card } });
    expect(postsOf(table.services, 1)).toEqual([]);
  });

  test('does not name the target of a secret command that is dropped', () => {
    const { posts } = withPosts('@ana /attack target:Guard 2 secret:true', '/fight remove character:Guard 2');
    expect(JSON.stringify(posts().map(({ card }) => card))).toMatch(/^(?!.*Guard 2).*no longer possible/);
  });

  test('loses a user’s note with /forget-me', () => {
    const { posts, attempt, table } = withPosts('@ana /attack target:Guard 1 note:my own words');
    expect(JSON.stringify(posts())).toMatch(/my own words/);
    const button = attempt('@ana /forget-me').reply.messages[0].buttons[0].id;
    table.handle({ ...readAddress('@ana').origin, id: 'forget', input: { button } });
    expect(JSON.stringify(posts())).not.toMatch(/my own words/);
  });
});
