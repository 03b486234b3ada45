import { CATALOGUE, usualUse } from '../../../src/rules/alternity/disciplines.ts';
import type { Event } from '../../../src/rules/alternity/events.ts';
import { contactOn, resist, throwOff } from '../../../src/rules/alternity/psionics/resist.ts';
import { passiveSteps } from '../../../src/rules/alternity/psionics/target.ts';
import { runOn, worldOf } from '../../../src/rules/alternity/scene.ts';
import type { Running } from '../../../src/rules/alternity/sheet.ts';
import { strengthOf } from '../../../src/rules/alternity/steps.ts';
import { type Character, isHidden } from '../../../src/rules/state.ts';
import { sum } from '../../../src/rules/working.ts';
import { actor } from '../../../src/table/index.ts';
import { listNames, lookUp } from '../../../src/text/lookup.ts';
import { type Named, named } from '../../../src/text/names.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import { rollOptions, text } from '../../lib/options.ts';
import { signed } from '../../lib/phrases.ts';
import { forActor } from '../../lib/suggestions.ts';
import { witnessedEvents } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { VERBS } from '../../lib/verbs.ts';
import { headlineOf } from '../narration.ts';
import { steps } from '../options.ts';
import type { Alternity, AlternityCaller, AlternityScene } from '../types.ts';

const PLAIN = 'Leave out power: for a plain Resolve-mental check.';

/** A running Contact. */
interface Intrusion {
  sender: Character<Alternity>;
  contact: Running;
  /** Players do not know of it, or not whose it is. */
  masked: boolean;
}

function intrusionsOn(id: number, senders: readonly Character<Alternity>[]): Intrusion[] {
  return senders.flatMap((sender) => {
    const contact = sender.away ? undefined : contactOn(sender.sheet, id);
    return contact ? [{ sender, contact, masked: isHidden(sender) || contact.covert === true }] : [];
  });
}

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

function ofTarget(scene: AlternityScene, userId: string): Intrusion {
  const {
    actor: who,
    targets: [target = who],
  } = scene;
  const [intrusion] = intrusionsOn(who.id, [target]);
  if (intrusion && (!intrusion.masked || scene.read('gms').includes(userId))) return intrusion;
  throw new Refusal(`${who.name} knows of no contact from ${target.name}. ${PLAIN}`);
}

/** A masked contact cannot be asked for by a player. A roll meets it once no other is left. */
function ofAnyone(scene: AlternityScene): Intrusion | undefined {
  const all = intrusionsOn(scene.actor.id, scene.everyone());
  const known = all.filter(({ masked }) => !masked);
  if (known.length > 1)
    throw new Refusal(
      `Several minds are in contact. Say whose to throw off with power:, one of ${listNames(known.map(({ sender }) => sender))}.`,
    );
  return known[0] ?? all[0];
}

function succeeded(events: readonly Event[]): boolean {
  return events.some((event) => event.type === 'check' && strengthOf(event.degree) > 0);
}

function struggle(name: string, sender: string, success: boolean): string {
  return `${name} ${success ? 'throws off' : 'cannot throw off'} ${sender}`;
}

export const resistCommand = verbCommand({
  ...VERBS.resist,
  examples: ['/resist'],
  options: { power: text('Whose Contact to throw off, where there are several'), steps, ...rollOptions },
  suggest: { ...forActor, power: possibleSenders },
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
  resolve(scene: AlternityScene, { choices, userId }) {
    const { actor: who } = scene;
    const {
      sender,
      contact,
      masked = false,
    } = (namesSender(choices.power) ? ofTarget(scene, userId) : ofAnyone(scene)) ?? {};
    scene.aim(sender?.id, masked);
    const { success, ...result } = resist(who.sheet, { contact, steps: choices.steps }, worldOf(scene, who));
    scene.apply(who, result);
    if (sender && contact && success) runOn(scene, sender.id, (run) => throwOff(run, contact.name, who.id));
  },
  headline({
    own: {
      character: { name },
      events,
    },
    targets: [target],
    partial,
  }) {
    const sender = target?.name ?? (partial ? 'an unseen mind' : undefined);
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
  remarks: ({
    own: {
      character: { name, sheet },
    },
  }) => [`Passive resistance: any power aimed at ${name} is at step ${signed(sum(passiveSteps(sheet)))}.`],
  noNextSteps: true,
});
