import { expect, test } from 'vitest';
import { postBoard, running, soon } from '#test/support/in-process.ts';
import { isPrivate, textOf } from '#test/support/member.js';

const FORUM = { id: '700000000000000010', type: 15 };
const POST = { id: '700000000000000011', type: 11, parent_id: FORUM.id };
const SIDE = { id: '700000000000000012', type: 0, parent_id: '700000000000000099' };

/** Holds a need to its budget of commands and taps, and to one message at the end. */
function counting(discord) {
  return async (taps, need) => {
    const before = discord.exchanges.size;
    const { message, sent } = await need();
    expect(discord.exchanges.size - before).toBe(taps);
    expect(sent).toHaveLength(1);
    return message;
  };
}

test('both games run in two channels with all four verbs, and stand as they were after a kill', async () => {
  const { restart, gm } = await running();
  const [torg, alternity] = [gm, gm.with({ channel: SIDE })];
  const script = [
    [torg, 'game start', { system: 'torg' }],
    [alternity, 'game start', { system: 'alternity' }],
    [torg, 'character sample'],
    [alternity, 'character sample'],
    [torg, 'activate', { power: 'Cloud Mind', dice: '15' }],
    [alternity, 'activate', { power: 'Contact', dice: '9' }],
    [torg, 'maintain', { for: '3 rounds' }],
    [alternity, 'maintain', { for: '3 rounds' }],
    [torg, 'resist', { dice: '19' }],
    [alternity, 'resist', { steps: 0 }],
    [torg, 'recover', { for: '1m' }],
    [alternity, 'recover', { for: '1h', dice: '12' }],
    [alternity, 'activate', { power: 'Contact', dice: '9' }],
  ];
  for (const [member, name, values] of script)
    expect(isPrivate((await member.run(name, values)).message), name).toBe(false);
  const statuses = () =>
    Promise.all([torg, alternity].map(async (member) => textOf((await member.run('status')).message)));
  const before = await statuses();
  expect(before).toEqual([expect.stringMatching(/Penalty −3/), expect.stringMatching(/10 of 12[\s\S]*Contact/)]);
  await restart();
  expect(await statuses()).toEqual(before);
});

test('a Torg fight, then an interrogation, within the budgets', async () => {
  const { discord, gm, ana, ben } = await running();
  const within = counting(discord);

  const { message: offer } = await gm.run('activate', { power: 'anything' });
  const { message: welcome } = await gm.tap(offer, 'Start Torg');
  await ana.tap(welcome, 'Sample psychic');
  const { data: form } = await ben.tap(welcome, 'Make my own');
  await ben.submit(form, { name: 'Teo', mind: '10', manipulation: '30', resistance: '13', possibilities: '2' });
  await gm.run('game settings', { 'typed-dice': true });
  const board = await postBoard(gm);
  const guard = await within(1, () => gm.run('character torg', { name: 'Guard', mind: 9, npc: true }));
  expect(isPrivate(guard)).toBe(true);

  const attack = await within(2, async () => {
    const [pick] = await ana.suggestions('activate', 'power', { power: 'clo' });
    return ana.run('activate', { power: pick.value, target: 'Guard', dice: '4' });
  });
  expect(textOf(attack)).toMatch(/^Failure/);
  const { data: diceForm } = await ana.tap(attack, 'Possibility');
  const { message: rescued } = await ana.submit(diceForm, { dice: '12' });
  expect(textOf(rescued)).toMatch(/^<@\d+>\nSuccess: Mara uses Cloud Mind on Guard/);

  await within(1, () => gm.tap(board, 'End round'));
  const repeated = await within(1, () => ana.tap(rescued, 'Again'));
  expect(textOf(repeated)).toMatch(/Mara uses Cloud Mind on Guard[\s\S]*Penalty 0 → \*\*−1/);
  const kept = await within(1, () => ana.tap(repeated, 'Maintain'));
  await soon(() => textOf(board)).toMatch(/Mara[\s\S]*Penalty −2[\s\S]*Teo/);
  const dropped = await within(1, () => ana.tap(kept, 'Drop'));
  await within(3, async () =>
    gm.tap((await gm.tap(board, 'Undo')).message, `Undo (entry ${textOf(dropped).match(/entry (\d+)/)[1]})`),
  );
  expect(textOf(await within(1, () => ana.tap(kept, 'Rest')))).toMatch(
    /Cloud Mind is dropped[\s\S]*Penalty −2 → \*\*0/,
  );
  await gm.tap(board, 'Catch up');

  await ben.run('power torg', { name: 'Empathy' });
  const { data: numbers } = await ben.run('activate', { power: 'Empathy', hold: true });
  const { message: held } = await ben.submit(numbers, { difficulty: '12', strain: '10' });
  const { message: asked } = await ben.tap(held, 'Use');
  expect(textOf(asked)).toMatch(/Empathy\*\* in use/);
  // Keeping it going takes nothing from the player.
  await gm.tap((await gm.run('time', { for: '250s' })).message, 'Keep powers');
  await soon(() => textOf(board)).toMatch(/2 of 10\n\*\*Marked O\*\*.*\nPenalty −5/);
  await soon(async () => textOf((await ana.run('log')).message)).toContain(`/${asked.channel_id}/${asked.id})`);
});

test('an Alternity week across a forum post and a linked channel, with a restart in the middle', async () => {
  const { discord, restart, gm, ana, ben } = await running();
  const within = counting(discord);
  const [gmSide, benSide, anaPost] = [
    gm.with({ channel: SIDE }),
    ben.with({ channel: SIDE }),
    ana.with({ channel: POST }),
  ];

  await gmSide.run('game start', { system: 'alternity' });
  await gmSide.run('game link', { channel: FORUM.id });
  await gmSide.run('game settings', { pace: 'gm', 'typed-dice': true });
  await anaPost.run('character sample', { name: 'Ilse' });
  await benSide.run('character sample', { name: 'Kell' });
  const board = await postBoard(gmSide);
  const { message: contact } = await anaPost.run('activate', {
    power: 'Contact',
    target: 'Kell',
    willing: true,
    dice: '9',
  });
  const { message: request } = await benSide.run('recover', { for: '1h' });
  expect(isPrivate(request)).toBe(false);

  await restart();

  await within(1, () => anaPost.tap(contact, 'Keep up'));
  expect(textOf((await anaPost.tap(contact, 'Keep up')).message)).toMatch(/already been pressed/);
  await gmSide.run('game gm', { user: ben.id });
  const panels = [(await gmSide.tap(board, 'More')).message, (await benSide.tap(board, 'More')).message];
  const both = await Promise.all([gmSide.tap(panels[0], '+1 minute'), benSide.tap(panels[1], '+1 minute')]);
  expect(both.map(({ message }) => textOf(message))).toEqual([
    expect.stringMatching(/2 PP for Contact/),
    expect.stringMatching(/stale/),
  ]);
  await gmSide.run('game gm', { user: ben.id, remove: true });
  expect(textOf((await gmSide.tap(request, 'Approve')).message)).toMatch(/^<@\d+>\nKell rests for 1h/);

  expect(textOf((await benSide.run('resist', { dice: '2 1' })).message)).toMatch(/Kell throws off Ilse/);
  await within(1, () => gmSide.run('time', { for: '7d', rest: true }));
  await soon(() => textOf(board)).toMatch(/Ilse[^\n]*\nPP ▰+ 12 of 12[\s\S]*7d 1h of game time/);

  const own = ana.with({ channel: { ...POST, id: '700000000000000013' } });
  await own.run('game start', { system: 'torg' });
  expect(textOf((await own.run('status')).message)).toMatch(/Torg/);
  const neighbour = ana.with({ channel: { id: '700000000000000014', type: 0, parent_id: SIDE.id } });
  expect(textOf((await neighbour.run('status')).message)).toMatch(/no game/);
});

test('a reply and the board mention commands by the ids that Discord gave them', async () => {
  const { discord, gm } = await running();
  const idOf = (name) => discord.commands.find((command) => command.name === name).id;
  const { message } = await gm.run('game start', { system: 'torg' });
  expect(message.embeds[0].description).toContain(`</act:${idOf('act')}>`);
  expect((await postBoard(gm)).embeds[0].description).toContain(`</character sample:${idOf('character')}>`);
});
