// The private panel behind a public card's **More**.

import { ownReactionButtons, undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { entry } from '#commands/lib/options';
import { listedTitle } from '#commands/lib/phrases';
import { awaitedOf } from '#commands/lib/turn-checks';
import { sceneButtons } from '#commands/time/cards';
import { NOBODY } from '#rules/scene';
import { type Button, button, type EntryNumber, type GameContext, gameCommand, playable } from '#table';

/** More reactions than this go into lists, of which there is room for two beside the buttons. */
const [MOST_BUTTONS, IN_A_LIST, LISTS] = [12, 25, 2];

function newestVersion({ log }: GameContext, number: EntryNumber): EntryNumber {
  let newest = number;
  for (let next = log.replacing(newest); next; next = log.replacing(newest)) newest = next;
  return newest;
}

/** `own` are the ids of those for whom the user may act. */
function reactionsOf(context: GameContext, entry: EntryNumber, own: readonly number[]): Button[] {
  const open = context.openReactions(entry).filter(({ characterId }) => own.includes(characterId));
  const all = ownReactionButtons(open, context.view.known, { entry, realDice: context.log.get(entry).realDice });
  if (all.length <= MOST_BUTTONS) return all;
  return all.map((one, index) =>
    index < IN_A_LIST * LISTS ? { ...one, menu: index < IN_A_LIST ? 'React' : 'React (2)' } : one,
  );
}

function aboutEntry(context: GameContext, entry: EntryNumber): Button[] {
  const { isGm, userId, log } = context;
  const isAuthor = isGm || log.get(entry).userId === userId;
  const own = [...playable(context).map(({ id }) => id), ...(isAuthor ? [NOBODY] : [])];
  const steps = context
    .buttonsOf(entry)
    .filter(({ purpose }) => purpose !== 'reaction')
    .filter(({ call, gmOnly }) => (gmOnly ? isGm : own.includes(call.characterId ?? NOBODY)));
  const whole = isGm ? [button('GM view', COMMANDS.log, { entry }, { reuse: 'always' })] : [];
  return [...reactionsOf(context, entry, own), ...steps, ...whole];
}

function aboutTurn(context: GameContext): Button[] {
  const { view, isGm } = context;
  const awaited = awaitedOf(context).map(({ id }) => id);
  const all = (view.fight && view.system.wording.turn(view.fight, undefined)?.buttons) || [];
  return all.filter(({ call, gmOnly }) =>
    gmOnly ? isGm : call.characterId === undefined ? awaited.length > 0 : awaited.includes(call.characterId),
  );
}

export const more = gameCommand({
  ...COMMANDS.more,
  description: 'See all that you can do about a card',
  audience: 'user',
  examples: [],
  unlisted: true,
  options: { entry },
  run(context, options) {
    const { view, log, isGm } = context;
    const number = options.entry && newestVersion(context, options.entry);
    const aboutScene = isGm ? [...(view.fight ? [] : sceneButtons(view)), undoButton()] : [];
    const buttons = [...(number ? aboutEntry(context, number) : aboutScene), ...aboutTurn(context)];
    const lines = [
      ...(number === options.entry ? [] : [`Entry ${number} has replaced that card, so this is about it.`]),
      ...(number && log.get(number).undoneBy ? ['It has been undone.'] : []),
      buttons.length > 0 ? 'This is what you can do.' : 'Nothing here is yours to press. /act has all that you can do.',
    ];
    return {
      card: { title: number ? listedTitle(log.get(number).card, 90) : 'The game', tone: 'info', lines },
      buttons,
    };
  },
});
