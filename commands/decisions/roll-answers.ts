// The commands behind the **Roll** and **Cancel** buttons of a roll that the GM has asked for.

import { COMMANDS } from '#commands/lib/declarations';
import { dice, entry } from '#commands/lib/options';
import { infoCard } from '#commands/lib/phrases';
import { noteAnswered } from '#rules/asking';
import { actionCommand, callTo, gameCommand, playable, Stale, withoutRoles } from '#table';
import { listNames, Refusal } from '#text';

export const answerAsk = gameCommand({
  ...COMMANDS.answerAsk,
  options: { entry: entry.unwrap(), dice },
  run(context, { entry, dice }) {
    const left = playable(context).filter(({ asked }) => asked?.includes(entry));
    const own = left.filter(({ owner }) => owner === context.userId);
    const characterIds = (own.length > 0 ? own : left).map(({ id }) => id);
    if (characterIds.length === 0)
      throw new Refusal('That roll has been made, or was not asked of a character of yours. /recap shows what is.');
    return context.follow(entry, ({ command, options, targetId }) => {
      const who = { characterId: characterIds[0], characterIds, targetId };
      const call = callTo(COMMANDS.check, { dice }, { ...who, asked: entry });
      const circumstances = withoutRoles(context.specsOf(command), options, 'actor', 'note');
      return { ...call, options: { ...circumstances, ...call.options } };
    });
  },
});

export const cancelAsk = actionCommand({
  ...COMMANDS.cancelAsk,
  gmOnly: true,
  options: { entry: entry.unwrap() },
  aim({ view }, { entry }) {
    const actorIds = view.characters.filter(({ asked }) => asked?.includes(entry)).map(({ id }) => id);
    const [actorId] = actorIds;
    if (!actorId)
      throw new Stale('That roll has been made or cancelled, so nothing was done. /status shows what waits.');
    return { actorId, actorIds };
  },
  resolve: (scene, { choices }) => noteAnswered(scene, choices.entry),
  tell: ({ actors, choices: { entry } }) =>
    infoCard('The GM cancels a roll', `${listNames(actors)} need not make the roll that entry ${entry} asked for.`),
});
