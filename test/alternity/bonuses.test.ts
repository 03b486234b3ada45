import { describe, expect, test } from 'vitest';
import { takeHit } from '#rules/alternity/character/hit';
import { checkable } from '#rules/alternity/character/skill-check';
import { mayTry, skillCheckSpec } from '#rules/alternity/check';
import { weaponsOf } from '#rules/alternity/combat/weapons';
import { lastResortFor, spendLastResort } from '#rules/alternity/pools';
import { runOnCopy } from '#rules/alternity/run';
import { concealPower } from '#rules/alternity/secrecy';
import { checks, mindwalker } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';
import { alternityGame } from '#test/support/table.ts';

describe('a power of the table’s own', () => {
  function raised(name, fields) {
    const { play } = alternityGame();
    play(
      '@ana /skill name:Bluff value:12',
      `@ana /power alternity name:${name} discipline:ESP extended:true ${fields}`,
    );
    return { play, card: play(`@ana /activate power:${name} dice:9`) };
  }

  test('shows its modifier among the steps on every check', () =>
    expect(raised('Poise', 'modifier:-1').card.text).toContain('Checks are at step −1 (−1 Poise)'));

  test.each([
    ['modifier:-1', false],
    ['text:Hums', true],
  ])('with %s waits for the GM’s answer: %s', (fields, waits) =>
    expect(raised('Poise', fields).card.buttons.includes('Answer')).toBe(waits),
  );

  test('is not listed on a check at a degree that gives no steps', () =>
    expect(checks(raised('Poise', 'modifier:0/-1/-2').play('@ana /check skill:Bluff'))[0].steps).toEqual([]));

  test('helps a skill that has the same name', () =>
    expect(checks(raised('Bluff', 'modifier:-1 on:Bluff').play('@ana /check skill:Bluff'))[0].step).toBe(-1));
});

describe('a running power whose results are concealed', () => {
  const guidance = { name: 'Guidance', degree: 'good', dueIn: 2, gives: { score: 16 } };
  const concealed = () => mindwalker({ active: [concealPower(guidance)] });

  test('can be concealed again', () => expect(concealPower(concealPower(guidance))).toEqual(concealPower(guidance)));

  test('lends no helper to roll', () => {
    expect(checkable(concealed(), 'aaa')).toEqual(checkable(mindwalker(), 'aaa'));
    expect(mayTry(concealed(), 'Guidance', 'aaa')).toBe(false);
    expect(() => skillCheckSpec({ sheet: concealed(), edition: 'aaa' }, 'plain', 'Guidance')).toThrow(
      /not on the sheet/,
    );
  });

  test('lends no weapon and no Last Resort point', () => {
    expect([weaponsOf(concealed()), lastResortFor(concealed(), 'any')]).toEqual([[], undefined]);
    expect(() => spendLastResort({ sheet: concealed(), events: [] }, 'any')).toThrow(/No Last Resort point/);
  });

  test.each(['LI', 'mind'])('stops no %s damage', (type) =>
    expect(runOnCopy(concealed(), scripted(), (run) => takeHit(run, { formula: '3s', type })).sheet.stun).toBe(3),
  );
});
