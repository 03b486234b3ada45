// A game in which an entry was corrected ends as it would had the entry been typed rightly on the same dice, or the GM is asked.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Journal } from '#table/journal/journal';
import { alternityGame, playedOnce, torgGame } from '#test/support/table.ts';

/** By command, the values that each option may take. An empty one leaves the option out. */
const sharedKinds = (one, other) => {
  const heroes = [one, other];
  const anyone = [...heroes, 'Guard 1', 'Guard 2', 'Thug 1', 'Thug 2', 'all Thug'];
  return {
    'fight start': { with: ['1 guard, 2 Thug', '2 guards, 2 Thug', '2 Thug, 2 guards', '3 Thug'], clocks: ['sync'] },
    'fight add': { character: ['1 guard', '2 guards', '1 Thug'] },
    'fight remove': { character: anyone },
    'fight position': { character: anyone, cover: ['light', 'heavy'] },
    'fight do': { character: anyone, what: ['aim', 'dodge', 'other'] },
    'fight pass': { character: [...heroes, ...anyone] },
    'fight order': { character: heroes, do: ['pass', 'repeat'] },
    'fight next': {},
    'fight end': {},
    attack: { character: anyone, target: anyone },
    condition: { character: anyone, name: ['Shaken', 'Stymied'], for: ['1', 'end of fight'], modifier: ['', '2'] },
    award: { character: heroes, amount: ['1', '2'] },
    spend: { character: heroes, amount: ['1', '2'] },
    time: { for: ['1', '2', '1m'], powers: ['keep', 'end'] },
    recover: { character: heroes, for: ['1', '1m'] },
    maintain: { character: heroes, for: ['1', '2'] },
    drop: { character: heroes },
    roll: { character: heroes, formula: ['d6', '2d6'] },
    whisper: { to: heroes, text: ['Psst', 'Look out'] },
    skill: { character: anyone, name: ['dodge', 'stealth'], value: ['9', '13'] },
    'character group': { character: ['Spy'], count: ['2', '3'] },
    'character sample': { name: ['Juno', 'Noor'] },
    'character transfer': { character: heroes, user: ['@cy', '@di'] },
    'character delete': { character: anyone },
    'game gm': { user: ['@cy', '@di'] },
  };
};

const GAMES = {
  torg: {
    open: torgGame,
    kinds: {
      ...sharedKinds('Mara', 'Teo'),
      activate: { character: ['Mara', 'Teo'], power: ['Probe'], target: ['', 'Thug 1'], 'dn-modifier': ['-6', '6'] },
      resist: { character: ['Mara', 'Teo'], strain: ['10', '20'] },
      check: { ask: ['Mara', 'the party'], skill: ['find', 'stealth'], difficulty: ['3', '15'] },
      damage: { character: ['Mara', 'Guard 1', 'Thug 1', 'Thug 2'], amount: ['10', '14', '24'] },
      weapon: { character: ['Mara', 'Thug 1'], name: ['Knife'], damage: ['+3', '+8'] },
      learn: { character: ['Mara', 'Teo'], name: ['dodge', 'stealth'], teacher: ['true'] },
      'character torg': { name: ['Mara', 'Thug'], toughness: ['6', '12'] },
      'character adjust': { character: ['Mara', 'Thug 1'], shock: ['1', '20'] },
      'power torg': { character: ['Mara', 'Teo'], name: ['Probe'], difficulty: ['5', '18'] },
      'power forget': { character: ['Mara', 'Teo'], name: ['Probe'] },
      'game settings': { edition: ['1.0', '1.5'], injuries: ['applied', 'noted'] },
    },
  },
  alternity: {
    open: alternityGame,
    kinds: {
      ...sharedKinds('Ilse', 'Kell'),
      activate: { character: ['Ilse', 'Kell'], power: ['Contact'], target: ['', 'Thug 1'], steps: ['-3', '3'] },
      resist: { character: ['Ilse', 'Kell'], steps: ['-2', '2'] },
      check: { ask: ['Ilse', 'the party'], skill: ['Perception', 'Climb'], steps: ['-3', '3'] },
      damage: { character: ['Ilse', 'Guard 1', 'Thug 1', 'Thug 2'], amount: ['2s', '4w', '12w'] },
      weapon: { character: ['Ilse', 'Thug 1'], name: ['Knife'], damage: ['d4s/d4w/d6w', 'd6w/d8w/d4m'] },
      learn: { character: ['Ilse', 'Kell'], name: ['Climb', 'Jump'] },
      'character alternity': { name: ['Ilse', 'Thug'], constitution: ['6', '14'] },
      'character adjust': { character: ['Ilse', 'Thug 1'], stun: ['1', '10'] },
      'power alternity': { character: ['Ilse', 'Kell'], name: ['Contact'], rank: ['1', '6'] },
      'power forget': { character: ['Ilse', 'Kell'], name: ['Contact'] },
      'game settings': { edition: ['aaa', '1998'], dazed: ['true', 'false'] },
    },
  },
};

/** Later copies keep their numbers through a correction, where a game typed rightly would number them afresh. */
const NUMBERING = ['fight start', 'fight add', 'character group', 'character delete'];

const CONSENTS = ['Go ahead', 'Delete', 'Transfer'];

const written = (options) => Object.entries(options).flatMap(([name, value]) => (value ? `${name}:${value}` : []));

/** Plays one move as the GM, who agrees to whatever the bot asks. */
function make(game, { command, options }, faces = []) {
  const dice = written({ dice: faces.map(({ face }) => face).join(' ') });
  const result = game.attempt(
    [command === 'answer' ? '@ana press Roll' : `/${command}`, ...written(options), ...dice].join(' '),
  );
  const consent = !result.ok && result.buttons.find((label) => CONSENTS.includes(label));
  return consent ? game.attempt(`press ${consent}`) : result;
}

test.each(Object.entries(GAMES))('in %s, whatever kind of entry was corrected', (system, { open, kinds }) => {
  const begin = (seed) => {
    const game = open({ seed });
    game.play(
      '/character adjust character:Guard rename:Spy',
      `/character ${system} name:Thug hidden:true`,
      '/award amount:9 of:skill-points',
    );
    return game;
  };
  const beginTwin = playedOnce(() => begin('other dice'));
  const optionsOf = (command) =>
    fc.record(
      Object.fromEntries(Object.entries(kinds[command]).map(([name, values]) => [name, fc.constantFrom(...values)])),
    );
  const moveOf = (command) =>
    fc.record({ command: fc.constant(command), options: optionsOf(command), right: optionsOf(command) });
  const commands = Object.keys(kinds);
  const likelier = ['attack', 'attack', 'damage', 'damage', 'fight next', 'fight next', 'activate'];
  const anyMove = fc.oneof(...[...commands, ...likelier].map(moveOf), fc.constant({ command: 'answer', options: {} }));
  const corrected = new Set();

  const holds = (wrong, before, after, seed) => {
    // The short run gives a kind its second try only if the first made no correction.
    if (!process.env.FUZZ && corrected.has(wrong.command)) return;
    const game = begin(seed);
    const bodyOf = ({ reply }) => new Journal(game.table.services.sql, 1).get(reply.entry).body;
    const later = after.filter(
      ({ command }) => !(NUMBERING.includes(wrong.command) && NUMBERING.slice(0, 3).includes(command)),
    );
    const made = [...before.flat(), wrong, ...later].flatMap((move) => {
      const result = make(game, move);
      return result.ok && result.reply.entry ? { move, entry: result.reply.entry, faces: bodyOf(result).faces } : [];
    });
    const step = made.find(({ move }) => move === wrong);
    if (!step) return;
    const fixed = game.attempt(
      `/fix entry:${step.entry} ${written({ set: written(wrong.right).join(' ').replaceAll(':', '=') })}`,
    );
    if (!fixed.ok) return;
    const body = bodyOf(fixed);
    // A sheet that was corrected straight after the entry is meant to count in it.
    if (body.replays?.some(({ ahead }) => ahead)) return;
    const given = Object.entries(wrong.right).filter(([, value]) => value);
    Object.assign(step, {
      move: { ...wrong, options: { ...wrong.options, ...Object.fromEntries(given) } },
      faces: body.faces,
    });
    for (const { entry, faces } of body.replays ?? [])
      Object.assign(made.find((one) => one.entry === entry) ?? {}, { faces });

    const twin = beginTwin();
    const story = made
      .map(
        ({ move }) =>
          `${move === step.move ? `(was ${written(wrong.options)}) ` : ''}${move.command} ${written(move.options).join(' ')}`,
      )
      .join('\n');
    for (const { move, faces } of made) {
      const { ok, text } = make(twin, move, faces);
      expect(ok, `${story}\n${text}`).toBe(true);
    }
    const { characters, fight } = twin.attempt('/status');
    const order = (one) => one && { ...one, waiting: one.waiting.toSorted() };
    expect([fixed.characters, order(fixed.fight)], story).toEqual([characters, order(fight)]);
    corrected.add(wrong.command);
  };

  const lead = fc.tuple(
    fc.array(anyMove, { maxLength: 2 }),
    fc.array(moveOf('activate'), { maxLength: 1 }),
    fc.array(moveOf('fight start'), { maxLength: 1 }),
    fc.array(anyMove, { maxLength: 2 }),
  );
  const rest = fc.array(anyMove, { minLength: 3, maxLength: 10 });
  for (const [seed, command] of commands.entries())
    fc.assert(fc.property(moveOf(command), lead, rest, fc.nat(), holds), {
      seed,
      numRuns: process.env.FUZZ ? 25 : 2,
    });
  expect(corrected.size).toBeGreaterThan(commands.length * (process.env.FUZZ ? 0.85 : 0.5));
});
