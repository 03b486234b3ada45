// Every row of the benefits table, with the figures of the rules page, in both editions.

import { describe, expect, test } from 'vitest';
import { allOf, BENEFITS } from '#rules/alternity/benefit-table';
import { ON } from '#rules/alternity/bonuses';
import { UNARMED } from '#rules/alternity/catalogue/gear';
import { takeHit } from '#rules/alternity/character/hit';
import { check, forcedCheck, skillCheckSpec, withSteps } from '#rules/alternity/check';
import { blowOf, wielded } from '#rules/alternity/combat/weapons';
import { broadSkill, CATALOGUE, DISCIPLINE_NAMES } from '#rules/alternity/disciplines';
import { inEdition } from '#rules/alternity/edition';
import { disciplinesOf, heldSkills, psionicSkills, writeSkill } from '#rules/alternity/held-skills';
import { learnPower, learnSkill } from '#rules/alternity/learn';
import { activate } from '#rules/alternity/psionics/activate';
import { armourPenalty, resistanceWith } from '#rules/alternity/resistance';
import { runOnCopy } from '#rules/alternity/run';
import { blankSheet, maxPpOf, PROFESSIONS } from '#rules/alternity/sheet';
import { abilityNamed, isBroad, listedSkill, STANDARD_SKILLS } from '#rules/alternity/skills';
import { sum } from '#rules/working';
import { skill as power } from '#test/support/alternity-rules.ts';
import { scripted } from '#test/support/dice.ts';
import { emptyGame } from '#test/support/pasting.ts';

const FOURTHS = [4, 8, 12];
const THIRDS = [3, 6, 9, 12];
const RANKS = Array.from({ length: 12 }, (_, index) => index + 1);
const PLATE = { name: 'Plate', ratings: '1/1/1', penalty: 6 };
const reached = new Set<string>();

function keyOf({ species, profession, ranks, kind, changes, on }) {
  const source = species ?? profession ?? Object.keys(ranks ?? { everyone: [] })[0];
  return [source, changes ?? kind, species && on?.[0]].filter(Boolean).join(' ');
}

/** A test of the rows that have these keys. */
function row(keys, name, body) {
  for (const key of [keys].flat()) reached.add(key);
  test(name, body);
}

const list = (names) => names.split(/,\s+/);

/** Every ability is 10, which resists with 0 steps. */
function hero(fields = {}, ranks = {}) {
  return Object.entries(ranks).reduce((sheet, [name, rank]) => writeSkill(sheet, { name, rank }, 'aaa'), {
    ...blankSheet(0),
    profession: 'none',
    ...fields,
  });
}

const everyDie = (face, edition) => ({ dice: { roll: (sides) => Math.min(sides, face) }, reactions: [], edition });
const eventsOf = (sheet, edition, rule) => runOnCopy(sheet, everyDie(4, edition), rule).events;

// Each of these gives the terms of one real result.
const rolling =
  (skill, situation = 0) =>
  (sheet, edition = 'aaa') =>
    eventsOf(sheet, edition, (run) =>
      check(run, withSteps(skillCheckSpec(run, 'plain', skill), [{ label: 'situation', value: situation }])),
    )[0].steps;
const activating =
  (name) =>
  (sheet, edition = 'aaa') =>
    activate(sheet, { power: power(name) }, everyDie(4, edition)).events.find(({ type }) => type === 'check').steps;
const resisting =
  (ability) =>
  (sheet, edition = 'aaa') =>
    resistanceWith(ability, sheet, edition);
const hit = (sheet, blow, edition = 'aaa') => eventsOf(sheet, edition, (run) => takeHit(run, blow));
const punch = (sheet, strength, edition = 'aaa') => blowOf(sheet, wielded(sheet, UNARMED, edition), strength, edition);
const punching = (sheet, edition = 'aaa') => hit(hero(), punch(sheet, 1, edition), edition)[0].roll.bonus;
const bareHands = (sheet, edition = 'aaa') =>
  [1, 2, 3].map((strength) => punch(sheet, strength, edition).formula).join('/');
const stayingUp = (sheet, edition) =>
  hit(hero({ durability: [99, 99, 9, 9] }), punch(sheet, 3, edition), edition).find(({ type }) => type === 'check')
    .steps;
const hindered = (sheet, edition = 'aaa') => armourPenalty({ ...sheet, armour: PLATE }, edition);

function stunned(sheet, edition) {
  const [{ marked, lessStun = [] }] = hit({ ...sheet, armour: PLATE }, { formula: '9s', type: 'HI' }, edition);
  return [{ label: 'marked', value: marked.stun - sum(lessStun) }, ...lessStun];
}

const namedAs = (name, value) => ({ label: expect.stringContaining(name), value });

describe('a rank', () => {
  const STRENGTH = resisting('strength');
  for (const [key, skill, ranks, what, result, base, each, in1998 = 0] of [
    ['dodge resist', 'dodge', FOURTHS, 'Dexterity’s resistance', resisting('dexterity'), 0, 1],
    ['blade resist', 'blade', FOURTHS, 'Strength’s resistance', STRENGTH, 0, 1],
    ['blade resist', 'bludgeon', FOURTHS, 'Strength’s resistance', STRENGTH, 0, 1],
    ['blade resist', 'powered', FOURTHS, 'Strength’s resistance', STRENGTH, 0, 1],
    ['blade resist', 'power martial arts', FOURTHS, 'Strength’s resistance', STRENGTH, 0, 1],
    ['blade resist', 'defensive martial arts', [3, 7, 11], 'Strength’s resistance', STRENGTH, 0, 1],
    ['deduce resist', 'deduce', FOURTHS, 'Intelligence’s resistance', resisting('intelligence'), 0, 1],
    ['Resolve-mental resist', 'Resolve-mental', FOURTHS, 'Will’s resistance', resisting('will'), 0, 1, 1],
    ['combat armor stunTaken', 'combat armor', [2, 4, 6, 8, 10, 12], 'the stun of a hit', stunned, 9 - 1, -1],
    ['power martial arts bareHandsDamage', 'power martial arts', FOURTHS, 'a punch’s damage', punching, 0, 1],
    ['power martial arts stayingUp', 'power martial arts', THIRDS, 'the roll to stay up', stayingUp, 1, 1],
    ['first aid penalties', 'first aid', FOURTHS, 'a hard first aid check', rolling('first aid', 5), 5, -1],
    ['treatment steps', 'treatment', THIRDS, 'treatment', rolling('treatment'), 0, -1],
    ['command steps', 'command', FOURTHS, 'command', rolling('command'), 0, -1],
    ['command steps', 'inspire', FOURTHS, 'Leadership', rolling('Leadership'), 1, -1],
    ['command steps', 'inspire', FOURTHS, 'command with no rank', rolling('command'), 1, -1],
  ])
    row(key, `in ${skill} changes ${what} at ${ranks.join('/')}, ${in1998 ? 'and' : 'but not'} in 1998`, () => {
      for (const rank of RANKS) {
        const [sheet, times] = [hero({}, { [skill]: rank }), ranks.filter((least) => rank >= least).length];
        const terms = result(sheet, 'aaa');
        expect([sum(terms), sum(result(sheet, '1998'))], `rank ${rank}`).toEqual([
          base + each * times,
          base + in1998 * times,
        ]);
        if (times) expect(terms).toContainEqual(expect.objectContaining(namedAs(skill.split('-')[0], each * times)));
      }
    });

  row(
    ['Armor Operation armourPenalty', 'combat armor armourPenalty'],
    'in combat armor eases armour’s penalty at 1/4/6/10, after Armor Operation’s 1, but not in 1998',
    () => {
      const broad = writeSkill(hero(), { name: 'Armor Operation', broad: true }, 'aaa');
      const sheets = [hero(), broad, ...RANKS.map((rank) => hero({}, { 'combat armor': rank }))];
      expect(sheets.map((sheet) => sum(hindered(sheet)))).toEqual([6, 5, 4, 4, 4, 3, 3, 2, 2, 2, 2, 1, 1, 1]);
      expect(sheets.map((sheet) => sum(hindered(sheet, '1998')))).toEqual(sheets.map(() => 6));
      expect(hindered(sheets.at(-1)).slice(1)).toEqual([namedAs('Armor Operation', -1), namedAs('combat armor', -4)]);
    },
  );

  row('power martial arts body', 'in power martial arts gives bare hands their damage, but not in 1998', () => {
    const fighter = hero({}, { 'power martial arts': 1 });
    expect(bareHands(fighter)).toBe('d4s/d4w/d6+1w');
    expect(hit(hero(), punch(fighter, 2))[0].roll.source).toContain('power martial arts');
    expect([bareHands(fighter, '1998'), bareHands(hero({}, { brawl: 12 }))]).toEqual([UNARMED.damage, UNARMED.damage]);
  });

  row('rifle steps', 'of 3 in rifle helps an attack, but not with an automatic weapon, the Shotgun or in 1998', () => {
    const { play } = emptyGame('alternity');
    play('/character alternity name:Foe npc:true', '/character alternity name:Rex', '/skill name:rifle rank:2');
    play('/weapon name:Laser rifle', '/weapon name:Assault rifle', '/weapon name:Shotgun');
    const shot = (weapon) => play(`/attack target:Foe weapon:${weapon} dice:19 1`);
    // Short range is -1, and the Laser rifle's accuracy is -1.
    expect(shot('Laser rifle').events[0].step).toBe(-2);
    play('/skill name:rifle rank:3');
    expect(shot('Laser rifle')).toMatchObject({ events: [{ step: -3 }], text: expect.stringContaining('rifle rank') });
    expect(['Assault rifle', 'Shotgun'].map((weapon) => shot(weapon).events[0].step)).toEqual([-1, -1]);
    expect(play('/check skill:rifle').events[0].step).toBe(0);
    play('/game settings edition:1998');
    expect(shot('Laser rifle').events[0].step).toBe(-2);
  });

  row('dodge twoActions', 'of 3 in dodge takes the penalty off dodging as one of two actions, in both editions', () => {
    for (const edition of ['aaa', '1998'])
      for (const [rank, step] of [
        [2, 2],
        [3, 0],
      ]) {
        const { play } = emptyGame('alternity');
        play(`/game settings edition:${edition}`, '/character alternity name:Mo', `/skill name:dodge rank:${rank}`);
        play('/fight start with:1 guard dice:1 19');
        expect(play('/fight do what:dodge actions:1 character:Mo').events[0].step).toBe(step);
      }
  });

  test.each([
    ['aaa', 2],
    ['1998', 0],
  ])('of 8 in Resolve-mental resists a power with 2 steps, and in %s intimidate with %i', (edition, steps) => {
    const { play } = emptyGame('alternity');
    play(`/game settings edition:${edition}`, '/character alternity name:Mo resolve-mental:8');
    play('/character alternity name:Ilse', '/power alternity name:Suggest rank:1', '/skill name:intimidate rank:1');
    expect(play('/check skill:intimidate target:Mo').events[0].step).toBe(steps);
    expect(play('/activate power:Suggest target:Mo').events[0].step).toBe(2);
  });

  test('counts only in the best skill of a row', () => {
    const ranks = { blade: 4, bludgeon: 8, powered: 4, 'defensive martial arts': 3 };
    expect(resisting('strength')(hero({}, ranks))).toMatchObject([namedAs('bludgeon', 2)]);
    expect(sum(resisting('strength')(hero({}, { blade: 7, 'defensive martial arts': 7 })))).toBe(2);
    expect(sum(rolling('command')(hero({}, { command: 4, inspire: 8 })))).toBe(-2);
  });

  test.each([
    ['dodge', resisting('dexterity'), 0],
    ['blade', resisting('strength'), 0],
    ['deduce', resisting('intelligence'), 0],
    ['combat armor', stunned, 8],
    ['power martial arts', punching, 0],
    ['first aid', rolling('first aid', 5), 5],
    ['treatment', rolling('treatment'), 0],
    ['command', rolling('command'), 0],
  ])('is not earned by %s held as a value', (name, result, base) =>
    expect(sum(result(writeSkill(hero(), { name, value: 22 }, 'aaa'), 'aaa'))).toBe(base),
  );

  test('in first aid takes the steps no lower than 0', () => {
    const medic = hero({}, { 'first aid': 12 });
    expect([-1, 0, 2, 4].map((steps) => sum(rolling('first aid', steps)(medic)))).toEqual([-1, 0, 0, 1]);
    expect(sum(rolling('deduce', 4)(medic))).toBe(5);
  });

  test('in blade adds nothing to Strength’s damage', () =>
    expect(sum(punching(hero({ strength: 13 }, { blade: 12 })))).toBe(2));
});

describe('armour', () => {
  test('has its penalty eased no lower than 0', () =>
    expect(sum(armourPenalty(hero({ armour: { ...PLATE, penalty: 2 } }, { 'combat armor': 12 }), 'aaa'))).toBe(0));

  test.each([
    [{ dodge: 8 }, 1, 2],
    [{ dodge: 8 }, 6, 0],
    [{ dodge: 8, 'combat armor': 1 }, 3, 2],
    [{ dodge: 8, 'combat armor': 4 }, 4, 2],
    [{ 'combat armor': 12 }, 1, 1],
  ])('with Dexterity 11, %j and a penalty of %i leaves a resistance of %i', (ranks, penalty, left) =>
    expect(sum(resisting('dexterity')(hero({ dexterity: 11, armour: { ...PLATE, penalty } }, ranks)))).toBe(left),
  );

  test.each([
    ['secondary stun', { armour: PLATE }, { formula: '6w', type: 'LI' }, { stun: 1, wounds: 5 }],
    ['stun no lower than 0', { armour: PLATE }, { formula: '2w', type: 'En' }, { wounds: 1 }],
    ['nothing from a hit with no type', { armour: PLATE }, { formula: '4s' }, { stun: 4 }],
    ['nothing from a hit on the mind', { armour: PLATE }, { formula: '4s', type: 'mind' }, { stun: 4 }],
    ['nothing when none is worn', {}, { formula: '4s', type: 'LI' }, { stun: 4 }],
    ['nothing for a weren’s hide', { species: 'weren' }, { formula: '9s', type: 'En' }, { stun: 5 }],
  ])('with rank 4 in combat armor takes off %s', (_, fields, blow, marked) =>
    expect(hit(hero(fields, { 'combat armor': 4 }), blow)[0].marked).toEqual(marked),
  );
});

describe('a species', () => {
  const HUMAN = 'Athletics, Stamina, Vehicle Operation, Interaction';
  const FRAAL = 'Resolve, Vehicle Operation, Interaction';
  for (const [species, free, in1998] of [
    ['human', HUMAN, HUMAN],
    ['fraal', FRAAL, FRAAL],
    ['mechalus', 'Athletics, Stamina, Vehicle Operation, Computer Science', HUMAN],
    ['sesheyan', 'Melee Weapons, Acrobatics, Stamina, Interaction', HUMAN],
    ['tsa', 'Athletics, Stealth, Stamina, Interaction', HUMAN],
    ['weren', 'Athletics, Melee Weapons, Stamina, Interaction', HUMAN],
  ])
    row(['everyone free', `${species} free ${list(free)[0]}`], `gives a ${species} these free skills: ${free}`, () => {
      for (const [edition, own] of Object.entries({ aaa: free, 1998: in1998 })) {
        const [sheet, names] = [hero({ species }), list(`Knowledge, Awareness, ${own}`).sort()];
        const held = heldSkills(sheet, edition).map(({ name }) => name);
        expect(held.sort()).toEqual(names);
        for (const name of names) expect(skillCheckSpec({ sheet, edition }, 'plain', name).score).toBe(10);
      }
    });

  row('fraal free Telepathy', 'gives a Fraal Telepathy, but no pool, and not in 1998', () => {
    const fraal = hero({ species: 'fraal', profession: 'mindwalker' });
    expect(psionicSkills(fraal, 'aaa')).toMatchObject([{ name: 'Telepathy' }]);
    expect([disciplinesOf(fraal, '1998'), disciplinesOf(hero(), 'aaa')]).toEqual([[], []]);
    expect(maxPpOf(hero({ species: 'fraal' }))).toBe(0);
  });

  row('fraal costOfSuccess Contact', 'makes a Fraal’s success with a rank in Contact free, but not in 1998', () => {
    const cost = (species, name, dice, edition = 'aaa', rank = 1) => {
      const used = power(name, rank);
      const sheet = hero({ species, profession: 'mindwalker', disciplines: ['Telepathy'], powers: [used] });
      return sheet.pp - activate(sheet, { power: used }, scripted(dice, {}, edition)).sheet.pp;
    };
    expect(['d20:1', 'd20:11', 'd20:12', 'd20:20'].map((dice) => cost('fraal', 'Contact', dice))).toEqual([0, 0, 1, 3]);
    expect(cost('fraal', 'Contact', 'd20:5 d4:1', 'aaa', 0)).toBe(2);
    expect(cost('fraal', 'Contact', 'd20:5', '1998')).toBe(1);
    expect(cost('fraal', 'Suggest', 'd20:5')).toBe(1);
    expect(cost('human', 'Contact', 'd20:5')).toBe(1);
  });

  row('tsa steps action checks', 'gives a t’sa -1 on action checks, but not in 1998', () => {
    for (const [edition, steps] of Object.entries({ aaa: [namedAs('T’sa', -1)], 1998: [] })) {
      const { play } = emptyGame('alternity');
      play(`/game settings edition:${edition}`, '/character alternity name:Kesh', '/character adjust species:tsa');
      expect(play('/fight start with:1 guard').events[0]).toMatchObject({ kind: 'action', steps });
    }
  });

  row('weren body', 'gives a weren claws, and a hide with no penalty, but not in 1998', () => {
    const weren = hero({ species: 'weren' });
    const stopped = (type, dice, edition = 'aaa') =>
      runOnCopy(weren, scripted(dice, {}, edition), (run) => takeHit(run, { formula: '9s', type })).events[0].stopped;
    expect([stopped('LI', 'd8:7'), stopped('HI', 'd6:3'), stopped('En', 'd6:3')]).toEqual([8, 4, 3]);
    expect([stopped(undefined, ''), stopped('LI', '', '1998')]).toEqual([0, 0]);
    expect(armourPenalty(weren, 'aaa')).toEqual([]);
    expect([bareHands(weren), bareHands(weren, '1998')]).toEqual(['d4w/d4+2w/d4m', UNARMED.damage]);
    expect(punch(weren, 1).source).toBe('Weren');
  });

  test('rolls a weren’s hide after what is worn, and the better layer counts', () => {
    const weren = hero({ species: 'weren', armour: { name: 'Coat', ratings: 'd4/d4/d4' } });
    const { events } = runOnCopy(weren, scripted('d4:3 d8:4', {}, 'aaa'), (run) =>
      takeHit(run, { formula: '9s', type: 'LI' }),
    );
    expect(events[0]).toMatchObject({
      stopped: 5,
      armour: [{ name: 'Coat' }, { name: expect.stringMatching(/Weren/) }],
    });
  });

  test('keeps a weren’s claws over power martial arts, whose ranks still add damage', () => {
    const weren = hero({ species: 'weren' }, { 'power martial arts': 8 });
    expect([bareHands(weren), sum(punching(weren))]).toEqual(['d4w/d4+2w/d4m', 2]);
  });
});

describe('a step', () => {
  const TRAINED = { pistol: 1, rifle: 1, juryrig: 1, repair: 1, intuition: 1, 'resist pain': 1, hacking: 1 };
  const POWERS = { pp: 10, maxPp: 10, disciplines: ['Telepathy'], powers: [power('Contact'), power('Suggest')] };
  const [PISTOL, SCIENCE] = ['Modern Ranged Weapons-pistol', 'Technical Science'];
  const fraal = { species: 'fraal', speciesPick: 'Suggest' };
  const spec = { profession: 'combat-spec', professionPick: PISTOL };
  const tech = { profession: 'tech-op', professionPick: SCIENCE };
  const agent = { profession: 'free-agent', professionPick: 'Will' };

  for (const [key, name, what, fields, value, result, other] of [
    ['human steps', 'Human', 'a picked skill', { speciesPick: PISTOL }, -1, rolling('pistol'), rolling('rifle')],
    ['human steps', 'Human', 'a picked power', { speciesPick: 'Suggest' }, -1, activating('Suggest'), rolling('rifle')],
    ['fraal steps', 'Fraal', 'a picked power', fraal, -1, activating('Suggest'), activating('Contact')],
    ['tsa steps action checks', 'T’sa', 'juryrig', { species: 'tsa' }, -1, rolling('juryrig'), rolling('repair')],
    ['tsa steps intuition', 'T’sa', 'intuition', { species: 'tsa' }, -2, rolling('intuition'), rolling('repair')],
    ['weren steps resist pain', 'Weren', 'pain', { species: 'weren' }, -1, rolling('resist pain'), rolling('repair')],
    ['combat-spec steps', 'Combat Spec', 'a picked weapon', spec, -1, rolling('pistol'), rolling('rifle')],
    ['tech-op steps', 'Tech Op', 'a picked science’s repair', tech, -1, rolling('repair'), rolling('hacking')],
    ['tech-op steps', 'Tech Op', 'a picked science’s juryrig', tech, -1, rolling('juryrig'), rolling('hacking')],
    ['free-agent resist', 'Free Agent', 'a picked ability', agent, 1, resisting('will'), resisting('strength')],
  ])
    row(key, `of ${value} goes to a ${name} for ${what} alone, but not in 1998`, () => {
      const sheet = hero({ ...POWERS, ...fields }, TRAINED);
      expect(result(sheet).filter((term) => term.value)).toMatchObject([namedAs(name, value)]);
      expect([sum(other(sheet)), sum(result(sheet, '1998'))]).toEqual([0, 0]);
    });

  test('from each source adds up', () => {
    expect(sum(rolling('pistol')(hero({ ...spec, speciesPick: PISTOL }, TRAINED)))).toBe(-2);
    expect(sum(rolling('juryrig')(hero({ ...tech, species: 'tsa' }, TRAINED)))).toBe(-2);
    expect(sum(resisting('will')(hero({ ...agent, will: 13 }, { 'Resolve-mental': 8 })))).toBe(5);
    const focused = hero({ ...POWERS, ...fraal, profession: 'mindwalker', focus: 'Telepathy' });
    expect(sum(activating('Suggest')(focused))).toBe(-2);
  });

  test('goes on a forced check too', () => {
    const sheet = hero({ speciesPick: 'Stamina-endurance' }, { endurance: 1 });
    const [event] = eventsOf(sheet, 'aaa', (run) => forcedCheck(run, 'endurance', 'Stamina-endurance', 'up'));
    expect(event).toMatchObject({ step: -1, steps: [namedAs('Human', -1)] });
  });

  test('from a pick needs a rank or a value', () => {
    const shooter = hero({ ...spec, speciesPick: PISTOL }, { rifle: 1 });
    expect(sum(rolling('pistol')(shooter))).toBe(1);
    expect(sum(rolling('pistol')(writeSkill(shooter, { name: 'Pistol', value: 12 }, 'aaa')))).toBe(-2);
    const mender = hero(tech, { repair: 1 });
    expect(['invention', SCIENCE].map((name) => sum(rolling(name)(mender)))).toEqual([1, 1]);
    expect(sum(rolling('invention')(writeSkill(mender, { name: 'invention', value: 12 }, 'aaa')))).toBe(-1);
  });
});

describe('a price', () => {
  const RICH = { skillPoints: 99, title: 'legend', talent: true, species: 'human' };
  const PSIONIC = [...DISCIPLINE_NAMES.map(broadSkill), ...CATALOGUE];
  const FREE_TO_ALL = ['Knowledge', 'Awareness'];
  const FOR_SALE = [...STANDARD_SKILLS.filter(({ name }) => !FREE_TO_ALL.includes(name)), ...PSIONIC];

  /** The price of a first purchase, for a species that does not have it free. */
  function priceOf(item, profession, edition) {
    const { name, broad, discipline } = item;
    const sheet = hero({ ...RICH, profession });
    if (discipline)
      return learnPower({ ...sheet, disciplines: name === discipline ? [] : [discipline] }, item, edition);
    if (!isBroad(item))
      return learnSkill({ ...sheet, skills: [{ name: broad, broad: true }] }, name, undefined, edition);
    const lacks = (species) => !heldSkills({ ...sheet, species }, edition).some((held) => held.name === name);
    const species = ['human', 'fraal', 'mechalus', 'sesheyan'].find(lacks);
    return species && learnSkill({ ...sheet, species }, name, undefined, edition);
  }

  /** What costs less than the book says, with how much less. A talent pays 1 more for what is psionic. */
  function savings(profession, edition) {
    return FOR_SALE.flatMap((item) => {
      const bought = priceOf(item, profession, edition);
      if (!bought) return [];
      const listed = item.discipline
        ? inEdition(item, edition).price + Number(profession !== 'mindwalker')
        : item.price;
      const saved = listed - (RICH.skillPoints - bought.sheet.skillPoints);
      return saved ? [[item.name, saved, bought.price[1].label]] : [];
    });
  }

  for (const [profession, label, all, single] of [
    [
      'combat-spec',
      'Combat Spec',
      'Armor Operation, Athletics, Heavy Weapons, Melee Weapons, Modern Ranged Weapons, Tactics, Unarmed Attack',
      `bow, crossbow, sling, Resolve-physical, disarm, set explosives, defenses, System Operation-weapons, intimidate,
        command`,
    ],
    [
      'free-agent',
      'Free Agent',
      'Stealth',
      `lockpick, pickpocket, daredevil, defensive martial arts, fall, protection protocols, security devices, intuition,
        deduce, criminal elements, street knowledge, bluff, seduce, taunt, illicit business`,
    ],
    [
      'tech-op',
      'Tech Op',
      `Computer Science, Life Science, Medical Science, Physical Science, System Operation, Technical Science,
        Vehicle Operation`,
      `Acrobatics, Demolitions, Navigation, Security, Tactics, zero-g training, disarm, set explosives,
        drivespace astrogation, system astrogation, security devices, Tactics-space`,
    ],
    [
      'mindwalker',
      'Mindwalker',
      'Awareness, Biokinesis, ESP, Telekinesis, Telepathy, Psychoportation',
      'Culture, Interaction, Resolve, first encounter, charm, seduce, Resolve-mental',
    ],
  ])
    row(`${profession} cheaper`, `is 1 lower, down to 1, for exactly the ${label}’s list, but not in 1998`, () => {
      const singles = list(single).map((name) => listedSkill(name).name);
      const cheaper = FOR_SALE.filter(
        ({ name, broad, discipline, price }) =>
          price > 1 && (list(all).includes(broad ?? discipline) || singles.includes(name)),
      );
      expect(savings(profession, 'aaa')).toEqual(cheaper.map(({ name }) => [name, 1, label]));
      expect(savings(profession, '1998')).toEqual([]);
    });

  test.each(PROFESSIONS.filter((one) => !reached.has(`${one} cheaper`)))('is never lower for profession:%s', (one) =>
    expect(savings(one, 'aaa')).toEqual([]),
  );

  test.each([
    ['pistol', 4, 3],
    ['pistol', 5, 3 + 2],
    ['pistol', 8, 3 + 4],
    ['pistol', 10, 3 + 6],
    ['jump', 5, 1 + 2],
    ['Athletics-skiing', 1, 1],
  ])('of a Combat Spec’s %s after rank %i is %i', (name, rank, price) => {
    const sheet = hero({ ...RICH, profession: 'combat-spec' }, { [name]: rank });
    expect(learnSkill(sheet, name, undefined, 'aaa').sheet.skillPoints).toBe(RICH.skillPoints - price);
  });

  test('of an invented specialty is lower under a broad skill that is all cheaper', () => {
    const sheet = hero({ ...RICH, profession: 'tech-op' }, { physics: 1 });
    expect(sum(learnSkill(sheet, 'Physical Science-geology', 3, 'aaa').price)).toBe(2);
  });
});

describe('a Free Agent', () => {
  const hold = (profession, edition) => {
    const { play } = emptyGame('alternity');
    play(`/game settings edition:${edition}`, `/character alternity name:Fay profession:${profession} personality:15`);
    return [play, play('/award amount:9 of:last-resort character:Fay').characters.Fay.lastResort];
  };
  const CASES = [
    ['free-agent', 'aaa'],
    ['free-agent', '1998'],
    ['tech-op', 'aaa'],
  ];

  row('free-agent lastResortsHeld', 'holds one more Last Resort point than others do, but not in 1998', () =>
    expect(CASES.map(([profession, edition]) => hold(profession, edition)[1])).toEqual([5, 4, 4]),
  );

  row('free-agent lastResortsOnCheck', 'may spend two points on a check, where others and 1998 allow one', () => {
    const pressedOut = CASES.map(([profession, edition]) => {
      const [play, held] = hold(profession, edition);
      let card = play('/check score:10 dice:20');
      while (card.buttons.includes('Last Resort')) card = play('press Last Resort');
      return [held - card.characters.Fay.lastResort, card.events[0].degree, card.text.includes('Free Agent')];
    });
    expect(pressedOut).toEqual([
      [2, 'ordinary', true],
      [1, 'failure', false],
      [1, 'failure', false],
    ]);
  });
});

describe('the table', () => {
  test('has a test here for each of its rows', () => expect([...reached].sort()).toEqual(BENEFITS.map(keyOf).sort()));

  test('names only real skills, powers, abilities and kinds of check', () => {
    const broads = [...STANDARD_SKILLS.filter(isBroad).map(({ name }) => name), ...DISCIPLINE_NAMES];
    const others = [...broads, ...broads.map(allOf), ...CATALOGUE.map(({ name }) => name), ...Object.values(ON)];
    const names = BENEFITS.flatMap(({ on = [], ranks = {}, pick, onlyFor = [], notFor = [] }) =>
      [on, Object.keys(ranks), pick?.abilities ?? [], onlyFor, notFor].flat(),
    );
    expect(names.filter((name) => !listedSkill(name) && !abilityNamed(name) && !others.includes(name))).toEqual([]);
  });
});
