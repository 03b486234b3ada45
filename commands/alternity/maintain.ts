import { maintain } from '../../src/rules/alternity/maintain.ts';
import { MOST_POINTS } from '../../src/rules/alternity/sheet.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude } from '../common/deed.ts';
import { flag, rollOptions, unlisted, whole } from '../common/options.ts';
import { performer } from '../common/performer.ts';
import { activePowers, forActor, spans } from '../common/suggestions.ts';
import { activeName, upkeepHeadline, upkeepRounds } from '../common/upkeep.ts';
import { activePower, maintainFor, VERBS } from '../common/verbs.ts';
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
