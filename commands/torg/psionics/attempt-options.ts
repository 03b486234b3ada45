import { choice, flag, text, whole } from '#commands/lib/options';
import { knownPowers, spans } from '#commands/lib/suggestions';
import { power, target } from '#commands/lib/verbs';
import { actions, dnModifier, effect } from '#commands/torg/options';
import type { Character } from '#rules/state';
import { coverAgainst, resistanceTo } from '#rules/torg/combat/attack';
import { effectFrom } from '#rules/torg/measures';
import { HIGHEST_VALUE } from '#rules/torg/power';
import type { Attempt } from '#rules/torg/psionics/activate';
import type { ReadCatalogue } from '#rules/torg/psionics/catalogue';
import { ORDERS } from '#rules/torg/psionics/multi-action';
import type { Torg } from '#rules/torg/scene';
import { powerOf, type Sheet } from '#rules/torg/sheet';
import { ROUND_SECONDS } from '#rules/torg/time';
import type { Caller, ChoicesOf, Suggesters } from '#table';
import { lookUp, Refusal, roundsIn } from '#text';
import { blankOptions, withBlanksFilled } from './blanks.ts';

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

const measure = text('The effect or range as you would say it, such as 2km or 250 kg, in place of effect');

export const attemptOptions = { power, target, ...circumstances, measure, ...blankOptions };
export type AttemptChoices = ChoicesOf<typeof attemptOptions>;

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
  catalogue: ReadCatalogue,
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
  const [use = stated, ...further] = targets.map((one) => stated ?? resistanceTo(chosen, one.sheet));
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
