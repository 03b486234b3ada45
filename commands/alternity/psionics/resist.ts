import { headlineOf, succeeded } from '#commands/alternity/narration';
import { steps } from '#commands/alternity/options';
import { confirmation } from '#commands/lib/buttons';
import { COMMANDS } from '#commands/lib/declarations';
import { inRole, rollOptions, text } from '#commands/lib/options';
import { signed } from '#commands/lib/phrases';
import { verbCommand } from '#commands/lib/verb-command';
import { CATALOGUE, usualUse } from '#rules/alternity/disciplines';
import { editionIn } from '#rules/alternity/edition';
import { requireNoSecondAction } from '#rules/alternity/effects';
import { contactOn, PLAIN, resistContact } from '#rules/alternity/psionics/resist';
import { resistanceWith } from '#rules/alternity/resistance';
import type { Alternity, AlternityScene } from '#rules/alternity/scene';
import { sum } from '#rules/working';
import { actor, type Caller, Question, typedWithout } from '#table';
import { lookUp, type Named, named } from '#text';

/** `power:` takes either the mind link's name, such as “Contact”, or the name of its sender. */
function namesSender(typed: string | undefined): typed is string {
  const power = typed === undefined ? undefined : named(CATALOGUE, typed);
  return typed !== undefined && !(power && usualUse(power).link);
}

/** Lists who may have a mind link to the actor. Players cannot see an NPC's sheet, so for them every NPC is listed. */
function possibleSenders(caller: Caller<Alternity>): Named[] {
  const { id } = actor(caller);
  return caller.view.known.filter(({ sheet }) => !sheet || contactOn(sheet, id));
}

function struggle(name: string, sender: string, success: boolean): string {
  return `${name} ${success ? 'throws off' : 'cannot throw off'} ${sender}`;
}

export const WHAT_RESIST_IS_FOR =
  'Resisting is a Resolve-mental check that throws off another mind’s Contact. Other powers meet your Will with no roll.';

/** The question rests only on what the user can see, so that it tells them nothing of a hidden Contact. */
function askIfNothingToResist(caller: Caller<Alternity>): void {
  const { call, view, automatic } = caller;
  const { id, name, sheet } = actor(caller);
  const isBare = Object.keys(typedWithout(caller, 'actor')).length === 0 && !call.confirmed && !automatic;
  const isTouched = sheet.effects.length > 0 || view.characters.some((one) => contactOn(one.sheet, id));
  if (isBare && !isTouched)
    throw new Question(`${WHAT_RESIST_IS_FOR} ${name} knows of no Contact. Roll it all the same?`, [
      confirmation('Roll it', caller, { style: 'primary' }),
    ]);
}

const power = inRole('recipient', text('Whose Contact to throw off, where there are several'));

export const resistCommand = verbCommand({
  ...COMMANDS.resist,
  examples: ['/resist'],
  options: { power, steps, ...rollOptions },
  suggest: { power: possibleSenders },
  aim(caller: Caller<Alternity>, { power }) {
    const find = (typed: string): number =>
      lookUp(caller.view.known, typed, { what: 'sender of a contact', advice: PLAIN }).id;
    return { actorId: actor(caller).id, targetIds: namesSender(power) ? [caller.call.targetId ?? find(power)] : [] };
  },
  check: askIfNothingToResist,
  repeats: true,
  isTurn: () => true,
  resolve(scene: AlternityScene, { choices, userId }) {
    requireNoSecondAction(scene);
    resistContact(scene, userId, namesSender(choices.power), choices.steps);
  },
  headline({ own, targets, partial }) {
    const { name } = own.character;
    const sender = targets[0]?.name ?? (partial ? 'an unseen mind' : undefined);
    const what = sender ? struggle(name, sender, succeeded(own.events)) : `${name}’s Resolve-mental`;
    return headlineOf(own.events, 'resist', what);
  },
  witnessed(view, sender) {
    const npc = view.actor;
    const success = succeeded(view.witnessed);
    if (npc) return { title: struggle(npc.name, sender, success), tone: success ? 'failure' : 'success' };
    return success ? { title: `Something touches ${sender}`, tone: 'info' } : undefined;
  },
  remarks: ({ own: { character: who }, settings }) => [
    `With no roll at all, any power aimed at ${who.name} is at step ${signed(sum(resistanceWith('will', who.sheet, editionIn(settings))))}.`,
  ],
  noNextSteps: true,
});
