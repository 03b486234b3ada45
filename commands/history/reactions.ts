// Only a card's buttons call these commands. Users do not type them.

import { amendmentWording } from '#commands/lib/amendments';
import { ownReactionButtons } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { dice, entry, text } from '#commands/lib/options';
import { NOBODY } from '#rules/scene';
import { type Character, isNpc } from '#rules/state';
import {
  actor,
  type Button,
  CHOICES_IN_A_MENU,
  type EntryNumber,
  type GameContext,
  gameCommand,
  playable,
  Question,
} from '#table';
import { Refusal } from '#text';

/** If the button names no character and the user has several who could react, the user is asked to pick one. */
function reactorFor(context: GameContext, number: EntryNumber, kind: string): Character | undefined {
  if (context.call.characterId === NOBODY) return undefined;
  if (context.call.characterId !== undefined) return actor(context);
  const open = context.openReactions(number).filter((reaction) => reaction.kind === kind);
  const able = playable(context).filter(({ id }) => open.some(({ characterId }) => characterId === id));
  const [only, another] = able;
  if (!only)
    throw new Refusal(
      context.log.replacing(number)
        ? 'That card is stale: a newer entry has replaced it. Use the newer card, or /recap, which has your open reactions.'
        : 'That is not open to any character of yours. /recap has the reactions that are.',
    );
  if (!another) return only;
  const choices = able.map(({ id, name }, index): Button => {
    const page = Math.floor(index / CHOICES_IN_A_MENU) + 1;
    const menu = page > 1 ? `Who (${page})` : 'Who';
    return { label: name, call: { ...context.call, characterId: id }, menu, reuse: 'always' };
  });
  throw new Question(`${open[0]?.label}, for whom?`, choices);
}

/** Handles a reaction button, such as **Defend**, by resolving the original action again with the reaction added. */
export const react = gameCommand({
  ...COMMANDS.react,
  description: 'React to a roll or a hit',
  examples: [],
  unlisted: true,
  audience: 'user',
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
  description: 'See the choices that one button of a card stands for',
  audience: 'user',
  options: { entry: entry.unwrap() },
  run(context, { entry }) {
    const own = context.call.characterId === undefined ? playable(context) : [actor(context)];
    const open = context
      .openReactions(entry)
      .filter(({ under, characterId }) => under && own.some(({ id }) => id === characterId));
    if (!open[0]?.under)
      throw new Refusal(
        'That choice is no longer open. Use the newest card, or /recap, which has your open reactions.',
      );
    const buttons = ownReactionButtons(open, own, { entry, realDice: false }).slice(0, CHOICES_IN_A_MENU);
    return { card: { title: open[0].under, tone: 'info', lines: ['Pick one. It costs nothing more.'] }, buttons };
  },
});

export const again = gameCommand({
  ...COMMANDS.again,
  description: 'Make an action afresh',
  audience: 'user',
  options: { entry: entry.unwrap(), dice },
  run: (context, options) => context.again(options.entry),
});

export const withdraw = gameCommand({
  ...COMMANDS.withdraw,
  description: 'Take back a command that waits for its turn, or for the GM',
  audience: 'user',
  options: {},
  run(context) {
    if (context.call.requestKey)
      return context.closeRequest({
        private: { card: { title: 'Withdrawn', tone: 'info', lines: ['Nothing has changed.'] } },
      });
    const who = actor(context);
    if (!context.withdraw(who))
      throw new Refusal(`Nothing is kept for ${who.name}’s turn any more. /recap shows what was played.`);
    return { card: { title: 'Withdrawn', tone: 'info', lines: [`${who.name}’s turn will wait for you.`] } };
  },
});
