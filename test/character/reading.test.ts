/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { alternityReader } from '#commands/alternity/sheets/sheet-words';
import { readPieces } from '#commands/sheets/pieces';
import { torgReader } from '#commands/torg/sheets/sheet-words';
import { skillCheckSpec } from '#rules/alternity/check';
import { mechanics as alternity } from '#rules/alternity/mechanics';
import { sheetSchema as alternitySchema } from '#rules/alternity/sheet';
import { ABILITIES, STANDARD_SKILLS as ALTERNITY_SKILLS, isBroad } from '#rules/alternity/skills';
import { ATTRIBUTES, STANDARD_SKILLS as TORG_SKILLS } from '#rules/torg/attributes';
import { ratingIn } from '#rules/torg/character/skills';
import { mechanics as torg } from '#rules/torg/mechanics';
import { sheetSchema as torgSchema } from '#rules/torg/sheet';
import { BUILT } from '#test/support/built.ts';
import { alternityGame, dump, openGame, torgGame, upload } from '#test/support/table.ts';

const triple = (score) => [score, score >> 1, score >> 2].join('/');
const short = (name) => name.slice(0, 3).toUpperCase();

const GAMES = {
  torg: {
    mechanics: torg,
    schema: torgSchema,
    reader: torgReader(torg.catalogue),
    attributes: ATTRIBUTES,
    skills: TORG_SKILLS,
    layouts: [
      (name, adds, base) => `${name} ${base + adds}`,
      (name, adds) => `${name} +${adds}`,
      (name, adds, base) => `${name}: ${base + adds} (+${adds})`,
      (name, adds, base) => `${name} [${base + adds}]`,
    ],
    score: (sheet, name) => ratingIn(sheet, name).value,
  },
  alternity: {
    mechanics: alternity,
    schema: alternitySchema,
    reader: alternityReader(alternity.catalogue, {}),
    attributes: ABILITIES,
    // After a vehicle skill, a bare `space` rightly means space vehicle.
    skills: ALTERNITY_SKILLS.filter((skill) => !isBroad(skill) && skill.name !== 'Tactics-space').map(
      ({ name, ability }) => ({
        name,
        attribute: ability,
      }),
    ),
    layouts: [
      (name, rank, base) => `${name} [${base + rank}]`,
      (name, rank, base) => `${name.replace(/^.*?-/, '')} ${rank} (${triple(base + rank)})`,
      (name, rank, base) => `${name.replace(/^.*?-/, '')} ${triple(base + rank)}`,
      (name, rank) => `${name.replace('-', ' – ')} rank ${rank}`,
      (name, rank) => `${name.toUpperCase()} ${rank}`,
    ],
    score: (sheet, name) => skillCheckSpec({ sheet, edition: 'aaa' }, 'plain', name).score,
  },
};

const HEADS = [
  (all) => all.map(([name, value]) => `${short(name)} ${value}`).join(', '),
  (all) => all.map(([name, value]) => `${name}: ${value}`).join(' '),
  (all) => all.map(([name, value]) => `${name.toUpperCase()};${value}`).join(';'),
  (all) => `${all.map(([name]) => short(name)).join(' ')};${all.map(([, value]) => value).join(' ')}`,
  (all) =>
    `| ${all.map(([name]) => short(name)).join(' | ')} |;|---|---|;| ${all.map(([, value]) => value).join(' | ')} |`,
];
const NOISE = [
  'a lucky coin',
  'Page 12',
  'Age 31',
  'sprint 22',
  'scar (left cheek)',
  '3 ferrets',
  'Notes: owes 500 credits',
  'Gizmo 7',
  '© 1990',
];

describe.each(Object.entries(GAMES))(
  'a sheet of %s',
  (_, { mechanics, schema, reader, attributes, skills, layouts, score }) => {
    const read = (text) => {
      const [{ name, pieces }] = reader.blocks(text);
      return { name, ...readPieces(pieces, mechanics.blank(0)) };
    };
    const characters = fc.record({
      values: fc.array(fc.integer({ min: 6, max: 13 }), { minLength: attributes.length, maxLength: attributes.length }),
      held: fc.uniqueArray(
        fc.tuple(fc.constantFrom(...skills), fc.integer({ min: 1, max: 5 }), fc.constantFrom(...layouts)),
        { selector: ([skill]) => skill, minLength: 1, maxLength: 12 },
      ),
      head: fc.constantFrom(...HEADS),
      width: fc.constantFrom(24, 40, 1000),
    });
    const printed = ({ values, held, head, width }, noise = []) => {
      const items = held.map(([{ name, attribute }, adds, layout]) =>
        layout(name, adds, values[attributes.indexOf(attribute)]),
      );
      const wrapped = items.join(', ').replace(new RegExp(`(.{1,${width}})( |$)`, 'g'), '$1;');
      return [
        'Quin',
        ...noise.slice(0, 1),
        head(attributes.map((name, index) => [name, values[index]])),
        ...noise.slice(1, 2),
        `Skills: ${wrapped}`,
        ...noise.slice(2),
      ].join(';');
    };
    const expectNumbers = (sheet, { values, held }) => {
      expect(attributes.map((name) => sheet[name])).toEqual(values);
      expect(held.map(([{ name }]) => score(sheet, name))).toEqual(
        held.map(([{ attribute }, adds]) => sheet[attribute] + adds),
      );
    };
    const numRuns = process.env.FUZZ ? 20_000 : 100;

    test('reads back the same in every layout, however its lines wrap', () => {
      const holds = (character) => {
        const text = printed(character);
        const { name, sheet, unread } = read(text);
        expect([name, unread], text).toEqual(['Quin', []]);
        expectNumbers(sheet, character);
      };
      fc.assert(fc.property(characters, holds), { seed: 21, numRuns });
    });

    test('keeps its numbers under noise, and accounts for all of it', () => {
      const holds = (character, noise) => {
        const { sheet, read: known, passed, unread } = read(printed(character, noise));
        const told = [
          ...passed,
          ...[...unread, ...known.filter(({ guess, as }) => guess || !as)].map(({ text }) => text),
        ].join();
        expectNumbers(sheet, character);
        for (const text of noise) expect(told).toContain(text);
      };
      fc.assert(fc.property(characters, fc.shuffledSubarray(NOISE, { minLength: 1 }), holds), { seed: 21, numRuns });
    });

    test('can be stored, whatever its text', () => {
      const words = [
        'DEX',
        'TOU',
        'WIL',
        'dodge',
        'Pistol',
        'Contact',
        'Cloud Mind',
        'armor',
        'damage value',
        'STR+',
        'DN 5',
        'rank',
        'Name:',
        'Durability',
        'LI',
        ' · ',
        '__proto__',
      ];
      const marks = [
        '0',
        '9',
        '99',
        '999999',
        '-3',
        '+2',
        'd4+1w',
        'd99',
        '14/7/3',
        '/',
        '(',
        ')',
        '[',
        ']',
        ',',
        ';',
        ':',
        '-',
        ' ',
        ' ',
        ' ',
        '🔮',
        'x'.repeat(70),
      ];
      const holds = (parts) => {
        const { sheet } = readPieces(reader.pieces(parts.join('')), mechanics.blank(0));
        expect(schema.safeParse(sheet).error).toBeUndefined();
      };
      fc.assert(fc.property(fc.array(fc.constantFrom(...words, ...marks), { maxLength: 60, size: 'max' }), holds), {
        seed: 21,
        numRuns: 3 * numRuns,
      });
    });

    test('with more names than numbers in its rows takes none of them', () => {
      const { sheet, unread } = read('Quin;STR DEX PER;12 13');
      expect([sheet, unread.length]).toEqual([mechanics.blank(0), 1]);
    });
  },
);

const sheetOf = ({ table }, name) =>
  dump(table)[2]
    .map(({ data }) => JSON.parse(data))
    .find((one) => one.name === name).sheet;

test.each([
  [
    'torg',
    [
      '/character torg name:Quin Ash dexterity:10 mind:11 manipulation:15 resistance:12 possibilities:4 skill-points:2 armour:3 armour-max:12 social:22 origin:culture meditation:true specialization:Telepathy',
      ...[
        'dodge adds:2',
        'find value:5',
        'scholar (law) adds:1',
        'Tea Ceremony value:12',
        'whittling adds:2 attribute:spirit',
      ].map((rest) => `/skill name:${rest}`),
      ...['Broadsword', 'Old Betsy damage:17 skill:heavy weapons', 'Sabre damage:+5'].map(
        (rest) => `/weapon name:${rest}`,
      ),
      ...[
        'Cloud Mind effect:9',
        'Thought Scan difficulty:14 strain:11 duration:9',
        'Lance difficulty:13 strain:effect+2 effect:15 damage:mental stun:true instant:true group:Kinesis axiom:24',
        'Haul unit:kilograms effect:4',
      ].map((rest) => `/power torg name:${rest}`),
    ],
  ],
  [
    'alternity',
    [
      '/character alternity name:Quin Ash strength:12 will:12 profession:free-agent talent:true fraal:true title:veteran resolve-mental:2 last-resort:1 skill-points:3 max-pp:15 actions:4 durability:12/11/6/4 armour:Body tank',
      ...[
        'Sneak rank:3',
        'Deception broad:true',
        'Pistol value:13',
        'Law value:14 broad:true',
        'Knowledge-old films rank:2',
        'Whittling value:9',
      ].map((rest) => `/skill name:${rest}`),
      ...[
        'Frag grenade',
        'Laser pistol',
        'Katana',
        'Old Betsy damage:d6w/d8w/d4m range:5/10/20 skill:Rifle firepower:good accuracy:2',
      ].map((rest) => `/weapon name:${rest}`),
      ...[
        'Contact rank:12',
        'Mind Blast',
        'Ember discipline:Telekinesis damage:d4s/d6s/d4w type:En range:5/10/20 cost:2 price:3',
        'Jinx discipline:ESP modifier:1/2/3 on:attacks extended:true',
      ].map((rest) => `/power alternity name:${rest}`),
    ],
    { species: 'fraal', title: 'veteran', advancement: 100 },
  ],
  [
    'alternity',
    [
      '/character alternity name:Quin Ash strength:13 profession:combat-spec title:seasoned armour:Body tank',
      '/character adjust species:weren',
      '/award amount:17 character:Quin Ash',
      ...['dodge rank:4', 'rifle rank:3', 'combat armor rank:4', 'power martial arts rank:4'].map(
        (rest) => `/skill name:${rest}`,
      ),
      '/character adjust profession-pick:rifle',
      ...['Assault rifle', 'Shotgun', 'Old Betsy damage:d6w/d8w/d4m range:5/10/20 skill:SMG automatic:true'].map(
        (rest) => `/weapon name:${rest}`,
      ),
    ],
    {
      species: 'weren',
      professionPick: 'Modern Ranged Weapons-rifle',
      title: 'seasoned',
      advancement: 67,
      weapons: [{ automatic: true }, { name: 'Shotgun' }, { automatic: true }],
    },
  ],
  // The range that aaa shows must not become the sheet's own.
  ['alternity', ['/character alternity name:Quin Ash', '/weapon name:Short bow']],
  // Only a human and a Fraal have a pick for their species.
  [
    'alternity',
    [
      '/character alternity name:Quin Ash personality:15 profession:free-agent talent:true title:veteran last-resort:5',
      '/character adjust species:fraal',
      '/award amount:30 character:Quin Ash',
      '/power alternity name:Contact rank:2',
      ...['deduce rank:8', 'first aid rank:4'].map((rest) => `/skill name:${rest}`),
      '/character adjust species-pick:Contact profession-pick:Will',
      ...['9mm charge pistol automatic:true', '9mm charge SMG automatic:false'].map((rest) => `/weapon name:${rest}`),
    ],
    { species: 'fraal', speciesPick: 'Contact', professionPick: 'Will', advancement: 130, lastResort: 5 },
  ],
])(
  'what /character show prints in %s can be pasted into another game, and gives the same sheet (%#)',
  (system, lines, fields = {}) => {
    const [first, second] = [openGame(), openGame()];
    const { text } = first.play(`/game start system:${system}`, ...lines, '/character show');
    second.play(`/game start system:${system}`);
    expect(second.send('', { command: 'character paste', options: { text } }).text).not.toMatch(/Not understood/);
    expect(second.play('press Save', '/character show').text).toBe(text);
    const sorted = (sheet) =>
      JSON.parse(
        JSON.stringify(sheet, (key, value) =>
          ['skills', 'byAdds', 'groups', 'disciplines'].includes(key)
            ? value.map((one) => JSON.stringify(one)).sort()
            : value,
        ),
      );
    expect(sorted(sheetOf(second, 'Quin Ash'))).toEqual(sorted(sheetOf(first, 'Quin Ash')));
    expect(sheetOf(second, 'Quin Ash')).toMatchObject(fields);
  },
);

describe('a printed block', () => {
  const pasted = (game, text) => {
    const preview = game.send('@cy', { command: 'character paste', options: { text, name: 'Foe' } }).text;
    game.play('@cy press Save');
    return { preview, sheet: sheetOf(game, 'Foe') };
  };

  test('of Torg gives weapons their damage, armour its maximum, and an Ord no Possibilities', () => {
    const { sheet, preview } = pasted(
      torgGame(),
      'TOUGHNESS 9 (12)\nPossibility Potential: some (40)\nEquipment: AK-47, damage\nvalue 21, ammo 10, range 3-40/150/400; long bow (damage value STR+8/22); mail, armor value TOU+3/15',
    );
    expect(sheet).toMatchObject({
      toughness: 9,
      ord: true,
      armour: 3,
      armourMax: 15,
      skills: [],
      weapons: [
        { name: 'AK-47', damage: 21 },
        { damage: 8, max: 22, skill: 'missile weapons' },
      ],
    });
    expect(preview).toMatch(/Passed over.*\n“ammo 10” · “range 3-40\/150\/400”/);
  });

  test('of Alternity counts Strength once, and makes no mindwalker of a creature', () => {
    const { sheet } = pasted(
      alternityGame(),
      'STR 13 (d4+11) INT 1 (Animal 8)\nAction check: 12+/11/5/2\nHorns 15/7/3 d4+2w/d6+2w/d6+4w LI/O\nArmor: d4 (LI), none (HI), d4-1 (En)',
    );
    expect(sheet).toMatchObject({
      profession: 'none',
      pp: 0,
      actionCheck: 11,
      armour: { ratings: 'd4/0/d4-1' },
      weapons: [{ damage: 'd4w/d6w/d6+2w' }],
      skills: [{ score: 15 }],
    });
  });

  test.each([
    ['WIL 12, Rifle 4', /rifle 14 \(rank 4\)/],
    ['WIL 12, Rifle 8, Pistol 7', /“Rifle 8”, “Pistol 7”: taken as a rank/],
    ['WIL 12, Rifle 11', /taken as a score/],
    ['WIL 12, WIL 9', /“WIL 9”: it was given before, as Will 12/],
    ['WIL 12, Kevlar vest 3', /Guesses.*\n“Kevlar vest 3”/],
    ['WIL 12, Tire iron', /Not understood.*\n“Tire iron”/],
  ])('%s has a preview that says so', (text, remark) => {
    const { preview } = pasted(alternityGame(), text);
    expect([remark.test(preview), preview.includes('Everything was read')], preview).toEqual([
      true,
      /Rifle 4/.test(text),
    ]);
  });
});

test('a paste over a character shows what changes, and keeps damage, points and running powers', () => {
  const { play, attempt } = torgGame();
  play('@ana /activate power:Probe dice:15', '@ana /spend', '@ana /damage amount:9');
  expect(attempt('@ana /character paste text:Mara, Mind 12, Possibilities: 3').text).toMatch(
    /Possibilities stay at 2.*\n\nWas Mind 10\nBecomes Mind 12/,
  );
  expect(play('@ana press Save').characters.Mara).toMatchObject({
    possibilities: 2,
    shock: 1,
    powers: [{ name: 'Probe' }],
  });
  attempt('@ana /character paste text:Mara, Possibilities 9');
  expect(play('@ana press Take its points too').characters.Mara.possibilities).toBe(9);
});

describe('a sheet as it is really printed', () => {
  const pasted = (game, text) => {
    const preview = game.send('@cy', { command: 'character paste', options: { name: 'Quin', text } }).text;
    return { preview, ...game.play('@cy press Save').characters.Quin, shown: game.play('@cy /character show').text };
  };

  test.each([
    [
      'STR 12\nArmor Operation [12]-powered [14]\nMelee Weapons-powered [15]',
      { 'Armor Operation-powered armor': 14, 'Melee Weapons-powered': 15 },
    ],
    [
      'DEX 12\nVehicle Operation [12]-space [15], air [13]',
      { 'Vehicle Operation-space vehicle': 15, 'Vehicle Operation-air vehicle': 13 },
    ],
    ['DEX 12\nVehicle Operation-land [15]', { 'Vehicle Operation-land vehicle': 15 }],
    ['INT 12\nTechnical Science [12]-knowledge [14]', { 'Technical Science-technical knowledge': 14, Knowledge: 12 }],
    ['WIL 9, INT 12\nStreet Smart [9], Knowledge [12]-deduce [13]', { 'Street Smart': 9, 'Knowledge-deduce': 13 }],
    ['DEX 12\nRifle (2)\nPistol [4]', { 'Modern Ranged Weapons-rifle': 14, 'Modern Ranged Weapons-pistol': 16 }],
    [
      'PER 14\nInteraction (charm 3, taunt 1), Deception [14] (bluff [16])',
      { 'Interaction-charm': 17, 'Interaction-taunt': 15, 'Deception-bluff': 16 },
    ],
  ])('in Alternity, %j has its skills', (text, skills) =>
    expect(pasted(alternityGame(), text).skills).toMatchObject(skills),
  );

  test.each([
    ['Spear 14/7/3 d4+3w/d4+4w/d4+3m LI/O\nBlaster 13/6/3 d6w/d6+2w/d6m En/O', /Spear(?!.*blast).*\nBlaster d6w/],
    ['Unarmed 5/2/1 d4s/d4+1s/d4+2s LI/O\nMind blast 14/7/3', /Mind Blast rank 4/],
    ['Heat rifle 10/5/2 -1 En/O 100/400/1000 d6+1w/d6+3w/d4+1m', /Heat rifle d6\+1w.*accuracy −1/],
    ['Claws (x2) 16/8/4 d4w/d4+1w/d4+3w LI/O', /Claws d4w\/d4\+1w/],
    ['STR 13\nMusket 12/6/3 d4w/d6w/d4m HI/O', /Musket d4w\/d6w\/d4m/],
    ['Stun 12 Wound: 11 Mortal 6 Fatigue 5', /durability 12\/11\/6\/5/],
    ['Action Check Score\nMarginal Ordinary Good Amazing\n15+ 14 7 3', /Action check 14\/7\/3/],
    ['Armor: d6-\n3 (LI), d4 (HI), d4 (En)', /d6-3\/d4\/d4/],
    ['STR 12\nBite 14/7/3 d4w/d6w/d4m LI/O', /No profession/],
    ['Will (WIL) 12\nContact (2)', /WIL 12.*Mindwalker.*Contact rank 2/s],
  ])('in Alternity, %j is shown as %s', (text, shown) => expect(pasted(alternityGame(), text).shown).toMatch(shown));

  test.each([
    ['Equipment: 2 grenades, damage value 19', /grenades damage 19/],
    ['tail, damage value STR/9', /tail damage Strength \+0, at most 9/],
    ['knife, damage value STR+\n3/17', /knife damage Strength \+3, at most 17/],
    ['Dexterity (DEX) 12', /Dexterity 12/],
    ['SPI 10\nreality (SPI) 2 12', /reality 12/],
    ['DEX 9\nGear: .38 revolver (14)', /\.38 revolver damage 14/],
    ['Pistol (15 rounds)', /Pistol damage 14/],
  ])('in Torg, %j is shown as %s', (text, shown) => expect(pasted(torgGame(), text).shown).toMatch(shown));

  test('is not said to be read whole while a figure of it is left out', () =>
    expect(pasted(alternityGame(), 'DEX 12, pistol 2 [1\n4]').preview).toMatch(
      /is not kept(?!.*Everything was read)/s,
    ));
});

describe('a file', () => {
  const sending = (command, bytes, game = alternityGame()) => ({
    ...game,
    preview: game.send('@cy', upload(command, bytes)),
  });

  test('of the builder comes in whole, and needs no file to be saved or fixed', () => {
    const game = sending('character import', `\ufeff${JSON.stringify(BUILT)}`);
    expect(game.attempt('@cy press Show all').text).toMatch(
      /Not understood.*Nail Gun \/ Pistol.*Guesses.*basketry.*Passed over.*bio.age/s,
    );
    const [, oda] = Object.entries(game.play('@cy press Save').characters).at(-1);
    expect(oda).toMatchObject({
      maxPp: 6,
      skillPoints: 0,
      skills: { 'Modern Ranged Weapons-rifle': 15, 'Movement-swim': 10, Knowledge: 13 },
    });
    expect(game.play('/fix entry:9 set:name=Oda', '/character show character:Oda').text).toMatch(
      /Tech Op · talent · veteran.*Katana.*Plate d4\+2\/0\/d4.*Mind Blast rank 2/s,
    );
  });

  test('of text is read in any encoding, and a long preview is paged with Save on every page', () => {
    const text = ['Zoë', 'WIL 12', ...Array.from({ length: 90 }, (_, index) => `odd thing ${'x'.repeat(index)}`)].join(
      '\r\n',
    );
    for (const bytes of [Buffer.from(`\ufeff${text}`, 'utf16le'), Buffer.from(text, 'latin1'), text]) {
      const { preview, attempt, play } = sending('character paste', bytes);

      expect([preview.buttons, attempt('@cy press Next page').buttons]).toEqual([
        ['Next page', 'Save', 'Show all'],
        expect.arrayContaining(['Previous page', 'Save']),
      ]);
      expect(play('@cy press Save').characters.Zoë.maxPp).toBe(12);
    }
  });

  test.each([
    ['character import', '{"abilities":', /not whole JSON/],
    ['character import', JSON.stringify({ ...BUILT, abilities: { STR: 9 } }), /abilities.DEX/],
    ['character import', '[]', /not the character builder’s/],
    ['character import', ' '.repeat(140_000), /over 128 KiB/],
    ['character paste', 'WIL 12, '.repeat(2500), /more than 15000 characters/],
    ['character paste', '%PDF-1.7 WIL 12', /not plain text/],
    ['character paste', JSON.stringify(BUILT), /character import/],
  ])('given to %s is refused with its cause (%#)', (command, bytes, reason) => {
    expect(sending(command, bytes).preview).toMatchObject({
      ok: false,
      private: true,
      buttons: [],
      text: expect.stringMatching(reason),
    });
  });
});
