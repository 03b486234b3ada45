import { describe, expect, test } from 'vitest';
import { alternityGame, idOf, importedGame, torgGame } from '#test/support/table.ts';

const OLD = 'Dr. Ada Okonkwo';
const MEANT = `I meant ${OLD}`;
const GAMES = { torg: torgGame, alternity: alternityGame };

describe.each(Object.keys(GAMES))('in %s', (system) => {
  const sheet = `/character ${system}`;
  const withDoctor = () => {
    const game = GAMES[system]();
    game.play(`@cy ${sheet} name:${OLD} strength:7 dexterity:11`);
    return game;
  };
  /** Each of these characters' Strength and Dexterity, as the GM is shown them. */
  const scoresOf = ({ play }, name = OLD) =>
    ['Strength|STR', 'Dexterity|DEX'].map((word) =>
      Number(new RegExp(`(?:${word}) (\\d+)`).exec(play(`/character show character:${name}`).text)[1]),
    );
  const namesIn = ({ play }) => Object.keys(play('/status').characters).filter((name) => name.includes('Okonkwo'));
  const currentOf = ({ play }, user = '@cy') => play(`${user} /character show`).reply.messages[0].card.title;

  describe(`${sheet} without a name`, () => {
    test('changes the current character, and no other', () => {
      const game = withDoctor();
      game.play(`@cy ${sheet} name:Zed strength:9`);
      expect(game.play(`@cy ${sheet} strength:13`).text).toMatch(/^Zed’s sheet is updated/);
      expect([scoresOf(game, 'Zed')[0], scoresOf(game)]).toEqual([13, [7, 11]]);
      game.play(`@cy /character use character:${OLD}`, `@cy ${sheet} strength:10`);
      expect([scoresOf(game, 'Zed')[0], scoresOf(game)]).toEqual([13, [10, 11]]);
    });

    test('asks for a name of someone who has no character, or has lost theirs to another', () => {
      const { play, refuse } = withDoctor();
      play(`/character transfer character:${OLD} user:@ana`);
      for (const user of ['@dee', '@cy']) expect(refuse(`${user} ${sheet} strength:13`)).toContain('name:');
    });

    test('or with one, cannot change another player’s sheet', () => {
      expect(withDoctor().refuse(`@ana ${sheet} name:${OLD} strength:13`)).toContain('Only their player or the GM');
    });

    test('keeps the GM’s NPC in private', () => {
      expect(GAMES[system]().play(`${sheet} strength:13`)).toMatchObject({
        private: true,
        text: expect.stringMatching(/^Guard’s sheet is updated/),
      });
    });

    test('stays with its character when an earlier entry is corrected', () => {
      const game = withDoctor();
      const { entry } = game.play('/award amount:1').reply;
      game.play(`@cy ${sheet} strength:13`, `@cy ${sheet} name:Zed strength:9`, `/fix entry:${entry} amount:2`);
      expect([scoresOf(game)[0], scoresOf(game, 'Zed')[0]]).toEqual([13, 9]);
    });
  });

  describe('“I meant” on a new sheet’s card', () => {
    const slip = () => {
      const game = withDoctor();
      const card = game.play(`@cy ${sheet} name:Okonkwo strength:12`);
      return { ...game, card, press: (user = '@cy') => game.send(user, { button: idOf(card, MEANT) }) };
    };

    test.each(['@cy', '@gm'])('pressed by %s takes the new sheet back and changes the old one', (user) => {
      const game = slip();
      expect(game.card.shown).toContain(MEANT);
      expect(game.press(user).text).toContain('The new sheet of Okonkwo is taken back.');
      expect([namesIn(game), scoresOf(game), currentOf(game)]).toEqual([[OLD], [12, 11], OLD]);
      expect(game.play(`/character show character:${OLD}`).text).toContain('Played by @cy');
    });

    test('makes the old character current, though another was', () => {
      const game = GAMES[system]();
      game.play(...['Abe', OLD, 'Zed', 'Okonkwo'].map((name) => `@cy ${sheet} name:${name}`), `@cy press ${MEANT}`);
      expect(currentOf(game)).toBe(OLD);
    });

    test('is not for another player, whose try does not use it up', () => {
      const game = slip();
      expect(game.refuse(`@ana press ${MEANT}`)).toContain('Only their player or the GM');
      expect(game.press().ok).toBe(true);
    });

    test.each([OLD, 'Okonkwo'])('is refused once %s has gone to another player', (name) => {
      const game = slip();
      game.play(`/character transfer character:${name} user:@ana`);
      expect([game.press().ok, namesIn(game), scoresOf(game)]).toEqual([false, [OLD, 'Okonkwo'], [7, 11]]);
    });

    test('does not let the old character’s new player remove the new one', () => {
      const game = slip();
      game.play(`/character transfer character:${OLD} user:@ana`);
      expect([game.press('@ana').ok, namesIn(game)]).toEqual([false, [OLD, 'Okonkwo']]);
    });

    test('is not offered for another player’s character, and a hidden NPC is not even named', () => {
      const { play } = withDoctor();
      play(`${sheet} name:Silent Vesper hidden:true`);
      expect(play(`@ana ${sheet} name:Okonkwo`).buttons).not.toContain(MEANT);
      expect(JSON.stringify(play(`@ana ${sheet} name:Vesper`).reply)).not.toContain('Silent');
    });

    test('does not name a hidden NPC on the posted card of a GM’s own character', () => {
      const { play, refuse } = GAMES[system]();
      play(`${sheet} name:Silent Vesper hidden:true`);
      refuse(`${sheet} name:Vesper npc:false`);
      const card = play('press Make a new one');
      expect([card.private, JSON.stringify(card.reply).includes('Silent')]).toEqual([false, false]);
    });

    test('works once', () => {
      const game = slip();
      game.press();
      game.play(`@cy ${sheet} strength:9`);
      expect([game.press().ok, game.press('@gm').ok, scoresOf(game)]).toEqual([false, false, [9, 11]]);
    });

    test.each(['@cy /skill name:Juggling value:9', '@cy /recover for:5m'])('is refused after %s', (line) => {
      const game = slip();
      game.play(line);
      expect([game.press().ok, namesIn(game), scoresOf(game)]).toEqual([false, [OLD, 'Okonkwo'], [7, 11]]);
    });

    test('still works after a roll that changed nothing on the new sheet', () => {
      const game = slip();
      game.play(`@cy /check skill:${system === 'torg' ? 'find' : 'Climb'}`);
      expect([game.press().ok, namesIn(game), game.play('@cy /recap').ok]).toEqual([true, [OLD], true]);
    });

    test('takes the new character out of a fight, on a card with no button twice', () => {
      const game = slip();
      game.play(`/fight start with:Guard ${system === 'torg' ? '' : 'dice:19,19,1,1,19'}`);
      const { text, shown } = game.press();
      expect(text).toMatch(/Waiting for.* Dr\. Ada Okonkwo\.$/m);
      expect(shown).toEqual([...new Set(shown)]);
    });

    test('is refused after the new sheet has been undone', () => {
      const game = slip();
      game.play('@cy /undo');
      expect([game.press().ok, namesIn(game), scoresOf(game), currentOf(game)]).toEqual([false, [OLD], [7, 11], OLD]);
    });

    test('is undone as one step, and redone', () => {
      const game = slip();
      const before = game.play('/status').characters;
      game.press();
      game.play('@cy /undo');
      expect([game.play('/status').characters, scoresOf(game)]).toEqual([before, [7, 11]]);
      game.play('@cy press Redo');
      expect([namesIn(game), scoresOf(game), currentOf(game)]).toEqual([[OLD], [12, 11], OLD]);
    });

    test('can be corrected, and the new sheet stays gone', () => {
      const game = slip();
      game.play(`/fix entry:${game.press().reply.entry} set:strength:10`);
      expect([namesIn(game), scoresOf(game), currentOf(game)]).toEqual([[OLD], [10, 11], OLD]);
    });

    test('still stands when the mistaken entry is corrected', () => {
      const game = slip();
      game.press();
      game.attempt(`/fix entry:${game.card.reply.entry} set:strength:10`);
      expect([namesIn(game), scoresOf(game)]).toEqual([[OLD], [12, 11]]);
    });

    test('survives an export, and can be undone after it', () => {
      const game = slip();
      const { entry } = game.press().reply;
      const copy = importedGame('table', game.play('/game export').reply.file.bytes);
      expect([namesIn(copy), scoresOf(copy), currentOf(copy)]).toEqual([[OLD], [12, 11], OLD]);
      copy.play(`/undo entry:${entry}`);
      expect([namesIn(copy), scoresOf(copy)]).toEqual([
        [OLD, 'Okonkwo'],
        [7, 11],
      ]);
    });

    test('leaves an NPC an NPC, and posts none of its numbers', () => {
      const game = GAMES[system]();
      game.play(`${sheet} name:${OLD} npc:true dexterity:11`, `${sheet} name:Okonkwo npc:true strength:12`);
      expect(game.play(`press ${MEANT}`).private).toBe(true);
      expect([namesIn(game), scoresOf(game), game.play('@ana /status').characters[OLD]]).toEqual([
        [OLD],
        [12, 11],
        undefined,
      ]);
    });
  });

  describe('“I meant” on a paste’s preview', () => {
    const previewed = () => {
      const game = withDoctor();
      game.play(`@cy ${sheet} name:Zed`);
      const preview = game.attempt('@cy /character paste name:Okonkwo text:Strength 12');
      return { ...game, preview, press: (label, user = '@cy') => game.send(user, { button: idOf(preview, label) }) };
    };

    test('previews the change to the old sheet, which Save then makes and /undo takes back', () => {
      const game = previewed();
      expect(game.press(MEANT)).toMatchObject({ ok: false, private: true, text: expect.stringContaining(OLD) });
      expect(scoresOf(game)).toEqual([7, 11]);
      game.play('@cy press Save');
      // As with any change to a sheet by its name, the current character stays.
      expect([namesIn(game), scoresOf(game), currentOf(game)]).toEqual([[OLD], [12, 11], 'Zed']);
      game.play('@cy /undo');
      expect([namesIn(game), scoresOf(game)]).toEqual([[OLD], [7, 11]]);
    });

    test('can be pressed twice, and still makes no new sheet', () => {
      const game = previewed();
      game.press(MEANT);
      game.press(MEANT);
      game.play('@cy press Save');
      expect([namesIn(game), scoresOf(game)]).toEqual([[OLD], [12, 11]]);
    });

    test('is not offered to another player, and gives them nothing to save', () => {
      const game = previewed();
      expect(game.attempt('@ana /character paste name:Okonkwo text:Strength 12').buttons).not.toContain(MEANT);
      expect(game.press(MEANT, '@ana')).toMatchObject({ ok: false, buttons: [] });
    });

    test('is not asked again once the new sheet is saved', () => {
      const game = previewed();
      expect(game.press('Save').buttons).not.toContain(MEANT);
      expect([namesIn(game), scoresOf(game), currentOf(game)]).toEqual([[OLD, 'Okonkwo'], [7, 11], 'Okonkwo']);
    });
  });
});
