import { describe, expect, test } from 'vitest';
import { addFatigue } from '#rules/alternity/character/durability';
import { usesOf } from '#rules/alternity/disciplines';
import { mechanics } from '#rules/alternity/mechanics';
import { spendLastResort } from '#rules/alternity/pools';
import { activate } from '#rules/alternity/psionics/activate';
import { advance } from '#rules/alternity/psionics/time-passing';
import { resistanceOf } from '#rules/alternity/resistance';
import { runOnCopy } from '#rules/alternity/run';
import { attempt, checks, mindwalker, skill } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';
import { alternityGame } from '#test/support/table.ts';

const target = (fields = {}, more = {}) => ({ id: 2, sheet: mindwalker(fields), ...more });
const SHIELDED = {
  active: [{ name: 'Mind Shield', dueIn: 9, gives: { modifiers: [{ on: 'intruding powers', value: 3 }] } }],
};
const COVERED = { position: { cover: 'medium' } };

function tried(name, rank, { use, user, ...options } = {}) {
  const power = skill(name, rank);
  const chosen = usesOf(power).find((one) => one.name === use);
  return activate(mindwalker(user), { power, use: chosen, ...options }, { dice: { roll: () => 19 }, edition: '1998' });
}

/** Each power is written as `Heal 8`, with its rank. */
function gameWith(ilse, kell = []) {
  const game = alternityGame();
  const learn = (user) => (power) => `${user} /power alternity name:${power.replace(/ (\d+)$/, ' rank:$1')}`;
  game.play(...ilse.map(learn('@ana')), ...kell.map(learn('@ben')));
  return game;
}

test('resistance rises by a step at 5, 7, 11, 13, 15, 17 and 19', () =>
  expect([4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19].map(resistanceOf)).toEqual([
    -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5,
  ]));

test.each([
  [
    'Suggest',
    2,
    3,
    'a willing target’s Mind Shield',
    { targets: [target({ will: 13, ...SHIELDED }, { willing: true })] },
  ],
  ['Heal', 8, 0, 'a patient', { targets: [target({ will: 13 })] }],
  ['Heal', 8, 2, 'an unwilling patient', { targets: [target({ will: 13 }, { willing: false })] }],
  ['Mind Blast', 2, 2, 'cover', { targets: [target({}, COVERED)] }],
  ['Contact', 2, 2, 'cover', { targets: [target({}, COVERED)] }],
  ['Mind Blast', 2, 0, 'a willing target in cover', { targets: [target({}, { ...COVERED, willing: true })] }],
  ['Suggest', 2, 0, 'cover and distance, as it has no range', { targets: [target({}, { ...COVERED, distance: 500 })] }],
  ['Mind Blast', 2, 1, 'the target’s distance', { targets: [target({}, { distance: 11 })] }],
  ['Contact', 2, 1, 'the target’s distance', { targets: [target({}, { distance: 1000 })] }],
  ['Mind Blast', 2, 0, 'a typed range', { range: 10, targets: [target({}, { distance: 40 })] }],
  ['Contact', 5, 4, 'two further targets and the hardest', { targets: [target(), target({ will: 13 }), target()] }],
  ['Empathic Projection', 6, 2, 'hostile, with a further target', { use: 'hostile', targets: [target(), target()] }],
  ['Empathic Projection', 12, 0, 'ignoring more than there is', { use: 'friendly' }],
  ['Transfer Vitality', 9, 0, 'a strong-willed ally', { targets: [target(), target({ will: 13 })] }],
  ['Suggest', 2, 0, 'a focus in another discipline', { user: { focus: 'ESP' } }],
  ['Suggest', 2, -2, 'the GM’s steps', { steps: -2 }],
])('%s at rank %i takes %i steps for %s', (name, rank, step, _, options) =>
  expect(tried(name, rank, options).check.step).toBe(step),
);

test.each([
  ['Heal', 7, { targets: [target()] }, /only on its user/],
  ['Heal', 8, { targets: [target()], onSelf: true }, /one target/],
  ['Contact', 3, { targets: [target(), target()] }, /one target/],
  ['Contact', 2, { sight: 'perception' }, /does not have visual range/],
  ['Contact', 2, { range: 10_000_001 }, /at most/],
  ['Suggest', 2, { range: 5 }, /has no ranges/],
  ['Precognition', 0, { use: 'edge' }, /trained only/],
  [
    'Psychic Armor',
    2,
    { user: { active: [{ name: 'Psychic Armor', gives: { pool: { points: 1 } } }] } },
    /still has points/,
  ],
  ['Undo', 2, { user: { waits: [{ name: 'Undo', dueIn: 6 }] } }, /one try a day. Let 2 min/],
  ['Heal', 12, { user: { waits: [{ name: 'Heal', dueIn: 5 }] } }, /one try in 10 minutes. Let 1 min/],
  ['Contact', 2, { user: { unconscious: true } }, /unconscious/],
  ['Contact', 2, { user: { unconscious: true, mortal: 5 } }, /dead/],
])('%s at rank %i is refused (%#)', (name, rank, options, reason) =>
  expect(() => tried(name, rank, options)).toThrow(reason),
);

test('with 50 powers running, one can be renewed or an instant one used, but no other can start', () => {
  const user = { active: Array.from({ length: 50 }, (_, index) => ({ name: index ? `Power ${index}` : 'Contact' })) };
  for (const name of ['Contact', 'Suggest']) expect(tried(name, 2, { user }).check).toBeDefined();
  expect(() => tried('Clamber', 2, { user })).toThrow(/50 powers can run at once/);
});

test('the steps for a use go by its name', () =>
  expect(tried('Guidance', 2, { use: 'harm' }).check.steps).toEqual([{ label: 'harm', value: 3 }]));

test('cover is among the user’s own steps only with one target, or it would show which is the hardest', () => {
  const ownSteps = (...others) => tried('Mind Blast', 12, { targets: [target({}, COVERED), ...others] }).check.ownSteps;
  expect([ownSteps(), ownSteps(target())]).toEqual([[{ label: 'cover', value: 2 }], []]);
});

test('Subdual hinders a power only if it deals damage', () => {
  const user = { effects: [{ name: 'Subdual', gives: { modifiers: [{ on: 'attacks', value: 3 }] } }] };
  expect(['Mind Blast', 'Suggest'].map((name) => tried(name, 2, { user }).check.step)).toEqual([3, 0]);
});

test('Levitation adds no step to a roll that is forced on its user', () => {
  const { sheet } = attempt(mindwalker(), 'Levitation', 'd20:9');
  expect(checks(runOnCopy(sheet, scripted('d20:2'), (run) => addFatigue(run, 5)))).toMatchObject([{ step: 0 }]);
});

describe('a Last Resort', () => {
  const offered = (check, sheet = mindwalker({ lastResort: 1 })) =>
    mechanics.reactions({ sheet, events: [{ type: 'check', purpose: 'it', ...check }] }, { edition: 'aaa' });

  test.each([
    ['attack', 'amazing', 'nothing'],
    ['attack', 'ordinary', 'improve'],
    ['attack', 'failure', 'rescue'],
    ['dying', 'failure', 'rescue'],
    ['action', 'failure', 'improve'],
    ...['recovery', 'fatigue', 'healing', 'endurance', 'wake', 'surprise'].map((kind) => [kind, 'failure', 'remedy']),
  ])('on a check of %s that is %s could %s', (kind, degree, could) =>
    expect(offered({ kind, degree })).toMatchObject([
      { could, beforeActing: kind === 'action', spends: 'last-resort' },
    ]),
  );

  test('is offered once a check, and only to someone who has a point of the right kind', () => {
    const check = { kind: 'plain', degree: 'good' };
    const granted = (kind) => mindwalker({ effects: [{ name: 'Edge', gives: { lastResorts: [kind] } }] });
    expect([offered({ ...check, liftedFrom: 'ordinary' }), offered(check, granted('attack'))]).toEqual([[], []]);
    expect([offered(check, granted('any')), offered({ ...check, kind: 'attack' }, granted('attack'))]).toMatchObject([
      [{}],
      [{}],
    ]);
  });

  test('that a power granted is spent before the sheet’s own, and takes its effect with it', () => {
    const sheet = mindwalker({ lastResort: 1, effects: [{ name: 'Edge', gives: { lastResorts: ['any'] } }] });
    const result = activate(sheet, { power: skill('Suggest') }, scripted('d20:9', { activation: ['last-resort'] }));
    expect(result).toMatchObject({ sheet: { lastResort: 1, effects: [] }, check: { degree: 'good' } });
  });

  test('is spent even on an Amazing roll, which stays Amazing', () => {
    const context = scripted('d20:1', { activation: ['last-resort'] });
    const result = activate(mindwalker({ lastResort: 1 }), { power: skill('Suggest') }, context);
    expect(result).toMatchObject({ sheet: { lastResort: 0 }, check: { degree: 'amazing' } });
  });

  test('lowers a power that deals damage, but no other, and not for an unconscious target', () => {
    const { play } = gameWith(['Mind Blast 1']);
    const open = (power) =>
      play(`@ana /activate power:${power} target:Kell dice:9`).buttons.includes('Last Resort (Kell)');
    expect([open('Contact'), open('Mind Blast')]).toEqual([false, true]);
    play('/damage character:Kell amount:10s');
    expect(open('Mind Blast')).toBe(false);
  });
});

describe('/resist', () => {
  test.each([
    [9, 1],
    [5, 2],
    [2, 3],
  ])('against a Contact rolled on %i is at +%i steps, and a failure leaves the Contact running', (face, step) => {
    const { play } = alternityGame();
    const result = play(`@ana /activate power:Contact target:Kell dice:${face}`, '@ben /resist dice:19 1');
    expect([checks(result), result.characters.Ilse.powers]).toMatchObject([[{ step }], [{ name: 'Contact' }]]);
  });

  test('ignores a sender who is away, and a running power that is not a Contact', () => {
    const { play } = gameWith(['Illusion 2']);
    play('@ana /activate power:Illusion target:Kell dice:9');
    expect(checks(play('@ben /resist dice:2'))[0].step).toBe(0);
    play('@ana /activate power:Contact target:Kell dice:9 1', '@ana /character adjust away:true');
    expect(checks(play('@ben /resist dice:2'))[0].step).toBe(0);
  });

  test('frees one mind of several, and the Contact runs on for the others', () => {
    const { play } = gameWith(['Contact 4']);
    play('@ana /activate power:Contact target:Kell, Guard willing:true dice:9 1');
    expect(play('@ben /resist dice:2 1').characters.Ilse.powers).toHaveLength(1);
    expect(checks(play('@ben /resist dice:2'))[0].step).toBe(0);
    expect(play('/resist character:Guard dice:2 1').characters.Ilse.powers).toEqual([]);
  });
});

describe('a parry', () => {
  test.each([
    ['Suggest', [], true],
    ['Empathy', [], false],
    ['Pyrokinetics', [], false],
    ['Suggest', ['@ben /character adjust pp:0'], false],
    ['Suggest', ['@ben /character adjust stun:10'], false],
    ['Suggest', ['@ben /power alternity name:Mind Shield rank:3'], false],
  ])('of %s after %j is offered: %s', (power, lines, isOffered) => {
    const { play } = gameWith([`${power} 2`], ['Mind Shield 4']);
    const { text } = play(...lines, `@ana /activate power:${power} target:Kell dice:9`);
    expect(text.includes('Parry')).toBe(isOffered);
  });

  test.each([
    [14, []],
    [17, [{ name: 'Contact' }]],
  ])('on %i leaves the intruder with %j', (face, powers) => {
    const { play } = gameWith([], ['Mind Shield 4']);
    play('@ana /activate power:Contact target:Kell dice:9');
    expect(play(`@ben press Parry dice:${face}`).characters.Ilse.powers).toEqual(powers);
  });
});

describe('a power’s effect', () => {
  test('on attitude is absorbed by Psychic Armor at 4 points a place', () => {
    const { play } = gameWith(['Empathic Projection 2'], ['Psychic Armor 1']);
    play(
      '@ben /activate power:Psychic Armor dice:9 5 1',
      '@ana /activate power:Empathic Projection target:Kell dice:2',
    );
    expect(play('@ben /character show').text).toMatch(/Psychic Armor \(1 point\).*\+2 to attitude/s);
  });

  test('from Tire at rank 9 absorbs the user’s fatigue in full, though the target had no room for it', () => {
    const { play } = gameWith(['Tire 9']);
    play('@ben /character adjust fatigue:4', '/activate character:Ilse power:Tire target:Kell dice:2 2 1');
    expect(play('/damage character:Ilse amount:5f').characters.Ilse).toMatchObject({ fatigue: 1, effects: [] });
  });

  test('from Transfer Vitality at rank 9 goes to the ally', () => {
    const { play } = gameWith(['Transfer Vitality 9']);
    const { characters } = play('@ana /activate power:Transfer Vitality target:Guard, Kell willing:true dice:9');
    expect([characters.Ilse.effects, characters.Kell.effects]).toEqual([[], [{ name: 'Transfer Vitality' }]]);
    expect(checks(play('@ben /check skill:endurance'))[0].step).toBe(1 - 2);
  });

  test('from Empathy helps only a Personality skill, and only against the one who was read', () => {
    const { play } = gameWith(['Empathy 1']);
    play('@ana /activate power:Empathy target:Kell dice:9');
    const steps = ['charm target:Kell', 'climb target:Kell', 'charm target:Guard'].map(
      (check) => checks(play(`/check character:Ilse skill:${check}`))[0].step,
    );
    // The guard's Will of 13 resists charm by 2 steps.
    expect(steps).toEqual([0, 1, 1 + 2]);
  });

  test('of two psychics is the newer one’s', () => {
    const { play } = gameWith(['Illusion 2'], ['Illusion 2']);
    const step = () => checks(play('/check character:Guard skill:intuition'))[0].step;
    play(
      '@ana /activate power:Illusion target:Guard willing:true dice:2',
      '@ben /activate power:Illusion target:Guard willing:true dice:9',
    );
    expect([step(), play('@ben /drop') && step()]).toEqual([1 + 1, 1 + 3]);
  });

  test('of a secret roll does not replace the same power’s public one', () => {
    const { play } = gameWith(['Illusion 2'], ['Illusion 2']);
    play(
      '@ana /activate power:Illusion target:Guard willing:true dice:2',
      '/activate character:Kell power:Illusion target:Guard willing:true secret:true dice:9',
    );
    expect(checks(play('/check character:Guard skill:intuition'))[0].step).toBe(1 + 3 + 1);
  });

  test('from Kinetic Blow leaves a target standing who makes the Strength feat', () => {
    const { play } = gameWith(['Kinetic Blow 8']);
    const effectsAfter = (feat) =>
      play(`/activate character:Ilse power:Kinetic Blow target:Kell dice:9 1 ${feat}`).characters.Kell.effects;
    expect([effectsAfter('9 1'), play('/undo') && effectsAfter('10 1')]).toEqual([[], [{ name: 'prone' }]]);
  });

  test.each([
    ['good', 2, 0],
    ['good', 3, 1],
    ['amazing', 3, 0],
    ['marginal', 4, 1],
  ])('that starts in the %s phase and lasts %i phases outlasts %i ends of a round', (phase, phases, rounds) => {
    const { play } = gameWith(['Photokinetics 6']);
    play('/game settings edition:1998');
    play(`/activate character:Ilse power:Photokinetics use:blind target:Kell phase:${phase} dice:12 ${phases}`);
    expect([1, 2].map(() => play('/time').characters.Kell.effects.length)).toEqual([rounds, 0]);
  });

  test.each([
    ['fatigue', { stun: 4, fatigue: 1 }],
    ['1 fatigue', { stun: 2, fatigue: 2 }],
    ['stun', { stun: 0, fatigue: 3 }],
  ])('from Rejuvenate, used for %s, spends 4 points to leave %j', (use, left) => {
    const { play } = gameWith(['Rejuvenate 2']);
    const result = play(
      '@ana /character adjust stun:4 fatigue:3',
      `@ana /activate power:Rejuvenate use:${use} dice:5 1`,
    );
    expect(result.characters.Ilse).toMatchObject(left);
  });

  test('from Transfer Damage is only what was healed, and opens the user’s scene', () => {
    const { play } = gameWith(['Transfer Damage 2']);
    const result = play('@ben /character adjust wounds:1', '@ana /activate power:Transfer Damage target:Kell dice:2');
    expect(result.characters).toMatchObject({ Ilse: { wounds: 1, stun: 0 }, Kell: { wounds: 0 } });
    expect(checks(play('/time for:10m'))).toMatchObject([{ kind: 'endurance' }]);
  });

  test('that lasts for the scene ends ten minutes later', () => {
    const sheet = mindwalker({ sceneEndsIn: 50, effects: [{ name: 'pacified', scene: true }, { name: 'encased' }] });
    expect([49, 50].map((rounds) => advance(sheet, rounds, scripted()).sheet.effects.length)).toEqual([2, 1]);
    const { play } = gameWith(['Subdual 1']);
    play('@ana /activate power:Subdual target:Kell dice:9');
    expect(['9m', '1m'].map((span) => play(`/time for:${span}`).characters.Kell.effects.length)).toEqual([1, 0]);
  });
});

test('spending from one pool or grant leaves every other power and effect as it was', () => {
  const pool = (name, points, rates) => ({ name, gives: { pool: { points, rates } } });
  const active = [pool('Spare', 1, { fatigue: 2 }), pool('Small', 1, { fatigue: 1 }), { name: 'Contact', gives: {} }];
  const effects = [pool('Large', 5, { fatigue: 1 }), pool('Other', 5, { mind: 1 })];
  const { sheet, events } = runOnCopy(mindwalker({ active, effects }), scripted(), (run) => addFatigue(run, 3));
  expect([sheet.active, sheet.effects]).toEqual([
    [active[0], active[2]],
    [pool('Large', 3, { fatigue: 1 }), effects[1]],
  ]);
  expect(events.filter(({ type }) => type === 'absorbed')).toMatchObject([
    { by: 'Small', points: 1 },
    { by: 'Large', points: 2 },
  ]);
});

test.each([
  [['defence', 'attack'], 'attack', ['defence']],
  [['defence', 'any'], 'attack', ['defence']],
  [['defence', 'attack'], 'defence', ['attack']],
])('of the granted Last Resorts %j, spending one on %s leaves %j', (lastResorts, purpose, left) => {
  const sheet = mindwalker({ active: [{ name: 'Battle Mind', gives: { lastResorts } }] });
  const result = runOnCopy(sheet, scripted(), (run) => spendLastResort(run, purpose));
  expect(result.sheet.active).toMatchObject([{ gives: { lastResorts: left } }]);
});

test('a shield counts until the attacker’s clock reaches the time at which it fades', () => {
  const stepAt = (time) => tried('Suggest', 2, { user: { time }, targets: [target(SHIELDED)] }).check.step;
  expect([8 * 12, 9 * 12].map(stepAt)).toEqual([3, 0]);
});

test('throwing off a Contact leaves its sender’s other powers running', () => {
  const { play } = gameWith(['Clamber 2']);
  play('@ana /activate power:Clamber dice:9', '@ana /activate power:Contact target:Kell dice:9');
  expect(play('@ben /resist dice:2 1').characters.Ilse.powers).toEqual([{ name: 'Clamber' }]);
});

test('an Amazing Mind Blast calls for endurance, and one target’s Last Resort spares only that target', () => {
  const { play } = gameWith(['Mind Blast 1']);
  const amazing = play('/activate character:Ilse power:Mind Blast target:Kell dice:2 1 19 1');
  expect(amazing.characters.Kell).toMatchObject({ stun: 3, unconscious: true });
  play('/undo', '@ana /power alternity name:Mind Blast rank:12');
  play('/activate character:Ilse power:Mind Blast target:Kell, Guard willing:true dice:15 1 1 1 1');
  expect(play('@ben press Last Resort (Kell)', '/status').characters).toMatchObject({
    Kell: { stun: 0 },
    Guard: { stun: 4 },
  });
});

test('Rejuvenate wastes an odd point, and a doubled Heal of oneself tires once', () => {
  const { play } = gameWith(['Rejuvenate 2', 'Heal 12']);
  play('@ana /character adjust stun:1 fatigue:2 mortal:1');
  expect(play('@ana /activate power:Rejuvenate use:stun steps:-3 dice:5').characters.Ilse).toMatchObject({
    stun: 0,
    fatigue: 1,
  });
  expect(play('@ana /activate power:Heal use:double steps:-2 dice:15').characters.Ilse).toMatchObject({
    mortal: 0,
    fatigue: 2,
  });
});

test('a player cannot name a secret Contact, and /resist meets it only when no other is left', () => {
  const { play, refuse } = alternityGame();
  play('/activate power:Contact target:Kell secret:true dice:2', '@ana /activate power:Contact target:Kell dice:9');
  expect(refuse('@ben /resist power:Guard')).toMatch(/knows of no contact/);
  expect(play('@ben /resist dice:2 1').characters.Ilse.powers).toEqual([]);
  play('@ben /resist dice:2 1');
  expect(play('/status').characters.Guard.powers).toEqual([]);
});

test('after a secret roll, a condition is hidden from players only if it would tell the degree', () => {
  const { play } = gameWith(['Cryokinetics 9', 'Photokinetics 6']);
  for (const use of ['Cryokinetics use:encase', 'Cryokinetics use:suspend', 'Photokinetics use:blind'])
    play(`/activate character:Ilse power:${use} target:Kell secret:true dice:9`);
  const names = play('@ben /status').characters.Kell.effects.map(({ name }) => name);
  expect(names).toEqual(['A power', 'suspended animation', 'A power']);
});
