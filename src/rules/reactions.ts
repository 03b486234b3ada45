// A character reacts to a roll or a hit after seeing it, for example with Defend. Pressing the reaction's button
// replays the entry on the same dice. This time, the rule finds the reaction in `reactions` and applies it.

export interface Reaction {
  /** The button's text. The rules and the journal identify a reaction by `kind` instead. */
  label: string;
  kind: string;
  /** A reaction `kind`. The character is offered this reaction instead of that one. */
  replaces?: string;
  /** Names the roll or hit that the character reacts to. */
  on: string;
  /** The reaction costs one point from the pool with this name. */
  spends?: string;
  /** The reaction rolls a new die. Players who use real dice must type its face. */
  draws?: boolean;
  /**
   * The reaction could `improve` a success, `defend` against an attack, `remedy` a hit or a minor failure, or
   * `rescue` any other failure. The bot asks the GM before it lets the offer of a rescue expire.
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
  /** The label of a shared button. Reactions with the same label are grouped under that button. */
  under?: string;
}

export type TakenReaction = Pick<Reaction, 'kind' | 'on'>;

/** Lists the `kind` of each reaction taken to one roll or hit, oldest first. */
export function kindsOn(reactions: readonly TakenReaction[] | undefined, on: string): string[] {
  return reactions?.flatMap((reaction) => (reaction.on === on ? reaction.kind : [])) ?? [];
}

export function isTaken(reactions: readonly TakenReaction[] | undefined, { kind, on }: TakenReaction): boolean {
  return kindsOn(reactions, on).includes(kind);
}
