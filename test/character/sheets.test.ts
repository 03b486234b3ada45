// Groups, pasted sheets, points and plain dice, which read the same in both games.
import { describe, expect, test } from 'vitest';
import { suggest } from '#table/pipeline/queries';
import { alternityGame, armedGame, dump, torgGame } from '#test/support/table.ts';
import { unmarked } from '#text';

const sheetOf = ({ table }, name) =>
  dump(table)[2]
    .map(({ data }) => JSON.parse(data))
    .find((one) => one.name === name)?.sheet;
const ANA = { serverId: 'terminal', channelId: 'table', userId: 'ana' };

describe('a group', () => {
  test('is numbered, unhurt but for the first, can grow, and goes with one undo', () => {
    const { play } = torgGame();
    play('/character adjust shock:3');
    expect(play('/character group count:2').characters).toMatchObject({
      'Guard 1': { shock: 3 },
      'Guard 2': { shock: 0 },
    });
    expect(Object.keys(play('/character group count:4 character:Guard').characters).slice(2)).toEqual([
      'Guard 1',
      'Guard 2',
      'Guard 3',
      'Guard 4',
    ]);
    expect(Object.keys(play('/undo', '/undo').characters)).toEqual(['Mara', 'Teo', 'Guard']);
  });

  test.each(['Guard', 'guards', 'guard 1, GUARD 2 and Guard 3', 'Guard 3;Guard, '])('is named by %j', (names) =>
    expect(armedGame('torg').play(`/check score:9 character:${names}`).events).toHaveLength(3),
  );

  test('Guard 1 is never Guard 10', () => {
    const { play, refuse } = torgGame();
    play('/character group count:10');
    refuse('/character delete character:Guard 1');
    play('press Delete');
    expect(refuse('@ana /attack target:Guard 1')).toMatch(/no character here named “Guard 1”/);
  });

  test('goes on without its fallen', () => {
    const { play } = armedGame('alternity');
    play('/damage character:Guard 1 amount:9m');
    expect(play('/attack character:Guard target:Kell dice:19 1 19 1').text).toMatch(
      /^2 misses: Guard 2 and 3 attack Kell/,
    );
  });

  test('of the hidden stays hidden, and is suggested only where it is known', () => {
    const { play, table } = armedGame('torg');
    play('/character torg name:Spy hidden:true', '/character group count:2');
    const offered = (target) =>
      suggest(table, ANA, { command: 'attack', options: { target } }, 'target').map(({ name }) => name);
    expect(offered('')).toEqual(['Mara', 'Teo', 'Guard', 'Guard 1', 'Guard 2', 'Guard 3']);
    expect(offered('Teo, guard 2')).toEqual(['Teo, Guard 2']);
    expect(play('/check score:9 character:Spy, Mara').reply.messages[0].card).toMatchObject({
      title: expect.stringMatching(/: Mara’s check/),
      footer: expect.not.stringMatching(/hidden/),
    });
  });

  test('of a hundred fits the players’ card on a phone', () => {
    const { play } = torgGame();
    play('/character group count:98');
    expect(play('@ana /attack target:Guard').reply.messages[0].card.lines.length).toBeLessThan(20);
  });
});

describe('/character paste', () => {
  const CLEAN = 'Quin, WIL 12, Contact 2, Pistol 11';
  function pasted(text, game = alternityGame()) {
    const preview = game.send('@cy', { command: 'character paste', options: { text } });
    expect(preview).toMatchObject({ ok: false, private: true, buttons: ['Save', 'Correct the text'] });
    game.play('@cy press Save');
    return { sheet: sheetOf(game, 'Quin'), preview: preview.text };
  }

  test.each([
    'Name: Quin\nWill: 12\r\n\nPowers:\n- contact 2\nSkills: Pistol 11/5/2',
    '**Quin** | wil=12 | Telepathy-contact 12/6/3 | Pistol 11',
    'Quin; Pistol 11 Contact 2 WIL 12.',
  ])('reads %j as the clean form', (text) => expect(pasted(text).sheet).toEqual(pasted(CLEAN).sheet));

  test('says what it did not read, and why', () => {
    const { sheet, preview } = pasted(`${CLEAN}, DEX 99, a lucky coin`);
    expect(sheet).toMatchObject({
      will: 12,
      pp: 12,
      dexterity: 10,
      skills: [{ name: 'Pistol', score: 11 }],
      powers: [{ rank: 2 }],
    });
    expect(preview).toMatch(/Not understood.*“DEX 99”: it takes a number from 1 to 30\n“a lucky coin”/s);
  });

  test('reads a Torg sheet', () =>
    expect(
      pasted(
        'Quin, DEX 10, dodge +2, psionic manipulation 14, Pistol 14, Sabre STR+5/19, armor +3, Cloud Mind 9',
        torgGame(),
      ).sheet,
    ).toMatchObject({
      ...{ manipulation: 14, armour: 3, skills: [{ name: 'dodge', value: 12 }], powers: [{ effect: 9 }] },
      weapons: [{ damage: 14 }, { damage: 5, muscle: true, max: 19, skill: 'melee weapons' }],
    }));

  test('opens a form, and its Save makes a new character whoever was made meanwhile', () => {
    const { play, attempt, send } = alternityGame();
    const { form } = attempt('@cy /character paste').reply;
    send('@cy', { button: form.id, values: { name: '', text: CLEAN } });
    play('@dee /character sample name:Juno');
    expect(Object.keys(play('@cy press Save').characters)).toEqual(['Ilse', 'Kell', 'Juno', 'Quin']);
  });
});

test.each([
  ['torg', 'Teo dice:15', /Physical damage: knockdown/, /Pistol|14|16|die|bonus/],
  ['alternity', 'Kell dice:9 1 3', /Damage 4 wounds/, /pistol|d4|d20|rolled|faces|12\/6/i],
])('an NPC’s attack in %s shows players the damage, and none of its dice or numbers', (system, rest, shown, hidden) => {
  const { card, events } = armedGame(system).play(`/attack character:Guard 1 target:${rest}`).reply.messages[0];
  const told = unmarked(card.lines.join()) + JSON.stringify(events);
  expect(told).toMatch(shown);
  expect(told).not.toMatch(hidden);
});

describe('points', () => {
  test('an award goes to every player, up to what each can hold, and to no NPC', () => {
    const { play } = alternityGame();
    expect(play('/award amount:3').characters).toMatchObject({
      Ilse: { skillPoints: 3 },
      Kell: { skillPoints: 3 },
      Guard: { skillPoints: 0 },
    });
    expect(play('/award amount:3 of:last-resort').characters).toMatchObject({
      Ilse: { lastResort: 2 },
      Kell: { lastResort: 2 },
    });
    expect(play('@ana /spend amount:2').characters.Ilse.lastResort).toBe(0);
  });
});

describe('/roll', () => {
  test.each([
    ['2d6+3', '4 5', 12],
    ['2D6 + 3', '6 6', 15],
    ['4d6kh3', '1 6 5 4', 15],
    ['d6! − 1', '6 2', 7],
    ['2d20kl1', '20 1', 1],
    ['4dF', '1 2 3 3', 1],
    ['d%', '100', 100],
  ])('%s on %s is %i', (formula, dice, total) =>
    expect(torgGame().play(`@ana /roll formula:${formula} dice:${dice}`).events).toMatchObject([{ total }]),
  );

  test('takes 1,000 dice from the checkable ledger, and the GM’s is public', () => {
    const { play } = torgGame();
    expect(play('/roll formula:1000d6')).toMatchObject({
      private: false,
      text: expect.stringMatching(/and 940 more dice/),
    });
    expect(play('/dice reveal', '/dice verify').text).toMatch(/1 roll checked, and all are true/);
  });

  test('in secret shows players no total', () =>
    expect(torgGame().play('@ana /roll formula:d2+700 secret:true').text).not.toMatch(/70\d/));
});

test.each([
  ['torg', '@ana /roll formula:1001d6', /more than 1000 dice/],
  ['torg', '@ana /roll formula:600d6+600d6', /more than 1000 dice/],
  ['torg', '@ana /roll formula:d6!>1', /may never end/],
  ['torg', '@ana /roll formula:1d1!', /from 2 to/],
  ['torg', '@ana /roll formula:2d6+x', /not a dice formula/],
  ['torg', '@ana /roll formula:d6/0', /no total/],
  ['torg', `@ana /roll formula:${'('.repeat(40)}d6`, /not a dice formula/],
  ['torg', '@ana /attack target:Teo weapon:Bazooka', /no weapon on Mara’s sheet named “Bazooka”. Nearest: Pistol/],
  ['torg', '@ana /attack target:Mara', /Nobody attacks themselves/],
  ['torg', '@ana /attack character:Guard target:Teo', /Only the GM can act for Guard 1/],
  ['torg', '/attack character:Guard 1, Mara target:Teo', /do not attack as one/],
  ['torg', '@ana /damage amount:15 character:Mara, Teo', /Only their player or the GM/],
  ['torg', '@ana /condition name:prone character:Teo', /Only their player or the GM/],
  ['torg', '@ana /damage amount:4x', /not a damage total/],
  ['torg', '@ana /weapon name:Ray damage:lots', /not a damage value/],
  ['torg', '@ana /check skill:juggling', /Add it with \/skill/],
  ['torg', '@ana /check', /Give one of score:/],
  ['torg', '@ana /award amount:1', /Only a GM/],
  ['torg', '@ana /spend amount:4', /Mara has 3 Possibilities/],
  ['torg', '@ana /character group count:2', /Only a GM/],
  ['torg', '/character group count:2 character:Mara', /Only an NPC/],
  ['torg', '/character group count:100 character:Guard', /100 characters at most/],
  ['torg', '@ana /character paste text:Teo, DEX 20', /Only their player or the GM/],
  ['torg', '@ana /character paste text:Zed, DEX 20 npc:true', /Only a GM can make an NPC/],
  ['torg', '@ana /character paste text:Zed, hello there', /Nothing in that could be read/],
  ['alternity', '@ana /damage amount:4x', /not an amount of damage/],
  ['alternity', '@ana /damage amount:4', /s, w, m or f/],
  ['alternity', '@ana /weapon name:Ray damage:d6w/d8w', /Ordinary\/Good\/Amazing/],
  ['alternity', '@ana /weapon name:Ray damage:d6w range:9/5/1', /not a range/],
  ['alternity', '@ana /character alternity name:Ilse armour:tin', /no listed armour/],
  ['alternity', '@ana /character adjust stun:11', /stun:10 or less/],
  ['alternity', '@ana /skill name:Contact value:12', /psionic skill/],
  ['alternity', '@ana /activate power:Contact use:sword', /only one use/],
  ['alternity', '@ana /activate power:Mind Shield target:Kell', /only on its user/],
  ['alternity', '@ana /odds power:Contact target:Guard', /one target at a time/],
])('in %s, %s is refused', (system, line, reason) => expect(armedGame(system).refuse(line)).toMatch(reason));

describe('as people type', () => {
  test.each([
    ['🔮 Vesna', 'Vesna'],
    ['Søren Kade', 'soren'],
    ['Dr. Ila Moss', 'Dr Ila'],
    ['Dr. Ila Moss', 'Moss'],
    ['Anne-Marie', 'Anne Marie'],
    ['D’Arcy', 'darcy'],
  ])('%s is found by %s', (name, typed) =>
    expect(
      torgGame().play(`/character torg name:${name} npc:false`, `/recover for:1m character:${typed}`).characters[name]
        .time,
    ).toBe(60),
  );

  test('a word that two names share means neither', () => {
    const { play, refuse } = torgGame();
    play('/character torg name:Ila Moss npc:false', '/character torg name:Jon Moss npc:false');
    expect(refuse('/recover character:Moss')).toMatch(/could be Ila Moss, Jon Moss/);
  });

  test.each([
    ['+1 minute', 60],
    ['1h30', 5400],
    ['two hours', 7200],
    ['half an hour', 1800],
    ['an hour and a half', 5400],
    ['3 turns', 30],
  ])('%s is %i seconds', (span, seconds) =>
    expect(torgGame().play(`@ana /recover for:${span}`).characters.Mara.time).toBe(seconds),
  );

  test('dice are read as they are said, and a size that was given must fit', () => {
    const { play, refuse } = alternityGame();
    expect(
      ['12-3', '12 − 3', 'd20=12, d4 = 3'].map(
        (dice) => play(`@ana /check score:10 steps:-1 dice:${dice}`).events[0].total,
      ),
    ).toEqual([9, 9, 9]);
    expect(refuse('@ana /check score:10 steps:-1 dice:d4=3, d20=2')).toMatch(/in order: d20.*d4/);
  });

  test('a power with other punctuation is the same power', () =>
    expect(alternityGame().play('@ana /power alternity name:Telepathy-contact rank:3').text).toMatch(
      /^Ilse’s Contact is updated/,
    ));

  test('an NPC takes the place of a player’s character only when the GM says so', () => {
    const { play, refuse } = torgGame();
    expect(refuse('/character torg name:Mara npc:true')).toMatch(/played by @ana/);
    expect(play('press Make an NPC', '@ana /status').characters.Mara).toBeUndefined();
  });

  test('a new name that is part of an old one points to it', () =>
    expect(torgGame().play('@ana /character torg name:Agnes Thorne', '@ana /character torg name:Agnes')).toMatchObject({
      text: expect.stringMatching(/and not Agnes Thorne/),
      buttons: ['I meant Agnes Thorne', 'Act', 'Undo'],
    }));
});
