import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UNARMED, WEAPONS } from '#rules/alternity/catalogue/gear';
import { restore } from '#rules/alternity/character/durability';
import { medicineOf, treat } from '#rules/alternity/character/healing';
import { takeHit } from '#rules/alternity/character/hit';
import { skillCheckSpec } from '#rules/alternity/check';
import { attackChecks } from '#rules/alternity/combat/attack';
import { actionScoreOf, actionsOf } from '#rules/alternity/combat/fight-rules';
import { blowOf } from '#rules/alternity/combat/weapons';
import { advance, recover } from '#rules/alternity/psionics/time-passing';
import { runOnCopy } from '#rules/alternity/run';
import { dazedSteps, isDead, ratingsOf, sheetSchema } from '#rules/alternity/sheet';
import { DAY, HOUR, SCENE, WEEK } from '#rules/alternity/time';
import { sum } from '#rules/working';
import { seededDice } from '#table/dice/seeded';
import { checks, mindwalker } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';

const hit = (fields, blow, script) => runOnCopy(mindwalker(fields), scripted(script), (run) => takeHit(run, blow));
const tracks = ({ sheet: { stun, wounds, mortal } }) => [stun, wounds, mortal];
const layer = (name, armour) => ({ name, gives: { armour } });

describe('a hit', () => {
  test.each([
    ['5s', {}, [5, 0, 0]],
    ['5w', {}, [2, 5, 0]],
    ['3m', {}, [1, 1, 3]],
    ['15s', {}, [10, 2, 0]],
    ['4s', { stun: 10 }, [10, 2, 0]],
    ['7w', { stun: 9, wounds: 6 }, [10, 10, 2]],
    ['9m', {}, [4, 4, 5]],
  ])('of %s on %j marks %j', (formula, fields, marked) => expect(tracks(hit(fields, { formula }))).toEqual(marked));

  test('meets the armour of its type, which spares no secondary damage, and with no type meets none', () => {
    const armour = { ratings: 'd4/d6+2/d8-3' };
    expect(tracks(hit({ armour }, { formula: '4w', type: 'HI' }, 'd6:6'))).toEqual([2, 0, 0]);
    expect(tracks(hit({ armour }, { formula: '4w', type: 'En' }, 'd8:1'))).toEqual([2, 4, 0]);
    expect(tracks(hit({ armour }, { formula: '4w' }))).toEqual([2, 4, 0]);
  });

  test('meets the best rolled layer, and every flat one', () => {
    const effects = [layer('Hide', { ratings: 'd6/d6/d6' }), layer('Shield', { ratings: '2/2/0' })];
    expect(
      tracks(hit({ armour: { ratings: 'd4/d4/d4' }, effects }, { formula: '9s', type: 'LI' }, 'd4:4 d6:3')),
    ).toEqual([3, 0, 0]);
  });

  test.each([
    ['4m', 'ordinary', [2, 4, 0]],
    ['4w', 'ordinary', [4, 0, 0]],
    ['4s', 'ordinary', [0, 0, 0]],
    ['4m', 'good', [2, 2, 4]],
  ])('of %s at %s firepower, on Good toughness, marks %j', (formula, firepower, marked) =>
    expect(
      tracks(hit({ armour: { ratings: '0/0/0', toughness: 'good' } }, { formula, type: 'HI', firepower })),
    ).toEqual(marked),
  );

  test('that is Amazing calls for endurance with the new steps, unless it was degraded or marked nothing', () => {
    const amazing = { formula: '6s', type: 'LI', amazing: true };
    expect(hit({}, amazing, 'd20:9 d6:2').sheet).toMatchObject({ stun: 6, unconscious: true });
    expect(hit({ skills: [{ name: 'Endurance', score: 12 }] }, amazing, 'd20:9 d4:2').sheet.unconscious).toBe(false);
    expect(checks(hit({ armour: { ratings: '9/9/9' } }, amazing))).toEqual([]);
    expect(checks(hit({ armour: { ratings: '0/0/0', toughness: 'good' } }, { ...amazing, formula: '2w' }))).toEqual([]);
  });

  test('to the mind meets only a pool, which ends when it is spent', () => {
    const pool = {
      name: 'Psychic Armor',
      standing: true,
      dueIn: 99,
      gives: { pool: { points: 3, rates: { mind: 1, tiring: 2 } } },
    };
    const fields = { armour: { ratings: '9/9/9', toughness: 'amazing' }, active: [pool] };
    expect(hit(fields, { formula: '5s', type: 'mind' }).sheet).toMatchObject({ stun: 2, active: [] });
    expect(hit(fields, { formula: '2f', tiring: true }).sheet).toMatchObject({
      fatigue: 1,
      active: [{ gives: { pool: { points: 1 } } }],
    });
  });

  test('dazes by track, and a GM may waive stun and wounds', () => {
    const sheet = mindwalker({ stun: 6, wounds: 6, mortal: 2, fatigue: 1 });
    expect([
      sum(dazedSteps(sheet)),
      sum(dazedSteps(sheet, true)),
      sum(dazedSteps({ ...sheet, stun: 5, wounds: 5 })),
    ]).toEqual([5, 3, 3]);
  });
});

describe('an attack', () => {
  const [pistol, rifle] = ['9mm charge pistol', '11mm charge rifle'].map((start) =>
    WEAPONS.find(({ name }) => name.startsWith(start)),
  );
  const ones = { dice: { roll: () => 1 }, edition: '1998' };
  const made = (fields, options, target = {}) =>
    checks(
      runOnCopy(mindwalker(fields), ones, (run) => attackChecks(run, options, [{ id: 2, sheet: mindwalker(target) }])),
    )[0];
  const skills = [
    { name: 'Modern Ranged Weapons-pistol', score: 13 },
    { name: 'rifle', score: 12 },
  ];

  test('takes its weapon’s steps for range', () => {
    expect([8, 16, 60].map((range) => made({ skills }, { weapon: pistol, range }).step)).toEqual([-1, 1, 3]);
    expect([80, 160, 400].map((range) => made({ skills }, { weapon: rifle, range }).step)).toEqual([-1, 0, 1]);
  });

  test('falls back on the broad skill, and then on half the ability', () => {
    const broad = [{ name: 'Modern Ranged Weapons', score: 11, broad: true }];
    expect(made({ skills: broad }, { weapon: rifle, range: 100 })).toMatchObject({ score: 11, step: 1 });
    expect(made({ strength: 13 }, { weapon: UNARMED })).toMatchObject({ score: 6, step: 1 });
    expect(
      skillCheckSpec({ sheet: mindwalker({ constitution: 13 }), edition: '1998' }, 'plain', 'Stamina-endurance'),
    ).toMatchObject({
      score: 13,
      skill: 'Stamina-endurance',
    });
  });

  test.each([
    [{ dexterity: 15, strength: 5 }, 3],
    [{ dexterity: 15, armour: { ratings: '0/0/0', penalty: 4 } }, 0],
    [{ dexterity: 5, armour: { ratings: '0/0/0', penalty: 1 } }, -1],
    [{ dexterity: 15, unconscious: true }, 0],
  ])('is resisted by a target with %j at %i', (target, step) =>
    expect(made({ skills }, { weapon: rifle, range: 100 }, target).step).toBe(step),
  );

  test('adds Strength to a blow, which does at least 1', () => {
    const dealt = (strength, weapon) =>
      hit({}, blowOf(mindwalker({ strength }), weapon, 1, '1998'), 'd4:1').events[0].points;
    expect([3, 6, 10, 13].map((strength) => dealt(strength, UNARMED))).toEqual([1, 1, 1, 3]);
    expect(dealt(13, pistol)).toBe(2);
  });

  test('action numbers follow the abilities', () => {
    expect(actionScoreOf(mindwalker({ dexterity: 11, intelligence: 12 }))).toBe(12);
    expect([5, 6, 13, 14, 22].map((will) => actionsOf(mindwalker({ will }), '1998'))).toEqual([1, 2, 2, 3, 4]);
  });
});

describe('after a hit', () => {
  const dying = () => ({ ...hit({}, { formula: '1m' }).sheet, autoRecover: false });

  test('the scene ends in ten minutes, or on a rest', () => {
    const { sheet } = hit({}, { formula: '10s' });
    expect(advance(sheet, SCENE - 1, scripted()).sheet).toMatchObject({ stun: 10, unconscious: true });
    expect(advance(sheet, SCENE, scripted()).sheet).toMatchObject({ stun: 0, unconscious: false });
    expect(recover(sheet, 1, true, scripted()).sheet).toMatchObject({ stun: 0, unconscious: false });
  });

  test('full wounds keep a character out until one heals', () => {
    const { sheet } = advance(hit({}, { formula: '10w' }).sheet, SCENE, scripted('d20:2 d6:1'));
    expect(sheet.unconscious).toBe(true);
    expect(runOnCopy(sheet, scripted(), (run) => restore(run, { wounds: 1 })).sheet.unconscious).toBe(false);
  });

  test('the dying roll at the scene’s end and then hourly, for 1 on a Failure and 2 on a Critical Failure', () => {
    const { sheet } = advance(dying(), SCENE, scripted('d20:15 d6:1 d20:20 d8:1'));
    expect(sheet).toMatchObject({ mortal: 2, fatigue: 2, dyingIn: HOUR });
    expect(advance(sheet, HOUR, scripted('d20:20 d20:1')).sheet.mortal).toBe(4);
  });

  test('the dead roll no more', () => {
    const { sheet, events } = advance({ ...dying(), mortal: 4 }, WEEK, scripted('d20:19 d20:9'));
    expect([isDead(sheet), events.at(-1).type]).toEqual([true, 'died']);
  });

  test.each([
    ['d20:20', 5],
    ['d20:19', 4],
    ['d20:12', 3],
    ['d20:6', 2],
    ['d20:3', 1],
  ])('a week of rest on %s leaves %i of 5 wounds', (script, wounds) => {
    const rested = recover(mindwalker({ wounds: 5 }), WEEK - 1, true, scripted()).sheet;
    expect(recover(advance(rested, WEEK, scripted()).sheet, 1, true, scripted(script)).sheet.wounds).toBe(wounds);
  });

  test.each([
    ['first aid', 'good', { stun: 5 }, { stun: 2 }],
    ['first aid', 'good', { stun: 10, wounds: 2, unconscious: true }, { stun: 8, wounds: 2, unconscious: false }],
    ['first aid', 'ordinary', { stun: 3, knockedOut: true, unconscious: true }, { stun: 2, unconscious: false }],
    ['first aid', 'amazing', { stun: 5, wounds: 3 }, { stun: 5, wounds: 2 }],
    ['first aid', 'ordinary', { mortal: 1, dyingIn: 5 }, { firstAid: true, dyingIn: DAY }],
    ['first aid', 'failure', { stun: 5 }, { stun: 5 }],
    ['Medical Science-treatment', 'ordinary', { wounds: 3 }, { wounds: 1 }],
    ['surgery', 'ordinary', { wounds: 3, mortal: 2 }, { wounds: 1, mortal: 1, waits: [{ dueIn: HOUR }] }],
    ['surgery', 'critical-failure', { mortal: 2 }, { mortal: 3 }],
  ])('%s, %s, on %j', (name, degree, fields, after) =>
    expect(
      runOnCopy(mindwalker(fields), scripted(), (run) => treat(run, medicineOf(name), degree)).sheet,
    ).toMatchObject(after),
  );
});

test('whatever is dealt, restored or rested, every track stays within its rating, and the sheet stays whole', () => {
  const formula = fc
    .tuple(fc.constantFrom('1', '7', 'd6', '2d8+3', '99'), fc.constantFrom(...'swmf'))
    .map((parts) => parts.join(''));
  const move = fc.oneof(
    fc.record({ formula, type: fc.constantFrom(undefined, 'LI', 'mind'), amazing: fc.boolean() }),
    fc.record({ marks: fc.dictionary(fc.constantFrom('stun', 'wounds', 'mortal', 'fatigue'), fc.nat(12)) }),
    fc.record({ rounds: fc.constantFrom(1, SCENE, HOUR, WEEK), rest: fc.boolean() }),
  );
  const holds = (constitution, moves, seed) => {
    const context = { dice: { roll: seededDice('00', seed) }, edition: '1998' };
    let sheet = mindwalker({ constitution, armour: { ratings: 'd4-1/d4/d6' } });
    for (const { marks, rounds, rest, ...blow } of moves) {
      const wasDead = isDead(sheet);
      if (rounds) sheet = (rest ? recover(sheet, rounds, true, context) : advance(sheet, rounds, context)).sheet;
      else sheet = runOnCopy(sheet, context, (run) => (marks ? restore(run, marks) : takeHit(run, blow))).sheet;
      const ratings = ratingsOf(sheetSchema.parse(sheet));
      for (const [track, rating] of Object.entries(ratings)) expect(sheet[track]).toBeLessThanOrEqual(rating);
      if (['stun', 'wounds', 'mortal'].some((track) => sheet[track] === ratings[track]))
        expect(sheet.unconscious).toBe(true);
      expect(isDead(sheet) || !wasDead).toBe(true);
    }
  };
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), fc.array(move, { minLength: 5, maxLength: 15 }), fc.nat(), holds),
    { seed: 11, numRuns: 400 },
  );
});
