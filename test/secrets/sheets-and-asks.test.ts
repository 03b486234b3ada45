import { describe, expect, test } from 'vitest';
import { alternityGame, armedGame, idOf, openGame, torgGame } from '#test/support/table.ts';

describe('a GM who prepares before the players come', () => {
  function alone() {
    const game = openGame();
    game.play('/game start system:torg');
    return game;
  }

  test('is told whose a pasted sheet will be, and can save it as an NPC', () => {
    const { play, attempt } = alone();
    expect(attempt('/character paste text:Mobius, Mind 14, manipulation 27').text).toMatch(
      /any player who joins can read/,
    );
    expect(play('press Save as an NPC').private).toBe(true);
    expect(JSON.stringify(play('@ana /log'))).not.toMatch(/Mobius/);
  });

  test('gets a private card for a typed sheet, which stays their own until they say otherwise', () => {
    const { play } = alone();
    expect(play('/character torg name:Mobius manipulation:27')).toMatchObject({
      private: true,
      buttons: expect.arrayContaining(['Save as an NPC']),
    });
    expect(play('/power torg name:Cloud Mind').private).toBe(true);
    expect(play('@ana /log entry:2').text).toMatch(/Manipulation 27/);
    expect(play('press Save as an NPC').text).toMatch(/^Mobius is now an NPC/);
    expect(JSON.stringify(play('@ana /log'))).not.toMatch(/Mobius|Cloud/);
  });
});

test('once a character is an NPC, the log shows players none of its numbers, until that is undone', () => {
  const { play, attempt } = torgGame();
  play('@ana /activate power:Probe target:Teo dice:15');
  attempt('/character torg name:Mara npc:true');
  play('press Make an NPC');
  for (const entry of [3, 9]) expect(attempt(`@ben /log entry:${entry}`).text).not.toMatch(/14/);
  expect(play('/log entry:9').text).toMatch(/14/);
  expect(play('/undo', '@ben /log entry:3').text).toMatch(/Manipulation 14/);
});

test('a secret roll’s degree does not show through its effect', () => {
  const seen = ['1', '9'].map((face) => {
    const { play } = alternityGame();
    const card = play(
      '@ana /power alternity name:Empathy',
      `@ana /activate power:Empathy target:Kell secret:true dice:${face}`,
    );
    return [card.text, play('@ben /status').text, play('@ben /character show character:Ilse').text];
  });
  expect(seen[0]).toEqual(seen[1]);
});

describe('a secret ask', () => {
  function asked() {
    const game = torgGame();
    const card = game.play('/check skill:find difficulty:12 ask:Teo secret:true note:Your friend has a second key');
    return { ...game, card };
  }

  test('has a note that only its player and the GM can read', () => {
    const { play, refuse, card } = asked();
    expect(card.text + play('@ana /recap').text + play('@ana /log entry:9').text).not.toMatch(/second key/);
    expect(refuse('@ana press Read')).toMatch(/not for you/);
    expect(play('@ben press Read').text).toMatch(/second key/);
  });

  test('is answered once', () => {
    const { play, refuse, table } = asked();
    expect(play('@ben press Roll dice:3').buttons).not.toContain('Again');
    expect(refuse('@ben press Roll')).toMatch(/has been made/);
    expect(table.registry.action('check', 'torg').repeats).toBeDefined();
  });
});

test('hiding an NPC leaves a player the result of her own Possibility', () => {
  const { play } = armedGame('torg');
  play('@ana /attack target:Guard 1 dice:3', '/character torg name:Guard 1 hidden:true');
  const { text } = play('@ana press Possibility dice:19');
  expect(text).toMatch(/^Hit: Mara attacks Someone unseen.*Possibility 19/s);
  expect(text).not.toMatch(/Guard/);
});

test('a secret power hides a later check’s steps, whoever that check is aimed at', () => {
  const { play } = alternityGame();
  play('@ana /power alternity name:Empathy', '@ana /activate power:Empathy target:Kell secret:true dice:1 1');
  for (const target of ['target:Kell', ''])
    expect(play(`@ana /check skill:Interaction ${target} dice:11`).text).toMatch(
      /d20 11 and a modifier that only the GM sees/,
    );
  expect(play('/log entry:11').text).toMatch(/Empathy/);
  expect(play('/log entry:12').text).not.toMatch(/Empathy/);
});

test('a correction that turns a secret answer does not tell the players so', () => {
  const { play, attempt } = torgGame();
  play('/check skill:find difficulty:3 ask:Teo secret:true', '@ben press Roll dice:11');
  expect(attempt('/fix entry:9 difficulty:30').reply.messages.map((message) => message.private)).toEqual([true]);
  play('press Go ahead');
  expect(play('/log').text).toMatch(/changed by/);
  expect(play('@ben /log').text).not.toMatch(/changed by/);
});

describe('what a player chose is on the card, but not a number that the GM gave', () => {
  const stealth = '/check character:Mara skill:stealth target:Guard dice:11';

  test('in a roll for them', () =>
    expect(torgGame().play(`${stealth} difficulty:23`).reply.messages[0].card.lines.join()).not.toMatch(/23/));

  test('in a correction', () => {
    const { play } = torgGame();
    play(`@ana ${stealth} difficulty:3`);
    expect(play('@ben /log entry:9').text).toMatch(/DN 3/);
    play('/fix difficulty:23');
    expect(play('@ben /log entry:10').text).not.toMatch(/23/);
  });

  test('in an ask', () => {
    const { play } = torgGame();
    play('/check ask:Mara skill:stealth target:Guard difficulty:23');
    expect(play('@ana press Roll dice:11').text).not.toMatch(/23/);
  });
});

test('a Save that was offered before the players came makes a hidden NPC once they have', () => {
  const { play, attempt } = openGame();
  play('/game start system:torg');
  attempt('/character paste text:Mobius, Mind 14, manipulation 27');
  play('@ana /character sample');
  expect(play('press Save').private).toBe(true);
  expect(JSON.stringify(play('@ana /log'))).not.toMatch(/Mobius/);
});

test('an asked roll cannot be made again, even by a button that no card offers', () => {
  const { play, send } = torgGame();
  play('/check skill:find difficulty:12 ask:Teo', '@ben press Roll dice:3');
  const id = idOf(play('@ben /check skill:find difficulty:12'), 'Again');
  expect(send('@ben', { button: id.replace('"entry":11', '"entry":10') }).text).toMatch(/made only once/);
});
