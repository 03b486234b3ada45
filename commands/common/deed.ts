import type { Button } from '../../src/table/reply/button.ts';
import type { Card } from '../../src/table/reply/card.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import { type Character, isHidden, isNpc } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { requireApproval } from './approval.ts';
import { chancesIn, type Spend } from './buttons.ts';
import { deedView, veiledView } from './deed-views.ts';
import { changed, type Part, spendsOf } from './part.ts';

export type Headline = Pick<Card, 'title' | 'tone'>;

/** What a verb did, ready to be stored and told. */
export interface Deed<R extends Ruleset> {
  by: Part<R>;
  /** The other character that it concerned. */
  on?: Part<R>;
  /** Players must not learn who that character is. */
  masked?: boolean;
  /** Is given only the events that the reader may see. */
  headline(events: readonly R['event'][]): Headline;
  /** What players are told when an NPC does this to one of them. */
  glimpse?: Headline;
  remarks?: string[];
  /** The power that the card's buttons act on. */
  power?: string;
  again?: Button;
  defence?: Spend;
  /** It is the character's action for the round, and no mere reaction. */
  acts?: boolean;
  /** It has nothing to do with the character's powers, so the card offers no next step. */
  aside?: boolean;
  note?: string;
  secret?: boolean;
}

export const UNSEEN = 'an unseen mind';

export function glimpseOf(who: Character, target: Character, landed: boolean): Headline {
  const power = isHidden(who) ? 'An unseen power' : `${who.name}’s power`;
  return {
    title: `${power} ${landed ? 'takes hold of' : 'fails against'} ${target.name}`,
    tone: landed ? 'harm' : 'success',
  };
}

/** Whether a roll takes the hidden dice. */
export function concealed(secret: boolean | undefined, ...characters: (Character | undefined)[]): boolean {
  return secret === true || characters.some((character) => character && isNpc(character));
}

/** Stores what a verb did, and words it for the GM and for the players. */
export function conclude<R extends Ruleset>(
  turn: Turn<R>,
  { note, secret }: Pick<Deed<R>, 'note' | 'secret'>,
  done: Deed<R>,
): Outcome {
  const { by, on, masked } = done;
  // A public card would name the hidden NPC at whom the GM has aimed a player's character.
  const deed = { ...done, note, secret: secret || (on && isHidden(on.character) && !masked) };
  requireApproval(turn, by, deed.secret);
  if (deed.acts || changed(by))
    turn.save({ ...by.character, sheet: by.sheet, ...(deed.acts && { actedAt: turn.state.clock }) });
  if (on && changed(on)) turn.save({ ...on.character, sheet: on.sheet });
  if (on && (deed.secret || masked)) {
    // `/log character:` must not tell whom a secret roll was aimed at.
    turn.draft.involved.delete(on.character.id);
    if (on.character.owner) turn.draft.users.add(on.character.owner);
  }
  return {
    ...deedView(turn, deed),
    veiled: veiledView(turn, deed),
    chances: chancesIn([
      ...spendsOf(turn, on ? [by, on] : [by]),
      ...(deed.defence && !deed.secret ? [deed.defence] : []),
    ]),
    noted: true,
  };
}
