import { describe, expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';

const begin = (system, ...lines) => {
  const game = armedGame(system);
  game.play(...lines);
  return game;
};
const entryOf = ({ text }) => Number(/entry (\d+)(?: · [^\n]*)?$/m.exec(text)[1]);

describe.each([
  {
    system: 'torg',
    hero: 'Mara',
    power: ['@ana /power torg name:Scan difficulty:5 strain:19', '@ana /activate power:Scan dice:12'],
    said: 'Scan is let go by the bot, as its next strain would do harm.',
    letGo: { powers: [], unconscious: false, shock: 2 },
    pushed: { unconscious: true, shock: 4 },
  },
  {
    system: 'alternity',
    hero: 'Ilse',
    power: ['@ana /activate power:Contact dice:9', '@ana /maintain floor:9'],
    said: 'Contact ends, to save the points that were to be kept back.',
    letGo: { powers: [], pp: 9 },
    pushed: { powers: [{ name: 'Contact' }], pp: 8 },
  },
])('Push on in $system', ({ system, hero, power, said, letGo, pushed }) => {
  const MAINTAIN = '@ana /maintain for:3';
  const offers = ({ buttons }) => buttons.some((label) => label.startsWith('Push on'));
  const endRounds = ({ play }) => {
    let result = play(`/fight start heroes:${hero} with:Guard 1 clocks:sync`);
    while (result.characters[hero].powers.length > 0 && result.fight.round < 5) result = play('/fight next');
    return result;
  };

  test.each([
    ['/maintain', ({ play }) => play(MAINTAIN)],
    ['/time', ({ play }) => play('/time for:3')],
    ['a round’s end', endRounds],
  ])('is on the card of %s, and plays that span again as one entry', (_, passTime) => {
    const game = begin(system, ...power);
    const ended = passTime(game);
    expect([ended.text, offers(ended)]).toEqual([expect.stringContaining(said), true]);
    expect(ended.characters[hero]).toMatchObject(letGo);
    const again = game.play('@ana press Push on');
    expect([again.characters[hero], offers(again)]).toMatchObject([pushed, false]);
    expect(again.text).toContain(`entry ${entryOf(ended) + 1} · replaces ${entryOf(ended)}`);
    expect(again.text).not.toContain(said);
  });

  test('is for the owner or the GM, works once, and is taken back by one undo', () => {
    const { play, refuse } = begin(system, ...power, MAINTAIN);
    expect(refuse('@ben press Push on')).toMatch(/^Only their player or the GM/);
    expect(play('press Push on').characters[hero]).toMatchObject(pushed);
    expect(refuse('@ana press Push on')).toMatch(/stale|already/);
    expect(play('/undo').characters[hero]).toMatchObject(letGo);
    expect(play('@ana /recap', '@ana press Push on').characters[hero]).toMatchObject(pushed);
  });
});

test('a Push on that knocks a hero out opens her save', () => {
  const { play } = begin(
    'torg',
    '@ana /power torg name:Scan difficulty:5 strain:19',
    '@ana /activate power:Scan dice:12',
  );
  expect(play('@ana /maintain', 'press Push on').pings).toEqual(['ana']);
  expect(play('@ana /status').decisions).toEqual([{ kind: 'save', character: 'Mara' }]);
});

test('Push on leaves an Alternity floor in force for the next span', () => {
  const { play } = begin('alternity', '@ana /activate power:Contact dice:9', '@ana /maintain floor:9');
  play('@ana /maintain for:3', '@ana press Push on');
  expect(play('@ana /maintain for:1m').characters.Ilse).toMatchObject({ powers: [], pp: 8 });
});

describe('the cost of defending', () => {
  const SHOT = '/attack character:Guard 1 target:Mara dice:12';
  const PROBE = '@ana /activate power:Contact target:Kell dice:9';
  const SHIELD = '@ben /power alternity name:Mind Shield rank:4';
  const FIGHT = '/fight start with:Guard 1 dice:1 1 1';

  test('is said before and after a Defend in a fight', () => {
    const { play } = begin('torg', '/fight start with:Guard 1 first:villains');
    expect(play(SHOT).text).toContain('Mara may still Defend, in place of their turn.');
    const { text, fight } = play('@ana press Defend dice:18');
    expect([text, fight.waiting]).toEqual([
      expect.stringContaining('Defending takes their turn in this round.'),
      ['Teo'],
    ]);
  });

  test.each([
    ['one of their actions', [SHIELD, FIGHT]],
    ['an action from their next round', [SHIELD, FIGHT, '@ben /fight pass round:true']],
  ])('is said after a Parry that takes %s', (cost, lines) => {
    const { play } = begin('alternity', ...lines, PROBE);
    expect(play('@ben press Parry dice:9').text).toContain(`Defending takes ${cost}.`);
  });

  test.each([
    ['Defend', 'torg', [], SHOT, '@ana'],
    ['Parry', 'alternity', [SHIELD], PROBE, '@ben'],
  ])('is not said of a %s outside a fight', (reaction, system, lines, attack, user) => {
    const { play } = begin(system, ...lines);
    expect(play(attack).text).toContain(`may still ${reaction}.`);
    expect(play(`${user} press ${reaction} dice:9`).text).not.toContain('Defending takes');
  });
});

describe.each([
  ['torg', 'Mara', 'first:heroes'],
  // Ilse acts in all four phases, and the guard only in the last.
  ['alternity', 'Ilse', 'dice:1 19'],
])('a silent player in %s', (system, hero, order) => {
  const waiting = () => begin(system, '/game settings skip:1h', `/fight start heroes:${hero} with:Guard 1 ${order}`);
  const titles = ({ reply }) => reply.messages.map(({ card }) => card.title);

  test('is skipped on one card, and gets the whole time anew once the GM has undone it', () => {
    const { play } = waiting();
    const skipped = play('wait 61m');
    expect(titles(skipped)).toEqual([`${hero} passes`]);
    expect(skipped).toMatchObject({ pings: ['ana', 'gm'], fight: { waiting: ['Guard 1'] } });
    expect(skipped.text).toMatch(/player after 1h\..*Waiting for Guard 1\./s);
    play('wait 30m');
    expect(play('/undo')).toMatchObject({ pings: ['ana'], fight: { waiting: expect.arrayContaining([hero]) } });
    expect(play('/roll formula:d6').fight.waiting).toContain(hero);
    expect(play('wait 59m').fight.waiting).toContain(hero);
    expect(titles(play('wait 2m'))).toEqual([`${hero} passes`]);
  });
});

test('a silent player who shares each phase with an NPC is skipped on one card for the round', () => {
  const { play } = begin('alternity', '/game settings skip:1h', '/fight start heroes:Ilse with:Guard 1 dice:1 1');
  let result = play('wait 61m');
  const texts = [result.text];
  while (result.fight.waiting.length > 0) {
    result = play('/fight next');
    texts.push(result.text);
  }
  expect(texts.join().match(/Ilse passes/g)).toHaveLength(1);
});
