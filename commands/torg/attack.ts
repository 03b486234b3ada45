import type { Named } from '../../src/rules/names.ts';
import { fold } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import type { Character } from '../../src/rules/state.ts';
import { attack } from '../../src/rules/torg/attack.ts';
import { takeBlow } from '../../src/rules/torg/damage.ts';
import { DAMAGE_KINDS, HIGHEST_VALUE } from '../../src/rules/torg/power.ts';
import type { Torg, TorgScene } from '../../src/rules/torg/scene.ts';
import { runOn } from '../../src/rules/torg/scene.ts';
import { isDead, isUnconscious } from '../../src/rules/torg/sheet.ts';
import type { Weapon } from '../../src/rules/torg/weapons.ts';
import { UNARMED } from '../../src/rules/torg/weapons.ts';
import type { Seen } from '../../src/table/action.ts';
import { actors, groupAim } from '../../src/table/characters.ts';
import type { Known } from '../../src/table/known.ts';
import { quoted } from '../../src/table/reply/markup.ts';
import { beginAction } from '../common/acting.ts';
import {
  able,
  aimAttack,
  attackOptions,
  attackWording,
  damageHeadline,
  living,
  paired,
  weaponOf,
} from '../common/attacks.ts';
import { choice, flag, groupRollOptions } from '../common/options.ts';
import { forActors, targets } from '../common/suggestions.ts';
import { actorsEvents } from '../common/verb-cards.ts';
import { verbCommand } from '../common/verb-command.ts';
import { damageAmount, VERBS } from '../common/verbs.ts';
import { circumstances } from './attempt.ts';
import { andKnockout } from './narration.ts';
import type { TorgCaller } from './types.ts';

const stun = flag('Stun damage: a wound fewer, and a lone wound is a knockdown');

export const assaultOptions = {
  ...attackOptions,
  'dn-modifier': circumstances['dn-modifier'],
  stun,
  actions: circumstances.actions,
  order: choice('Whether the attack ranks before your powers or after them (default last)', ['first', 'last']),
};

export const assaultSuggestions = {
  ...forActors,
  target: targets,
  weapon: (caller: TorgCaller): Named[] => [
    ...actors(caller)
      .slice(0, 1)
      .flatMap(({ sheet }) => sheet.weapons),
    UNARMED,
  ],
};

export function armed(who: Character<Torg>, typed: string | undefined): Weapon {
  return weaponOf(who, who.sheet.weapons, UNARMED, typed);
}

function undefended(view: Seen<Torg, unknown>): Known<Torg>[] {
  const hits = actorsEvents(view).filter((event) => event.type === 'check' && event.success && !event.defended);
  const wasUp = (id: number): boolean => view.before.known.find((one) => one.id === id)?.health !== 'down';
  return view.targets.filter(
    ({ id, sheet }) => !sheet && wasUp(id) && hits.some((hit) => 'target' in hit && hit.target === id),
  );
}

const wording = attackWording<Torg>((event) =>
  event.type === 'check' && event.kind === 'attack' ? event.success === true && 'Hit' : undefined,
);

export const attackCommand = verbCommand({
  ...VERBS.attack,
  examples: ['/attack target:Guard dn-modifier:3 stun:true'],
  options: { ...assaultOptions, ...groupRollOptions },
  suggest: assaultSuggestions,
  aim: aimAttack,
  isTurn: () => true,
  resolve(scene: TorgScene, { choices }) {
    const attackers = able(scene, (sheet) => !isUnconscious(sheet));
    const victims = living(scene, 'targets', isDead);
    const pairs = paired(attackers, victims);
    for (const who of attackers) beginAction(scene, who);
    // Those who share a target share a die, and so do the targets of one attacker.
    const [shared, side] = attackers.length > victims.length && victims.length > 0 ? [victims, 1] : [attackers, 0];
    for (const one of shared) {
      const together = pairs.filter((pair) => pair[side] === one);
      const group = [...new Set(together.map(([who]) => who))].map((who) => ({
        id: who.id,
        weapon: armed(who, choices.weapon),
      }));
      const targetIds = [...new Set(together.flatMap(([, target]) => target?.id ?? []))];
      attack(scene, group, targetIds, { ...choices, modifier: choices['dn-modifier'] });
    }
  },
  ...wording,
  headline: (view) => andKnockout(wording.headline(view), view.own.events),
  mayDefend: undefended,
  again: (_, { options }) => options,
});

export const damageCommand = verbCommand({
  ...VERBS.damage,
  examples: ['/damage amount:14 stun:true'],
  options: {
    amount: damageAmount,
    kind: choice('Against Toughness and armour (the default), or against Mind', DAMAGE_KINDS),
    stun,
    ...groupRollOptions,
  },
  suggest: forActors,
  aim: groupAim,
  resolve(scene: TorgScene, { choices: { amount, kind = 'physical', stun } }) {
    const value = /^\d{1,3}$/.test(amount.normalize('NFKC')) ? Number(fold(amount)) : Infinity;
    if (value > 2 * HIGHEST_VALUE)
      throw new Refusal(
        `${quoted(amount)} is not a damage total. Give a number up to ${2 * HIGHEST_VALUE}, such as 15. /character adjust sets shock or wounds.`,
      );
    for (const { id } of living(scene, 'actors', isDead))
      runOn(scene, id, (run) => takeBlow(run, { total: [{ label: 'damage', value }], kind, stun }));
  },
  headline: damageHeadline,
  undoable: true,
  aside: true,
});
