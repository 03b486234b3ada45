import { activate } from '../../src/rules/alternity/activate.ts';
import type { Event } from '../../src/rules/alternity/events.ts';
import { affect } from '../../src/rules/alternity/target.ts';
import { named } from '../../src/rules/names.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { again } from '../common/buttons.ts';
import { concealed, conclude, glimpseOf, type Headline } from '../common/deed.ts';
import { rollOptions } from '../common/options.ts';
import { performer } from '../common/performer.ts';
import { VERBS } from '../common/verbs.ts';
import { attemptOptions, attemptSuggestions, readAttempt } from './attempt.ts';
import { andCollapse, headlineOf } from './narration.ts';
import type { AlternityTurn } from './types.ts';

function headline(name: string, deed: string, events: readonly Event[]): Headline {
  const attempted = events.some((event) => event.type === 'check' && event.kind === 'activation');
  if (!attempted) return { title: `No line of sight: ${name} does not try ${deed}`, tone: 'failure' };
  return andCollapse(headlineOf(events, 'activation', `${name}’s ${deed}`), events);
}

export const activateCommand = gameCommand({
  ...VERBS.activate,
  examples: ['/activate power:Contact', '/activate power:Mind Blast target:Guard steps:1 sight:perception'],
  options: { ...attemptOptions, ...rollOptions },
  suggest: attemptSuggestions,
  run(turn: AlternityTurn, options) {
    const who = performer(turn, options.character);
    const { attempt, target } = readAttempt(turn, who, options);
    const { name } = attempt.power;
    const hidden = concealed(options.secret, who, target);
    const { sheet, events, strength } = activate(
      who.sheet,
      { ...attempt, covert: options.secret },
      turn.dice(who, hidden),
    );
    const impact = { power: name, strength, time: sheet.time };
    return conclude(turn, options, {
      by: { character: who, sheet, events },
      on: target && { character: target, ...affect(target.sheet, impact, turn.dice(target, hidden)) },
      headline: (seen) => headline(who.name, `${name}${target ? ` on ${target.name}` : ''}`, seen),
      glimpse: target && glimpseOf(who, target, strength > 0),
      power: named(sheet.running, name)?.name,
      again: sheet.pp > 0 && !sheet.unconscious ? again(turn) : undefined,
      acts: true,
    });
  },
});
