import { act, rejoined } from '../../../src/rules/acting.ts';
import { standDown } from '../../../src/rules/fight/turns.ts';
import { usualRest } from '../../../src/rules/torg/character/recovery.ts';
import { drop } from '../../../src/rules/torg/psionics/maintain.ts';
import { recover } from '../../../src/rules/torg/psionics/upkeep.ts';
import { worldOf } from '../../../src/rules/torg/scene.ts';
import { ROUND_SECONDS } from '../../../src/rules/torg/time.ts';
import { actor } from '../../../src/table/index.ts';
import { roundsIn } from '../../../src/text/span.ts';
import { askGmIfDying } from '../../lib/dying.ts';
import { rollOptions } from '../../lib/options.ts';
import { timeSpent } from '../../lib/state-lines.ts';
import { spans } from '../../lib/suggestions.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { recoverFor, VERBS } from '../../lib/verbs.ts';
import type { TorgCaller, TorgScene } from '../types.ts';

export const recoverCommand = verbCommand({
  ...VERBS.recover,
  examples: ['/recover', '/recover for:30m'],
  options: { for: recoverFor, ...rollOptions },
  suggest: { for: spans('for', '1m', '5m', '30m', '1h', '1d') },
  isTurn: () => true,
  check: (caller: TorgCaller, { choices }) =>
    askGmIfDying(caller, roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(actor(caller).sheet)),
  resolve(scene: TorgScene, { choices }) {
    if (scene.read('fight'))
      return standDown(scene, roundsIn(choices.for, ROUND_SECONDS), (sheet) =>
        drop({ ...sheet, turn: sheet.turn && { ...sheet.turn, declared: [] } }),
      );
    const who = rejoined(scene);
    act(
      scene,
      who,
      recover(who.sheet, roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(who.sheet), worldOf(scene, who)),
    );
  },
  headline: (view) => ({
    title: `${view.own.character.name} ${view.before.fight ? 'lets every power go' : `rests for ${timeSpent(view)}`}`,
    tone: 'success',
  }),
});
