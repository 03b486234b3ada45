import type { z } from 'zod';
import { takeTurn } from '#rules/fight/turns';
import { actsApart } from '#rules/order-of-play';
import { NOBODY } from '#rules/scene';
import { idsOf, type Options, type Ruleset } from '#rules/state';
import {
  type Action,
  type ActionCommand,
  type ActionDefinition,
  type ActionView,
  actionCommand,
  actor,
  type Caller,
  type ChoicesOf,
  callWithIds,
  type GameContext,
  type Outcome,
  Question,
  Stale,
  sharedSettingsIn,
  typedAs,
  typedWithout,
  usualAim,
  valueInRole,
} from '#table';
import { code } from '#text';
import { requestToGm } from './approval.ts';
import { withdrawButton } from './buttons.ts';
import { duration, successCard } from './phrases.ts';
import { asSeenBy, forAwaited, requireTurn, turnMeant } from './turn-checks.ts';
import { partialCard, type VerbWording, verbCard } from './verb-cards.ts';

type Verb<R extends Ruleset, Shape extends z.ZodRawShape> = Omit<ActionDefinition<R, Shape>, 'tell'> &
  VerbWording<R, ChoicesOf<Shape>> & {
    /** A refusal cannot then be the fault of the wrong character's acting. */
    usesNoSheet?: boolean;
    /** Whether the action uses up the character's turn in a fight. */
    isTurn?(choices: ChoicesOf<Shape>, asked: number | undefined, settings: Options): boolean;
  };

function keepingTurns<R extends Ruleset, Shape extends z.ZodRawShape>(verb: Verb<R, Shape>): Verb<R, Shape> {
  const { isTurn = () => false, aim = usualAim, check, resolve } = verb;
  return {
    ...verb,
    aim(caller, choices) {
      const { fight, settings } = caller.view;
      if (!fight || !isTurn(choices, caller.call.asked, settings)) return aim(caller, choices);
      const takesGroup = caller.specsOf(caller.call.command).some((spec) => spec.takesGroup);
      const aimed = aim(forAwaited(caller, takesGroup), choices);
      const { actorId, actorIds = [actorId], targetIds } = aimed;
      return actsApart(fight, actorIds, targetIds) ? aimed : { ...aimed, turn: turnMeant(caller) };
    },
    check(given, intent) {
      const caller = { ...given, view: asSeenBy(given.view, intent.actorIds ?? [intent.actorId], intent.targetIds) };
      if (isTurn(intent.choices, intent.asked, caller.view.settings)) requireTurn(caller, intent);
      check?.(caller, intent);
    },
    resolve(scene, intent) {
      const act = (): void => resolve(scene, intent);
      if (actsApart(scene.peek.fight, intent.actorIds ?? [intent.actorId], intent.targetIds)) scene.apartFromFight(act);
      else if (verb.isTurn?.(intent.choices, intent.asked, scene.read('settings'))) takeTurn(scene, intent, act);
      else act();
    },
  };
}

/** Performs the action, unless the user pressed **On my turn** and that turn has not come yet. */
function performOrKeepForTurn<R extends Ruleset>(context: GameContext<R>, action: Action<R>): Outcome {
  if (!context.call.later) return context.perform(action);
  const who = actor(context);
  const { fight } = context.view;
  if (!fight) throw new Stale('That button is stale: the fight is over, so nothing was done. Use the command.');
  if (!fight.members.some(({ id, awaited }) => id === who.id && !awaited)) return context.perform(action);
  context.keep(who, { ...callWithIds(action, context), options: context.call.options, turn: undefined });
  const line = `The bot will play this /${context.call.command} when the turn comes, or tell you if it cannot.`;
  return { private: { ...successCard(`Kept for ${who.name}’s turn`, line), buttons: [withdrawButton(who)] } };
}

/** With `pace:gm`, a player needs a GM's approval to get more than one round ahead of the game's clock. */
function requireApproval(caller: Caller, rehearse: () => ActionView): void {
  const { call } = caller;
  const now = asSeenBy(caller.view, [call.characterId ?? NOBODY]);
  if (sharedSettingsIn(now.settings).pace !== 'gm' || now.fight) return;
  const view = rehearse();
  const own = view.changes.find(({ character }) => character.id === view.actor?.id);
  if (!own) return;
  const { id, name, sheet } = own.character;
  const { roundSeconds } = view.system.mechanics;
  const ahead = (sheet.time - view.clock) / roundSeconds;
  if (ahead <= 1 || sheet.time === own.before.time) return;
  // The whole channel sees this question, so it leaves out a secret command's options.
  const shown = view.secret ? [] : Object.entries(typedWithout(caller, 'actor', 'dice', 'note'));
  const asked = code([`/${call.command}`, ...shown.map(([option, value]) => `${option}:${value}`)].join(' '));
  const lines = [`${name} asks to ${asked}, which ends ${duration(ahead, roundSeconds)} past the scene.`];
  throw requestToGm({ label: 'Approve', call, characterId: id, lines }, 'approves');
}

/** Adds the actor's name to a refusal, since a GM may have forgotten who their current character is. */
function withActorNamed(caller: Caller, refusal: Error): Error {
  const { isGm, call, view } = caller;
  const who = view.characters.find(({ id }) => id === call.characterId);
  const wasAssumed = isGm && !view.fight && typedAs(caller, 'actor') === undefined;
  if (who && wasAssumed && !refusal.message.includes(who.name) && !(refusal instanceof Question))
    refusal.message += ` This was for ${who.name}; character: names another.`;
  return refusal;
}

/** Defines an action that a character takes in play, with the shared card, the turn checks and the GM's approval. */
export function verbCommand<Shape extends z.ZodRawShape, R extends Ruleset = Ruleset>(
  verb: Verb<R, Shape>,
): ActionCommand<R, ChoicesOf<Shape>> {
  const explain = (caller: Caller<R>, refusal: Error): Error =>
    withActorNamed(caller, verb.explain?.(caller, refusal) ?? refusal);
  const command: ActionCommand<R, ChoicesOf<Shape>> = actionCommand<Shape, R>({
    ...keepingTurns(verb),
    explain: verb.usesNoSheet ? undefined : explain,
    local: true,
    ask: requireApproval,
    tell(view, telling) {
      const apart = view.actors.length > 0 && actsApart(view.fight, idsOf(view.actors), idsOf(view.targets));
      const seen = apart ? { ...view, fight: undefined, before: { ...view.before, fight: undefined } } : view;
      const note = valueInRole(command.specs, view.choices as Options, 'note');
      return verbCard(verb, seen, telling, note?.toString());
    },
    tellPartly: (view, telling) => partialCard(verb, view, telling),
  });
  return { ...command, run: (context) => performOrKeepForTurn(context, command.action) };
}
