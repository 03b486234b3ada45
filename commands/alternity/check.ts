import { plainCheck } from '../../src/rules/alternity/check.ts';
import type { Seen } from '../../src/table/action.ts';
import { byAnyone, checkName } from '../common/acting.ts';
import { rollOptions } from '../common/options.ts';
import { forActor } from '../common/suggestions.ts';
import { verbCommand } from '../common/verb-command.ts';
import { score, VERBS } from '../common/verbs.ts';
import { steps } from './attempt.ts';
import { headlineOf } from './narration.ts';
import type { Alternity, AlternityScene } from './types.ts';

export const checkCommand = verbCommand({
  ...VERBS.check,
  examples: ['/check score:12 steps:1'],
  options: { score, steps, ...rollOptions },
  suggest: forActor,
  aim: byAnyone,
  resolve(scene: AlternityScene, { choices }) {
    const { actor: who } = scene;
    scene.apply(who, plainCheck(who.sheet, choices.score, choices.steps, scene.dice(who)));
  },
  headline: ({ own }: Seen<Alternity, unknown>) => headlineOf(own.events, 'plain', checkName(own.character)),
  aside: true,
});
