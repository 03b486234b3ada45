import { settingsIn } from '../../src/rules/torg/settings.ts';
import { EDITION, settingsCommand } from '../game/settings.ts';
import { choice } from '../lib/options.ts';
import type { Torg } from './types.ts';

export const settings = settingsCommand<Torg>(
  {
    ties: choice('Whether a total equal to the DN activates a power or keeps it ready', ['fail', 'succeed']),
    concentration: choice('What concentration takes off the time value: 5 by the rule, 4 by its example', ['5', '4']),
    edition: choice(EDITION, ['1.0', '1.5']),
    injuries: choice('Whether the bot applies lost turns and bleeding, or only notes them', ['applied', 'noted']),
  },
  settingsIn({}),
  ['/game settings ties:succeed edition:1.5'],
);
