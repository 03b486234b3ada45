import { describe, expect, test } from 'vitest';
import { alternityGame, idOf, torgGame } from '#test/support/table.ts';

const LABEL = 'Take back only the award';

const GAMES = {
  torg: { open: torgGame, purchase: '/learn name:find', amount: 5, empty: 'possibilities:0' },
  alternity: { open: alternityGame, purchase: '/learn name:Climb', amount: 9, empty: 'skill-points:0' },
};

describe.each(Object.keys(GAMES))('in %s, an award that was given twice', (system) => {
  const { open, purchase, amount, empty } = GAMES[system];
  const award = `/award amount:${amount}`;
  const broke = () => {
    const game = open();
    game.play(`@ana /character ${system} ${empty}`);
    return game;
  };
  /** Ana can afford her purchase without the mistake only if she has had the `first` award. */
  const doubled = (first = award) => {
    const game = broke();
    game.play(first);
    const card = game.play(award);
    return { ...game, card, entry: card.reply.entry, bought: game.play(`@ana ${purchase}`) };
  };
  const WAYS = {
    '/fix amount:0': ({ attempt, entry }) => attempt(`/fix entry:${entry} amount:0`),
    'the button under More': ({ send, play }) => send('@gm', { button: idOf(play('press More'), LABEL) }),
    'the button on /undo’s question': ({ attempt, send, entry }) =>
      send('@gm', { button: idOf(attempt(`/undo entry:${entry}`), LABEL) }),
  };

  describe.each(Object.keys(WAYS))('with %s', (way) => {
    test('is taken back, and a purchase that could be afforded stands', () => {
      const game = doubled();
      const once = broke();
      once.play(award, `@ana ${purchase}`);
      const result = WAYS[way](game);
      expect(result).toMatchObject({ ok: true, private: false, text: expect.stringMatching(/An award .* taken back/) });
      expect(result.characters).toEqual(once.play('/status').characters);
    });

    test('stays until the GM agrees to drop a purchase that could not be afforded', () => {
      const game = doubled(`${award} character:${system === 'torg' ? 'Teo' : 'Kell'}`);
      const before = game.play('/status').characters;
      const asked = WAYS[way](game);
      expect(asked).toMatchObject({ ok: false, text: expect.stringContaining('would be dropped'), characters: before });
      expect(game.attempt('@ana press Go ahead').ok).toBe(false);
      const without = broke().play(`${award} character:${system === 'torg' ? 'Teo' : 'Kell'}`);
      expect(game.play('press Go ahead').characters).toEqual(without.characters);
    });
  });

  test('has the button under its card’s More, for the GM alone', () => {
    const { play, refuse } = open();
    expect(play(award).shown).toEqual(['Undo', 'More']);
    expect([play('@ana press More').buttons, play('press More').buttons].map((all) => all.includes(LABEL))).toEqual([
      false,
      true,
    ]);
    expect(refuse(`@ana press ${LABEL}`)).toContain('Only a GM');
  });

  test('is not a player’s to take back', () => {
    const { refuse, attempt, entry } = doubled();
    expect(refuse(`@ana /fix entry:${entry} amount:0`)).toContain('Only a GM');
    expect(attempt(`@ana /undo entry:${entry}`)).toMatchObject({ ok: false, buttons: [] });
  });

  test('is taken back only once, and comes back with /undo', () => {
    const { play, send, card } = doubled();
    const before = play('/status').characters;
    const press = () => send('@gm', { button: idOf(card, LABEL) });
    const { characters } = press();
    expect(press().characters).toEqual(characters);
    expect(play('/undo').characters).toEqual(before);
  });

  test('cannot be typed as an award of 0', () => {
    expect(open().refuse('/award amount:0')).toContain('/fix amount:0');
  });
});
