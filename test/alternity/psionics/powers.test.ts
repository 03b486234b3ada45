// Every power at every degree. The expected values are written out from the published tables, apart from the catalogue.

import { describe, expect, test } from 'vitest';
import { activateCommand } from '#commands/alternity/psionics/activate';
import { damagesSchema } from '#rules/alternity/amounts';
import { ON } from '#rules/alternity/bonuses';
import { CATALOGUE, usesOf } from '#rules/alternity/disciplines';
import { mechanics } from '#rules/alternity/mechanics';
import { sheetSchema } from '#rules/alternity/sheet';
import { ABILITIES, STANDARD_SKILLS, sameSkill } from '#rules/alternity/skills';
import { Scene } from '#rules/scene';
import { mindwalker, skill } from '#test/support/alternity-rules.ts';

const FACES = { ordinary: 12, good: 6, amazing: 1, failure: 18, critical: 20 };
const HURT = { durability: [60, 60, 30, 30], stun: 12, wounds: 12, mortal: 0, fatigue: 0 };
/** Flat ratings, so that what they stop tells the type of a hit. */
const TYPES = ['mind', 'LI', 'HI', 'En'];

/** A score of 16 whatever the rank. Situation dice show 1, forced checks fail, and all other dice show their highest. */
function attempt(name, rank, degree, { target, hurt, ...choices } = {}) {
  const ability = 16 - rank;
  const abilities = { will: ability, constitution: ability, intelligence: ability, personality: ability };
  const user = mindwalker({ ...abilities, ...HURT, ...hurt, maxPp: 20, pp: 20, powers: [skill(name, rank)] });
  const other = mindwalker({ ...HURT, ...hurt, armour: { ratings: '1/2/3' } });
  const characters = [user, other].map((sheet, index) => ({
    id: index + 1,
    name: `${index}`,
    owner: 'ana',
    away: false,
    sheet,
  }));
  const steps = -(hurt?.mortal ?? 0) - (hurt?.fatigue ?? 0);
  const intent = { userId: 'ana', entry: 1, actorId: 1, targetIds: target ? [2] : [], secret: false, reactions: [] };
  const { state, events } = Scene.resolve(
    mechanics,
    activateCommand.action.resolve,
    { clock: 0, gms: [], settings: { edition: '1998' }, catalogue: [], characters },
    { ...intent, choices: { power: name, steps, ...choices } },
    ({ sides, purpose }) => {
      if (purpose === 'activation') return FACES[degree];
      if (purpose.startsWith('situation') || purpose.startsWith('staying-up')) return 1;
      return sides;
    },
  );
  return state.characters.map(({ id, sheet }, index) => ({
    before: characters[index].sheet,
    after: sheetSchema.parse(sheet),
    events: events.get(id) ?? [],
  }));
}

function gifts({ modifiers = [], armour, weapon, score, lastResorts = [], pool } = {}) {
  return [
    ...modifiers.map(({ on, value }) => `${value > 0 ? '+' : ''}${value} ${on}`),
    armour &&
      ['armour', armour.ratings, armour.toughness, armour.penalty && `penalty ${armour.penalty}`]
        .filter(Boolean)
        .join(' '),
    weapon &&
      [weapon.damage, weapon.type, `step ${weapon.steps}`, `bonus ${weapon.bonus}`, weapon.firepower]
        .filter(Boolean)
        .join(' '),
    score && `helper ${score}`,
    ...lastResorts.map((kind) => `resort ${kind}`),
    pool && `pool ${pool.points}`,
  ];
}

/** All that happened to a sheet, but for the usual point that it cost. */
function changes({ before, after, events }) {
  const hit = events.find(({ type }) => type === 'damage');
  if (hit) expect(after[hit.track] - before[hit.track]).toBe(hit.points - hit.stopped);
  const tracks = hit ? [] : ['stun', 'wounds', 'mortal', 'fatigue'].filter((track) => after[track] !== before[track]);
  const paid = before.pp - after.pp;
  return [
    paid > 1 && `${paid} PP`,
    hit && `${hit.roll.formula} ${TYPES[hit.stopped]}`,
    ...tracks.map((track) => `${after[track] > before[track] ? '+' : ''}${after[track] - before[track]}${track[0]}`),
    ...after.active.flatMap(({ standing, dueIn, upkeep, gives }) => [
      `${standing ? 'stands' : 'runs'} ${dueIn}${upkeep ? ` per ${upkeep}` : ''}`,
      ...gifts(gives),
    ]),
    ...after.effects.flatMap(({ name, from, scene, dueIn, gives }) => [
      `${gives ? '' : `${name} `}for ${from ? 'power' : scene ? 'scene' : (dueIn ?? 'good')}`,
      ...gifts(gives),
    ]),
    ...after.waits.map(({ dueIn }) => `wait ${dueIn}`),
  ]
    .filter(Boolean)
    .join(', ');
}

const [mortal, tired] = [{ mortal: 8 }, { fatigue: 3 }];
const BUSY = '+1 other actions';
const blast = (name, type, byRank, more = {}) =>
  Object.entries(byRank).map(([rank, triple]) => [
    name,
    Number(rank),
    more,
    '',
    `{${triple.replaceAll('/', '|')}} ${type}`,
  ]);
const story = (...names) => names.map((name) => [name, 1, {}, '']);
const extended = (...names) => names.map((name) => [name, 1, {}, 'runs 2']);

// Name, rank, options, what happens to the user, and to the target if there is one. `{a|b|c}` is by degree. Spans are in rounds.
const ROWS = [
  ['Bio-armor', 1, {}, 'stands {50|300|1800}, armour d6/d6/d4 penalty 1'],
  ['Bio-armor', 3, {}, 'stands {50|300|1800}, armour d8/d6/d4+1 penalty 1'],
  ['Bio-armor', 6, { use: 'light' }, 'stands {50|300|1800}, armour d8-1/d6/d6-1'],
  ['Bio-armor', 9, {}, 'stands {50|300|1800}, armour d8/d6+1/d6 good penalty 1'],
  ['Bio-armor', 12, {}, 'stands {50|300|1800}, armour 2d4/2d4/d8 good penalty 1'],
  ['Bioweapon', 1, {}, 'runs 2, d8s/d8+2s/d12+2s LI step -{1|2|3} bonus 0'],
  ['Bioweapon', 3, { use: 'sword' }, 'runs 2, d6w/d6+2w/d6m LI step -{1|2|3} bonus 1'],
  ['Bioweapon', 9, { use: 'sword' }, 'runs 2, d6w/d6+2w/d6m LI step -{1|2|3} bonus 2 good'],
  ['Bioweapon', 12, {}, 'runs 2, d8s/d8+2s/d12+2s LI step -{1|2|3} bonus 3 good'],
  ['Clamber', 1, {}, 'runs 2, -{1|2|3} Athletics-climb'],
  ['Control Metabolism', 1, {}, 'runs 2 per 300'],
  ['Control Metabolism', 1, { use: 'adrenaline' }, 'runs 2, +{1|2|3} action check score'],
  ['Control Metabolism', 1, { use: 'endorphins' }, 'runs 2, -{1|2|3} Stamina'],
  ['Heal', 1, {}, '-{1|2|3}w, wait 300'],
  ['Heal', 6, {}, '-{2|3|4}w, wait 300'],
  ['Heal', 6, { use: 'mortal', hurt: mortal }, '-{2w|1m|2m}, wait 300'],
  ['Heal', 8, {}, 'wait 300', '-{3|4|6}w'],
  ['Heal', 8, { use: 'mortal', hurt: mortal }, 'wait 300', '-{1|2|3}m'],
  ['Heal', 12, { use: 'double', hurt: mortal }, '{3|5|7} PP, +1f, wait 50', '-{2|4|6}m, +1f'],
  ['Morph', 1, {}, 'runs {2|3|4} per 1'],
  ['Rejuvenate', 1, {}, '-{2|4|6}s, wait 300'],
  ['Rejuvenate', 3, { hurt: tired }, '{-2f|-3f|-2s, -3f}, wait 300'],
  ['Rejuvenate', 6, { use: 'stun', hurt: tired }, 'wait 300', '-{4|6|8}s'],
  ['Shatter', 1, {}, 'for 2, +{1|2|3} unarmed damage'],
  ['Shatter', 6, {}, 'for 2, +{1|2|3} unarmed damage, +1 unarmed firepower'],
  ['Transfer Damage', 1, {}, '+{1|2|3}w', '-{1|2|3}w'],
  ['Transfer Damage', 1, { use: 'mortal', hurt: mortal }, '+{1w|2w|1m}', '-{1w|2w|1m}'],
  ['Transfer Vitality', 1, {}, 'for 2, -{1|2|3} Stamina', 'for 2, +{1|2|3} Stamina'],
  ['Transfer Vitality', 6, { use: 'wounds' }, '{|-2w|-3w}', 'for 2, +{1|2|3} Stamina'],
  ['Transfer Vitality', 12, { use: 'wounds' }, '-{1|2|4}w', 'for 2, +{1|2|3} Stamina'],
  ['Transfer Vitality', 12, { use: 'mortal', hurt: mortal }, '-{1w|1m|2m}', 'for 2, +{1|2|3} Stamina'],
  ['Visual Enhancement', 1, {}, 'runs 2, -{1|2|3} Awareness-perception'],
  ['Visual Enhancement', 6, { use: 'telescopic' }, 'runs 2, -{1|2|3} Awareness-perception, -1 range penalties'],

  ['Battle Mind', 1, {}, 'runs 2, -{1|2|3} action checks'],
  ['Battle Mind', 8, {}, 'runs 2, -{1|2|3} action checks, resort defence'],
  ['Battle Mind', 12, {}, 'runs 2, -{1|2|3} action checks, resort defence, resort attack'],
  ['Clairaudience', 1, {}, 'runs {2|3|4} per 1'],
  ['Clairvoyance', 1, {}, 'runs {2|3|4} per 1'],
  ['Empathy', 1, {}, 'for scene, -{1|2|3} social skills', ''],
  ['Navcognition', 1, { use: 'drivespace' }, '3 PP'],
  ['Navcognition', 5, { use: 'drivespace' }, '2 PP'],
  ['Navcognition', 9, { use: 'drivespace' }, ''],
  ['Precognition', 1, {}, '2 PP'],
  ['Precognition', 1, { use: 'edge' }, 'for good, resort {defence|any|any}'],
  ['Sensitivity', 1, {}, '2 PP, runs 6 per 5'],

  ...blast('Cryokinetics', 'En', { 4: 'd4s/d4+2s/d4w', 5: 'd4+2s/d6+2s/d4+2w', 9: 'd6+2s/d4+2w/d6+2w' }),
  ['Cryokinetics', 6, { use: 'encase' }, '', 'encased (Strength feat at +{1|2|3}) for good'],
  ...blast('Electrokinetics', 'En', { 4: 'd4+2s/d6+2s/d4w', 5: 'd6+2s/d4w/d4+2w', 9: 'd4+2w/d6+2w/d8+2w' }),
  ...blast('Kinetic Blow', 'LI', { 3: 'd4s/d4+2s/d4w', 4: 'd4+2s/d6+2s/d4+2w' }),
  ['Kinetic Blow', 8, {}, '', '{d4+2s LI|d6+2s LI, prone for scene|d4+2w LI, prone for scene}'],
  ['Kinetic Blow', 12, {}, '', '{d6+2s LI|d4+2w LI, prone for scene|d6+2w LI, prone for scene}'],
  ['Kinetic Shield', 1, {}, `runs 2, ${BUSY}, armour {1/1|2/2|3/3}/0`],
  ['Kinetic Shield', 8, {}, `runs 2, ${BUSY}, armour {2/2|3/3|4/4}/0`, 'for power, armour {2/2|3/3|4/4}/0'],
  ['Levitation', 11, {}, `runs 2, ${BUSY}`],
  ['Levitation', 12, {}, 'runs 2'],
  ['Photokinetics', 6, { use: 'blind' }, '', 'blind for {2|2|3}'],
  ...blast('Psychokinetics', 'LI', { 4: 'd4s/d4+2s/d4w', 5: 'd4w/d4+1w/d6w', 9: 'd4+1w/d6w/d4m' }, { use: 'attack' }),
  ...blast('Pyrokinetics', 'En', { 3: 'd4s/d4+2s/d4w', 4: 'd4+2s/d6+2s/d4+2w', 8: 'd6+2s/d4+2w/d6+2w' }),

  ['Empathic Projection', 2, {}, '', 'for 2, +{1|2|3} attitude'],
  ['Empathic Projection', 6, {}, 'runs 4', 'for power, +{1|2|3} attitude'],
  ['Guidance', 2, {}, 'runs 11, helper {12|16|20}'],
  ['Guidance', 3, {}, 'runs 151, helper {12|16|20}'],
  ['Guidance', 8, {}, 'runs 2401, helper {12|16|20}'],
  ['Illusion', 1, {}, `runs 2, ${BUSY}`, 'for power, +{1|2|3} Awareness-intuition'],
  ...blast('Mind Blast', 'mind', { 4: 'd4+1s/d4+2s/d6+2s', 5: 'd4+2s/d6+2s/d8+2s', 9: '2d4+2s/2d6+2s/2d8+2s' }),
  ['Mind Shield', 1, {}, 'stands 2400, +{1|2|3} intruding powers'],
  ['Mind Shield', 8, {}, '2 PP, stands 2400, +{1|2|3} intruding powers', 'for power, +{1|2|3} intruding powers'],
  ['Psychic Armor', 1, {}, 'stands 2400, pool {6|8|10}'],
  ['Psychic Armor', 4, {}, 'stands 2400, pool {8|10|12}'],
  ['Psychic Armor', 8, {}, 'stands 2400, pool {10|12|16}'],
  ['Psychic Armor', 12, {}, 'stands 2400, pool {12|16|18}'],
  ['Subdual', 1, {}, '', 'for scene, +{1|3|3} attacks, +{1|3|3} action checks{||, pacified for scene}'],
  ['Thought Worm', 1, {}, 'runs 2', 'for power, +{1|2|3} Intelligence'],
  ['Tire', 7, {}, '', '+{1|2|3}f'],
  ['Tire', 8, {}, '', '+{2|3|4}f'],
  ['Tire', 9, {}, 'for 7200, pool {2|3|4}', '+{2|3|4}f'],
  ['Undo', 1, {}, 'wait 7200'],

  ['Alter Speed', 1, {}, 'runs 2, +{1|2|3} action check score'],
  ['Alter Speed', 6, { use: 'slower' }, 'runs 2', 'for power, -{1|2|3} action check score, -1 actions a round'],
  ['Alter Speed', 12, {}, 'runs 2', 'for power, +{1|2|3} action check score, +2 actions a round'],

  ...extended('Clairsentience', 'Psychokinetics', 'Contact', 'Datalink'),
  ...story(
    'Dream Hunt',
    'Mind Reading',
    'Postcognition',
    'Psychometry',
    'Photokinetics',
    'Sheya’s Clutch',
    'Mind Wipe',
  ),
  ...story('Psychic Projection', 'Suggest', 'Apportation', 'Dimension Walk', 'Duplicate', 'Teleportation', 'Timeslip'),
];

/** What a Critical Failure does besides its cost. */
const MISHAPS = {
  'Transfer Damage': ['+1w', ''],
  'Transfer Vitality': ['for 2, +1 Constitution', ''],
  'Empathic Projection': ['', /^for \d, -2 attitude$/],
};

test('the rows cover every power', () => {
  expect([...new Set(ROWS.map(([name]) => name))].sort()).toEqual(CATALOGUE.map(({ name }) => name).sort());
  expect(CATALOGUE.length).toBeGreaterThanOrEqual(53);
});

test('every amount and modifier in the catalogue is one that the engine reads, at every rank', () => {
  const uses = CATALOGUE.flatMap((power) =>
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].flatMap((rank) => usesOf({ ...power, rank })),
  );
  const triples = uses.flatMap(({ damage, restore }) => [damage, restore].filter(Boolean));
  expect(triples.filter((triple) => !damagesSchema.safeParse(triple).success)).toEqual([]);
  const read = [
    ...Object.values(ON),
    ...STANDARD_SKILLS.flatMap(({ name, broad }) => [name, broad ?? name]),
    ...ABILITIES,
  ];
  const things = uses.flatMap(({ user, target }) => Object.keys({ ...user?.modifiers, ...target?.modifiers }));
  expect([...new Set(things)].filter((thing) => !read.some((one) => sameSkill(one, thing)))).toEqual([]);
});

describe.each(ROWS)('%s at rank %i %j', (name, rank, options, ...expected) => {
  const outcome = (degree) => attempt(name, rank, degree, { ...options, target: expected.length > 1 });

  test('does what its row says on each success', () => {
    for (const [place, degree] of ['ordinary', 'good', 'amazing'].entries()) {
      const wanted = [expected[0], expected[1] ?? ''].map((text) =>
        text.replace(/{(.*?)}/g, (_, all) => all.split('|')[place]),
      );
      expect(outcome(degree).map(changes), degree).toEqual(wanted);
    }
  });

  test('costs its points and does no more on a failure', () => {
    const beyondCost = (sheet) => changes(sheet).replace(/\d PP(, )?|(, )?wait \d+/g, '');
    expect(outcome('failure').map(beyondCost)).toEqual(['', '']);
    const [user, target] = outcome('critical');
    const [own, others] = MISHAPS[name] ?? ['', ''];
    expect(user.before.pp - user.after.pp).toBe(name === 'Precognition' && !options.use ? 6 : 3);
    expect([beyondCost(user), beyondCost(target)]).toEqual([own, others && expect.stringMatching(others)]);
  });
});

test.each([
  ['Cryokinetics', 1, [6, 12, 24]],
  ['Electrokinetics', 1, [4, 8, 16]],
  ['Kinetic Blow', 1, [4, 8, 16]],
  ['Psychokinetics', 1, [10, 20, 50]],
  ['Pyrokinetics', 1, [6, 12, 24]],
  ['Datalink', 1, [2, 4, 6]],
  ['Mind Blast', 1, [10, 20, 40]],
  ['Mind Wipe', 1, [2, 5, 10]],
  ['Tire', 3, [10, 20, 30]],
  ['Tire', 4, [15, 30, 50]],
  ['Tire', 12, [20, 40, 60]],
  ['Illusion', 3, [15]],
  ['Thought Worm', 1, [30]],
  ['Alter Speed', 1, [8]],
])('%s at rank %i reaches %j m', (name, rank, bands) => {
  const stepAt = (range) => attempt(name, rank, 'good', { range })[0].events[0].step;
  expect(bands.map(stepAt)).toEqual([0, 1, 2].slice(0, bands.length));
  expect(() => stepAt(bands.at(-1) + 1)).toThrow(`reaches ${bands.at(-1)} m`);
});

test('Contact takes a step for each tenfold of distance', () =>
  expect([10, 100, 101, 1e7].map((range) => attempt('Contact', 1, 'good', { range })[0].events[0].step)).toEqual([
    -1, 0, 1, 5,
  ]));

test.each(CATALOGUE)('$name has a line for the GM at its first rank and its last', ({ name }) => {
  for (const rank of [1, 12])
    for (const { text } of usesOf(skill(name, rank))) expect(String(text)).toMatch(/^[A-Z].*\.$/);
});
