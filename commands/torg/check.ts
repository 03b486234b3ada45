import { plainCheck } from '../../src/rules/torg/check.ts';
import { checkOf } from '../../src/rules/torg/defend.ts';
import type { Event } from '../../src/rules/torg/events.ts';
import { HIGHEST_VALUE } from '../../src/rules/torg/power.ts';
import { actor, meant } from '../../src/table/cast.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude, type Headline } from '../kit/deed.ts';
import { flag, rollOptions, whole } from '../kit/options.ts';
import { bystander } from '../kit/performer.ts';
import { forActor } from '../kit/suggestions.ts';
import { score, VERBS } from '../kit/verbs.ts';
import { type TorgTurn, worldOf } from './types.ts';

export const difficulty = whole('The DN to reach', 0, HIGHEST_VALUE);

function headline(name: string, events: readonly Event[]): Headline {
  const { success, level, total } = checkOf(events, 'plain') ?? {};
  if (success === undefined) return { title: `${name} rolls a total of ${total}`, tone: 'info' };
  return success
    ? { title: `${level} success: ${name}’s check`, tone: 'success' }
    : { title: `Failure: ${name}’s check`, tone: 'failure' };
}

export const checkCommand = gameCommand({
  ...VERBS.check,
  examples: ['/check score:12 difficulty:10'],
  options: { score, difficulty, unskilled: flag('Unskilled, so a 20 does not roll again'), ...rollOptions },
  suggest: forActor,
  run(turn: TorgTurn, options) {
    const who = meant(turn, options.character) ? actor(turn, options.character) : bystander(turn);
    const result = plainCheck(who.sheet, options, worldOf(turn, who, options.secret));
    return conclude(turn, options, {
      by: { character: who, ...result },
      headline: (events) => headline(who.name, events),
      aside: true,
    });
  },
});
