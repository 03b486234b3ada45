import { recover, usualRest } from '../../src/rules/alternity/advance.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude } from '../common/deed.ts';
import { flag, rollOptions } from '../common/options.ts';
import { performer } from '../common/performer.ts';
import { roundsIn, timeSpent } from '../common/spans.ts';
import { forActor, spans } from '../common/suggestions.ts';
import { recoverFor, VERBS } from '../common/verbs.ts';
import { andCollapse } from './narration.ts';
import type { AlternityTurn } from './types.ts';

export const recoverCommand = gameCommand({
  ...VERBS.recover,
  examples: ['/recover for:8h', '/recover for:2h rest:false'],
  options: {
    for: recoverFor,
    rest: flag('False to go without psionics but not rest'),
    auto: flag('Standing order: whether /time rolls your hourly recovery'),
    ...rollOptions,
  },
  suggest: { ...forActor, for: spans('for', '1h', '2h', '4h', '8h') },
  run(turn: AlternityTurn, options) {
    const who = performer(turn, options.character);
    const { auto, rest = true } = options;
    const sheet = { ...who.sheet, autoRecover: auto ?? who.sheet.autoRecover };
    const onlyOrder = auto !== undefined && options.for === undefined && options.rest === undefined;
    const result = onlyOrder
      ? { sheet, events: [] }
      : recover(sheet, roundsIn(turn, options.for) ?? usualRest(sheet), rest, turn.dice(who, options.secret));
    const deed = onlyOrder
      ? 'has a new standing order'
      : `${rest ? 'rests' : 'goes without psionics'} for ${timeSpent(turn, sheet, result.sheet)}`;
    return conclude(turn, options, {
      by: { character: who, ...result },
      headline: (events) => andCollapse({ title: `${who.name} ${deed}`, tone: 'success' }, events),
      remarks:
        auto === undefined ? [] : [`Standing order: /time ${auto ? 'rolls' : 'does not roll'} the hourly recovery.`],
      acts: !onlyOrder,
    });
  },
});
