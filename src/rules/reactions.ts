// A reaction is what a character does about a roll or a hit once it is known, such as Defend. Its button plays the
// entry again on the same dice, and the rule that offered the reaction then finds it in its `reactions`.

export interface Reaction {
  /** The words on the reaction's button. The rules and the journal identify a reaction by its `kind`. */
  label: string;
  kind: string;
  /** The kind of a reaction that the character's own events would offer, and that this reaction replaces. */
  replaces?: string;
  /** What the reaction answers: the purpose of a roll, or the name of a hit. */
  on: string;
  /** The name of the pool from which the reaction spends a point. */
  spends?: string;
  /** The reaction rolls a new die, so a table with real dice is asked for its face. */
  draws?: boolean;
  /**
   * What the reaction could do: `improve` a success, `remedy` a hit or a lesser failure, `defend` against an attack,
   * or `rescue` a failure. The bot asks the GM before it passes time that would close the offer of a rescue.
   */
  could: 'nothing' | 'improve' | 'remedy' | 'defend' | 'rescue';
  /** Every NPC is offered this reaction, so showing it on a public card reveals nothing about the NPC's sheet. */
  uniform?: boolean;
  /** The offer closes once the character has acted in the same round of the fight. */
  beforeActing?: boolean;
  /** The reaction is played from a hand of cards, which no NPC has. */
  playersOnly?: boolean;
  /** Few tables use the reaction, so its button is shown only under **More**. */
  rare?: boolean;
  /** The label of one button that stands for this reaction and several like it. */
  under?: string;
}

export type TakenReaction = Pick<Reaction, 'kind' | 'on'>;

/** The kinds of the reactions that answer this roll or hit, in the order that they were taken. */
export function kindsOn(reactions: readonly TakenReaction[] | undefined, on: string): string[] {
  return reactions?.flatMap((reaction) => (reaction.on === on ? reaction.kind : [])) ?? [];
}

export function isTaken(reactions: readonly TakenReaction[] | undefined, { kind, on }: TakenReaction): boolean {
  return kindsOn(reactions, on).includes(kind);
}
