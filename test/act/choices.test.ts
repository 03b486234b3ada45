import { describe, expect, test } from 'vitest';
import { armedGame, idOf } from '#test/support/table.ts';

const PLACES = ['/act', '/recap', '/status'];
const undoIn = ({ buttons }) => buttons.find((label) => label.startsWith('Undo'));
const reactionsIn = ({ buttons }) =>
  buttons.filter((label) => /^(Buy off|Defend|Hero card|Possibility|Last Resort)/.test(label));
const shot = (more = '') => `/attack character:Guard 1 target:Mara dice:19 ${more}`;

describe('Undo is offered exactly when the player’s /undo would work', () => {
  const EDIT = '@ana /skill name:dodge value:11';

  test.each([
    ['after an edit', true, [EDIT]],
    ['after learning', true, ['/award amount:9', '@ana /learn name:dodge']],
    ['after someone else’s roll', true, [EDIT, '@ben /check skill:find']],
    ['after an undo, for the edit before it', true, [EDIT, '@ana /undo']],
    ['after a secret roll that changed nothing', true, [EDIT, '/attack target:Mara dice:2 secret:true']],
    ['after a roll', false, [EDIT, '@ana /check skill:find']],
    ['after a hit on the character', false, [EDIT, shot()]],
    ['after the GM’s award', false, [EDIT, '/award amount:1']],
    ['after a pass, which moves the fight on', false, ['/fight start with:Guards', '@ana /fight pass']],
  ])('%s: %s', (_, works, lines) => {
    const game = armedGame('torg');
    game.play(...lines);
    const label = undoIn(game.play('@ana /act'));
    expect([label !== undefined, game.attempt('@ana /undo').ok]).toEqual([works, works]);
  });

  test('and never for the entry of the character’s earlier player', () => {
    const { play, refuse } = armedGame('torg');
    play('/character transfer character:Mara user:@cy');
    expect(undoIn(play('@cy /act'))).toBeUndefined();
    expect(refuse('@cy /undo')).toMatch(/nothing of yours/);
  });

  test('until a hundred entries have followed', { tags: 'slow' }, () => {
    const { play } = armedGame('torg');
    play(EDIT, ...Array.from({ length: 99 }, () => '@ben /roll formula:d6'));
    expect(undoIn(play('@ana /act'))).toBe('Undo (Mara has dodge)');
    expect(undoIn(play('@ben /roll formula:d6', '@ana /act'))).toBeUndefined();
  });
});

describe('Undo', () => {
  test.each(['torg', 'alternity'])('in %s, says what it takes back, asks first, and restores the sheet', (system) => {
    const { play, attempt } = armedGame(system);
    const { characters } = play('/award amount:9');
    const [title] = play(`@ana /learn name:${system === 'torg' ? 'dodge' : 'Suggest'}`).text.split('\n');
    expect(undoIn(play('@ana /act'))).toBe(`Undo (${title})`);
    const asked = attempt(`@ana pick Undo (${title})`);
    expect(asked).toMatchObject({ ok: false, private: true, text: expect.stringContaining(title) });
    const after = play(`@ana press ${asked.buttons[0]}`).characters;
    expect(characters).toMatchObject(after);
  });

  test('on an old panel never takes back a newer entry than the one that it names', () => {
    const { play, send } = armedGame('torg');
    const old = play('@ana /skill name:dodge value:11', '@ana /act');
    play('@ana /skill name:charm value:11');
    expect(send('@ana', { button: idOf(old, 'Undo (Mara has dodge)') }).text).toMatch(/Later entries build on/);
  });

  test('does not tell a player the result of their own secret action', () => {
    const { play } = armedGame('torg');
    const { text } = play('@ana /resist against:30 passive:true secret:true');
    const label = undoIn(play('@ana /act'));
    expect(text).toContain(label.slice('Undo ('.length, -1));
  });
});

describe('a reaction is named by what it is about', () => {
  test.each([
    ['torg', ['/attack character:Guard 1 target:Mara dice:20 19'], ['Buy off', 'Defend']],
    ['alternity', ['/attack character:Guard 1 target:Ilse dice:1 1 4'], ['Last Resort']],
  ])('in %s, in /act, /recap and /status, and not by its entry', (system, lines, kinds) => {
    const { play } = armedGame(system);
    play(...lines);
    for (const place of PLACES) {
      const labels = reactionsIn(play(`@ana ${place}`));
      expect(labels, place).toEqual(expect.arrayContaining(kinds.map((kind) => `${kind} (Guard 1’s attack)`)));
      expect(labels.join(), place).not.toMatch(/entry|16/);
    }
  });

  test('a player’s own roll is “your”, unless they have two characters', () => {
    const { play } = armedGame('torg');
    expect(play('@ana /activate power:Probe dice:3', '@ana /act').buttons).toContain('Possibility (your Probe)');
    expect(play('@ana /character torg name:Twin', '@ana /act').buttons).toContain('Possibility (Mara’s Probe)');
  });

  test.each(['/act', '/recap'])('two alike are told apart in %s, oldest first', (place) => {
    const game = armedGame('torg');
    game.play(shot(), shot());
    const panel = game.play(`@ana ${place}`);
    expect(new Set(reactionsIn(panel)).size).toBe(reactionsIn(panel).length);
    expect(panel.buttons).toContain('Defend (Guard 1’s attack, no. 2)');
    const { text } = game.send('@ana', {
      button: idOf(panel, 'Defend (Guard 1’s attack, no. 1)'),
      values: { dice: '2' },
    });
    expect(text).toMatch(/replaces 16/);
  });

  test('a player is offered none of another player’s reactions', () => {
    const { play } = armedGame('torg');
    play(shot());
    expect(reactionsIn(play('@ben /act'))).toEqual([]);
    expect(reactionsIn(play('@ben /recap'))).toEqual([]);
  });

  test.each([
    ['torg', 'a hidden NPC', 'hidden:true', 'target:Mara dice:20 19'],
    ['torg', 'a secret roll', 'npc:true', 'target:Mara dice:20 19 secret:true'],
    ['alternity', 'a hidden NPC', 'hidden:true', 'target:Ilse dice:1 1 4'],
    ['alternity', 'a secret roll', 'npc:true', 'target:Ilse dice:1 1 4 secret:true'],
  ])('in %s, and tells a player nothing of %s', (system, _, kind, attack) => {
    const { play } = armedGame(system);
    const [skill, weapon] = system === 'torg' ? ['fire combat', 'Pistol'] : ['Pistol', '9mm charge pistol'];
    play(`/character ${system} name:Lurker ${kind}`, `/skill name:${skill} value:12`, `/weapon name:${weapon}`);
    play(`/attack ${attack}`);
    for (const place of PLACES) {
      const labels = reactionsIn(play(`@ana ${place}`));
      expect(labels.length, place).toBeGreaterThan(0);
      expect(labels.join(), place).not.toMatch(attack.includes('secret') ? /Lurker|attack|pistol/i : /Lurker/);
    }
  });

  test('a hit that can only be bought off is as discreet as one that fells', () => {
    const { play } = armedGame('torg');
    play('/character torg name:Lurker hidden:true', '/attack target:Mara dice:19');
    const { text, buttons } = play('@ana /act');
    expect(buttons).toContain('Defend (the attack on Mara)');
    expect(text + buttons).not.toContain('Lurker');
  });
});

describe('after /forget-me, no label has the name of the user’s character', () => {
  const forget = ({ attempt, play }) => {
    attempt('@ben /forget-me');
    play('@ben press Forget me');
  };

  test.each([
    ['who attacked', ['@ben /attack target:Mara dice:20 19']],
    ['who was attacked', ['@ana /attack target:Teo dice:2']],
    [
      'who was one target of a hidden foe',
      ['/character torg name:Lurker hidden:true', '/attack target:Mara, Teo dice:19'],
    ],
  ])('%s', (_, lines) => {
    const game = armedGame('torg');
    game.play(...lines);
    const seen = () => PLACES.map((place) => game.play(`@ana ${place}`)).map(({ text, buttons }) => text + buttons);
    expect(seen().join()).toContain('Teo');
    forget(game);
    expect(seen().join()).not.toContain('Teo');
  });

  test('and the reaction is still offered', () => {
    const game = armedGame('torg');
    game.play('/character torg name:Lurker hidden:true', '/attack target:Mara, Teo dice:19');
    expect(reactionsIn(game.play('@ana /act')).join()).toContain('Teo');
    forget(game);
    expect(reactionsIn(game.play('@ana /act')).join()).toContain('Someone');
  });
});

test.each(['torg', 'alternity'])('in %s, Rules opens the topics in private, as often as it is picked', (system) => {
  const { play, send } = armedGame(system);
  const button = idOf(play('@ana /act'), 'Rules');
  const { text, buttons } = play('@ana /rules');
  for (const _ of [1, 2]) expect(send('@ana', { button })).toMatchObject({ ok: true, private: true, text, buttons });
  expect(play(`@ana pick ${buttons[0]}`).text).toBe(play(`@ana /rules topic:${buttons[0]}`).text);
});
