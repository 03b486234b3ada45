import { isNpc, type Ruleset } from '#rules/state';
import { type ActionView, type Aim, actors, type Caller, groupAim, type Seen, type Suggesters } from '#table';
import { type Named, Refusal } from '#text';
import { listOfNames, plural } from './phrases.ts';
import { firstActor } from './suggestions.ts';
import { actorsEvents, allDown, type Headline, type VerbWording } from './verb-cards.ts';
import { target, weapon } from './verbs.ts';

export const sharedAttackOptions = { target: target.unwrap(), weapon };

/** Returns the words for a hit, `false` for a miss, or `undefined` if the event is not an attack's check. */
type Judge<R extends Ruleset> = (event: R['seenEvent']) => string | false | undefined;

export function aimAttack<R extends Ruleset>(caller: Caller<R>): Aim {
  const aim = groupAim(caller);
  if (aim.targetIds?.every((id) => aim.actorIds?.includes(id)))
    throw new Refusal('Nobody attacks themselves. Name someone else in target:, or the attacker in character:.');
  if (new Set(actors(caller).map(isNpc)).size > 1)
    throw new Refusal('NPCs and players’ characters do not attack as one. Make two attacks.');
  return aim;
}

export function suggestAttacks<R extends Ruleset>(
  weapons: (sheet: R['sheet']) => readonly Named[],
): Suggesters<Caller<R>, typeof sharedAttackOptions> {
  return { weapon: (caller) => weapons(firstActor(caller).sheet) };
}

function tally(results: readonly (string | false)[]): string {
  if (results.length === 1) return results[0] || 'Miss';
  const hits = results.filter(Boolean).length;
  const misses = results.length - hits;
  return [hits > 0 && plural(hits, 'hit'), misses > 0 && plural(misses, 'miss', 'misses')].filter(Boolean).join(', ');
}

function interactionTally(results: readonly (string | false)[]): string {
  const successes = results.filter(Boolean).length;
  if (results.length > 1) return `${successes} of ${results.length}`;
  return successes > 0 ? 'Success' : 'No effect';
}

type Tones = Record<'hit' | 'miss', Headline['tone']>;
const FOR_ATTACKER: Tones = { hit: 'success', miss: 'failure' };
const FOR_TARGET: Tones = { hit: 'harm', miss: 'success' };

/** Builds an attack's headlines. If the attack uses a skill such as taunt, `interactionOf` returns that skill. */
export function attackWording<R extends Ruleset>(
  judge: Judge<R>,
  interactionOf: (event: R['seenEvent']) => string | undefined = () => undefined,
): VerbWording<R, unknown> {
  const headline = (view: ActionView, events: R['seenEvent'][], whom: string, tones: Tones): Headline => {
    const results = events.map(judge).filter((one) => one !== undefined);
    const who = listOfNames(view.actors) || 'An unseen foe';
    const isGroup = view.actors.length > 1;
    const skill = events.map(interactionOf).find(Boolean);
    const deed = skill ? `${isGroup ? 'use' : 'uses'} ${skill} on` : `attack${isGroup ? '' : 's'}`;
    return {
      title: `${(skill ? interactionTally : tally)(results)}: ${who} ${deed} ${whom}`,
      subject: view.actors.length === 1 ? `${who}’s ${skill ?? 'attack'}` : `the ${skill ?? 'attack'} on ${whom}`,
      tone: events.some(judge) ? tones.hit : tones.miss,
    };
  };
  return {
    headline: (view) => headline(view, actorsEvents(view), listOfNames(view.targets), FOR_ATTACKER),
    witnessed: (view, whom) => headline(view, view.witnessed, whom, FOR_TARGET),
    showsHealth: (view) => !actorsEvents(view).some(interactionOf),
    repeatable: (view) => view.actor?.health !== 'down' && !allDown(view),
    noNextSteps: true,
  };
}

export function damageHeadline(view: Seen<Ruleset, unknown>): Headline {
  const victims = view.actors.filter(({ sheet }) => sheet);
  const lead = `${listOfNames(victims)} ${victims.length > 1 ? 'take' : 'takes'}`;
  if (!actorsEvents(view).some(view.system.mechanics.harms)) return { title: `${lead} no damage`, tone: 'success' };
  if (view.actors.some(({ health }) => health !== 'down')) return { title: `${lead} damage`, tone: 'harm' };
  return { title: `${lead} damage and ${victims.length > 1 ? 'are' : 'is'} down`, tone: 'harm' };
}
