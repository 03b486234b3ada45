// The GM looks in each morning and Ana each noon. Ben makes a character and is never heard from again.
import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { pass, running, soon } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, player, textOf } from '#test/support/member.js';

const HOUR_MS = 3_600_000;
const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const [MORNING, NOON] = [8, 12];
const TIMERS = { nudge: '18h', skip: '30h' };
const REMINDER = 'Still waiting, after 18h';

/** For each sort of decision: what its ping says, what /act says, and the control in /act that settles it. */
const SIGNS = {
  turn: (name) => [`Waiting for .*${name}`, `It is your turn, as ${name}`, /^Pass$/],
  round: () => ['Waiting for the GM to end the round', 'waits for you to end it', /^Next round$/],
  save: (name) => [`${name} is (down|dead)`, `${name} is \\w+, but .* could still change`, /^Take the hit/],
  roll: (name) => [`asks for .*${name}`, `asks for .*, from ${name}`, /^Roll \(/],
  request: (name) => [`${name} asks to`, `${name} asks to`, /^Approve$/],
  whisper: (name) => [`${name} whispers`, `Waiting for your answer.*${name} whispers`, /^Answer \(/],
};

const read = (message) => textOf(message).replace(/\*\*|\\/g, '');
const saying = (pattern) => expect.stringMatching(new RegExp(pattern, 's'));
const labelsOn = (message) => buttonsOf(message).flatMap((one) => (one.options ?? [one]).map(({ label }) => label));
const sentAt = ({ id }) => Number(BigInt(id) >> 22n) + 1_420_070_400_000;

/** Moves the bot's timers on by less than one heartbeat. Two round trips let it be answered, so the connection lasts. */
async function beat({ gateway }) {
  pass(40_000);
  for (const socket of gateway.clients)
    for (let trip = 0; trip < 2; trip++) {
      socket.ping();
      await once(socket, 'pong');
    }
}

async function week() {
  const scene = await running();
  const { discord, gm, ana, ben, query } = scene;
  const monday = Date.now();
  const messages = () => [...discord.messages.values()];
  const pingsOf = ({ id }) => messages().filter((one) => one.allowed_mentions?.users?.includes(id));
  const publicText = () =>
    messages()
      .flatMap((one) => (isPrivate(one) ? [] : [read(one), ...labelsOn(one)]))
      .join('\n');
  const delivered = () => soon(() => query('SELECT 1 FROM outbox')).toEqual([]);
  const dueAt = () => query('SELECT due_at FROM waits')[0]?.due_at ?? Infinity;

  /** Lets real time pass with the bot running, so that each reminder and skip is posted when it falls due. */
  const until = async (day, hour) => {
    const then = monday + (DAYS.indexOf(day) * 24 + hour) * HOUR_MS;
    await delivered();
    while (dueAt() <= then) {
      vi.setSystemTime(Math.max(dueAt(), Date.now()));
      while (dueAt() <= Date.now()) await beat(discord);
      await delivered();
    }
    vi.setSystemTime(then);
  };

  const decisionsOf = (member) =>
    query('SELECT kind, since, secret, data FROM decisions').flatMap(({ kind, data, ...row }) => {
      const { owner, characterId } = JSON.parse(data);
      if ((owner ?? gm.id) !== member.id) return [];
      if (!characterId) return { ...row, sort: 'round' };
      const [character] = query(`SELECT data FROM characters WHERE id = ${characterId}`);
      return { ...row, sort: kind, name: JSON.parse(character.data).name };
    });

  /** An NPC's save has no ping, and the channel must show no sign of it. The GM finds it in /act. */
  const expectPinged = (member) => {
    for (const { sort, name, since, secret } of decisionsOf(member)) {
      // A reminder must not stand in for the ping that was owed at the start.
      const atOpening = pingsOf(member).filter((one) => Math.abs(sentAt(one) - since) < HOUR_MS);
      if (secret) expect(publicText()).not.toMatch(new RegExp(`${name} is \\w+, and can still|\\(${name}`));
      else expect(atOpening.map(read)).toContainEqual(saying(SIGNS[sort](name)[0]));
    }
  };

  /** Returns the reply to /act, which must be private, and must say all that is wanted and no more. */
  const expectShown = async (member) => {
    const decisions = decisionsOf(member);
    const reply = await member.run('act');
    expect(isPrivate(reply.message)).toBe(true);
    for (const { sort, name } of decisions) {
      const [, words, control] = SIGNS[sort](name);
      expect(read(reply.message)).toEqual(saying(words));
      expect.soft(labelsOn(reply.message), `${sort} ${name}`).toContainEqual(expect.stringMatching(control));
    }
    for (const [sort, signs] of Object.entries(SIGNS))
      if (!decisions.some((one) => one.sort === sort)) expect(read(reply.message)).not.toEqual(saying(signs('')[1]));
    return reply;
  };

  const seen = new Map();
  /** Checks that `member` has been told of exactly what is `wanted`. Returns their new pings and their /act. */
  const lookIn = async (member, day, ...wanted) => {
    await until(day, member === gm ? MORNING : NOON);
    const open = decisionsOf(member).map(({ sort, name }) => (name ? `${sort} ${name}` : sort));
    expect(open.toSorted(), day).toEqual(wanted.toSorted());
    for (const one of [gm, ana, ben]) expectPinged(one);
    // This is what Ben would find if he came back. It changes nothing.
    if (decisionsOf(ben).length > 0) await expectShown(ben);
    const pings = pingsOf(member).slice(seen.get(member));
    seen.set(member, pingsOf(member).length);
    const { message: panel, sent } = await expectShown(member);
    return { pings, panel, notices: sent.slice(1) };
  };

  /** The first line of each card that has pinged a member. A doubled or missing ping shows here. */
  const headlinesOf = (member) => pingsOf(member).map((one) => read({ ...one, content: '' }).split('\n')[0]);
  return { ...scene, until, lookIn, headlinesOf, publicText, hero: player(ana), master: player(gm) };
}

// The GM types the dice of their own attacks. /act takes none, so Ana's come from the table's fixed seed.
test('in a week of Torg by post, everyone knows what is wanted of them from their pings and /act', async () => {
  const { discord, gm, ana, ben, hero, master, until, lookIn, restart, headlinesOf, publicText } = await week();
  await gm.run('game start', { system: 'torg' });
  await gm.run('game settings', { ...TIMERS, pace: 'gm' });
  await ana.run('character torg', { name: 'Mara', possibilities: 3 });
  await ben.run('character sample', { name: 'Teo' });
  await gm.run('character torg', { name: 'Boss', npc: true, possibilities: 5 });
  for (const member of [ana, gm]) {
    await member.run('skill', { name: 'fire combat', value: 20 });
    await member.run('weapon', { name: 'Rifle', damage: '24', skill: 'fire combat' });
  }

  await lookIn(gm, 'Mon');
  await gm.run('check', { skill: 'find', difficulty: 10, ask: 'the party' });
  let found = await lookIn(ana, 'Mon', 'roll Mara');
  expect(read(await hero.follow(found.panel, 'Roll'))).toMatch(/Mara’s find/);
  await hero.act(['Whisper to the GM', { text: 'Is the door warm?' }]);

  found = await lookIn(gm, 'Tue', 'whisper Mara');
  expect(read(await master.follow(found.panel, 'Read'))).toContain('Is the door warm?');
  await master.follow(found.panel, ['Answer', { text: 'Too hot to touch.' }]);
  expect(read(await master.act('The party', 'Cancel'))).toMatch(/Teo need not make the roll/);
  await master.act(['Start a fight', { with: 'Boss' }]);
  found = await lookIn(ana, 'Tue', 'turn Mara');
  expect(read(await hero.follow(found.pings[0], 'Read'))).toContain('Too hot to touch.');
  expect(read(await hero.follow(found.pings[1], 'Act', 'Rifle', 'Boss', 'Go'))).toMatch(/Boss is down/);

  found = await lookIn(gm, 'Wed', 'save Boss');
  expect(publicText()).not.toMatch(/Buy off|Take the hit/);
  expect(read(await master.follow(found.panel, 'Buy off'))).toMatch(/Boss is hurt/);
  await until('Wed', 10);
  await restart(HOUR_MS);
  await lookIn(ana, 'Wed');

  await lookIn(gm, 'Thu', 'turn Boss');
  await gm.run('attack', { target: 'Mara', dice: '8' });
  await master.act('Next round');
  expect(read(await master.act('End the fight'))).toMatch(/Buy off could still save Mara/);
  found = await lookIn(ana, 'Thu', 'save Mara');
  expect(read(await hero.follow(found.panel, 'Buy off'))).toMatch(/Mara is hurt.*Waiting for Mara, Teo/s);
  await hero.act('Pass');
  await hero.act(['Do something else', { note: 'Mara bars the door.' }], 'On my turn');

  await lookIn(gm, 'Fri');
  await master.act('End the fight');
  expect(publicText()).toMatch(/Mara’s kept command is dropped.*comes back with \/act/);
  found = await lookIn(ana, 'Fri');
  expect(found.notices.map((one) => [isPrivate(one), read(one)])).toEqual([[true, saying('Mara bars the door')]]);
  await hero.follow(found.panel, 'Rest');

  found = await lookIn(gm, 'Sat', 'request Mara');
  await master.follow(found.panel, 'Approve');
  expect((await lookIn(ana, 'Sat')).notices).toEqual([]);

  for (const member of [gm, ana]) expect(await lookIn(member, 'Sun')).toMatchObject({ pings: [], notices: [] });
  expect(headlinesOf(gm)).toEqual([
    saying('Mara’s find'),
    'Mara whispers to the GM',
    REMINDER,
    'Teo passes',
    saying('^Mara asks to'),
    REMINDER,
  ]);
  expect(headlinesOf(ana)).toEqual([
    'The GM asks for find',
    'The GM answers Mara',
    'A fight begins',
    'Hit: Boss attacks Mara',
    saying('^The fight is over'),
    saying('^Mara rests'),
  ]);
  expect(headlinesOf(ben)).toEqual([
    ...['The GM asks for find', REMINDER, 'The GM cancels a roll'],
    ...['A fight begins', REMINDER, 'Teo passes'],
    ...['Round 2 begins', REMINDER, saying('^The fight is over')],
  ]);
  expect(publicText()).not.toMatch(/door|Too hot/);
  expect(discord.logins).toBe(2);
});

test('in four days of Alternity by post, one skip is one card, and nobody misses a Last Resort', async () => {
  const { discord, gm, ana, ben, hero, master, lookIn, restart, headlinesOf, publicText } = await week();
  await gm.run('game start', { system: 'alternity' });
  await gm.run('game settings', TIMERS);
  await ana.run('character alternity', { name: 'Ilse', constitution: 6, 'last-resort': 1 });
  await ben.run('character sample', { name: 'Kell' });
  await gm.run('character alternity', { name: 'Boss', npc: true, constitution: 4, 'last-resort': 1 });
  for (const member of [ana, gm]) {
    await member.run('skill', { name: 'Pistol', value: 19 });
    await member.run('weapon', { name: '9mm charge pistol' });
  }

  await lookIn(gm, 'Mon');
  // Kell alone can act in the first three phases.
  await gm.run('fight start', { with: 'Boss', dice: '19 1 19' });
  await lookIn(ana, 'Mon');
  await lookIn(gm, 'Tue');
  await lookIn(ana, 'Tue');
  // The skip falls due while the bot is down.
  await restart(4 * HOUR_MS);

  await lookIn(gm, 'Wed', 'turn Boss');
  await gm.run('attack', { target: 'Ilse', range: '12', dice: '7 2 6' });
  // She is felled in a phase that she shares with Boss, so she still has her turn.
  let found = await lookIn(ana, 'Wed', 'turn Ilse', 'save Ilse');
  expect(read(await hero.follow(found.panel, 'Last Resort'))).toMatch(/Ilse is hurt/);
  expect(read(await hero.act('9mm', 'Boss', 'Go'))).toMatch(/hit: Ilse attacks Boss/);

  found = await lookIn(gm, 'Thu', 'save Boss', 'round');
  expect(isPrivate(await master.follow(found.panel, 'Take the hit'))).toBe(true);
  await master.act('End the fight');
  await lookIn(ana, 'Thu');

  expect(headlinesOf(gm)).toEqual(['Kell passes', saying('Ilse attacks Boss'), REMINDER]);
  expect(headlinesOf(ana)).toEqual(['Kell passes', 'Good hit: Boss attacks Ilse', REMINDER]);
  expect(headlinesOf(ben)).toEqual(['A fight begins', REMINDER, 'Kell passes']);
  expect(publicText().match(/Kell passes/g)).toHaveLength(1);
  expect(discord.logins).toBe(2);
});
