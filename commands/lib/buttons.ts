import type { Reaction } from '#rules/reactions';
import { NOBODY, type Offered } from '#rules/scene';
import type { Ruleset } from '#rules/state';
import { type ActionView, type Button, button, type Call, type CardContext, callTo, type EntryNumber } from '#table';
import type { Named } from '#text/names';
import { COMMANDS } from './declarations.ts';

/** Makes buttons act for this character, on a row of their own. */
export function buttonsForCharacter(character: { id: number }, buttons: readonly Button[]): Button[] {
  return buttons.map(({ call, ...button }, index) => ({
    call: { characterId: character.id, ...call },
    newRow: index === 0,
    ...button,
  }));
}

/** Says which, where several powers are active. */
export function dropButton(active: readonly Named[], power: string | undefined): Button {
  return button(active.length > 1 ? `Drop (${power ?? 'all'})` : 'Drop', COMMANDS.drop, { power }, { purpose: 'drop' });
}

export function undoButton(entry?: EntryNumber): Button {
  return button('Undo', COMMANDS.undo, { ask: true, entry }, { reuse: 'always' });
}

/** For a card that only a GM can take back. */
export function gmUndoButton(entry?: EntryNumber): Button {
  return { ...undoButton(entry), gmOnly: true, place: 'more' };
}

/** The user's own call, now with the answer yes. */
export function confirmation(label: string, { call }: { call: Call }, extras: Partial<Button> = {}): Button {
  return { label, style: 'danger', call: { ...call, confirmed: true }, ...extras };
}

/** A press runs `react` in commands/history/reactions.ts. Without a character, the button is for whoever presses it. */
export function reactionButton(
  { label, kind, draws, could, rare, characterId }: Reaction & { characterId?: number },
  { entry, realDice }: CardContext,
  suffix?: string,
): Button {
  const field = { name: 'dice', label: 'The faces that you rolled', hint: 'Leave empty and the bot rolls' } as const;
  return button(
    suffix ? `${label} (${suffix})` : label,
    COMMANDS.react,
    { entry, kind },
    {
      purpose: 'reaction',
      sharedLabel: label,
      place: rare ? 'more' : could === 'improve' ? undefined : 'first',
      style: could === 'rescue' ? 'primary' : undefined,
      call: { characterId },
      form: realDice && draws ? { title: label, fields: [field] } : undefined,
      // The journal knows whether it has been taken, and whether an undo has made it good again.
      reuse: 'always',
    },
  );
}

/** For a private panel. They name their character only where they are of several. */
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

/** They name their character, unless the card is about that one. Those `under` one heading have one button. */
export function reactionButtons<R extends Ruleset>(
  { reactions, known }: Pick<ActionView<R>, 'reactions' | 'known'>,
  telling: CardContext,
  about?: number,
): Button[] {
  const keys = reactions.map(({ kind, under = kind, characterId }) => `${under} ${characterId}`);
  return reactions
    .filter((_, index) => keys.indexOf(keys[index] ?? '') === index)
    .map((reaction) => {
      const { characterId, under } = reaction;
      const who = known.find(({ id }) => id === characterId);
      const name = characterId === about ? undefined : who?.name;
      const isGms = characterId !== NOBODY && !who?.owner;
      if (!under) return reactionButton({ ...reaction, rare: reaction.rare || isGms }, telling, name);
      const label = name ? `${under} (${name})` : under;
      const call = callTo(COMMANDS.choose, { entry: telling.entry }, { characterId });
      return { label, call, sharedLabel: under, purpose: 'reaction', reuse: 'always', place: 'more' };
    });
}

export function readButton(entry: CardContext['entry'], label = 'Read'): Button {
  return button(label, COMMANDS.read, { entry }, { style: 'primary', reuse: 'always' });
}
