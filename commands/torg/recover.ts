import { recover } from '../../src/rules/torg/advance.ts';
import { usualRest } from '../../src/rules/torg/recovery.ts';
import { worldOf } from '../../src/rules/torg/scene.ts';
import { ROUND_SECONDS } from '../../src/rules/torg/time.ts';
import { act, rejoined } from '../common/acting.ts';
import { rollOptions } from '../common/options.ts';
import { roundsIn, timeSpent } from '../common/spans.ts';
import { forActor, spans } from '../common/suggestions.ts';
import { verbCommand } from '../common/verb-command.ts';
import { recoverFor, VERBS } from '../common/verbs.ts';
import type { TorgScene } from './types.ts';

export const recoverCommand = verbCommand({
  ...VERBS.recover,
  examples: ['/recover', '/recover for:30m'],
  options: { for: recoverFor, ...rollOptions },
  suggest: { ...forActor, for: spans('for', '1m', '5m', '30m', '1h', '1d') },
  resolve(scene: TorgScene, { choices }) {
    const who = rejoined(scene);
    act(
      scene,
      who,
      recover(who.sheet, roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(who.sheet), worldOf(scene, who)),
    );
  },
  headline: (view) => ({ title: `${view.own.character.name} rests for ${timeSpent(view)}`, tone: 'success' }),
});
