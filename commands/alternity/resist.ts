import { contactOn, resist, throwOff } from '../../src/rules/alternity/resist.ts';
import type { Running } from '../../src/rules/alternity/sheet.ts';
import { passiveSteps } from '../../src/rules/alternity/target.ts';
import { type Named, sameName } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { sum } from '../../src/rules/working.ts';
import { actor } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { listNames, lookUp } from '../../src/table/input/lookup.ts';
import { type Character, isHidden, isNpc } from '../../src/table/state.ts';
import { concealed, conclude, UNSEEN } from '../common/deed.ts';
import { rollOptions, text } from '../common/options.ts';
import { signed } from '../common/phrases.ts';
import { actorIn, forActor } from '../common/suggestions.ts';
import { VERBS } from '../common/verbs.ts';
import { steps } from './attempt.ts';
import { headlineOf } from './narration.ts';
import type { Alternity, AlternityTurn } from './types.ts';

/** A running Contact. They all share one name, so each goes by its sender's. */
interface Intrusion extends Named {
  sender: Character<Alternity>;
  contact: Running;
  /** Players do not know of it, or not whose it is. */
  masked: boolean;
}

function intrusionsOn(turn: AlternityTurn, who: Character<Alternity>): Intrusion[] {
  return turn.state.characters.flatMap((sender) => {
    const contact = sender.away ? undefined : contactOn(sender.sheet, who.id);
    return contact ? [{ name: sender.name, sender, contact, masked: isHidden(sender) || contact.covert === true }] : [];
  });
}

function nameable(turn: AlternityTurn, all: readonly Intrusion[]): Intrusion[] {
  return all.filter(({ masked }) => turn.isGm || !masked);
}

/** A masked contact cannot be asked for by a player. A roll meets it once no other is left. */
function chosen(turn: AlternityTurn, all: readonly Intrusion[], typed: string | undefined): Intrusion | undefined {
  const { targetId } = turn.call;
  if (targetId !== undefined) return all.find(({ sender }) => sender.id === targetId);
  if (typed !== undefined && !sameName(typed, 'Contact')) {
    return lookUp(nameable(turn, all), typed, {
      what: 'sender of a contact',
      advice: 'Leave out power: for a plain Resolve-mental check.',
    });
  }
  const known = all.filter(({ masked }) => !masked);
  if (known.length > 1)
    throw new Refusal(`Several minds are in contact. Say whose to throw off with power:, one of ${listNames(known)}.`);
  return known[0] ?? all[0];
}

function deedOf(name: string, intrusion: Intrusion | undefined, success: boolean): string {
  if (!intrusion) return `${name}’s Resolve-mental`;
  return `${name} ${success ? 'throws off' : 'cannot throw off'} ${intrusion.masked ? UNSEEN : intrusion.name}`;
}

export const resistCommand = gameCommand({
  ...VERBS.resist,
  examples: ['/resist'],
  options: { power: text('Whose Contact to throw off, where there are several'), steps, ...rollOptions },
  suggest: {
    ...forActor,
    power: (turn: AlternityTurn, options) => nameable(turn, intrusionsOn(turn, actorIn(turn, options))),
  },
  run(turn: AlternityTurn, options) {
    const who = actor(turn, options.character);
    const intrusion = chosen(turn, intrusionsOn(turn, who), options.power);
    const { sender, contact, masked } = intrusion ?? {};
    // With no sender it keeps its own id, so that a rerun finds none either.
    turn.call = { ...turn.call, targetId: sender?.id ?? who.id };
    const { sheet, events, success } = resist(
      who.sheet,
      { contact, steps: options.steps },
      turn.dice(who, concealed(options.secret || masked, sender)),
    );
    if (sender) turn.mention(sender);
    const deed = deedOf(who.name, intrusion, success);
    const secret = options.secret || (isNpc(who) && (masked || isHidden(who)));
    return conclude(
      turn,
      { ...options, secret },
      {
        masked,
        by: { character: who, sheet, events },
        on: sender &&
          contact && {
            character: sender,
            ...(success ? throwOff(sender.sheet, contact) : { sheet: sender.sheet, events: [] }),
          },
        headline: (seen) => headlineOf(seen, 'resist', deed),
        glimpse: { title: deed, tone: success && isNpc(who) ? 'failure' : 'success' },
        remarks: [`Passive resistance: any power aimed at ${who.name} is at step ${signed(sum(passiveSteps(sheet)))}.`],
        aside: true,
      },
    );
  },
});
