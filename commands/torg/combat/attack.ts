import { beginAction } from '../../../src/rules/acting.ts';
import { able, living, weaponOf } from '../../../src/rules/combat.ts';
import type { Character } from '../../../src/rules/state.ts';
import { attackAll } from '../../../src/rules/torg/combat/attack.ts';
import type { Torg, TorgScene } from '../../../src/rules/torg/scene.ts';
import type { Sheet } from '../../../src/rules/torg/sheet.ts';
import { isDead, isUnconscious } from '../../../src/rules/torg/sheet.ts';
import type { Weapon } from '../../../src/rules/torg/weapons.ts';
import { UNARMED } from '../../../src/rules/torg/weapons.ts';
import type { Known, Seen } from '../../../src/table/index.ts';
import { including, named } from '../../../src/text/names.ts';
import { aimAttack, attackWording, sharedAttackOptions, suggestAttacks } from '../../lib/attacks.ts';
import { choice, groupRollOptions } from '../../lib/options.ts';
import { actorsEvents } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { VERBS } from '../../lib/verbs.ts';
import { andKnockout } from '../narration.ts';
import { circumstances } from '../psionics/attempt-options.ts';
import { stun } from './damage.ts';

export const attackOptions = {
  ...sharedAttackOptions,
  'dn-modifier': circumstances['dn-modifier'],
  stun,
  actions: circumstances.actions,
  order: choice('Whether the attack ranks before your powers or after them (default last)', ['first', 'last']),
};

export function weaponsAtHand({ weapons }: Sheet): Weapon[] {
  return including(weapons, named(weapons, UNARMED.name) ?? UNARMED);
}

export const attackSuggestions = suggestAttacks<Torg>(weaponsAtHand);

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
  options: { ...attackOptions, ...groupRollOptions },
  suggest: attackSuggestions,
  aim: aimAttack,
  isTurn: () => true,
  resolve(scene: TorgScene, { choices }) {
    const attackers = able(scene, (sheet) => !isUnconscious(sheet));
    const victims = living(scene, 'targets', isDead);
    for (const who of attackers) beginAction(scene, who);
    const assailants = attackers.map((who) => ({ id: who.id, weapon: armed(who, choices.weapon) }));
    attackAll(
      scene,
      assailants,
      victims.map(({ id }) => id),
      { ...choices, modifier: choices['dn-modifier'] },
    );
  },
  ...wording,
  headline: (view) => andKnockout(wording.headline(view), view.own.events),
  mayDefend: undefended,
  again: (_, { options }) => options,
});
