import { actCommand } from '#commands/act/act';
import { choiceOf, type PanelState, redraw } from '#commands/act/panel';
import { COMMANDS } from '#commands/lib/declarations';
import { medicineOf } from '#rules/alternity/character/healing';
import { MOST_AUTOFIRE_TARGETS } from '#rules/alternity/combat/attack';
import { isRanged } from '#rules/alternity/combat/weapons';
import { usesOf } from '#rules/alternity/disciplines';
import { hasSecondAction } from '#rules/alternity/effects';
import type { Alternity, Character } from '#rules/alternity/scene';
import { effectOfKind } from '#rules/effects';
import { isInFight } from '#rules/order-of-play';
import { type Button, button } from '#table';
import { named } from '#text';
import { skillsToCheck } from './character/check.ts';
import { learnt, lessons } from './character/learn.ts';
import { weaponsAtHand } from './combat/attack.ts';
import { weigh } from './odds.ts';
import { WHAT_RESIST_IS_FOR } from './psionics/resist.ts';

const AUTOMATIC_USES = [{ use: 'burst' }, { use: 'autofire', mostTargets: MOST_AUTOFIRE_TARGETS }];
const DODGE_AND_ACT = button('Dodge, and a second action', COMMANDS.fightDo, { what: 'dodge', actions: 1 });

function ways(state: PanelState<Alternity>, { id, sheet }: Character): Button[] {
  const { skill, weapon, at = id, use, actions } = state.picked;
  const assisting = choiceOf(use ? 'Do not assist' : 'Assist', redraw(state, { use: use ? undefined : 'help' }));
  const withOtherCount = redraw(state, { actions: actions ? undefined : 1 });
  const doubling = choiceOf(actions ? 'One action' : 'Two actions', withOtherCount);
  const mayDouble = (skill ?? weapon) && isInFight(state.caller.view.fight, id) && !hasSecondAction(sheet);
  return [...(skill && (at !== id || use) ? [assisting] : []), ...(mayDouble || actions ? [doubling] : [])];
}

export const panel = actCommand<Alternity>({
  weapons: (sheet) =>
    weaponsAtHand(sheet).flatMap(({ name, blast, automatic }) =>
      [{}, ...(automatic ? AUTOMATIC_USES : [])].map((way) => ({ name, several: blast, ...way })),
    ),
  skills: skillsToCheck,
  needsPatient: (skill) => medicineOf(skill) !== undefined,
  turns: (sheet) => [
    ...(effectOfKind(sheet, 'dodging') || hasSecondAction(sheet) ? [] : [DODGE_AND_ACT]),
    button('Pass the round', COMMANDS.fightPass, { round: true }),
  ],
  ways,
  odds: (caller) => weigh(caller, caller.call.options),
  resistance: WHAT_RESIST_IS_FOR,
  lessons,
  afterLearning: (catalogue, sheet, choices, settings) => learnt(sheet, choices, catalogue, settings).sheet,
  fields: [
    { name: 'modifier', option: 'steps', label: 'Modifier, in steps', help: '1 is harder, and -1 easier' },
    {
      name: 'range',
      label: 'Range, in metres',
      help: 'Leave it empty for short range',
      suits(sheet, { weapon = '', power = '' }) {
        const known = named(sheet.powers, power);
        const held = named(weaponsAtHand(sheet), weapon);
        return known ? usesOf(known).some(({ range }) => range) : held !== undefined && isRanged(held);
      },
    },
  ],
});
