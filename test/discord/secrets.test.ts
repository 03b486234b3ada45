import { expect, test } from 'vitest';
import { running, soon } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, TABLE } from '#test/support/member.js';

// Words and numbers that only secrets hold. Ids, commitments and the user's own input are taken out before the search.
const GAMES = {
  torg: {
    npc: { mind: 83, perception: 87, manipulation: 91, resistance: 79, possibilities: 777 },
    power: { name: 'Xyzzy', difficulty: 61, strain: '67' },
    wound: { shock: 59 },
    own: 'Cloud Mind',
    marker: /xyzzy|plugh|\b(83|87|91|79|777|61|67|59|93)\b(?![%.])/i,
  },
  alternity: {
    npc: { will: 29, intelligence: 27, personality: 23, 'resolve-mental': 12, 'max-pp': 177, 'skill-points': 777 },
    power: { name: 'Xyzzy', discipline: 'ESP', rank: 12, extended: true },
    wound: { pp: 159 },
    own: 'Contact',
    marker:
      /xyzzy|plugh|\b(177|15\d|777|93|39\/|WIL 29)(?![%.\d])|target’s (Will|Resolve|Dexterity|Strength)|\dd20|step \+8/i,
  },
};

test.each(Object.keys(GAMES))('no command, button or autocomplete shows a player a secret of %s', async (system) => {
  const { npc, power, wound, own, marker } = GAMES[system];
  const { discord, gm, ana, ben } = await running();
  await gm.run('game start', { system });
  await gm.run('game settings', { 'typed-dice': true });
  await ana.run('character sample', { name: 'Mara' });
  await ben.run('character sample', { name: 'Teo' });
  const { message: board } = await gm.run('game board');
  const secrets = [
    [gm, `character ${system}`, { name: 'Spy', npc: true, ...npc }],
    [gm, `power ${system}`, power],
    [gm, 'character adjust', { ...wound, reason: 'plugh' }],
    [gm, 'activate', { power: 'Xyzzy', target: 'Mara', note: 'plugh' }],
    [gm, 'fix', { target: 'Teo' }],
    [gm, 'maintain', { note: 'plugh' }],
    [gm, 'undo', {}],
    [gm, 'check', { character: 'Mara', score: 93, secret: true, note: 'plugh' }],
    [ben, 'check', { score: 93, secret: true, note: 'plugh' }],
    [ben, 'activate', { power: own, target: 'Spy', secret: true, note: 'plugh' }],
    [gm, 'undo', {}],
    [ana, 'activate', { power: own, target: 'Spy' }],
    [gm, 'time', { for: '3', powers: 'keep' }],
    [gm, 'status', {}],
    [gm, 'game export', {}],
  ];
  for (const [member, name, values] of secrets) {
    const { message } = await member.run(name, values);
    if (buttonsOf(message).some(({ label }) => label === 'Go ahead')) await member.tap(message, 'Go ahead');
  }
  await soon(() => discord.boardEdits).toBeGreaterThan(0);

  const sample = (option, character) => {
    const values = {
      character,
      target: 'Spy',
      power: own,
      name: character,
      user: gm.id,
      channel: TABLE.id,
      system,
      score: 1,
      file: Buffer.from('x'),
    };
    return values[option.name];
  };
  const commands = discord.commands.flatMap(({ name, options }) =>
    options[0]?.type === 1 ? options.map((sub) => [`${name} ${sub.name}`, sub.options]) : [[name, options]],
  );
  for (const [name, options] of commands) {
    for (const character of ['Spy', 'Teo', 'Mara']) {
      const values = Object.fromEntries(
        options.map((option) => [option.name, sample(option, character)]).filter(([, value]) => value),
      );
      await ana.run(name, values);
      if (options.some((option) => option.name === 'dice')) await ana.run(name, { ...values, dice: '1' });
      for (const option of options.filter(({ autocomplete }) => autocomplete))
        await ana.suggestions(
          name,
          option.name,
          'character' in values && option.name !== 'character' ? { character } : {},
        );
    }
    await ana.run(
      name,
      Object.fromEntries(
        options.filter(({ required }) => required).map((option) => [option.name, sample(option, 'Mara')]),
      ),
    );
  }
  for (let entry = 1; entry < 25; entry++) for (const name of ['log', 'undo']) await ana.run(name, { entry });

  const exchanges = () => [...discord.exchanges.values()];
  const isHers = ({ interaction }) => interaction.member.user.id === ana.id;
  const visible = () =>
    exchanges().flatMap((exchange) => exchange.sent.filter((message) => isHers(exchange) || !isPrivate(message)));
  for (const message of visible()) {
    for (const { label } of buttonsOf(message))
      if (!/Delete|Forget|Transfer/.test(label)) await ana.tap(message, label);
  }
  // A menu's value is a button's id, whose random digits could pass for a secret number.
  const isId = (key, value) =>
    /^(id|custom_id|channel_id|color|flags|file)$/.test(key) || (key === 'value' && /^\d+!/.test(value));
  const words = (things) =>
    JSON.stringify(things, (key, value) => (isId(key, value) ? undefined : value)).replace(
      /[0-9a-f]{64}|\d{17,}|(entry|replaces|roll|by) \d+|\*\*\d+\*\* |"\d+: |"value":\d+|Rounds? [\d–]+/gi,
      '',
    );
  const seen = words([
    board,
    visible(),
    exchanges()
      .filter(isHers)
      .map(({ data }) => data),
  ]);
  expect(seen.match(new RegExp(`.{0,80}(${marker.source}).{0,40}`, 'i'))?.[0]).toBeUndefined();
  expect(seen).toMatch(/Spy/);
  expect(words(exchanges().flatMap(({ sent }) => sent))).toMatch(marker);
});
