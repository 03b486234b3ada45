import { COMMANDS } from '#commands/lib/declarations';
import { choice, flag, rollOptions, whole } from '#commands/lib/options';
import { plural } from '#commands/lib/phrases';
import type { Headline } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { andKnockout } from '#commands/torg/narration';
import { act, rejoined } from '#rules/acting';
import { defend } from '#rules/torg/combat/defend';
import { HIGHEST_VALUE } from '#rules/torg/power';
import { ORDERS } from '#rules/torg/psionics/multi-action';
import { resistRating, resistStrain } from '#rules/torg/psionics/upkeep';
import { checksIn } from '#rules/torg/roll';
import { contextOf, type TorgScene } from '#rules/torg/scene';
import type { SeenEvent } from '#rules/torg/secrecy';
import { Refusal } from '#text';

export const strain = whole('Resist this rating for one round, with no active power', 0, HIGHEST_VALUE);
export const against = whole('Defend against this total from another’s power', 0, 2 * HIGHEST_VALUE);

function headline(name: string, events: readonly SeenEvent[]): Headline {
  const [defence] = checksIn(events, 'defence');
  if (defence?.success) return { title: `${name}’s defence holds`, tone: 'success' };
  if (defence) return { title: `${name}’s defence fails`, tone: 'failure' };
  const points = events.find((event) => event.type === 'strain')?.points ?? 0;
  if (points === 0) return { title: `${name} resists the strain`, tone: 'success' };
  return { title: `${name} takes ${plural(points, 'point')} of strain`, tone: 'harm' };
}

export const resistCommand = verbCommand({
  ...COMMANDS.resist,
  examples: ['/resist', '/resist against:16 damage:true'],
  options: {
    strain,
    against,
    damage: flag('With against: what gets through is stun damage'),
    order: choice('Its place among the round’s actions (default first)', ORDERS),
    passive: flag('Skip the roll'),
    ...rollOptions,
  },
  isTurn: (choices) => choices.against === undefined,
  resolve(scene: TorgScene, { choices: { against: total, strain: rating, order, passive, damage } }) {
    if (total !== undefined && (rating !== undefined || order))
      throw new Refusal('against: is a defence, which has no strain: or order:. Use one or the other.');
    if (total === undefined && damage)
      throw new Refusal('damage: goes with against:. Strain always does damage, so leave it out.');
    const who = total === undefined ? rejoined(scene) : scene.actor;
    const context = contextOf(scene, who);
    if (total !== undefined) scene.apply(who, defend(who.sheet, { total, passive, damage }, context));
    else if (rating !== undefined) act(scene, who, resistRating(who.sheet, rating, { order, passive }, context));
    else act(scene, who, resistStrain(who.sheet, { order, passive }, context));
  },
  repeats: true,
  headline: ({ own: { character, events } }) => andKnockout(headline(character.name, events), events),
});
