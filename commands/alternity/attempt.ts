import type { z } from 'zod';
import type { Attempt } from '../../src/rules/alternity/activate.ts';
import { broadSkill, DISCIPLINE_NAMES, type Power } from '../../src/rules/alternity/disciplines.ts';
import { type Sheet, skillsOf } from '../../src/rules/alternity/sheet.ts';
import { PHASES } from '../../src/rules/alternity/time.ts';
import { named } from '../../src/rules/names.ts';
import { targetOf } from '../../src/table/characters.ts';
import type { Options } from '../../src/table/input/call.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import type { Character } from '../../src/table/state.ts';
import { choice, flag, whole } from '../common/options.ts';
import { catalogueOf } from '../common/powers.ts';
import { actorIn, forActivation } from '../common/suggestions.ts';
import { power, target } from '../common/verbs.ts';
import type { Alternity, AlternityTurn } from './types.ts';

export const steps = whole('Situation steps: positive is harder', -20, 20);

export const circumstances = {
  steps,
  phase: choice('The phase of the check (default ordinary)', PHASES),
  willing: flag('The target does not resist'),
  sight: choice('For visual range: the Awareness check that an unclear view needs', [
    'perception',
    'intuition',
    'none',
  ]),
};

/** What `/activate` and `/odds` both take. */
export const attemptOptions = { power, target, ...circumstances };

/** Every discipline and power in the game, as a character without a rank in it would have it. */
export function everySkill(turn: AlternityTurn): Power[] {
  return [...DISCIPLINE_NAMES.map(broadSkill), ...catalogueOf(turn).map((listed) => ({ ...listed, rank: 0 }))];
}

/** The sheet's skills, then the specialties that its broad skills allow untrained. */
function usable(turn: AlternityTurn, sheet: Sheet): Power[] {
  const own = skillsOf(sheet);
  return [
    ...own,
    ...everySkill(turn).filter(
      ({ name, discipline, trained }) => !trained && sheet.disciplines.includes(discipline) && !named(own, name),
    ),
  ];
}

export const attemptSuggestions = {
  ...forActivation,
  power: (turn: AlternityTurn, options: Options) => usable(turn, actorIn(turn, options).sheet),
};

export function readAttempt(
  turn: AlternityTurn,
  who: Character<Alternity>,
  options: z.output<z.ZodObject<typeof attemptOptions>>,
): { attempt: Attempt; target?: Character<Alternity> } {
  const search = { what: 'power', otherwise: everySkill(turn), advice: 'Add it with /power alternity.' };
  const skill = lookUp(skillsOf(who.sheet), options.power, search);
  const other = targetOf(turn, who, options.target);
  const { steps, phase, sight, willing } = options;
  return {
    attempt: { power: skill, target: other && { id: other.id, sheet: other.sheet, willing }, steps, phase, sight },
    target: other,
  };
}
