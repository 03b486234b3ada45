// A character reacts to a roll or a hit after seeing it, for example with Defend. Pressing the reaction's button
// replays the entry on the same dice. This time, the rule finds the reaction in `reactions` and applies it.

export interface Reaction {
  /** The button's text. The rules and the journal identify a reaction by `kind` instead. */
  label: string;
  kind: string;
  /** Offering this reaction hides the character's usual offer of the named kind. */
  replaces?: string;
  /** Identifies the roll or hit that the character reacts to. It holds the roll's purpose or the hit's name. */
  on: string;
  /** The reaction costs one point from the pool with this name. */
  spends?: string;
  /** The reaction rolls a new die. Players who use real dice must type its face. */
  draws?: boolean;
  /**
   * The reaction's possible benefit: `improve` a success, `remedy` a hit or a lesser failure, `defend` against an
   * attack, or `rescue` a failure. If passing time would make a rescue expire, the bot asks the GM first.
   */
  could: 'nothing' | 'improve' | 'remedy' | 'defend' | 'rescue';
  /** Every NPC is offered this reaction, so showing it on a public card reveals nothing about the NPC's sheet. */
  uniform?: boolean;
  /** The offer expires when the character acts or the round ends. */
  beforeActing?: boolean;
  /** The reaction needs a card from a player's hand, so NPCs cannot take it. */
  playersOnly?: boolean;
  /** Few groups use the reaction, so its button appears only under **More**. */
  rare?: boolean;
  /** Reactions with the same `under` share one button, which has this label. */
  under?: string;
}

export type TakenReaction = Pick<Reaction, 'kind' | 'on'>;

/** The kinds of the reactions taken to one roll or hit, oldest first. */
export function kindsOn(reactions: readonly TakenReaction[] | undefined, on: string): string[] {
  return reactions?.flatMap((reaction) => (reaction.on === on ? reaction.kind : [])) ?? [];
}

export function isTaken(reactions: readonly TakenReaction[] | undefined, { kind, on }: TakenReaction): boolean {
  return kindsOn(reactions, on).includes(kind);
}
