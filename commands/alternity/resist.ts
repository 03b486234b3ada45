import { contactOn, resist, throwOff } from '../../src/rules/alternity/resist.ts';
import type { Running } from '../../src/rules/alternity/sheet.ts';
import { passiveSteps } from '../../src/rules/alternity/target.ts';
import { type Named, sameName } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { sum } from '../../src/rules/working.ts';
import { actor } from '../../src/table/cast.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { listNames, lookUp } from '../../src/table/input/lookup.ts';
import { type Character, isNpc } from '../../src/table/state.ts';
import { concealed, conclude } from '../kit/deed.ts';
import { rollOptions, text } from '../kit/options.ts';
import { signed } from '../kit/phrases.ts';
import { actorIn, forActor } from '../kit/suggestions.ts';
import { VERBS } from '../kit/verbs.ts';
import { steps } from './attempt.ts';
import { headlineOf } from './narration.ts';
import type { Alternity, AlternityTurn } from './types.ts';

/** A running Contact. They all share one name, so each goes by its sender's. */
interface Intrusion extends Named {
  sender: Character<Alternity>;
  contact: Running;
}

function intrusionsOn(turn: AlternityTurn, who: Character<Alternity>): Intrusion[] {
  return turn.state.characters.flatMap((sender) => {
    const contact = contactOn(sender.sheet, who.id);
    return contact ? [{ name: sender.name, sender, contact }] : [];
  });
}

function chosen(all: readonly Intrusion[], typed: string | undefined): Intrusion | undefined {
  if (typed !== undefined && !(all.length > 0 && sameName(typed, 'Contact'))) {
    return lookUp(all, typed, {
      what: 'sender of a contact',
      advice: 'Leave out power: for a plain Resolve-mental check.',
    });
  }
  if (all.length > 1)
    throw new Refusal(`Several minds are in contact. Say whose to throw off with power:, one of ${listNames(all)}.`);
  return all[0];
}

export const resistCommand = gameCommand({
  ...VERBS.resist,
  examples: ['/resist'],
  options: { power: text('Whose Contact to throw off, where there are several'), steps, ...rollOptions },
  suggest: { ...forActor, power: (turn: AlternityTurn, options) => intrusionsOn(turn, actorIn(turn, options)) },
  run(turn: AlternityTurn, options) {
    const who = actor(turn, options.character);
    const intrusion = chosen(intrusionsOn(turn, who), options.power);
    const { sender, contact } = intrusion ?? {};
    const { sheet, events, success } = resist(
      who.sheet,
      { contact, steps: options.steps },
      turn.dice(who, concealed(options.secret, sender)),
    );
    if (sender) turn.mention(sender);
    const deed = sender
      ? `${who.name} ${success ? 'throws off' : 'cannot throw off'} ${sender.name}`
      : `${who.name} resists`;
    return conclude(turn, options, {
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
    });
  },
});
