import type { FightRules } from '#rules/mechanics';
import { conflictLineOf } from '#rules/order-of-play';
import { bleed } from '#rules/torg/character/damage';
import { advance } from '#rules/torg/psionics/upkeep';
import type { Result } from '#rules/torg/run';
import { contextFrom, type Torg } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { blankSheet, concentrating, type Sheet } from '#rules/torg/sheet';
import { WEAPONS } from '#rules/torg/weapons';
import { begin } from '#rules/working';

export const SIDES = ['heroes', 'villains'] as const;

function guard(time: number): Sheet {
  const skills = ['dodge', 'fire combat'].map((name) => ({ name, value: 9 }));
  const weapons = WEAPONS.filter(({ name }) => name === 'Pistol');
  return { ...blankSheet(time), ord: true, toughness: 9, skills, weapons };
}

export const fight: Partial<FightRules<Torg>> = {
  sides: SIDES,
  guard,

  afterAction: ({ turn }) => ({ actions: turn?.declared.length ?? 0, open: true }),

  extraTurns: (fight, side) => (conflictLineOf(fight, side) === 'flurry' ? 1 : undefined),
  beginExtraTurn: (sheet) => ({
    ...sheet,
    turn: sheet.turn?.defences && { declared: [], defences: sheet.turn.defences },
  }),

  endRound(before, rounds, inputs) {
    const { sheet, events } = advance(before, rounds, { ...contextFrom(inputs), fight: { paid: false } });
    return {
      sheet: { ...sheet, turn: undefined, strainedInRound: undefined, concentration: concentrating(sheet) },
      events,
    };
  },
  asRoundEnds(sheet, settings) {
    const result: Result = begin(sheet);
    bleed(result, settingsIn(settings));
    return result;
  },
  enforcesLostTurns: (settings) => settingsIn(settings).injuries === 'applied',
  endFight: (sheet) => ({ sheet: { ...sheet, concentration: undefined }, events: [] }),
};
