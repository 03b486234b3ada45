import { check, skillCheckSpec, withSteps } from '#rules/alternity/check';
import { usualUse } from '#rules/alternity/disciplines';
import { endPowers, type Result, type Run } from '#rules/alternity/run';
import { type Alternity, type AlternityScene, runOn } from '#rules/alternity/scene';
import { type Active, requireConscious, type Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { aimedAt, type Character, isHidden } from '#rules/state';
import { modifiers, ofOpponent } from '#rules/working';
import { listNames } from '#text/lookup';
import { named } from '#text/names';
import { Refusal } from '#text/refusal';

/** The Contact that `sender` has running on the character with this id. */
export function contactOn(sender: Sheet, id: number): Active | undefined {
  return sender.active.find((power) => aimedAt(power).includes(id) && usualUse(power).link);
}

/** Rolls Resolve-mental. A better contact is harder to throw off. */
export function resist(run: Run, contact: Active | undefined, steps: number | undefined): boolean {
  requireConscious(run.sheet);
  const extra = [
    ...ofOpponent(modifiers({ contact: contact && strengthOf(contact.degree) })),
    ...modifiers({ situation: steps }),
  ];
  return strengthOf(check(run, withSteps(skillCheckSpec(run.sheet, 'resist', 'Resolve-mental'), extra)).degree) > 0;
}

/** A running power loses this target, and ends if it has no other. */
export function throwOff(run: Result, name: string, id: number): void {
  const power = named(run.sheet.active, name);
  if (!power) return;
  const [target, ...others] = aimedAt(power).filter((one) => one !== id);
  if (target === undefined) endPowers(run, [power], 'thrown-off');
  else Object.assign(power, { target, others: others.length > 0 ? others : undefined });
}

/** A running Contact. */
interface Intrusion {
  sender: Character<Alternity>;
  contact: Active;
  /** Players do not know of it, or not whose it is. */
  masked: boolean;
}

function intrusionsOn(id: number, senders: readonly Character<Alternity>[]): Intrusion[] {
  return senders.flatMap((sender) => {
    const contact = sender.away ? undefined : contactOn(sender.sheet, id);
    return contact ? [{ sender, contact, masked: isHidden(sender) || contact.covert === true }] : [];
  });
}

export const PLAIN = 'Leave out power: for a plain Resolve-mental check.';

function ofTarget(scene: AlternityScene, userId: string): Intrusion {
  const who = scene.actor;
  const [target = who] = scene.targets;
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

/** `/resist`: against the target's Contact where one is `named`, or else against whichever there is. */
export function resistContact(scene: AlternityScene, userId: string, named: boolean, steps: number | undefined): void {
  const { sender, contact, masked = false } = (named ? ofTarget(scene, userId) : ofAnyone(scene)) ?? {};
  scene.aim(sender?.id, masked);
  const { id } = scene.actor;
  const success = runOn(scene, id, (run) => resist(run, contact, steps));
  if (sender && contact && success) runOn(scene, sender.id, (run) => throwOff(run, contact.name, id));
}
