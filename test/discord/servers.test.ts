import { describe, expect, test } from 'vitest';
import { playing, postBoard, soon, withBoard } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, TABLE, textOf } from '#test/support/member.js';
import { APPLICATION, SERVER } from '#test/support/stand-in.js';

const DAY = 86_400_000;
const THREAD = { id: '700000000000000011', type: 11, parent_id: TABLE.id };
const ELSEWHERE = { channel: { id: '700000000000000002', type: 0 } };
const said = async (exchange) => textOf((await exchange).message);
const allSaid = ({ sent }) => sent.map(textOf).join();

/** Restarts the bot days later, in a server that lacks the bot user. */
async function absentFor({ discord, restart }, days) {
  discord.guilds = [];
  await restart(days * DAY);
}

describe('a server with only the commands', () => {
  test('keeps its games through months of restarts, and its threads find them', async () => {
    const scene = await playing();
    await absentFor(scene, 0);
    await absentFor(scene, 29);
    expect(await said(scene.ana.with({ channel: THREAD }).run('recover'))).toMatch(/^Mara rests/);
    await absentFor(scene, 200);
    expect(scene.round()).toBe(7);
  });

  test('is given the invite link for a board', async () => {
    const scene = await playing();
    await absentFor(scene, 0);
    const posted = await scene.gm.run('game board');
    await soon(() => allSaid(posted)).toContain(`<https://discord.com/oauth2/authorize?client_id=${APPLICATION}&`);
  });
});

test('a server that really removed the bot is erased after 30 days', async () => {
  const scene = await playing();
  scene.discord.dispatch('GUILD_DELETE', { id: SERVER });
  await soon(() => scene.query('SELECT * FROM departures')).toHaveLength(1);
  await absentFor(scene, 31);
  expect(scene.query('SELECT 1 FROM games UNION SELECT 1 FROM entries')).toEqual([]);
});

test('a removal and an invitation that fall between two logins are both noticed', async () => {
  const { discord, query } = await playing();
  for (const guilds of [[], [{ id: SERVER }]]) {
    discord.guilds = guilds;
    discord.disconnect(4009);
    await soon(() => query('SELECT * FROM departures')).toHaveLength(1 - guilds.length);
  }
});

test('a command in a locked thread is refused in private, and changes nothing', async () => {
  const { ana, round } = await playing();
  const { message } = await ana.with({ channel: { ...THREAD, thread_metadata: { locked: true } } }).run('recover');
  expect([isPrivate(message), textOf(message)]).toEqual([true, expect.stringMatching(/locked.*nothing was changed/)]);
  expect(round()).toBe(1);
});

describe('a board that cannot be edited', () => {
  test.each([
    [50083, /is archived/],
    [160005, /is locked/],
  ])('in a closed thread (%i) is reported once, and catches up later', async (code, reason) => {
    const { discord, ana, board } = await withBoard();
    let refused = 0;
    discord.fault = (request) => (request.startsWith('PATCH /channels') && ++refused ? [400, code] : undefined);
    const first = await ana.run('recover');
    await soon(() => allSaid(first)).toMatch(reason);
    const second = await ana.run('recover');
    await soon(() => refused).toBe(2);
    discord.fault = () => undefined;
    await ana.run('recover');
    await soon(() => textOf(board)).toMatch(/3m ahead/);
    expect(second.sent).toHaveLength(1);
  });

  test('in a private thread asks for a mention, and names no permission that is granted', async () => {
    const { discord, gm } = await playing();
    discord.fault = (request) => (request.startsWith('PATCH /channels') ? [403, 50001] : undefined);
    const posted = await gm.with({ channel: { ...THREAD, type: 12 } }).run('game board');
    await soon(() => allSaid(posted)).toMatch(/Mention it in a message here/);
    expect(allSaid(posted)).not.toMatch(/View Channel/);
  });
});

describe('/game move', () => {
  test('suggests the GM’s games, shows what will move, and brings it with its history and buttons', async () => {
    const { gm, ana } = await playing();
    await gm.run('character torg', { name: 'Traitor', hidden: true });
    await postBoard(gm);
    const [gmThere, anaThere] = [gm.with(ELSEWHERE), ana.with(ELSEWHERE)];
    expect(await gmThere.suggestions('game move', 'from')).toEqual([
      { name: `Torg · Mara · ${TABLE.id}`, value: TABLE.id },
    ]);
    expect(await anaThere.suggestions('game move', 'from')).toEqual([]);

    const { message: question } = await gmThere.run('game move', { from: `<#${TABLE.id}>` });
    expect([isPrivate(question), textOf(question)]).toEqual([true, expect.stringMatching(/Torg.· Mara.· 3 entries/)]);
    expect(await said(gmThere.run('game move', { from: `Torg · Mara · ${TABLE.id}` }))).toMatch(/^Move the game/);
    expect(await said(anaThere.run('status'))).toMatch(/no game/);
    expect(await said(gmThere.tap(question, 'Move'))).toMatch(/has moved here[\s\S]*game board/);
    expect(await said(anaThere.run('log'))).toMatch(/Mara joins/);
    expect(await said(ana.run('status'))).toMatch(/no game/);
  });

  test('is for the GM or a server manager, never overwrites, and never reaches into another server', async () => {
    const { gm, ana, ben } = await playing();
    const from = { from: TABLE.id };
    const manager = ben.with({ ...ELSEWHERE, permissions: String(1 << 5) });
    const abroad = gm.with({ ...ELSEWHERE, server: '800000000004194305', permissions: String(1 << 5) });
    expect(await said(ana.with(ELSEWHERE).run('game move', from))).toMatch(/Only that game’s GM/);
    expect(await said(abroad.run('game move', from))).toMatch(/This server has no game/);
    expect(await abroad.suggestions('game move', 'from')).toEqual([]);

    const { message: question } = await manager.run('game move', from);
    expect(buttonsOf(question)).toMatchObject([{ label: 'Move' }]);
    expect(await said(manager.with({ permissions: '0' }).tap(question, 'Move'))).toMatch(/Only that game’s GM/);
    await ana.with(ELSEWHERE).run('game start', { system: 'alternity' });
    expect(await said(manager.tap(question, 'Move'))).toMatch(/never replaces/);
    expect(await said(ana.run('status'))).toMatch(/Mara/);
  });
});

describe('names on a card', () => {
  test('a request pings the GM who must answer it, and nobody whom its note names', async () => {
    const { gm, ana, ben } = await playing();
    await gm.run('game settings', { pace: 'gm' });
    const { message } = await ana.run('recover', { for: '1h', note: `<@${ben.id}> @everyone` });
    expect(message).toMatchObject({ content: `<@${gm.id}>`, allowed_mentions: { parse: [], users: [gm.id] } });
  });

  test('a mention has the character beside it', async () => {
    const { gm, ana } = await playing();
    expect(await said(ana.run('log'))).toMatch(new RegExp(`<@${ana.id}> \\(Mara\\).*<@${gm.id}> \\(GM\\)`, 's'));
  });

  test('a title escapes only marks that could pair up', async () => {
    const { ana } = await playing();
    const titleFor = async (name) => (await ana.run('character sample', { name })).message.embeds[0].title;
    expect(await titleFor('Unit_7 #2')).toBe('Unit_7 #2 joins the game');
    expect(await titleFor('*Zed* [a](b)')).toBe('\\*Zed\\* \\[a](b) joins the game');
  });
});
