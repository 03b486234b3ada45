import { expect, test } from 'vitest';
import { bears, squad, taunt } from './squad.ts';

const afterSecretTaunt = (face) => squad('aaa', `@ana ${taunt('Rex', 'Thug 1')} secret:true dice:${face}`);
const SECOND = `@ben ${taunt('Kell', 'Thug 1')}`;

test('another player cannot learn whether a secret taunt worked by trying one', () => {
  const [worked, failed] = [12, 19].map(afterSecretTaunt);
  expect(worked.refuse(SECOND)).toMatch(/Add secret:true/);
  expect(failed.refuse(SECOND)).toBe(worked.refuse(SECOND));
  expect(worked.play(`${SECOND} secret:true dice:1`).text).toBe(failed.play(`${SECOND} secret:true dice:1`).text);
});

test.each([
  [12, '+1', true],
  [19, '+3', false],
])('after a secret taunt of %i, an Amazing one leaves the target at %s', (face, steps, isInVain) => {
  const game = afterSecretTaunt(face);
  const { entry } = game.play(`${SECOND} secret:true dice:1`).reply;
  expect(game.play('/character show character:Thug 1').text).toContain(`Taunted ${steps}`);
  expect(game.play(`/log entry:${entry}`).text.includes('this one does nothing')).toBe(isInVain);
});

test('the scene’s end lets a taunt be open again', () => {
  const game = afterSecretTaunt(19);
  game.play('/time for:10m', `${SECOND} dice:1`);
  bears('Thug 1', 'Taunted')(game);
});
