/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { at, awaits, bears, EDITIONS, fight, help, nextRound, refused, runIn, SHOT } from './squad.ts';

describe.each(EDITIONS)('under %s, two actions at once', (edition) => {
  const FIRST = at(1, `${SHOT} actions:1`);
  const SECOND = at(3, SHOT);
  const PLAIN = at(-1, SHOT);
  const CHECK = '/check character:Rex skill:repair';
  const DODGE = '/fight do what:dodge character:Rex';
  const dodge = (rank) => `@ana /skill name:dodge rank:${rank}`;
  const ONE_ACTION = '/character alternity name:Rex constitution:4 will:4';
  const LAST = ['Kell', 'Vess', 'Thug 1', 'Thug 2', 'Thug 3'];
  const says =
    (line, text) =>
    ({ play }) =>
      expect(play(line).text).toMatch(text);

  test.each([
    [
      'are at +2 and +4, and spend one action',
      '/character alternity name:Rex constitution:8 will:8',
      fight(),
      FIRST,
      awaits('amazing', 'Rex'),
      SECOND,
      awaits('good', 'Rex'),
      PLAIN,
      awaits('marginal', ...LAST),
    ],
    [
      'may both be checks',
      fight(),
      at(2, `${CHECK} actions:1`),
      awaits('amazing', 'Rex'),
      at(4, `${CHECK} turn:true`),
      awaits('good', 'Rex'),
    ],
    ['leave alone a check between them that takes no turn', fight(), FIRST, at(0, CHECK), SECOND],
    [
      'may be a burst and autofire',
      fight(),
      at(0, `${SHOT} use:burst actions:1`),
      at([4, 5], `${SHOT}, Thug 2 use:autofire`),
      awaits('good', 'Rex'),
    ],
    ['may both be help', fight(), at(2, `${help()} actions:1`), at(4, help('Rex', 'Vess')), awaits('good', 'Rex')],
    [
      'may be the character’s last action',
      ONE_ACTION,
      fight(),
      FIRST,
      awaits('amazing', 'Rex'),
      SECOND,
      awaits('marginal', ...LAST),
    ],
    [
      'may be the round’s last action',
      fight({}),
      `/fight pass character:${LAST.join(', ')}`,
      FIRST,
      awaits('marginal', 'Rex'),
      SECOND,
      nextRound,
      PLAIN,
    ],
    [
      'take actions:1 on the second as just the second',
      fight(),
      FIRST,
      at(3, `${SHOT} actions:1`),
      awaits('good', 'Rex'),
      PLAIN,
    ],
    ['are one action with actions:0', fight(), at(-1, `${SHOT} actions:0`), awaits('good', 'Rex')],
    ['lose the second to a pass', fight(), FIRST, '@ana /fight pass', awaits('good', 'Rex'), bears('Rex'), PLAIN],
    [
      'have spent the action when the second is passed',
      ONE_ACTION,
      fight(),
      FIRST,
      '@ana /fight pass',
      awaits('marginal', ...LAST),
    ],
    ['lose the second to a skip', fight(), FIRST, '/fight next', awaits('good', 'Rex'), PLAIN],
    [
      'have spent the action when the second is skipped',
      ONE_ACTION,
      fight(),
      FIRST,
      '/fight next',
      awaits('marginal', ...LAST),
    ],
    ['lose the second when the fight ends', fight(), FIRST, '/fight end', bears('Rex'), PLAIN],
    [
      'lose the second on leaving the fight',
      fight({ Rex: 'amazing', Kell: 'amazing' }),
      FIRST,
      '/fight remove character:Rex',
      awaits('amazing', 'Kell'),
      bears('Rex'),
    ],
    [
      'keep the second for someone knocked out in that phase',
      fight(),
      FIRST,
      '/damage character:Rex amount:10s',
      awaits('amazing', 'Rex'),
      SECOND,
    ],
    [
      'refuse a power as the second',
      '/character alternity name:Rex profession:mindwalker',
      '@ana /power alternity name:Contact rank:2',
      fight(),
      FIRST,
      refused('@ana /activate power:Contact', /second/),
      SECOND,
    ],
    [
      'refuse a /fight do as the second',
      fight(),
      FIRST,
      ...['aim', 'dodge', 'other'].map((what) => refused(`@ana /fight do what:${what}`, /second/)),
    ],
    ['refuse a higher number', fight(), ...[SHOT, CHECK, DODGE].map((line) => refused(`${line} actions:2`, /actions/))],
    ['are refused outside a fight', ...[SHOT, CHECK].map((line) => refused(`${line} actions:1`, /fight/))],
    [
      'are at +2, and +4 and Busy, after a dodge at rank 2',
      dodge(2),
      fight(),
      at(2, `${DODGE} actions:1`),
      at(4, SHOT),
      awaits('good', 'Rex'),
      at(0, SHOT),
    ],
    [
      'are at 0, and +2 with Busy, after a dodge at rank 3',
      dodge(3),
      fight(),
      at(0, `${DODGE} actions:1`),
      at(1, SHOT),
      awaits('good', 'Rex'),
      at(0, SHOT),
    ],
    ['are no easier at rank 3 in dodge when neither is a dodge', dodge(3), fight(), FIRST, SECOND],
    [
      'may be taken by a group',
      fight({ 'Thug 1': 'amazing', 'Thug 2': 'amazing' }),
      '/attack target:Rex actions:1 dice:19 1 19 1',
      at(3, '/attack character:Thug 1 target:Rex'),
      awaits('amazing', 'Thug 2'),
    ],
    [
      'may start with a kept command',
      fight({ Rex: 'good', Kell: 'amazing' }),
      refused(`@ana ${SHOT} actions:1`, /turn/),
      '@ana press On my turn',
      says('@ben /fight pass', /step \+1 \(.*first of two/),
      awaits('good', 'Rex', 'Kell'),
      at(3, '/attack character:Rex target:Thug 2'),
      awaits('good', 'Kell'),
    ],
    [
      'lose the second to a standing order to pass',
      '/game settings skip:24h',
      fight({ Rex: 'amazing', 'Thug 1': 'good' }),
      FIRST,
      'wait 25h',
      bears('Rex'),
      awaits('good', 'Thug 1'),
    ],
    [
      'are finished by a standing order to repeat',
      '/game settings skip:24h',
      ONE_ACTION,
      fight(),
      '@ana /fight order do:repeat',
      at(1, '/attack character:Rex target:Thug 1 actions:1'),
      says('wait 25h', /step \+3 \(.*second action/),
      bears('Rex'),
      awaits('marginal', ...LAST),
    ],
  ])('%s', (_, ...script) => runIn(edition, script));
});

describe.each(EDITIONS)('under %s, someone who is brought round', (edition) => {
  const AID = '@ana /check skill:first aid target:Kell dice:10';
  const atKell = (options = '') => `/attack character:Thug 1 target:Kell ${options}`;
  const DOWN = [
    '/character alternity name:Kell dexterity:13 strength:13 will:13',
    '@ana /skill name:first aid rank:2',
    fight({ Rex: 'good', Kell: 'amazing', 'Thug 1': 'good' }),
    '/damage character:Kell amount:10s',
    '@ben /fight pass',
  ];

  test.each([
    [
      'is awaited from the next phase',
      AID,
      awaits('good', 'Thug 1'),
      '/fight next',
      awaits('ordinary', 'Rex', 'Kell', 'Thug 1'),
    ],
    ['may not act in that phase', AID, refused('@ben /attack target:Thug 1', /./)],
    ['resists no shot until the phase ends', AID, at(-1, atKell()), at(1, atKell())],
    ['resists no blow until the phase ends', AID, at(1, atKell('weapon:Unarmed')), at(3, atKell('weapon:Unarmed'))],
    ['resists no skill in that phase', AID, at(1, '/check character:Vess skill:pickpocket target:Kell')],
    [
      'still resists a power',
      '/character alternity name:Thug 1 profession:mindwalker',
      '/power alternity character:Thug 1 name:Suggest rank:1',
      AID,
      at(2, '/activate character:Thug 1 power:Suggest target:Kell'),
    ],
    [
      'is out again after an undo',
      AID,
      '/undo',
      awaits('good', 'Rex', 'Thug 1'),
      '/fight next',
      awaits('ordinary', 'Rex', 'Thug 1'),
    ],
    [
      'by a correction is awaited at once',
      '/character adjust character:Kell stun:0',
      awaits('good', 'Rex', 'Kell', 'Thug 1'),
      at(1, atKell()),
    ],
  ])('%s', (_, ...script) => runIn(edition, [...DOWN, ...script]));
});
