import { plainCheck } from '../../src/rules/alternity/check.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude } from '../common/deed.ts';
import { rollOptions } from '../common/options.ts';
import { checkName, roller } from '../common/performer.ts';
import { forActor } from '../common/suggestions.ts';
import { score, VERBS } from '../common/verbs.ts';
import { steps } from './attempt.ts';
import { headlineOf } from './narration.ts';
import type { AlternityTurn } from './types.ts';

export const checkCommand = gameCommand({
  ...VERBS.check,
  examples: ['/check score:12 steps:1'],
  options: { score, steps, ...rollOptions },
  suggest: forActor,
  run(turn: AlternityTurn, options) {
    const who = roller(turn, options.character);
    const result = plainCheck(who.sheet, options.score, options.steps, turn.dice(who, options.secret));
    return conclude(turn, options, {
      by: { character: who, ...result },
      headline: (events) => headlineOf(events, 'plain', checkName(who)),
      aside: true,
    });
  },
});
