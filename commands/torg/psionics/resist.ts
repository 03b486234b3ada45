import { act, rejoined } from '../../../src/rules/acting.ts';
import { defend } from '../../../src/rules/torg/combat/defend.ts';
import { HIGHEST_VALUE } from '../../../src/rules/torg/power.ts';
import { ORDERS } from '../../../src/rules/torg/psionics/multi-action.ts';
import { resistRating, resistStrain } from '../../../src/rules/torg/psionics/resist.ts';
import { worldOf } from '../../../src/rules/torg/scene.ts';
import type { SeenEvent } from '../../../src/rules/torg/secrecy.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import { choice, flag, rollOptions, whole } from '../../lib/options.ts';
import { plural } from '../../lib/phrases.ts';
import type { Headline } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { VERBS } from '../../lib/verbs.ts';
import { andKnockout } from '../narration.ts';
import type { TorgScene } from '../types.ts';

export const strain = whole('Resist this rating for one round, with no active power', 0, HIGHEST_VALUE);
export const against = whole('Defend against this total from another’s power', 0, 2 * HIGHEST_VALUE);

function headline(name: string, events: readonly SeenEvent[]): Headline {
  const defence = events.filter((event) => event.type === 'check').find(({ kind }) => kind === 'defence');
  if (defence)
    return defence.success
      ? { title: `${name}’s defence holds`, tone: 'success' }
      : { title: `${name}’s defence fails`, tone: 'failure' };
  const points = events.find((event) => event.type === 'strain')?.points ?? 0;
  return points === 0
    ? { title: `${name} resists the strain`, tone: 'success' }
    : { title: `${name} takes ${plural(points, 'point')} of strain`, tone: 'harm' };
}

export const resistCommand = verbCommand({
  ...VERBS.resist,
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
  resolve(scene: TorgScene, { choices: options }) {
    const { against: total, strain: rating } = options;
    if (total !== undefined && (rating !== undefined || options.order))
      throw new Refusal('against: is a defence, which has no strain: or order:. Use one or the other.');
    if (total === undefined && options.damage)
      throw new Refusal('damage: goes with against:. Strain always does damage, so leave it out.');
    const who = total === undefined ? rejoined(scene) : scene.actor;
    const world = worldOf(scene, who);
    if (total !== undefined) scene.apply(who, defend(who.sheet, { ...options, total }, world));
    else if (rating !== undefined) act(scene, who, resistRating(who.sheet, rating, options, world));
    else act(scene, who, resistStrain(who.sheet, options, world));
  },
  again: (_, { options }) => options,
  headline: ({ own: { character, events } }) => andKnockout(headline(character.name, events), events),
});
