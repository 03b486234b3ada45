import { expect, test } from 'vitest';
import { running } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, player, textOf } from '#test/support/member.js';

async function table(system) {
  const scene = await running();
  const { message: opening } = await scene.gm.run('game start', { system });
  const newest = ({ id }) =>
    [...scene.discord.messages.values()].findLast((one) => one.allowed_mentions?.users?.includes(id));
  return { ...scene, opening, newest, hero: player(scene.ana), master: player(scene.gm) };
}

test.each([
  ['torg', 'Awareness', 'find'],
  ['alternity', 'Contact', 'Awareness'],
])('a campaign of %s is played with /act and its buttons alone', async (system, power, skill) => {
  const { discord, gm, ana, opening, newest, hero, master } = await table(system);
  const sheet = await hero.follow(opening, 'Sample psychic');
  const first = buttonsOf(sheet)[0].label;
  expect(textOf(await hero.follow(sheet, first))).toMatch(/entry \d/);

  expect(textOf(await hero.act(skill, 'Go'))).toMatch(/entry \d/);
  await gm.run('check', { skill, ask: 'party' });
  expect(textOf(await hero.follow(newest(ana), buttonsOf(newest(ana))[0].label))).toMatch(/entry \d/);
  expect(textOf(await hero.act(['Whisper to the GM', { text: 'Is the door warm?' }]))).toMatch(/whispers/);
  expect(textOf(await hero.act('Sheet'))).toContain(power);

  let used = sheet;
  do used = await hero.act(power, 'Go');
  while (!textOf(used).includes('▸'));
  expect(textOf(await hero.act(system === 'torg' ? 'Maintain' : 'Keep up'))).toMatch(/keeps/);
  expect(textOf(await hero.act('Rest'))).toMatch(/rests|recovers/);

  const asked = await master.act(['Start a fight', { with: '2 guards' }]);
  if (isPrivate(asked)) await master.follow(asked, 'Catch up');
  const taps = { hero: [], master: [] };
  for (let turn = 0; turn < 10; turn++) {
    const { message: status } = await gm.run('act');
    const card = [...discord.messages.values()].findLast(
      (one) => !isPrivate(one) && textOf(one).includes('Waiting for'),
    );
    const awaited = textOf(card).match(/Waiting for (.*)/)[1];
    if (awaited.startsWith('the GM')) await master.follow(status, 'Next round');
    else if (awaited.includes('Mara')) {
      expect(textOf(await hero.follow(card, 'Act', 'Unarmed', 'Guard', 'Go'))).toMatch(/Mara attacks/);
      taps.hero.push(hero.taps);
    } else {
      expect(textOf(await master.follow(card, 'Act', 'Unarmed', 'Mara', 'Go'))).toMatch(/attacks? Mara/);
      taps.master.push(master.taps);
    }
  }
  expect([new Set(taps.hero), new Set(taps.master)]).toEqual([new Set([4]), new Set([4])]);
  const answer = await master.act('End the fight');
  const ending = isPrivate(answer) ? await master.follow(answer, 'Go ahead') : answer;
  expect(textOf(ending)).toMatch(/fight is over/i);
  const shown = [...discord.messages.values()].filter((one) => !isPrivate(one));
  expect(Math.max(...shown.map((one) => buttonsOf(one).length))).toBeLessThanOrEqual(5);
});
