import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attackCommand } from '#commands/alternity/combat/attack';
import { mechanics } from '#rules/alternity/mechanics';
import { isDead } from '#rules/alternity/sheet';
import { Scene } from '#rules/scene';
import { enumerate } from '#test/support/dice.ts';
import { alternityGame, armedGame, dump, upload } from '#test/support/table.ts';

const begin = (...lines) => {
  const game = armedGame('alternity');
  game.play(...lines);
  return game;
};
const knows = (user, ...powers) =>
  powers.map((power) => `${user} /power alternity name:${power.replace(/ (\d+)$/, ' rank:$1')}`);
const checks = ({ events }) => events.filter(({ type }) => type === 'check');
const stored = ({ table }) => dump(table)[2].map(({ data }) => JSON.parse(data));

describe('a Last Resort on a hit', () => {
  test('is the target’s or the attacker’s, and not both', () => {
    const { play } = begin();
    expect(play('@ana /attack target:Kell dice:7 1 4').buttons).toEqual(['Last Resort', 'Last Resort (Kell)', 'Again']);
    const lowered = play('@ben press Last Resort (Kell)');
    expect(lowered).toMatchObject({ buttons: ['Again'], characters: { Kell: { lastResort: 0 } } });
    expect(checks(lowered)[0]).toMatchObject({ degree: 'ordinary', loweredFrom: 'good' });
    play('/undo');
    expect(play('/fix').buttons).toContain('Last Resort');
    expect(play('@ana press Last Resort').text).toMatch(/^Amazing hit/);
  });

  test('that Battle Mind grants is for defence alone, and is spent first', () => {
    const { play } = begin(
      ...knows('@ben', 'Battle Mind 8'),
      '@ben /character alternity name:Kell last-resort:0',
      '@ben /activate power:Battle Mind dice:9',
    );
    expect(play('@ben /attack target:Guard 1 dice:19 1').buttons).not.toContain('Last Resort');
    play('/attack character:Guard 1 target:Kell dice:9 1 4');
    expect(play('@ben press Last Resort').characters.Kell).toMatchObject({
      wounds: 0,
      powers: [{ name: 'Battle Mind' }],
    });
    expect(play('/attack character:Guard 1 target:Kell dice:9 1 1').buttons).not.toContain('Last Resort (Kell)');
  });
});

describe('a power', () => {
  test('whose use was left out offers the others, on the same dice', () => {
    const { play } = begin(...knows('@ana', 'Heal 6'), '@ana /character adjust wounds:4 mortal:1');
    expect(play('@ana /activate power:Heal dice:5 2').buttons).toEqual(
      expect.arrayContaining(['Mortal', 'Disease', 'Poison']),
    );
    expect(play('@ana press Mortal').characters.Ilse).toMatchObject({ wounds: 4, mortal: 0, pp: 9 });
  });

  test('on several targets makes one check at the worst steps, and rolls damage for each', () => {
    const { play, refuse } = begin(...knows('@ana', 'Mind Blast 12'));
    const result = play('/activate character:Ilse power:Mind Blast target:Kell, Guard 1 dice:15 1 1 1 4 4');
    expect([checks(result), result.characters]).toMatchObject([
      [{ step: 2 }],
      { Kell: { stun: 4 }, 'Guard 1': { stun: 10 } },
    ]);
    expect(refuse('@ana /activate power:Mind Blast target:Guard')).toMatch(/2 targets at most/);
  });

  test.each(['@ana /drop', '/time for:2', '/damage character:Ilse amount:10s', '@ana /power forget name:Illusion'])(
    'takes its effect off others after %s',
    (ending) => {
      const { play } = begin(...knows('@ana', 'Illusion 2'), '@ana /activate power:Illusion target:Kell dice:6');
      expect(checks(play('@ben /check skill:intuition dice:5 1'))[0].step).toBe(3);
      expect(play(ending).characters.Kell.effects).toEqual([]);
      expect(play('/undo').characters.Kell.effects).toEqual([{ name: 'Illusion' }]);
    },
  );

  test('of an NPC’s shows to players only as a power, which they cannot name or remove', () => {
    const { play, refuse } = begin(...knows('', 'Illusion 2'), '/activate power:Illusion target:Kell dice:6');
    expect(play('/status').text).toMatch(/Illusion \+2 on Awareness-intuition/);
    for (const line of ['/status', '/character show', '/check skill:intuition'])
      expect(JSON.stringify(play(`@ben ${line}`))).not.toMatch(/Illusion/);
    expect(refuse('@ben /condition name:Illusion remove:true')).toMatch(
      /^There is no effect to remove named “Illusion”.$/,
    );
    expect(play('@ben /condition name:Illusion').characters.Kell.effects).toEqual([
      { name: 'A power' },
      { name: 'Illusion' },
    ]);
  });

  test('that gets through ends a Mind Shield, unless it is parried', () => {
    const { play } = begin(
      ...knows('@ana', 'Mind Blast 1'),
      ...knows('@ben', 'Mind Shield 4'),
      '@ben /activate power:Mind Shield dice:12 1',
    );
    const hit = play('@ana /activate power:Mind Blast target:Kell dice:9 1 2');
    expect([hit.text, hit.characters.Kell]).toMatchObject([
      expect.stringMatching(/Kell may still Parry/),
      { stun: 3, powers: [] },
    ]);
    const parried = play('@ben press Parry dice:9');
    expect([parried.text, parried.characters.Kell]).toMatchObject([
      expect.stringMatching(/^Failure/),
      { stun: 0, pp: 8, powers: [{ name: 'Mind Shield' }] },
    ]);
  });

  test('can grow a weapon, sharpen claws, lend a helper or read a mood', () => {
    const { play } = begin(
      ...knows('@ana', 'Bioweapon 3', 'Shatter 1', 'Guidance 1', 'Empathy 1'),
      '@ana /skill name:Melee-powered value:12',
    );
    play(
      '@ana /activate power:Bioweapon use:sword dice:6',
      '@ana /activate power:Shatter dice:5',
      '@ana /activate power:Guidance dice:6',
    );
    expect(play('@ana /attack target:Kell weapon:sword dice:12 1 1').characters.Kell.wounds).toBe(2);
    expect(play('@ana /attack target:Kell weapon:unarmed dice:3 1 1').characters.Kell.stun).toBe(1 + 3);
    expect(checks(play('@ana /check skill:Guidance dice:9'))[0].score).toBe(16);
    play('@ana /activate power:Empathy target:Kell dice:6');
    expect(['target:Kell', ''].map((on) => checks(play(`@ana /check skill:Interaction-charm ${on}`))[0].step)).toEqual([
      0, 1,
    ]);
  });

  test('that is a table’s own, typed or imported, hurts, heals, shields and modifies', () => {
    const game = begin();
    const list =
      'name,discipline,damage,type,restore,armour,modifier,on,extended\nMend,Biokinesis,,,1/2/3w,,,,\nHex,Telepathy,2s,mind,,,1/2/3,attacks,\nWard,Telekinesis,,,,2/2/2,,,yes';
    game.send('', upload('power import', list));
    game.play(...knows('@ana', 'Mend 2', 'Hex 2', 'Ward 2'), '@ana /activate power:Ward target:Kell dice:9');
    expect(game.play('/damage character:Kell amount:5w type:En').characters.Kell.wounds).toBe(3);
    expect(game.play('@ana /activate power:Mend target:Kell dice:6').characters.Kell.wounds).toBe(1);
    expect(game.play('@ana /activate power:Hex target:Kell dice:6').characters.Kell.stun).toBe(4);
    expect(checks(game.play('@ben /attack target:Ilse dice:19 1'))[0].step).toBe(1);
  });
});

test('before time passes for the dying, the bot asks', () => {
  const { play, refuse } = begin('/damage character:Kell amount:1m');
  play('/time');
  for (const line of ['/time for:1h', '/time rest:true', '@ben /recover'])
    expect(refuse(line)).toMatch(/Kell is dying/);
  expect(checks(play('@ben press Go ahead'))[0].kind).toBe('dying');
});

test('first aid treats its target, and offers the other choice', () => {
  const { play } = begin('/damage character:Kell amount:4w', '@ana /skill name:First aid value:12');
  expect(play('@ana /check skill:first aid target:Kell dice:9').characters.Kell).toMatchObject({ stun: 2, wounds: 3 });
  expect(play('@ana press Stun').characters.Kell).toMatchObject({ stun: 0, wounds: 4 });
});

test('the GM can waive the steps for stun and wounds', () => {
  const { play } = begin('/damage character:Kell amount:6s', '/game settings dazed:false');
  expect(checks(play('@ben /check score:10 dice:5'))[0].step).toBe(0);
});

test('an effect that has lapsed leaves no trace', () => {
  const powers = [
    'Bio-armor 9',
    'Bioweapon 3',
    'Clamber 1',
    'Shatter 6',
    'Battle Mind 12',
    'Kinetic Shield 8',
    'Illusion 2',
    'Subdual 4',
    'Thought Worm 1',
    'Alter Speed 12',
    'Transfer Vitality 1',
    'Empathic Projection 2',
    'Empathy 1',
    'Mind Shield 8',
    'Psychic Armor 1',
  ];
  const move = fc.oneof(
    fc
      .tuple(fc.constantFrom(...powers), fc.constantFrom('', 'target:Kell', 'target:Guard 1'))
      .map(([power, on]) => `@ana /activate power:${power.replace(/ \d+$/, '')} ${on}`),
    fc
      .integer({ min: -3, max: 3 })
      .map((modifier) => `/condition name:Odd character:Kell, Guard for:3 modifier:${modifier}`),
    fc.constantFrom('/time', '@ana /maintain'),
  );
  const holds = (lines, seed) => {
    const [game, twin] = [lines, []].map((script) => {
      const one = armedGame('alternity', { seed });
      one.play(...knows('@ana', ...powers), '@ana /character alternity name:Ilse max-pp:100');
      for (const line of script) one.attempt(line);
      one.play('/time', '/time', '/time for:1d rest:true');
      return stored(one).map(({ sheet: { time, rested, abstained, ...sheet } }) => sheet);
    });
    expect(game).toEqual(twin);
  };
  fc.assert(fc.property(fc.array(move, { minLength: 6, maxLength: 12 }), fc.nat(), holds), { seed: 11, numRuns: 15 });
});

test('the odds of an attack agree with enumerating every die of the real one', () => {
  const cases = fc.record({
    score: fc.integer({ min: 4, max: 16 }),
    stun: fc.nat(8),
    mortal: fc.nat(2),
    armour: fc.constantFrom('none', 'CF short coat', '1/1/1'),
  });
  const holds = ({ score, stun, mortal, armour }) => {
    const game = begin(
      `@ana /skill name:Pistol value:${score}`,
      `@ben /character alternity name:Kell constitution:8 dexterity:11 armour:${armour}`,
      '@ben /skill name:Endurance value:9',
      `@ben /character adjust stun:${stun} mortal:${mortal}`,
    );
    const [odds] = game.play('@ana /odds target:Kell').events;
    const characters = stored(game).slice(0, 2);
    const intent = {
      userId: 'ana',
      actorId: characters[0].id,
      targetIds: [characters[1].id],
      choices: {},
      reactions: [],
    };
    const state = { clock: 0, settings: {}, characters };
    const counted = { down: 0, dead: 0, wounds: 0, stun: 0 };
    const rule = ({ dice }) =>
      Scene.resolve(mechanics, attackCommand.action.resolve, state, intent, ({ sides }) => dice.roll(sides));
    const visit = ({ targets: [{ sheet }] }, chance) => {
      counted.down += chance * sheet.unconscious;
      counted.dead += chance * isDead(sheet);
      counted.wounds += chance * sheet.wounds;
      counted.stun += chance * (sheet.stun - stun);
    };
    enumerate(rule, visit, 0);
    for (const [name, value] of Object.entries(counted)) expect(odds.harm[name], name).toBeCloseTo(value, 10);
  };
  fc.assert(fc.property(cases, holds), { seed: 3, numRuns: 6 });
});

test('two psychics’ uses of one power do not add up, and each lasts as long as its own psychic keeps it', () => {
  const { play } = alternityGame();
  for (const user of ['@ana', '@ben'])
    play(
      `${user} /power alternity name:Jinx discipline:ESP extended:true modifier:2`,
      `${user} /activate power:Jinx target:Guard willing:true dice:9`,
    );
  const step = () => play('/check character:Guard score:10').events[0].step;
  expect(step()).toBe(2);
  play('@ben /drop', '/condition character:Guard name:Jinx');
  expect(step()).toBe(2);
  play('@ana /drop');
  expect(step()).toBe(0);
});

test('a weapon with a gun’s skill and no ranges is a gun throughout', () => {
  expect(
    alternityGame().play(
      '@ana /character alternity name:Ilse dexterity:14',
      '@ana /weapon name:Blaster damage:d4s skill:Pistol',
    ).text,
  ).toMatch(/d4s HI.*Attacks at 7\//s);
});
