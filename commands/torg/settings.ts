import { settingsIn } from '../../src/rules/torg/settings.ts';
import { settingsCommand } from '../game/settings.ts';
import { choice } from '../lib/options.ts';
import type { Torg } from './types.ts';

export const settings = settingsCommand<Torg>(
  {
    ties: choice('Whether a total equal to the DN activates a power or keeps it ready', ['fail', 'succeed']),
    concentration: choice('What concentration takes off the time value: 5 by the rule, 4 by its example', ['5', '4']),
    edition: choice('The damage table: 1.0, or 1.5 for Revised & Expanded', ['1.0', '1.5']),
  },
  settingsIn({}),
  ['/game settings ties:succeed edition:1.5'],
);
