import { maintain } from '../../src/rules/torg/maintain.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import type { Headline } from '../common/deed.ts';
import { conclude } from '../common/deed.ts';
import { choice, rollOptions } from '../common/options.ts';
import { performer } from '../common/performer.ts';
import { activePowers, forActor, spans } from '../common/suggestions.ts';
import { activeName, upkeepHeadline, upkeepRounds } from '../common/upkeep.ts';
import { activePower, maintainFor, VERBS } from '../common/verbs.ts';
import { askingForNumbers, blankOptions, effect, withBlanksFilled } from './attempt.ts';
import { andKnockout } from './narration.ts';
import { ORDERS } from './profile.ts';
import { type TorgTurn, worldOf } from './types.ts';

export const maintainCommand = gameCommand({
  ...VERBS.maintain,
  examples: ['/maintain', '/maintain action:use for:4m', '/maintain let-go:harm'],
  options: {
    for: maintainFor,
    power: activePower,
    action: choice('Put the power in use, or hold it ready', ['use', 'hold']),
    effect,
    'let-go': choice('Standing order: drop powers before a knockout, before any harm, or never', [
      'knockout',
      'harm',
      'never',
    ]),
    ...blankOptions,
    ...rollOptions,
  },
  suggest: { ...forActor, power: activePowers, for: spans('for', 'next', '1 round', '3 rounds', '1m', '5m', '1h') },
  run(turn: TorgTurn, options) {
    const who = performer(turn, options.character);
    const { action, effect, 'let-go': letGo } = options;
    const upkeep = {
      rounds: upkeepRounds(turn, options.for),
      power: activeName(turn, who, options.power),
      action,
      effect,
      letGo,
    };
    const result = askingForNumbers(turn, () =>
      maintain(withBlanksFilled(who.sheet, upkeep.power, options), upkeep, worldOf(turn, who, options.secret)),
    );
    const onlyHolds = action === 'hold' && result.sheet.time === who.sheet.time;
    const held = upkeep.power ?? (result.sheet.active.length > 1 ? 'every power' : result.sheet.active[0]?.name);
    const headline: Headline =
      onlyHolds && held
        ? { title: `${who.name} holds ${held} ready`, tone: 'info' }
        : upkeepHeadline(turn, who, result.sheet);
    return conclude(turn, options, {
      by: { character: who, ...result },
      headline: (events) => andKnockout(headline, events),
      remarks: letGo && [`Standing order: ${ORDERS[letGo]}.`],
      acts: result.sheet.time > who.sheet.time,
    });
  },
});
