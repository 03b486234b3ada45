import { actor } from '../../src/table/cast.ts';
import { characterKey } from '../../src/table/journal/images.ts';
import { type Button, Question } from '../../src/table/reply/button.ts';
import type { Card } from '../../src/table/reply/card.ts';
import type { Outcome } from '../../src/table/reply/outcome.ts';
import { type Character, isNpc } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { chancesIn, type Offer } from './buttons.ts';
import { deedView, veiledView } from './deed-views.ts';
import { changed, offersOf, type Part } from './part.ts';
import { duration } from './phrases.ts';

export type Headline = Pick<Card, 'title' | 'tone'>;

/** What a verb did, ready to be stored and told. */
export interface Deed<R extends Ruleset> {
  by: Part<R>;
  /** The other character that it concerned. */
  on?: Part<R>;
  /** Is given only the events that the reader may see. */
  headline(events: readonly R['event'][]): Headline;
  /** What players are told when an NPC does this to one of them. */
  glimpse?: Headline;
  remarks?: string[];
  /** The power that the card's buttons act on. */
  power?: string;
  again?: Button;
  defence?: Offer;
  /** It is the character's action for the round, and no mere reaction. */
  acts?: boolean;
  /** It has nothing to do with the character's powers, so the card offers no next step. */
  aside?: boolean;
  note?: string;
  secret?: boolean;
}

/** A character who was away rejoins at the scene clock, having been charged nothing. */
export function rejoin<R extends Ruleset>(turn: Turn<R>, character: Character<R>): Character<R> {
  if (!character.away) return character;
  return {
    ...character,
    away: false,
    sheet: { ...character.sheet, time: Math.max(character.sheet.time, turn.state.clock) },
  };
}

/** The character that a verb is for. To act is to be back. */
export function performer<R extends Ruleset>(turn: Turn<R>, name: string | undefined): Character<R> {
  const character = rejoin(turn, actor(turn, name));
  turn.save(character);
  return character;
}

/** Stands in for a user who rolls a plain check without a character. */
export function bystander<R extends Ruleset>(turn: Turn<R>): Character<R> {
  return {
    id: 0,
    name: turn.isGm ? 'The GM' : 'A player',
    owner: turn.userId,
    away: false,
    sheet: turn.system.mechanics.blank(turn.state.clock),
  };
}

/** Whether a roll takes the hidden dice. */
export function concealed(secret: boolean | undefined, ...characters: (Character | undefined)[]): boolean {
  return secret === true || characters.some((character) => character && isNpc(character));
}

function requireApproval<R extends Ruleset>(turn: Turn<R>, { character, sheet }: Part<R>): void {
  const { roundSeconds } = turn.system.mechanics;
  const ahead = (sheet.time - turn.state.clock) / roundSeconds;
  if (turn.isGm || turn.replaying || turn.settings.pace !== 'gm' || ahead <= 1 || sheet.time === character.sheet.time)
    return;
  turn.cup.settle(turn.isGm);
  const approve: Button = {
    label: 'Approve',
    style: 'primary',
    call: turn.call,
    gmOnly: true,
    watch: [characterKey(character.id)],
  };
  const request = `${character.name} asks to /${turn.call.command}, which ends ${duration(ahead, roundSeconds)} past the scene.`;
  throw new Question(`${request} Nothing happens until a GM approves.`, [approve], { open: true });
}

/** Stores what a verb did, and words it for the GM and for the players. */
export function conclude<R extends Ruleset>(
  turn: Turn<R>,
  { note, secret }: Pick<Deed<R>, 'note' | 'secret'>,
  done: Deed<R>,
): Outcome {
  const deed = { ...done, note, secret };
  const { by, on } = deed;
  requireApproval(turn, by);
  if (deed.acts || changed(by))
    turn.save({ ...by.character, sheet: by.sheet, ...(deed.acts && { actedAt: turn.state.clock }) });
  if (on && changed(on)) turn.save({ ...on.character, sheet: on.sheet });
  if (on && deed.secret) {
    // `/log character:` must not tell whom a secret roll was aimed at.
    turn.draft.involved.delete(on.character.id);
    if (on.character.owner) turn.draft.users.add(on.character.owner);
  }
  return {
    ...deedView(turn, deed),
    veiled: veiledView(turn, deed),
    chances: chancesIn(offersOf(turn, on ? [by, on] : [by])),
    noted: true,
  };
}
