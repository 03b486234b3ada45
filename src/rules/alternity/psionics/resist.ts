import { check, skillCheckSpec, withSteps } from '#rules/alternity/check';
import { usualUse } from '#rules/alternity/disciplines';
import { endPowers, type Result, type Run } from '#rules/alternity/run';
import { type AlternityScene, type Character, runOn } from '#rules/alternity/scene';
import { type Active, requireConscious, type Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { aimedAt, isHidden } from '#rules/state';
import { modifiers, ofOpponent } from '#rules/working';
import { listNames, named, Refusal } from '#text';
import { aimAt } from './target.ts';

export function contactOn(sender: Sheet, id: number): Active | undefined {
  return sender.active.find((power) => aimedAt(power).includes(id) && usualUse(power).link);
}

/** Rolls Resolve-mental to throw off a Contact. The better the Contact's degree, the harder the check. */
export function resist(run: Run, contact: Active | undefined, steps: number | undefined): boolean {
  requireConscious(run.sheet);
  const grip = ofOpponent(modifiers({ contact: contact && strengthOf(contact.degree) }));
  const extra = [...grip, ...modifiers({ situation: steps })];
  return strengthOf(check(run, withSteps(skillCheckSpec(run, 'resist', 'Resolve-mental'), extra)).degree) > 0;
}

export function throwOff(run: Result, name: string, id: number): void {
  const power = named(run.sheet.active, name);
  if (!power) return;
  const remaining = aimedAt(power).filter((one) => one !== id);
  if (remaining.length === 0) endPowers(run, (one) => one === power, 'thrown-off');
  else Object.assign(power, aimAt(remaining));
}

interface Intrusion {
  sender: Character;
  contact: Active;
  /** The Contact was made in secret, or its sender is hidden from players. */
  masked: boolean;
}

function intrusionsOn(id: number, senders: readonly Character[]): Intrusion[] {
  return senders.flatMap((sender) => {
    const contact = sender.away ? undefined : contactOn(sender.sheet, id);
    return contact ? [{ sender, contact, masked: isHidden(sender) || contact.covert === true }] : [];
  });
}

export const PLAIN = 'Leave out power: for a plain Resolve-mental check.';

function intrusionFromTarget(scene: AlternityScene, userId: string): Intrusion {
  const who = scene.actor;
  const [target = who] = scene.targets;
  const [intrusion] = intrusionsOn(who.id, [target]);
  if (intrusion && (!intrusion.masked || scene.read('gms').includes(userId))) return intrusion;
  throw new Refusal(`${who.name} knows of no contact from ${target.name}. ${PLAIN}`);
}

/** Picks a Contact when the command names no sender. A masked Contact is picked only if there is no other. */
function intrusionFromAnyone(scene: AlternityScene): Intrusion | undefined {
  const all = intrusionsOn(scene.actor.id, scene.everyone());
  const known = all.filter(({ masked }) => !masked);
  const senders = listNames(known.map(({ sender }) => sender));
  if (known.length > 1)
    throw new Refusal(`Several minds are in contact. Say whose to throw off with power:, one of ${senders}.`);
  return known[0] ?? all[0];
}

/** `named` is true if `/resist` said whose Contact to resist. */
export function resistContact(scene: AlternityScene, userId: string, named: boolean, steps: number | undefined): void {
  const intrusion = named ? intrusionFromTarget(scene, userId) : intrusionFromAnyone(scene);
  const { sender, contact, masked = false } = intrusion ?? {};
  scene.aim(sender?.id, masked);
  const { id } = scene.actor;
  const success = runOn(scene, id, (run) => resist(run, contact, steps));
  if (sender && contact && success) runOn(scene, sender.id, (run) => throwOff(run, contact.name, id));
}
