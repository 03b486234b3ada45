import { describe, expect, test } from 'vitest';
import { advance, drop, dropPaid, maintain, recover, usualRest } from '#rules/alternity/psionics/time-passing';
import { adjust } from '#rules/alternity/sheet-edits';
import { attempt, checks, mindwalker } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';
import { alternityGame } from '#test/support/table.ts';

const HOUR = 300;
const none = () => scripted();
const paidIn = ({ events }) => events.filter(({ type }) => type === 'upkeep').map(({ round }) => round);

describe('extended duration', () => {
  test.each([
    [undefined, { round: 1, phase: 'marginal' }],
    ['amazing', { round: 1, phase: 'good' }],
    ['marginal', { round: 2, phase: 'amazing' }],
  ])('a check in the %s phase starts the power at %j', (phase, start) => {
    expect(attempt(mindwalker(), 'Contact', 'd20:9', { phase }).events.at(-1)).toMatchObject(start);
  });

  test('it is free through the next round, and then ends unless the player has agreed to pay', () => {
    const { sheet } = attempt(mindwalker(), 'Contact', 'd20:9');
    expect(advance(sheet, 1, none()).sheet.active).toHaveLength(1);
    expect(advance(sheet, 2, none())).toMatchObject({ sheet: { pp: 9 }, events: [{ cause: 'not-kept' }] });
  });

  test.each([
    ['Contact', 'none', 'd20:9', [3, 4, 5]],
    ['Contact', 'rookie', 'd20:9', [3, 6, 9]],
    ['Contact', 'seasoned', 'd20:9', [3, 13, 23]],
    ['Contact', 'veteran', 'd20:9', [3, 53, 103]],
    ['Contact', 'exemplar', 'd20:9', [3, 303, 603]],
    ['Contact', 'legend', 'd20:9', [3, 1503, 3003]],
    ['Control Metabolism', 'rookie', 'd20:9', [3, 303, 603]],
    ['Clairvoyance', 'legend', 'd20:3', [5, 6, 7]],
    ['Morph', 'none', 'd20:6', [4, 5, 6]],
    ['Sensitivity', 'none', 'd20:9', [7, 12, 17]],
  ])('%s with the title %s, on %s, is paid for in rounds %j', (name, title, script, rounds) => {
    const { sheet } = attempt(mindwalker({ title }), name, script);
    expect(paidIn(maintain(sheet, { rounds: rounds.at(-1) - 1 }, none()))).toEqual(rounds);
  });

  test('the oldest is paid first, and upkeep is never fatigue', () => {
    const { sheet } = attempt(attempt(mindwalker({ pp: 3 }), 'Contact', 'd20:9').sheet, 'Bioweapon', 'd20:9');
    const result = maintain(sheet, { rounds: 'next' }, none());
    expect(result).toMatchObject({
      sheet: { pp: 0, fatigue: 0, active: [{ name: 'Contact' }] },
      events: [{ type: 'upkeep' }, { cause: 'unpaid' }],
    });
  });

  test('/maintain agrees to pay for the power that it names, and no other, or else for all', () => {
    const running = (line) => {
      const { play } = alternityGame();
      play('@ana /power alternity name:Clamber rank:2');
      play('@ana /activate power:Contact dice:9', '@ana /activate power:Clamber dice:9');
      const { pp, powers } = play(line).characters.Ilse;
      return [pp, ...powers.map(({ name }) => name)];
    };
    expect(running('@ana /maintain power:Clamber for:2')).toEqual([7, 'Clamber']);
    expect(running('@ana /maintain for:2')).toEqual([6, 'Contact', 'Clamber']);
  });

  test.each([
    ['aaa', [3, 6]],
    ['1998', [3, 4, 5, 6]],
  ])('in %s, a character with no title pays in rounds %j', (edition, rounds) => {
    const { sheet } = attempt(mindwalker(), 'Contact', 'd20:9');
    expect(paidIn(maintain(sheet, { rounds: 5 }, scripted('', {}, edition)))).toEqual(rounds);
  });

  test('with no span /maintain passes one round, and “next” runs to the earliest payment', () => {
    const { sheet } = attempt(attempt(mindwalker(), 'Sensitivity', 'd20:9').sheet, 'Contact', 'd20:9');
    expect([{}, { rounds: 'next' }].map((upkeep) => maintain(sheet, upkeep, none()).sheet.time)).toEqual([12, 24]);
    expect(() => maintain(mindwalker(), {}, none())).toThrow(/No power is running/);
    expect(maintain(mindwalker(), { floor: 3, rounds: 'next' }, none()).sheet).toMatchObject({ floor: 3, time: 0 });
  });

  test('a failure leaves a running copy as it was', () => {
    const { sheet } = maintain(attempt(mindwalker(), 'Contact', 'd20:9').sheet, { rounds: 0 }, none());
    expect(attempt(sheet, 'Contact', 'd20:19').sheet.active).toMatchObject([{ kept: true }]);
  });

  test('dropping ends the named power, or all of them, or only those that are paid for', () => {
    const { sheet } = attempt(attempt(mindwalker(), 'Bio-armor', 'd20:9').sheet, 'Contact', 'd20:9');
    const left = [drop(sheet, 'Bio-armor'), drop(sheet), dropPaid(sheet)].map((result) => result.sheet.active);
    expect(left).toMatchObject([[{ name: 'Contact' }], [], [{ name: 'Bio-armor' }]]);
  });

  test('a floor is a lasting order, set at no cost in time', () => {
    const { sheet } = maintain(attempt(mindwalker(), 'Contact', 'd20:9').sheet, { floor: 6 }, none());
    expect(advance(sheet, 20, none()).sheet).toMatchObject({ time: 240, pp: 6, active: [] });
  });

  test('a new success replaces a running copy, as the newest and not yet kept', () => {
    const both = maintain(
      attempt(attempt(mindwalker(), 'Contact', 'd20:9').sheet, 'Bioweapon', 'd20:9').sheet,
      { rounds: 0 },
      none(),
    ).sheet;
    expect(attempt(both, 'Contact', 'd20:9').sheet.active).toMatchObject([
      { name: 'Bioweapon', kept: true },
      { name: 'Contact', kept: false },
    ]);
  });
});

describe('recovery', () => {
  test.each([
    [20, 3],
    [13, 4],
    [12, 5],
    [6, 6],
    [3, 7],
  ])('an hourly die of %i takes 4 points to %i', (face, pp) => {
    expect(recover(mindwalker({ pp: 4 }), HOUR, true, scripted(`d20:${face}`)).sheet.pp).toBe(pp);
  });

  test('a Critical Failure on an empty pool is fatigue, and without the rank it is a Will feat', () => {
    expect(advance(mindwalker({ pp: 0, resolveMental: 0 }), HOUR, scripted('d20:20 d4:1'))).toMatchObject({
      sheet: { pp: 0, fatigue: 1 },
      events: [{ score: 10, step: 1 }, {}],
    });
  });

  test('the hour starts at the last attempt, or when the last power ended', () => {
    const { sheet } = attempt(advance(mindwalker(), 200, none()).sheet, 'Contact', 'd20:9');
    const lapsed = advance(sheet, 102, none()).sheet;
    expect(usualRest(lapsed)).toBe(200);
    expect(checks(advance(lapsed, 200, scripted('d20:12')))).toMatchObject([{ kind: 'recovery' }]);
  });

  test('each hour of a longer span is checked, counting from the last attempt', () => {
    const { sheet } = advance(mindwalker({ pp: 1, abstained: 200 }), 100 + HOUR + 50, scripted('d20:12 d20:6'));
    expect(sheet.pp).toBe(1 + 1 + 2);
  });

  test.each([
    [6, [{ change: 2 }]],
    [13, []],
    [20, [{ change: -1 }]],
  ])('an hourly die of %i reports the change in energy as %j', (face, changes) => {
    const { events } = advance(mindwalker({ pp: 4 }), HOUR, scripted(`d20:${face}`));
    expect(events.filter(({ type }) => type === 'energy')).toMatchObject(changes);
  });

  test('a full pool rolls nothing, and an order against rolling does not bind a rest', () => {
    expect(advance(mindwalker(), 100 * HOUR, none()).events).toEqual([]);
    const sheet = mindwalker({ pp: 1, autoRecover: false });
    expect(advance(sheet, HOUR, none()).events).toEqual([]);
    expect(recover(sheet, HOUR, true, scripted('d20:12')).sheet.pp).toBe(2);
  });

  test('a check restores no more than the pool holds', () =>
    expect(recover(mindwalker({ pp: 9 }), HOUR, true, scripted('d20:3')).sheet.pp).toBe(10));

  test('a Critical Failure takes the last point before it brings fatigue', () =>
    expect(advance(mindwalker({ pp: 1 }), HOUR, scripted('d20:20')).sheet).toMatchObject({ pp: 0, fatigue: 0 }));

  test('a power that is paid for blocks the hourly check, and /recover ends it', () => {
    const { sheet } = attempt(mindwalker({ title: 'legend' }), 'Contact', 'd20:9');
    expect(checks(maintain(sheet, { rounds: 2 * HOUR }, none()))).toEqual([]);
    expect(recover(sheet, 1, true, none()).events).toMatchObject([{ cause: 'dropped' }]);
  });

  test.each([
    ['Mind Shield', 'd20:9 d4:1'],
    ['Bio-armor', 'd20:2'],
    ['Psychic Armor', 'd20:9 d6:1 d4:1'],
  ])('%s blocks no recovery, and outlasts /recover', (name, script) => {
    const { sheet } = attempt(mindwalker(), name, script);
    expect(recover(sheet, HOUR, true, scripted('d20:12')).sheet).toMatchObject({ pp: 10, active: [{ name }] });
  });

  test('even a failed attempt starts the hour and the rest again', () =>
    expect(attempt(mindwalker({ rested: 9, abstained: 9 }), 'Suggest', 'd20:19').sheet).toMatchObject({
      rested: 0,
      abstained: 0,
    }));

  test('eight hours that are not rest roll every hour, and restore nothing more', () =>
    expect(recover(mindwalker({ pp: 1 }), 8 * HOUR, false, scripted('d20:19 '.repeat(8))).sheet.pp).toBe(1));

  test('one rest of eight hours restores every point with no check', () => {
    expect(recover(mindwalker({ pp: 0 }), 8 * HOUR, true, none()).sheet.pp).toBe(10);
  });

  test('shorter rests roll hourly and add up, unless something breaks them', () => {
    const { sheet } = recover(mindwalker({ pp: 1 }), 7 * HOUR, true, scripted('d20:19 '.repeat(7)));
    expect(recover(sheet, HOUR, true, none()).sheet.pp).toBe(10);
    expect(recover(advance(sheet, 1, none()).sheet, HOUR, true, scripted('d20:19')).sheet.pp).toBe(1);
  });
});

describe('fatigue', () => {
  const spent = (script) => adjust(attempt(mindwalker(), 'Contact', 'd20:9').sheet, { fatigue: 5 }, scripted(script));

  test('at half Constitution a failed Resolve-physical, with no fatigue steps, is collapse', () => {
    expect(spent('d20:13')).toMatchObject({
      sheet: { unconscious: true, active: [] },
      events: [{ change: 5 }, { kind: 'collapse', step: 0 }, {}, {}],
    });
  });

  test('a success puts it off by degree, or until more fatigue comes', () => {
    const { sheet } = spent('d20:6');
    expect([1, 2].map((rounds) => advance(sheet, rounds, none()).sheet.unconscious)).toEqual([false, true]);
    expect(attempt({ ...sheet, pp: 1 }, 'Sensitivity', 'd20:1 d20:1').sheet).toMatchObject({
      unconscious: true,
      fatigue: 5,
      active: [],
    });
  });

  test('unconscious time is rest: energy is checked first, and a point of fatigue back wakes the character', () => {
    const result = advance(spent('d20:13').sheet, HOUR, scripted('d20:19 d20:1 d20:2 d20:3'));
    expect(checks(result)).toMatchObject([
      { kind: 'recovery', step: 5 },
      { kind: 'fatigue', degree: 'good' },
    ]);
    expect(result.sheet).toMatchObject({ fatigue: 3, unconscious: false });
  });

  test.each([
    [12, 1],
    [6, 2],
    [3, 3],
  ])('a check of %i at a full track puts the collapse off for %i rounds', (face, collapseIn) =>
    expect(spent(`d20:${face}`).sheet).toMatchObject({ unconscious: false, collapseIn }),
  );

  test('one short of a full track calls for no check, and neither does a full one while unconscious', () => {
    expect(adjust(mindwalker(), { fatigue: 4 }, none()).sheet.unconscious).toBe(false);
    expect(adjust(mindwalker({ stun: 10, unconscious: true }), { fatigue: 5 }, none()).sheet.fatigue).toBe(5);
  });

  test.each([
    ['aaa', [0, 1, 2, 3, 4]],
    ['1998', [0, 0, 1, 2, 3]],
  ])('in %s, an hour’s rest removes %j, from a Critical Failure up', (edition, eased) => {
    const rest = (face) => recover(mindwalker({ fatigue: 4 }), HOUR, true, scripted(`d20:${face} d12:1`, {}, edition));
    expect([20, 19, 11, 5, 2].map((face) => 4 - rest(face).sheet.fatigue)).toEqual(eased);
  });

  test('fatigue does not ease without rest', () =>
    expect(recover(mindwalker({ fatigue: 2 }), 9 * HOUR, false, none()).sheet.fatigue).toBe(2));
});
