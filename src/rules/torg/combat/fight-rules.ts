import type { FightRules } from '#rules/mechanics';
import { bleed } from '#rules/torg/character/damage';
import { advance } from '#rules/torg/psionics/upkeep';
import type { Result } from '#rules/torg/run';
import { ruleContextWith, type Torg } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { blankSheet, concentrating, type Sheet } from '#rules/torg/sheet';
import { WEAPONS } from '#rules/torg/weapons';
import { begin } from '#rules/working';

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
