import { describe, expect, test } from 'vitest';
import { armedGame, openGame, torgGame } from '#test/support/table.ts';

const begin = (system, ...lines) => {
  const game = armedGame(system);
  game.play(...lines);
  return game;
};
const checks = ({ events }) => events.filter(({ type }) => type === 'check');
const labelled = ({ reply }, wanted) => reply.messages[0].buttons.find(({ label }) => label.startsWith(wanted)).id;

describe('in Torg', () => {
  const started = (...lines) => begin('torg', '/fight start with:Guard', ...lines);
  const VILLAINS = ['@ana /fight pass', '@ben /fight pass'];

  test('the GM names a side for one round, and a group acts with no name given', () => {
    const { play } = begin('torg', '/character use character:Mara', '/fight start with:Guard first:villains');
    expect(play('/attack target:Teo dice:1').fight).toEqual({ round: 1, side: 'heroes', waiting: ['Mara', 'Teo'] });
    expect(play('/time').fight).toMatchObject({ round: 2, side: 'heroes' });
    expect(play('/fight next', '/fight next', '/fight next first:villains').fight).toMatchObject({
      round: 3,
      side: 'villains',
    });
  });

  test('one who has acted cannot defend, unless they declared it, and then on the same die less its modifier', () => {
    const { play } = started(
      '@ana /attack target:Guard 1 actions:1 dice:19',
      '@ana /fight pass',
      '@ben /attack target:Guard 3 dice:1',
    );
    expect(play('/attack character:Guard 2 target:Teo dice:11').buttons).not.toContain('Defend (Teo)');
    play('/attack character:Guard 3 target:Mara dice:7');
    play('@ana press Defend');
    expect(checks(play('/fix'))).toMatchObject([{ difficulty: 8 + 6 - 4 }, { kind: 'defence', roll: { die: 19 } }]);
  });

  test('an action that the GM allows out of turn is charged no second upkeep, and a player cannot allow it', () => {
    const { play, refuse } = started('@ana /activate power:Probe dice:15');
    expect(refuse('@ana /attack target:Guard 1 anyway:true')).toMatch(/no option “anyway”/);
    refuse('/attack character:Mara target:Guard 1 dice:1');
    play('/game gm user:@cy', '/game gm remove:true', '@cy /character transfer character:Mara user:@gm');
    expect(refuse('press Go ahead')).toMatch(/Only a GM|stale/);
    play('@cy /game gm user:@gm');
    refuse('/attack character:Mara target:Guard 1 dice:1');
    expect(play('press Go ahead').characters.Mara).toMatchObject({ time: 10, penalty: 0 });
    expect(play('/time', '/time').characters.Mara).toMatchObject({ time: 20, penalty: 1 });
  });

  test('concentration takes a tap a turn, and the roll comes in the last', () => {
    const { play } = started(
      '@ana /activate power:Probe target:Teo concentrate:3',
      '/time',
      '@ana press Concentrate',
      '/time',
    );
    expect(checks(play('@ana press Concentrate dice:11'))).toMatchObject([{ difficulty: 12 - 3 }, { kind: 'use' }]);
  });

  test.each([
    ['a hit and a failed willpower check', ['/damage character:Mara amount:9 dice:11', '/time'], false],
    ['a hit that is shut out', ['/damage character:Mara amount:9 dice:18', '/time'], true],
    ['a round spent otherwise', ['/time', '/time'], false],
  ])('after %s, concentration goes on: %s', (_, lines, going) =>
    expect(
      started('@ana /activate power:Probe concentrate:3')
        .play(...lines)
        .buttons.includes('Concentrate (Mara)'),
    ).toBe(going),
  );

  test('one who buys off a knockout late is passed over for the turn that they missed', () => {
    const { play, send } = begin('torg', '/fight start with:Guard scene:dramatic');
    const hit = play('/attack character:Guard 1 target:Teo dice:20 3');
    expect(hit.characters.Teo.unconscious).toBe(true);
    play(
      '/fight pass',
      '@ana /fight pass',
      '/fight next first:heroes',
      '@ana /fight pass',
      '/attack character:Guard 2 target:Mara dice:1',
    );
    expect(send('@ben', { button: labelled(hit, 'Buy off') })).toMatchObject({
      ok: true,
      fight: { round: 2, waiting: ['Guard 1', 'Guard 3'] },
      characters: { Teo: { unconscious: false } },
    });
  });

  test('a button from an earlier turn lands on no later one', () => {
    const { play, send, attempt } = begin('torg');
    const first = play('/fight start with:Guard');
    const skip = labelled(play(...VILLAINS), 'Skip');
    expect([send('', { button: skip }), send('', { button: skip })]).toMatchObject([
      { ok: true },
      { ok: false, fight: { round: 1 } },
    ]);
    play('/fight next');
    expect(send('@ana', { button: labelled(first, 'Pass') }).text).toMatch(/its turn is over/);
    const panel = play('@ana /act', '@ana pick Pistol', '@ana pick Teo');
    play('/time');
    expect([panel.buttons[0], attempt('@ana press Go').text]).toEqual([
      'Go',
      expect.stringMatching(/its turn is over/),
    ]);
  });

  test('newcomers act in this side, and those who go away, are removed or are deleted hold nobody up', () => {
    const { play, attempt } = started('@cy /character sample name:Quin', '@ana /character adjust away:true');
    expect(attempt('@cy /activate power:Awareness').text).toMatch(/without Quin.*\/fight add/);
    expect(play('/fight add character:Quin, Mara').fight.waiting).toEqual(['Teo', 'Quin', 'Mara']);
    play('/fight remove character:Quin');
    attempt('@ben /character delete');
    expect(play('@ben press Delete').fight.waiting).toEqual(['Mara']);
    attempt('@ana /forget-me');
    expect(play('@ana press Forget me').fight).toMatchObject({ side: 'villains' });
  });

  test('to leave and come back gives no second turn', () =>
    expect(
      started('@ana /attack target:Guard 1 dice:1').play('/fight remove character:Mara', '/fight add character:Mara')
        .fight.waiting,
    ).toEqual(['Teo']));

  test('an active defence ends with a knockout, and the fallen are told why they cannot act', () => {
    const { play, refuse } = started(
      ...VILLAINS,
      '/attack character:Guard 1 target:Teo dice:7',
      '@ben press Defend dice:18',
      '/damage character:Teo amount:22',
    );
    expect(checks(play('/attack character:Guard 2 target:Teo dice:1'))[0].difficulty).toBe(8);
    expect(refuse('@ben /attack target:Guard 1')).toMatch(/Teo cannot act while down/);
  });

  test('a correction shows whom it spares, and the old entry says that it is replaced', () => {
    const { play } = started(...VILLAINS);
    const { entry } = play('/attack character:Guard 1 target:Teo dice:11').reply;
    expect(play('/fix dice:1').reply.messages[0].card.lines.join()).toMatch(
      /Teo, as things now stand.*Physical shock.* 2 → /s,
    );
    expect(play(`@ben /log entry:${entry}`).text).toMatch(`Entry ${entry + 1} has replaced this`);
  });

  test('a second lot of guards is fresh', () => {
    const { play } = started('/damage character:Guard 1, Guard 2 amount:40', '/fight end');
    expect(play('/fight start with:3 guards first:villains').fight.waiting).toEqual(['Guard 4', 'Guard 5', 'Guard 6']);
  });

  test('a hidden NPC joins, acts and leaves in no list, and players are told only whose turn it is', () => {
    const { play } = begin('torg', '/character torg name:Lurker hidden:true', '/fight start first:villains');
    expect(play('/fight add character:Lurker').private).toBe(true);
    expect(play(...VILLAINS).text).toMatch(/Waiting for the GM\./);
    play('/fight next', '/fight next first:villains');
    const acted = play('/fight pass');
    expect(acted.reply.messages[0].card).toMatchObject({
      title: 'The fight goes on',
      lines: [expect.stringMatching(/Waiting for Mara, Teo/)],
    });
    expect(play('/fight remove character:Lurker').private).toBe(true);
    expect(play('@ana /log').text).not.toMatch(/Lurker/);
  });

  test.each([
    ['/fight start', /fight on already/],
    ['/time for:1h', /\/fight end/],
    ['/time sync:true', /\/fight end/],
    ['@ana /recover for:1m', /one round at a time/],
    ['@ana /fight next', /Only a GM/],
    ['@ana /fight end', /Only a GM/],
    ['@ana /fight add character:2 guards', /Only a GM/],
    ['@ana /fight remove character:Guard', /Only a GM/],
    ['@ana /fight pass character:Teo', /Only their player/],
    ['/fight pass character:Guard', /not the turn of Guard 1, 2 and 3.*waiting for Mara, Teo/],
    ['/fight add character:3 dragons', /no NPC named “dragons”/],
    ['/fight add character:Mara', /already/],
    ['/fight remove character:Zed', /no character in the fight named “Zed”/],
    ['/fight next first:villains', /still awaited/],
  ])('%s is refused', (line, reason) => expect(started().refuse(line)).toMatch(reason));
});

describe('in Alternity', () => {
  const started = (dice, ...lines) =>
    begin('alternity', '/game settings edition:1998', `/fight start with:Guard 1 dice:${dice}`, ...lines);

  test('a Last Resort lifts an action check until its owner acts', () => {
    const { play, send } = begin('alternity');
    const start = play('/fight start with:Guard 1 dice:9 15 9');
    play('/attack target:Kell dice:19 1', '@ana /fight pass');
    expect(send('@ben', { button: labelled(start, 'Last Resort (Kell)') })).toMatchObject({
      ok: true,
      fight: { phase: 'ordinary', waiting: ['Kell'] },
    });
  });

  test('and no later', () => {
    const { refuse } = started('9 15 15', '@ana /attack target:Kell dice:19 1');
    expect(refuse('@ana press Last Resort (Ilse)')).toMatch(/only until they acted/);
  });

  test('a shield counts from the next phase, and a knockout ends it then', () => {
    const { play } = started(
      '5 15 5',
      '@ana /power alternity name:Kinetic Shield rank:4',
      '@ana /activate power:Kinetic Shield dice:9',
    );
    expect(play('/attack target:Ilse dice:9 1 1').characters.Ilse.wounds).toBe(2);
    expect(play('/attack target:Ilse dice:9 1 1').characters.Ilse.wounds).toBe(2);
    expect(play('/damage character:Ilse amount:10s')).toMatchObject({
      fight: { waiting: ['Ilse'] },
      characters: { Ilse: { powers: [{}] } },
    });
    expect(play('@ana /fight pass')).toMatchObject({
      fight: { waiting: ['Kell'] },
      characters: { Ilse: { powers: [] } },
    });
  });

  test('the knocked out miss a round, then roll to wake, and do not act in that one', () => {
    const { play } = started('9 9 9', '/damage character:Kell amount:10s');
    expect(checks(play('/time dice:9 9')).map(({ kind }) => kind)).toEqual(['action', 'action']);
    expect(play('/time dice:9 2 2 9')).toMatchObject({
      fight: { waiting: ['Ilse', 'Guard 1'] },
      characters: { Kell: { stun: 6, unconscious: false } },
    });
    expect(play('/time dice:9 8 1 9').fight.waiting).toContain('Kell');
  });

  test('a newcomer makes no action check until the next round', () => {
    const { play } = started('9 9 9');
    expect(checks(play('/fight add character:Guard 2'))).toEqual([]);
    expect(checks(play('/time'))).toHaveLength(4);
  });

  test('a surprise is round 0, for the unsurprised, and spends no time', () => {
    const { play } = begin('alternity');
    expect(play('/fight start with:Guard 1 surprise:party dice:19 1 2 1').fight).toEqual({
      round: 0,
      phase: 'surprise',
      waiting: ['Kell', 'Guard 1'],
    });
    expect(play('/fight next', '/fight next')).toMatchObject({
      fight: { round: 1 },
      characters: { Ilse: { time: 0 } },
    });
    expect(play('/fight end', '/fight start with:Guard 1 surprise:Ilse dice:2 1').fight.round).toBe(1);
  });

  test('Alter Speed, armour and Subdual reach the next action check', () => {
    const { play } = started(
      '9 9 9',
      '@ana /power alternity name:Alter Speed rank:6',
      '@ana /activate power:Alter Speed dice:8',
      '@ben /power alternity name:Subdual rank:1',
    );
    play(
      '@ben /activate power:Subdual target:Guard 1 dice:9 1',
      '@ben /character alternity name:Kell armour:Battle vest',
    );
    expect(checks(play('/time'))).toMatchObject([{ score: 13, step: 0 }, { step: 1 }, { step: 1 }]);
    expect(play('/status').text).toMatch(/Ilse.* 3 actions left/);
  });

  test('/maintain only agrees, a scene outlasts ten minutes of fighting, and the end of it lapses what was for the scene', () => {
    const { play } = started(
      '9 9 9',
      '@ana /power alternity name:Empathy rank:1',
      '@ana /activate power:Empathy target:Kell dice:9',
      '@ben /activate power:Contact dice:9',
    );
    expect(play('@ben /maintain').characters.Kell.time).toBe(0);
    expect(play(...Array(51).fill('/time')).characters.Ilse.effects).toHaveLength(1);
    expect(play('/fight end').characters.Ilse.effects).toEqual([]);
  });
});

test.each(['torg', 'alternity'])(
  'a round of 100 characters in %s is paged within Discord’s limits',
  { tags: 'slow' },
  (system) => {
    const game = openGame();
    game.play(
      `/game start system:${system}`,
      ...Array.from({ length: 50 }, (_, player) => `@p${player} /character sample`),
    );
    expect(game.play('/fight start with:50 guards', '/time', '@p1 /status', '/status').text).toMatch(/page 1 of/);
  },
);

describe('outside a fight', () => {
  test('time is told in words, and a gap of under a minute is not told', () => {
    const { play } = torgGame();
    expect(play('@ana /recover for:5', '@ana /status').text).not.toMatch(/ahead/);
    expect(play('@ana /recover for:1', '@ana /status').text).toMatch(/1m ahead/);
    for (const line of ['/time for:8h rest:true', '/time', '@ana /activate power:Probe', '@ana /status'])
      expect(play(line).text).not.toMatch(/rounds? \d{3}/i);
    expect(play('/game board').buttons).toContain('Everyone rests');
  });

  test.each(['@ana /character adjust away:false', '@ana /attack target:Teo dice:1', '/fight add character:Mara'])(
    'one who comes back by %s is offered the time as rest',
    (line) => {
      const { play } = torgGame();
      play('@ana /character adjust shock:5 away:true', '/time for:2h');
      if (line.startsWith('/fight')) play('/fight start');
      const back = play(line).characters.Mara;
      expect([back.shock, play('@ana press Rest the 2h missed').characters.Mara]).toEqual([5, { ...back, shock: 0 }]);
    },
  );
});
