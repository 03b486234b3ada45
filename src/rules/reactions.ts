// A reaction is something that a character does after seeing a roll or a hit, such as Defend. Pressing its button
// resolves the original action again on the same dice, this time with the reaction.

export interface Reaction {
  /** The button's text. */
  label: string;
  kind: string;
  /** This reaction is offered instead of the reaction whose `kind` is given here. */
  replaces?: string;
  /** Names the roll or hit that the character reacts to. */
  on: string;
  /** The id of the character whose roll it changes, if that is not the one who reacts. */
  helps?: number;
  /** The reaction costs one point from the pool with this name, or the card with this name. */
  spends?: string;
  /** The reaction rolls a new die. Players who use real dice must type its face. */
  draws?: boolean;
  /**
   * How the reaction could help:
   * - `improve` makes a success better.
   * - `defend` opposes an attack.
   * - `remedy` softens a hit, or a failed routine check such as a recovery roll.
   * - `rescue` may turn a failed action into a success.
   * - `overrule` takes back a choice that the bot made for the character.
   */
  could: 'nothing' | 'improve' | 'remedy' | 'defend' | 'rescue' | 'overrule';
  /** Every NPC is offered this reaction, so showing it on a public card reveals nothing about the NPC's sheet. */
  uniform?: boolean;
  /** The offer expires when the character acts or the round ends. */
  beforeActing?: boolean;
  /** The reaction costs a card from Torg's drama deck. Only players hold those cards. */
  playersOnly?: boolean;
  /**
   * It is offered only after a certain result. So players see it only on an open roll of their own, and a correction
   * that changes the result takes it back.
   */
  needsResult?: boolean;
  /** Few groups use the reaction, so its button appears only under **More**. */
  rare?: boolean;
  /** Reactions with the same `under` are grouped behind one button, which shows this text. */
  under?: string;
  /** If the card has no room for the button, it goes in a menu with this heading. */
  overflow?: string;
}

/** Offered when a standing order has ended a power. It plays the same span again as though there were no order. */
export const PUSH_ON: Reaction = { label: 'Push on', kind: 'push-on', on: 'standing order', could: 'overrule' };

export interface TakenReaction extends Pick<Reaction, 'kind' | 'on'> {
  /** Adds the reaction to the scene's `usedReactions`. After a correction, it may have nothing left to change. */
  noteUse?(): void;
}

/** Lists the kinds of the reactions to one roll or hit, oldest first. */
export function kindsOn(reactions: readonly TakenReaction[] | undefined, on: string): string[] {
  return reactions?.flatMap((reaction) => (reaction.on === on ? reaction.kind : [])) ?? [];
}

export function isTaken(reactions: readonly TakenReaction[] | undefined, { kind, on }: TakenReaction): boolean {
  return kindsOn(reactions, on).includes(kind);
}
