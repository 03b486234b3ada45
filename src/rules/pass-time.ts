import { Refusal, roundsIn, sameWord } from '#text';
import { nextRound } from './fight/rounds.ts';
import { memberOf, requireFight, requireWithinRound } from './fight/turns.ts';
import { NOBODY, type Scene } from './scene.ts';
import type { Character } from './state.ts';
import { destination, destinations, moveCharacter, moveScene, type Passage, presentCharacters } from './time.ts';

function passTimeForActors(scene: Scene, passage: Passage): void {
  const fighter = scene.actors.find(({ id }) => memberOf(scene, id));
  const advice = 'Use /fight remove first, or leave them out.';
  if (fighter) throw new Refusal(`${fighter.name} is in the fight, which has one clock. ${advice}`);
  if (passage.sync) sync(scene, scene.actors);
  else
    for (const [who, time] of destinations(scene.mechanics, scene.read('clock'), scene.actors, passage))
      moveCharacter(scene, who, time, passage);
}

export function passTime(scene: Scene, passage: Passage): void {
  if (scene.actor.id !== NOBODY) passTimeForActors(scene, passage);
  else if (scene.read('fight')) passRoundOfFight(scene, passage);
  else if (passage.sync) sync(scene, presentCharacters(scene.everyone()));
  else {
    const clock = destination(scene.mechanics, scene.read('clock'), presentCharacters(scene.everyone()), passage);
    moveScene(scene, clock, passage);
  }
}

function passRoundOfFight(scene: Scene, passage: Passage): void {
  const { for: span, rest, powers } = passage;
  const isLong = rest || passage.sync || (span && sameWord(span, 'catch-up'));
  requireWithinRound(scene, isLong ? Infinity : roundsIn(span, scene.mechanics.roundSeconds));
  const { apart = [] } = requireFight(scene);
  if (powers === 'end')
    for (const who of presentCharacters(scene.everyone()).filter(({ id }) => !apart.includes(id)))
      scene.apply(who, scene.mechanics.drop(who.sheet));
  nextRound(scene);
}

function sync(scene: Scene, characters: readonly Character[]): void {
  const time = scene.read('clock');
  const outOfStep = characters.filter(({ sheet }) => sheet.time !== time);
  if (outOfStep.length === 0) throw new Refusal('Every clock already agrees with the scene. /time ends the round.');
  for (const who of outOfStep) scene.put({ ...who, actedAt: undefined, sheet: { ...who.sheet, time } });
}
