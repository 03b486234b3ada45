// Whatever a player chose about their own roll against an NPC is on the public card.

import { expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';

/** Ilse acts first. */
const FIGHT = '/fight start with:Guard 1 dice:2 15 15';

/** By command, a value for each option that the base line lacks. `before` is played first. */
const SWEEPS = [
  {
    system: 'torg',
    line: '/activate power:Probe target:Guard 1',
    values: {
      effect: 12,
      concentrate: '1m',
      'use-dn': 3,
      'dn-modifier': -4,
      actions: 1,
      resist: 'first',
      measure: '2 km',
    },
    // A held power has no target, a distraction goes with concentration, and the rest fill a power's blanks.
    passed: ['hold', 'distraction', 'difficulty', 'strain', 'house'],
  },
  {
    system: 'torg',
    line: '/attack target:Guard 1',
    values: { weapon: 'Unarmed', skill: 'taunt', 'dn-modifier': -4, stun: true, actions: 1, order: 'first' },
  },
  {
    system: 'torg',
    line: '/check skill:stealth target:Guard 1',
    values: { difficulty: 3, 'dn-modifier': -4, unskilled: true },
    passed: ['score', 'turn', 'actions'],
  },
  {
    system: 'alternity',
    line: '/activate power:Mind Blast target:Guard 1',
    values: { steps: -2, willing: true, sight: 'perception', range: 5 },
    passed: ['phase', 'use'],
  },
  {
    system: 'alternity',
    before: ['@ana /weapon name:9mm charge pistol automatic:true', FIGHT],
    line: '/attack target:Guard 1',
    values: { weapon: 'Unarmed', steps: -2, range: 5, use: 'burst', actions: 1 },
  },
  {
    system: 'alternity',
    before: ['@ana /skill name:Sneak rank:1', FIGHT],
    line: '/check skill:Sneak target:Guard 1',
    values: { steps: -2, use: 'help', actions: 1 },
    passed: ['score', 'turn'],
  },
];

test.each(SWEEPS)('$system $line', ({ system, before = [], line, values, passed = [] }) => {
  const { play, table } = armedGame(system);
  if (system === 'alternity') play('@ana /power alternity name:Mind Blast');
  else play('@ana /skill name:stealth value:12', '@ana /character torg name:Mara manipulation:40');
  play(...before);
  const cardOf = (option) => {
    const { title, lines } = play(`@ana ${line} ${option}`).reply.messages[0].card;
    play('/undo');
    // The dice differ from roll to roll, so only the words and the chosen value can tell two cards apart.
    return [title, ...lines].join('\n');
  };
  const named = {
    'use-dn': 'DN 3',
    difficulty: 'DN 3',
    'dn-modifier': '4 ',
    steps: '−2',
    range: 'range 5 m',
    actions: system === 'torg' ? 'multi-action' : 'first of two actions',
  };
  const worded = {
    concentrate: 'Concentrates',
    resist: 'on die',
    measure: '2 km',
    sight: 'Line of sight',
    weapon: 'Unarmed',
    skill: 'taunt',
    order: 'first',
    use: values.use,
  };
  const plain = cardOf('');
  for (const [name, value] of Object.entries(values)) {
    const told = { ...named, ...worded }[name] ?? name;
    expect(cardOf(`${name}:${value}`), name).toContain(told);
    if (name !== 'dn-modifier') expect(plain, name).not.toContain(told);
  }
  const untried = table.registry
    .specsOf(line.slice(1).split(' ')[0], system)
    .filter(({ name, role }) => !role && !line.includes(`${name}:`) && !(name in values));
  expect(untried.map(({ name }) => name).sort()).toEqual(passed.toSorted());
});

test('a difficulty that the GM gave is not told as the player’s choice', () => {
  const { play } = armedGame('torg');
  play('@ana /check skill:stealth target:Guard 1 dice:12');
  expect(play('/fix difficulty:17').reply.messages[0].card.lines.join()).not.toContain('17');
});
