import { describe, expect, test } from 'vitest';
import { alternityGame, armedGame, torgGame } from '#test/support/table.ts';

describe('in Torg', () => {
  test.each([
    ['Telekinetic Attack', { physicalShock: 4 }],
    ['Thermokinesis', { physicalShock: 4 }],
    ['Psychic Assault', { physicalShock: 0, shock: expect.toSatisfy((shock) => shock > 0) }],
  ])('%s does damage', (power, harm) => {
    const { play } = torgGame();
    play(
      '/character torg name:Brack ord:true npc:true',
      `@ana /power torg name:${power} difficulty:2 strain:3 effect:14`,
    );
    expect(play(`/activate character:Mara power:${power} target:Brack dice:11`).characters.Brack).toMatchObject(harm);
  });

  test('a power in other groups than its published namesake takes nothing from it', () =>
    expect(torgGame().play('@ana /power torg name:Levitation group:Telepathy').text).toMatch(/DN not set/));

  test('a distraction that was declared in a fight is rolled when the concentration ends', () => {
    const { play } = torgGame();
    play('/fight start with:Guard', '@ana /activate power:Probe concentrate:2 distraction:15', '/time');
    expect(play('@ana /activate power:Probe dice:3 13').events[1]).toMatchObject({ kind: 'willpower', difficulty: 15 });
  });

  test('meditation counts as a skill too', () => {
    const { events } = torgGame().play(
      '@ana /skill name:Meditation value:12',
      '@ana /activate power:Probe concentrate:1m distraction:8 dice:11',
    );
    expect(events.map(({ kind }) => kind)).not.toContain('willpower');
  });

  test('a group attacks with its least skill and its weakest weapon', () => {
    const { play } = armedGame('torg');
    play('/skill character:Guard 1 name:fire combat value:13', '/weapon character:Guard 1 name:Pistol damage:20');
    const { events } = play('/attack character:Guard 1, Guard 2 target:Mara dice:11');
    expect(events.find(({ kind }) => kind === 'attack').skill[0].value).toBe(12);
    expect(events.find(({ type }) => type === 'damage').working.total[0].value).toBe(14);
  });

  test.each([
    ['Voss, the Elder, Mara', ['Mara', 'Voss, the Elder']],
    ['Mara and Voss, the Elder', ['Mara', 'Voss, the Elder']],
    ['Salt and Pepper and Voss', ['Voss', 'Salt and Pepper']],
  ])('the list %s keeps each name whole', (list, hurt) => {
    const { play, attempt } = torgGame();
    for (const name of ['Voss', 'Voss, the Elder', 'Salt and Pepper']) attempt(`/character torg name:${name} npc:true`);
    const { characters } = play(`/damage character:${list} amount:10`);
    expect(Object.keys(characters).filter((name) => characters[name].shock > 0)).toEqual(hurt);
  });

  test.each([
    ['/damage character:Guard, Mara amount:10', /Physical shock/],
    ['/damage character:Mara, Guard amount:10', /Physical shock/],
    ['/condition character:Guard, Mara name:Prone', /Guard.*Prone/s],
    ['/condition character:Mara, Guard name:Prone', /Guard.*Prone/s],
  ])('after %s the GM’s card has the NPC’s own lines', (line, told) => {
    const { lines } = torgGame().play(line).reply.messages[1].card;
    expect(lines.filter((one) => !one.includes('Mara')).join('\n')).toMatch(told);
  });
});

describe('in Alternity', () => {
  test.each(['discipline:ESP', 'damage:none'])('Mind Blast with %s does no damage', (options) => {
    const { play } = alternityGame();
    play(`@ana /power alternity name:Mind Blast ${options}`, '@ana /power alternity name:Mind Blast rank:2');
    expect(play('@ana /activate power:Mind Blast target:Kell dice:3').characters.Kell.stun).toBe(0);
  });

  test('an attempt at Mind Shield breaks a rest', () => {
    const { play } = alternityGame();
    play(
      '@ana /power alternity name:Mind Shield',
      '@ana /character adjust pp:3',
      `@ana /recover for:7h dice:${'19 1 '.repeat(7)}`,
    );
    expect(play('@ana /activate power:Mind Shield dice:19', '@ana /recover for:1h dice:19 1').characters.Ilse.pp).toBe(
      2,
    );
  });

  test.each([
    ['Treatment', 8],
    ['First aid', 9],
  ])('%s leaves the knocked out with %i stun', (skill, stun) => {
    const { play } = alternityGame();
    play('/damage character:Kell amount:10s', `@ana /skill name:${skill} value:14`);
    expect(play(`@ana /check skill:${skill} target:Kell dice:12`).characters.Kell.stun).toBe(stun);
  });

  test.each(['/activate power:Heal', '/activate power:Rejuvenate', '/check skill:Surgery target:Kell'])(
    '%s is not spent on the unhurt',
    (line) => {
      const { play, refuse } = alternityGame();
      play('@ana /power alternity name:Heal', '@ana /power alternity name:Rejuvenate');
      expect(refuse(`@ana ${line}`)).toMatch(/nothing (to|that Surgery would) heal/);
    },
  );

  test('whether an NPC can be healed tells a player only whether it is hurt', () => {
    const { play } = alternityGame();
    play('@ana /power alternity name:Heal rank:12', '/damage character:Guard amount:1s');
    expect(play('@ana /activate power:Heal target:Guard').ok).toBe(true);
  });

  test('a typed sign must be the die’s own', () => {
    const { play, refuse } = alternityGame();
    expect(refuse('@ana /check score:12 steps:1 dice:12-3')).toMatch(/d4 is added/);
    expect(refuse('@ana /check score:12 steps:-1 dice:12+3')).toMatch(/d4 is subtracted/);
    expect(
      ['steps:1 dice:12+3', 'steps:-1 dice:12 − 3', 'steps:-1 dice:12 3'].map(
        (rest) => play(`@ana /check score:12 ${rest}`).events[0].total,
      ),
    ).toEqual([15, 9, 9]);
  });

  test('abilities that are lowered and restored leave the damage and the points as they were', () => {
    const { play } = alternityGame();
    const { Ilse } = play('@ana /character adjust wounds:7 stun:4 mortal:2 fatigue:3 pp:6').characters;
    expect(play('@ana /character alternity name:Ilse constitution:2 will:3').characters.Ilse).toMatchObject({
      dead: true,
      pp: 3,
    });
    expect(play('@ana /character alternity name:Ilse constitution:10 will:10').characters.Ilse).toEqual(Ilse);
  });

  test('fatigue is recovered by Resolve-physical', () => {
    const { play } = alternityGame();
    play('@ana /character alternity name:Ilse resolve-physical:3 resolve-mental:1', '@ana /character adjust fatigue:1');
    expect(play('@ana /recover for:1h').events.find(({ kind }) => kind === 'fatigue')).toMatchObject({
      skill: 'Resolve-physical',
      score: 13,
    });
  });

  test.each([
    ['Cryokinetics', 'Good: encased (Strength feat at +2)'],
    [
      'Subdual',
      'Amazing: pacified · 1 target · Ordinary or Good: The will to fight ebbs. · Amazing: The pacified cannot',
    ],
  ])('/rules gives each degree of %s whole', (power, words) =>
    expect(alternityGame().play(`/rules topic:${power}`).text).toContain(words),
  );
});

describe('a player’s reaction', () => {
  test('that makes a new later hit waits for the GM', () => {
    const { play, send } = armedGame('torg');
    const failed = play('@ana /power torg name:Probe strain:14', '@ana /activate power:Probe dice:2').reply;
    play('@ana /attack target:Teo dice:2');
    expect(send('@ana', { button: failed.messages[0].buttons[0].id, values: { dice: '19' } })).toMatchObject({
      ok: false,
      buttons: expect.arrayContaining(['Go ahead']),
    });
  });

  test('that drops a hidden entry is told to the GM alone, once, and marked in their log', () => {
    const { play } = armedGame('torg');
    play(
      '@ana /weapon name:Pistol damage:40',
      '/character torg name:Witness hidden:true',
      '/attack character:Mara target:Guard 1 dice:2',
    );
    const { entry } = play('/attack character:Guard 1 target:Witness dice:15').reply;
    expect(play('@ana press Possibility dice:15')).toMatchObject({
      pings: [],
      text: expect.not.stringMatching(/dropped/),
    });
    expect(play('@ana /log').text).not.toMatch(/dropped/);
    expect([play('/status').text, play('/status').text].map((text) => text.includes(`dropped entry ${entry}`))).toEqual(
      [true, false],
    );
    expect(play('/log').text).toMatch(new RegExp(`\n${entry} .*dropped by ${entry + 1}`));
    expect(play('/undo', '/log').text).not.toMatch(/dropped by/);
  });
});

test('in Torg, a dodge beside a running power pays its multi-action penalty after the minimum of +1', () => {
  const { play } = torgGame();
  play('@ana /skill name:dodge value:12', '@ana /activate power:Probe dice:12', '/fight start with:Guard clocks:sync');
  expect(play('@ana /fight do what:dodge dice:2').events[0]).toMatchObject({ kind: 'defence', total: 9 });
});

test.each([
  ['Stymied', '10', 11],
  ['unskilled', '20', 19],
])('in Torg, a condition that is named %s is that condition', (name, dice, total) => {
  const { play } = torgGame();
  play('@ana /skill name:survival value:12', `/condition character:Mara name:${name}`);
  expect(play(`@ana /check skill:survival dice:${dice}`).events[0]).toMatchObject({ total });
});

test.each([
  [1, 'hurt'],
  [3, 'badly hurt'],
])('in Alternity, %d of 5 fatigue reads as %s', (fatigue, health) =>
  expect(alternityGame().play(`/character adjust character:Ilse fatigue:${fatigue}`, '@ben /recap').text).toContain(
    `Ilse is ${health}.`,
  ),
);
