import type { Ruleset } from '#rules/state';
import { type Action, actor, type Button, button, callWithIds, type GameContext, type Outcome, Stale } from '#table';
import { COMMANDS } from './declarations.ts';

export function withdrawButton({ id }: { id: number }): Button {
  return button('Withdraw', COMMANDS.withdraw, {}, { call: { characterId: id }, reuse: 'always' });
}

/** Performs the action, unless the user pressed **On my turn** and that turn has not come yet. */
export function performOrKeepForTurn<R extends Ruleset, Choices>(
  context: GameContext<R>,
  action: Action<R, Choices>,
): Outcome {
  if (!context.call.later) return context.perform(action);
  const who = actor(context);
  const { fight } = context.view;
  if (!fight) throw new Stale('That button is stale: the fight is over, so nothing was done. Use the command.');
  if (!fight.members.some(({ id, awaited }) => id === who.id && !awaited)) return context.perform(action);
  context.keep(who, { ...callWithIds(action, context), options: context.call.options, turn: undefined });
  const lines = [`The bot will play this /${context.call.command} when the turn comes, or tell you if it cannot.`];
  return {
    private: { card: { title: `Kept for ${who.name}’s turn`, tone: 'success', lines }, buttons: [withdrawButton(who)] },
  };
}
