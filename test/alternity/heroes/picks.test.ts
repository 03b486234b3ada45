import { describe, expect, test } from 'vitest';
import { STANDARD_SKILLS } from '#rules/alternity/skills';
import { suggest } from '#table/pipeline/queries';
import { readAddress } from '#terminal/line';
import { emptyGame, paste, stored } from '#test/support/pasting.ts';
import { idOf } from '#test/support/table.ts';

const [PISTOL, RIFLE] = ['Modern Ranged Weapons-pistol', 'Modern Ranged Weapons-rifle'];

function rex(profession = 'combat-spec', ...lines) {
  const game = emptyGame('alternity');
  game.play(`@ana /character alternity name:Rex profession:${profession}`, ...lines.map((line) => `@ana ${line}`));
  return game;
}

function picks(game) {
  const { speciesPick, professionPick } = stored(game).Rex.sheet;
  return [speciesPick, professionPick];
}

const stepOf = ({ play }, skill) => play(`@ana /check skill:${skill}`).events[0].step;
const menuOf = ({ reply }) =>
  reply.messages.flatMap(({ buttons }) => buttons.flatMap((one) => (one.menu ? one.label : [])));

describe('a pick', () => {
  test.each([
    ['none', 'species-pick:PISTOL', PISTOL],
    ['none', 'species-pick:mind blast', 'Mind Blast'],
    ['none', 'species-pick:mental resolve', 'Resolve-mental'],
    ['none', 'species:fraal species-pick:contact', 'Contact'],
    ['combat-spec', 'profession-pick:shotgun', RIFLE],
    ['combat-spec', 'profession-pick:Brawl', 'Unarmed Attack-brawl'],
    ['combat-spec', 'profession-pick:bow', 'Primitive Ranged Weapons-bow'],
    ['combat-spec', 'profession-pick:direct fire', 'Heavy Weapons-direct fire'],
    ['combat-spec', 'profession-pick:blade', 'Melee Weapons-blade'],
    ['free-agent', 'profession-pick:dex', 'Dexterity'],
    ['tech-op', 'profession-pick:life science', 'Life Science'],
  ])('for profession:%s is accepted as %s', (profession, options, name) =>
    expect(picks(rex(profession, `/character adjust ${options}`)).filter(Boolean)).toEqual([name]),
  );

  test.each([
    ['none', ['species-pick:Strength', 'species-pick:nonsense', 'profession-pick:pistol']],
    ['none', ['species-pick:Athletics', 'species-pick:Telepathy']],
    ['none', ['species:fraal species-pick:pistol', 'species:weren species-pick:brawl', 'species:klingon']],
    ['mindwalker', ['profession-pick:Contact']],
    ['combat-spec', ['profession-pick:throw', 'profession-pick:Melee Weapons', 'profession-pick:Contact']],
    ['combat-spec', ['profession-pick:System Operation-weapons', 'species-pick:pistol profession-pick:climb']],
    ['free-agent', ['profession-pick:Constitution', 'profession-pick:Personality', 'profession-pick:dodge']],
    ['tech-op', ['profession-pick:repair', 'profession-pick:System Operation', 'profession-pick:Science']],
  ])('for profession:%s is refused as any of %j', (profession, all) => {
    const { refuse } = rex(profession);
    for (const options of all) refuse(`@ana /character adjust ${options}`);
  });

  test('of a broad skill is refused, and not taken for the one specialty of it that has a rank', () => {
    const { refuse } = rex('combat-spec', '/skill name:blade rank:1');
    refuse('@ana /character adjust profession-pick:Melee Weapons');
  });

  test('counts from the first rank, and no longer after none', () => {
    const game = rex(
      'combat-spec',
      '/skill name:rifle rank:1',
      '/character adjust species-pick:pistol profession-pick:pistol',
    );
    expect(stepOf(game, 'pistol')).toBe(1);
    game.play('@ana /skill name:pistol rank:1');
    expect(game.play('@ana /check skill:pistol').text).toMatch(/−1 Human.*−1 Combat Spec/);
    game.play('@ana /character adjust species-pick:None');
    expect([picks(game), stepOf(game, 'pistol')]).toEqual([[undefined, PISTOL], -1]);
  });

  test('of a power does nothing through the broad skill', () => {
    const { play } = rex('mindwalker', '/power alternity name:Telepathy', '/character adjust species-pick:Contact');
    expect(play('@ana /activate power:Contact').events[0].step).toBe(1);
  });

  test.each([
    ['/character adjust species:fraal', [undefined, RIFLE]],
    ['/character alternity name:Rex fraal:true', [undefined, RIFLE]],
    ['/character alternity name:Rex profession:free-agent', [PISTOL, undefined]],
    ['/character adjust species:human', [PISTOL, RIFLE]],
    ['/character alternity name:Rex profession:combat-spec fraal:false will:12', [PISTOL, RIFLE]],
  ])('after %s leaves %j', (line, left) =>
    expect(picks(rex('combat-spec', '/character adjust species-pick:pistol profession-pick:rifle', line))).toEqual(
      left,
    ),
  );

  test('is kept in a 1998 game, where it does nothing', () => {
    const game = rex('combat-spec', '/skill name:pistol rank:1');
    game.play('/game settings edition:1998', '@ana /character adjust species-pick:pistol profession-pick:pistol');
    expect(stepOf(game, 'pistol')).toBe(0);
    game.play('/game settings edition:aaa');
    expect(stepOf(game, 'pistol')).toBe(-2);
  });

  test('is suggested from what fits', () => {
    const offered = ({ table }, option) =>
      suggest(table, readAddress('@ana').origin, { command: 'character adjust', options: {} }, option)
        .map(({ value }) => value)
        .filter((value) => value !== 'none')
        .sort();
    const game = rex('combat-spec', '/skill name:pistol rank:1', '/skill name:climb rank:1');
    expect(offered(game, 'species-pick')).toEqual(['Athletics-climb', PISTOL]);
    expect(offered(game, 'profession-pick')).toEqual([PISTOL]);
    expect(offered(rex('free-agent'), 'profession-pick')).toEqual(['Dexterity', 'Intelligence', 'Strength', 'Will']);
    expect(offered(rex('tech-op'), 'profession-pick')).toEqual(
      ['Computer', 'Life', 'Medical', 'Physical', 'Technical'].map((name) => `${name} Science`),
    );
  });
});

describe('the menu of picks', () => {
  const HUMAN = ['Athletics-climb (Human)', `${PISTOL} (Human)`];
  const SPEC = `${PISTOL} (Combat Spec)`;

  function pasted(...lines) {
    const game = emptyGame('alternity');
    game.play(...lines, '@ben /character alternity name:Bo');
    paste(game, '@ana', 'Rex\nHuman Combat Spec\nSTR 10 DEX 10\nclimb rank 2\npistol rank 1');
    return [game, game.play('@ana press Save')];
  }

  test('follows a paste, and each choice takes its menu off /character show', () => {
    const [game, saved] = pasted();
    const shown = () => menuOf(game.play('@ana /character show')).sort();
    expect(menuOf(saved).sort()).toEqual([
      HUMAN[0],
      SPEC,
      HUMAN[1],
      'Type a name… (Combat Spec)',
      'Type a name… (Human)',
    ]);
    expect(shown()).toEqual(menuOf(saved).sort());
    expect(game.send('@ana', { button: idOf(saved, SPEC) }).ok).toBe(true);
    expect(shown()).toEqual([...HUMAN, 'Type a name… (Human)']);
    game.play(`@ana press ${HUMAN[0]}`);
    expect([picks(game), shown()]).toEqual([['Athletics-climb', PISTOL], []]);
  });

  test('is offered to a hero who has no ranks yet', () => {
    const menu = menuOf(emptyGame('alternity').play('@ana /character alternity name:Hu profession:combat-spec'));
    expect(menu).toEqual(expect.arrayContaining(['Type a name… (Human)', SPEC]));
  });

  test('refuses another player', () => {
    const [game, saved] = pasted();
    const before = stored(game);
    expect(game.send('@ben', { button: idOf(saved, HUMAN[0]) })).toMatchObject({ ok: false, private: true });
    expect(stored(game)).toEqual(before);
  });

  test('is not offered in a 1998 game', () => {
    const [game, saved] = pasted('/game settings edition:1998');
    expect([menuOf(saved), menuOf(game.play('@ana /character show'))]).toEqual([[], []]);
  });

  test('shows 25 of more choices, and the last takes any other', () => {
    const game = emptyGame('alternity');
    const names = STANDARD_SKILLS.flatMap(({ name, broad }) => (name === broad ? [] : name)).slice(0, 30);
    paste(game, '@ana', ['Rex', 'Human Combat Spec', 'STR 10', ...names.map((name) => `${name} rank 1`)].join('\n'));
    const human = menuOf(game.play('@ana press Save')).filter((label) => label.endsWith('(Human)'));
    expect(human).toHaveLength(25);
    game.play(`@ana press ${human.at(-1)} species-pick:${names.at(-1)}`);
    expect(picks(game)[0]).toBe(names.at(-1));
  });
});
