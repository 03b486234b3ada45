import { beginAction } from '../../../src/rules/acting.ts';
import { entryOf } from '../../../src/rules/alternity/amounts.ts';
import { chosenUse, offerUses } from '../../../src/rules/alternity/chosen-use.ts';
import type { Power } from '../../../src/rules/alternity/disciplines.ts';
import { publishedAs } from '../../../src/rules/alternity/disciplines.ts';
import { usePower } from '../../../src/rules/alternity/psionics/affect.ts';
import { targetOf } from '../../../src/rules/alternity/psionics/target.ts';
import type { Alternity, AlternityScene } from '../../../src/rules/alternity/scene.ts';
import { worldOf } from '../../../src/rules/alternity/scene.ts';
import { isDead } from '../../../src/rules/alternity/sheet.ts';
import { strengthOf } from '../../../src/rules/alternity/steps.ts';
import type { Use } from '../../../src/rules/alternity/use.ts';
import { byDegree, reached } from '../../../src/rules/alternity/use.ts';
import { living } from '../../../src/rules/combat.ts';
import { catalogueIn } from '../../../src/rules/powers.ts';
import type { ChoicesOf, Seen } from '../../../src/table/index.ts';
import { bold } from '../../../src/text/markup.ts';
import { capital, named } from '../../../src/text/names.ts';
import { rollOptions } from '../../lib/options.ts';
import { joined } from '../../lib/phrases.ts';
import { catalogueOf, offeringPowers } from '../../lib/powers.ts';
import type { Headline } from '../../lib/verb-cards.ts';
import { aimedPower, allDown, onTargets, witnessedEvents } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { VERBS } from '../../lib/verbs.ts';
import { andCollapse, headlineOf } from '../narration.ts';
import { attemptOptions, attemptSuggestions, namedUses, skillNamed, useNamed } from './attempt-options.ts';

type Attempted = Seen<Alternity, ChoicesOf<typeof attemptOptions>>;

function attempted(view: Attempted): { power: Power; use: Use; strength: number } {
  const { own, choices } = view;
  const power = skillNamed(own.before, choices.power, () => catalogueOf({ view }), view.settings);
  const check = own.events.filter((event) => event.type === 'check').find(({ kind }) => kind === 'activation');
  return { power, use: useNamed(power, check?.use), strength: strengthOf(check?.degree ?? 'failure') };
}

function headline(view: Attempted): Headline {
  const { events, character } = view.own;
  const what = `${attempted(view).power.name}${onTargets(view)}`;
  if (!events.some((event) => event.type === 'check' && event.kind === 'activation'))
    return { title: `No line of sight: ${character.name} does not try ${what}`, tone: 'failure' };
  return andCollapse(headlineOf(events, 'activation', `${character.name}’s ${what}`), events);
}

/** What is left to the GM. */
function remarks(view: Attempted): string[] {
  const { power, use, strength } = attempted(view);
  if (strength === 0) return [];
  const benefits = reached(publishedAs(power)?.benefits ?? {}, power.rank || 1);
  const unaimed = use.damage && view.targets.length === 0;
  const phase = view.fight && view.own.events.find((event) => event.type === 'started')?.phase;
  return [
    !view.partial && view.choices.willing ? 'The target is willing.' : '',
    phase ? `Starts in the ${phase === 'amazing' ? 'next round’s ' : ''}${capital(phase)} phase.` : '',
    joined(use.name && bold(capital(use.name)), use.text && byDegree(use.text, strength)),
    unaimed ? `With a target, it would deal ${entryOf(use.damage ?? '', strength)}.` : '',
    benefits.length > 0 ? `At this rank: ${benefits.join('; ')}.` : '',
  ].filter(Boolean);
}

const activating = verbCommand({
  ...VERBS.activate,
  examples: ['/activate power:Contact', '/activate power:Mind Blast target:Guard range:15 sight:perception'],
  options: { ...attemptOptions, ...rollOptions },
  suggest: attemptSuggestions,
  isTurn: () => true,
  resolve(scene: AlternityScene, { choices }) {
    beginAction(scene);
    const { steps, sight, willing, range } = choices;
    const phase = worldOf(scene, scene.actor).phase ?? choices.phase;
    const power = skillNamed(scene.actor.sheet, choices.power, () => catalogueIn(scene), scene.read('settings'));
    const chosen = chosenUse(scene, choices.use);
    const use = useNamed(power, chosen);
    const aimed = use.damage || use.restore || use.vigour ? living(scene, 'targets', isDead) : scene.targets;
    const targets = aimed.map((target) => ({ willing, ...targetOf(scene.actor, target) }));
    const success = usePower(scene, {
      power,
      use,
      targets,
      onSelf: scene.aimsAtSelf,
      range,
      steps,
      phase,
      sight,
      covert: scene.secret || undefined,
    });
    const others =
      chosen === undefined ? namedUses(power).filter((other) => other.name !== use.name && !other.parries) : [];
    offerUses(
      scene,
      others.map(({ name }) => name),
      success,
    );
  },
  headline,
  remarks,
  chosen: ({ willing, range }) => [
    willing !== undefined && `${willing ? 'a willing' : 'an unwilling'} target`,
    range !== undefined && `range ${range} m`,
  ],
  witnessed: (view, target) =>
    aimedPower(
      view,
      target,
      witnessedEvents(view).some((event) => event.type === 'check' && strengthOf(event.degree) > 0),
    ),
  showsHealth(view) {
    const { damage, restore, vigour } = attempted(view).use;
    return Boolean(damage || restore || vigour);
  },
  asksGm(view) {
    const { use, strength } = attempted(view);
    return strength > 0 && !(use.complete || use.damage || use.restore || use.vigour);
  },
  power: (view) => named(view.own.character.sheet.active, attempted(view).power.name)?.name,
  repeatable(view) {
    const { pp, unconscious, waits } = view.own.character.sheet;
    const { power, use } = attempted(view);
    return pp > 0 && !unconscious && !named(waits, power.name) && !(use.damage && allDown(view));
  },
  again: (_, { options }) => options,
});

export const activateCommand = offeringPowers(activating);
