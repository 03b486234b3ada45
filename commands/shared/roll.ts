import type { Rolled } from '../../src/rules/events.ts';
import { NOBODY } from '../../src/rules/scene.ts';
import { actor, meant } from '../../src/table/characters.ts';
import { byNobody } from '../lib/acting.ts';
import { rollOptions, text } from '../lib/options.ts';
import { numeral } from '../lib/phrases.ts';
import { forActor, spans } from '../lib/suggestions.ts';
import { verbCommand } from '../lib/verb-command.ts';
import { rollFormula } from './formula.ts';

function isRolled(event: { type: string }): event is Rolled {
  return event.type === 'roll';
}

export const roll = verbCommand({
  name: 'roll',
  description: 'Roll any dice, on the game’s checkable dice',
  examples: ['/roll formula:2d6+3', '/roll formula:4d6kh3 note:Strength'],
  options: { formula: text('Such as 2d6+3, 4d6kh3 or d20!', 100).unwrap(), ...rollOptions },
  suggest: { ...forActor, formula: spans('formula', 'd20', 'd100', '2d6', '4d6kh3') },
  aim(caller) {
    const { characterId, options } = caller.call;
    const who = characterId === NOBODY ? undefined : meant(caller);
    // A GM's current character is only whichever they last made, and an NPC's roll would be private.
    const unasked =
      caller.isGm && who?.owner !== caller.userId && characterId === undefined && options.character === undefined;
    return who && !unasked ? { actorId: actor(caller).id } : byNobody();
  },
  resolve: (scene, { choices }) =>
    scene.apply(scene.actor, {
      sheet: scene.actor.sheet,
      events: [rollFormula(choices.formula, scene.dice(scene.actor))],
    }),
  headline({ own: { character, events } }) {
    const { total = 0, formula } = events.find(isRolled) ?? {};
    return {
      title: `${numeral(total)}: ${character.id === NOBODY ? 'a roll of' : `${character.name} rolls`} ${formula}`,
      tone: 'info',
    };
  },
  repeatable: () => true,
  again: (_, { options }) => options,
  noNextSteps: true,
});
