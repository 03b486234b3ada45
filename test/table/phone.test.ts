import { describe, expect, test } from 'vitest';
import { alternityGame, armedGame, openGame, torgGame } from '#test/support/table.ts';
import { unmarked } from '#text';

const linesOf = ({ card }) =>
  [card.title, ...card.lines.join('\n').split('\n'), card.footer].filter((line) => line !== undefined);

describe('a volley on six', () => {
  const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo'];
  const volley = () => {
    const game = openGame();
    game.play('/game start system:torg', '/game settings typed-dice:true');
    for (const name of NAMES) game.play(`@${name} /character torg name:${name} possibilities:2`);
    game.play(
      '/character torg name:Ogre npc:true',
      '/weapon name:Pistol damage:22',
      '/skill name:fire combat value:30',
    );
    return { ...game, card: game.play('/attack target:party dice:9') };
  };

  test('has a line for each, and one Defend that means whoever presses it', () => {
    const { card, play } = volley();
    const [open] = card.reply.messages;
    expect(NAMES.map((name) => linesOf(open).filter((line) => line.includes(`${name}\u0003 ·`)).length)).toEqual([
      1, 1, 1, 1, 1, 1,
    ]);
    expect([card.shown, card.buttons]).toEqual([
      ['Buy off', 'Defend', 'More'],
      expect.arrayContaining(['Defend (Ada)', 'Defend (Flo)']),
    ]);
    expect(play('press Defend (Cy) dice:5').text).toMatch(/Cy · Defence/);
    expect(play('@Flo press Defend dice:5').text).toMatch(/Flo · Defence/);
  });

  test('shows each only their own under More', () => {
    const { play } = volley();
    expect(play('@Bo press More')).toMatchObject({
      private: true,
      shown: [],
      buttons: expect.arrayContaining(['Defend', 'Hero card']),
    });
    expect(play('@Bo press More').buttons.join()).not.toMatch(/\(|GM|Again/);
    expect(play('@nobody press More')).toMatchObject({
      buttons: [],
      text: expect.stringContaining('Flo\nPhysical damage'),
    });
    expect(play('press More').buttons).toEqual(
      expect.arrayContaining(['Defend (Ada)', 'Defend (Flo)', 'Again', 'GM view']),
    );
  });
});

describe('More', () => {
  const struck = (possibilities) => {
    const game = armedGame('torg');
    game.play(`/character torg name:Boss npc:true ord:false possibilities:${possibilities}`);
    return { ...game, card: game.play('@ana /attack target:Boss dice:19') };
  };

  test('tells a player nothing of a villain, by what it has or by what it lacks', () => {
    const [rich, poor] = [3, 0].map(struck).map(({ card, play }) =>
      [card, play('@ana press More'), play('@ben press More')].map(({ text, buttons, shown }) => ({
        text,
        buttons,
        shown,
      })),
    );
    expect(rich).toEqual(poor);
    expect(JSON.stringify(rich.slice(1))).not.toMatch(/Buy off|GM view|Defend/);
  });

  test('gives the GM the villain’s Buy off, as do the GM’s view and /act', () => {
    const { play } = struck(3);
    expect(play('press More').buttons).toContain('Buy off (Boss)');
    expect(play('press GM view').text).toContain('Boss can still use Buy off.');
    expect(play('/act').buttons.join()).toMatch(/Buy off \(Boss, Mara’s attack\)/);
  });

  test('has nothing of another player’s roll, or of the GM’s part in a fight', () => {
    const { play } = armedGame('torg');
    play('@ana /activate power:Probe dice:15');
    expect([play('@ben press More').buttons, play('@ana press More').buttons.includes('Answer')]).toEqual([[], false]);
    play('/fight start with:Guard 1');
    expect([play('@ben press More').buttons, play('press More').buttons]).toEqual([
      ['Act', 'Pass'],
      expect.arrayContaining(['Skip (GM)', 'Undo']),
    ]);
  });

  test('of a secret attack is the same whether it felled its target or missed', () => {
    const [felled, missed] = ['20 20 19', '2'].map((dice) => {
      const { play } = armedGame('torg');
      play('@ana /weapon name:Pistol damage:60', `@ana /attack target:Guard 1 secret:true dice:${dice}`);
      return play('@ana press More').buttons;
    });
    expect([felled, missed]).toEqual([missed, expect.arrayContaining(['Again'])]);
  });

  test('on an old card is about what stands now', () => {
    const { play, send } = torgGame();
    const old = send(
      '@ana',
      { command: 'activate', options: { power: 'Probe', dice: '2' } },
      { scrollback: false },
    ).reply.messages[0].buttons.at(-1);
    const more = () => send('@ana', { button: old.id });
    expect([old.label, more().buttons]).toEqual(['More', expect.arrayContaining(['Possibility', 'Hero card'])]);
    play('@ana press Possibility dice:3');
    expect([more().text, more().buttons.includes('Possibility')]).toEqual([
      expect.stringContaining('has replaced that card'),
      false,
    ]);
    play('/undo', '/undo');
    expect(more()).toMatchObject({ text: expect.stringContaining('undone'), buttons: [] });
  });

  test('on the board has the GM’s steps for the GM alone', () => {
    const { play } = torgGame();
    expect(play('/game board').shown).toEqual(['Act', 'End round', 'More']);
    expect([play('@ana press More').buttons, play('press More').buttons]).toEqual([
      [],
      ['End round', '+1 minute', 'Everyone rests', 'Undo'],
    ]);
  });
});

describe('a card that is cut', () => {
  const mauled = (...amounts) => {
    const game = armedGame('alternity');
    for (const [index, amount] of amounts.entries())
      game.play(`/weapon character:Guard ${index + 1} name:9mm charge pistol damage:${amount}/${amount}/${amount}`);
    const { reply } = game.play('/attack character:Guard 1, Guard 2, Guard 3 target:Kell steps:-5');
    return { ...game, open: unmarked(linesOf(reply.messages[0]).join('\n')) };
  };

  test('has the whole of it under More, with the attackers’ rolls for the GM alone', () => {
    const { play, open } = mauled('2m', '2m', '2m');
    expect(open).toContain('More has the rest');
    const [bens, gms] = ['@ben', '@gm'].map((user) => play(`${user} press More`).text);
    expect(bens.match(/ from Guard/g)).toHaveLength(3);
    expect([/vs 12\/6\/3/.test(bens), /vs 12\/6\/3/.test(gms)]).toEqual([false, true]);
  });

  test.each([
    ['is dying', ['2m', '2m', '1s'], /dying/i],
    ['has died', ['2m', '2m', '2m'], /\b(dies|died|dead)\b/i],
  ])('still says that a hero %s', (_, amounts, news) => {
    const { play, open } = mauled(...amounts);
    expect(play('@ben press More').text).toMatch(news);
    expect(open).toMatch(news);
  });
});

describe('a card says what changed and no more', () => {
  test('a soldier has no psionics, and the bar that will count', () => {
    const { play } = torgGame();
    const { text, buttons } = play('@cy /character torg name:Sarge mind:8 toughness:12');
    expect([text, buttons, play('@cy /help').text]).toEqual([
      expect.stringMatching(/Physical shock ▱+ 0 of 12/),
      ['Act'],
      expect.not.stringMatching(/power|psychic/),
    ]);
    expect(text).not.toMatch(/power|Penalty|Social/);
  });

  test('a psychic with both kinds of shock has one bar, for the nearest limit', () => {
    const { text } = torgGame().play(
      '/character adjust character:Mara shock:3 physical-shock:6',
      '@ana /status character:Mara',
    );
    expect(text).toMatch(/All shock ▰+▱ 9 of 10 · Physical shock 6 of 8 · Mental shock 3 of 10/);
    expect(text.match(/[▰▱]+/g)).toHaveLength(1);
  });

  test('outside a fight there are no rounds, turns or phases, and long spans are rounded', () => {
    const { play } = alternityGame();
    const said = ['@ana /activate power:Contact dice:9', '/status', '/time', '@ana /recover for:6d 15h 59m 36s']
      .map((line) => play(line).text)
      .join('\n');
    expect(said).not.toMatch(/Round \d|yet to act|has acted|phase|36s/);
    expect(said).toContain('6d 16h');
  });

  test('a miss tells no health, a hit on an NPC is settled, and the GM’s copy repeats nothing', () => {
    const { play } = armedGame('torg');
    expect(play('@ana /attack target:Guard 1 dice:2').text).not.toContain('unhurt');
    expect(play('@ana /attack target:Guard 1 dice:19').text).not.toContain('Not settled');
    const [open, own] = play('/attack character:Guard 2 target:Teo dice:19').reply.messages.map(linesOf);
    expect([open.join(), own.filter((line) => line && open.includes(line))]).toEqual([
      expect.stringContaining('Not settled: Teo'),
      [],
    ]);
  });

  test('a power that fails offers no Drop of another', () => {
    const { play } = torgGame();
    play('@ana /power torg name:Other difficulty:30 strain:1', '@ana /activate power:Probe dice:15');
    expect(play('@ana /activate power:Other dice:2').buttons.join()).not.toContain('Drop');
  });

  test('a bare /activate offers the powers', () => {
    const { attempt, play } = torgGame();
    expect(attempt('@ana /activate')).toMatchObject({ ok: false, private: true, buttons: ['Probe'] });
    expect(play('@ana press Probe dice:15').characters.Mara.powers).toHaveLength(1);
  });
});

describe('a card says', () => {
  test('every modifier of one’s own roll on an NPC, and none of the NPC’s', () => {
    expect(armedGame('torg').play('@ana /attack target:Guard 1 actions:1 dn-modifier:1 dice:15').text).toMatch(
      /vs their defence \+ 2 multi-action \+ 1 modifier ✓/,
    );
    const { text } = alternityGame().play(
      '/character adjust character:Ilse fatigue:1',
      '@ana /activate power:Contact target:Guard steps:1 dice:5,1',
    );
    expect([text, /target’s/.test(text)]).toEqual([
      expect.stringContaining('at your step +2 (+1 situation, +1 fatigue)'),
      false,
    ]);
  });

  test('the steps that a hero is at', () => {
    const { text } = alternityGame().play('/character adjust character:Ilse fatigue:2 stun:6', '@ana /character show');
    expect(text).toContain('Checks are at step +3 (+1 stun, +2 fatigue)');
  });

  test('when a power ended within a span, and that the rest was rest', () => {
    const { text } = alternityGame().play('@ana /activate power:Contact dice:9', '@ana /maintain for:10m floor:5');
    expect(text).toMatch(/Contact ended after 2m 48s\. The other 7m 12s passed with no power active\./);
  });
});

test('/recap gives what was written and who was hurt, since one last acted or for a span', () => {
  const { play, refuse } = armedGame('torg');
  play(
    '@ben /check skill:find note:I try the cellar door',
    'wait 3d',
    '/attack character:Guard 1 target:Teo dice:19',
    'wait 2h',
  );
  expect(play('@ana /recap').text).toMatch(
    /“I try the cellar door”.*Hit: Guard 1 attacks Teo\nTeo is (badly )?hurt\./s,
  );
  const recent = play('@ana /recap for:3h').text;
  expect([recent, recent.includes('cellar')]).toEqual([expect.stringMatching(/^The last 3h.*attacks Teo/s), false]);
  expect(play('@ben /recap for:1 week').text).toContain('cellar');
  expect(refuse('@ana /recap for:lately')).toContain('not a span of real time');
});

test('/act reaches the last of 50 powers, 50 skills and 100 characters', { tags: 'slow' }, () => {
  const { play, send } = torgGame();
  for (let number = 2; number <= 50; number++) play(`@ana /power torg name:Knack ${number} difficulty:5 strain:1`);
  for (let number = 1; number <= 50; number++) play(`@ana /skill name:lore ${number} value:9`);
  play('/fight start with:96 guards');
  const reach = (panel, menu, label) => {
    const choices = panel.reply.messages[0].buttons.filter((one) => one.menu === menu);
    const wanted = choices.find((one) => one.label === label);
    const next = send('@ana', { button: (wanted ?? choices.at(-1)).id });
    return wanted ? next : reach(next, menu, label);
  };
  const aimed = reach(play('@ana /act'), 'Target', 'Guard 96');
  expect(reach(aimed, 'Skill', 'lore 50').text).toContain('Mara: lore 50 on Guard 96');
  expect(reach(aimed, 'Power or weapon', 'Knack 50').text).toContain('Mara: Knack 50 on Guard 96');
});

describe('/act', () => {
  test('aims at every one of a group who is still up', () => {
    const { play } = armedGame('torg');
    play('/damage character:Guard 1 amount:40', '@ana /act', '@ana pick Pistol');
    expect(play('@ana pick Every Guard').text).toMatch(/^Mara: Pistol on Guard 2 and 3/);
  });

  test('has no skill that passes for a weapon, and asks for a patient', () => {
    const { play } = alternityGame();
    play('@ana /skill name:Pistol value:10', '@ana /weapon name:Pistol damage:d4w/d4+1w/d4m');
    const { reply } = play('@ana /act');
    expect(reply.messages[0].buttons.filter(({ label }) => label === 'Pistol').map(({ menu }) => menu)).toEqual([
      'Power or weapon',
    ]);
    expect(torgGame().play('@ana /act', '@ana /act skill:first aid')).toMatchObject({
      text: expect.stringContaining('Pick a target'),
      buttons: expect.not.arrayContaining(['Go']),
    });
  });

  test('starts no fight without foes, and brings in more', () => {
    const { play, refuse } = torgGame();
    play('/act');
    expect(refuse('pick Start a fight')).toMatch(/^Add with:/);
    expect(play('pick Start a fight with:2 guards', '/act', 'pick Bring in more character:1 guard').text).toMatch(
      /Guard 3 joins/,
    );
  });
});

test('the GM’s /recap lists a waiting whisper once', () => {
  const { text } = torgGame().play('@ana /whisper to:GM text:Is it locked?', '/recap');
  expect(text.match(/Mara whispers/g)).toHaveLength(1);
});

test('a long span is rounded in a question and on a button too', () => {
  const { play, refuse } = alternityGame();
  play('@ana /recover for:6d 15h 59m 36s', '@ben /character adjust pp:1');
  expect(refuse('/fight start with:Guard')).toContain('Ilse has played 6d 16h more');
  play('@ben /character adjust away:true', '/time for:1d 2h 3m 24s');
  expect(play('@ben /recover for:1m').buttons).toContain('Rest the 1d 2h missed');
});
