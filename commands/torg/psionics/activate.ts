import { confirmation } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { askGmIfDying } from '#commands/lib/dying';
import { rollOptions } from '#commands/lib/options';
import { plural } from '#commands/lib/phrases';
import { offeringPowers } from '#commands/lib/powers';
import { aimedPower, allDown, type Headline, onTargets } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { andKnockout } from '#commands/torg/narration';
import { act, rejoined } from '#rules/acting';
import { living } from '#rules/combat';
import { characterKey } from '#rules/state';
import { concentrating } from '#rules/torg/character/concentration';
import { landUses } from '#rules/torg/combat/attack';
import type { Power } from '#rules/torg/power';
import { activate, activateInFight } from '#rules/torg/psionics/activate';
import { warningFor } from '#rules/torg/psionics/odds';
import { checksIn } from '#rules/torg/roll';
import { contextOf, type Torg, type TorgScene } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { isDead, isUnconscious, powerOf } from '#rules/torg/sheet';
import { actor, type Caller, Question, type Seen, targetsOf } from '#table';
import { named } from '#text';
import { type AttemptChoices, attemptOptions, attemptSuggestions, powerNamed, readAttempt } from './attempt-options.ts';
import { askForNumbers, shareAnswers } from './blanks.ts';
import { numbersUsed, resultOf } from './power-results.ts';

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
  const { character } = view.own;
  const power = powerNamed(character, view.choices);
  return { subject: `${character.name}’s ${power}`, ...verdict(view, power) };
}

function verdict(view: Seen<Torg, AttemptChoices>, power: string): Headline {
  const { character, before, events } = view.own;
  const { name } = character;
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
  headline: (view) => andKnockout(headline(view), view.own.events),
  witnessed(view, target) {
    const landed = checksIn(view.witnessed).some(({ success }) => success);
    return view.witnessed.length === 0 && view.fight ? undefined : aimedPower(view, target, landed);
  },
  chosen: ({ 'use-dn': difficulty, effect }) => [
    difficulty !== undefined && `DN ${difficulty}`,
    effect !== undefined && `effect ${effect}`,
  ],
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
