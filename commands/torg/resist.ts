import { Refusal } from '../../src/rules/refusal.ts';
import { checkOf, defend } from '../../src/rules/torg/defend.ts';
import type { Event } from '../../src/rules/torg/events.ts';
import { HIGHEST_VALUE } from '../../src/rules/torg/power.ts';
import { resistRating, resistStrain } from '../../src/rules/torg/resist.ts';
import type { Result } from '../../src/rules/torg/run.ts';
import { actor } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { conclude, type Headline } from '../common/deed.ts';
import { choice, flag, rollOptions, whole } from '../common/options.ts';
import { performer } from '../common/performer.ts';
import { plural } from '../common/phrases.ts';
import { forActor } from '../common/suggestions.ts';
import { VERBS } from '../common/verbs.ts';
import { andKnockout } from './narration.ts';
import { type TorgTurn, worldOf } from './types.ts';

export const strain = whole('Resist this rating for one round, with no active power', 0, HIGHEST_VALUE);
export const against = whole('Defend against this total from another’s power', 0, 2 * HIGHEST_VALUE);

function headline(name: string, events: readonly Event[]): Headline {
  const defence = checkOf(events, 'defence');
  if (defence)
    return defence.success
      ? { title: `${name}’s defence holds`, tone: 'success' }
      : { title: `${name}’s defence fails`, tone: 'failure' };
  const points = events.find((event) => event.type === 'strain')?.points ?? 0;
  return points === 0
    ? { title: `${name} resists the strain`, tone: 'success' }
    : { title: `${name} takes ${plural(points, 'point')} of strain`, tone: 'harm' };
}

export const resistCommand = gameCommand({
  ...VERBS.resist,
  examples: ['/resist', '/resist against:16 damage:true'],
  options: {
    strain,
    against,
    damage: flag('With against: what gets through is stun damage'),
    order: choice('Resist as the first action (default) or the last', ['first', 'last']),
    passive: flag('Skip the roll'),
    ...rollOptions,
  },
  suggest: forActor,
  run(turn: TorgTurn, options) {
    const { against: total, strain: rating } = options;
    if (total !== undefined && (rating !== undefined || options.order))
      throw new Refusal('against: is a defence, which has no strain: or order:. Use one or the other.');
    if (total === undefined && options.damage)
      throw new Refusal('damage: goes with against:. Strain always does damage, so leave it out.');
    const who = (total === undefined ? performer : actor)(turn, options.character);
    const world = worldOf(turn, who, options.secret);
    const resisted = (): Result =>
      rating === undefined ? resistStrain(who.sheet, options, world) : resistRating(who.sheet, rating, options, world);
    const result =
      total === undefined
        ? resisted()
        : defend(who.sheet, { total, passive: options.passive, damage: options.damage }, world);
    return conclude(turn, options, {
      by: { character: who, ...result },
      headline: (events) => andKnockout(headline(who.name, events), events),
      acts: total === undefined,
    });
  },
});
