import { expect, test } from 'vitest';
import { alternityGame, armedGame, torgGame } from '#test/support/table.ts';

function cardOf({ reply }, reader) {
  const { card, buttons } = reply.messages.find((message) => message.private === (reader === 'gm'));
  return { title: card.title, text: card.lines.join('\n'), buttons: buttons.map(({ label }) => label) };
}

test.each([
  ['torg', 'Mara', '2 19', /^Miss: Guard 1 and 2 attack Mara$/],
  ['torg', 'Mara', '19 2', /^Hit: Guard 1 and 2 attack Mara$/],
  ['alternity', 'Ilse', '19 1 2 1', /^Miss: Guard 1 and 2 attack Ilse$/],
])('in %s, when NPCs attack %s and an NPC on dice %s, players learn only of their own', (system, name, dice, title) => {
  const attack = armedGame(system).play(`/attack character:Guard 1, Guard 2 target:${name}, Guard 3 dice:${dice}`);
  expect(cardOf(attack, 'players').title).toMatch(title);
});

test('an NPC’s power that activates but is resisted is told as a failure', () => {
  // 13 − 1 beats the power's difficulty of 8, but not Mara's resistance of 13.
  const daze = torgGame().play('/activate power:Daze target:Mara dice:9');
  expect(cardOf(daze, 'players').title).toBe('Guard’s power fails against Mara');
});

test('a roll against a hidden NPC is secret without being asked to be', () => {
  const { play } = torgGame();
  const probe = play(
    '/character torg name:Guard hidden:true',
    '/activate character:Mara power:Probe target:Guard dice:19',
  );
  expect(cardOf(probe, 'players').title).toBe('Mara acts in secret');
});

test('a secret attack offers reactions to each player that it hit, and to no NPC', () => {
  const attack = armedGame('torg').play('/attack character:Guard 1 target:Mara, Teo, Guard 3 secret:true dice:19');
  const defences = cardOf(attack, 'players').buttons.filter((label) => label.startsWith('Defend'));
  expect(defences).toEqual(['Defend (Mara)', 'Defend (Teo)']);
});

test('players see a Defend for an NPC who cannot resist, and the GM does not', () => {
  const { play } = torgGame();
  play('/character torg name:Guard resistance:0');
  const probe = play('/activate character:Mara power:Probe target:Guard dice:19');
  expect(cardOf(probe, 'players').buttons).toContain('Defend (Guard)');
  const secret = play('/undo', '/activate character:Mara power:Probe target:Guard secret:true dice:19');
  expect(cardOf(secret, 'gm').buttons).not.toContain('Defend (Guard)');
});

test('damage to a player and an NPC together is no contest, so the player sees their own arithmetic', () => {
  const damage = torgGame().play('/damage character:Mara, Guard amount:12');
  expect(cardOf(damage, 'players').text).toMatch(/12.* vs Toughness/);
});

test('a check under an NPC’s unseen effect shows its steps and situation die only to the GM', () => {
  const { play } = alternityGame();
  play(
    '/power alternity name:Hex discipline:Telepathy extended:true modifier:1',
    '/activate power:Hex target:Kell willing:true dice:2',
  );
  const check = play('@ben /check skill:Will dice:5 3');
  expect(check.text).toMatch(/d20 5 and a modifier that only the GM sees/);
  expect(check.buttons).toContain('GM view');
  expect(play('/log entry:11').text).toMatch(/d20 5 \+ d6 3/);
  expect(play('@ana /check skill:Will dice:5 3').buttons).not.toContain('GM view');
});
