import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { markdown } from '#discord/markdown';
import { parseStrain } from '#rules/torg/power';
import { alternityGame, armedGame, openGame, torgGame } from '#test/support/table.ts';
import { bold, formatSpan, parseSpan, Refusal } from '#text';

describe('spans', () => {
  test.each([
    ['4', 4],
    ['3 rounds', 3],
    ['4m', 24],
    ['2 Mins', 12],
    ['1h 30m', 540],
    ['1 hour, and 30 minutes', 540],
    ['1,5h', 540],
    ['1.1h', 396],
    ['an hour', 360],
    ['15s', 2],
    ['366d', 366 * 8640],
  ])('%s is %i Torg rounds', (text, rounds) => expect(parseSpan(text, 10)).toBe(rounds));

  test.each(['0', '-1m', '1:30', '1,500h', '1.5', 'soon', '2 months', '1e3', '367d', '9'.repeat(40)])(
    '%s is refused',
    (text) => {
      expect(() => parseSpan(text, 10)).toThrow(Refusal);
    },
  );

  test('what the bot writes, it reads', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 366 * 7200 }),
        (rounds) => parseSpan(formatSpan(rounds * 12), 12) === rounds,
      ),
      { seed: 1 },
    );
  });
});

describe('names', () => {
  test('match regardless of case, accents, spacing and curly quotes', () => {
    const { play } = torgGame();
    play('/character sample name:Zoë O’Hara');
    expect(play("/recover character:  zoe  o'HARA").text).toMatch(/^Zoë O’Hara rests/);
    expect(Object.keys(play("/character torg name:ZOE O'HARA mind:12").characters)).toHaveLength(4);
  });

  test('an exact match wins, then a unique prefix, and anything else lists the nearest', () => {
    const { play, refuse } = torgGame();
    play('/character sample name:Daniel', '/character torg name:Dan npc:false');
    expect(play('/recover character:dan').text).toMatch(/^Dan rests/);
    expect(play('/recover character:dani').text).toMatch(/^Daniel/);
    expect(refuse('/recover character:da')).toMatch(/could be Daniel, Dan/);
    expect(refuse('/recover character:Dnl')).toMatch(/Nearest: Daniel/);
  });

  test('stay text in Markdown', () => {
    expect(markdown(`${bold('*@everyone*')} <@1> [x](https://a.b) ||s|| \`c\`\n- # item`)).toBe(
      '**\\*\\@everyone\\*** \\<\\@1\\> \\[x\\](https\\://a.b) \\|\\|s\\|\\| \\`c\\`\n\\- \\# item',
    );
  });

  test('cannot carry marks, line breaks or direction overrides', () => {
    const { send } = torgGame();
    const { characters } = send('', { command: 'character sample', options: { name: 'A\u0002u1\u0003\n\u202eB' } });
    expect(characters).toHaveProperty(['A u1 B']);
  });

  test('stay text in a query, and as keys', () => {
    const { play } = torgGame();
    const names = ["'); DROP TABLE games; --", '__proto__', 'Agent X: Reborn'];
    expect(Object.keys(play(...names.map((name) => `/character sample name:${name}`)).characters).slice(3)).toEqual(
      names,
    );
  });
});

describe('bad input is refused in private, with what to do, and changes nothing', () => {
  test.each([
    ['#elsewhere /activate power:Probe', /no game yet/],
    ['@ana /activate', /Which of Mara’s powers/],
    ['@ana /activate Probe', /Write it as \/activate power:/],
    ['@ana /activate power:Prob3', /Nearest: Probe/],
    ['@ana /activate power:Probe efect:3', /no option “efect”/],
    ['@ana /activate power:Probe steps:1', /steps: is an option for Alternity/],
    ['@ana /activate power:Probe effect:1.5', /whole number from 0 to 100/],
    ['@ana /activate power:Probe hold:maybe', /true or false/],
    ['@ana /activate power:Probe resist:middle', /one of first, second.* last/],
    ['@ana /activate power:Probe concentrate:a while', /not a span/],
    ['@ana /activate power:Probe dice:20', /d20 \(the action\), d20/],
    ['@ana /activate power:Probe dice:5 5', /needs, in order: d20 \(the action\)\./],
    ['@ana /activate power:Probe dice:21', /does not fit/],
    ['@ana /activate power:Probe dice:high', /not a list of faces/],
    ['@ana /recover dice:5', /needs no dice/],
    ['@ana /recover for:400d', /366 days/],
    ['@ana /maintain', /No power is active/],
    ['@ana /power alternity name:Contact', /Use \/power torg/],
    ['@ana /power torg name:X strain:lots', /not a strain rating/],
    ['@ana /character torg name:Mara ord:true', /no Possibilities/],
    [`@ana /character torg name:${'x'.repeat(61)}`, /up to 60 characters/],
    ['/game start system:torg', /already has a game/],
    ['/time sync:true for:1m', /alone/],
    ['/actvate', /Nearest: \/activate/],
    ['/amend entry:1', /no command/],
  ])('%s', (line, reason) => expect(torgGame().refuse(line)).toMatch(reason));

  test('a refusal draws no die', () => {
    const [plain, fumbling] = [torgGame(), torgGame()];
    fumbling.play('/game settings pace:gm');
    fumbling.attempt('@ana /activate power:Probe concentrate:1m');
    expect(fumbling.play('@ana /activate power:Probe').events).toEqual(plain.play('@ana /activate power:Probe').events);
  });

  test('hold:false means false', () => {
    expect(torgGame().play('@ana /activate POWER:probe hold:False dice:15').characters.Mara.powers).toEqual([
      { name: 'Probe', state: 'in-use' },
    ]);
  });
});

describe('any input gives a result or a refusal, never a crash', () => {
  const junk = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string(),
    fc.constantFrom(
      '',
      '__proto__',
      'constructor',
      '-1',
      '1e99',
      '"',
      'Mara',
      'Ilse',
      'Probe',
      'Contact',
      '3',
      'true',
      '1h',
    ),
  );
  const tolerating = (parse) => (text) => {
    try {
      expect(parse(text)).toBeDefined();
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  };
  const near = (...pieces) =>
    fc.array(fc.oneof(fc.constantFrom(...pieces), junk), { maxLength: 6 }).map((parts) => parts.join(''));

  test('spans', () =>
    fc.assert(
      fc.property(
        near('1', '0', ',', '.', ' ', 'h', 'm', 'rounds'),
        tolerating((text) => parseSpan(text, 10)),
      ),
      { seed: 1, numRuns: 2000 },
    ));
  test('strain formulas', () =>
    fc.assert(fc.property(near('effect', 'range', '+', '-', '9', ' '), tolerating(parseStrain)), {
      seed: 1,
      numRuns: 2000,
    }));

  test.each([torgGame, alternityGame])('terminal lines (%#)', (open) => {
    const { attempt, table } = open();
    const listings = table.registry.listings.filter(
      ({ options }) => options.length > 0 && options.every(({ kind }) => kind !== 'file'),
    );
    const shaped = fc
      .constantFrom(...listings)
      .chain(({ name, options }) =>
        fc
          .array(fc.tuple(fc.constantFrom(...options.map((option) => option.name)), junk), { maxLength: 3 })
          .map((given) => `/${name} ${given.map((pair) => pair.join(':')).join(' ')}`),
      );
    const line = fc
      .tuple(fc.constantFrom('', '@ana ', '#x ', 'press '), fc.oneof(shaped, shaped, junk))
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(line, (text) => attempt(text).text !== ''),
      { seed: 1, numRuns: process.env.FUZZ ? 20_000 : 400 },
    );
  });

  test('button ids', () => {
    const { play, send } = torgGame();
    const [offer] = play('@ana /activate power:Probe').reply.messages[0].buttons[0].id.split(':');
    fc.assert(
      fc.property(near(offer, ':', '99', '-'), (button) => !send('@cy', { button }).ok),
      { seed: 1, numRuns: process.env.FUZZ ? 5000 : 150 },
    );
  });
});

test('a free power may be named by its start', () => {
  const { play } = torgGame();
  play('@ana /character torg name:Mara possibilities:5');
  expect(play('@ana /learn name:Body Control free-power:accel teacher:true').text).toMatch(/Accelerate Healing/);
});

test.each([
  [torgGame, 'knockdown', 'Damage'],
  [torgGame, 'K', 'Damage'],
  [alternityGame, 'mind shield', 'Mind Shield'],
  [alternityGame, 'overdraft', 'Energy'],
])('/rules finds a topic by a word on the cards (%#)', (open, word, topic) => {
  expect(open().play(`/rules topic:${word}`).text.split('\n')[0]).toBe(topic);
});

test('/odds answers with many powers held, and gives up only its hints', { tags: 'slow' }, () => {
  const { play } = torgGame();
  play('/character torg name:Juggler npc:false manipulation:30', '/power torg name:Z difficulty:25 strain:1');
  for (let index = 0; index < 6; index++) {
    play(`/power torg name:P${index} difficulty:${10 + index} strain:1`, `/activate power:P${index} hold:true dice:19`);
  }
  expect(play('/odds power:Z').text).toMatch(/to activate Z[\s\S]*too many to count/);
});

test('a phone cannot wrap between a number and its sign or label', () => {
  expect(markdown(`14 + 2 = ${bold(16)} vs DN ${bold(15)} ✓`).split(' ')).toHaveLength(4);
});

describe('as people say it', () => {
  const aimedAt = (game, target) =>
    game
      .play(`/attack character:Teo target:${target} dice:1`)
      .events.filter(({ kind }) => kind === 'attack')
      .map((one) => one.target);

  test.each([
    ['Guard 1 and 3', 'Guard 1, Guard 3'],
    ['guards 1, 2 & 3', 'Guard'],
    ['Guard 1–3', 'Guard'],
    ['Guard 1 & 3', 'Guard 1, Guard 3'],
    ['gua2', 'Guard 2'],
    ['the party', 'Mara, Teo'],
    ['all the guards', 'Guard'],
    ['guard two', 'Guard 2'],
    ['the captain', 'Captain Hale'],
    ['Captain Moss', 'Capt. Ila Moss'],
  ])('the target %s is %s', (said, clean) => {
    const game = armedGame('torg');
    game.play('/character torg name:Capt. Ila Moss npc:true', '/character torg name:Captain Hale npc:true');
    expect(aimedAt(game, said)).toEqual(aimedAt(game, clean));
  });

  test('me is the user’s own character', () => {
    const { play } = alternityGame();
    play('@ana /power alternity name:Heal rank:2', '@ana /damage amount:2w');
    expect(play('@ana /activate power:Heal target:me dice:12').characters.Ilse.wounds).toBeLessThan(2);
  });

  test.each([
    ['2 and a half hours', 9000],
    ['1 1/2 hours', 5400],
    ['1½ hours', 5400],
    ['a couple of minutes', 120],
    ['about forty-five minutes', 2700],
  ])('%s is %i seconds', (span, time) => {
    expect(torgGame().play(`@ana /recover for:${span}`).characters.Mara.time).toBe(time);
  });

  test('a count in words brings so many, and two counts add up', () => {
    const { play } = openGame();
    const { characters } = play('/game start system:torg', '/fight start with:two guards, 3 guards');
    expect(Object.keys(characters)).toEqual([1, 2, 3, 4, 5].map((number) => `Guard ${number}`));
  });

  test('spaces in dice are nothing, but two numbers are never run together', () => {
    expect(torgGame().play('/roll formula:2 d 6 + 1 dice:3 4').events).toMatchObject([{ total: 8 }]);
    expect(torgGame().refuse('/damage amount:1 5')).toMatch(/not a damage total/);
    expect(alternityGame().refuse('/damage amount:1 2s')).toMatch(/not an amount of damage/);
  });
});

describe('a name that is nearly another’s', () => {
  test('asks a player whether they meant their own character, and both answers work', () => {
    const { play, refuse } = torgGame();
    play('@cy /character torg name:Dr. Søren Núñez');
    expect(refuse('@cy /character torg name:dr soren nunez mind:12')).toMatch(/Did you mean Dr\. Søren Núñez/);
    expect(play('@cy press Change').text).toMatch(/^Dr\. Søren Núñez’s sheet is updated.*Mind 12/s);
    refuse('@cy /character torg name:dr soren nunez');
    expect(Object.keys(play('@cy press Make a new one').characters)).toEqual([
      'Mara',
      'Teo',
      'Dr. Søren Núñez',
      'dr soren nunez',
    ]);
  });

  test('does not post the numbers that a GM meant for an NPC', () => {
    const { play, refuse } = torgGame();
    expect(refuse('/character torg name:Guardd mind:13')).toMatch(/Did you mean Guard\?/);
    expect(play('press Change')).toMatchObject({ private: true, text: expect.stringMatching(/Mind 13/) });
  });
});

test('a group is found by any of its words, unless someone outside it has them too', () => {
  const { play, refuse } = torgGame();
  play('/character torg name:Temple Monk npc:true', '/character group count:3');
  expect(play('/damage character:monks amount:9').text).toMatch(/^Temple Monk 1, 2 and 3 take/);
  expect(play('/damage character:monks 1-2 amount:9').text).toMatch(/^Temple Monk 1 and 2 take/);
  play('/character torg name:Old Monk npc:true');
  expect(refuse('/damage character:monk amount:9')).toMatch(/could be Temple Monk 1.*Old Monk/);
});

test('me and everyone stand in character: too', () => {
  const { play, refuse } = torgGame();
  expect(refuse('@ana /attack target:everyone')).toMatch(/no character here named/);
  expect(play('@ana /check skill:Mind character:me').text).toMatch(/Mara’s Mind/);
  expect(play('@ana /status character:me').text).toMatch(/^Mara/);
  expect(play('/check skill:Mind character:everyone').events.map(({ character }) => character)).toEqual([
    'Mara',
    'Teo',
  ]);
});

test('a hidden NPC is revealed by part of its name, and no twin is posted', () => {
  const { play, refuse } = torgGame();
  expect(play('/character torg name:Old Black Crow hidden:true').text).toMatch(/To reveal them/);
  expect(refuse('/character torg name:crow hidden:false')).toMatch(/Did you mean Old Black Crow/);
  expect(play('press Change', '@ana /attack target:crow').text).toMatch(/attacks Old Black Crow/);
});

test('part of a power’s name is enough for /power, and a new name that is part of an old one is pointed out', () => {
  const { play } = torgGame();
  play('@ana /power torg name:Fire & Ice difficulty:9 strain:4', '@ana /skill name:evidence analysis value:13');
  for (const name of ['fire and ice', 'ice'])
    expect(play(`@ana /power torg name:${name} effect:3`).text).toMatch(/^Mara’s Fire & Ice is updated/);
  expect(play('@ana /power torg name:Ice difficulty:5').text).toMatch(/This is a new power, and not Fire & Ice/);
  expect(play('@ana /skill name:evidence value:14').text).toMatch(/This is a new skill, and not evidence analysis/);
  expect(alternityGame().play('@ana /power alternity name:blast').text).toMatch(/^Ilse has Mind Blast/);
});

test('a power that is not running cannot be dropped', () => {
  const { play, refuse } = torgGame();
  play('@ana /activate power:Probe dice:15');
  expect(refuse('@ana /drop power:Daze')).toMatch(/no active power of Mara’s named “Daze”.*\/activate starts one/);
});

test('a name that is taken is refused, unless it is the character’s own', () => {
  const { play, refuse } = torgGame();
  for (const line of ['/character adjust rename:teo', '/character sample name:teo'])
    expect(refuse(`@ana ${line}`)).toMatch(/The name teo is taken/);
  expect(Object.keys(play('@ana /character adjust rename:MARA').characters)).toEqual(['MARA', 'Teo']);
});

test('players’ characters whose names differ by a number are not taken for a sheet and its copy', () => {
  const { play } = torgGame();
  play('@cy /character sample name:Mara 2');
  expect(play('/status character:Mara').text).toMatch(/^Mara(?! 2)/);
});
