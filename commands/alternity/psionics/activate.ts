import { andCollapse, checksOfKind, headlineOf, succeeded } from '#commands/alternity/narration';
import { COMMANDS } from '#commands/lib/declarations';
import { rollOptions } from '#commands/lib/options';
import { joined } from '#commands/lib/phrases';
import { catalogueOf, offeringPowers } from '#commands/lib/powers';
import { aimedPower, allDown, type Headline, onTargets } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { beginAction } from '#rules/acting';
import { entryOf } from '#rules/alternity/amounts';
import { type Power, publishedAs } from '#rules/alternity/disciplines';
import { requireNoSecondAction } from '#rules/alternity/effects';
import { usePower } from '#rules/alternity/psionics/affect';
import { targetOf } from '#rules/alternity/psionics/target';
import { type Alternity, type AlternityScene, chosenUse, contextOf, offerUses } from '#rules/alternity/scene';
import { isDead } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { byDegree, reached, type Use } from '#rules/alternity/use';
import { living } from '#rules/combat';
import { catalogueIn } from '#rules/powers';
import type { ChoicesOf, Seen } from '#table';
import { bold, capital, named } from '#text';
import { attemptOptions, attemptSuggestions, namedUses, skillNamed, useNamed } from './attempt-options.ts';

type Attempted = Seen<Alternity, ChoicesOf<typeof attemptOptions>>;

function attempted(view: Attempted): { power: Power; use: Use; strength: number } {
  const { own, choices } = view;
  const power = skillNamed(own.before, choices.power, () => catalogueOf({ view }), view.settings);
  const [check] = checksOfKind(own.events, 'activation');
  return { power, use: useNamed(power, check?.use), strength: strengthOf(check?.degree ?? 'failure') };
}

function changesHealth({ damage, restore, vigour }: Use): boolean {
  return Boolean(damage || restore || vigour);
}

function headline(view: Attempted): Headline {
  const { events, character } = view.own;
  const what = `${attempted(view).power.name}${onTargets(view)}`;
  if (checksOfKind(events, 'activation').length === 0)
    return { title: `No line of sight: ${character.name} does not try ${what}`, tone: 'failure' };
  return andCollapse(headlineOf(events, 'activation', `${character.name}’s ${what}`), events);
}

/** Describes a successful use, including any effects that the GM must apply by hand. */
function remarks(view: Attempted): string[] {
  const { power, use, strength } = attempted(view);
  if (strength === 0) return [];
  const benefits = reached(publishedAs(power)?.benefits ?? {}, power.rank || 1);
  const unaimed = use.damage && view.targets.length === 0;
  const phase = view.fight && view.own.events.find((event) => event.type === 'started')?.phase;
  const whichRound = phase === 'amazing' ? 'next round’s ' : '';
  return [
    !view.partial && view.choices.willing ? 'The target is willing.' : '',
    phase ? `Starts in the ${whichRound}${capital(phase)} phase.` : '',
    joined(use.name && bold(capital(use.name)), use.text && byDegree(use.text, strength)),
    unaimed ? `With a target, it would deal ${entryOf(use.damage ?? '', strength)}.` : '',
    benefits.length > 0 ? `At this rank: ${benefits.join('; ')}.` : '',
  ].filter(Boolean);
}

const activating = verbCommand({
  ...COMMANDS.activate,
  examples: ['/activate power:Contact', '/activate power:Mind Blast target:Guard range:15 sight:perception'],
  options: { ...attemptOptions, ...rollOptions },
  suggest: attemptSuggestions,
  isTurn: () => true,
  resolve(scene: AlternityScene, { choices }) {
    requireNoSecondAction(scene);
    beginAction(scene);
    const { steps, sight, willing, range } = choices;
    const phase = contextOf(scene, scene.actor).phase ?? choices.phase;
    const power = skillNamed(scene.actor.sheet, choices.power, () => catalogueIn(scene), scene.read('settings'));
    const chosen = chosenUse(scene, choices.use);
    const use = useNamed(power, chosen);
    const aimed = changesHealth(use) ? living(scene, 'targets', isDead) : scene.targets;
    const targets = aimed.map((target) => ({ willing, ...targetOf(scene.actor, target) }));
    const covert = scene.secret || undefined;
    const onSelf = scene.aimsAtSelf;
    const success = usePower(scene, { power, use, targets, onSelf, range, steps, phase, sight, covert });
    const otherUses = namedUses(power).flatMap(({ name, parries }) => (name === use.name || parries ? [] : name));
    offerUses(scene, chosen === undefined ? otherUses : [], success);
  },
  headline,
  remarks,
  chosen: ({ willing, range }) => [
    willing !== undefined && `${willing ? 'a willing' : 'an unwilling'} target`,
    range !== undefined && `range ${range} m`,
  ],
  witnessed: (view, target) => aimedPower(view, target, succeeded(view.witnessed)),
  showsHealth: (view) => changesHealth(attempted(view).use),
  asksGm(view) {
    const { use, strength } = attempted(view);
    return strength > 0 && !use.complete && !changesHealth(use);
  },
  power: (view) => named(view.own.character.sheet.active, attempted(view).power.name)?.name,
  repeatable(view) {
    const { pp, unconscious, waits } = view.own.character.sheet;
    const { power, use } = attempted(view);
    return pp > 0 && !unconscious && !named(waits, power.name) && !(use.damage && allDown(view));
  },
  repeats: true,
});

export const activateCommand = offeringPowers(activating);
