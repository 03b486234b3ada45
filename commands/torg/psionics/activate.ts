import { confirmation } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { askGmIfDying } from '#commands/lib/dying';
import { choice, flag, rollOptions, text, whole } from '#commands/lib/options';
import { plural } from '#commands/lib/phrases';
import { offeringPowers } from '#commands/lib/powers';
import { knownPowers, spans } from '#commands/lib/suggestions';
import { aimedPower, allDown, type Headline, onTargets } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { power, target } from '#commands/lib/verbs';
import { andKnockout } from '#commands/torg/narration';
import { actions, dnModifier, effect } from '#commands/torg/options';
import { act, rejoined } from '#rules/acting';
import { living } from '#rules/combat';
import { characterKey } from '#rules/state';
import { concentrating } from '#rules/torg/character/concentration';
import { coverAgainst, landUses, resistanceTo } from '#rules/torg/combat/attack';
import { effectFrom, HIGHEST_VALUE, type Power } from '#rules/torg/power';
import { type Attempt, activate, activateInFight } from '#rules/torg/psionics/activate';
import type { ReadCatalogue } from '#rules/torg/psionics/catalogue';
import { ORDERS } from '#rules/torg/psionics/multi-action';
import { warningFor } from '#rules/torg/psionics/odds';
import { checksIn } from '#rules/torg/roll';
import { contextOf, type Torg, type TorgCharacter, type TorgScene } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { isDead, isUnconscious, powerOf, type Sheet } from '#rules/torg/sheet';
import { ROUND_SECONDS } from '#rules/torg/time';
import { actor, type Caller, type ChoicesOf, Question, type Seen, targetsOf } from '#table';
import { lookUp, named, Refusal, roundsIn } from '#text';
import { askForNumbers, blankOptions, shareAnswers, withBlanksFilled } from './blanks.ts';
import { numbersUsed, resultOf } from './power-results.ts';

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
type AttemptChoices = ChoicesOf<typeof attemptOptions>;

export const attemptSuggestions = { power: knownPowers<Torg>, concentrate: spans('3 rounds', '1m', '10m', '1h') };

function powerNamed({ name, sheet }: TorgCharacter, { power: typed }: { power: string }): string {
  const advice = 'Add it with /power torg, or buy it with /learn.';
  return lookUp(sheet.powers, typed, { what: `power on ${name}’s sheet`, advice }).name;
}

export function readAttempt(
  who: TorgCharacter,
  options: AttemptChoices,
  catalogue: ReadCatalogue,
  targets: readonly TorgCharacter[] = [],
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
  const effect = options.measure === undefined ? options.effect : effectFrom(chosen, options.measure);
  const cover = stated ? undefined : targets.map((one) => coverAgainst(chosen, one));
  const concentrate = roundsIn(options.concentrate, ROUND_SECONDS);
  const { hold, distraction, 'dn-modifier': modifier, actions, resist } = options;
  const manner = { hold, concentrate, distraction, modifier, actions, resist };
  return { sheet, attempt: { power: name, effect, cover, use, further, ...manner } };
}

function warnOfStrain(caller: Caller<Torg>, choices: AttemptChoices): void {
  const who = actor(caller);
  const { sheet, attempt } = readAttempt(who, choices, () => caller.view.catalogue);
  askGmIfDying(caller, attempt.concentrate ?? 1);
  // Each target after the first counts as one more action.
  const actions = (attempt.actions ?? 0) + Math.max(0, targetsOf(caller).filter(({ id }) => id !== who.id).length - 1);
  const spent = concentrating(sheet)?.spent ?? 0;
  const rollsNow = !caller.view.fight || (attempt.concentrate ?? concentrating(sheet)?.rounds ?? 1) <= spent + 1;
  if (caller.call.confirmed || !rollsNow) return;
  const warning = warningFor(sheet, { ...attempt, actions }, settingsIn(caller.view.settings));
  if (!warning) return;
  const { rating, resistance, points } = warning.strain;
  const fate = warning.danger === 'knockout' ? `knock ${who.name} out` : `wound ${who.name}`;
  const message = `The strain would ${fate}: ${rating} against ${resistance} is ${plural(points, 'point')}. Lower the effect, /recover first, or go ahead.`;
  throw new Question(message, [confirmation('Go ahead', caller, { watch: [characterKey(who.id)] })]);
}

function headline(view: Seen<Torg, AttemptChoices>): Headline {
  const { before, events } = view.own;
  const { name } = view.own.character;
  const power = powerUsed(view).name;
  const [activation] = checksIn(events, 'activation');
  const uses = checksIn(events, 'use');
  const successes = uses.filter(({ success }) => success);
  const what = `${power}${onTargets(view)}`;
  if (events.some(({ type }) => type === 'concentrating'))
    return { title: `${name} concentrates on ${power}`, tone: 'info' };
  if (successes[0]) {
    const level = successes[0].veiled ? 'Success' : `${successes[0].level} success`;
    const outcome = uses.length > 1 ? `${successes.length} of ${uses.length}` : level;
    return { title: `${outcome}: ${name} uses ${what}`, tone: 'success' };
  }
  if (uses.length > 0) return { title: `No effect: ${name} uses ${what}`, tone: 'failure' };
  if (activation?.success)
    return { title: `Success: ${name} activates ${what}${view.choices.hold ? ' and holds it' : ''}`, tone: 'success' };
  if (!activation && named(before.active, power)) return { title: `${name} uses ${what}`, tone: 'success' };
  return { title: `Failure: ${name} cannot activate ${power}`, tone: 'failure' };
}

function powerUsed({ own: { character }, choices }: Seen<Torg, AttemptChoices>): Power {
  return powerOf(character.sheet, powerNamed(character, choices));
}

function stillActive({ own: { character }, choices }: Seen<Torg, AttemptChoices>): string | undefined {
  return named(character.sheet.active, powerNamed(character, choices))?.name;
}

const activating = verbCommand({
  ...COMMANDS.activate,
  examples: [
    '/activate power:Awareness',
    '/activate power:Levitation concentrate:1m hold:true',
    '/activate power:Cloud Mind target:Guard effect:10',
  ],
  options: { ...attemptOptions, ...rollOptions },
  suggest: attemptSuggestions,
  check: (caller: Caller<Torg>, { choices }) => warnOfStrain(caller, choices),
  isTurn: () => true,
  resolve(scene: TorgScene, { choices, secret, entry, userId }) {
    const who = rejoined(scene);
    const harmful = powerOf(who.sheet, powerNamed(who, choices)).damage !== undefined;
    const targets = harmful ? living(scene, 'targets', isDead) : scene.targets;
    const { sheet, attempt } = readAttempt(who, choices, () => scene.read('catalogue'), targets);
    shareAnswers(scene, userId, attempt.power, choices);
    const [target, ...further] = targets.map(({ id }) => id);
    const others = further.length > 0 ? further : undefined;
    const aim = target === undefined ? undefined : { target, others, covert: secret || undefined };
    const context = contextOf(scene, who);
    const result = context.fight
      ? activateInFight(sheet, { aim, ...attempt }, entry, context)
      : activate(sheet, { aim, ...attempt }, context);
    act(scene, who, result);
    landUses(scene, powerOf(result.sheet, attempt.power), result.events, choices['use-dn'] === undefined);
  },
  explain: askForNumbers,
  headline(view) {
    const subject = `${view.own.character.name}’s ${powerUsed(view).name}`;
    return andKnockout({ subject, ...headline(view) }, view.own.events);
  },
  witnessed(view, target) {
    const landed = checksIn(view.witnessed).some(({ success }) => success);
    return view.witnessed.length === 0 && view.fight ? undefined : aimedPower(view, target, landed);
  },
  chosen: ({ 'use-dn': dn, effect }) => [dn !== undefined && `DN ${dn}`, effect !== undefined && `effect ${effect}`],
  remarks: (view) => [
    ...numbersUsed(powerUsed(view), view.choices.measure),
    ...resultOf(view.own, powerUsed(view), view.choices.hold),
  ],
  showsHealth: (view) => powerUsed(view).damage !== undefined,
  asksGm: (view) => headline(view).tone === 'success' && !view.choices.hold && !powerUsed(view).damage,
  power: stillActive,
  repeatable: (view) =>
    !concentrating(view.own.character.sheet) &&
    !isUnconscious(view.own.character.sheet) &&
    !(powerUsed(view).damage && allDown(view)) &&
    (!stillActive(view) || view.targets.length > 0 || view.choices['use-dn'] !== undefined),
  repeats: true,
  // A power that is already active needs no concentration.
  changesOnRepeat({ view, call }, choices) {
    const who = view.characters.find(({ id }) => id === call.characterId);
    const isActive = who && named(who.sheet.active, powerNamed(who, choices));
    return isActive ? { concentrate: undefined, distraction: undefined } : {};
  },
});

export const activateCommand = offeringPowers(activating);
