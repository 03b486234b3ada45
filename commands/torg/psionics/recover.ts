import { COMMANDS } from '#commands/lib/declarations';
import { askGmIfDying } from '#commands/lib/dying';
import { rollOptions } from '#commands/lib/options';
import { timeSpent } from '#commands/lib/state-lines';
import { spans } from '#commands/lib/suggestions';
import { verbCommand } from '#commands/lib/verb-command';
import { recoverFor } from '#commands/lib/verbs';
import type { TorgCaller, TorgScene } from '#commands/torg/types';
import { act, rejoined } from '#rules/acting';
import { standDown } from '#rules/fight/turns';
import { usualRest } from '#rules/torg/character/recovery';
import { drop } from '#rules/torg/psionics/maintain';
import { recover } from '#rules/torg/psionics/upkeep';
import { contextOf } from '#rules/torg/scene';
import { ROUND_SECONDS } from '#rules/torg/time';
import { actor } from '#table';
import { roundsIn } from '#text';

export const recoverCommand = verbCommand({
  ...COMMANDS.recover,
  examples: ['/recover', '/recover for:30m'],
  options: { for: recoverFor, ...rollOptions },
  suggest: { for: spans('1m', '5m', '30m', '1h', '1d') },
  isTurn: () => true,
  check: (caller: TorgCaller, { choices }) =>
    askGmIfDying(caller, roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(actor(caller).sheet)),
  resolve(scene: TorgScene, { choices }) {
    const rounds = roundsIn(choices.for, ROUND_SECONDS);
    if (scene.read('fight'))
      return standDown(scene, rounds, (sheet) =>
        drop({ ...sheet, turn: sheet.turn && { ...sheet.turn, declared: [] } }),
      );
    const who = rejoined(scene);
    act(scene, who, recover(who.sheet, rounds ?? usualRest(who.sheet), contextOf(scene, who)));
  },
  headline: (view) => ({
    title: `${view.own.character.name} ${view.before.fight ? 'lets every power go' : `rests for ${timeSpent(view)}`}`,
    tone: 'success',
  }),
});
