import { beginAction } from '#rules/acting';
import { able } from '#rules/combat';
import { mayAim } from '#rules/effects';
import { memberOf } from '#rules/fight/turns';
import type { FightRules } from '#rules/mechanics';
import { conflictLineOf } from '#rules/order-of-play';
import { concentrating } from '#rules/torg/character/concentration';
import { bleed } from '#rules/torg/character/damage';
import { imposeCondition, oneRound } from '#rules/torg/conditions';
import { playRound } from '#rules/torg/psionics/round';
import { advance } from '#rules/torg/psionics/upkeep';
import { contextFrom, type Result, runOn, type Torg, type TorgScene } from '#rules/torg/scene';
import { settingsIn } from '#rules/torg/settings';
import { blankSheet, isUnconscious, type Sheet } from '#rules/torg/sheet';
import { WEAPONS } from '#rules/torg/weapons';
import { begin } from '#rules/working';
import { Refusal } from '#text';
import { dodge } from './defend.ts';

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
    turn: { declared: [], defences: sheet.turn?.defences, strainTaken: sheet.strainInRound },
  }),
  endRound(before, rounds, inputs) {
    const { sheet, events } = advance(before, rounds, { ...contextFrom(inputs), fight: { paid: false } });
    const concentration = concentrating(sheet);
    return { sheet: { ...sheet, turn: undefined, strainInRound: undefined, concentration }, events };
  },
  asRoundEnds(sheet, settings) {
    const result: Result = begin(sheet);
    bleed(result, settingsIn(settings));
    return result;
  },
  enforcesLostTurns: (settings) => settingsIn(settings).injuries === 'applied',
  endFight: (sheet) => ({ sheet: { ...sheet, concentration: undefined }, events: [] }),
};

type Deed = { what: 'aim' | 'dodge' | 'other'; actions?: number };

/** The rule of `/fight do`. The character spends a turn aiming, dodging or doing something that the GM resolves. */
export function spendTurn(scene: TorgScene, { what, actions = 0 }: Deed): void {
  for (const who of able(scene, (sheet) => !isUnconscious(sheet))) {
    if (what === 'aim' && !mayAim(who.sheet))
      throw new Refusal(`${who.name} is aiming already, and aims do not add up. Use /attack, or /fight pass.`);
    const foes = SIDES.find((side) => side !== memberOf(scene, who.id)?.side);
    beginAction(scene, who);
    runOn(scene, who.id, (run) =>
      playRound(run, { actions: 1 + actions, later: actions }, (round) => {
        if (what === 'aim') imposeCondition(run, 'aiming');
        if (what === 'dodge') dodge(run, round, oneRound(scene.read('fight'), foes));
      }),
    );
  }
}
