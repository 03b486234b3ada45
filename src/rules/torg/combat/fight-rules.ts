import type { FightRules } from '../../mechanics.ts';
import { begin } from '../../working.ts';
import { bleed } from '../character/damage.ts';
import { advance } from '../psionics/upkeep.ts';
import type { Result } from '../run.ts';
import type { Torg } from '../scene.ts';
import { ruleContextWith } from '../scene.ts';
import { settingsIn } from '../settings.ts';
import type { Sheet } from '../sheet.ts';
import { blankSheet, concentrating } from '../sheet.ts';
import { WEAPONS } from '../weapons.ts';

export const SIDES = ['heroes', 'villains'] as const;

function guard(time: number): Sheet {
  const skills = ['dodge', 'fire combat'].map((name) => ({ name, value: 9 }));
  return {
    ...blankSheet(time),
    ord: true,
    toughness: 9,
    skills,
    weapons: WEAPONS.filter(({ name }) => name === 'Pistol'),
  };
}

export const fight: FightRules<Torg> = {
  sides: SIDES,
  guard,

  startRound(sheet, { stages, side = '' }) {
    const stage = Math.max(0, stages.indexOf(side));
    return { sheet, events: [], from: stage, to: stage, actions: 1 };
  },
  afterAction: ({ turn }) => ({ actions: turn?.declared.length ?? 0, open: true }),

  endRound(before, rounds, dice, settings) {
    const { sheet, events } = advance(before, rounds, { ...ruleContextWith(dice, settings), fight: { paid: false } });
    return { sheet: { ...sheet, turn: undefined, concentration: concentrating(sheet) }, events };
  },
  asRoundEnds(sheet, settings) {
    const result: Result = begin(sheet);
    bleed(result, settingsIn(settings));
    return result;
  },
  enforcesLostTurns: (settings) => settingsIn(settings).injuries === 'applied',
  endFight: (sheet) => ({ sheet: { ...sheet, concentration: undefined }, events: [] }),
};
