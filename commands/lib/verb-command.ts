import type { z } from 'zod';
import { takeTurn } from '../../src/rules/fight/turns.ts';
import type { Ruleset } from '../../src/rules/state.ts';
import {
  type ActionCommand,
  type ActionDefinition,
  actionCommand,
  type Caller,
  type ChoicesOf,
  Question,
  usualAim,
} from '../../src/table/index.ts';
import { requireApproval } from './approval.ts';
import { performOrKeepForTurn } from './kept-commands.ts';
import { characters } from './options.ts';
import { forAwaited, requireTurn, turnMeant } from './turn-checks.ts';
import type { VerbWording } from './verb-cards.ts';
import { partialCard, verbCard } from './verb-cards.ts';

type Verb<R extends Ruleset, Shape extends z.ZodRawShape> = Omit<ActionDefinition<R, Shape>, 'tell'> &
  VerbWording<R, ChoicesOf<Shape>> & {
    /** Whether, in a fight, it is the character's turn. */
    isTurn?(choices: ChoicesOf<Shape>, asked: number | undefined): boolean;
  };

function keepingTurns<R extends Ruleset, Shape extends z.ZodRawShape>(verb: Verb<R, Shape>): Verb<R, Shape> {
  const { isTurn, aim = usualAim, check, resolve } = verb;
  if (!isTurn) return verb;

  return {
    ...verb,

    aim(caller, choices) {
      const { fight } = caller.view;
      if (!fight || !isTurn(choices, caller.call.asked)) return aim(caller, choices);
      const aimed = aim(forAwaited(caller, verb.options.character === characters), choices);
      return { ...aimed, turn: turnMeant(caller) };
    },
    check(caller, intent) {
      if (isTurn(intent.choices, intent.asked)) requireTurn(caller, intent);
      check?.(caller, intent);
    },
    resolve: (scene, intent) =>
      isTurn(intent.choices, intent.asked)
        ? takeTurn(scene, intent, () => resolve(scene, intent))
        : resolve(scene, intent),
  };
}

/** A GM's current character is only whichever they last made, so a refusal says whose sheet it is about. */
function withActorNamed({ isGm, call, view }: Caller, refusal: Error): Error {
  const who = view.characters.find(({ id }) => id === call.characterId);
  const unsaid = isGm && who && call.options.character === undefined && !refusal.message.includes(who.name);
  if (unsaid && !(refusal instanceof Question) && !view.fight)
    refusal.message += ` This was for ${who.name}; character: names another.`;
  return refusal;
}

/** An action that a character takes in play. They all have one kind of card, and keep to the GM's pace. */
export function verbCommand<Shape extends z.ZodRawShape, R extends Ruleset = Ruleset>(
  verb: Verb<R, Shape>,
): ActionCommand<R, ChoicesOf<Shape>> {
  const command = actionCommand<Shape, R>({
    ...keepingTurns(verb),
    explain: (caller, refusal) => withActorNamed(caller, verb.explain?.(caller, refusal) ?? refusal),
    local: true,
    ask: requireApproval,
    tell: (view, telling) => verbCard(verb, view, telling),
    tellPartly: (view, telling) => partialCard(verb, view, telling),
  });
  return { ...command, run: (context) => performOrKeepForTurn(context, command.action) };
}
