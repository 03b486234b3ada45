import { expect, test } from 'vitest';
import { inProcess } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, textOf } from '#test/support/member.js';
import { logged } from '#test/support/process.js';
import { playing } from '#test/support/server.ts';
import { SERVER } from '#test/support/stand-in.js';

test('no event ends the bot, and an interaction that discord.js cannot read is answered', async () => {
  const { discord, bot, gm, ana, stop } = await playing();
  const { message } = await gm.run('game board');
  const data = { component_type: 2, custom_id: buttonsOf(message)[0].custom_id };
  const pressed = await discord.interact(ana.envelope(3, data, { message: { ...message, thread: null } }));
  expect(pressed.type).toBe(4);
  expect((await logged(bot, 'could not read an event')).event).toBe('INTERACTION_CREATE');

  for (const event of ['GUILD_CREATE', 'GUILD_DELETE', 'CHANNEL_UPDATE', 'THREAD_LIST_SYNC', 'INTERACTION_CREATE'])
    for (const odd of [null, {}, { guild_id: SERVER, id: SERVER, unavailable: true, threads: 1, channels: 1 }])
      discord.dispatch(event, odd, SERVER);
  for (const socket of discord.gateway.clients) socket.send(JSON.stringify({ op: 0, t: 'READY', d: null }));
  expect(textOf((await ana.run('recover')).message)).toMatch(/^Mara rests/);
  expect((await stop('SIGTERM')).status).toBe(0);
});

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
