/** @module-tag slow */
import { expect, test } from 'vitest';
import { idOf } from '#test/support/table.ts';
import { unmarked } from '#text';
import {
  at,
  awaits,
  bears,
  degreesOf,
  fight,
  help,
  REPAIR,
  run,
  SHOT,
  squad,
  stateOf,
  stepsOf,
  taunt,
  woundsOf,
} from './squad.ts';

const ALL = fight(
  Object.fromEntries(['Rex', 'Kell', 'Vess', 'Thug 1', 'Thug 2', 'Thug 3'].map((name) => [name, 'amazing'])),
);
const THUGS = ['Thug 1', 'Thug 2', 'Thug 3'];
const HEROES = ['Rex', 'Kell', 'Vess'];

const publicOf = ({ reply }) => reply.messages.filter((message) => !message.private);
const linesOf = ({ card }) =>
  [card.title, ...card.lines, card.footer ?? ''].flatMap((line) => unmarked(line).split('\n'));
/** A phone has 40 columns. */
const heightOf = (lines) =>
  lines.reduce((total, line) => total + (line.match(/\S.{0,39}(?= |$)|\S{40}/gu)?.length ?? 1), 0);

const fighting = (...lines) => {
  const game = squad('aaa', ALL);
  game.play(...lines);
  return game;
};

test.each([
  ['a burst', ['Assault rifle (burst)', 'Kell'], [-2]],
  ['autofire', ['Assault rifle (autofire)', 'Vess', 'And Kell'], [0, 1]],
  ['help', ['Technical Science-repair', 'Kell', 'Assist'], [0], bears('Kell', 'Helped')],
  ['a taunt', ['Interaction-taunt', 'Kell'], [0]],
  ['two attacks', ['Unarmed', 'Kell', 'Two actions', 'Go dice:19 1', 'Act', 'Assault rifle (burst)', 'Kell'], [2]],
  ['two checks', ['Technical Science-repair', 'Two actions', 'Go dice:19 1', 'Act', 'Technical Science-repair'], [4]],
  ['a dodge and an attack', ['Dodge, and a second action', 'Act', 'Assault rifle (burst)', 'Kell'], [3]],
])('%s can be played from /act by presses alone', (_, presses, steps, ...after) => {
  const game = fighting('@ana /act', ...presses.map((label) => `@ana press ${label}`));
  run(game, [at(steps, '@ana press Go'), awaits('amazing', 'Kell', 'Vess', ...THUGS), ...after]);
});

test('the GM plays autofire at three heroes by presses alone', () => {
  const presses = ['As Thug 2', 'Assault rifle (autofire)', 'Vess', 'And Rex', 'And Kell', 'Go dice:9 1 1 1 2 3'];
  expect(woundsOf(fighting('/act', ...presses.map((label) => `press ${label}`)), HEROES)).toEqual([4, 5, 3]);
});

test('picking an automatic weapon by its bare name is a single shot', () => {
  run(fighting('@ana /act', '@ana pick Assault rifle', '@ana pick Kell'), [at(-1, '@ana press Go')]);
});

test.each([
  [
    'lifts a burst',
    `${SHOT} use:burst dice:19 1`,
    '@ana press Last Resort dice:2',
    (game) => expect(woundsOf(game, THUGS)).toEqual([4, 0, 0]),
  ],
  [
    'turns a burst',
    '/attack character:Thug 1 target:Rex use:burst dice:10 1 1',
    '@ana press Last Resort',
    (game) => expect(woundsOf(game, ['Rex'])).toEqual([0]),
  ],
  ['lifts help from +1 to −1', `${help()} dice:13`, '@ana press Last Resort', at(-1, REPAIR)],
  ['lifts a taunt', `${taunt()} dice:13`, '@ana press Last Resort', '/fight next', at(1, REPAIR)],
  [
    'lifts the first of two actions, and leaves the second',
    at(1, `${SHOT} actions:1`),
    '@ana press Last Resort dice:1',
    at(3, SHOT),
  ],
  [
    'lifts the second of two actions, and gives no third',
    at(1, `${SHOT} actions:1`),
    at(3, SHOT),
    '@ana press Last Resort dice:1',
    bears('Rex'),
    awaits('amazing', 'Kell', 'Vess', ...THUGS),
  ],
])('a Last Resort %s', (_, ...script) => run(fighting(), script));

const fixed =
  (options, steps) =>
  ({ play }) =>
    expect(stepsOf(play(`/fix ${options}`))).toEqual(steps);

test.each([
  ['makes a shot a burst', at(-1, SHOT), fixed('set:use:burst', [-2])],
  ['makes a shot autofire at three', at(-1, SHOT), fixed('target:Thugs set:use:autofire', [0, 1, 2])],
  ['makes autofire a shot', at([0, 1], `${SHOT}, Thug 2 use:autofire`), fixed('target:Thug 2 set:use:single', [-1])],
  [
    'makes a check help',
    '@ana /check skill:repair target:Kell dice:5',
    '/fix set:use:help',
    awaits('amazing', 'Kell', 'Vess', ...THUGS),
    at(-2, REPAIR),
  ],
  ['moves help', `${help()} dice:5`, '/fix target:Vess', bears('Kell'), bears('Vess', 'Helped')],
  [
    'moves a taunt',
    `${taunt()} dice:5`,
    '/fix target:Vess',
    bears('Kell'),
    bears('Vess', 'Taunted'),
    at(0, taunt('Vess')),
  ],
  ['makes one action the first of two', at(-1, SHOT), fixed('actions:1', [1]), at(3, SHOT)],
  [
    'makes the first of two the only action',
    at(1, `${SHOT} actions:1`),
    fixed('actions:0', [-1]),
    bears('Rex'),
    awaits('amazing', 'Kell', 'Vess', ...THUGS),
  ],
  ['keeps the second at +4', at(1, `${SHOT} actions:1`), at(3, SHOT), fixed('set:use:burst', [2])],
])('/fix %s', (_, ...script) => run(fighting(), script));

/** What each action is, its options against a target, dice that succeed, and dice that fail. */
const ACTIONS = [
  ['a burst', '/attack', 'use:burst', '10 1 1', '19 1'],
  ['autofire', '/attack', 'use:autofire', '9 1', '19'],
  ['help', '/check', 'skill:repair use:help', '5', '19'],
  ['a taunt', '/check', 'skill:taunt', '5', '19'],
  ['the first of two actions', '/attack', 'actions:1', '9 1 1', '19 1'],
];

test.each(ACTIONS)('/undo takes back %s', (_, command, options, dice) => {
  const game = fighting();
  const before = stateOf(game);
  const line = `@ana ${command} ${options} target:Kell dice:${dice}`;
  game.play(line, '/undo');
  expect(stateOf(game)).toEqual(before);
  game.play(line);
});

test('/undo of the second action gives it back', () => {
  run(fighting(), [at(1, `${SHOT} actions:1`), at(3, SHOT), '/undo', at(3, SHOT)]);
});

test.each([
  ['a burst', '/attack', 'target:Kell use:burst', -1],
  ['autofire', '/attack', 'target:Kell use:autofire', 1],
  ['help', '/check', 'skill:taunt target:Kell use:help', 0],
  ['a helped check', '/check', 'skill:repair', -2, `${help('Vess', 'Rex')} dice:5`],
  ['a taunt', '/check', 'skill:taunt target:Kell', 2],
  ['a taunted attack', '/attack', 'target:Kell', 2, `${taunt('Vess', 'Rex')} dice:5`, '/fight next'],
  ['a first attack', '/attack', 'target:Kell actions:1', 2],
  ['a first check', '/check', 'skill:repair actions:1', 2],
  ['a second attack', '/attack', 'target:Kell', 4, `${SHOT} actions:1 dice:19 1`],
])('/odds has the step of %s, and so has its Roll it', (_, command, options, step, ...lines) => {
  const { play } = fighting('/character alternity name:Kell dexterity:11 will:13', ...lines);
  const shown = play(`@ana /odds ${options}`).text.match(/step ([+−]?\d+)/)[1];
  expect(Number(shown.replace('−', '-'))).toBe(step);
  run({ play }, [at(step, '@ana press Roll it'), '/undo', at(step, `@ana ${command} ${options}`)]);
});

test.each(ACTIONS)('a secret roll of %s shows a player no die and no degree', (_, command, options, dice) => {
  const { play } = fighting();
  const card = play(`@ana ${command} ${options} target:Kell secret:true dice:${dice}`);
  const seen = [card, ...['/log', '/status', '/recap'].map((line) => play(`@ben ${line}`))];
  expect(degreesOf(card)).toEqual([]);
  expect(seen.map(({ text }) => text.replace(/.*Action check.*/g, '')).join()).not.toMatch(
    /d20|Ordinary|Good|(Helped|Taunted) [+−]/,
  );
});

test.each(ACTIONS)('%s by an NPC shows players nothing of its scores', (_, command, options, _dice, dice) => {
  const [weak, strong] = [10, 14].map((score) => {
    const { play } = fighting(
      `/character alternity name:Thug 1 dexterity:${score} intelligence:${score} personality:${score}`,
    );
    const card = publicOf(play(`${command} character:Thug 1 ${options} target:Kell dice:${dice}`));
    return [
      card.map(({ card, events }) => [card, events]),
      ...['/log', '/status'].map((line) => play(`@ben ${line}`).text),
    ];
  });
  expect(weak).toEqual(strong);
});

test.each(
  [
    ['a burst', '/attack', 'use:burst dice:10 1 4', 1, /hurt/],
    ['autofire', '/attack', 'use:autofire dice:9 1 1 4 4 4', 3, /hurt/],
    ['Amazing autofire', '/attack', 'use:autofire dice:1 1 1 1 1 1 1 1 1 1 1 1', 3, /hurt|dying|mortal/],
    ['autofire as the first of two actions', '/attack', 'use:autofire actions:1 dice:9 1 1 1 4 4 4', 3, /hurt/],
    ['help', '/check', 'skill:repair use:help dice:5', 1, /help/i],
    ['a taunt', '/check', 'skill:taunt dice:5', 1, /taunted/i],
  ].flatMap((row) => [
    ['Rex', ...row, THUGS],
    ['Thug 1', ...row, HEROES],
  ]),
)('by %s, %s fits a phone with each target’s result', (actor, _, command, options, count, result, foes) => {
  const targets = foes.slice(0, count);
  const [card] = publicOf(
    fighting().play(
      `${actor === 'Rex' ? '@ana' : ''} ${command} character:${actor} target:${targets.join(', ')} ${options}`,
    ),
  );
  const lines = linesOf(card);
  const text = lines.join('\n');
  expect(heightOf(lines), text).toBeLessThanOrEqual(16 + 2 * (count - 1));
  expect(text).toMatch(result);
  if (command === '/attack' && actor === 'Rex' && count > 1)
    for (const name of targets) expect(text).toMatch(new RegExp(`on ${name}.*(\\n.*)?(Ordinary|Amazing)`));
  else if (command === '/attack' && actor !== 'Rex')
    for (const name of targets) expect(text).toMatch(new RegExp(`${name} · .*(wounds|mortal)`));
  else expect(text).toContain(targets[0]);
});

test('a Last Resort on help that was used changes the check that it helped', () => {
  const { play, send } = fighting();
  const helped = play(`@ana ${help()} dice:13`);
  expect(stepsOf(play(`${REPAIR} dice:12 1`))).toEqual([1]);
  expect(send('@ana', { button: idOf(helped, 'Last Resort') }).text).toMatch(/Ordinary success: Kell/);
});

test('/act offers these actions in a 1998 game too', () => {
  const { play } = squad('1998', ALL);
  expect(play('@ana /act', '@ana pick Technical Science-repair', '@ana pick Kell').buttons).toEqual(
    expect.arrayContaining([
      'Assault rifle (burst)',
      'Assault rifle (autofire)',
      'Assist',
      'Two actions',
      'Dodge, and a second action',
    ]),
  );
});
