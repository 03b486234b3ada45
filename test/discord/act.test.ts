import { expect, test } from 'vitest';
import { running } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, player, textOf } from '#test/support/member.js';

const QUIN = `Quin
DEX 11, STR 9, TOU 9, PER 12, MIN 10, CHA 9, SPI 10
psionic manipulation 16, psionic resistance 13, dodge 13, fire combat 14, first aid 13
Possibilities 10
Powers: Cloud Mind
Pistol (damage value 15)`;

const JUNO = `Juno
Mindwalker
STR 9, DEX 11, CON 10, INT 11, WIL 12, PER 12
Telepathy, Contact 2
Modern Ranged Weapons-pistol [13], Knowledge-first aid 2
Last Resorts 2
9mm charge pistol`;

const options = (answers) => ['Options', answers];
const dice = (faces, answers = {}) => options({ ...answers, set: `dice:${faces}` });
const pingsOf = (message) => message.allowed_mentions.users ?? [];

/** Checks a public card, and returns it. */
function shows(card, ...parts) {
  for (const part of parts) expect(textOf(card).replaceAll('**', '')).toMatch(part);
  expect(isPrivate(card)).toBe(false);
  return card;
}

/** Ana pastes her sheet, Ben takes Mara, and the GM arms a Boss. */
async function campaign(system, sheet, skill, weapon) {
  const scene = await running();
  const { discord, gm } = scene;
  const [ana, ben, master] = [scene.ana, scene.ben, gm].map(player);
  const { message: opening } = await gm.run('game start', { system });
  await gm.run('game settings', { 'typed-dice': true });
  shows(await ana.follow(opening, ['Paste my sheet', { text: sheet }], 'Save'), 'joins the game');
  shows(await ben.follow(opening, 'Sample psychic'), 'Mara joins the game');
  await gm.run(`character ${system}`, { name: 'Boss', npc: true });
  await gm.run('skill', { character: 'Boss', name: skill, value: 14 });
  await gm.run('weapon', { character: 'Boss', name: weapon });

  const whisper = async () => {
    const notice = shows(await ana.act(['Whisper to the GM', { text: 'Is the door warm?' }]), 'whispers to the GM');
    expect(pingsOf(notice)).toEqual([gm.id]);
    const read = await master.follow(notice, 'Read');
    expect(textOf(read)).toContain('Is the door warm?');
    const answer = await master.follow(read, ['Answer', { text: 'Too hot to touch.' }]);
    expect(textOf(await ana.follow(answer, 'Read'))).toContain('Too hot to touch.');
    expect(publicCards().map(textOf).join()).not.toMatch(/door warm|Too hot/);
  };
  const publicCards = () => [...discord.messages.values()].filter((one) => !isPrivate(one));
  const typedByPlayers = () =>
    [...discord.exchanges.values()]
      .filter(({ interaction: { type, member } }) => type === 2 && member.user.id !== gm.id)
      .map(({ interaction }) => interaction.data.name);
  const end = () => {
    expect(new Set(typedByPlayers())).toEqual(new Set(['act']));
    for (const card of publicCards()) {
      // A new human's card has a menu for the pick, in a row of its own. Any other menu counts as a button.
      const isPick = ({ placeholder }) => placeholder?.startsWith('Human:') && textOf(card).includes('joins the game');
      expect(buttonsOf(card).filter((one) => !isPick(one)).length).toBeLessThanOrEqual(5);
    }
  };
  return { gm, ana, ben, master, whisper, end, players: [scene.ana.id, scene.ben.id] };
}

test('two players play a campaign of Torg, and type nothing but /act', { tags: 'slow' }, async () => {
  const { gm, ana, ben, master, whisper, end, players } = await campaign('torg', QUIN, 'fire combat', 'Pistol');

  const post = { note: 'Look away.', modifier: '2', effect: '9', concentrate: '1m' };
  shows(
    await ben.act('Cloud Mind', dice('15', post), 'Quin', 'Go'),
    'Good success: Mara uses Cloud Mind on Quin',
    '“Look away.”',
    'vs DN 13 (16 − 1 axiom − 4 concentration + 2 modifier)',
    'Strain 9 vs resistance 14',
  );
  shows(
    await ben.act('Resist', dice('14'), 'Go'),
    'Mara resists the strain',
    'Strain 11 (9 + 2 resisting)',
    'on die 14',
  );
  shows(
    await ben.act('Maintain, with options', options({ for: '2 rounds', effect: '6' }), 'Go'),
    'going for 2 rounds',
    'Strain 6 vs resistance 11',
  );
  shows(await ben.act('Rest, with options', options({ for: '5m' }), 'Go'), 'Mara rests for 5m', 'Penalty −3 → 0');

  shows(await ana.act('find', dice('11', { difficulty: '14' }), 'Go'), 'Failure: Quin’s find', '= 12 vs DN 14');
  shows(await ana.act(['Possibility', { dice: '12' }]), 'Good success', '= 20 vs DN 14', 'Possibilities 10 → 9');

  const { message: asked } = await gm.run('check', { skill: 'find', ask: 'party', difficulty: 8 });
  expect(pingsOf(asked)).toEqual(players);
  expect(pingsOf(shows(await ana.act('Roll'), 'Quin’s find', 'vs DN 8'))).toEqual([gm.id]);
  shows(await ben.follow(asked, 'Roll'), 'Mara’s find', 'vs DN 8');
  await whisper();

  const fight = shows(await master.act(['Start a fight', { with: 'Boss' }]), 'Waiting for Quin, Mara');
  shows(await ana.follow(fight, 'Act', 'Pistol', 'Boss', 'Go'), 'Quin attacks Boss', 'Waiting for Mara');
  expect(ana.taps).toBe(4);
  shows(await ben.act('Pass'), 'Mara passes', 'Waiting for Boss');
  shows(await master.act('Pistol', 'Mara', dice('9'), 'Go'), 'Hit: Boss attacks Mara');
  shows(await ben.act(['Defend', { dice: '19' }]), 'Miss: Boss attacks Mara');
  await master.act('Next round');
  await ana.act('Pass');
  await ben.act('Pass');
  shows(await master.act('Pistol', 'Quin', dice('19'), 'Go'), 'Quin is badly hurt', '1 wound, O, 4 shock');
  shows(await ana.act('Buy off'), 'Quin is hurt', 'a Possibility leaves O', 'Possibilities 9 → 8');
  shows(await master.act('End the fight'), 'The fight is over, after 2 rounds');
  shows(await ana.act('first aid', 'Yourself', dice('15'), 'Go'), 'Good success: Quin’s first aid', 'O cleared');

  shows((await gm.run('award', { amount: 3 })).message, 'Quin 8 → 11', 'Mara 5 → 8');
  shows(await ana.act('Learn', 'dodge (3 Possibilities)', 'Go'), 'Dodge is now 14', '11 → 8');
  shows(await ana.act('Undo (Quin raises dodge)', 'Undo'), 'Undone', 'Possibilities 8 → 11');
  shows(await ana.act('Learn', 'fire combat (4 Possibilities)', 'Go'), '11 → 7');
  shows(await ben.act('Learn', 'Alignment Discovery (1 Possibility)', 'Go'), 'Alignment Discovery', '8 → 7');
  expect(textOf(await ana.act('Sheet'))).toMatch(/dodge 13 · fire combat 15.*Possibilities 7/s);
  end();
});

test('two players play a campaign of Alternity, and type nothing but /act', { tags: 'slow' }, async () => {
  const pistol = '9mm charge pistol';
  const { gm, ana, ben, master, whisper, end, players } = await campaign('alternity', JUNO, 'Pistol', pistol);

  shows(
    await ben.act('Contact', dice('5 2', { note: 'Can you hear me?', modifier: '1' }), 'Juno', 'Go'),
    'Good success: Mara’s Contact on Juno',
    '“Can you hear me?”',
    'step +2 (+1 situation, +1 target’s Will)',
    '12 → 11 of 12',
  );
  shows(await ben.act('Maintain, with options', options({ for: '3 rounds' }), 'Go'), 'for 3 rounds', '11 → 10 of 12');
  shows(await ana.act('Resist', dice('1 2'), 'Go'), 'Amazing success: Juno throws off Mara');
  shows(await ben.act('Rest, with options', dice('2', { for: '1h' }), 'Go'), 'Mara rests for 1h', '10 → 12 of 12');

  const { message: asked } = await gm.run('check', { skill: 'Awareness', ask: 'party' });
  expect(pingsOf(asked)).toEqual(players);
  expect(pingsOf(shows(await ana.act('Roll'), 'Juno’s Awareness'))).toEqual([gm.id]);
  shows(await ben.follow(asked, 'Roll'), 'Mara’s Awareness');
  await whisper();

  const { message: fight } = await gm.run('fight start', { with: 'Boss', dice: '2 5 9' });
  shows(fight, 'Amazing phase · Waiting for Juno');
  shows(
    await ana.act(pistol, 'Boss', dice('14 1', { range: '12' }), 'Go'),
    'Miss: Juno attacks Boss',
    'step +1 (+1 range)',
  );
  shows(await ana.act('Last Resort'), 'Ordinary hit: Juno attacks Boss', 'Last Resort 2 → 1');
  const passed = shows(await ana.act('Pass the round'), 'Waiting for Mara');
  shows(await ben.follow(passed, 'Act', 'Unarmed', 'Boss', 'Go'), 'Mara attacks Boss');
  expect(ben.taps).toBe(4);
  await ben.act('Pass the round');
  shows(await master.act(pistol, 'Mara', dice('6 4 3'), 'Go'), 'Amazing hit', 'Mara is dying');
  shows(await ben.act('Last Resort (Boss’s attack)'), 'Good hit', 'Wounds ▰▰▱▱▱▱ 0 → 3', 'Last Resort 1 → 0');
  shows(await master.act('End the fight'), 'The fight is over');
  shows(
    await ana.act('Knowledge-first aid', 'Mara', dice('2'), 'Go'),
    'Juno’s Knowledge-first aid on Mara',
    '3 → 2 of 10',
  );

  shows((await gm.run('award', { amount: 5 })).message, 'Juno 0 → 5', 'Mara 6 → 11');
  shows(await ana.act('Learn', 'Contact (2 skill points)', 'Go'), '5 → 3');
  shows(await ana.act('Undo (Juno raises Contact', 'Undo'), 'Undone');
  shows(await ana.act('Learn', 'Mind Blast (3 skill points)', 'Go'), '5 → 2');
  expect(textOf(await ana.act('Sheet'))).toMatch(/2 skill points.*Contact\*\* rank 2.*Mind Blast\*\* rank 1/s);
  end();
});
