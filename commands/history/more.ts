// The **More** button on a public card opens this private panel.

import { ownReactionButtons, undoButton } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { explanationsOf } from '#commands/lib/glossary';
import { entry, flag } from '#commands/lib/options';
import { listedTitle } from '#commands/lib/phrases';
import { awaitedOf } from '#commands/lib/turn-checks';
import { sceneButtons } from '#commands/time/buttons';
import { NOBODY } from '#rules/scene';
import {
  type Button,
  button,
  CHOICES_IN_A_MENU,
  type EntryNumber,
  type GameContext,
  gameCommand,
  playable,
  sections,
} from '#table';

/** If there are more reactions than this, they go into menus. A card has room for two menus beside its buttons. */
const MOST_BUTTONS = 12;
const MOST_SETTLING = 3;
const MENU_HEADINGS = ['React', 'React (2)'];

function newestVersion({ log }: GameContext, number: EntryNumber): EntryNumber {
  let newest = number;
  for (let next = log.replacing(newest); next; next = log.replacing(newest)) newest = next;
  return newest;
}

function reactionsOf(context: GameContext, entry: EntryNumber, own: readonly number[]): Button[] {
  const open = context.openReactions(entry).filter(({ characterId }) => own.includes(characterId));
  const all = ownReactionButtons(open, context.view.known, { entry, realDice: context.log.get(entry).realDice });
  if (all.length <= MOST_BUTTONS) return all;
  return all.map((one, index) => ({ ...one, menu: MENU_HEADINGS[Math.floor(index / CHOICES_IN_A_MENU)] }));
}

function aboutEntry(context: GameContext, entry: EntryNumber): Button[] {
  const { isGm, userId, log } = context;
  const isAuthor = isGm || log.get(entry).userId === userId;
  const own = [...playable(context).map(({ id }) => id), ...(isAuthor ? [NOBODY] : [])];
  const steps = context
    .buttonsOf(entry)
    .filter(({ purpose }) => purpose !== 'reaction')
    .filter(({ call, gmOnly }) => (gmOnly ? isGm : own.includes(call.characterId ?? NOBODY)));
  const whole = log.get(entry).isVeiled ? [button('GM view', COMMANDS.log, { entry }, { reuse: 'always' })] : [];
  const settling = context.decisions().buttonsOn(entry).slice(0, MOST_SETTLING);
  return [...reactionsOf(context, entry, own), ...settling, ...steps, ...whole];
}

function aboutTurn(context: GameContext): Button[] {
  const { view, isGm } = context;
  const awaited = awaitedOf(context).map(({ id }) => id);
  const all = (view.fight && view.system.wording.turn(view.fight, undefined)?.buttons) || [];
  const isAwaited = (id: number | undefined): boolean => (id === undefined ? awaited.length > 0 : awaited.includes(id));
  return all.filter(({ call, gmOnly }) => (gmOnly ? isGm : isAwaited(call.characterId)));
}

export const more = gameCommand({
  ...COMMANDS.more,
  description: 'See all that you can do about a card',
  audience: 'user',
  examples: [],
  unlisted: true,
  options: { entry, whole: flag('Show the whole card') },
  run(context, options) {
    const { view, log, isGm } = context;
    const number = options.entry && newestVersion(context, options.entry);
    const timeButtons = view.fight ? [] : sceneButtons(view);
    const aboutScene = isGm ? [...timeButtons, undoButton()] : [];
    const buttons = [...(number ? aboutEntry(context, number) : aboutScene), ...aboutTurn(context)];
    const shown = number === undefined ? undefined : log.get(number);
    const wholeCard = shown && options.whole ? shown.card.lines : [];
    const lead = [
      ...(number === options.entry ? [] : [`Entry ${number} has replaced that card, so this is about it.`]),
      ...(shown?.undoneBy ? ['It has been undone.'] : []),
    ];
    const otherwise =
      buttons.length > 0 ? 'This is what you can do.' : 'Nothing here is yours to press. /act has all that you can do.';
    const body = sections(wholeCard, explanationsOf(view, buttons));
    const lines = sections(lead, body.length > 0 ? body : [otherwise]);
    const title = shown ? listedTitle(shown.card, 90) : 'The game';
    return { card: { title, tone: 'info', lines }, buttons };
  },
});
