import { describe, expect, test } from 'vitest';
import { suggest } from '#table/pipeline/queries';
import { openGame, torgGame } from '#test/support/table.ts';

const begin = (...lines) => {
  const game = torgGame();
  game.play('/character torg name:Thug toughness:12 hidden:true', ...lines);
  return game;
};
const toughness = ({ play }, name) => /Toughness (\d+)/.exec(play(`/character show character:${name}`).text)[1];

describe('a prepared NPC', () => {
  test('stays hidden, and gives fresh copies under the lowest free numbers', () => {
    const game = begin(
      '/fight start with:3 Thug',
      '/damage character:Thug amount:14',
      '/fight end',
      '/character adjust character:Thug shock:3',
    );
    game.refuse('/character delete character:Thug 2');
    const { fight, characters } = game.play('press Delete', '/fight start with:2 thugs first:villains');
    expect([fight.waiting, characters['Thug 2'].shock, characters['Thug 1'].shock]).toEqual([
      ['Thug 2', 'Thug 4'],
      0,
      1,
    ]);
    expect(game.play('@ana /status').text).toMatch(/\nThug 2 and 4: unhurt\n/);
  });

  test('has a name that in a fight means the copies who are in it', () => {
    const { play } = begin('/fight start with:1 Thug', '/fight end', '/fight start with:2 Thug');
    const { characters } = play('/skill character:Thug name:dodge adds:2', '/weapon character:Thug name:Pistol');
    expect(['Thug', 'Thug 1', 'Thug 2', 'Thug 3'].map((name) => characters[name].skills.dodge)).toEqual([
      undefined,
      undefined,
      10,
      10,
    ]);
    expect(play('@ana /attack target:Thug dice:1').text).toMatch(/attacks Thug 2 and 3/);
  });

  test('with one copy gives way to it in a fight, and afterwards the bot asks which is meant', () => {
    const game = begin('/fight start with:1 Thug', '/character torg name:Thug 1 toughness:5');
    expect([toughness(game, 'Thug'), toughness(game, 'prepared Thug')]).toEqual(['5', '12']);
    game.play('/fight end');
    expect(game.refuse('/character show character:Thug')).toMatch(
      /could mean the prepared sheet, or its copies: Thug 1/,
    );
  });

  test('made into a group is still copied as it was, after its first member is changed and deleted', () => {
    const game = begin(
      '/character group count:3',
      ...[1, 2, 3].map((number) => `/character torg name:Thug ${number} toughness:5`),
    );
    game.refuse('/character delete character:Thug 1, Thug 2');
    game.play('press Delete', '/fight start with:1 Thug');
    expect(toughness(game, 'Thug 1')).toBe('12');
  });
});

describe('Clear the fallen', () => {
  const ended = () =>
    begin('/fight start with:3 Thug, Guard', '/damage character:Thug 1, Thug 2, Guard amount:50', '/fight end');

  test('is the GM’s, spares the named and the standing, and is one entry', () => {
    const { play, refuse } = ended();
    expect(refuse('@ana press Clear the fallen')).toMatch(/Only a GM/);
    expect(Object.keys(play('press Clear the fallen').characters)).toEqual(['Mara', 'Teo', 'Guard', 'Thug', 'Thug 3']);
    expect(Object.keys(play('/undo').characters)).toHaveLength(7);
  });

  test('pressed late spares one who has since been healed or handed to a player', () => {
    const { play, refuse } = ended();
    refuse('/character transfer character:Thug 1 user:cy');
    play('press Transfer', '/character adjust character:Thug 2 wounds:0 physical-shock:0 k:false');
    expect(refuse('press Clear the fallen')).toMatch(/nobody was deleted/);
  });
});

describe('a split party', () => {
  const split = () => begin('/fight start heroes:Teo with:2 Thug');

  test('those who are elsewhere act and rest freely, and the fight neither charges nor pings them', () => {
    const { play } = split();
    expect(play('@ana /activate power:Probe dice:15').buttons).toContain('Rest');
    expect(play('@ana /maintain for:2', '/time', '/time', '/time', '/time')).toMatchObject({
      pings: ['ben'],
      characters: { Mara: { time: 30 }, Teo: { time: 40 } },
    });
    expect(play('@ana /act', '@ana pick Rest').characters.Mara).toMatchObject({ powers: [], penalty: 0 });
  });

  test('they cannot reach into the fight until they are added', () => {
    const { play, refuse } = split();
    expect(refuse('@ana /attack target:Thug 1')).toMatch(/fight on, without Mara/);
    expect(play('@ana /recover for:1h', '/fight add character:Mara')).toMatchObject({
      fight: { waiting: ['Teo', 'Mara'] },
      characters: { Mara: { time: 0 } },
    });
    expect(refuse('@ana /recover for:1h')).toMatch(/one round at a time/);
  });

  test('time passes for some, and asks before it drains them', () => {
    const { play, refuse } = split();
    play('@ana /activate power:Probe dice:15');
    expect(refuse('/time character:Teo for:1h')).toMatch(/in the fight/);
    expect(refuse('/time character:Mara for:1h')).toMatch(/still active for Mara/);
    expect(play('press End powers')).toMatchObject({
      fight: { round: 1 },
      characters: { Mara: { time: 3610, powers: [] }, Teo: { time: 0 } },
    });
  });
});

test('with 100 characters, menus and the GM’s /status lead with those in play, on one page', () => {
  const { play, table } = begin(
    '/fight start with:92 guards',
    '/fight end',
    '/fight start with:4 Thug',
    '/damage character:Thug 2 amount:13',
  );
  const origin = { serverId: 'terminal', channelId: 'table', userId: 'gm' };
  const offered = suggest(table, origin, { command: 'attack', options: {} }, 'target').map(({ name }) => name);
  expect(offered.slice(0, 7)).toEqual(['Mara', 'Teo', 'Thug', 'Thug 1', 'Thug 2', 'Thug 3', 'Thug 4']);
  const { text } = play('/fight end', '/status');
  expect([text.split('\n').length < 25, text]).toEqual([true, expect.stringMatching(/Mara.*Teo.*Thug 2.*Guard 1–92/s)]);
});

test('Clear the fallen takes one who was out from stun, though the scene’s end has brought them round', () => {
  const { play } = openGame();
  play(
    '/game start system:alternity',
    '@ana /character sample',
    '/fight start with:2 guards',
    '/damage character:Guard 1 amount:10s',
  );
  expect(Object.keys(play('/fight end', 'press Clear the fallen').characters)).toEqual(['Mara', 'Guard 2']);
});
