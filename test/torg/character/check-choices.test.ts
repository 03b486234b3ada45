import { describe, expect, test } from 'vitest';
import { armedGame, torgGame } from '#test/support/table.ts';
import { checks } from '#test/support/torg-rules.ts';

const totals = (result) => checks(result).map(({ character, total }) => [character, total]);

describe('the skill that a check means', () => {
  test('is the attribute for its first three letters, even if a skill starts with them too', () => {
    const result = torgGame().play('@ana /skill name:persuasion value:13', '@ana /check skill:per dice:11');
    expect(totals(result)).toEqual([['Mara', 8]]);
  });

  test('is not first aid for only two of its letters', () => {
    const result = armedGame('torg').play('@ana /check skill:fi target:Teo dice:11');
    expect(checks(result)).toMatchObject([{ kind: 'plain', total: 12 }]);
  });

  test('may be shortened for a group whose members all have it', () => {
    expect(totals(armedGame('torg').play('/check character:Mara, Teo skill:fire dice:11 11'))).toEqual([
      ['Mara', 12],
      ['Teo', 12],
    ]);
  });

  test('is not one member’s field of study for a whole group', () => {
    const { play } = torgGame();
    play('@ana /skill name:scholar (law) value:12');
    expect(play('/check character:Mara, Teo skill:scholar dice:11 11').text).toMatch(/^2 totals: scholar, unskilled/);
  });

  test('must be on the sheet or in the book, even with a field of study', () => {
    expect(torgGame().refuse('@ana /check skill:juggling (knives)')).toMatch(/Add it with \/skill, or give score:/);
  });
});

describe('a check', () => {
  test('by a group goes on without one who is unconscious', () => {
    const { play } = torgGame();
    play('@ben /character adjust k:true o:true');
    expect(totals(play('/check character:Mara, Teo skill:Mind dice:11'))).toEqual([['Mara', 10]]);
  });

  test('on a target takes no turn in a fight, unless it is first aid', () => {
    const result = torgGame().play('/fight start with:Guard', '@ana /check skill:charm target:Teo dice:11');
    expect(result.fight.waiting).toEqual(['Mara', 'Teo']);
  });

  test.each([
    ['turn:true', false],
    ['turn:false', true],
  ])('with %s leaves an absent character away: %s', (options, away) => {
    const { play } = torgGame();
    play('@ana /character adjust away:true', `@ana /check skill:Mind ${options} dice:11`);
    expect(/away/i.test(play('@ana /status').text)).toBe(away);
  });
});

describe('first aid for mental shock alone', () => {
  const shocked = () => {
    const game = armedGame('torg');
    game.play('/character adjust character:Teo shock:2', '/character adjust character:Guard 1 shock:2');
    return game;
  };

  test.each([
    ['a player, on an NPC whose sheet a refusal would give away', '@ana /check target:Guard 1'],
    ['anyone who states a DN', '@ana /check target:Teo difficulty:8'],
  ])('is rolled by %s', (_, line) => {
    expect(checks(shocked().play(`${line} skill:first aid dice:11`))).toMatchObject([
      { kind: 'healing', success: true },
    ]);
  });

  test.each([
    ['Mara', 'Teo'],
    ['Guard 2', 'Teo'],
    ['Guard 2', 'Guard 1'],
  ])('is refused by %s on %s', (healer, patient) => {
    expect(shocked().refuse(`/check character:${healer} skill:first aid target:${patient}`)).toMatch(
      /nothing that first aid would treat/,
    );
  });
});
