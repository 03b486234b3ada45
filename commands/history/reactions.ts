// Only a card's buttons call these commands. Users do not type them.

import { choiceOf } from '#commands/act/panel';
import { ownReactionButtons } from '#commands/lib/buttons';
import { COMMANDS, INTERNAL } from '#commands/lib/declarations';
import { inMenus } from '#commands/lib/menus';
import { dice, entry, text } from '#commands/lib/options';
import { infoCard } from '#commands/lib/phrases';
import { NOBODY, type Offered } from '#rules/scene';
import { type Character, isNpc } from '#rules/state';
import { actor, CHOICES_IN_A_MENU, type EntryNumber, type GameContext, gameCommand, playable, Question } from '#table';
import { Refusal } from '#text';
import { amendmentWording } from './amendments.ts';

const OR_RECAP = 'or /recap, which has your open reactions.';

/** If the button names no character and the user has several who could react, the user is asked to pick one. */
function reactorFor(context: GameContext, number: EntryNumber, kind: string): Character | undefined {
  if (context.call.characterId === NOBODY) return undefined;
  if (context.call.characterId !== undefined) return actor(context);
  const open = context.openReactions(number).filter((reaction) => reaction.kind === kind);
  const able = playable(context).filter(({ id }) => open.some(({ characterId }) => characterId === id));
  const [only, another] = able;
  if (!only && context.log.replacing(number))
    throw new Refusal(`That card is stale: a newer entry has replaced it. Use the newer card, ${OR_RECAP}`);
  if (!only) throw new Refusal('That is not open to any character of yours. /recap has the reactions that are.');
  if (!another) return only;
  const choices = able.map(({ id, name }) => choiceOf(name, { ...context.call, characterId: id }));
  throw new Question(`${open[0]?.label}, for whom?`, inMenus('Who', choices, Infinity));
}

/** Handles a reaction button, such as **Defend**, by resolving the original action again with the reaction added. */
export const react = gameCommand({
  ...COMMANDS.react,
  ...INTERNAL,
  description: 'React to a roll or a hit',
  options: { entry: entry.unwrap(), kind: text('The reaction').unwrap(), dice },
  run(context, { entry: number, kind }) {
    const who = reactorFor(context, number, kind);
    const what = (): string => {
      const label = context.openReactions(number).find((reaction) => reaction.kind === kind)?.label;
      return `${who && !isNpc(who) ? `${who.name}’s` : 'That'} reaction to entry ${number}${label ? ` (${label})` : ''}`;
    };
    const characterId = who?.id ?? NOBODY;
    // A button that several characters share names none of them, but the GM's answer must.
    const wording = amendmentWording({ isGm: context.isGm, call: { ...context.call, characterId } }, what);
    return context.react(number, { characterId, kind }, wording);
  },
});

export const choose = gameCommand({
  ...COMMANDS.choose,
  options: { entry: entry.unwrap() },
  run(context, { entry }) {
    const own = context.call.characterId === undefined ? playable(context) : [actor(context)];
    const isOwn = ({ characterId }: Offered): boolean => own.some(({ id }) => id === characterId);
    const open = context.openReactions(entry).filter((one) => one.under && isOwn(one));
    if (!open[0]?.under) throw new Refusal(`That choice is no longer open. Use the newest card, ${OR_RECAP}`);
    const buttons = ownReactionButtons(open, context.view, { entry, realDice: false }).slice(0, CHOICES_IN_A_MENU);
    return { card: { title: open[0].under, tone: 'info', lines: ['Pick one. It costs nothing more.'] }, buttons };
  },
});

export const again = gameCommand({
  ...COMMANDS.again,
  options: { entry: entry.unwrap(), dice },
  run: (context, options) => context.again(options.entry),
});

export const withdraw = gameCommand({
  ...COMMANDS.withdraw,
  options: {},
  run(context) {
    if (context.call.requestKey)
      return context.closeRequest({ private: infoCard('Withdrawn', 'Nothing has changed.') });
    const who = actor(context);
    if (!context.withdraw(who))
      throw new Refusal(`Nothing is kept for ${who.name}’s turn any more. /recap shows what was played.`);
    return infoCard('Withdrawn', `${who.name}’s turn will wait for you.`);
  },
});
