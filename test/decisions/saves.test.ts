import { describe, expect, test } from 'vitest';
import { currentBoard, placeBoard } from '#table/pipeline/board';
import { gameJson } from '#table/pipeline/queries';
import { waitOf } from '#table/post/outbox';
import { readAddress } from '#terminal/line';
import { armedGame, idOf, importedGame, insist, playedOnce } from '#test/support/table.ts';

const withBoss = (system, sheet) =>
  playedOnce((settings) => {
    const game = armedGame(system, settings);
    game.play(`/character ${system} name:Boss npc:true ${sheet}`);
    return game;
  });
const torg = withBoss('torg', 'possibilities:5');
const alternity = withBoss('alternity', 'personality:12 last-resort:2');

const [TORG, ALTERNITY] = [
  {
    system: 'Torg',
    begin: torg,
    hero: 'Mara',
    reaction: 'Buy off',
    fellHero: '/damage character:Mara amount:27',
    fellBoss: '@ana /attack target:Boss dice:20 19',
    gmFellsBoss: '/attack character:Guard 1 target:Boss dice:20 19',
    setBossPoints: '/character torg name:Boss possibilities',
  },
  {
    system: 'Alternity',
    begin: alternity,
    hero: 'Ilse',
    reaction: 'Last Resort',
    fellHero: '/attack character:Guard 1 target:Ilse dice:1 1 4',
    fellBoss: '@ana /attack target:Boss dice:1 1 4',
    setBossPoints: '/character alternity name:Boss last-resort',
  },
];

const CARD = 'For you to decide';
const THREAD = { channelId: 'den', parentId: 'table', privateThread: true };

const savesIn = ({ decisions }) => decisions.filter(({ kind }) => kind === 'save').map(({ character }) => character);
const savesOf = ({ table }, user) => savesIn({ decisions: gameJson(table, readAddress(`@${user}`).origin).decisions });
const entryOf = ({ text }) => Number(/entry (\d+)(?: · [^\n]*)?$/m.exec(text)[1]);
const following = (begin, line) => {
  const game = begin();
  return { ...game, hit: game.play(line) };
};
const cardsOf = ({ reply }) =>
  reply.messages.map((one) => [one.private ? 'private' : 'public', one.card.title === CARD ? CARD : 'reply']);
/** What the channel sees of a reply, without the buttons' ids. */
const posted = ({ reply }) =>
  reply.messages
    .filter((message) => !message.private)
    .map(({ card, buttons, pings }) => ({ card, pings, labels: buttons.map(({ label }) => label) }));

describe('a hero’s save', () => {
  test('opens in Torg when she is left unconscious, dying or dead', () => {
    const { play } = torg();
    for (const [peril, amount] of Object.entries({ unconscious: 22, dying: 24, dead: 27 })) {
      const hit = play(`/damage character:Mara amount:${amount}`);
      expect(hit).toMatchObject({ pings: ['ana'], decisions: [], buttons: expect.arrayContaining(['Take the hit']) });
      const status = play('@ana /status');
      expect(status.decisions).toEqual([{ kind: 'save', character: 'Mara' }]);
      expect(status.text).toContain(`Mara is ${peril}, but Buy off could still change that.`);
      play('/undo');
    }
  });

  test('opens in Alternity when she is left unconscious, dying or dead', () => {
    const { play } = alternity();
    for (const [peril, damage, dice] of [
      ['unconscious', 'stun:9', '7 1 1'],
      ['dying', 'stun:0', '1 1 4'],
      ['dead', 'mortal:4', '1 1 4'],
    ]) {
      play(`@ana /character adjust ${damage}`, `/attack character:Guard 1 target:Ilse dice:${dice}`);
      const status = play('@ana /status');
      expect(status.decisions).toEqual([{ kind: 'save', character: 'Ilse' }]);
      expect(status.text).toContain(`Ilse is ${peril}, but Last Resort could still change that.`);
      play('/undo');
    }
  });

  test.each([
    [
      'a Torg wound and a lost turn',
      torg,
      ['/fight start with:Boss first:heroes', '/damage character:Teo amount:14', '/damage character:Mara amount:18'],
    ],
    [
      'an Alternity wound, or damage that no Last Resort can turn',
      alternity,
      ['/attack character:Guard 1 target:Ilse dice:7 1 4', '/damage character:Ilse amount:10s'],
    ],
    ['a death with no Possibility left', torg, ['/character torg name:Mara possibilities:0', TORG.fellHero]],
    [
      'a fall with no Last Resort left',
      alternity,
      ['/character alternity name:Ilse last-resort:0', ALTERNITY.fellHero],
    ],
  ])('does not open for %s', (_, begin, lines) => {
    const game = begin();
    for (const line of lines) {
      expect(game.play(line).buttons).not.toContain('Take the hit');
      expect([savesOf(game, 'ana'), savesOf(game, 'ben')]).toEqual([[], []]);
    }
  });

  test('opens for a Defend alone', () => {
    const { play } = torg();
    play('/character torg name:Mara possibilities:0', '/attack character:Guard 1 target:Mara dice:20 20 19');
    expect(play('@ana /status').text).toContain('Mara is dead, but Defend could still change that.');
  });

  test('stays open after one reaction if she is still down and another could help', () => {
    const { play } = torg();
    const failed = play('/attack character:Guard 1 target:Mara dice:20 20 19', '@ana press Defend dice:2');
    expect(savesIn(failed)).toEqual(['Mara']);
    expect(play('@ana /status').text).toContain('Mara is dead, but Possibility or Buy off could still change that.');
  });

  test('ends with a word to her player when the GM takes away what would pay for it', () => {
    const game = torg();
    game.play(TORG.fellHero);
    game.refuse('/character torg name:Mara possibilities:0');
    const { pings, text } = game.play('press Go ahead');
    expect([pings, savesOf(game, 'ana')]).toEqual([['ana'], []]);
    expect(text).toContain('Mara can no longer pay for Buy off.');
  });

  test.each([
    ['Possibility', torg, ['/character torg name:Mara possibilities:1', TORG.fellHero], 'Buy off'],
    [
      'Last Resort',
      alternity,
      ['/character alternity name:Ilse last-resort:1', '@ana /character adjust stun:8 wounds:9', ALTERNITY.fellHero],
      'Last Resort',
    ],
  ])('is not said to go unpaid when she spends her last %s on it and stays down', (_, begin, lines, reaction) => {
    const result = begin().play(...lines, `@ana press ${reaction}`);
    expect([savesIn(result), result.text]).toEqual([[], expect.stringContaining('Unconscious')]);
    expect(result.text).not.toContain('so the hit stands');
  });

  test.each([
    ['the GM’s', '/attack character:Guard 1'],
    ['another player’s', '@ben /attack'],
  ])('opens after %s secret attack, with a ping', (_, attack) => {
    const game = torg();
    expect(game.play(`${attack} target:Mara secret:true dice:20 20 19`).pings).toEqual(['ana']);
    expect(game.play('@ana /act').text).toContain('Mara is dead, but Buy off or Defend could still change that.');
    expect(savesIn(game.play('@ana press Buy off'))).toEqual(['Mara']);
  });

  test.each([
    [false, 'Buy off'],
    [true, 'Possibility or Buy off'],
  ])('after her own strain, with secret:%s, offers %s', (secret, reactions) => {
    // To leave the Possibility out would tell her that her secret roll has succeeded already.
    const { play, refuse } = torg();
    play('@ana /power torg name:Scan difficulty:5 strain:27');
    refuse(`@ana /activate power:Scan secret:${secret} dice:12`);
    expect(savesIn(play('@ana press Go ahead'))).toEqual(['Mara']);
    expect(play('@ana /status').text).toContain(`Mara is unconscious, but ${reactions} could still change that.`);
  });

  test('from a private thread is shown outside it only to her player and the GM', () => {
    const { play, send } = torg();
    send('@gm', { command: 'damage', options: { character: 'Mara', amount: '27' } }, THREAD);
    for (const user of ['ana', 'gm'])
      expect(play(`@${user} /recap`).text).toContain('Buy off could still change that. It happened in #den');
    for (const line of ['@ben /recap', '@ana /status']) expect(play(line).text).not.toContain('Buy off');
  });
});

describe('an NPC’s save', () => {
  test.each([
    ['is wounded', 'Buy off', torg, ['@ana /attack target:Boss dice:19']],
    ['has lost a turn', 'Buy off', torg, ['/fight start with:Boss first:heroes', '@ana /attack target:Boss dice:12']],
    ['is wounded', 'Last Resort', alternity, ['@ana /attack target:Boss dice:7 1 4']],
  ])('opens when he %s and has a %s', (harm, reaction, begin, lines) => {
    const status = begin().play(...lines, '/status');
    expect(savesIn(status)).toEqual(['Boss']);
    expect(status.text).toContain(`Boss ${harm}, but ${reaction} could still change that.`);
  });

  test.each([
    [
      'shock alone, or a guard who can only Defend',
      torg,
      ['/damage character:Boss amount:13', '@ana /attack target:Guard 1 dice:20 19'],
    ],
    ['a guard with no Last Resort', alternity, ['@ana /attack target:Guard 1 dice:1 1 4']],
  ])('does not open for %s', (_, begin, lines) => {
    const game = begin();
    game.play(...lines);
    expect(savesOf(game, 'gm')).toEqual([]);
  });

  test('stays the GM’s secret when he is handed to a player', () => {
    const game = torg();
    game.play(TORG.fellBoss);
    game.refuse('/character transfer character:Boss user:@ben');
    const status = game.play('press Transfer', '@ben /status');
    expect([status.decisions, savesOf(game, 'gm')]).toEqual([[], ['Boss']]);
    expect(status.text).not.toContain('Buy off');
  });

  test('is what a hero’s becomes when she is made an NPC', () => {
    const game = torg();
    game.play(TORG.fellHero);
    const [take] = game.attempt('/character torg name:Mara npc:true').buttons;
    const { text } = game.play(`press ${take}`, '@ana /status');
    expect([text.includes('Buy off'), savesOf(game, 'gm')]).toEqual([false, ['Mara']]);
  });
});

describe.each([TORG, ALTERNITY])('in $system', ({ begin, hero, reaction, fellHero, fellBoss, setBossPoints }) => {
  describe('Take the hit', () => {
    test('settles the player’s own save once, and leaves the reaction open', () => {
      const { play, refuse } = following(begin, fellHero);
      const taken = play('@ana press Take the hit');
      expect(taken).toMatchObject({ private: false, pings: [], decisions: [] });
      expect(taken.text).toContain(`${hero} takes the hit`);
      expect(refuse('@ana press Take the hit')).toMatch(/No hit there waits for you/);
      expect(play(`@ana press ${reaction}`).text).toContain('replaces');
    });

    test('is not another player’s, but the GM may press it, which pings the player', () => {
      const game = following(begin, fellHero);
      expect(game.refuse('@ben press Take the hit')).toBe(`Only their player or the GM can decide that for ${hero}.`);
      const recap = game.play('@ben /recap');
      expect([recap.decisions, recap.text]).toEqual([[], expect.stringContaining(`${reaction} could still change`)]);
      expect(recap.buttons.join()).not.toContain('Take the hit');
      expect(savesOf(game, 'ana')).toEqual([hero]);
      const status = game.play('/status');
      expect([status.decisions, status.buttons]).toEqual([[], [`Take the hit (${hero})`]]);
      expect(game.play('press Take the hit')).toMatchObject({ private: false, pings: ['ana'] });
      expect(savesOf(game, 'ana')).toEqual([]);
    });

    test('for an NPC leaves nothing that a player can read', () => {
      const { play } = following(begin, fellBoss);
      expect(play('/status', 'press Take the hit')).toMatchObject({ private: true, pings: [], decisions: [] });
      expect(play('/log').text).toContain('Boss takes the hit');
      for (const line of ['@ana /log', '@ben /recap']) expect(play(line).text).not.toContain('takes the hit');
    });
  });

  describe('a save', () => {
    test('ends with its reaction, and follows an undo and a redo with a ping each time', () => {
      const game = following(begin, fellHero);
      expect(savesIn(game.play(`@ana press ${reaction}`))).toEqual([]);
      expect([game.play('/undo').pings, savesOf(game, 'ana')]).toEqual([['ana'], [hero]]);
      expect([game.play('/undo').pings, savesOf(game, 'ana')]).toEqual([['ana'], []]);
      expect([game.play('press Redo').pings, savesOf(game, 'ana')]).toEqual([['ana'], [hero]]);
    });
  });

  describe('the GM’s card of an NPC’s save', () => {
    test('leads their next private reply, once', () => {
      const { play } = following(begin, fellBoss);
      const first = play('/log');
      expect(cardsOf(first)).toEqual([
        ['private', CARD],
        ['private', 'reply'],
      ]);
      expect(first.text).toMatch(new RegExp(`^${CARD}\nBoss is \\w+, but ${reaction} could`));
      expect(cardsOf(play('/log'))).toEqual([['private', 'reply']]);
      expect(savesIn(play(`press ${reaction}`))).toEqual([]);
    });
  });

  test('players get the same cards, board and JSON whether or not an NPC has a save', () => {
    const [able, unable] = [1, 0].map((points) => {
      const game = begin();
      const hit = posted(game.play(`${setBossPoints}:${points}`, fellBoss));
      placeBoard(game.table, 1, 'table', '1');
      const { card, buttons } = currentBoard(game.table, 1).message;
      const read = ['press More', '/status', '/recap', '/act', '/log'].map((line) => {
        const { reply, ...json } = game.play(`@ana ${line}`);
        return json;
      });
      const seen = [hit, card, buttons.map(({ label }) => label), read, posted(game.play('/game board'))];
      return { seen, saves: savesOf(game, 'gm') };
    });
    expect([able.saves, unable.saves]).toEqual([['Boss'], []]);
    expect(able.seen).toEqual(unable.seen);
  });
});

// What follows does not depend on the rules, so one game serves for each.
describe('Take the hit', () => {
  const { begin, hero, fellHero, fellBoss } = TORG;

  test('is under More for the player and the GM, until it is pressed', () => {
    const { play } = following(begin, fellHero);
    const offers = (user) => play(`@${user} press More`).buttons.includes('Take the hit');
    expect(['ben', 'gm', 'ana'].map(offers)).toEqual([false, true, true]);
    play('@ana press Take the hit');
    expect(offers('ana')).toBe(false);
  });

  test('for an NPC is not a player’s to press', () => {
    const game = following(begin, fellBoss);
    const button = idOf(game.play('/status'), 'Take the hit (Boss)');
    expect(game.send('@ana', { button })).toMatchObject({ ok: false, text: expect.stringContaining('someone else’s') });
    expect(savesOf(game, 'gm')).toEqual(['Boss']);
  });

  test('does nothing once its hit is undone, though a newer hit has opened a save', () => {
    const game = following(begin, fellHero);
    game.play('/undo', fellHero);
    const result = game.send('@ana', { button: idOf(game.hit, 'Take the hit') });
    expect([result.ok, result.private, savesIn(result)]).toEqual([false, true, [hero]]);
  });
});

describe('a save', () => {
  const { begin, hero, reaction, fellHero, fellBoss } = ALTERNITY;

  test('that was settled stays so through an undo and a redo of its hit', () => {
    const game = following(begin, fellHero);
    game.play('@ana press Take the hit', `/undo entry:${entryOf(game.hit)}`);
    game.play('press Redo');
    expect(savesOf(game, 'ana')).toEqual([]);
  });

  test('goes to the character’s new player', () => {
    const game = following(begin, fellHero);
    expect(game.play(`/character transfer character:${hero} user:@ben`).pings).toEqual(['ana', 'ben']);
    expect([savesOf(game, 'ana'), savesOf(game, 'ben')]).toEqual([[], [hero]]);
    expect(game.refuse('@ana press Take the hit')).toMatch(/Only their player or the GM/);
    expect(savesIn(game.play(`@ben press ${reaction}`))).toEqual([]);
  });

  test('is imported with its owner and its secrecy, unless it was settled', () => {
    const game = following(begin, fellBoss);
    game.play(fellHero);
    const imported = () => importedGame('table', game.play('/game export').reply.file.bytes);
    const copy = imported();
    expect([savesOf(copy, 'gm'), savesOf(copy, 'ana')]).toEqual([['Boss'], [hero]]);
    expect(copy.play('@ana /status').text).not.toMatch(/Boss is \w+, and/);
    expect(savesIn(copy.play(`@ana press ${reaction}`))).toEqual([]);
    game.play('@ana press Take the hit');
    expect(savesOf(imported(), 'ana')).toEqual([]);
  });
});

describe('the GM’s card of an NPC’s save', () => {
  const { begin, hero, reaction, fellHero, fellBoss, gmFellsBoss } = TORG;

  test('follows a public reply, for each GM', () => {
    const { play } = begin();
    play('/game gm user:@cy', fellBoss);
    for (const user of ['@gm', '@cy'])
      expect(cardsOf(play(`${user} /roll formula:d6`))).toEqual([
        ['public', 'reply'],
        ['private', CARD],
      ]);
  });

  test('is not added to a /status, which lists the save itself', () => {
    const { play } = following(begin, fellBoss);
    expect([play('/status').text, play('/log').text].join()).not.toContain(CARD);
  });

  test('is not needed by the GM whose attack opened it, but reaches the other GM', () => {
    const { play } = begin();
    const hit = play('/game gm user:@cy', gmFellsBoss);
    expect([hit.pings, hit.buttons]).toEqual([[], expect.arrayContaining(['Take the hit (Boss)'])]);
    expect(JSON.stringify(posted(hit))).not.toContain('Take the hit');
    expect(['@gm', '@cy'].map((user) => play(`${user} /log`).text.includes(CARD))).toEqual([false, true]);
  });

  test('does not reach a former GM, and nor does the notice of its end', () => {
    const { play } = begin();
    play('/game gm user:@cy', '/game gm user:@di', '@ana /attack target:Boss dice:19');
    expect(play('/game gm user:@cy remove:true', '@cy /log').text).not.toContain(reaction);
    expect(play('/time for:2').text).toContain('too late for Boss');
    expect(play('/game gm user:@di remove:true', '@di /log').text).not.toContain(reaction);
  });

  test('reaches a player only once they are made a GM', () => {
    const { play } = following(begin, fellBoss);
    expect(play('@ben /log').text).not.toContain(CARD);
    expect(play('/game gm user:@ben', '@ben /log').text).toContain(CARD);
  });

  test('has no button on a player’s private card', () => {
    const game = begin();
    const hit = game.send('@ana', { command: 'attack', options: { target: 'Boss', dice: '19' } }, THREAD);
    const result = game.send('@ana', { button: idOf(hit, 'Possibility'), values: { dice: '10' } });
    expect([result.ok, result.private, savesOf(game, 'gm')]).toEqual([true, true, ['Boss']]);
    expect(result.buttons.join()).not.toContain('Take the hit');
  });

  test('does not draw the reminders of others to its channel', () => {
    const { play, send, table } = begin();
    play('/game settings nudge:1h', fellHero);
    send(
      '@ben',
      { command: 'attack', options: { target: 'Boss', dice: '19' } },
      { channelId: 'side', parentId: 'table' },
    );
    expect([savesOf({ table }, 'gm'), waitOf(table.services.sql, 1).channelId]).toEqual([['Boss'], 'table']);
  });

  test('comes again in place of a reminder, which would be public', () => {
    const { play } = begin();
    play('/game settings nudge:1h', fellBoss, '/status');
    expect(play('wait 61m')).toMatchObject({ private: true, pings: [], text: 'Nothing fell due.' });
    expect(play('/log').text).toContain(CARD);
  });

  test('is left out of the reminder of a hero’s save', () => {
    const { play } = begin();
    const { pings, text } = play('/game settings nudge:1h', fellBoss, fellHero, 'wait 61m');
    expect([pings, text.includes(hero), text.includes('Boss')]).toEqual([['ana'], true, false]);
  });
});

describe('a correction', () => {
  test('opens a save when it fells a hero, and closes it when it spares her', () => {
    const game = torg();
    const felled = game.play('/damage character:Mara amount:12', '/fix amount:27');
    expect([felled.pings, felled.buttons]).toEqual([['ana'], expect.arrayContaining(['Take the hit'])]);
    expect(savesOf(game, 'ana')).toEqual(['Mara']);
    expect([game.play('/fix amount:12').pings, savesOf(game, 'ana')]).toEqual([['ana'], []]);
  });

  test('leaves Take the hit working on the card that it replaced', () => {
    const game = torg();
    const button = idOf(game.play('/damage character:Mara amount:27'), 'Take the hit');
    game.play('/fix amount:28');
    expect(game.send('@ana', { button })).toMatchObject({ ok: true, decisions: [] });
  });

  test('reopens a hit that was taken if it is now worse, but not if it is the same', () => {
    const game = torg();
    const entry = entryOf(game.play('/damage character:Mara amount:22'));
    const same = game.play('@ana press Take the hit', `/fix entry:${entry} note:A falling beam`);
    expect([same.pings, savesOf(game, 'ana')]).toEqual([[], []]);
    const worse = game.play(`/fix entry:${entryOf(same)} amount:27`);
    expect([worse.pings, savesOf(game, 'ana')]).toEqual([['ana'], ['Mara']]);
  });

  test.each([
    ['Torg', torg, 'Mara', ['5', '15'], '/damage character:Mara amount:13'],
    ['Alternity', alternity, 'Ilse', ['1s', '9s'], '/attack character:Guard 1 target:Ilse dice:7 1 1'],
  ])('of an earlier hit in %s opens a later hit’s save, and closes it', (_, begin, hero, [light, heavy], later) => {
    const game = begin();
    const first = game.play(`/damage character:${hero} amount:${light}`);
    const fix = (hit, amount) => insist(game, `/fix entry:${entryOf(hit)} amount:${amount}`);
    game.play(later);
    const opened = fix(first, heavy);
    expect([opened.pings, savesOf(game, 'ana')]).toEqual([['ana'], [hero]]);
    expect([fix(opened, light).pings, savesOf(game, 'ana')]).toEqual([['ana'], []]);
    game.play('/undo', '@ana /status');
    expect(savesIn(game.play('@ana press Take the hit'))).toEqual([]);
  });
});

describe('the notice that a player’s reaction has dropped a hidden entry', () => {
  const upset = (...lines) => {
    const game = torg();
    game.play(...lines, '/character torg name:Spy hidden:true', '@ana /attack target:Guard 1 dice:3');
    game.play('/attack character:Guard 1 target:Spy dice:19');
    return { ...game, reaction: game.play('@ana press Possibility dice:20 19') };
  };

  test('has a button that undoes that reaction, and not the newest entry', () => {
    const { play, reaction } = upset();
    const label = `Undo (entry ${entryOf(reaction)})`;
    expect(reaction.text).not.toContain('only you can see');
    const noticed = play('@ben /character adjust shock:1', '/log');
    expect([noticed.buttons, noticed.text]).toEqual([
      expect.arrayContaining([label]),
      expect.not.stringContaining('/undo'),
    ]);
    const { text, characters } = play(`press ${label}`);
    expect(text).toContain(`Undone: entry ${entryOf(reaction)}`);
    expect(characters).toMatchObject({ Mara: { possibilities: 3 }, Teo: { shock: 1 } });
  });

  test('does not reach a former GM, and its button stops working for one', () => {
    const { play, refuse, reaction } = upset('/game gm user:@cy', '/game gm user:@di');
    expect(play('@di /status').text).toContain('only you can see');
    play('/game gm user:@cy remove:true', '/game gm user:@di remove:true');
    expect(play('@cy /status').text).not.toContain('only you can see');
    expect(refuse(`@di press Undo (entry ${entryOf(reaction)})`)).toMatch(/^Only a GM/);
  });
});
