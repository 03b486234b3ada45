// Member.pick keeps a list's last pick as Discord's client does, so a second pick fails unless the panel was updated.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Queue } from '#discord/queue';
import { running } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, textOf } from '#test/support/member.js';

const SPEEDS = ['quick', 'slow'];

const othersOf = (message) => buttonsOf(message).find(({ placeholder }) => placeholder === 'Something else');
const choicesOf = (panel) => othersOf(panel).options.map(({ label }) => label);
const pingsOf = (message) => message.allowed_mentions.users ?? [];
/** All that a user sees of a panel. */
const lookOf = (panel) => [
  textOf(panel),
  ...buttonsOf(panel)
    .flatMap((one) => [one, ...(one.options ?? [])])
    .map((one) => one.label ?? one.placeholder),
];

/** Ana plays Mara. */
async function table(system = 'torg') {
  const scene = await running();
  const { discord, gm, ana, pass, query } = scene;
  await gm.run('game start', { system });
  await gm.run('game settings', { 'typed-dice': true });
  await ana.run('character sample');

  let isSlow = false;
  const { submit } = Queue.prototype;
  const spy = vi.spyOn(Queue.prototype, 'submit').mockImplementation(function (job) {
    if (isSlow) {
      job.delayed();
      pass(1000);
    }
    return submit.call(this, job);
  });
  onTestFinished(() => spy.mockRestore());

  const panels = () => [...discord.messages.values()].filter(othersOf).length;
  /** Does something that must update `panel` once, and open no other panel. */
  const inPlace = async (panel, speed, act) => {
    const before = { updates: discord.updatesOf(panel), panels: panels() };
    isSlow = speed === 'slow';
    const reply = await act();
    isSlow = false;
    expect({ updates: discord.updatesOf(panel) - 1, panels: panels() }).toEqual(before);
    expect([reply.type === 6, isPrivate(panel)]).toEqual([speed === 'slow', true]);
    return reply;
  };
  return {
    ...scene,
    inPlace,
    panels,
    open: async (member, options) => (await member.run('act', options)).message,
    pick: (member, panel, label, speed) => inPlace(panel, speed, () => member.pick(panel, label)),
    send: (member, panel, form, answers, speed) => inPlace(panel, speed, () => member.submit(form.data, answers, form)),
    entries: () => query('SELECT count(*) AS n FROM entries')[0].n,
  };
}

const privately = (says) => ({ says, isPrivate: true });
const publicly = (says) => ({ says, isPrivate: false });
const turn = (says) => ({ ...publicly(says), takesTurn: true });

/** What follows each choice, by the start of its label. With `title`, only the panel is drawn again. */
const OUTCOMES = {
  'Maintain, with options': { title: /: Maintain$/ },
  'Rest, with options': { title: /: Rest$/ },
  Resist: { title: /: Resist$/ },
  Learn: { title: /: Learn$/ },
  'As Mara': { title: /^Mara$/ },
  Sheet: privately(/Toughness|STR/),
  Recap: privately(/^Since you last acted/),
  Rules: privately(/^The rules of/),
  Undo: privately(/^Undo this\?/),
  'The party': { says: /^The party|Round 1/ },
  Maintain: turn(/keeps \w+ going/),
  'Keep up': publicly(/keeps Contact going/),
  Drop: publicly(/Mara drops/),
  Rest: publicly(/Mara rests/),
  'Whisper to the GM': { ...publicly(/Mara whispers/), answers: { text: 'Is the door warm?' } },
  'Card or Up': { ...publicly(/card 12/), answers: { dice: '12' } },
  'Hero card': { ...publicly(/Hero card 12/), answers: { dice: '12' } },
  'Last Resort': publicly(/Last Resort/),
  'Let time pass': { ...publicly(/moves on 5m/), answers: { for: '5m' } },
  'Ask for a roll': { ...publicly(/The GM asks for/), answers: { skill: 'Dexterity' } },
  'Award points': { ...publicly(/An award of 2/), answers: { amount: '2' } },
  'Paste an NPC': { ...privately(/This would make \W*Thug/), answers: { text: 'Thug, DEX 9' } },
  '+3 card': publicly(/\+3 card/),
  Aim: turn(/ aims/),
  Dodge: turn(/ dodges/),
  'Do something else': { ...turn(/I bar the door/), answers: { note: 'I bar the door.' } },
  Pass: turn(/ passes/),
  'Start a fight': { ...publicly(/A fight begins/), answers: { with: '2 guards' } },
  'End round': publicly(/moves on 1 round/),
  '+1 minute': publicly(/moves on 1m/),
  'Everyone rests': publicly(/Everyone rests/),
  Skip: publicly(/skip/i),
  'Bring in more': { ...publicly(/Guard \d/), answers: { character: '2 guards' } },
  'End the fight': publicly(/fight is over/),
};

/** Picks every choice twice on one panel, quickly and then slowly. Returns the labels. */
async function sweep({ gm, open, pick, send, entries }, member) {
  const labels = choicesOf(await open(member));
  for (const label of labels) {
    const outcome = Object.entries(OUTCOMES).find(([start]) => label.startsWith(start))?.[1];
    expect(outcome, label).toBeDefined();
    let panel = await open(member);
    const { title } = panel.embeds[0];
    let made = 0;
    const takeBack = async () => {
      for (; made > 0; made--) expect(textOf((await gm.run('undo')).message), label).toMatch(/Undone/);
    };

    for (const speed of SPEEDS) {
      const why = `${label}, ${speed}`;
      const [look, count] = [lookOf(panel), entries()];
      // A form can only be opened quickly. It is closed once, and it is the sending that is slow.
      if (outcome.answers && speed === 'quick') await pick(member, panel, label, 'quick');
      let reply = await pick(member, panel, label, outcome.answers ? 'quick' : speed);
      if (outcome.answers) reply = await send(member, panel, reply, outcome.answers, speed);

      if (outcome.title) {
        expect([reply.sent, panel.embeds[0].title], why).toEqual([[], expect.stringMatching(outcome.title)]);
        if (label.startsWith('As ') && speed === 'quick') panel = await open(member);
        continue;
      }
      expect(reply.sent.map(textOf).join('\n'), why).toMatch(outcome.says);
      if ('isPrivate' in outcome) expect(isPrivate(reply.message), why).toBe(outcome.isPrivate);
      if (entries() === count) {
        expect(lookOf(panel), why).toEqual(look);
        continue;
      }
      made++;
      const fresh = await open(member, title === 'Running the game' ? {} : { character: title });
      expect(lookOf(panel), why).toEqual(lookOf(fresh));
      // The second pick needs the first undone if that used up the choice or the turn. Another pick then redraws.
      if (speed === 'quick' && (outcome.takesTurn || !choicesOf(panel).includes(label))) {
        await takeBack();
        await pick(member, panel, 'Rules', 'quick');
        // Undoing a fight takes away the guard that the panel had turned to.
        if (panel.embeds[0].title !== title) panel = await open(member);
      }
    }
    await takeBack();
  }
  return labels;
}

const POWERS = { torg: { power: 'Awareness', dice: '19' }, alternity: { power: 'Contact', dice: '5' } };

// The lists are made by code that the games share, so the quick run gives each game only some of the sweeps.
const SWEEPS = [
  ['torg', 'a player', 'out of', ['Maintain', 'Drop', 'Rest', 'Sheet', 'Whisper to the GM', 'Recap', 'Learn']],
  ['alternity', 'a player', 'in', ['Aim', 'Dodge', 'Do something else', 'Pass', 'Pass the round']],
  ['alternity', 'a GM', 'out of', ['Start a fight', 'End round', '+1 minute', 'Everyone rests', 'As Mara']],
  ['torg', 'a GM', 'in', ['Pass', 'Bring in more', 'End the fight', 'Sheet']],
];
const OTHER_GAME = SWEEPS.map(([system, who, where]) => [
  system === 'torg' ? 'alternity' : 'torg',
  who,
  where,
  ['Recap'],
]);

test.each(process.env.FUZZ ? [...SWEEPS, ...OTHER_GAME] : SWEEPS)(
  'in %s, every choice of Something else for %s %s a fight updates the panel in place, and works again',
  { tags: 'slow' },
  async (system, who, where, among) => {
    const scene = await table(system);
    const { gm, ana } = scene;
    const isGm = who === 'a GM';
    if (!isGm) {
      await ana.run('activate', POWERS[system]);
      await gm.run('time');
    }
    if (where === 'in') {
      await gm.run('fight start', { with: '1 guard', ...(system === 'alternity' && { dice: isGm ? '9 1' : '1 9' }) });
      if (isGm && system === 'torg') await ana.run('fight pass');
    }
    expect(await sweep(scene, isGm ? gm : ana)).toEqual(expect.arrayContaining(among));
  },
);

describe.each(SPEEDS)('when it is %s,', (speed) => {
  test('sending Options updates the panel in place, with a slip or without', async () => {
    const { ana, open, pick, send } = await table();
    const panel = await open(ana);
    await pick(ana, panel, 'find', speed);
    const hasGo = () => buttonsOf(panel).some(({ label }) => label === 'Go');

    const slip = await send(
      ana,
      panel,
      await ana.tap(panel, 'Options'),
      { note: 'I look.', difficulty: 'hard' },
      speed,
    );
    expect([slip.sent, hasGo(), textOf(panel)]).toEqual([[], false, expect.stringMatching(/I look.*⚠ .*“hard”/s)]);
    const good = await send(ana, panel, await ana.tap(panel, 'Options'), { note: 'I look.', difficulty: '14' }, speed);
    expect([good.sent, hasGo(), textOf(panel)]).toEqual([[], true, expect.stringContaining('Options: difficulty 14')]);
    expect(textOf((await ana.tap(panel, 'Go')).message)).toMatch(/I look.*vs DN \*\*14/s);
  });

  test('a public card that follows a pick pings whom it should, and is linked in /log', async () => {
    const { gm, ana, open, pick, send } = await table();
    const [own, gms] = [await open(ana), await open(gm)];
    const whisper = await send(ana, own, await pick(ana, own, 'Whisper', 'quick'), { text: 'Is it warm?' }, speed);
    const fight = await send(gm, gms, await pick(gm, gms, 'Start a fight', 'quick'), { with: '1 guard' }, speed);
    const pass = await pick(ana, await open(ana), 'Pass', speed);

    const cards = [whisper, fight, pass].map(({ message }) => message);
    expect(cards.map(isPrivate)).toEqual([false, false, false]);
    expect(cards.map(pingsOf)).toEqual([[gm.id], [ana.id], [gm.id]]);
    const log = textOf((await gm.run('log')).message).split('\n');
    for (const { id, channel_id: channel, embeds } of cards)
      expect(log.find((line) => line.includes(embeds[0].title))).toContain(`/${channel}/${id}`);
  });

  test('a refused pick says why in private, and can be picked again', async () => {
    const { ana, open, pick } = await table();
    await ana.run('activate', POWERS.torg);
    const panel = await open(ana);
    await ana.run('drop');
    const { message } = await pick(ana, panel, 'Maintain', speed);
    expect([isPrivate(message), textOf(message)]).toEqual([true, expect.stringMatching(/No power is active|stale/)]);
    expect(textOf((await pick(ana, panel, 'Sheet', speed)).message)).toContain('Played by');
  });
});

test('a GM clears whispers from the panel, which then lists them no more', async () => {
  const { gm, ana, open, pick } = await table();
  for (const text of ['One', 'Two', 'Three']) await ana.run('whisper', { to: 'GM', text });
  const panel = await open(gm);
  const waiting = () => choicesOf(panel).filter((label) => /^Needs no answer \(\d/.test(label));
  const [first, ...rest] = waiting();
  await pick(gm, panel, first, 'quick');
  expect([rest.length, waiting()]).toEqual([2, rest]);
  await pick(gm, panel, 'Needs no answer (Dismiss all)', 'slow');
  expect(waiting()).toEqual([]);
});

describe('a panel that the game has left behind shows the game as it stands', () => {
  test.each([
    ['a private card', 'Sheet', 'Played by'],
    ['a public card', 'The party', 'The party'],
    ['a form that is closed', 'Whisper to the GM', 'To the GM'],
    ['a refusal', 'Maintain', 'No power is active'],
  ])('after a pick that opens %s', async (_, label, says) => {
    const { gm, ana, open, pick } = await table();
    await ana.run('activate', POWERS.torg);
    const panel = await open(ana);
    await ana.run('drop');
    await gm.run('award', { amount: 2 });
    const { message, data } = await pick(ana, panel, label, 'quick');
    expect(message ? textOf(message) : data.title).toContain(says);
    expect(textOf(panel)).toContain('Possibilities 7');
    expect(lookOf(panel)).toEqual(lookOf(await open(ana)));
  });
});

test('a pick that ends a turn leaves a panel that says so', async () => {
  const { gm, ana, open, pick } = await table();
  await gm.run('fight start', { with: '1 guard' });
  const panel = await open(ana);
  await pick(ana, panel, 'Pass', 'quick');
  expect(textOf(panel)).toContain('It is not Mara’s turn');
  expect(choicesOf(panel)).not.toContain('Pass');
});

test('a form that was too slow to open says so, and opens when it is picked again', async () => {
  const { gm, open, pick, panels } = await table();
  const panel = await open(gm);
  const { message: notice } = await pick(gm, panel, 'Start a fight', 'slow');
  expect([isPrivate(notice), textOf(notice)]).toEqual([true, expect.stringContaining('pick it again')]);
  const form = await pick(gm, panel, 'Start a fight', 'quick');
  const { message: card } = await gm.submit(form.data, { with: '2 guards' }, form);
  expect([isPrivate(card), card.embeds[0].title, panels()]).toEqual([false, 'A fight begins', 1]);
});
