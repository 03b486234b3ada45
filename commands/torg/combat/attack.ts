import { aimAttack, attackWording, sharedAttackOptions, suggestAttacks } from '#commands/lib/attacks';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, groupRollOptions, text } from '#commands/lib/options';
import { plain } from '#commands/lib/suggestions';
import { verbCommand } from '#commands/lib/verb-command';
import { describeResults } from '#commands/torg/arithmetic';
import { andKnockout } from '#commands/torg/narration';
import { actions, dnModifier } from '#commands/torg/options';
import { beginAction } from '#rules/acting';
import { able, living, weaponOf } from '#rules/combat';
import type { Character } from '#rules/state';
import { INTERACTIONS, type Interaction, standardName } from '#rules/torg/attributes';
import { attackAll, interact } from '#rules/torg/combat/attack';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { isDead, isUnconscious, type Sheet } from '#rules/torg/sheet';
import { UNARMED, type Weapon } from '#rules/torg/weapons';
import type { Caller, Suggesters } from '#table';
import { including, lookUp, type Named, named, Refusal } from '#text';
import { stun } from './damage.ts';

export const attackOptions = {
  ...sharedAttackOptions,
  skill: text('An interaction, in place of a weapon: taunt, trick, intimidation, test of wills or maneuver'),
  'dn-modifier': dnModifier,
  stun,
  actions,
  order: choice('Whether the attack ranks before your powers or after them (default last)', ['first', 'last']),
};

export function weaponsAtHand({ weapons }: Sheet): Weapon[] {
  return including(weapons, named(weapons, UNARMED.name) ?? UNARMED);
}

export const attackSuggestions: Suggesters<Caller<Torg>, typeof attackOptions> = {
  ...suggestAttacks<Torg>(weaponsAtHand),
  skill: (): Named[] => plain(...INTERACTIONS),
};

export function armed(who: Character<Torg>, typed: string | undefined): Weapon {
  return weaponOf(who, who.sheet.weapons, UNARMED, typed);
}

export function interactionNamed(typed: string): Interaction {
  const search = { what: 'interaction skill', advice: 'For a weapon use weapon:, and for any other skill /check.' };
  const interactions = INTERACTIONS.map((name) => ({ name }));
  return lookUp(interactions, standardName(typed), search).name;
}

/** The bot applies these results of an interaction attack, such as a taunt. The GM applies any others. */
const APPLIED = ['unskilled', 'stymied', 'fatigued'];

const wording = attackWording<Torg>(
  (event) => {
    if (event.type !== 'check' || (event.kind !== 'attack' && event.kind !== 'interaction')) return undefined;
    return event.success === true && (event.results ? describeResults(event.results) : 'Hit');
  },
  (event) => (event.type === 'check' && event.kind === 'interaction' ? event.power : undefined),
);

export const attackCommand = verbCommand({
  ...COMMANDS.attack,
  examples: ['/attack target:Guard dn-modifier:3 stun:true', '/attack skill:taunt target:Guard'],
  options: { ...attackOptions, ...groupRollOptions },
  suggest: attackSuggestions,
  aim: aimAttack,
  isTurn: () => true,
  resolve(scene: TorgScene, { choices }) {
    const { 'dn-modifier': modifier, stun, actions, order } = choices;
    const manner = { modifier, stun, actions, order };
    const attackers = able(scene, (sheet) => !isUnconscious(sheet));
    const victimIds = living(scene, 'targets', isDead).map(({ id }) => id);
    for (const who of attackers) beginAction(scene, who);
    if (choices.skill !== undefined) {
      if (choices.weapon !== undefined || choices.stun)
        throw new Refusal('An interaction has no weapon, and does no damage. Leave out weapon: and stun:, or skill:.');
      return interact(scene, interactionNamed(choices.skill), manner);
    }
    const assailants = attackers.map((who) => ({ id: who.id, weapon: armed(who, choices.weapon) }));
    attackAll(scene, assailants, victimIds, manner);
  },
  ...wording,
  headline: (view) => andKnockout(wording.headline(view), view.own.events),

  chosen: ({ stun, order }) => [stun && 'stun', order && `attacks ${order}`],
  remarks: ({ own }) =>
    own.events.some((event) => event.type === 'check' && event.results?.some((result) => !APPLIED.includes(result)))
      ? ['What that comes to is the GM’s to tell.']
      : [],
  repeats: true,
});
