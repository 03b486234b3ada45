// The **More** button on a public card opens this private panel.

import { glossaryOf } from '#commands/help/topics';
import { ownReactionButtons, sceneButtons, undoButton } from '#commands/lib/buttons';
import { COMMANDS, INTERNAL } from '#commands/lib/declarations';
import { inMenus } from '#commands/lib/menus';
import { entry, flag } from '#commands/lib/options';
import { listedTitle } from '#commands/lib/phrases';
import { awaitedOf } from '#commands/lib/turn-checks';
import { NOBODY } from '#rules/scene';
import { type Button, button, type EntryNumber, type GameContext, gameCommand, playable, sections } from '#table';
import { bold } from '#text';

const MOST_SETTLING = 3;
/** If there are more reactions than this, they go into menus. A card has room for two menus beside its buttons. */
const MOST_BUTTONS = 12;

function reactionsOf(context: GameContext, entry: EntryNumber, own: readonly number[]): Button[] {
  const open = context.openReactions(entry).filter(({ characterId }) => own.includes(characterId));
  const all = ownReactionButtons(open, context.view, { entry, realDice: context.log.get(entry).realDice });
  const listed = all.length > MOST_BUTTONS ? inMenus('React', all, 2) : [];
  return [...listed, ...all.slice(listed.length)];
}

function newestVersion({ log }: GameContext, number: EntryNumber): EntryNumber {
  let newest = number;
  for (let next = log.replacing(newest); next; next = log.replacing(newest)) newest = next;
  return newest;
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

function explanationsOf({ view }: GameContext, buttons: readonly Button[]): string[] {
  return glossaryOf(view)
    .filter(({ name }) => buttons.some(({ label, sharedLabel = label }) => sharedLabel === name))
    .map(({ name, lines }) => `${bold(name)}: ${lines.join(' ')}`);
}

export const more = gameCommand({
  ...COMMANDS.more,
  ...INTERNAL,
  description: 'See all that you can do about a card',
  options: { entry, whole: flag('Show the whole card') },
  run(context, options) {
    const { view, log, isGm } = context;
    const number = options.entry && newestVersion(context, options.entry);
    const aboutScene = isGm ? [...(view.fight ? [] : sceneButtons(view)), undoButton()] : [];
    const buttons = [...(number ? aboutEntry(context, number) : aboutScene), ...aboutTurn(context)];
    const shown = number === undefined ? undefined : log.get(number);
    const wholeCard = shown && options.whole ? shown.card.lines : [];
    const lead = [
      ...(number === options.entry ? [] : [`Entry ${number} has replaced that card, so this is about it.`]),
      ...(shown?.undoneBy ? ['It has been undone.'] : []),
    ];
    const otherwise =
      buttons.length > 0 ? 'This is what you can do.' : 'Nothing here is yours to press. /act has all that you can do.';
    const body = sections(wholeCard, explanationsOf(context, buttons));
    const lines = sections(lead, body.length > 0 ? body : [otherwise]);
    const title = shown ? listedTitle(shown.card, 90) : 'The game';
    return { card: { title, tone: 'info', lines }, buttons };
  },
});
