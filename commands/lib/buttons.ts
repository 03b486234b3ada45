import type { Reaction } from '#rules/reactions';
import { NOBODY, type Offered } from '#rules/scene';
import type { Ruleset } from '#rules/state';
import {
  type ActionView,
  type Button,
  button,
  type Call,
  type CardContext,
  callTo,
  type EntryNumber,
  type TakenBy,
} from '#table';
import type { Named } from '#text';
import { COMMANDS } from './declarations.ts';

const DICE_FIELD = {
  name: 'dice' satisfies keyof TakenBy<typeof COMMANDS.react>,
  label: 'The faces that you rolled',
  hint: 'Leave empty and the bot rolls',
};

/** Sets the character that each button acts for. The buttons start a new row. */
export function buttonsForCharacter(character: { id: number }, buttons: readonly Button[]): Button[] {
  return buttons.map(({ call, ...button }, index) => ({
    call: { characterId: character.id, ...call },
    newRow: index === 0,
    ...button,
  }));
}

export function dropButton(active: readonly Named[], power: string | undefined): Button {
  return button(active.length > 1 ? `Drop (${power ?? 'all'})` : 'Drop', COMMANDS.drop, { power }, { purpose: 'drop' });
}

export function undoButton(entry?: EntryNumber): Button {
  return button('Undo', COMMANDS.undo, { ask: true, entry }, { reuse: 'always' });
}

export function gmUndoButton(entry?: EntryNumber): Button {
  return { ...undoButton(entry), gmOnly: true, place: 'more' };
}

export function confirmation(label: string, { call }: { call: Call }, extras: Partial<Button> = {}): Button {
  return { label, style: 'danger', call: { ...call, confirmed: true }, ...extras };
}

/**
 * Builds a button that calls `react` in commands/history/reactions.ts. With no `characterId`, whoever presses it
 * reacts.
 */
export function reactionButton(
  { label, kind, draws, could, rare, overflow, characterId }: Reaction & { characterId?: number },
  { entry, realDice }: CardContext,
  suffix?: string,
): Button {
  const usualPlace = could === 'improve' ? undefined : 'first';
  return {
    label: suffix ? `${label} (${suffix})`.replace(') (', ', ') : label,
    call: callTo(COMMANDS.react, { entry, kind }, { characterId }),
    purpose: 'reaction',
    sharedLabel: label,
    place: rare ? 'more' : usualPlace,
    overflow,
    style: could === 'rescue' ? 'primary' : undefined,
    form: realDice && draws ? { title: label, fields: [DICE_FIELD] } : undefined,
    // /undo can make the reaction available again, so the button never expires. Taking a reaction twice is refused.
    reuse: 'always',
  };
}

/** Reaction buttons for a private panel. The labels name characters only if more than one character can react. */
export function ownReactionButtons(
  reactions: readonly Offered[],
  among: readonly (Named & { id: number })[],
  telling: CardContext,
): Button[] {
  const isSeveral = reactions.some(({ characterId }) => characterId !== reactions[0]?.characterId);
  return reactions.map((one) =>
    reactionButton(one, telling, isSeveral ? among.find(({ id }) => id === one.characterId)?.name : undefined),
  );
}

/** Each button's label names the character who reacts, unless that character's id is `about`. */
export function reactionButtons<R extends Ruleset>(
  { reactions, known }: Pick<ActionView<R>, 'reactions' | 'known'>,
  telling: CardContext,
  about?: number,
): Button[] {
  const buttonKeys = reactions.map(({ kind, under = kind, characterId }) => `${under} ${characterId}`);
  const isFirstOfButton = buttonKeys.map((key, index) => buttonKeys.indexOf(key) === index);
  const distinct = reactions.filter((_, index) => isFirstOfButton[index]);
  return distinct.map((reaction) => {
    const { characterId, under } = reaction;
    const who = known.find(({ id }) => id === characterId);
    const name = characterId === about ? undefined : who?.name;
    const isForNpc = characterId !== NOBODY && !who?.owner;
    if (!under) return reactionButton({ ...reaction, rare: reaction.rare || isForNpc }, telling, name);
    const label = name ? `${under} (${name})` : under;
    const call = callTo(COMMANDS.choose, { entry: telling.entry }, { characterId });
    return { label, call, sharedLabel: under, purpose: 'reaction', reuse: 'always', place: 'more' };
  });
}

export function readButton(entry: CardContext['entry'], label = 'Read'): Button {
  return button(label, COMMANDS.read, { entry }, { style: 'primary', reuse: 'always' });
}
