/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { blankSheet } from '#rules/alternity/sheet';
import { withSpecies } from '#rules/alternity/upgrade';
import { BUILT } from '#test/support/built.ts';
import { emptyGame, paste, stored } from '#test/support/pasting.ts';
import { openGame, upload } from '#test/support/table.ts';

function pasted(text, ...lines) {
  const game = emptyGame('alternity');
  game.play(...lines);
  expect(paste(game, '@gm', text).text).not.toMatch(/Not understood/);
  return { ...game, json: Object.values(game.play('press Save').characters)[0] };
}

function imported(fields) {
  const game = emptyGame('alternity');
  game.send('@cy', upload('character import', JSON.stringify({ ...BUILT, ...fields })));
  return Object.values(game.play('@cy press Save').characters)[0];
}

test.each([
  ['human', 'true', 'fraal'],
  ['weren', 'true', 'fraal'],
  ['fraal', 'false', 'human'],
  ['weren', 'false', 'weren'],
])('a %s who is given fraal:%s is a %s', (before, fraal, species) => {
  const { characters } = emptyGame('alternity').play(
    '/character alternity name:Zee',
    `/character adjust species:${before}`,
    `/character alternity name:Zee fraal:${fraal}`,
  );
  expect(characters.Zee.species).toBe(species);
});

test('/character show lists the benefits in force, and in 1998 only those of both editions', () => {
  const { play } = pasted('Grr\nWeren Free Agent\nSTR 10\ndodge rank 8\ndeduce rank 3\nResolve-mental rank 4');
  const shown = () => play('/character show').text.match(/^Benefits: .*/m)[0];
  expect(shown()).toMatch(/Weren.*Free Agent.*dodge rank: \+2.*Resolve/);
  expect(shown()).not.toMatch(/deduce/);
  play('/game settings edition:1998');
  expect(shown()).toMatch(/Resolve/);
  expect(shown()).not.toMatch(/Weren|Free Agent|Dexterity/);
});

test('a stored sheet keeps its Fraal, and starts its count at its title', () => {
  const { species: _, advancement: __, ...old } = blankSheet(0);
  expect(withSpecies({ ...old, fraal: true, title: 'veteran' })).toMatchObject({ species: 'fraal', advancement: 100 });
  expect(withSpecies({ ...old, fraal: false })).toMatchObject({ species: 'human', advancement: 0 });
});

test('a t’sa has -2 against surprise', () => {
  const { play } = pasted('Kesh\nT’sa Tech Op\nSTR 10');
  const { events } = play('/fight start with:1 guard surprise:players');
  expect(events.find(({ kind }) => kind === 'surprise').step).toBe(1 - 2);
});

describe('a Fraal’s Contact', () => {
  const fraal = () => pasted('Zee\nFraal Mindwalker\nWIL 10\nContact rank 1');

  test('is named as free on the card, and pays upkeep as usual', () => {
    const { play } = fraal();
    expect(play('/activate power:Contact dice:5')).toMatchObject({
      text: expect.stringContaining('Fraal'),
      characters: { Zee: { pp: 15 } },
    });
    const paid = (game, pp) => pp - game.play('/maintain for:9 rounds').characters.Zee.pp;
    const human = pasted('Zee\nMindwalker\nWIL 10\nContact rank 1');
    human.play('/activate power:Contact dice:5');
    // A rookie pays 1 PP for 3 rounds.
    expect([paid({ play }, 15), paid(human, 9)]).toEqual([3, 3]);
  });

  test('is refused at 0 PP', () => {
    const { play, refuse } = fraal();
    play('/character adjust pp:0');
    refuse('/activate power:Contact dice:5');
  });

  test('costs only its failures in /odds', () =>
    expect(fraal().play('/odds power:Contact').events[0].expectedCost).toBeCloseTo((8 * 1 + 1 * 3) / 20));

  test('is free once a Last Resort has made it a success', () => {
    const { play } = fraal();
    play('/award amount:1 of:last-resort character:Zee', '/activate power:Contact dice:15');
    expect(play('press Last Resort').characters.Zee.pp).toBe(15);
  });
});

describe('a paste', () => {
  test.each([
    ["Level 2 T'sa Tech Op", 'tsa'],
    ['t’sa', 'tsa'],
    ['Species: Tsa', 'tsa'],
    ['Level 1 SESHEYAN Free Agent', 'sesheyan'],
    ['Mechalus', 'mechalus'],
    ['Fraal Mindwalker', 'fraal'],
    ['Tech Op', 'human'],
  ])('reads “%s” as a %s', (line, species) =>
    expect(pasted(`Kesh\n${line}\nDEX 12`).json).toMatchObject({ species, title: 'rookie', advancement: 0 }),
  );

  test('of a title starts the count there', () =>
    expect(pasted('Kesh\nveteran\nDEX 12').json).toMatchObject({ title: 'veteran', advancement: 100 }));

  test('of /character show gives the same species, picks and count', () => {
    const game = pasted('Rex\nHuman Combat Spec\nSTR 10\npistol rank 2\ndodge rank 4');
    game.play('/character adjust species-pick:dodge profession-pick:pistol', '/award amount:70 character:Rex');
    const copy = pasted(game.play('/character show').text);
    const { species, speciesPick, professionPick, title, advancement } = stored(game).Rex.sheet;
    expect(stored(copy).Rex.sheet).toMatchObject({ species, speciesPick, professionPick, title, advancement });
  });

  describe('of a printed weren', () => {
    const WEREN = `Grr
Level 3 Weren Combat Spec
STR 13 [+2]   INT 9 [0]
DEX 10 [0]    WIL 9 [0]
CON 12        PER 8
Attacks
Unarmed-brawl  14/7/3  d4+2w/d4+4w/d4+2m  LI/O
Defenses
Natural armor: d8+1 (LI), d6+1 (HI), d6 (En)
Skills
Unarmed [13]-brawl [14]`;

    test('rolls the hide once', () => {
      const [{ armour, stopped }] = pasted(WEREN).play('/damage amount:8s type:LI character:Grr dice:3').events;
      expect([armour.length, stopped]).toEqual([1, 4]);
    });

    test('keeps the printed hide and claws in a 1998 game', () =>
      expect(pasted(WEREN, '/game settings edition:1998').play('/character show').text).toMatch(
        /d4w\/d4\+2w\/d4m.*d8\+1\/d6\+1\/d6/s,
      ));

    test('adds Strength to the claws once, and keeps anyone’s tracks', () => {
      const { play } = pasted(WEREN);
      expect(play('/character show').text).toContain('12/12/6/6');
      play('/character alternity name:Foe npc:true');
      const { characters } = play('/attack target:Foe character:Grr dice:12 3');
      expect(characters.Foe.wounds).toBe(3 + 2);
    });
  });
});

describe('the builder’s file', () => {
  test.each([
    ['tsa', 'tsa', 'Stealth'],
    ["t'sa", 'tsa', 'Stealth'],
    ['weren', 'weren', 'Melee Weapons'],
    ['mechalus', 'mechalus', 'Computer Science'],
    ['sesheyan', 'sesheyan', 'Acrobatics'],
    ['fraal', 'fraal', 'Resolve'],
    [undefined, 'human', 'Stamina'],
  ])('with the species %s gives a %s, who has %s', (given, species, free) =>
    expect(imported({ species: given })).toMatchObject({ species, skills: { [free]: expect.any(Number) } }),
  );

  test.each([
    [49, undefined, 49, 'rookie'],
    [20, 130, 130, 'veteran'],
    [250, 60, 250, 'exemplar'],
  ])('with %i points earned and %s effective counts %i, which is %s', (earnedAP, effectiveAP, advancement, title) =>
    expect(imported({ earnedAP, computed: { effectiveAP } })).toMatchObject({ advancement, title }),
  );
});

test('a hide that was written on a weren’s sheet as armour is rolled once', () => {
  const { play } = openGame();
  const hit = play(
    '/game start system:alternity',
    '/character alternity name:Grun armour:d8+1/d6+1/d6',
    '/character adjust species:weren',
    '/damage amount:6w type:LI dice:2',
  );
  expect(hit.characters.Grun.wounds).toBe(3);
});
