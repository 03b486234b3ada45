import { expect, test } from 'vitest';
import { inProcess } from '#test/support/in-process.ts';
import { isPrivate, textOf } from '#test/support/member.js';

test('an interaction is placed by either of its channel fields, and refused where it cannot be placed or read', async () => {
  const { discord, gm, play, soon } = await inProcess();
  await play();
  const send = async (change, interaction = gm.typed('recover')) =>
    (await discord.settle({ ...interaction, ...change })).message;
  for (const change of [{ channel: undefined }, { channel: null }, { channel_id: undefined }])
    expect(textOf(await send(change))).toMatch(/^Mara rests/);

  const nowhere = { channel: undefined, channel_id: undefined };
  for (const [change, reason] of [
    [nowhere, /which channel/],
    [{ member: { permissions: '0' } }, /who you are/],
    [{ data: { ...gm.typed('recover').data, options: 1 } }, /cannot read/],
    [{ data: undefined }, /cannot read/],
  ]) {
    const refusal = await send(change);
    expect([isPrivate(refusal), textOf(refusal)]).toEqual([true, expect.stringMatching(reason)]);
  }

  const board = await send({ channel: undefined }, gm.typed('game board'));
  await gm.run('recover', { for: '1h' });
  await soon(() => textOf(board)).toMatch(/1h.*ahead/);
});
