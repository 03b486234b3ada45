import { describe, expect, test } from 'vitest';
import { ARMOURS, WEAPONS } from '#rules/alternity/catalogue/gear';
import { armourSchema, weaponSchema } from '#rules/alternity/gear';
import { STANDARD_SKILLS, standardOf } from '#rules/alternity/skills';
import { alternityGame, armedGame } from '#test/support/table.ts';

const checks = ({ events }) => events.filter(({ type }) => type === 'check');

test('every listed skill has a price, and is found by its whole name and by its own', () => {
  expect(STANDARD_SKILLS.filter(({ name, broad }) => name === broad)).toHaveLength(40);
  for (const skill of STANDARD_SKILLS) {
    expect(skill.price, skill.name).toBeGreaterThan(0);
    expect([standardOf(skill.name.toUpperCase()), standardOf(skill.name.replace(`${skill.broad}-`, ''))]).toEqual([
      skill,
      skill,
    ]);
  }
});

test.each(
  Object.entries({
    'Melee Combat-blunt': 'Melee Weapons-bludgeon',
    'powered-weapons': 'Melee Weapons-powered',
    'infantry tactics': 'Tactics-infantry',
    'astrogation-system': 'Navigation-system astrogation',
    'Covert Ops': 'Stealth',
    'physical resolve': 'Resolve-physical',
    'knowledge: old films': 'Knowledge-old films',
    'language (Weren)': 'Knowledge-language (Weren)',
    'language(Weren)': 'Knowledge-language (Weren)',
    'first aid (field)': 'Knowledge-first aid (field)',
    'Pistol-laser': 'Pistol-laser',
    'arts, power martial': 'Unarmed Attack-power martial arts',
  }),
)('%s is %s', (typed, name) => expect(standardOf(typed).name).toBe(name));

test('every listed weapon and armour can be stored, and every weapon’s skill is the book’s', () => {
  for (const weapon of WEAPONS)
    expect([weaponSchema.safeParse(weapon).success, standardOf(weapon.skill).price > 0], weapon.name).toEqual([
      true,
      true,
    ]);
  for (const armour of ARMOURS) expect(armourSchema.safeParse(armour).success, armour.name).toBe(true);
});

describe('a score', () => {
  test.each([
    ['Bluff', [], 6, 1],
    ['Bluff', ['/skill name:Gamble rank:1'], 12, 1],
    ['Bluff', ['/skill name:Deception value:9'], 9, 1],
    ['Bluff', ['/skill name:Bluff rank:3', '/skill name:Bluff rank:0'], 12, 1],
    ['Bluff', ['/skill name:Bluff rank:3', '/character alternity name:Ilse personality:13'], 16, 0],
    ['Climb', [], 10, 1],
    ['Climb', ['/character alternity name:Ilse fraal:true'], 5, 1],
    ['Rifle', ['/skill name:shotgun rank:4', '/skill name:Rifle rank:2'], 14, 0],
    ['Rifle', ['/skill name:Rifle rank:4', '/skill name:Rifle rank:2'], 12, 0],
    ['Rifle', ['/skill name:shotgun rank:4', '/skill name:Rifle rank:4', '/skill name:Rifle rank:2'], 12, 0],
    ['Sneak', ['/skill name:Stealth rank:2'], 12, 0],
    ['Surgery', [], 5, 1],
    ['Athletics', [], 10, 1],
    ['shotgun', ['/skill name:Rifle rank:2'], 12, 0],
    ['Knowledge-history', [], 10, 1],
    ['Personality feat', [], 12, 1],
    ['Basket', ['/skill name:Basketry value:14'], 14, 0],
    ['intimid', [], 12, 1],
  ])('of %s after %j is %i at step %i', (skill, lines, score, step) => {
    expect(
      checks(alternityGame().play(...[...lines, `/check skill:${skill}`].map((line) => `@ana ${line}`))),
    ).toMatchObject([{ score, step }]);
  });

  test.each([
    ['/check skill:Inspire', /Ilse cannot try Leadership-inspire/],
    ['/check skill:Basketry', /no skill or ability named/],
    ['/skill name:Tactics rank:2', /has no ranks/],
    ['/skill name:Basketry rank:2', /Knowledge-Basketry/],
    ['/skill name:Pistol', /rank: or a value:/],
    ['/skill name:Athletics value:0', /is free/],
    ['/character alternity name:Ilse talent:true', /no talent/],
  ])('%s is refused', (line, reason) => expect(alternityGame().refuse(`@ana ${line}`)).toMatch(reason));

  test('bare hands use a rank in brawl', () => {
    expect(
      checks(alternityGame().play('@ana /skill name:Brawl rank:3', '@ana /attack target:Kell dice:19')),
    ).toMatchObject([{ score: 13, step: 0 }]);
  });
});

describe('the editions', () => {
  const student = (edition) => {
    const game = alternityGame();
    game.play(`/game settings edition:${edition}`, '@ana /character alternity name:Ilse skill-points:200 title:legend');
    return game;
  };
  const pricesOf = ({ play }, name, times) => {
    const points = [play('/status'), ...Array.from({ length: times }, () => play(`@ana /learn name:${name}`))].map(
      ({ characters }) => characters.Ilse.skillPoints,
    );
    return points.slice(1).map((left, index) => points[index] - left);
  };

  // In aaa, a mindwalker has 1 off all Awareness, and off every discipline and power.
  test.each([
    ['aaa', [1, 1, 1, 1, 1, 3, 3, 3, 5, 5, 7, 7], 4],
    ['1998', [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], 6],
  ])('%s prices ranks and Telekinesis its own way', (edition, prices, discipline) => {
    const game = student(edition);
    expect([pricesOf(game, 'Perception', 12), pricesOf(game, 'Telekinesis', 1)]).toEqual([prices, [discipline]]);
    expect(game.refuse('@ana /learn name:Perception')).toMatch(/is at rank 12, the highest/);
  });

  test('a rookie holds five broad skills beside the free ones', () => {
    const { play, refuse } = student('aaa');
    play(
      '@ana /character alternity name:Ilse title:none',
      ...['Law', 'Teach', 'Stealth', 'Tactics', 'Culture'].map((name) => `@ana /learn name:${name}`),
    );
    expect(refuse('@ana /learn name:Security')).toMatch(/5 broad skills at most/);
  });

  test('a power follows the edition, but for a flag that its sheet has set', () => {
    const { play, attempt } = student('1998');
    play('@ana /power alternity name:Mind Reading', '@ben /power alternity name:Mind Reading visual:true');
    const blind = () => ['@ana', '@ben'].map((user) => attempt(`${user} /activate power:Mind Reading sight:none`).ok);
    expect([blind(), play('/game settings edition:aaa') && blind()]).toEqual([
      [false, false],
      [true, false],
    ]);
  });

  test('a price that is set by hand stands beside a flag that is too', () => {
    const game = student('aaa');
    game.play('@ana /power alternity name:Tire rank:1 price:7 visual:true');
    expect(pricesOf(game, 'Tire', 1)).toEqual([7 - 1]);
  });

  test('the first card offers the other, to the GM alone', () => {
    const { play, refuse } = alternityGame();
    expect(refuse('@ana press Use the 1998 rules')).toMatch(/Only a GM/);
    expect(play('press Use the 1998 rules').text).toMatch(/edition: 1998/);
  });
});

describe('in a fight', () => {
  const started = (...lines) => {
    const game = armedGame('alternity');
    game.play('/fight start with:Guard 1 dice:2 15 15', ...lines);
    return game;
  };

  test.each([
    [20, -2],
    [19, 0],
    [4, 1],
    [1, 2],
  ])('a dodge with a %i is %i steps on an attacker', (face, steps) => {
    const { play } = started(
      '@ana /skill name:Dodge value:5',
      `@ana /fight do what:dodge dice:${face === 1 ? 2 : face}`,
      '/fight next',
      '/fight next',
    );
    expect(checks(play('/attack target:Ilse weapon:Unarmed'))[0].step).toBe(steps + 1);
  });

  test('positions reach a player’s odds, and nothing reaches past long range', () => {
    const { play, refuse } = started(
      '/fight position character:Guard 1 cover:heavy',
      '/fight position character:Ilse range:12',
    );
    expect(play('@ana /odds target:Guard 1').text).toMatch(/step \+4 \(\+3 cover, \+1 range\)/);
    play('/fight position character:Guard 1 range:61');
    expect(refuse('@ana /attack target:Guard 1')).toMatch(/reaches 60 m/);
  });

  test('a blast is one action on several, and surgery has to wait', () => {
    const { play, refuse } = started('@ana /weapon name:Stun grenade', '/damage character:Kell amount:1m');
    expect(refuse('@ana /check skill:Surgery target:Kell')).toMatch(/too long for a fight/);
    expect(refuse('@ana /attack weapon:9mm target:Kell, Guard 1')).toMatch(/one target/);
    expect(play('/attack character:Ilse weapon:Stun grenade target:Kell, Guard 1 dice:6 1 2 5')).toMatchObject({
      characters: { Kell: { stun: 2 }, 'Guard 1': { stun: 5 } },
      fight: { phase: 'good' },
    });
  });

  test('the round can be given up before one’s phase', () => {
    expect(started('@ben /fight pass round:true', '@ana /fight pass round:true').play('/status').fight.waiting).toEqual(
      ['Guard 1'],
    );
  });
});
