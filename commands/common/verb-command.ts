import type { z } from 'zod';
import type { Ruleset } from '../../src/rules/state.ts';
import {
  type ActionCommand,
  type ActionDefinition,
  actionCommand,
  type ChoicesOf,
} from '../../src/table/input/command.ts';
import { requireApproval } from './approval.ts';
import { glimpseOf, type VerbWording, verbCard } from './verb-cards.ts';

/** An action that a character takes in play. They all have one kind of card, and keep to the GM's pace. */
export function verbCommand<Shape extends z.ZodRawShape, R extends Ruleset = Ruleset>(
  verb: Omit<ActionDefinition<R, Shape>, 'tell'> & VerbWording<R, ChoicesOf<Shape>>,
): ActionCommand<R, ChoicesOf<Shape>> {
  return actionCommand({
    ...verb,
    ask: requireApproval,
    tell: (view, telling) => verbCard(verb, view, telling),
    glimpse: (view, telling) => glimpseOf(verb, view, telling),
  });
}
