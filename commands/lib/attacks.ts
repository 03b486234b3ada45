// What an attack is in any game: who has which weapon and which target, and how its card leads.

import type { Named } from '../../src/rules/names.ts';
import { named } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import type { Scene } from '../../src/rules/scene.ts';
import type { Character, Ruleset } from '../../src/rules/state.ts';
import { isNpc } from '../../src/rules/state.ts';
import type { Aim, Caller, Seen } from '../../src/table/action.ts';
import { actors, groupAim } from '../../src/table/characters.ts';
import type { Suggester } from '../../src/table/input/command.ts';
import { listNames, lookUp } from '../../src/table/input/lookup.ts';
import type { ActionView } from '../../src/table/view.ts';
import { party, plural } from './phrases.ts';
import { forActors, targets } from './suggestions.ts';
import type { Headline, VerbWording } from './verb-cards.ts';
import { actorNames, actorsEvents, allDown, witnessedEvents } from './verb-cards.ts';
import { target, weapon } from './verbs.ts';

export const sharedAttackOptions = { target: target.unwrap(), weapon };

/** For an attack's check, `false` for a miss, and otherwise what to call the hit. */
type Judge<R extends Ruleset> = (event: R['event']) => string | false | undefined;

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
): Record<string, Suggester<Caller<R>>> {
  return {
    ...forActors,
    target: targets,
    weapon: (caller) =>
      actors(caller)
        .slice(0, 1)
        .flatMap(({ sheet }) => weapons(sheet)),
  };
}

/** The one that was named, or else the only one, the last used, or bare hands. */
export function weaponOf<Weapon extends Named>(
  { name, sheet: { lastWeapon } }: { name: string; sheet: { lastWeapon?: string } },
  weapons: readonly Weapon[],
  unarmed: Weapon,
  typed: string | undefined,
): Weapon {
  const bare =
    typed !== undefined && /^(bare ?)?(hands?|fists?)$|^(punch|kick)$/i.test(typed) && !named(weapons, typed);
  const search = { what: `weapon on ${name}’s sheet`, advice: '/weapon adds one.', otherwise: [unarmed] };
  if (typed !== undefined) return bare ? unarmed : lookUp(weapons, typed, search);
  const [only = unarmed, another] = weapons;
  const usual = another ? named([...weapons, unarmed], lastWeapon ?? '') : only;
  if (!usual) throw new Refusal(`${name} has ${listNames(weapons)}. Say which with weapon:.`);
  return usual;
}

/** The actors who can act. If none can, all of them, for the rules to refuse. */
export function able<R extends Ruleset>(scene: Scene<R>, can: (sheet: R['sheet']) => boolean): Character<R>[] {
  const unable = scene.actors.filter(({ sheet }) => !can(sheet));
  if (unable.length < scene.actors.length) scene.leaveOut(unable);
  return scene.actors;
}

export function living<R extends Ruleset>(
  scene: Scene<R>,
  role: 'actors' | 'targets',
  isDead: (sheet: R['sheet']) => boolean,
): Character<R>[] {
  const dead = scene[role].filter(({ sheet }) => isDead(sheet));
  if (dead.length > 0 && dead.length === scene[role].length)
    throw new Refusal(
      `${listNames(dead)} ${dead.length > 1 ? 'are' : 'is'} dead, so nothing was done. Pick someone else.`,
    );
  scene.leaveOut(dead);
  return scene[role];
}

function tally(results: readonly (string | false)[]): string {
  const [only] = results;
  if (results.length === 1) return only || 'Miss';
  const hits = results.filter(Boolean).length;
  const misses = results.length - hits;
  return [hits > 0 && plural(hits, 'hit'), misses > 0 && plural(misses, 'miss', 'misses')].filter(Boolean).join(', ');
}

export function attackWording<R extends Ruleset>(judge: Judge<R>): VerbWording<R, unknown> {
  const judged = (events: readonly R['event'][]): (string | false)[] =>
    events.map(judge).filter((one) => one !== undefined);
  const what = (view: ActionView<R>, whom: string): string =>
    `${actorNames(view) || 'An unseen foe'} ${view.actors.length > 1 ? 'attack' : 'attacks'} ${whom}`;
  return {
    headline(view) {
      const results = judged(actorsEvents(view));
      const title = `${tally(results)}: ${what(view, party(view.targets.map(({ name }) => name)))}`;
      return { title, tone: results.some(Boolean) ? 'success' : 'failure' };
    },
    witnessed(view, whom) {
      const results = judged(witnessedEvents(view));
      return { title: `${tally(results)}: ${what(view, whom)}`, tone: results.some(Boolean) ? 'harm' : 'success' };
    },
    showsHealth: () => true,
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
  return { title: `${party(open)} ${verb} ${hurt ? `damage${down}` : 'no damage'}`, tone: hurt ? 'harm' : 'success' };
}
