// Asks for the numbers that a power lacks, and writes the answers on the sheet.

import { flag, text, unlisted, whole } from '#commands/lib/options';
import type { power } from '#commands/lib/verbs';
import type { effect } from '#commands/torg/options';
import { type Blank, blanksOf, HIGHEST_VALUE, MissingNumbers, type Power, parseStrain } from '#rules/torg/power';
import { answered, hasBlanks, houseNumbers, type ReadCatalogue, shareNumbers } from '#rules/torg/psionics/catalogue';
import type { TorgScene } from '#rules/torg/scene';
import { powerOf, type Sheet } from '#rules/torg/sheet';
import { writePower } from '#rules/torg/sheet-edits';
import { type Button, type Caller, type ChoicesOf, type Field, given, Question, withOptions } from '#table';

/** A form or a button supplies these options when the sheet lacks a power's numbers. */
export const blankOptions = {
  difficulty: unlisted(whole('The power’s DN', 0, HIGHEST_VALUE)),
  strain: unlisted(text('The power’s strain')),
  house: unlisted(flag('Use psibot’s own numbers')),
};

type Answers = ChoicesOf<typeof blankOptions & { effect: typeof effect }>;
type Answered = Answers & ChoicesOf<{ power: typeof power }>;

function numbersIn({ difficulty, strain }: Answers): Partial<Power> {
  return given({ difficulty, strain: strain === undefined ? undefined : parseStrain(strain) });
}

/** Adds the numbers that the user typed to a power that lacks them. Numbers already on the sheet are kept. */
export function withBlanksFilled(sheet: Sheet, name: string, answers: Answers, catalogue: ReadCatalogue): Sheet {
  const own = powerOf(sheet, name);
  if (!hasBlanks(own)) return sheet;
  return writePower(sheet, answered(own, catalogue, { ...numbersIn(answers), effect: answers.effect }, answers.house));
}

export function shareAnswers(scene: TorgScene, userId: string, name: string, answers: Answers): void {
  const numbers = numbersIn(answers);
  if (Object.keys(numbers).length > 0 && scene.read('gms').includes(userId))
    shareNumbers(scene, powerOf(scene.actor.sheet, name), { ...numbers, effect: answers.effect });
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
  const call = withOptions<Answered>(caller.call, { power: power.name, house: hasHouse || undefined });
  const enter: Button = { label: 'Enter numbers', style: 'primary', call, form: { title: power.name, fields } };
  const lead = `${power.name} cannot be rolled without ${error.needs}.`;
  const message = hasHouse
    ? `${lead} No book gives any, so enter your own, or take the house numbers that psibot made up. You are asked only once.`
    : `${lead} Enter that from your book, or ask the GM. You are asked only once.`;
  return new Question(message, [enter, ...(hasHouse ? [{ label: 'House numbers', call }] : [])], { opensForm: true });
}
