import { describe, expect, test } from 'vitest';
import { openGame } from '#test/support/table.ts';

describe('until a player has a character', () => {
  const preparing = (...lines) => openGame().play('/game start system:torg', ...lines);

  test.each([
    ['their first sheet', []],
    ['a sheet made after an NPC', ['/character torg name:Thug npc:true']],
  ])('the GM alone sees %s, and may save it as an NPC', (_, earlier) => {
    const sheet = preparing(...earlier, '/character torg name:Juno');
    expect(sheet.private).toBe(true);
    expect(sheet.buttons).toContain('Save as an NPC');
  });

  test('an NPC’s sheet is not called the GM’s own character', () => {
    expect(preparing('/character torg name:Thug npc:true').text).not.toMatch(/your own character/);
  });

  test('a change to the settings is still public', () => {
    expect(preparing('/game settings typed-dice:true').private).toBe(false);
  });
});
