import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findButton } from '#table/pipeline/queries';
import { readAddress } from '#terminal/line';
import { say, send } from '#terminal/say';
import { heightOf, linesOf } from '#test/support/phone.ts';
import { armedGame, playedOnce } from '#test/support/table.ts';

const USERS = ['@ana', '@ben', '@gm'];
const POST = `note:${'I edge along the wall and hold my breath. '.repeat(12).trim()}`;
const NEEDS_ACTION = /^Not settled|^Waiting for|can still use|is dying|for dying|has died/;
const LONG_NAMES = [
  'Dr. Marguerite Okonkwo-Reyes',
  'Brother Teodoro of the Ninth Gate',
  'Cyberpapal Inquisitor Malraux',
];

const GAMES = {
  torg: {
    heroes: ['Mara', 'Teo'],
    points: 'possibilities',
    villain: 'ord:false',
    arms: ['/skill name:fire combat value:14', '/weapon name:Pistol', '/power torg name:Probe difficulty:9 strain:12'],
    extra: '/skill name:taunt value:11',
    rolls: ['/activate power:Probe', '/activate power:Probe actions:1', '/attack', '/attack', '/attack skill:taunt'],
    skill: 'find',
    damage: ['12', '19'],
    corrections: ['dn-modifier:9', 'dn-modifier:-9'],
    reactions: ['Defend', 'Buy off', 'Possibility', 'Card or Up', 'Hero card'],
    healed: 'wounds:0 physical-shock:0 shock:0 k:false o:false',
  },
  alternity: {
    heroes: ['Ilse', 'Kell'],
    points: 'last-resort',
    villain: 'personality:13',
    arms: ['/skill name:Pistol value:14', '/weapon name:9mm charge pistol', '/power alternity name:Contact rank:2'],
    extra: '/power alternity name:Mind Blast rank:3',
    rolls: ['/activate power:Contact', '/activate power:Mind Blast', '/attack', '/attack'],
    skill: 'Climb',
    damage: ['4w', '7s', '1m'],
    corrections: ['steps:4', 'steps:-4'],
    reactions: ['Last Resort'],
    healed: 'wounds:0 stun:0 mortal:0 pp:9',
  },
};

/** The two heroes and a villain. */
const castOf = (system, isLong) => (isLong ? LONG_NAMES : [...GAMES[system].heroes, 'Boss']);

function gameOf(system, isLong, villainsPoints = 2) {
  const { heroes, points, villain, arms, extra } = GAMES[system];
  const cast = castOf(system, isLong);
  return playedOnce(() => {
    const game = armedGame(system);
    game.play(`/character ${system} name:${cast[2]} npc:true ${villain} ${points}:${villainsPoints}`, ...arms);
    game.play(...USERS.map((user) => `${user} ${extra}`), '/game settings pace:gm skip:3h');
    if (isLong) game.play(...heroes.map((name, index) => `/character adjust character:${name} rename:${cast[index]}`));
    return game;
  });
}

const pick = (...values) => fc.constantFrom(...values);

/** Lists of steps. A step that aims a roll has `count`, its number of targets. */
function scriptsOf(system, isLong, { reacting = USERS, seed, numRuns }) {
  const { rolls, skill, damage, corrections, reactions, healed } = GAMES[system];
  const [first, second, boss] = castOf(system, isLong);
  const player = pick('@ana', '@ben');
  const post = pick('', POST);
  const secret = pick('', '', '', 'secret:true');
  const step = (parts, ...after) =>
    fc.tuple(...parts).map((words) => [words.join(' '), ...after].map((line) => ({ line })));
  const aimed = (who, what, aims) =>
    fc.tuple(who, what, pick(...aims), secret, post).map(([user, roll, [target, count], ...rest]) => [
      { line: [user, roll, `target:${target}`, ...rest].join(' '), count },
      { line: `${user} press ${user === '@gm' ? 'Go ahead' : 'On my turn'}`, count, ifRefused: true },
    ]);
  const atHeroes = [
    [first, 1],
    [second, 1],
    ['party', 2],
  ];
  const atFoes = [
    [boss, 1],
    ['Guard 1', 1],
    ['Guard 1, Guard 2, Guard 3', 3],
  ];
  const byNpcs = pick(
    ...rolls.map((roll) => `${roll} character:${boss}`),
    '/attack character:Guard 1, Guard 2, Guard 3',
  );
  const moves = [
    [6, aimed(player, pick(...rolls), [...atFoes, ...atFoes, ...atHeroes])],
    [5, aimed(pick('@gm'), byNpcs, atHeroes)],
    [5, step([pick(...reacting), pick('press'), pick(...reactions)], 'press Go ahead')],
    [2, step([pick('/fix'), pick(...corrections)], 'press Go ahead')],
    [2, step([pick(`/fight start with:${boss}, Guard 1, Guard 2, Guard 3 clocks:sync`)])],
    [3, step([pick('/fight next', '/fight next', '/fight next', '/fight end')], 'press Go ahead')],
    [2, step([player, pick('/fight order do:repeat')], 'wait 4h')],
    [2, step([pick(`/character adjust character:${first}`, `/character adjust character:${second}`), pick(healed)])],
    [
      1,
      step([
        pick('/damage character:party', `/damage character:${boss}`),
        pick(...damage.map((one) => `amount:${one}`)),
      ]),
    ],
    [1, step([player, pick(`/check skill:${skill}`, '/maintain for:5m', '/recover for:10m'), secret, post])],
    [
      4,
      step([
        pick(
          ...['/time', '/time for:10m', '/game board', '/undo', '/award amount:1', '/fight remove character:Guard 3'],
          ...[`/check ask:party skill:${skill}`, `/whisper to:${first} text:Hush`, '/fight add character:Guard 3'],
          ...['@ana /drop', '@ana /fight pass', '@ben /roll formula:2d6', '@ben press Roll', '@ana press Take the hit'],
          ...[`@ana /learn name:${skill}`, '@ana /recover for:2h', `@ben /character ${system} strength:9`],
          ...['@ana /whisper to:GM text:Psst', `/character adjust character:${second} away:false`, '@ben /resist'],
        ),
      ]),
    ],
  ];
  const move = fc.oneof(...moves.map(([weight, arbitrary]) => ({ weight, arbitrary })));
  const script = fc.array(fc.noBias(move), { minLength: 40, maxLength: 40 }).map((steps) => steps.flat());
  return fc.sample(script, { seed, numRuns: process.env.FUZZ ? 40 : numRuns });
}

/** A short sample may miss a kind of card, so this script has them all. */
function everyKind(system, isLong) {
  const { rolls, corrections, reactions } = GAMES[system];
  const [first, second, boss] = castOf(system, isLong);
  return [
    { line: `/attack character:Guard 1, Guard 2, Guard 3 target:${second} ${corrections[1]} ${POST}`, count: 1 },
    { line: `/fix ${corrections[1].replace(/\d/, '5')}` },
    { line: `@ben press ${reactions[0]}` },
    { line: `@ana /attack target:Guard 3 ${corrections[0]}`, count: 1 },
    { line: `@ana press ${reactions.at(-1)}` },
    { line: `@ana ${rolls[0]} target:${boss} secret:true`, count: 1 },
    { line: `/fight start with:${boss}, Guard 1 heroes:${first} clocks:sync` },
    { line: 'press Go ahead' },
    { line: '@ana /fight order do:repeat' },
    ...[1, 2, 3].flatMap(() => [
      { line: `@ana ${rolls[0]} target:${boss} ${POST}`, count: 1 },
      { line: '@ana press On my turn', ifRefused: true },
      { line: 'wait 4h' },
      { line: '/fight next' },
      { line: 'press Go ahead' },
    ]),
  ];
}

/** Plays a script, and yields each reply. A button is pressed only if the reply before it leads there. */
function* playing(game, script) {
  const lines: string[] = [];
  let isRefused = false;
  for (const { line, count, ifRefused = line === 'press Go ahead' } of script) {
    if (ifRefused && !isRefused) continue;
    const { reply } = say(game.table, line);
    isRefused = !reply.ok;
    if (reply.ok || reply.messages[0].buttons.length > 0) lines.push(line.replace(POST, 'note:…'));
    if (reply.ok) yield { line, count, messages: reply.messages, lines: [...lines] };
  }
}

/** Takes the request back, since even a look uses up its user's notices. */
function peek({ table }, user, input) {
  table.services.sql.db.exec('BEGIN');
  const { messages } = send(table, { ...readAddress(user).origin, input });
  const view = messages[0].buttons.find(({ label }) => label === 'GM view');
  const gmView = view && send(table, { ...readAddress(user).origin, input: { button: view.id } }).messages[0];
  table.services.sql.db.exec('ROLLBACK');
  return { ...messages[0], gmView };
}

const numberIn = ({ card }, word) => card.footer?.match(new RegExp(`${word} (\\d+)`))?.[1];
const bodyOf = (message) =>
  // /log ends a card with its author.
  linesOf({ card: { title: '', lines: message.card.lines } }).filter((line) => /^[^@]/.test(line));
const lacking = (lines, message) => {
  const text = linesOf(message).join('\n');
  return lines.filter((line) => !text.includes(line));
};

/** Keeps the shortest script for each kind of fault, so that one run reports them all. */
function faultList() {
  const found = new Map();
  return {
    add(kind, lines, message) {
      if (!(found.get(kind)?.lines.length <= lines.length)) found.set(kind, { lines, card: linesOf(message) });
    },
    report: () => [...found].map(([kind, { lines, card }]) => [kind, ...lines, '→', ...card].join('\n')).join('\n\n'),
  };
}

describe.each(Object.keys(GAMES))('in random play of %s', { tags: 'slow' }, (system) => {
  test.each([
    ['short', false],
    ['long', true],
  ])('with %s names, a roll has 16 lines and two for each further target, and More has the rest', (_, isLong) => {
    const open = gameOf(system, isLong);
    const faults = faultList();
    const seen = new Set();
    for (const script of [everyKind(system, isLong), ...scriptsOf(system, isLong, { seed: 28, numRuns: 1 })]) {
      const game = open();
      const counts = new Map();
      for (const { line, count, messages, lines } of playing(game, script)) {
        for (const message of messages) {
          const { card, buttons, shown = [] } = message;
          const entry = numberIn(message, 'entry') ?? (message.private ? numberIn(messages[0], 'entry') : undefined);
          const replaced = numberIn(message, 'replaces') ?? (message.private && numberIn(messages[0], 'replaces'));
          const isBots = card.lines[0]?.startsWith('Played by the bot');
          // Only its title says whom the bot aimed at.
          const aimedAt = card.title.split(/ attacks | on /)[1]?.split(/, | and /).length;
          const unaimed = /^@\w+ \/(check|maintain|recover|roll|resist)/.test(line) ? 1 : undefined;
          const targets = isBots ? aimedAt : replaced ? counts.get(replaced) : (count ?? unaimed);
          if (entry && targets) counts.set(entry, targets);

          const kind = [
            isBots && 'the bot’s turn',
            replaced && (/^Corrected|corrected/.test(card.lines[0]) ? 'a correction' : 'a reaction'),
            /in secret|^Something touches/.test(card.title) && 'a secret roll',
            /Guard 1.* attack /.test(card.title) && 'a group’s attack',
            message.private ? 'a private card' : 'a public card',
          ].filter(Boolean);
          const fault = (what) => faults.add(`${what}: ${kind.join(', ')}`, lines, message);
          if (shown.length > 5 || shown.some((label) => /GM|^Answer/.test(label))) fault('Wrong buttons');
          if (entry && targets) {
            for (const one of kind) seen.add(one);
            if (heightOf(message) > 14 + 2 * targets) fault('Too tall');
          }

          if (!card.footer?.includes('More has the rest')) continue;
          const more = buttons.find(({ label }) => label === 'More');
          if (!more || !entry) {
            fault('Cut, with no More');
            continue;
          }
          seen.add('a cut card');
          const author = /^@\w+/.exec(line)?.[0] ?? '@gm';
          const reader = message.private ? author : '@ben';
          const whole = peek(game, reader, { command: 'log', options: { entry } });
          const panel = peek(game, reader, { button: more.id });
          if (lacking(bodyOf(whole), panel).length > 0) fault('Not under More');
          const panelOwn = lacking(bodyOf(panel), whole).filter(
            (one) => !/^Entry \d+ has|^[^:]+: [A-Z].*\.$/.test(one),
          );
          if (panelOwn.length > 0) fault('More tells what /log does not');
          const urgent = bodyOf(whole).filter((one) => NEEDS_ACTION.test(one));
          // The GM's copy leaves out what the public card has said.
          const lost = (message.private ? messages : [message]).reduce(lacking, urgent);
          if (lost.length > 0) fault(`Cut “${NEEDS_ACTION.exec(lost[0])}”`);
        }
      }
    }
    expect(faults.report()).toBe('');
    expect([...seen]).toEqual(
      expect.arrayContaining([
        ...['a public card', 'a private card', 'a cut card', 'a reaction', 'a correction'],
        ...['a secret roll', 'a group’s attack', 'the bot’s turn'],
      ]),
    );
  });

  test('More holds something for somebody that its card does not', () => {
    const open = gameOf(system, false);
    const faults = faultList();
    let pressed = 0;
    for (const script of scriptsOf(system, false, { seed: 29, numRuns: 1 })) {
      const game = open();
      for (const { messages, lines } of playing(game, script)) {
        const message = messages.findLast(({ shown }) => shown?.includes('More'));
        if (!message) continue;
        const { id } = findButton(game.table, readAddress('@nobody').origin, 'More');
        const hasNews = (user) => {
          const { gmView, ...panel } = peek(game, user, { button: id });
          const labels = panel.buttons.map(({ label }) => label).filter((label) => label !== 'GM view');
          const isShown = (label) => [label, label.replace(/ \(.*/, '')].some((one) => message.shown.includes(one));
          // What explains a button, or says that there is none, is no reason to have More.
          const text = message.card.footer?.includes('More has the rest') ? bodyOf(panel) : [];
          return !labels.every(isShown) || lacking([...text, ...(gmView ? bodyOf(gmView) : [])], message).length > 0;
        };
        pressed++;
        if (!USERS.toReversed().some(hasNews)) faults.add(message.card.title.replace(/\d+/g, 'N'), lines, message);
      }
    }
    expect(faults.report()).toBe('');
    expect(pressed).toBeGreaterThan(8);
  });

  test('More is there or not, and holds the same for a player, whatever points a villain has', () => {
    const twins = [0, 3].map((points) => gameOf(system, false, points));
    let cards = 0;
    const struck = ['@ana /attack target:Boss', '@ben /attack target:Boss', '/attack character:Boss target:party'];
    const scripts = scriptsOf(system, false, { reacting: ['@ana', '@ben'], seed: 30, numRuns: 1 });
    for (const script of [struck.map((line) => ({ line })), ...scripts]) {
      const [poor, rich] = twins.map((open) => {
        const game = open();
        // The GM may be asked about a villain's reaction in one game alone, so only what is posted is compared.
        return Array.from(playing(game, script), ({ messages }) => {
          const posted = messages.filter((one) => !one.private);
          const more = posted.some(({ shown }) => shown?.includes('More'));
          const id = more && findButton(game.table, readAddress('@nobody').origin, 'More').id;
          const panel = id && peek(game, '@ana', { button: id });
          return posted.map((one) => ({
            card: linesOf(one),
            shown: one.shown,
            panel: panel && [...linesOf(panel), ...panel.buttons.map(({ label }) => label)],
          }));
        }).flat();
      });
      expect(rich).toEqual(poor);
      cards += poor.length;
    }
    expect(cards).toBeGreaterThan(8);
  });
});
