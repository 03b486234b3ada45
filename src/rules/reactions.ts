// A reaction is what a character does about a roll or a hit once it is known, such as Defend. Its button plays the entry
// again on the same dice, and the rule that offered the reaction is then handed it among its `reactions`.

export interface Reaction {
  /** The words on its button. The rules and the journal know a reaction by its `kind`. */
  label: string;
  kind: string;
  /** The kind of the character's own reaction that this one takes the place of. */
  replaces?: string;
  /** The purpose of the roll, or the name of the hit, that it answers. */
  on: string;
  /** The name of the pool that it takes a point from. */
  spends?: string;
  /** The reaction adds a die, which a table with real dice will want to type. */
  draws?: boolean;
  /**
   * The good that it could do: `improve` a success, `remedy` a hit or a lesser failure, `defend` against an attack, or
   * `rescue` a failure. The GM is asked before passing time closes a rescue.
   */
  could: 'nothing' | 'improve' | 'remedy' | 'defend' | 'rescue';
  /** Every NPC is offered this reaction, so a public card can show it without telling of the NPC's sheet. */
  uniform?: boolean;
  /** The offer closes once the character acts in that round of the fight. */
  beforeActing?: boolean;
  /** The reaction is played from a hand of cards, which no NPC has. */
  playersOnly?: boolean;
  /** Few tables use the reaction, so its button lies behind **More**. */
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
