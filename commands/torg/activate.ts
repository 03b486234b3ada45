import { named } from '../../src/rules/names.ts';
import { characterKey, isNpc } from '../../src/rules/state.ts';
import { activate } from '../../src/rules/torg/activate.ts';
import { checkOf, defendAgainstUse } from '../../src/rules/torg/defend.ts';
import { DEFEND } from '../../src/rules/torg/reactions.ts';
import { settingsIn } from '../../src/rules/torg/settings.ts';
import { isUnconscious } from '../../src/rules/torg/sheet.ts';
import { warningFor } from '../../src/rules/torg/warning.ts';
import type { Seen } from '../../src/table/action.ts';
import { actor } from '../../src/table/characters.ts';
import { omit } from '../../src/table/input/call.ts';
import { Question } from '../../src/table/reply/button.ts';
import { act, rejoined } from '../common/acting.ts';
import { confirmation } from '../common/buttons.ts';
import { rollOptions } from '../common/options.ts';
import { plural } from '../common/phrases.ts';
import { aimedPower, type Headline } from '../common/verb-cards.ts';
import { verbCommand } from '../common/verb-command.ts';
import { VERBS } from '../common/verbs.ts';
import {
  type AttemptChoices,
  askForNumbers,
  attemptOptions,
  attemptSuggestions,
  powerNamed,
  readAttempt,
} from './attempt.ts';
import { andKnockout } from './narration.ts';
import { type Torg, type TorgCaller, type TorgScene, worldOf } from './types.ts';

function warnOfStrain(caller: TorgCaller, choices: AttemptChoices): void {
  const who = actor(caller);
  const { sheet, attempt } = readAttempt(who, choices);
  const warning = caller.call.confirmed ? undefined : warningFor(sheet, attempt, settingsIn(caller.view.settings));
  if (!warning) return;
  const { rating, resistance, points } = warning.strain;
  const fate = warning.danger === 'knockout' ? `knock ${who.name} out` : `wound ${who.name}`;
  const message = `The strain would ${fate}: ${rating} against ${resistance} is ${plural(points, 'point')}. Lower the effect, /recover first, or go ahead.`;
  throw new Question(message, [confirmation('Go ahead', caller, { watch: [characterKey(who.id)] })]);
}

function headline({ own: { character, before, events }, target, choices }: Seen<Torg, AttemptChoices>): Headline {
  const { name } = character;
  const power = powerNamed(character, choices);
  const checks = events.filter((event) => event.type === 'check');
  const activation = checks.find(({ kind }) => kind === 'activation');
  const use = checks.find(({ kind }) => kind === 'use');
  const deed = `${power}${target ? ` on ${target.name}` : ''}`;
  if (use) {
    const level = use.veiled ? 'Success' : `${use.level} success`;
    return use.success
      ? { title: `${level}: ${name} uses ${deed}`, tone: 'success' }
      : { title: `No effect: ${name} uses ${deed}`, tone: 'failure' };
  }
  if (activation?.success)
    return { title: `Success: ${name} activates ${deed}${choices.hold ? ' and holds it' : ''}`, tone: 'success' };
  if (!activation && named(before.active, power)) return { title: `${name} uses ${deed}`, tone: 'success' };
  return { title: `Failure: ${name} cannot activate ${power}`, tone: 'failure' };
}

function stillActive({ own: { character }, choices }: Seen<Torg, AttemptChoices>): string | undefined {
  return named(character.sheet.active, powerNamed(character, choices))?.name;
}

export const activateCommand = verbCommand({
  ...VERBS.activate,
  examples: [
    '/activate power:Awareness',
    '/activate power:Levitation concentrate:1m hold:true',
    '/activate power:Cloud Mind target:Guard effect:10',
  ],
  options: { ...attemptOptions, ...rollOptions },
  suggest: attemptSuggestions,
  check: (caller: TorgCaller, { choices }) => warnOfStrain(caller, choices),
  resolve(scene: TorgScene, { choices, secret }) {
    const [who, { target }] = [rejoined(scene), scene];
    const { sheet, attempt } = readAttempt(who, choices, target);
    const aim = target && { target: target.id, covert: secret || undefined };
    const result = activate(sheet, { ...attempt, aim }, worldOf(scene, who));
    const resisted = target && attempt.use?.label === 'resistance' ? target : undefined;
    const { attacker, defender } =
      resisted && scene.dice(resisted).spentOn(DEFEND.on).includes(DEFEND.kind)
        ? defendAgainstUse(result, resisted.sheet, worldOf(scene, resisted))
        : { attacker: result };
    act(scene, who, attacker);
    if (!resisted) return;
    // An NPC is always offered a defence, since its absence would tell of the sheet.
    const able = isNpc(resisted) || (resisted.sheet.resistance !== undefined && !isUnconscious(resisted.sheet));
    if (defender) scene.apply(resisted, defender);
    else if (able && checkOf(result.events, 'use')?.success) scene.offer(resisted, DEFEND);
  },
  explain: askForNumbers,
  headline: (view) => andKnockout(headline(view), view.own.events),
  witnessed: (view, target) =>
    aimedPower(
      view,
      target,
      view.outcome.some((event) => event.type === 'check' && event.success),
    ),
  power: stillActive,
  repeatable: (view) =>
    !isUnconscious(view.own.character.sheet) &&
    (!stillActive(view) || view.target !== undefined || view.choices['use-dn'] !== undefined),
  again({ view }, { options, characterId }) {
    const who = view.characters.find(({ id }) => id === characterId);
    const active = who && named(who.sheet.active, powerNamed(who, { power: String(options.power) }));
    return active ? omit(options, 'concentrate', 'distraction') : options;
  },
});
