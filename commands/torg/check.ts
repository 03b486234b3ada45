import { plainCheck } from '../../src/rules/torg/check.ts';
import { checkOf } from '../../src/rules/torg/defend.ts';
import type { Event } from '../../src/rules/torg/events.ts';
import { HIGHEST_VALUE } from '../../src/rules/torg/power.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude, type Headline } from '../common/deed.ts';
import { flag, rollOptions, whole } from '../common/options.ts';
import { checkName, roller } from '../common/performer.ts';
import { forActor } from '../common/suggestions.ts';
import { score, VERBS } from '../common/verbs.ts';
import { type TorgTurn, worldOf } from './types.ts';

export const difficulty = whole('The DN to reach', 0, HIGHEST_VALUE);

function headline(check: string, events: readonly Event[]): Headline {
  const { success, level, total } = checkOf(events, 'plain') ?? {};
  if (success === undefined) return { title: `A total of ${total}: ${check}`, tone: 'info' };
  return success
    ? { title: `${level} success: ${check}`, tone: 'success' }
    : { title: `Failure: ${check}`, tone: 'failure' };
}

export const checkCommand = gameCommand({
  ...VERBS.check,
  examples: ['/check score:12 difficulty:10'],
  options: { score, difficulty, unskilled: flag('Unskilled, so a 20 does not roll again'), ...rollOptions },
  suggest: forActor,
  run(turn: TorgTurn, options) {
    const who = roller(turn, options.character);
    const result = plainCheck(who.sheet, options, worldOf(turn, who, options.secret));
    return conclude(turn, options, {
      by: { character: who, ...result },
      headline: (events) => headline(checkName(who), events),
      aside: true,
    });
  },
});
