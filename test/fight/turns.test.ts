import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { markdown } from '#discord/markdown';
import { payloadOf, splitByPings } from '#discord/payloads';
import { turnOf } from '#rules/order-of-play';
import { gameById } from '#store/games';
import { pagesOf } from '#table/card/layout';
import { decisionsIn, ownersOf } from '#table/decisions/list';
import { loadState, systemOf } from '#table/game/games';
import { suggest } from '#table/pipeline/queries';
import { readAddress } from '#terminal/line';
import { messageFaults } from '#test/support/limits.js';
import { armedGame, COMMAND_IDS, idOf, openGame, upload } from '#test/support/table.ts';
import { bold, speech, unmarked } from '#text';

const pick = (...values) => fc.constantFrom(...values);
const begin = (system, ...lines) => {
  const game = armedGame(system);
  game.play(...lines);
  return game;
};
const effectsOf = ({ characters }, name) => characters[name].effects.map((effect) => effect.name);

test.each([
  ['torg', 'Mara', 'Teo', '/attack target:Guard 1 actions:1'],
  ['alternity', 'Ilse', 'Kell', '/activate power:Contact'],
])('in random fights of %s, whoever is left awaited has been pinged, once', (system, one, other, move) => {
  const player = pick('@ana', '@ben');
  const step = fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .tuple(player, pick(move, '/attack target:Guard 2', '/fight pass', '/fight order do:repeat'))
        .map((words) => words.join(' ')),
    },
    { weight: 3, arbitrary: pick('/fight next', '/fight next', `/attack character:Guard target:${one}`, '/time') },
    pick(
      '/undo',
      'press Redo',
      '/fix note:again',
      '@ana press Buy off',
      '@ana press Defend',
      '@ben press Last Resort',
      '@ana press Withdraw',
    ),
    pick(
      'wait 3h',
      '/game gm user:@cy',
      `/character transfer character:${one} user:@cy`,
      `/character transfer character:${one} user:@ana`,
    ),
    pick(
      `/fight remove character:${other}`,
      `/fight add character:${other}`,
      `/damage character:${one} amount:${system === 'torg' ? 22 : '10s'}`,
    ),
  );
  let checked = 0;
  const holds = (script, seed) => {
    const game = armedGame(system, { seed });
    /** Those who have been pinged in this turn, or who brought it about, and have been awaited since. */
    let [knowing, turn] = [new Set(), undefined];
    const follow = (line) => {
      const { pings, reply, ok, buttons } = game.attempt(line);
      const user = line.match(/^@(\w+)/)?.[1] ?? 'gm';
      const state = loadState(
        game.table.services.sql,
        gameById(game.table.services.sql, 1),
        systemOf(game.table.services, system),
      );
      const turns = decisionsIn(game.table.services.sql, 1).filter(({ turn, secret }) => turn && !secret);
      const awaited = turns.flatMap((one) => ownersOf(one, state.gms));
      const isSame = turn === turnOf(state.fight);
      const isPlain =
        ok && reply.messages.filter((message) => !message.private).length === 1 && /pass|order|remove/.test(line);
      if (isSame && isPlain && !/remove/.test(line))
        expect(
          pings.filter((one) => knowing.has(one)),
          line,
        ).toEqual([]);
      const heard = [...(isSame ? knowing : []), ...pings, ...(ok && !line.startsWith('wait') ? [user] : [])];
      expect(
        awaited.filter((one) => !heard.includes(one)),
        line,
      ).toEqual([]);
      checked += awaited.length;
      [knowing, turn] = [new Set(awaited), turnOf(state.fight)];
      if (buttons.includes('On my turn')) follow(`@${user} press On my turn`);
    };
    const { reply } = game.play('/game settings skip:2h');
    follow('/fight start with:Guard');
    for (const line of script)
      if (line !== '/undo' || game.play('/log').text.match(/\n\d+/)[0] > reply.entry + 1)
        follow(line === '/undo' ? `/undo entry:${Number(game.play('/log').text.match(/\n\d+/)[0])}` : line);
    game.close();
  };
  const numRuns = process.env.FUZZ ? 600 : 6;
  fc.assert(fc.property(fc.array(step, { minLength: 25, maxLength: 30 }), fc.nat(), holds), { seed: 18, numRuns });
  expect(checked).toBeGreaterThan(numRuns * 15);
});

describe('a player is pinged', () => {
  test.each([
    ['taken out of the fight', '/fight remove character:Mara'],
    ['marked away', '/character adjust character:Mara away:true'],
    ['skipped by the bot', 'wait 3h'],
    ['killed', '/character adjust character:Mara wounds:4'],
  ])('when their character is %s', (_, line) =>
    expect(
      begin('torg', '/game settings skip:2h', '/fight start with:Guard', '@ben /fight pass').play(line).pings,
    ).toContain('ana'),
  );

  test('when the turn comes to them because another has used /forget-me', () => {
    const { play, attempt } = begin('alternity', '/fight start with:Guard 1 dice:2 19 19');
    attempt('@ana /forget-me');
    expect(play('@ana press Forget me', 'wait 1m').pings).toEqual(['ben', 'gm']);
  });

  test('when a correction in a private thread brings their turn, though they see nothing else of it', () => {
    const { play, send } = begin('torg', '/fight start with:Guard', '@ben /fight pass');
    send(
      '@ana',
      { command: 'fight pass', options: { note: 'plugh' } },
      { channelId: 'den', parentId: 'table', privateThread: true },
    );
    const undone = play('/undo');
    expect([undone.pings, JSON.stringify(undone.reply.messages[0])]).toEqual([
      ['ana'],
      expect.not.stringMatching(/passes|plugh/),
    ]);
  });
});

test('a GM is not pinged beside the players for a hidden NPC, until they alone are awaited', () => {
  const { play } = begin('alternity', '/character alternity name:Spy hidden:true', '/game gm user:@cy');
  expect(play('/fight start with:Spy dice:2 19 2').pings).toEqual(['ana']);
  expect(play('@ana /fight pass').pings).toEqual(['cy', 'gm']);
});

describe('what waits for the GM', () => {
  const asked = (...lines) => begin('alternity', '/game settings nudge:1h', ...lines);
  const waiting = ({ play }) =>
    play('/recap')
      .text.match(/Waiting for your answer\n(.*?)\n\n/s)?.[1]
      .split('\n').length ?? 0;
  const WHISPER = '@ben /whisper to:GM text:I palm it';
  const POWER = '@ana /activate power:Contact dice:3';

  test.each([WHISPER, POWER, '@ana /activate power:Contact dice:19 secret:true'])(
    'is nudged once, and in their recap until it is answered: %s',
    (line) => {
      const game = asked(line);
      expect([game.play('wait 61m').pings, game.play('wait 9d').pings, waiting(game)]).toEqual([['gm'], [], 1]);
      expect(game.play('@ben /recap').text).not.toMatch(/your answer/);
      game.play('press Answer text:Yes');
      expect(game.play('/recap').text).toMatch(/Nothing is awaited of you/);
      game.play('/undo');
      expect(waiting(game)).toBe(1);
    },
  );

  test.each([
    ['undone', '/undo'],
    ['corrected into a failure', '/fix dice:19'],
  ])('is gone, and not nudged, once it is %s', (_, line) => {
    const game = asked(POWER, line);
    expect([waiting(game), game.play('wait 2h').pings]).toEqual([0, []]);
  });

  test('is dealt with one at a time, by a whisper back or without an answer, and by the GM alone', () => {
    const game = asked(WHISPER, POWER, POWER, POWER, '/fix note:again');
    expect([waiting(game), game.play('/whisper to:Kell text:Fine') && waiting(game)]).toEqual([4, 3]);
    const { id } = game.play('/recap').reply.messages[0].buttons.find(({ menu }) => menu);
    expect(game.send('@ana', { button: id.replace(/,"og","[^"]+"$/, '') }).text).toMatch(/Only a GM/);
    expect([
      game.send('', { button: id }).private,
      waiting(game),
      game.play('pick Dismiss all') && waiting(game),
    ]).toEqual([true, 2, 0]);
  });

  test('is answered by the GM’s own whisper, for as long as that goes to its sender', () => {
    const game = asked(WHISPER, '/whisper character:Guard 1 to:Kell text:Halt');
    expect(waiting(game)).toBe(1);
    const { entry } = game.play('/whisper to:Kell text:Fine').reply;
    expect(waiting(game)).toBe(0);
    expect(game.play(`/fix entry:${entry} set:to=Ilse`) && waiting(game)).toBe(1);
  });

  test('is nudged in the game that an export becomes', () => {
    const game = asked(WHISPER, 'wait 61m');
    game.send('#new', upload('game import', game.play('/game export').reply.file.bytes));
    expect(game.play('#new wait 61m').pings).toEqual(['gm']);
  });

  test('in a fight is the NPCs’ turn and the round’s end, each nudged once and never skipped', () => {
    const { play } = begin('torg', '/game settings nudge:1h skip:2h', '/fight start with:Guard scene:dramatic');
    expect([play('wait 1h').pings, play('wait 9d').text]).toEqual([['gm'], 'Nothing fell due.']);
    expect(play('/fight next', '/fight next', '/recap').text).toMatch(/waits for you to end it/);
    expect(play('wait 1h').pings).toEqual(['gm']);
  });
});

test.each(['nudge:1h', 'skip:2h', 'skip:3h'])('/game settings %s starts the wait afresh', (setting) => {
  const { play } = begin('torg', '/game settings nudge:1h skip:2h', '/fight start with:Guard', 'wait 110m');
  expect(play(`/game settings ${setting}`, 'wait 59m').text).toBe('Nothing fell due.');
});

test('a standing order passes the rest of the round at once, for one miss', () => {
  const { play } = begin('alternity', '/game settings skip:2h', '/character adjust character:Kell away:true');
  play('/fight start with:Guard 1 dice:2 5');
  expect(play('wait 2h').fight).toMatchObject({ phase: 'good', waiting: ['Guard 1'] });
  expect(play('/fight next')).toMatchObject({
    pings: [],
    text: expect.not.stringMatching(/Ilse/),
    fight: { phase: 'ordinary', waiting: ['Guard 1'] },
  });
  expect(play('/fight next', '/fight next', '/fight next dice:2 5').fight.waiting).toEqual(['Ilse']);
  expect(play('wait 2h', '/time dice:2 5').fight.waiting).toEqual(['Ilse']);
  expect(play('wait 2h').text).toMatch(/Ilse is out of the fight/);
});

test('a new player gets the whole wait, though the last one was skipped in this round', () => {
  const { play } = begin('alternity', '/game settings skip:2h', '/character adjust character:Kell away:true');
  play('/fight start with:Guard 1 dice:2 5', 'wait 2h', '/character transfer character:Ilse user:@cy');
  expect(play('/fight next')).toMatchObject({ pings: ['cy'], fight: { waiting: expect.arrayContaining(['Ilse']) } });
});

test('a player whom the GM hits in secret is pinged and can react, and one who is missed hears nothing', () => {
  const { play } = begin('torg');
  expect(play('/attack character:Guard 1 target:Mara secret:true dice:2').pings).toEqual([]);
  expect(play('/attack character:Guard 1 target:Mara secret:true dice:19').pings).toEqual(['ana']);
  const before = play('@ana /status').characters.Mara.possibilities;
  expect(play('@ana press Buy off').characters.Mara.possibilities).toBe(before - 1);
});

describe('a condition in Torg', () => {
  const TURNS = [
    ['@ana /attack target:Guard 1 dice:2'],
    ['@ana /fight pass'],
    ['/fight next'],
    ['@ana /attack target:Guard 1 actions:1 dice:2', '@ana /fight pass'],
  ];

  test.each(TURNS.flatMap((first) => TURNS.map((second) => [first, second])))(
    'given after %j lasts through %j and no further',
    (first, second) => {
      const { play } = begin(
        'torg',
        '/fight start with:Guard',
        '@ben /fight pass',
        ...first,
        '/condition character:Mara name:Dazed for:1 round',
      );
      expect(effectsOf(play('/time', '@ben /fight pass'), 'Mara')).toEqual(['Dazed']);
      expect(second.map((line) => effectsOf(play(line), 'Mara').length)).toEqual([...second.slice(1).map(() => 1), 0]);
    },
  );

  test.each(TURNS)('given before the fight lasts through %s and no further', (...turn) => {
    const { play } = begin(
      'torg',
      '/condition character:Mara name:Dazed for:1 round',
      '/fight start with:Guard',
      '@ben /fight pass',
    );
    expect(effectsOf(play(...turn), 'Mara')).toEqual([]);
  });

  test.each([['/fight end'], ['/fight remove character:Mara', '/time', '/fight end']])(
    'keeps what is left of its time after %s',
    (...lines) => {
      const { play } = begin(
        'torg',
        '/fight start with:Guard',
        '/condition character:Mara name:Dazed for:4 rounds',
        ...lines,
      );
      expect(play('/status character:Mara').text).toContain(`Dazed, ends in ${lines.length > 1 ? 2 : 3} rounds`);
    },
  );

  test('can last until the fight ends, and a second giving changes only what it gives', () => {
    const { play, refuse } = begin('torg');
    expect(refuse('@ana /condition name:Pinned for:end of fight')).toMatch(/no fight/);
    play('/fight start with:Guard', '@ana /condition name:Pinned for:End of the fight modifier:-2');
    expect(play('@ana /condition name:pinned modifier:-3', '/time', '/status').text).toContain(
      'Pinned −3 to all totals, until the fight ends',
    );
    expect(effectsOf(play('/fight end'), 'Mara')).toEqual([]);
  });
});

test('in Alternity, next turn is the next phase in which the bearer acts', () => {
  const { play } = begin(
    'alternity',
    '/fight start with:Guard 1 dice:2 2 2',
    '@ana /fight pass',
    '/condition character:Ilse name:Dazed for:next turn',
  );
  expect([play('/fight next'), play('@ana /fight pass')].map((result) => effectsOf(result, 'Ilse'))).toEqual([
    ['Dazed'],
    [],
  ]);
});

describe('in a large fight', { tags: 'slow' }, () => {
  function party(size, ...settings) {
    const game = openGame();
    game.play(
      '/game start system:torg',
      ...Array.from({ length: size }, (_, index) => `@p${index} /character sample name:Hero${index}`),
    );
    game.play(
      ...settings,
      `/fight start with:${size} guards scene:dramatic`,
      `/attack target:the party dice:${'15 '.repeat(size)}`,
    );
    return game;
  }

  test('everyone who was hit can react, for themselves alone, and the GM is asked for whom', () => {
    const { play, send } = party(30);
    // As on Discord, where one button serves them all.
    const card = send('@gm', { command: 'fix', options: {} }, { scrollback: false });
    const press = (user, label) => send(user, { button: idOf(card, label), values: {} });
    expect(press('@zed', 'Defend').text).toMatch(/not open to any character of yours/);
    expect(press('@gm', 'Buy off').text).toMatch(/for whom/);
    expect(press('@p29', 'Buy off').characters.Hero29.possibilities).toBe(4);
    expect(play('press Buy off (Hero27)').characters.Hero27.possibilities).toBe(4);
  });

  test('a reaction is open, and in its player’s recap, until the next round ends, however much follows', () => {
    const { play } = party(14, '/game settings injuries:noted');
    const passes = Array.from({ length: 13 }, (_, index) => `@p${index + 1} /fight pass`);
    play('@p0 /character adjust shock:1', ...passes, '/time', '/fight next', ...passes, '/undo');
    const reactions = () => play('@p0 /recap').buttons.filter((label) => / \(.*(attack|damage)/.test(label));
    expect(reactions().map((label) => label.replace(/ \(.*/, ''))).toEqual(['Buy off', 'Defend', 'Hero card']);
    expect(play('@p0 press Defend').reply.entry).toBeGreaterThan(40);
    expect(play('/time') && reactions()).toEqual([]);
  });
});

test('a skip of time asks first only while a reaction could undo a knockout', () => {
  const { play, refuse } = begin('torg', '/fight start with:Guard', '/damage character:Mara amount:22', '/fight end');
  expect(refuse('/time for:1m')).toMatch(/Buy off could still save Mara/);
  expect(play('/character adjust character:Mara physical-shock:0 k:false o:false wounds:0', '/time for:1m').ok).toBe(
    true,
  );
});

test('a skip of time asks first while a reaction could save someone who is awake but bleeding', () => {
  const { play, refuse } = begin('torg', '/fight start with:Guard', '/damage character:Mara amount:22', '/fight end');
  play('/character adjust character:Mara physical-shock:0 k:false o:false wounds:3');
  expect(refuse('/time for:2 rounds')).toMatch(/Buy off could still save Mara/);
});

describe('nothing is cut', () => {
  test('from a line or a block that is longer than a page', () => {
    const lines = [
      speech('*_'.repeat(2000)),
      Array(60)
        .fill(bold('#'.repeat(60)))
        .join('\n'),
    ];
    const pages = pagesOf(lines);
    for (const page of pages) expect(markdown(page.join('\n'), COMMAND_IDS).length).toBeLessThan(3700);
    expect(unmarked(pages.flat().join('')).replaceAll('\n', '')).toBe(unmarked(lines.join('')).replaceAll('\n', ''));
  });

  test('from a long title, or from the pings of a hundred players', () => {
    const pings = Array.from({ length: 100 }, (_, index) => String(10n ** 18n + BigInt(index)));
    const message = {
      card: { title: '*'.repeat(200), tone: 'info', lines: [] },
      buttons: [],
      pings,
      quiet: pings.slice(0, 5),
    };
    const payloads = splitByPings(message).map((part) => payloadOf(part, COMMAND_IDS));
    expect(payloads.flatMap(messageFaults)).toEqual([]);
    expect(payloads.flatMap((payload) => payload.allowed_mentions.users).sort()).toEqual(pings);
    expect(payloads[0].embeds[0].description).toContain('\\*'.repeat(200));
  });
});

test('a suggested entry is accepted by its name too', () => {
  const { play, table } = begin('torg');
  const [{ name, value }] = suggest(table, readAddress('').origin, { command: 'log', options: {} }, 'entry');
  expect(play(`/log entry:"${name}"`).text).toContain(`entry ${value}`);
});
