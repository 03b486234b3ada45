import { expect, test } from 'vitest';
import { postBoard, running, soon } from '#test/support/in-process.ts';
import { isPrivate, textOf } from '#test/support/member.js';

const SHEETS = {
  torg: 'DEX 10, TOU 13, fire combat 11, dodge 11, Pistol 10, Possibilities 3',
  alternity: 'CON 20, Pistol 9, 9mm charge pistol, Powered attack armour',
};

async function party(system) {
  const scene = await running();
  await scene.gm.run('game start', { system });
  for (const [player, name] of [
    [scene.ana, 'Mara'],
    [scene.ben, 'Teo'],
  ]) {
    const { data: form } = await player.run('character paste');
    await player.tap(
      (await player.submit(form, { name, text: SHEETS[system].replaceAll(', ', '\n') })).message,
      'Save',
    );
  }
  return scene;
}

test.each(Object.keys(SHEETS))(
  'three rounds of %s are played from the cards alone, with one command or tap a turn',
  async (system) => {
    const { discord, gm, ana, ben } = await party(system);
    const board = await postBoard(gm);
    const before = discord.exchanges.size;
    let { message } = await gm.run('fight start', { with: '3 guards' });
    let [turns, target] = [0, 3];
    while (!textOf(message).startsWith('Round 4') && !/\nRound 4 begins/.test(textOf(message))) {
      const [, awaited] = /Waiting for (.*)\./.exec(textOf(message));
      const [player] =
        [
          [ana, 'Mara'],
          [ben, 'Teo'],
        ].find(([, name]) => awaited.includes(name)) ?? [];
      if (player) ({ message } = await player.run('attack', { target: `Guard ${target}` }));
      else if (awaited.includes('Guard'))
        ({ message } = await gm.run('attack', { target: 'Mara, Teo'.split(', ')[turns % 2] }));
      else ({ message } = await gm.tap(message, 'Next round'));
      expect(isPrivate(message), textOf(message)).toBe(false);
      expect(textOf(message).split('\n').length).toBeLessThan(30);
      if (/is \*\*down/.test(textOf(message))) target = Math.max(1, target - 1);
      turns++;
    }
    await gm.run('fight end');
    expect(turns).toBeLessThan(25);
    expect(discord.exchanges.size - before).toBe(turns + 2);
    await gm.run('undo');
    await soon(() => textOf(board)).toMatch(/^Round 4 · .*\nWaiting for/);
  },
);

test('two who act at the same moment count once each, and a kill in mid-round loses nothing', async () => {
  const { restart, gm, ana, ben } = await party('torg');
  const { message } = await gm.run('fight start', { with: '3 guards' });
  const replies = await Promise.all([
    ana.run('attack', { target: 'Guard 1' }),
    ben.tap(message, 'Pass'),
    ana.run('attack', { target: 'Guard 1' }),
    ben.tap(message, 'Pass'),
  ]);
  expect(replies.map((reply) => isPrivate(reply.message))).toEqual([false, false, true, true]);
  const tracker = async () => textOf((await gm.run('status')).message);
  const before = await tracker();
  await restart();
  expect([before, await tracker()]).toEqual([expect.stringMatching(/^Round 1 · Villains/), before]);
});
