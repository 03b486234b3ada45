import { beginAction } from '#rules/acting';
import { ON } from '#rules/alternity/bonuses';
import { plainCheck, skillCheckSpec } from '#rules/alternity/check';
import { requireNoSecondAction, stepsForTwoActions, TAUNTED, useUp } from '#rules/alternity/effects';
import type { Run } from '#rules/alternity/run';
import { type AlternityScene, runOn } from '#rules/alternity/scene';
import { canAct, requireConscious, type SheetEffect } from '#rules/alternity/sheet';
import { DEGREES } from '#rules/alternity/steps';
import { able } from '#rules/combat';
import { type Effect, effectOfKind, mayAim, withEffect } from '#rules/effects';
import { memberOf, requireFight } from '#rules/fight/turns';
import type { Term } from '#rules/working';
import { named, Refusal } from '#text';

type Deed = { what: 'aim' | 'dodge' | 'other'; actions?: number };

/** The steps that a dodge adds to an attack, by the dodge's degree from Critical Failure to Amazing. */
const DODGE_STEPS = [-2, 0, 1, 2, 3];

const DODGE = 'Acrobatics-dodge';
/** The steps that dodging adds to the dodger's other actions. */
const BUSY = 1;

const AIMING: Effect = { name: 'Aiming', kind: 'aiming' };
const DODGING: Effect = { name: 'Dodging', kind: 'dodging' };

export function conditionNamed(typed: string): Effect | undefined {
  return named([AIMING, DODGING], typed);
}

/** In the fan revision, an aim ends with the character's next turn, in this round or the next. */
function aim(scene: AlternityScene, run: Run, id: number): void {
  const { round, stage, stages } = requireFight(scene);
  const actsAgain = stage < stages.length - 1 && Number(memberOf(scene, id)?.actions) > 1;
  const next = actsAgain ? { round, stage: stage + 1 } : { round: round + 1, stage: 0 };
  const lastTurn = run.edition === 'aaa' ? next : undefined;
  run.sheet.effects = withEffect<SheetEffect>(run.sheet.effects, { ...AIMING, lastTurn, forFight: true });
}

function dodge(run: Run, lastRound: number, steps: readonly Term[]): void {
  const { degree } = plainCheck(run, skillCheckSpec(run, 'plain', DODGE), [...steps, ...useUp(run, TAUNTED)]);
  const gives = { modifiers: [{ on: ON.actions, value: BUSY }] };
  const defence = DODGE_STEPS[DEGREES.indexOf(degree)];
  run.sheet.effects = withEffect(run.sheet.effects, { ...DODGING, defence, gives, lastRound, forFight: true });
}

export function spendAction(scene: AlternityScene, { what, actions }: Deed): void {
  const actors = able(scene, canAct);
  requireNoSecondAction(scene);
  for (const { name, sheet } of actors) {
    requireConscious(sheet);
    if (what === 'aim' && !mayAim(sheet))
      throw new Refusal(`${name} is aiming already, and aims do not add up. Use /attack, or /fight pass.`);
    if (what === 'dodge' && effectOfKind(sheet, 'dodging'))
      throw new Refusal(`${name} has dodged in this round, and that holds until it ends. Do something else.`);
  }
  for (const who of actors) {
    beginAction(scene, who);
    runOn(scene, who.id, (run) => {
      const steps = stepsForTwoActions(scene, run, actions, what === 'dodge' ? { skill: DODGE, busy: BUSY } : {});
      if (what === 'aim') aim(scene, run, who.id);
      if (what === 'dodge') dodge(run, requireFight(scene).round, steps);
    });
  }
}
