/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import {
  at,
  awaits,
  bears,
  EDITIONS,
  fight,
  help,
  nextRound,
  REPAIR,
  refused,
  runIn,
  squad,
  stepsOf,
  taunt,
} from './squad.ts';

describe('a skill used on someone', () => {
  const WARY = '/character alternity name:Kell intelligence:11 will:13';
  const on = (skill, target = 'Kell') => `/check character:Rex skill:${skill} target:${target}`;
  const RESISTED = [
    ['Intelligence', 1, 'Deception, bluff, bribe, gamble'],
    ['Will', 2, 'Interaction, bargain, charm, interview, intimidate, seduce, Entertainment, act, dance, sing'],
    [
      'Will',
      2,
      'Leadership, command, Street Smart, criminal elements, street knowledge, interrogate, pickpocket, shadow',
    ],
    ['Nothing', 0, 'Investigate, search, track, Manipulation, lockpick, prestidigitation, Stealth, hide, sneak'],
    ['Nothing', 0, 'Culture, diplomacy, psychology, perception, Personality'],
  ];

  test.each(RESISTED)('%s resists, by %i: %s', (_, steps, skills) => {
    runIn('aaa', [WARY, ...skills.split(', ').map((skill) => at(1 + steps, on(skill)))]);
  });

  test('is never resisted in a 1998 game', () => {
    const skills = ['bluff', 'charm', 'sing', 'command', 'Street Smart', 'interrogate', 'pickpocket', 'shadow'];
    runIn('1998', [WARY, ...skills.map((skill) => at(1, on(skill))), at(0, taunt())]);
  });

  test.each([
    [
      'Will resists the trained-only skills, one of the player’s naming, and a taunt',
      ...['inspire', 'musical instrument', 'Entertainment-juggle'].flatMap((skill) => [
        `@ana /skill name:${skill} rank:1`,
        at(2, on(skill)),
      ]),
      at(2, taunt()),
    ],
    [
      'the target’s benefits count',
      '@ben /skill name:deduce rank:8',
      '@ben /skill name:Resolve-mental rank:4',
      at(4, on('bluff')),
      at(4, on('charm')),
    ],
    ['a weak target makes it easier', '/character alternity name:Kell will:5', at(0, on('charm'))],
    [
      'an unconscious target gives no resistance',
      '/damage character:Kell amount:10s',
      at(1, on('pickpocket')),
      at(1, on('bluff')),
    ],
    ['nothing resists without a target', at(1, '/check character:Rex skill:bluff')],
    ['nothing resists an assistant', at(1, `${on('charm')} use:help`)],
    ['only a taunt takes a turn', fight(), at(3, on('charm')), awaits('amazing', 'Rex')],
  ])('%s', (_, ...script) => runIn('aaa', [WARY, ...script]));

  test.each(['bluff', 'charm', 'taunt'])('%s tells a player nothing of an NPC’s resistance', (skill) => {
    const [weak, strong] = [5, 15].map((score) => {
      const { play } = squad();
      play(`/character alternity name:Thug 1 will:${score} intelligence:${score}`);
      const lines = [
        `/odds skill:${skill} target:Thug 1`,
        `/check skill:${skill} target:Thug 1 dice:20${score === 5 && skill !== 'taunt' ? '' : ' 1'}`,
        '/log',
      ];
      return lines.map((line) => play(`@ana ${line}`)).map(({ text, events, buttons }) => ({ text, events, buttons }));
    });
    expect(weak).toEqual(strong);
  });
});

describe('a taunt', () => {
  const GOOD = `${taunt()} dice:5`;
  const KELLS_SHOT = '/attack character:Kell target:Thug 1';
  const MINDWALKER = [
    '/character alternity name:Kell profession:mindwalker',
    '@ben /power alternity name:Contact rank:2',
  ];

  test.each([
    ['gives +1 after an Ordinary success', `${taunt()} dice:12`, at(1, REPAIR)],
    ['gives +2 after a Good one, on one check only', GOOD, at(2, REPAIR), at(0, REPAIR), bears('Kell')],
    ['gives +3 after an Amazing one', `${taunt()} dice:3`, at(3, REPAIR)],
    ['spoils one attack', GOOD, at(1, KELLS_SHOT), at(-1, KELLS_SHOT)],
    ['spoils every check of one autofire', GOOD, at([2, 3], `${KELLS_SHOT}, Thug 2 use:autofire`), bears('Kell')],
    ['spoils one power', ...MINDWALKER, GOOD, at(2, '@ben /activate power:Contact'), at(0, REPAIR)],
    ['spoils a dodge', GOOD, fight({ Kell: 'amazing' }), at(3, '/fight do what:dodge character:Kell')],
    ['spares an action check', GOOD, fight(), bears('Kell', 'Taunted')],
    [
      'spares a roll that the GM asks for',
      GOOD,
      '/check skill:repair ask:Kell',
      at(0, '@ben press Roll'),
      at(2, REPAIR),
    ],
    [
      'spares a roll to stay up',
      GOOD,
      (game) => expect(stepsOf(game.play('/attack character:Thug 1 target:Kell dice:1 1 1 1 1'))).toEqual([-1, 3]),
      bears('Kell', 'Taunted'),
    ],
    [
      'may be tried again after a failure',
      at(0, taunt()),
      `${taunt()} dice:20`,
      bears('Kell'),
      GOOD,
      bears('Kell', 'Taunted'),
    ],
    [
      'is refused from anyone after a success, even once it is used up',
      GOOD,
      at(2, REPAIR),
      refused(taunt(), /scene/),
      refused(taunt('Vess'), /scene/),
      at(0, taunt('Rex', 'Vess')),
    ],
    ['ends with the scene, and may then be tried again', GOOD, '@ben /recover', bears('Kell'), at(0, taunt())],
    ['ends with the fight', fight(), GOOD, '/fight end', at(0, REPAIR), at(0, taunt())],
    [
      'is an action in a fight',
      fight(),
      GOOD,
      awaits('good', 'Rex'),
      refused(`@cy ${taunt('Vess', 'Rex')}`, /not Vess’s turn/),
    ],
    [
      'counts from the next phase',
      fight({ Rex: 'amazing', Kell: 'amazing' }),
      GOOD,
      at(-1, KELLS_SHOT),
      at(1, KELLS_SHOT),
    ],
    [
      'lasts into the next round, and is still refused there',
      fight(),
      GOOD,
      nextRound,
      refused(taunt(), /scene/),
      at(1, KELLS_SHOT),
    ],
    ['at oneself is refused', refused(taunt('Rex', 'Rex'), /someone else/)],
  ])('%s', (_, ...script) => runIn('aaa', script));

  test('is a plain check in a 1998 game', () => {
    runIn('1998', [fight(), GOOD, awaits('amazing', 'Rex'), bears('Kell'), GOOD, '@ana /fight pass', at(0, REPAIR)]);
  });
});

describe.each(EDITIONS)('under %s, an assistant', (edition) => {
  const GOOD = `${help()} dice:5`;

  test.each([
    [3, -3],
    [6, -2],
    [12, -1],
    [13, 1],
    [20, 2],
  ])('who rolls %i gives %i steps, once', (face, steps) => {
    runIn(edition, [`${help()} dice:${face}`, bears('Kell', 'Helped'), at(steps, REPAIR), at(0, REPAIR)]);
  });

  test.each([
    [
      'helps any check under that broad skill, and no other',
      GOOD,
      at(1, '/check character:Kell skill:climb'),
      at(-1, '/check character:Kell skill:juryrig'),
      bears('Kell'),
    ],
    [
      'helps a /check, and not an /attack',
      '@ana /check skill:rifle target:Kell use:help dice:5',
      at(-1, '/attack character:Kell target:Thug 1'),
      at(-2, '/check character:Kell skill:rifle'),
    ],
    ['helps a roll that the GM asks for', GOOD, '/check skill:repair ask:Kell', at(-2, '@ben press Roll')],
    [
      'needs the broad skill, and no more',
      refused('@ana /check skill:lockpick target:Kell use:help', /broad skill/),
      at(1, '@ana /check skill:juryrig target:Kell use:help'),
    ],
    [
      'with first aid heals nobody',
      '/damage character:Kell amount:3s',
      '@ana /check skill:first aid target:Kell use:help dice:1 1',
      ({ play }) => expect(play('/status').characters.Kell.stun).toBe(3),
      bears('Kell', 'Helped'),
    ],
    [
      'adds to other assistants',
      GOOD,
      `${help('Vess')} dice:3`,
      `${help('Thug 1')} dice:13`,
      at(-4, REPAIR),
      bears('Kell'),
    ],
    [
      'may not help themself, or nobody',
      refused(help('Rex', 'Rex'), /someone else/),
      refused('@ana /check skill:repair use:help', /target/),
    ],
    [
      'may not help the same character again until the help is used',
      at(0, help()),
      refused(help(), /already/),
      at(0, help('Rex', 'Vess')),
      at(1, REPAIR),
      GOOD,
    ],
    ['helps until the scene ends', GOOD, '@ben /recover', at(0, REPAIR)],
    [
      'spends an action in a fight, and helps in that same phase',
      fight({ Rex: 'amazing', Kell: 'amazing' }),
      GOOD,
      awaits('amazing', 'Kell'),
      at(-2, REPAIR),
    ],
    ['helps in a later phase', fight(), GOOD, '/fight next', at(-2, REPAIR)],
    ['does not help in the next round', fight(), GOOD, nextRound, at(0, REPAIR), GOOD],
    ['does not help after the fight', fight(), GOOD, '/fight end', at(0, REPAIR)],
  ])('%s', (_, ...script) => runIn(edition, script));
});
