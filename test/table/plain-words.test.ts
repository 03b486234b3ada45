import { describe, expect, test } from 'vitest';
import { alternityGame, armedGame, insist, torgGame } from '#test/support/table.ts';

const GAMES = { torg: torgGame, alternity: alternityGame };
const SYSTEMS = Object.keys(GAMES);
const publicOf = ({ reply }) => reply.messages.find((message) => !message.private);

describe('a phrase that a newcomer could not follow', () => {
  test.each([
    ['torg', 'Marked O', 'Marked O', /halves of a knockout/],
    ['torg', 'Marked K', 'Marked K', /halves of a knockout/],
    ['torg', 'Card or Up', 'Card or Up', /from your real hand/],
    ['torg', 'Hero card on the hit', 'Hero card on the hit', /shrink the damage/],
    ['torg', 'listed DN', 'Listed', /axiom/],
    ['alternity', 'd20 15 and hidden steps', 'Hidden steps', /only the GM sees/],
    ...SYSTEMS.flatMap((system) => [
      [system, '6m 40s ahead', 'Ahead', /has a clock/],
      [system, 'standing order', 'Standing order', /What the bot does for you/],
    ]),
  ])('in %s, “%s” is a topic of /rules', (system, phrase, title, meaning) => {
    const { reply, text } = GAMES[system]().play(`@ana /rules topic:${phrase}`);
    expect([reply.messages[0].card.title, text]).toEqual([title, expect.stringMatching(meaning)]);
  });

  test('“Marked O” says what it means on the card', () => {
    expect(torgGame().play('@ana /character adjust o:true').text).toContain('Marked O (a K as well is a knockout)');
  });

  test('“Rest (off the K)” is gone', () => {
    const { buttons } = torgGame().play('@ana /character adjust k:true', '@ana /recover for:1m');
    expect(buttons.filter((label) => /\bK\b/.test(label))).toEqual(['Rest (until the K clears)']);
  });

  test('“DN 15 (listed 20)” says why the DN differs', () => {
    const { text } = torgGame().play('@ana /power torg name:Far difficulty:20 strain:3 axiom:16');
    expect(text).toContain('DN 15 (listed 20, −5 for having Social 21)');
  });

  test('“hidden steps” is gone', () => {
    const { text } = alternityGame().play('@ana /activate power:Contact target:Guard dice:15,1');
    expect(text).toContain('d20 15 and a modifier that only the GM sees');
  });

  test('“None was published… Either way” is gone', () => {
    const { play, attempt } = torgGame();
    play('@ana /power torg name:Thought Scan');
    const { text, buttons } = attempt('@ana /activate power:Thought Scan');
    expect(buttons).toEqual(['Enter numbers', 'House numbers']);
    expect(text).not.toMatch(/None was published|Either way|\w:( |$)/);
  });

  test.each(SYSTEMS)('in %s, “with another with” is gone', (system) => {
    const { play } = armedGame(system);
    const { entry } = play('/fight start with:Guard 1').reply;
    expect(play(`/fix entry:${entry} set:with:Guard 2`).text).toMatch(/corrected entry .* with others taking part/);
  });

  test('More explains the reactions that it offers', () => {
    const { text } = torgGame().play('@ana /activate power:Probe dice:2', '@ana press More');
    expect(text).toMatch(/^Card or Up: Adds a die/m);
  });
});

describe('Alternity’s /fight end', () => {
  const ended = (...damage) => {
    const game = alternityGame();
    game.play('/fight start with:Guard');
    for (const line of damage) insist(game, `/damage ${line}`);
    return insist(game, '/fight end').text.split('\n');
  };

  test('says first, on a line of its own, who is dying', () => {
    const lines = ended('character:Kell amount:3s', 'character:Ilse amount:2m');
    expect(lines[1]).toBe('⚠ Ilse is dying, and needs first aid.');
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
  });

  test('has a line for each who is dying, and none for an NPC', () => {
    const lines = ended('character:party amount:2m', 'character:Guard amount:2m');
    expect(lines.filter((line) => line.includes('is dying'))).toEqual(lines.slice(1, 3));
    expect(lines.slice(1, 3).join()).toMatch(/Ilse is dying.*Kell is dying/);
  });
});

describe.each([
  // A Torg group deals one hit together.
  ['torg', 'Teo dice:11', 'fire combat', '12', ['from Ogre and Spy'], [2], [1]],
  ['alternity', 'Kell', 'Pistol', 'd4s/d4s/d4s', ['from Ogre', 'from Spy'], [1, 1], [1, 0]],
])('in %s, a card of several NPCs’ hits', (system, aim, skill, damage, named, attackers, knownAttackers) => {
  const volley = (spy) => {
    const { play } = GAMES[system]();
    for (const who of ['Ogre npc:true', `Spy ${spy}`])
      play(
        `/character ${system} name:${who}`,
        `/skill name:${skill} value:25`,
        `/weapon name:Club damage:${damage} skill:${skill}`,
      );
    const message = publicOf(play(`/attack character:Ogre, Spy target:${aim}`));
    const hits = message.events.filter(({ type }) => type === 'damage');
    return {
      play,
      message,
      named: message.card.lines.join('\n').match(/from[^:\n]*/g),
      attackers: hits.map((hit) => hit.attackers?.length ?? 0),
    };
  };

  test('says whose each was', () => {
    expect(volley('npc:true')).toMatchObject({ named, attackers });
  });

  test('leaves a hidden attacker unnamed, in its text, its events, More and /log', () => {
    const { play, message, ...told } = volley('hidden:true');
    expect(told).toEqual({ named: ['from Ogre'], attackers: knownAttackers });
    const later = ['press More', '/log', '/recap'].map((line) => play(`@ben ${line}`).reply);
    expect(JSON.stringify([message, later])).not.toContain('Spy');
  });
});

describe('a refusal', () => {
  test.each(SYSTEMS)('of /roll in %s does not say whom it was for, as that of a skill does', (system) => {
    const { play, refuse } = GAMES[system]();
    play(`/character ${system} name:Zed npc:false`);
    for (const options of ['formula:1d', 'formula:2d6 dice:9'])
      expect(refuse(`/roll ${options}`)).not.toContain('This was for');
    expect(refuse(`/check skill:${system === 'torg' ? 'find' : 'Climb'} dice:99`)).toContain('This was for Zed');
  });

  test.each([
    ['torg', 'Mara', 'first:villains'],
    ['alternity', 'Ilse', 'dice:19,19,1'],
  ])('of first aid out of turn in %s does not say that /check takes no turn', (system, patient, start) => {
    const game = armedGame(system);
    game.play(`/character adjust character:${patient} wounds:1`, `/fight start with:Guard 1 ${start}`);
    const reason = game.refuse(`@ben /check skill:first aid target:${patient}`);
    expect([reason, reason.includes('no turn')]).toEqual([expect.stringContaining('This check takes a turn.'), false]);
    expect(game.refuse('@ben /attack target:Guard 1')).toContain('/check, /roll and /drop take no turn.');
  });
});

describe('a bare Alternity /resist', () => {
  test('with nothing to resist says in private what it is for, and then offers the roll', () => {
    const { refuse, play } = alternityGame();
    expect(refuse('@ana /resist')).toMatch(/throws off another mind’s Contact.*Ilse knows of no Contact/);
    expect(play('@ana press Roll it')).toMatchObject({ private: false, text: expect.stringContaining('Resolve') });
  });

  test('rolls at once against a Contact that the player has seen', () => {
    const { play } = alternityGame();
    play('@ben /activate power:Contact target:Ilse dice:2');
    expect(play('@ana /resist').text).toMatch(/Ilse (throws|cannot throw) off Kell/);
  });

  test.each([
    ['a hidden NPC’s', 'hidden:true', ''],
    ['a hidden NPC’s secret', 'hidden:true', 'secret:true'],
    ['an NPC’s secret', 'npc:true', 'secret:true'],
  ])('asks the same whether or not %s Contact has taken hold', (_, kind, secret) => {
    const [touched, untouched] = ['Ilse', 'Kell'].map((target) => {
      const { play, attempt } = alternityGame();
      play(`/character alternity name:Spy ${kind}`, '/power alternity name:Contact rank:2');
      const { characters } = play(`/activate power:Contact target:${target} dice:2 ${secret}`);
      expect(characters.Spy.powers).toHaveLength(1);
      const { ok, text, buttons } = attempt('@ana /resist');
      return { ok, text, buttons };
    });
    expect(touched).toEqual({ ...untouched, ok: false });
  });
});

test('after treatment, a long rest suggests surgery and not first aid', () => {
  const { play, refuse } = alternityGame();
  play('/character adjust character:Ilse mortal:2 wounds:3');
  expect(refuse('@ana /recover for:2d')).toContain('First aid could come first.');
  play('@ben /check skill:first aid target:Ilse dice:1,1');
  for (const line of ['@ana /recover for:2d', '/time for:2d']) {
    const reason = refuse(line);
    expect([reason, /first aid/i.test(reason)]).toEqual([expect.stringContaining('Surgery could come first.'), false]);
  }
});

describe.each(SYSTEMS)('in %s', (system) => {
  test('/status lists prepared NPCs apart from the party, and for the GM alone', () => {
    const { play } = GAMES[system]();
    play(`/character ${system} name:Spy hidden:true`);
    const [party, npcs] = play('/status').text.split('Your NPCs');
    expect([/Guard|Spy/.test(party), npcs]).toEqual([false, expect.stringMatching(/Guard.*Spy/s)]);
    expect(play('@ana /status').text).toMatch(/^The party(?!.*(Guard|Spy|NPC))/s);
  });

  test.each([
    ['with no character', '@cy', []],
    ['with a psychic', '@ana', []],
    ['with no powers', '@cy', [`@cy /character ${system} name:Sarge`]],
    ['in a fight', '@ana', ['/fight start with:Guard']],
    ['with no character, in a fight', '@cy', ['/fight start with:Guard']],
  ])('the /help of a player %s names the four verbs', (_, user, lines) => {
    const { text } = GAMES[system]().play(...lines, `${user} /help`);
    expect(['/activate', '/maintain', '/resist', '/recover'].filter((verb) => !text.includes(verb))).toEqual([]);
  });
});
