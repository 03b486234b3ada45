import { EDITION, settingsCommand } from '#commands/game/settings';
import { confirmation } from '#commands/lib/buttons';
import { choice, flag, whole } from '#commands/lib/options';
import { LARGEST_HAND } from '#rules/torg/cards';
import type { Torg } from '#rules/torg/scene';
import { type Settings, settingsIn } from '#rules/torg/settings';
import { Question } from '#table';

export const settings = settingsCommand<Torg, Settings>(
  {
    ties: choice('Whether a total equal to the DN activates a power or keeps it ready', ['fail', 'succeed']),
    concentration: choice('What concentration takes off the time value: 5 by the rule, 4 by its example', ['5', '4']),
    edition: choice(EDITION, ['1.0', '1.5']),
    injuries: choice('Whether the bot applies lost turns and bleeding, or only notes them', ['applied', 'noted']),
    deck: flag('Whether the bot deals a drama deck, and turns a card for each round of a fight'),
    hand: whole('How many drama cards a hero is dealt', 0, LARGEST_HAND),
  },
  settingsIn({}),
  ['/game settings ties:succeed edition:1.5', '/game settings deck:true'],
  (caller, { deck }) => {
    const gather = confirmation('Gather the cards', caller, { watch: ['settings'] });
    if (deck === false && settingsIn(caller.view.settings).deck && !caller.call.confirmed)
      throw new Question('Turn the drama deck off? Every hand and pool goes back into it.', [gather]);
  },
);
