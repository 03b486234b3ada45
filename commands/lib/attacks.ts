import { isNpc, type Ruleset } from '#rules/state';
import { type ActionView, type Aim, actors, type Caller, groupAim, type Seen, type Suggesters } from '#table';
import type { Named } from '#text/names';
import { Refusal } from '#text/refusal';
import { listOfNames, plural } from './phrases.ts';
import { actorNames, actorsEvents, allDown, type Headline, type VerbWording, witnessedEvents } from './verb-cards.ts';
import { target, weapon } from './verbs.ts';

export const sharedAttackOptions = { target: target.unwrap(), weapon };

/** For an attack's check, `false` for a miss, and otherwise what to call the hit. */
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
  return {
    weapon: (caller) =>
      actors(caller)
        .slice(0, 1)
        .flatMap(({ sheet }) => weapons(sheet)),
  };
}

function tally(results: readonly (string | false)[]): string {
  const [only] = results;
  if (results.length === 1) return only || 'Miss';
  const hits = results.filter(Boolean).length;
  const misses = results.length - hits;
  return [hits > 0 && plural(hits, 'hit'), misses > 0 && plural(misses, 'miss', 'misses')].filter(Boolean).join(', ');
}

/** `interactionOf` names the skill of a check that sways its target, and does not hurt them. */
export function attackWording<R extends Ruleset>(
  judge: Judge<R>,
  interactionOf: (event: R['seenEvent']) => string | undefined = () => undefined,
): VerbWording<R, unknown> {
  const headline = (
    view: ActionView<R>,
    events: readonly R['seenEvent'][],
    whom: string,
  ): { title: string; lands: boolean } => {
    const results = events.map(judge).filter((one) => one !== undefined);
    const [who, several] = [actorNames(view) || 'An unseen foe', view.actors.length > 1];
    const lands = results.some(Boolean);
    const skill = events.map(interactionOf).find(Boolean);
    if (!skill) return { title: `${tally(results)}: ${who} ${several ? 'attack' : 'attacks'} ${whom}`, lands };
    const outcome =
      results.length > 1 ? `${results.filter(Boolean).length} of ${results.length}` : lands ? 'Success' : 'No effect';
    return { title: `${outcome}: ${who} ${several ? 'use' : 'uses'} ${skill} on ${whom}`, lands };
  };
  return {
    headline(view) {
      const { title, lands } = headline(view, actorsEvents(view), listOfNames(view.targets.map(({ name }) => name)));
      return { title, tone: lands ? 'success' : 'failure' };
    },
    witnessed(view, whom) {
      const { title, lands } = headline(view, witnessedEvents(view), whom);
      return { title, tone: lands ? 'harm' : 'success' };
    },
    showsHealth: (view) => !actorsEvents(view).some(interactionOf),
    repeatable: (view) => view.actor?.health !== 'down' && !allDown(view),
    noNextSteps: true,
  };
}

export function damageHeadline(view: Seen<Ruleset, unknown>): Headline {
  const hurt = actorsEvents(view).some(view.system.mechanics.harms);
  const open = view.actors.filter(({ sheet }) => sheet).map(({ name }) => name);
  const verb = open.length > 1 ? 'take' : 'takes';
  const down = view.actors.every(({ health }) => health === 'down')
    ? ` and ${open.length > 1 ? 'are' : 'is'} down`
    : '';
  return {
    title: `${listOfNames(open)} ${verb} ${hurt ? `damage${down}` : 'no damage'}`,
    tone: hurt ? 'harm' : 'success',
  };
}
