import { expect, test } from 'vitest';
import { running } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, Member, player, textOf } from '#test/support/member.js';

const CY = '100000000000000004';
const SHEET = 'DEX 10\nTOU 11\nfire combat 12\ntaunt 12\nPistol 14\nPossibilities 3';
const HANDS = {
  Mara: ['Action', 'Adrenalin', 'Drama', 'Hero'],
  Teo: ['Haste', 'Presence', 'Supporter', 'Willpower'],
  Quin: ['Coup de Grace', 'Escape', 'Idea', 'Romance'],
};

const shoot = (target, faces) => ['Pistol', target, ['Options', { set: `dice:${faces}` }], 'Go'];
const pingsOf = (message) => message.allowed_mentions.users ?? [];
const labelsOf = (message) => buttonsOf(message).map(({ label, placeholder }) => label ?? placeholder);

/** Checks a public card, and returns it. */
function shows(card, ...parts) {
  for (const part of parts) expect(textOf(card).replaceAll('**', '')).toMatch(part);
  expect(isPrivate(card)).toBe(false);
  return card;
}

/** Checks that a card tells of a pooling, and pings nobody. */
function pooled(card, title) {
  shows(card, title);
  expect(card.allowed_mentions).toEqual({ parse: [] });
  expect(textOf(card)).not.toContain('<@');
}

/** The GM turns the deck on from the first card. Ana, Ben and Cy paste their sheets, and are given `HANDS`. */
async function party() {
  const scene = await running();
  const { discord, gm } = scene;
  const [ana, ben, cy, master] = [scene.ana, scene.ben, new Member(discord, CY), gm].map(player);
  const { message: opening } = await gm.run('game start', { system: 'torg' });
  shows(await master.follow(opening, 'Use the drama deck'), 'deck: true');
  await gm.run('game settings', { 'typed-dice': true, hand: 0 });
  for (const [index, [character, hand]] of Object.entries(HANDS).entries()) {
    await [ana, ben, cy][index].follow(opening, ['Paste my sheet', { text: `${character}\n${SHEET}` }], 'Save');
    for (const card of hand) await gm.run('deck give', { character, card });
  }
  await gm.run('game settings', { hand: 4 });
  await gm.run('character torg', { name: 'Boss', npc: true, toughness: 15 });
  await gm.run('skill', { character: 'Boss', name: 'fire combat', value: 12 });
  await gm.run('skill', { character: 'Boss', name: 'dodge', value: 12 });
  await gm.run('weapon', { character: 'Boss', name: 'Pistol' });
  return { ...scene, ana, ben, cy, master };
}

test('three heroes play a dramatic fight with the drama deck, from /act and the cards', { tags: 'slow' }, async () => {
  const { discord, query, gm, ana, ben, cy, master } = await party();
  // The game's seed fixes each round's card. The rolls are typed into /act's Options.
  const setUp = discord.exchanges.size;
  const fight = await master.act(['Start a dramatic fight', { with: 'Boss' }]);
  shows(fight, 'Villains first', 'Waiting for Boss');

  shows(await master.act(...shoot('Teo', 3)), 'Miss: Boss attacks Teo', 'Waiting for Mara, Teo, Quin');
  const first = shows(await ana.act(...shoot('Boss', 3)), 'Miss: Mara attacks Boss');
  expect(labelsOf(first)).not.toContain('Action');
  pooled(await ana.follow(first, 'Pool a card', 'Pool Action'), 'Mara pools Action');
  await ben.act(...shoot('Boss', 3));
  pooled(await ben.act('Cards (pool one)', 'Pool Haste'), 'Teo pools Haste');
  await cy.act(...shoot('Boss', 3));
  pooled(await cy.act('Cards (pool one)', 'Pool Coup de Grace'), 'Quin pools Coup de Grace');

  shows(await master.act('Next round'), 'Round 2');
  shows(await master.act(...shoot('Teo', 3)), 'Miss: Boss attacks Teo');
  const near = shows(await ana.act(...shoot('Boss', 7)), 'Miss: Mara attacks Boss');
  shows(await ana.follow(near, 'Action'), 'Hit: Mara attacks Boss', 'Plays Action');
  expect(ana.taps).toBe(1);
  pooled(await ana.act('Cards (pool one)', 'Pool Hero'), 'Mara pools Hero');
  shows(await ben.act(...shoot('Boss', 3)), 'Waiting for Quin');
  pooled(await ben.act('Cards (pool one)', 'Pool Supporter'), 'Teo pools Supporter');
  shows(await ben.act('Cards', 'Play Haste'), 'Teo plays Haste', 'Waiting for Teo, Quin');
  shows(await ben.act(...shoot('Boss', 4)), 'Teo attacks Boss', 'Waiting for Quin');
  shows(await cy.act('Cards', 'Coup de Grace to Mara'), 'Quin passes Coup de Grace to Mara');
  await cy.act(...shoot('Boss', 3));
  pooled(await cy.act('Cards (pool one)', 'Pool Idea'), 'Quin pools Idea');
  const idea = shows(await cy.act('Cards', 'Play Idea'), 'Quin plays Idea', 'The hero gets a hint');
  expect(pingsOf(idea)).toEqual([gm.id]);
  const answer = shows(await master.act(['Answer', { text: 'Aim for the valve.' }]), 'The GM answers Quin');
  expect(pingsOf(answer)).toEqual([CY]);
  expect(textOf(await cy.follow(answer, 'Read'))).toContain('Aim for the valve.');

  shows(await master.act('Next round'), 'Round 3', 'heroes get Flurry', 'villains get Flurry');
  shows(await master.act(...shoot('Teo', 3)), 'Miss: Boss attacks Teo');
  shows(await master.act(...shoot('Quin', 3)), 'Waiting for Mara, Teo, Quin');
  shows(await ana.act(...shoot('Boss', 3)), 'Waiting for Mara, Teo, Quin');
  pooled(await ana.act('Cards (pool one)', 'Pool Adrenalin'), 'Mara pools Adrenalin');
  const crowded = shows(await ana.act(...shoot('Boss', 15)), 'Hit: Mara attacks Boss', '= 14', 'Waiting for Teo, Quin');
  const menu = buttonsOf(crowded).find(({ placeholder }) => placeholder === 'Cards');
  expect(menu.options.map(({ label }) => label)).toContain('Hero');
  const picked = shows(await ana.follow(crowded, ['Hero', { dice: '15' }]), 'Plays Hero', '= 30) = 21');
  shows(await ben.follow(picked, 'Supporter'), 'Teo · Plays Supporter', '= 24');
  expect(ben.taps).toBe(1);

  const end = shows(await master.act('End the fight'), 'The fight is over, after 3 rounds');
  const kept = {
    Mara: ['Adrenalin', 'Coup de Grace', 'Drama'],
    Teo: ['Presence', 'Willpower'],
    Quin: ['Escape', 'Romance'],
  };
  const characters = query('SELECT data FROM characters').map(({ data }) => JSON.parse(data));
  for (const [name, cards] of Object.entries(kept)) {
    const { hand, pool } = characters.find((one) => one.name === name).sheet.cards;
    expect([hand.length, hand, pool]).toEqual([4, expect.arrayContaining(cards), []]);
    shows(end, `${name} · Hand`);
  }
  // Twelve cards were given, and the five that were played have been replaced.
  expect(textOf(await ana.act('Cards'))).toContain('139 cards in the deck');

  const typed = [...discord.exchanges.values()].slice(setUp).filter(({ interaction }) => interaction.type === 2);
  expect(new Set(typed.map(({ interaction }) => interaction.data.name))).toEqual(new Set(['act']));
  for (const card of [...discord.messages.values()].filter((one) => !isPrivate(one)))
    expect(labelsOf(card).filter((label) => label !== 'Cards').length, textOf(card)).toBeLessThanOrEqual(5);
});
