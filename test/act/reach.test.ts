/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { registryOf } from '#bin/wiring';
import { entryRow } from '#store/entries';
import { armedGame, openGame, playedOnce } from '#test/support/table.ts';

const registry = registryOf();
const COMMANDS = ['activate', 'attack', 'check', 'maintain', 'resist', 'recover', 'learn'];
const GM_ONLY = ['ask'];
const VERBS = { maintain: 'Maintain, with options', resist: 'Resist', recover: 'Rest, with options', learn: 'Learn' };
const FIELDS = { 'dn-modifier': 'modifier', steps: 'modifier' };
const note = 'She steadies herself';

/** Ana plays two characters. The current one is Mara or Ilse, and the other is Twin. */
const GAMES = {
  torg: playedOnce(() => {
    const game = armedGame('torg');
    game.play(
      '@ana /character torg name:Twin mind:10 manipulation:14 resistance:13',
      '@ana /power torg name:Probe difficulty:12 strain:10',
      '@ana /character use character:Mara',
      '/award amount:20 of:skill-points',
      '@ana /power torg name:Telekinesis I difficulty:10 strain:5',
      '/award amount:40',
    );
    return game;
  }),
  alternity: playedOnce(() => {
    const game = armedGame('alternity');
    game.play(
      '@ana /character alternity name:Twin will:10 personality:12',
      '@ana /power alternity name:Contact rank:2',
      '@ana /character use character:Ilse',
      '@ana /power alternity name:Mind Blast rank:1',
      '@ana /power alternity name:Bioweapon rank:1',
      '@ana /weapon name:Assault rifle',
      '/award amount:40',
    );
    return game;
  }),
};

const PROBING = '@ana /activate power:Probe dice:15';
const CONTACTING = '@ana /activate power:Contact target:Kell willing:true dice:2';
const FIGHTING = ['/fight start with:Guard 1', '/fight next'];

/**
 * Between them, a command's samples must use all its options. `before` is played first. `pick` is the choice in the
 * list where no option names it, and `listed` are the options that this choice stands for.
 */
const SAMPLES = {
  torg: {
    activate: [
      {
        give: { power: 'Probe', target: 'Teo', effect: 9, concentrate: '1m', distraction: 5, 'dn-modifier': -2, note },
      },
      { give: { power: 'Probe', 'use-dn': 7, actions: 1, resist: 'second', secret: true } },
      { give: { power: 'Probe', hold: true, character: 'Twin', dice: '17' } },
      { give: { power: 'Telekinesis I', measure: '250 kg' } },
    ],
    attack: [
      { give: { weapon: 'Pistol', target: 'Teo', 'dn-modifier': -3, stun: true, actions: 1, order: 'first', note } },
      { give: { skill: 'intimidation', target: 'Guard 2', character: 'Twin', dice: '3', secret: true } },
    ],
    check: [
      { give: { skill: 'find', target: 'Teo', difficulty: 9, 'dn-modifier': 2, unskilled: true, note } },
      { pick: 'find', give: { score: 11, character: 'Twin', dice: '7', secret: true } },
      { before: ['/fight start with:Guards'], give: { skill: 'find', turn: true, actions: 1 } },
    ],
    maintain: [
      { before: [PROBING], give: { for: '2 rounds', power: 'Probe', effect: 9, 'let-go': 'harm', note } },
      { before: [`${PROBING} character:Twin`], give: { action: 'hold', character: 'Twin', secret: true } },
      { before: [`${PROBING} hold:true`], give: { for: 'next', dice: '15' } },
    ],
    resist: [
      { give: { strain: 15, order: 'second', dice: '9', note } },
      { give: { against: 18, damage: true, passive: true, character: 'Twin', secret: true } },
    ],
    recover: [
      { give: { for: '2m', character: 'Twin', secret: true, note } },
      { before: ['/damage character:Mara amount:20'], give: { for: '1d', dice: '15' } },
    ],
    learn: [
      { pick: 'dodge', listed: ['name'], give: { name: 'dodge', teacher: true, foreign: true, character: 'Twin' } },
      {
        pick: 'Telepathy group, with Cloud Mind free',
        listed: ['name', 'free-power'],
        give: { name: 'Telepathy', 'free-power': 'Cloud Mind', creation: true, pay: 'possibilities' },
      },
      {
        pick: 'Specialize in Probe',
        listed: ['name', 'specialization'],
        give: { name: 'Probe', specialization: true },
      },
      { give: { name: 'Hover', group: 'Kinesis' } },
      { give: { name: 'juggling', attribute: 'dexterity' } },
    ],
  },
  alternity: {
    activate: [
      { give: { power: 'Contact', target: 'Kell', steps: -1, phase: 'good', willing: true, note } },
      { give: { power: 'Mind Blast', target: 'Guard 1', range: 15, sight: 'perception', secret: true } },
      { give: { power: 'Bioweapon', use: 'staff' } },
      { give: { power: 'Contact', character: 'Twin', dice: '4' } },
    ],
    attack: [
      { give: { weapon: '9mm charge pistol', target: 'Kell', steps: 1, range: 12, note } },
      { give: { weapon: 'Unarmed', target: 'Guard 2', character: 'Twin', dice: '19 4', secret: true } },
      { give: { weapon: 'Assault rifle', target: 'Guard 1', use: 'burst' } },
      { give: { weapon: 'Assault rifle', target: 'Guard 1', use: 'autofire' } },
      { before: FIGHTING, give: { weapon: '9mm charge pistol', target: 'Guard 1', actions: 1 } },
    ],
    check: [
      {
        before: ['/damage character:Kell amount:2s'],
        give: { skill: 'Knowledge-first aid', target: 'Kell', use: 'stun', steps: -2, note },
      },
      { pick: 'Awareness', give: { score: 11, character: 'Twin', dice: '7', secret: true } },
      { before: FIGHTING, give: { skill: 'Awareness', turn: true } },
      { before: FIGHTING, give: { skill: 'Awareness', actions: 1 } },
      { give: { skill: 'Awareness', target: 'Kell', use: 'help' } },
    ],
    maintain: [
      { before: [CONTACTING], give: { for: '2 rounds', power: 'Contact', floor: 3, note } },
      { before: [`${CONTACTING} character:Twin`], give: { character: 'Twin', secret: true } },
      // Upkeep rolls nothing, but someone who is dying rolls as time passes.
      {
        before: ['/damage character:Ilse amount:1m', '@ana /activate power:Contact dice:2 1'],
        give: { for: '1h', dice: '9' },
      },
    ],
    resist: [
      { before: ['@ben /activate power:Contact target:Ilse dice:2'], give: { power: 'Kell', steps: 1, note } },
      {
        before: ['@ben /activate power:Contact target:Twin dice:2'],
        give: { character: 'Twin', dice: '9 2', secret: true },
      },
    ],
    recover: [
      { give: { for: '2m', rest: false, auto: false, character: 'Twin', secret: true, note } },
      { before: [CONTACTING], give: { for: '1h', dice: '5 1' } },
    ],
    learn: [
      { pick: 'Suggest', listed: ['name'], give: { name: 'Suggest', character: 'Twin' } },
      { give: { name: 'Knowledge-heraldry', price: 2 } },
    ],
  },
};

const pairs = (options) =>
  Object.entries(options)
    .map(([name, value]) => `${name}:${value}`)
    .join(' ');

/** Gives the options with nothing but the buttons, lists and form of the newest panel, as Discord would show them. */
function throughPanel({ play, send }, command, { give, pick, listed = [] }) {
  let panel = play('@ana /act');
  const find = (label) =>
    panel.reply.messages[0].buttons.find((one) => one.label === label || one.label.startsWith(`${label} (`));
  const press = (button, values = undefined) => {
    expect(button, panel.text).toBeDefined();
    panel = send('@ana', { button: button.id, values });
    expect(panel.ok, panel.text).toBe(true);
  };
  const choose = (label) => {
    for (let page = 0; page < 9 && !find(label); page++) press(find('More…'));
    press(find(label));
  };

  const { character, target, ...rest } = give;
  if (character) choose(`As ${character}`);
  if (target) choose(target);
  const inList = command in VERBS ? listed : ['power', 'weapon', 'skill'];
  for (const label of [VERBS[command], pick, ...(command in VERBS ? [] : inList.map((name) => give[name]))])
    if (label) choose(label);

  const { fields } = find('Options').form;
  const values = {};
  const others = {};
  for (const [name, value] of Object.entries(rest).filter(([name]) => !inList.includes(name))) {
    const field = fields.find((one) => one.name === (FIELDS[name] ?? name));
    if (field) values[field.name] = String(value);
    else others[name] = value;
  }
  // Nobody could find an option that the last field does not name.
  expect(fields.at(-1).help.split(/[:,] /)).toEqual(expect.arrayContaining(Object.keys(others)));
  press(find('Options'), { ...values, set: pairs(others) });
  press(find('Go'));
  return panel;
}

function entryOf({ table }, { reply }) {
  return JSON.parse(entryRow(table.services.sql, reply.gameId, reply.entry).body);
}

describe.each(['torg', 'alternity'])('in %s', (system) => {
  test.each(COMMANDS)('every option that a player may give to /%s has a sample', (command) => {
    const names = registry.specsOf(command, system).flatMap(({ name, unlisted }) => (unlisted ? [] : name));
    const sampled = new Set(SAMPLES[system][command].flatMap(({ give }) => Object.keys(give)));
    expect([...sampled].sort()).toEqual(names.filter((name) => !GM_ONLY.includes(name)).sort());
  });

  test('ask: is the GM’s, even when it is typed', () => {
    expect(GAMES[system]().refuse('@ana /check score:10 ask:Twin')).toMatch(/Only a GM/);
  });

  const cases = COMMANDS.flatMap((command) =>
    SAMPLES[system][command].map((sample) => [`/${command} ${pairs(sample.give)}`, command, sample]),
  );

  test.each(cases)('/act has the result of %s', (line, command, sample) => {
    const typing = GAMES[system]();
    typing.play(...(sample.before ?? []));
    const tapping = openGame(typing.save());
    const typed = typing.play(`@ana ${line}`);
    const tapped = throughPanel(tapping, command, sample);

    const [expected, { call, faces, card }] = [entryOf(typing, typed), entryOf(tapping, tapped)];
    const { character, target, dice, ...options } = sample.give;
    expect(call).toMatchObject({ command, options, characterId: expected.call.characterId });
    if (character) expect(card.title).toContain(character);
    if (target) expect(call.targetId).toBe(expected.call.targetId ?? 'a target');
    if (dice) expect(faces.flatMap(({ source, face }) => (source === 'typed' ? face : [])).join(' ')).toBe(dice);
    expect(card).toEqual(expected.card);
    expect([tapped.text, tapped.characters, tapped.fight]).toEqual([typed.text, typed.characters, typed.fight]);
  });
});
