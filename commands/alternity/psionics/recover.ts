import { andCollapse } from '#commands/alternity/narration';
import { COMMANDS } from '#commands/lib/declarations';
import { askIfDying } from '#commands/lib/dying';
import { flag, rollOptions } from '#commands/lib/options';
import { timeSpent } from '#commands/lib/state-lines';
import { spans } from '#commands/lib/suggestions';
import { verbCommand } from '#commands/lib/verb-command';
import { recoverFor } from '#commands/lib/verbs';
import { act, rejoined } from '#rules/acting';
import { requireNoSecondAction } from '#rules/alternity/effects';
import { dropPaid, recover, usualRest } from '#rules/alternity/psionics/time-passing';
import { type Alternity, type AlternityScene, contextOf } from '#rules/alternity/scene';
import { ROUND_SECONDS } from '#rules/alternity/time';
import { standDown } from '#rules/fight/turns';
import { actor, type Caller } from '#table';
import { roundsIn } from '#text';

function onlyOrders({ auto, for: span, rest }: { auto?: boolean; for?: string; rest?: boolean }): boolean {
  return auto !== undefined && span === undefined && rest === undefined;
}

export const recoverCommand = verbCommand({
  ...COMMANDS.recover,
  examples: ['/recover for:8h', '/recover for:2h rest:false'],
  options: {
    for: recoverFor,
    rest: flag('False to go without psionics but not rest'),
    auto: flag('Standing order: whether /time rolls your hourly recovery'),
    ...rollOptions,
  },
  suggest: { for: spans('1h', '2h', '4h', '8h') },
  check(caller: Caller<Alternity>, { choices }) {
    if (!onlyOrders(choices))
      askIfDying(caller, roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(actor(caller).sheet), true);
  },
  isTurn: (choices) => !onlyOrders(choices),
  resolve(scene: AlternityScene, { choices }) {
    if (!onlyOrders(choices)) requireNoSecondAction(scene);
    if (!onlyOrders(choices) && scene.read('fight'))
      return standDown(scene, roundsIn(choices.for, ROUND_SECONDS), dropPaid);
    const who = rejoined(scene);
    const sheet = { ...who.sheet, autoRecover: choices.auto ?? who.sheet.autoRecover };
    const rounds = roundsIn(choices.for, ROUND_SECONDS) ?? usualRest(sheet);
    if (onlyOrders(choices)) scene.put({ ...who, sheet });
    else act(scene, who, recover(sheet, rounds, choices.rest ?? true, contextOf(scene, who)));
  },
  headline(view) {
    const { own, choices } = view;
    const resting = `${choices.rest === false ? 'goes without psionics' : 'rests'} for ${timeSpent(view)}`;
    const recovering = view.before.fight ? 'lets every power go' : resting;
    const what = onlyOrders(choices) ? 'has a new standing order' : recovering;
    return andCollapse({ title: `${own.character.name} ${what}`, tone: 'success' }, own.events);
  },
  remarks: ({ choices: { auto } }) =>
    auto === undefined
      ? []
      : [`From now on, the bot ${auto ? 'rolls' : 'does not roll'} the hourly recovery when the GM lets time pass.`],
});
