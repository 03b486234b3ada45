import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { payloadOf } from '#discord/payloads';
import { alternityGame, armedGame, COMMAND_IDS, openGame, torgGame } from '#test/support/table.ts';

const shown = ({ reply }) => payloadOf(reply.messages[0], COMMAND_IDS);
const described = (result) => shown(result).embeds[0].description.replaceAll('1'.repeat(20), 'ID');
const toneOf = ({ reply }) => reply.messages.map(({ card }) => card.tone);

describe('what a user wrote', () => {
  const TOKENS = '<@12> <@!12> <@&34> <#56> <:big_brain:78> <a:spin_2:90> <t:1700000000:R>';

  test('shows its mentions and emoji as chat does, and notifies nobody', () => {
    const { play } = torgGame();
    const noted = play(`@ana /check score:9 note:${TOKENS} @everyone **loud** /undo`);
    expect(described(noted)).toContain(`*“${TOKENS} \\@everyone \\*\\*loud\\*\\* /undo”*`);
    expect(shown(noted)).toMatchObject({ allowed_mentions: { parse: [] } });
    expect([shown(noted).content, shown(noted).allowed_mentions.users]).toEqual([undefined, undefined]);
    expect(described(play(`@ana /whisper to:GM text:${TOKENS}`, 'press Read'))).toBe(`*“${TOKENS}”*`);
  });

  test('cannot make a command mention of its own, and a name stays text', () => {
    const { play, attempt } = torgGame();
    expect(described(play('/check score:9 note:</forget-me:1>'))).toContain('\\</forget-me:1\\>');
    expect(described(play('@cy /character sample name:<@12>', '/status'))).toContain('\\<\\@12\\>');
    expect(described(attempt('/recover for:x /undo'))).toContain('“x /undo”');
  });
});

test('a command that a reply names can be tapped, with its options beside it', () => {
  const { play, attempt } = torgGame();
  expect(described(attempt('/fight end'))).toBe('There is no fight. The GM starts one with </fight start:ID>.');
  play('/game settings typed-dice:false');
  expect(described(attempt('@ana /check score:1 dice:1'))).toContain('for </game settings:ID> typed-dice:true.');
  expect(described(play('/help', 'press All commands'))).toMatch(/<\/forget-me:ID> .*<\/fight add:ID>.·/s);
});

test.each([
  ['where there is no game', [], '@gm', /game start/, ['Start Torg', 'Start Alternity']],
  [
    'a newcomer',
    ['/game start system:torg'],
    '@ana',
    /character sample/,
    ['Sample psychic', 'Paste my sheet', 'Make my own'],
  ],
  ['a player', ['/game start system:torg', '@ana /character sample'], '@ana', /\/act .*\/recover/s, []],
  ['a GM', ['/game start system:alternity'], '@gm', /character alternity.*fight start/s, []],
  ['a GM in a fight', ['/game start system:torg', '/fight start with:2 guards'], '@gm', /fight next/, []],
])('/help gives %s a few commands, and the way to the rest', (_, lines, user, leads, first) => {
  const { play } = openGame();
  play(...lines);
  const { text, buttons } = play(`${user} /help`);
  expect(text).toMatch(leads);
  expect(text.split('\n').length).toBeLessThan(10);
  expect(buttons).toEqual([...first, 'All commands']);
});

test('no everyday card has a hash or a roll number', () => {
  const { play } = openGame();
  play('/game start system:torg');
  const texts = ['press Sample psychic', 'press Activate'].map((line) => play(line).text);
  expect(texts.join()).not.toMatch(/[0-9a-f]{16}|roll \d/);
  expect(play('/dice commitment').text).toMatch(/[0-9a-f]{64}/);
});

test('a card’s colour is that of the outcome that its reader may know', () => {
  const { play } = torgGame();
  expect(toneOf(play('@ana /activate power:Probe target:Guard dice:19'))).toEqual(['success']);
  expect(toneOf(play('@ben /activate power:Probe dice:1'))).toEqual(['failure']);
  const secretly = (face) => toneOf(play(`/check character:Mara score:10 difficulty:10 secret:true dice:${face}`));
  expect([secretly(19), secretly(1)]).toEqual([['success'], ['failure']]);
  expect(toneOf(play('@ana /check score:10 difficulty:10 secret:true dice:1'))).toEqual(['info']);
});

test('a hit leads with how it leaves its target, and the GM’s copy adds only what is secret', () => {
  const { play } = armedGame('torg');
  expect(play('@ana /attack target:Guard 1 dice:19').text.split('\n').slice(0, 2)).toEqual([
    'Hit: Mara attacks Guard 1',
    'Guard 1 is badly hurt.',
  ]);
  const [open, own] = play('/fight start with:Guard 2').reply.messages;
  expect([open.private, own]).toEqual([false, undefined]);
  const [all, gm] = play('/fight next', '/attack target:Mara dice:19').reply.messages;
  expect(gm.card.lines.filter((line) => line && all.card.lines.includes(line))).toEqual([]);
  expect(gm.card.lines.join()).toMatch(/Pistol/);
});

test('the shock of a second K is in the arithmetic', () => {
  const { text } = torgGame().play('/character adjust character:Mara k:true', '/damage character:Mara amount:11');
  expect(text).toMatch(/K, 2 shock\. A second K adds 2 shock\n.*0 → 4/s);
});

test('the log gives a hidden roll’s number to the GM alone', () => {
  const { play } = torgGame();
  play('@ana /activate power:Probe target:Guard');
  expect(['@gm', '@ana'].map((user) => /hidden roll 1/.test(play(`${user} /log entry:9`).text))).toEqual([true, false]);
});

test('a sheet’s buttons do not tell that there is a hidden NPC to aim at', () => {
  const { play } = openGame();
  play('/game start system:alternity', '@ana /character sample', '/character alternity name:Spy hidden:true');
  expect(play('/character show character:Mara', 'press Activate (Mind Blast)').text).toMatch(/Mara’s Mind Blast/);
});

test('a death is told as one, and the dead do not recover', () => {
  const { play, refuse } = torgGame();
  const { text, characters } = play('/damage character:Mara amount:60');
  expect(text).toMatch(/^Mara takes damage and is down\n.*\nDies\.\nDead\n/);
  refuse('/time for:90m');
  expect(play('press Go ahead').characters.Mara.shock).toBe(characters.Mara.shock);
});

test('a card that replaces another in a fight carries the way on', () => {
  const { play } = armedGame('torg');
  const { text, buttons } = play(
    '/fight start with:Guard',
    '@ana /attack target:Guard 1 dice:2',
    '@ana press Possibility',
  );
  expect(text).toMatch(/Waiting for Teo\./);
  expect(buttons).toEqual(expect.arrayContaining(['Act', 'Pass']));
});

test('a bare /fix takes the newest damage, and not an older roll', () => {
  const { play } = torgGame();
  const { characters, text } = play(
    '@ana /check score:9',
    '/damage character:Mara amount:51',
    '/fix amount:9 character:Teo',
  );
  expect(text).toMatch(/corrected entry 10/);
  expect([characters.Mara.shock, characters.Teo.shock]).toEqual([0, 1]);
});

test('players are told of an NPC’s new name, but not of a hidden one’s', () => {
  const { play } = torgGame();
  const open = (line) =>
    play(line)
      .reply.messages.filter((message) => !message.private)
      .map(({ card }) => [card.title, ...card.lines]);
  expect(open('/character adjust character:Guard rename:Pike shock:2')).toEqual([['Guard is now Pike']]);
  play('/character torg name:Spy hidden:true');
  expect(open('/character adjust rename:Mole')).toEqual([]);
});

test('a power on an NPC is settled for the players, whether or not the NPC can defend', () => {
  const [able, unable] = [11, 0].map((resistance) =>
    torgGame().play(
      `/character torg name:Guard resistance:${resistance}`,
      '@ana /activate power:Probe target:Guard dice:19',
    ),
  );
  expect([able.text, able.shown]).toEqual([unable.text, unable.shown]);
  expect(able.text).not.toMatch(/may still Defend/);
});

test('a sheet’s button for a harmful power asks for a target, and the menu offers a group', () => {
  const { play } = armedGame('alternity');
  expect(play('@ana /power alternity name:Mind Blast', '@ana press Activate').text).toMatch(
    /^Ilse: Mind Blast\nPick a target/,
  );
  const torg = armedGame('torg');
  expect(torg.play('@ana /act', '@ana pick Probe', '@ana pick Every Guard').text).not.toMatch(/%/);
  expect(torg.play('@ana press Go dice:19').text).toMatch(/Probe on Guard 1, 2 and 3/);
});

test('out of turn, the panel keeps the action for the turn in one tap', () => {
  const { play } = armedGame('torg');
  play(
    '/fight start with:Guard first:villains',
    '@ana /act',
    '@ana pick Pistol',
    '@ana pick Guard 2',
    '@ana press On my turn',
  );
  expect(play('/fight next').text).toMatch(/Mara attacks Guard 2/);
});

describe('Again', () => {
  const attack = ({ events }) => events.find(({ kind }) => kind === 'attack');
  const FIRST = '@ana /attack target:Guard 1 dn-modifier:2 note:once dice:2';

  test.each([
    ['typed dice', [], 'Guard 1'],
    ['a Possibility', ['@ana press Possibility dice:3'], 'Guard 1'],
    ['a /fix', ['/fix target:Guard 2'], 'Guard 2'],
    ['a rename', ['/character adjust character:Guard 1 rename:Pike', '/character sample name:Guard 1'], 'Pike'],
    ['a fight has begun', ['/fight start with:Guard'], 'Guard 1'],
  ])('after %s, it has the same choices and target, on new dice and the sheet as it is', (_, lines, target) => {
    const { play } = armedGame('torg');
    const again = play(FIRST, ...lines, '@ana /skill name:fire combat value:15', '@ana press Again');
    expect(again.text).toMatch(new RegExp(`^\\w+: Mara attacks ${target}\n`));
    expect(again.text).not.toMatch(/typed dice|once/);
    expect(attack(again)).toMatchObject({ skill: [{ value: 15 }], roll: { added: [] } });
    expect(attack(play('/log', `/fix set:note=x`)).against).toContainEqual(expect.objectContaining({ value: 2 }));
  });

  test('after a secret roll, it is secret', () => {
    const again = alternityGame().play('@ana /check skill:Will secret:true', '@ana press Again');
    expect(again).toMatchObject({ text: expect.stringMatching(/^Ilse acts in secret/), events: [] });
  });

  test('is not offered against a target who is down', () => {
    const { play } = armedGame('torg');
    play('/character adjust character:Guard 1 shock:8');
    expect(play('@ana /attack target:Guard 1 dice:19').buttons).not.toContain('Again');
  });
});

const MOVES = {
  torg: [
    ...['/activate power:Probe', '/activate power:Probe hold:true', '/activate power:Probe target:Guard 2'],
    ...['/maintain', '/resist against:15', '/damage amount:14', '/check skill:Mind difficulty:8'],
  ],
  alternity: [
    ...['/activate power:Contact target:Guard 2', '/activate power:Telepathy', '/maintain', '/resist'],
    ...['/damage amount:3w', '/check skill:Will'],
  ],
};

test.each(Object.keys(MOVES))(
  'every button of a new card in %s can do something, and one at most is primary',
  (system) => {
    const own = [
      '/attack target:Guard 1',
      '/recover',
      '/character show',
      '/recap',
      '/help',
      '/status',
      '/act',
      '/odds target:Guard 1',
      '/fight pass',
    ];
    const move = fc.oneof(
      {
        weight: 3,
        arbitrary: fc
          .tuple(fc.constantFrom('@ana', '@ben'), fc.constantFrom(...MOVES[system], ...own))
          .map((words) => words.join(' ')),
      },
      fc.constantFrom(
        ...['/fight start with:Guard clocks:sync', '/fight next', '/time', '/fight end', '/game board', '/undo'],
        `/attack character:Guard target:${system === 'torg' ? 'Mara' : 'Ilse'}`,
      ),
    );
    let pressed = 0;
    const holds = (lines, seed) => {
      const { attempt, send, table, close } = armedGame(system, { seed });
      const { db } = table.services.sql;
      for (const line of lines) {
        const author = /^@\w+/.exec(line)?.[0] ?? '@gm';
        for (const { buttons, private: alone } of attempt(line).reply.messages) {
          expect(buttons.filter(({ style }) => style === 'primary').length).toBeLessThan(2);
          for (const { id, label } of buttons) {
            const tries = (alone ? [author] : ['@ana', '@ben', '@gm']).map((user) => {
              db.exec('BEGIN');
              const result = send(user, { button: id });
              db.exec('ROLLBACK');
              return result;
            });
            const works = tries.some(({ ok, buttons }) => ok || buttons.length > 0);
            // Every NPC has a Defend, so that its absence tells nothing.
            const uniform = !alone && /^Defend \(Guard/.test(label);
            expect(works || uniform, `${line}: ${label}: ${tries.map(({ text }) => text).join(' | ')}`).toBe(true);
            pressed++;
          }
        }
      }
      close();
    };
    const numRuns = process.env.FUZZ ? 150 : 2;
    fc.assert(fc.property(fc.array(move, { minLength: 15, maxLength: 25 }), fc.nat(), holds), {
      seed: 14,
      numRuns,
      endOnFailure: true,
    });
    expect(pressed).toBeGreaterThan(numRuns * 20);
  },
);
