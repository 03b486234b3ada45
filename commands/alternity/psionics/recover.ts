import { act, rejoined } from '../../../src/rules/acting.ts';
import { dropPaid } from '../../../src/rules/alternity/psionics/maintain.ts';
import { recover, usualRest } from '../../../src/rules/alternity/psionics/time-passing.ts';
import { worldOf } from '../../../src/rules/alternity/scene.ts';
import { ROUND_SECONDS } from '../../../src/rules/alternity/time.ts';
import { standDown } from '../../../src/rules/fight/turns.ts';
import { actor } from '../../../src/table/index.ts';
import { roundsIn } from '../../../src/text/span.ts';
import { askIfDying } from '../../lib/dying.ts';
import { flag, rollOptions } from '../../lib/options.ts';
import { timeSpent } from '../../lib/state-lines.ts';
import { spans } from '../../lib/suggestions.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { recoverFor, VERBS } from '../../lib/verbs.ts';
import { andCollapse } from '../narration.ts';
import type { AlternityCaller, AlternityScene } from '../types.ts';

function onlyOrders({ auto, for: span, rest }: { auto?: boolean; for?: string; rest?: boolean }): boolean {
  return auto !== undefined && span === undefined && rest === undefined;
}

export const recoverCommand = verbCommand({
  ...VERBS.recover,
  examples: ['/recover for:8h', '/recover for:2h rest:false'],
  options: {
    for: recoverFor,
    rest: flag('False to go without psionics but not rest'),
    auto: flag('Standing order: whether /time rolls your hourly recovery'),
    ...rollOptions,
  },
  suggest: { for: spans('for', '1h', '2h', '4h', '8h') },
  check(caller: AlternityCaller, { choices }) {
    if (!onlyOrders(choices))
      askIfDying(caller, roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(actor(caller).sheet), true);
  },
  isTurn: (choices) => !onlyOrders(choices),
  resolve(scene: AlternityScene, { choices }) {
    if (!onlyOrders(choices) && scene.read('fight'))
      return standDown(scene, roundsIn(choices.for, ROUND_SECONDS), dropPaid);
    const who = rejoined(scene);
    const sheet = { ...who.sheet, autoRecover: choices.auto ?? who.sheet.autoRecover };
    const rounds = roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(sheet);
    if (onlyOrders(choices)) scene.put({ ...who, sheet });
    else act(scene, who, recover(sheet, rounds, choices.rest ?? true, worldOf(scene, who)));
  },
  headline(view) {
    const { own, choices } = view;
    const what = onlyOrders(choices)
      ? 'has a new standing order'
      : view.before.fight
        ? 'lets every power go'
        : `${choices.rest === false ? 'goes without psionics' : 'rests'} for ${timeSpent(view)}`;
    return andCollapse({ title: `${own.character.name} ${what}`, tone: 'success' }, own.events);
  },
  remarks: ({ choices: { auto } }) =>
    auto === undefined ? [] : [`Standing order: /time ${auto ? 'rolls' : 'does not roll'} the hourly recovery.`],
});
