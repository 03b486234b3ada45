import { sameWord } from '#text/names';
import { Refusal } from '#text/refusal';
import { roundsIn } from '#text/span';
import { nextRound } from './fight/rounds.ts';
import { memberOf, requireFight, requireWithinRound } from './fight/turns.ts';
import { NOBODY, type Scene } from './scene.ts';
import type { Character } from './state.ts';
import { destination, destinations, moveCharacter, moveScene, type Passage, presentCharacters } from './time.ts';

/** For the scene's actors alone. */
function passTimeFor(scene: Scene, passage: Passage & { sync?: boolean }): void {
  const fighter = scene.actors.find(({ id }) => memberOf(scene, id));
  if (fighter)
    throw new Refusal(
      `${fighter.name} is in the fight, which has one clock. Use /fight remove first, or leave them out.`,
    );
  if (passage.sync) sync(scene, scene.actors);
  else
    for (const [who, time] of destinations(scene.mechanics, scene.read('clock'), scene.actors, passage))
      moveCharacter(scene, who, time, passage);
}

export function passTime(scene: Scene, passage: Passage & { sync?: boolean }): void {
  if (scene.actor.id !== NOBODY) {
    passTimeFor(scene, passage);
    return;
  }
  if (!scene.read('fight')) {
    if (passage.sync) sync(scene, presentCharacters(scene.everyone()));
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
  const { apart = [] } = requireFight(scene);
  if (powers === 'end')
    for (const who of presentCharacters(scene.everyone()).filter(({ id }) => !apart.includes(id)))
      scene.apply(who, scene.mechanics.drop(who.sheet));
  nextRound(scene);
}

function sync(scene: Scene, characters: readonly Character[]): void {
  const time = scene.read('clock');
  const astray = characters.filter(({ sheet }) => sheet.time !== time);
  if (astray.length === 0) throw new Refusal('Every clock already agrees with the scene. /time ends the round.');
  for (const character of astray) scene.put({ ...character, actedAt: undefined, sheet: { ...character.sheet, time } });
}
