import { activate } from '../../src/rules/alternity/activate.ts';
import type { Event } from '../../src/rules/alternity/events.ts';
import { strengthOf } from '../../src/rules/alternity/steps.ts';
import { affect } from '../../src/rules/alternity/target.ts';
import { named } from '../../src/rules/names.ts';
import { act, rejoined } from '../common/acting.ts';
import { rollOptions } from '../common/options.ts';
import { catalogueIn, catalogueOf } from '../common/powers.ts';
import { aimedPower, type Headline } from '../common/verb-cards.ts';
import { verbCommand } from '../common/verb-command.ts';
import { VERBS } from '../common/verbs.ts';
import { attemptOptions, attemptSuggestions, skillNamed } from './attempt.ts';
import { andCollapse, headlineOf } from './narration.ts';
import type { AlternityScene } from './types.ts';

function headline(name: string, deed: string, events: readonly Event[]): Headline {
  const attempted = events.some((event) => event.type === 'check' && event.kind === 'activation');
  if (!attempted) return { title: `No line of sight: ${name} does not try ${deed}`, tone: 'failure' };
  return andCollapse(headlineOf(events, 'activation', `${name}’s ${deed}`), events);
}

export const activateCommand = verbCommand({
  ...VERBS.activate,
  examples: ['/activate power:Contact', '/activate power:Mind Blast target:Guard steps:1 sight:perception'],
  options: { ...attemptOptions, ...rollOptions },
  suggest: attemptSuggestions,
  resolve(scene: AlternityScene, { choices, secret }) {
    const [who, { target }] = [rejoined(scene), scene];
    const { steps, phase, sight, willing } = choices;
    const power = skillNamed(who.sheet, choices.power, () => catalogueIn(scene));
    const aim = target && { id: target.id, sheet: target.sheet, willing };
    const { strength, ...result } = activate(
      who.sheet,
      { power, target: aim, steps, phase, sight, covert: secret || undefined },
      scene.dice(who),
    );
    act(scene, who, result);
    if (target)
      scene.apply(target, affect(target.sheet, { power, strength, time: who.sheet.time }, scene.dice(target)));
  },
  headline(view) {
    const { own, target, choices } = view;
    const { name } = skillNamed(own.before, choices.power, () => catalogueOf({ view }));
    return headline(own.character.name, `${name}${target ? ` on ${target.name}` : ''}`, own.events);
  },
  witnessed: (view, target) =>
    aimedPower(
      view,
      target,
      view.outcome.some((event) => event.type === 'check' && strengthOf(event.degree) > 0),
    ),
  power: (view) =>
    named(
      view.own.character.sheet.running,
      skillNamed(view.own.before, view.choices.power, () => catalogueOf({ view })).name,
    )?.name,
  repeatable: ({
    own: {
      character: { sheet },
    },
  }) => sheet.pp > 0 && !sheet.unconscious,
  again: (_, { options }) => options,
});
