import { describe, expect, test } from 'vitest';
import { CATALOGUE_LIMIT } from '#rules/state';
import { shareNumbers } from '#rules/torg/psionics/catalogue';
import { player, resolve } from '#test/support/scene.ts';
import { torgGame } from '#test/support/table.ts';
import { power } from '#test/support/torg-rules.ts';

describe('the numbers that a GM enters for a player’s power', () => {
  function catalogueAfter(written, name, options = '') {
    const { play, refuse } = torgGame();
    play(`@ana /power torg name:${name} ${written}`);
    refuse(`/activate character:Mara power:${name} ${options}`);
    play('press Enter numbers difficulty:7 strain:3');
    return play('@ben /power list catalogue:true').text;
  }

  test('add the table’s own power to the catalogue', () => {
    expect(catalogueAfter('', 'Soul Hook')).toMatch(/Soul Hook.*DN 7/);
  });

  test('stay out of the catalogue if the roll is secret', () => {
    expect(catalogueAfter('', 'Soul Hook', 'secret:true')).not.toMatch(/Soul Hook/);
  });

  test('do not replace a published power that only shares its name', () => {
    expect(catalogueAfter('group:Telepathy', 'Psychic Wind')).not.toMatch(/Psychic Wind.*DN 7/);
  });

  test.each([CATALOGUE_LIMIT - 1, CATALOGUE_LIMIT])('leave a catalogue of %i powers at its limit', (length) => {
    const catalogue = Array.from({ length }, (_, index) => power(`Power ${index}`, 5, 5));
    const share = (scene) => shareNumbers(scene, { name: 'Soul Hook', groups: [] }, { difficulty: 7 });
    const { state } = resolve({ catalogue, characters: [player(1, 'Mara')] }, share);
    expect(state.catalogue).toHaveLength(CATALOGUE_LIMIT);
  });
});

describe('a power with no numbers', () => {
  const holding = () => {
    const game = torgGame();
    game.play('@ana /power torg name:Hook difficulty:1', '@ana /activate power:Hook hold:true dice:11');
    return game;
  };

  test('needs only its DN to be held', () => {
    const { play, refuse } = torgGame();
    play('@ana /power torg name:Hook');
    expect(refuse('@ana /activate power:Hook hold:true')).toMatch(/Hook cannot be rolled without its DN\./);
  });

  test('needs its strain to be put in use', () => {
    expect(holding().refuse('@ana /maintain action:use')).toMatch(/Hook cannot be rolled without its strain\./);
  });

  test('is passed over when an effect value is given for no named power', () => {
    const { play } = holding();
    play('@ana /power torg name:Lift difficulty:1 strain:effect', '@ana /activate power:Lift effect:5 dice:11');
    expect(play('@ana /maintain effect:8').events).toMatchObject([{ type: 'strain', rating: 8 + 2 }]);
  });
});
