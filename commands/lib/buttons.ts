import type { Reaction } from '#rules/reactions';
import { NOBODY, type Offered } from '#rules/scene';
import type { Character } from '#rules/state';
import { type ActionView, type Button, button, type Call, type CardContext, type EntryNumber, type View } from '#table';
import type { Named } from '#text';
import { COMMANDS } from './declarations.ts';

const DICE_FIELD = { name: 'dice', label: 'The faces that you rolled', hint: 'Leave empty and the bot rolls' } as const;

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

type OpenReaction = Reaction & { characterId?: number };

/** The button calls `react` in commands/history/reactions.ts. With no `characterId`, whoever presses it reacts. */
export function reactionButton(reaction: OpenReaction, { entry, realDice }: CardContext, suffix?: string): Button {
  const { label, kind, draws, could, rare, overflow, characterId } = reaction;
  const usualPlace = could === 'improve' ? undefined : 'first';
  const options = { entry, kind };
  return button(suffix ? `${label} (${suffix})`.replace(') (', ', ') : label, COMMANDS.react, options, {
    call: { characterId },
    purpose: 'reaction',
    sharedLabel: label,
    place: rare ? 'more' : usualPlace,
    overflow,
    style: could === 'rescue' ? 'primary' : undefined,
    form: realDice && draws ? { title: label, fields: [DICE_FIELD] } : undefined,
    // /undo can make the reaction available again, so the button never expires. Taking a reaction twice is refused.
    reuse: 'always',
  });
}

/** Reaction buttons for a private panel. The labels name characters only if more than one character can react. */
export function ownReactionButtons(reactions: readonly Offered[], { known }: View, telling: CardContext): Button[] {
  const isSeveral = reactions.some(({ characterId }) => characterId !== reactions[0]?.characterId);
  const nameOf = ({ characterId }: Offered): string | undefined => known.find(({ id }) => id === characterId)?.name;
  return reactions.map((one) => reactionButton(one, telling, isSeveral ? nameOf(one) : undefined));
}

type Reacting = Pick<ActionView, 'reactions' | 'known'>;

/** Each button's label names the character who reacts, unless that character's id is `about`. */
export function reactionButtons({ reactions, known }: Reacting, telling: CardContext, about?: number): Button[] {
  const keyOf = ({ kind, under = kind, characterId }: Offered): string => `${under} ${characterId}`;
  const keys = reactions.map(keyOf);
  const distinct = reactions.filter((one, index) => keys.indexOf(keyOf(one)) === index);
  return distinct.map((reaction) => {
    const { characterId, under } = reaction;
    const who = known.find(({ id }) => id === characterId);
    const name = characterId === about ? undefined : who?.name;
    const isForNpc = characterId !== NOBODY && !who?.owner;
    if (!under) return reactionButton({ ...reaction, rare: reaction.rare || isForNpc }, telling, name);
    const manner = { sharedLabel: under, purpose: 'reaction', reuse: 'always', place: 'more' } as const;
    const label = name ? `${under} (${name})` : under;
    return button(label, COMMANDS.choose, { entry: telling.entry }, { call: { characterId }, ...manner });
  });
}

export function readButton(entry: EntryNumber, label = 'Read'): Button {
  return button(label, COMMANDS.read, { entry }, { style: 'primary', reuse: 'always' });
}

export function withdrawButton({ id }: { id: number }): Button {
  return button('Withdraw', COMMANDS.withdraw, {}, { call: { characterId: id }, reuse: 'always' });
}

/** The button goes stale once the clock has moved, so a double tap or a second GM moves the clock only once. */
const MOVES_CLOCK = { watch: ['clock'], reuse: 'always', gmOnly: true, place: 'more' } satisfies Partial<Button>;
const FOREMOST = { style: 'primary', newRow: true, place: 'first' } as const;
export const END_ROUND = button('End round', COMMANDS.time, {}, { ...MOVES_CLOCK, ...FOREMOST });
export const ONE_MINUTE = button('+1 minute', COMMANDS.time, { for: '1m' }, MOVES_CLOCK);
export const EVERYONE_RESTS = button('Everyone rests', COMMANDS.time, { rest: true }, MOVES_CLOCK);
export const CATCH_UP = button('Catch up', COMMANDS.time, { for: 'catch-up' }, MOVES_CLOCK);
export const SYNC = button('Sync', COMMANDS.time, { sync: true }, MOVES_CLOCK);

export function sceneButtons({ characters, clock }: View): Button[] {
  const isAnyoneAhead = characters.some(({ away, sheet }) => !away && sheet.time > clock);
  return [END_ROUND, ONE_MINUTE, ...(isAnyoneAhead ? [CATCH_UP] : []), EVERYONE_RESTS];
}

type Offers = { again?: boolean; power?: string; noNextSteps?: boolean; noDrop?: boolean };

export function nextButtons(view: ActionView, who: Character, entry: number, offers: Offers): Button[] {
  const { system, fight, asked } = view;
  const { again, power, noNextSteps, noDrop } = offers;
  // In a fight, upkeep is paid at the end of the round, and nobody rests.
  const leftOut = [...(fight ? ['rest', 'upkeep'] : []), ...(noDrop ? ['drop'] : [])];
  const steps = system.wording.nextSteps(who.sheet, power).filter(({ purpose }) => !noNextSteps || purpose === 'pool');
  return buttonsForCharacter(who, [
    ...(again && !asked ? [button('Again', COMMANDS.again, { entry })] : []),
    ...steps.filter(({ purpose }) => !purpose || !leftOut.includes(purpose)),
  ]);
}
