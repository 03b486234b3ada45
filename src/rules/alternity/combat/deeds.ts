import { beginAction } from '#rules/acting';
import { ON } from '#rules/alternity/bonuses';
import { plainCheck, skillCheckSpec } from '#rules/alternity/check';
import type { Run } from '#rules/alternity/run';
import { type AlternityScene, runOn } from '#rules/alternity/scene';
import { canAct, requireConscious, type SheetEffect } from '#rules/alternity/sheet';
import { DEGREES } from '#rules/alternity/steps';
import { able } from '#rules/combat';
import { type Effect, effectOfKind, withEffect } from '#rules/effects';
import { requireFight } from '#rules/fight/turns';
import { named } from '#text/names';
import { Refusal } from '#text/refusal';

/** The steps that a dodge adds to an attack, by the dodge's degree from Critical Failure to Amazing. */
const DODGE_STEPS = [-2, 0, 1, 2, 3];

const AIMING: Effect = { name: 'Aiming', kind: 'aiming' };
const DODGING: Effect = { name: 'Dodging', kind: 'dodging' };

export function conditionNamed(typed: string): Effect | undefined {
  return named([AIMING, DODGING], typed);
}

function dodge(run: Run, lastRound: number): void {
  const { degree } = plainCheck(run, skillCheckSpec(run.sheet, 'plain', 'Acrobatics-dodge'), undefined);
  const gives = { modifiers: [{ on: ON.actions, value: 1 }] };
  run.sheet.effects = withEffect(run.sheet.effects, {
    ...DODGING,
    defence: DODGE_STEPS[DEGREES.indexOf(degree)],
    gives,
    lastRound,
    forFight: true,
  });
}

export function spendAction(scene: AlternityScene, { what }: { what: 'aim' | 'dodge' | 'other' }): void {
  const actors = able(scene, canAct);
  for (const { name, sheet } of actors) {
    requireConscious(sheet);
    if (what === 'aim' && effectOfKind(sheet, 'aiming'))
      throw new Refusal(`${name} is aiming already, and aims do not add up. Use /attack, or /fight pass.`);
    if (what === 'dodge' && effectOfKind(sheet, 'dodging'))
      throw new Refusal(`${name} has dodged in this round, and that holds until it ends. Do something else.`);
  }
  for (const who of actors) {
    beginAction(scene, who);
    runOn(scene, who.id, (run) => {
      if (what === 'aim') run.sheet.effects = withEffect<SheetEffect>(run.sheet.effects, { ...AIMING, forFight: true });
      if (what === 'dodge') dodge(run, requireFight(scene).round);
    });
  }
}
