import { recover, usualRest } from '../../src/rules/alternity/advance.ts';
import { maintain } from '../../src/rules/alternity/maintain.ts';
import { MOST_POINTS } from '../../src/rules/alternity/sheet.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude, performer } from '../kit/deed.ts';
import { flag, rollOptions, unlisted, whole } from '../kit/options.ts';
import { activeName, roundsIn, timeSpent, upkeepHeadline, upkeepRounds } from '../kit/spans.ts';
import { activePowers, forActor, spans } from '../kit/suggestions.ts';
import { activePower, maintainFor, recoverFor, VERBS } from '../kit/verbs.ts';
import { andCollapse } from './narration.ts';
import type { AlternityTurn } from './types.ts';

export const maintainCommand = gameCommand({
  ...VERBS.maintain,
  examples: ['/maintain for:3 rounds', '/maintain floor:5'],
  options: {
    for: maintainFor,
    power: activePower,
    floor: whole('Standing order: never pay upkeep below this many points', 0, MOST_POINTS),
    keep: unlisted(flag('Only agree to pay, and spend no time')),
    ...rollOptions,
  },
  suggest: { ...forActor, power: activePowers, for: spans('for', 'next', '1 round', '3 rounds', '1m', '10m', '1h') },
  run(turn: AlternityTurn, options) {
    const who = performer(turn, options.character);
    const { floor } = options;
    const upkeep = {
      rounds: options.keep ? 0 : upkeepRounds(turn, options.for),
      power: activeName(turn, who, options.power),
      floor,
    };
    const result = maintain(who.sheet, upkeep, turn.dice(who, options.secret));
    return conclude(turn, options, {
      by: { character: who, ...result },
      headline: (events) => andCollapse(upkeepHeadline(turn, who, result.sheet), events),
      remarks: floor === undefined ? [] : [`Standing order: pay upkeep down to ${floor} PP.`],
      acts: result.sheet.time > who.sheet.time,
    });
  },
});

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
