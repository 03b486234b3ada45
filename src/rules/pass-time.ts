import { sameWord } from '../text/names.ts';
import { Refusal } from '../text/refusal.ts';
import { roundsIn } from '../text/span.ts';
import { nextRound } from './fight/rounds.ts';
import { requireWithinRound } from './fight/turns.ts';
import type { Scene } from './scene.ts';
import type { Passage } from './time.ts';
import { destination, moveScene, presentCharacters } from './time.ts';

export function passTime(scene: Scene, passage: Passage & { sync?: boolean }): void {
  if (!scene.read('fight')) {
    if (passage.sync) sync(scene);
    else
      moveScene(
        scene,
        destination(scene.mechanics, scene.read('clock'), presentCharacters(scene.everyone()), passage),
        passage,
      );
    return;
  }
  const { for: span, rest, powers } = passage;
  const long = rest || passage.sync || (span && sameWord(span, 'catch-up'));
  requireWithinRound(scene, long ? Infinity : roundsIn(span, scene.mechanics.roundSeconds));
  if (powers === 'end')
    for (const who of presentCharacters(scene.everyone())) scene.apply(who, scene.mechanics.drop(who.sheet));
  nextRound(scene);
}

function sync(scene: Scene): void {
  const time = scene.read('clock');
  const astray = presentCharacters(scene.everyone()).filter(({ sheet }) => sheet.time !== time);
  if (astray.length === 0) throw new Refusal('Every clock already agrees with the scene. /time ends the round.');
  for (const character of astray) scene.put({ ...character, actedAt: undefined, sheet: { ...character.sheet, time } });
}
