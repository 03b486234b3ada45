import { plainCheck } from '../../src/rules/torg/check.ts';
import { checkOf } from '../../src/rules/torg/defend.ts';
import type { Event } from '../../src/rules/torg/events.ts';
import { HIGHEST_VALUE } from '../../src/rules/torg/power.ts';
import type { Seen } from '../../src/table/action.ts';
import { byAnyone, checkName } from '../common/acting.ts';
import { flag, rollOptions, whole } from '../common/options.ts';
import { forActor } from '../common/suggestions.ts';
import type { Headline } from '../common/verb-cards.ts';
import { verbCommand } from '../common/verb-command.ts';
import { score, VERBS } from '../common/verbs.ts';
import { type Torg, type TorgScene, worldOf } from './types.ts';

export const difficulty = whole('The DN to reach', 0, HIGHEST_VALUE);

function headline(check: string, events: readonly Event[]): Headline {
  const { success, level, total } = checkOf(events, 'plain') ?? {};
  if (success === undefined) return { title: `A total of ${total}: ${check}`, tone: 'info' };
  return success
    ? { title: `${level} success: ${check}`, tone: 'success' }
    : { title: `Failure: ${check}`, tone: 'failure' };
}

export const checkCommand = verbCommand({
  ...VERBS.check,
  examples: ['/check score:12 difficulty:10'],
  options: { score, difficulty, unskilled: flag('Unskilled, so a 20 does not roll again'), ...rollOptions },
  suggest: forActor,
  aim: byAnyone,
  resolve: (scene: TorgScene, { choices }) =>
    scene.apply(scene.actor, plainCheck(scene.actor.sheet, choices, worldOf(scene, scene.actor))),
  headline: ({ own }: Seen<Torg, unknown>) => headline(checkName(own.character), own.events),
  aside: true,
});
