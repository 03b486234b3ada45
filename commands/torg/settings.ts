import { EDITION, settingsCommand } from '#commands/game/settings';
import { choice } from '#commands/lib/options';
import { type Settings, settingsIn } from '#rules/torg/settings';
import type { Torg } from './types.ts';

export const settings = settingsCommand<Torg, Settings>(
  {
    ties: choice('Whether a total equal to the DN activates a power or keeps it ready', ['fail', 'succeed']),
    concentration: choice('What concentration takes off the time value: 5 by the rule, 4 by its example', ['5', '4']),
    edition: choice(EDITION, ['1.0', '1.5']),
    injuries: choice('Whether the bot applies lost turns and bleeding, or only notes them', ['applied', 'noted']),
  },
  settingsIn({}),
  ['/game settings ties:succeed edition:1.5'],
);
