import type { z } from 'zod';
import { Refusal } from '../../src/rules/refusal.ts';
import type { Attempt } from '../../src/rules/torg/activate.ts';
import { writePower } from '../../src/rules/torg/edit.ts';
import { type Blank, HIGHEST_VALUE, MissingNumbers, parseStrain } from '../../src/rules/torg/power.ts';
import { powerOf, resistanceOf, type Sheet } from '../../src/rules/torg/sheet.ts';
import { targetOf } from '../../src/table/characters.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import { type Field, Question } from '../../src/table/reply/button.ts';
import type { Character } from '../../src/table/state.ts';
import { choice, flag, given, text, unlisted, whole } from '../common/options.ts';
import { roundsIn } from '../common/spans.ts';
import { forActivation, spans } from '../common/suggestions.ts';
import { power, target } from '../common/verbs.ts';
import type { Torg, TorgTurn } from './types.ts';

export const effect = whole('The effect or range value that sets the strain. The power remembers it', 0, HIGHEST_VALUE);

export const circumstances = {
  effect,
  hold: flag('Hold the power ready, with no strain, instead of using it'),
  concentrate: text('Time spent to lower the DN, such as 1m'),
  distraction: whole('DN to keep concentrating: 5 talk nearby, 8 spoken to, 15 combat', 0, HIGHEST_VALUE),
  'use-dn': whole('The DN of the use, in place of a target’s resistance', 0, HIGHEST_VALUE),
  'dn-modifier': whole('Added to the activation DN, or to the use DN of an active power', -50, 50),
  actions: whole('Other actions in this round', 0, 20),
  resist: choice('Resist the strain actively, as the first or the last action', ['first', 'last']),
};

/** A form supplies these where the sheet has a blank. */
export const blankOptions = {
  difficulty: unlisted(whole('The power’s DN', 0, HIGHEST_VALUE)),
  strain: unlisted(text('The power’s strain')),
};

/** What `/activate` and `/odds` both take. */
export const attemptOptions = { power, target, ...circumstances, ...blankOptions };

export function withBlanksFilled(
  sheet: Sheet,
  name: string | undefined,
  { difficulty, strain }: { difficulty?: number; strain?: string },
): Sheet {
  if (name === undefined || (difficulty === undefined && strain === undefined)) return sheet;
  const answers = given({ difficulty, strain: strain === undefined ? undefined : parseStrain(strain) });
  // The sheet wins, so that /fix applies a later correction and not the form's old answer.
  return writePower(sheet, { groups: [], name, ...answers, ...given(powerOf(sheet, name)) });
}

export const attemptSuggestions = {
  ...forActivation,
  concentrate: spans('concentrate', '3 rounds', '1m', '10m', '1h'),
};

export interface Reading {
  /** The sheet, with any blanks filled. */
  sheet: Sheet;
  attempt: Attempt;
  target?: Character<Torg>;
}

export function readAttempt(
  turn: TorgTurn,
  who: Character<Torg>,
  options: z.output<z.ZodObject<typeof attemptOptions>>,
): Reading {
  const advice = 'Add it with /power torg, or buy it with /learn.';
  const known = lookUp(who.sheet.powers, options.power, { what: `power on ${who.name}’s sheet`, advice });
  const sheet = withBlanksFilled(who.sheet, known.name, options);

  const other = targetOf(turn, who, options.target);
  if (other && options.hold) throw new Refusal('A held power is not aimed at anyone yet. Leave out hold: or target:.');
  const resistance = other && { label: 'resistance', value: resistanceOf(other.sheet) };
  const attempt: Attempt = {
    power: known.name,
    effect: options.effect,
    hold: options.hold,
    concentrate: roundsIn(turn, options.concentrate),
    distraction: options.distraction,
    use: options['use-dn'] === undefined ? resistance : { label: 'DN', value: options['use-dn'] },
    modifier: options['dn-modifier'],
    actions: options.actions,
    resist: options.resist,
  };
  return { sheet, attempt, target: other };
}

const FIELDS: Record<Blank, Field> = {
  difficulty: { name: 'difficulty', label: 'Activation DN', hint: '12', required: true },
  strain: { name: 'strain', label: 'Strain rating', hint: '12, effect, effect+3 or range+2', required: true },
  effect: { name: 'effect', label: 'Effect or range value', hint: '10', required: true },
};

/** Turns a missing number into a form that runs the same command again with the answers. */
export function askingForNumbers<Value>(turn: TorgTurn, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof MissingNumbers) || turn.replaying) throw error;
    const fields = error.blanks.map((blank) => FIELDS[blank]);
    if (error.blanks.includes('strain'))
      fields.push({ ...FIELDS.effect, label: 'Effect or range value, if the strain uses one', required: false });
    const form = { title: error.power.name, fields };
    const call = { ...turn.call, options: { ...turn.call.options, power: error.power.name } };
    throw new Question(error.message, [{ label: 'Enter numbers', style: 'primary', call, form }], {
      opensForm: true,
    });
  }
}
