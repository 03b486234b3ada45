import { aimAttack, attackWording, damageHeadline, sharedAttackOptions, suggestAttacks } from '#commands/lib/attacks';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, flag, groupRollOptions, text } from '#commands/lib/options';
import { plain } from '#commands/lib/suggestions';
import { verbCommand } from '#commands/lib/verb-command';
import { damageAmount } from '#commands/lib/verbs';
import { andKnockout, describeResults } from '#commands/torg/narration';
import { actions, dnModifier } from '#commands/torg/options';
import { beginAction } from '#rules/acting';
import { able, living, weaponOf } from '#rules/combat';
import { INTERACTIONS, type Interaction, standardName } from '#rules/torg/attributes';
import { takeBlow } from '#rules/torg/character/damage';
import { attackAll, interact } from '#rules/torg/combat/attack';
import type { Check } from '#rules/torg/events';
import { DAMAGE_KINDS, HIGHEST_VALUE } from '#rules/torg/power';
import { checksIn } from '#rules/torg/roll';
import { runOn, type Torg, type TorgCharacter, type TorgScene } from '#rules/torg/scene';
import { isDead, isUnconscious, type Sheet } from '#rules/torg/sheet';
import { UNARMED, type Weapon } from '#rules/torg/weapons';
import { groupAim } from '#table';
import { fold, including, lookUp, named, quoted, Refusal } from '#text';

const stun = flag('Stun damage: a wound fewer, and a lone wound is a knockdown');

export const damageCommand = verbCommand({
  ...COMMANDS.damage,
  examples: ['/damage amount:14 stun:true'],
  options: {
    amount: damageAmount,
    kind: choice('Against Toughness and armour (the default), or against Mind', DAMAGE_KINDS),
    stun,
    ...groupRollOptions,
  },
  aim: groupAim,
  resolve(scene: TorgScene, { choices: { amount, kind = 'physical', stun } }) {
    const value = /^\d{1,3}$/.test(amount.normalize('NFKC')) ? Number(fold(amount)) : Infinity;
    const advice = `Give a number up to ${2 * HIGHEST_VALUE}, such as 15. /character adjust sets shock or wounds.`;
    if (value > 2 * HIGHEST_VALUE) throw new Refusal(`${quoted(amount)} is not a damage total. ${advice}`);
    for (const { id } of living(scene, 'actors', isDead))
      runOn(scene, id, (run) => takeBlow(run, { total: [{ label: 'damage', value }], kind, stun }));
  },
  headline: damageHeadline,
  ruling: true,
  noNextSteps: true,
});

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

export const attackSuggestions = { ...suggestAttacks<Torg>(weaponsAtHand), skill: () => plain(...INTERACTIONS) };

export function armed(who: TorgCharacter, typed: string | undefined): Weapon {
  return weaponOf(who, who.sheet.weapons, UNARMED, typed);
}

export function interactionNamed(typed: string): Interaction {
  const search = { what: 'interaction skill', advice: 'For a weapon use weapon:, and for any other skill /check.' };
  const interactions = INTERACTIONS.map((name) => ({ name }));
  return lookUp(interactions, standardName(typed), search).name;
}

/** The bot applies these results of an interaction attack, such as a taunt. The GM applies any others. */
const APPLIED = ['unskilled', 'stymied', 'fatigued'];
const needsGm = ({ results = [] }: Pick<Check, 'results'>): boolean => results.some((one) => !APPLIED.includes(one));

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
    // This leaves the dead out of the scene's targets.
    living(scene, 'targets', isDead);
    for (const who of attackers) beginAction(scene, who);
    if (choices.skill !== undefined) {
      if (choices.weapon !== undefined || choices.stun)
        throw new Refusal('An interaction has no weapon, and does no damage. Leave out weapon: and stun:, or skill:.');
      return interact(scene, interactionNamed(choices.skill), manner);
    }
    const assailants = attackers.map((who) => ({ id: who.id, weapon: armed(who, choices.weapon) }));
    attackAll(scene, assailants, manner);
  },
  ...wording,
  headline: (view) => andKnockout(wording.headline(view), view.own.events),
  chosen: ({ stun, order }) => [stun && 'stun', order && `attacks ${order}`],
  remarks: ({ own }) => (checksIn(own.events).some(needsGm) ? ['What that comes to is the GM’s to tell.'] : []),
  repeats: true,
});
