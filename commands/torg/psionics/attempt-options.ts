import { choice, flag, text, unlisted, whole } from '#commands/lib/options';
import { knownPowers, spans } from '#commands/lib/suggestions';
import { power, target } from '#commands/lib/verbs';
import { actions, dnModifier } from '#commands/torg/options';
import type { Torg } from '#commands/torg/types';
import type { Character } from '#rules/state';
import { coverAgainst, resistanceTo } from '#rules/torg/combat/attack';
import { effectFrom } from '#rules/torg/measures';
import { type Blank, blanksOf, HIGHEST_VALUE, MissingNumbers, type Power, parseStrain } from '#rules/torg/power';
import type { Attempt } from '#rules/torg/psionics/activate';
import { asCatalogued, filledFrom, hasBlanks, houseNumbers, shareNumbers } from '#rules/torg/psionics/blanks';
import { ORDERS } from '#rules/torg/psionics/multi-action';
import type { TorgScene } from '#rules/torg/scene';
import { powerOf, type Sheet } from '#rules/torg/sheet';
import { writePower } from '#rules/torg/sheet-edits';
import { ROUND_SECONDS } from '#rules/torg/time';
import {
  type Button,
  type Caller,
  type ChoicesOf,
  type Field,
  given,
  Question,
  type Suggesters,
  withOptions,
} from '#table';
import { lookUp, Refusal, roundsIn } from '#text';

export const effect = whole('The effect or range value that sets the strain. The power remembers it', 0, HIGHEST_VALUE);

export const circumstances = {
  effect,
  hold: flag('Hold the power ready, with no strain, instead of using it'),
  concentrate: text('Time spent to lower the DN, such as 1m'),
  distraction: whole('DN to keep concentrating: 5 talk nearby, 8 spoken to, 15 combat', 0, HIGHEST_VALUE),
  'use-dn': whole('The DN of the use, in place of a target’s resistance', 0, HIGHEST_VALUE),
  'dn-modifier': dnModifier,
  actions,
  resist: choice('Resist the strain actively, in this place among the round’s actions', ORDERS),
};

/** A form or a button supplies these options when the sheet lacks a power's numbers. */
export const blankOptions = {
  difficulty: unlisted(whole('The power’s DN', 0, HIGHEST_VALUE)),
  strain: unlisted(text('The power’s strain')),
  house: unlisted(flag('Use psibot’s own numbers')),
};
type Answers = ChoicesOf<typeof blankOptions & Pick<typeof circumstances, 'effect'>>;
const measure = text('The effect or range as you would say it, such as 2km or 250 kg, in place of effect');

export const attemptOptions = { power, target, ...circumstances, measure, ...blankOptions };
export type AttemptChoices = ChoicesOf<typeof attemptOptions>;

function numbersIn({ difficulty, strain }: Answers): Partial<Power> {
  return given({ difficulty, strain: strain === undefined ? undefined : parseStrain(strain) });
}

/**
 * Adds the numbers that the user typed (`answers`) to a power that lacks them. Numbers already on the sheet are kept.
 */
export function withBlanksFilled(
  sheet: Sheet,
  name: string,
  answers: Answers,
  catalogue: () => readonly Power[],
): Sheet {
  const own = powerOf(sheet, name);
  if (!hasBlanks(own)) return sheet;
  const typed = filledFrom(asCatalogued(own, catalogue), { ...numbersIn(answers), effect: answers.effect });
  return writePower(sheet, answers.house && hasBlanks(typed) ? filledFrom(typed, houseNumbers(typed)) : typed);
}

export function shareAnswers(scene: TorgScene, userId: string, name: string, answers: Answers): void {
  const numbers = numbersIn(answers);
  if (Object.keys(numbers).length > 0 && scene.read('gms').includes(userId))
    shareNumbers(scene, powerOf(scene.actor.sheet, name), { ...numbers, effect: answers.effect });
}

export const attemptSuggestions: Suggesters<Caller<Torg>, typeof attemptOptions> = {
  power: knownPowers,
  concentrate: spans('3 rounds', '1m', '10m', '1h'),
};

export function powerNamed({ name, sheet }: Character<Torg>, { power: typed }: { power: string }): string {
  const advice = 'Add it with /power torg, or buy it with /learn.';
  return lookUp(sheet.powers, typed, { what: `power on ${name}’s sheet`, advice }).name;
}

export function readAttempt(
  who: Character<Torg>,
  options: AttemptChoices,
  catalogue: () => readonly Power[],
  targets: readonly Character<Torg>[] = [],
): { sheet: Sheet; attempt: Attempt } {
  const name = powerNamed(who, options);
  const sheet = withBlanksFilled(who.sheet, name, options, catalogue);
  const chosen = powerOf(sheet, name);
  if (options.measure !== undefined && options.effect !== undefined)
    throw new Refusal('measure: sets the effect. Give only one of them.');
  if (targets.length > 0 && options.hold)
    throw new Refusal('A held power is not aimed at anyone yet. Leave out hold: or target:.');
  const stated = options['use-dn'] === undefined ? undefined : { label: 'DN', value: options['use-dn'] };
  const [use = stated, ...further] = targets.map((one) => stated ?? resistanceTo(powerOf(sheet, name), one.sheet));
  const attempt: Attempt = {
    power: name,
    effect: options.measure === undefined ? options.effect : effectFrom(chosen, options.measure),
    cover: stated ? undefined : targets.map((one) => coverAgainst(chosen, one)),
    hold: options.hold,
    concentrate: roundsIn(options.concentrate, ROUND_SECONDS),
    distraction: options.distraction,
    use,
    further,
    modifier: options['dn-modifier'],
    actions: options.actions,
    resist: options.resist,
  };
  return { sheet, attempt };
}

const FIELDS: Record<Blank, Field<keyof Answers>> = {
  difficulty: { name: 'difficulty', label: 'How hard is it to activate? (its DN)', hint: '12' },
  strain: { name: 'strain', label: 'How much does it strain?', hint: '12, effect, effect+3 or range+2' },
  effect: { name: 'effect', label: 'How strongly do you use it? (effect value)', hint: '10' },
};

/** Turns a refusal for missing numbers into a form, which runs the same command again with the answers. */
export function askForNumbers(caller: Pick<Caller, 'call'>, error: Error): Error {
  if (!(error instanceof MissingNumbers)) return error;
  const { power } = error;
  const hasHouse = houseNumbers(power) !== undefined;
  // House numbers fill every blank that is left, so the user is asked about them all.
  const blanks = hasHouse ? [...new Set([...blanksOf(power), ...error.blanks])] : error.blanks;
  const help = hasHouse
    ? 'No number was published. Give your own, or leave it empty and psibot uses one of its own'
    : 'From your book, or from the GM';
  const fields = blanks.map((blank) => ({ ...FIELDS[blank], help, required: !hasHouse }));
  if (blanks.includes('strain') && !blanks.includes('effect') && power.effect === undefined)
    fields.push({ ...FIELDS.effect, help: 'Needed only if the strain goes by effect or range', required: false });
  const call = withOptions<AttemptChoices>(caller.call, { power: power.name, house: hasHouse || undefined });
  const enter: Button = { label: 'Enter numbers', style: 'primary', call, form: { title: power.name, fields } };
  const lead = `${power.name} cannot be rolled without ${error.needs}.`;
  const message = hasHouse
    ? `${lead} No book gives any, so enter your own, or take the house numbers that psibot made up. You are asked only once.`
    : `${lead} Enter that from your book, or ask the GM. You are asked only once.`;
  return new Question(message, [enter, ...(hasHouse ? [{ label: 'House numbers', call }] : [])], { opensForm: true });
}
