import { CATALOGUE, usualUse } from '../../../src/rules/alternity/disciplines.ts';
import { contactOn, PLAIN, resistContact } from '../../../src/rules/alternity/psionics/resist.ts';
import { passiveSteps } from '../../../src/rules/alternity/psionics/target.ts';
import type { SeenEvent } from '../../../src/rules/alternity/secrecy.ts';
import { strengthOf } from '../../../src/rules/alternity/steps.ts';
import { sum } from '../../../src/rules/working.ts';
import { actor } from '../../../src/table/index.ts';
import { lookUp } from '../../../src/text/lookup.ts';
import { type Named, named } from '../../../src/text/names.ts';
import { inRole, rollOptions, text } from '../../lib/options.ts';
import { signed } from '../../lib/phrases.ts';
import { witnessedEvents } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { VERBS } from '../../lib/verbs.ts';
import { headlineOf } from '../narration.ts';
import { steps } from '../options.ts';
import type { AlternityCaller, AlternityScene } from '../types.ts';

/** A link goes by its sender's name. The name of a power that makes one says no more than to leave it out. */
function namesSender(typed: string | undefined): typed is string {
  const power = typed === undefined ? undefined : named(CATALOGUE, typed);
  return typed !== undefined && !(power && usualUse(power).link);
}

/** A player cannot tell which NPCs are in contact. */
function possibleSenders(caller: AlternityCaller): Named[] {
  const { id } = actor(caller);
  return caller.view.known.filter(({ sheet }) => !sheet || contactOn(sheet, id));
}

function succeeded(events: readonly SeenEvent[]): boolean {
  return events.some((event) => event.type === 'check' && strengthOf(event.degree) > 0);
}

function struggle(name: string, sender: string, success: boolean): string {
  return `${name} ${success ? 'throws off' : 'cannot throw off'} ${sender}`;
}

export const resistCommand = verbCommand({
  ...VERBS.resist,
  examples: ['/resist'],
  options: {
    power: inRole('recipient', text('Whose Contact to throw off, where there are several')),
    steps,
    ...rollOptions,
  },
  suggest: { power: possibleSenders },
  aim(caller: AlternityCaller, { power }) {
    const find = (typed: string): number =>
      lookUp(caller.view.known, typed, { what: 'sender of a contact', advice: PLAIN }).id;
    return {
      actorId: actor(caller).id,
      targetIds: namesSender(power) ? [caller.call.targetId ?? find(power)] : [],
    };
  },
  again: (_, { options }) => options,
  isTurn: () => true,
  resolve: (scene: AlternityScene, { choices, userId }) =>
    resistContact(scene, userId, namesSender(choices.power), choices.steps),
  headline({ own, targets, partial }) {
    const [{ name }, { events }] = [own.character, own];
    const sender = targets[0]?.name ?? (partial ? 'an unseen mind' : undefined);
    return headlineOf(
      events,
      'resist',
      sender ? struggle(name, sender, succeeded(events)) : `${name}’s Resolve-mental`,
    );
  },
  witnessed(view, sender) {
    const [npc, success] = [view.actor, succeeded(witnessedEvents(view))];
    if (npc) return { title: struggle(npc.name, sender, success), tone: success ? 'failure' : 'success' };
    return success ? { title: `Something touches ${sender}`, tone: 'info' } : undefined;
  },
  remarks: ({ own: { character: who } }) => [
    `Passive resistance: any power aimed at ${who.name} is at step ${signed(sum(passiveSteps(who.sheet)))}.`,
  ],
  noNextSteps: true,
});
