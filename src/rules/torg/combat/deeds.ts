import { beginAction } from '#rules/acting';
import { able } from '#rules/combat';
import { effectOfKind } from '#rules/effects';
import { memberOf } from '#rules/fight/turns';
import { effectTerms, ratingIn, termOf } from '#rules/torg/character/skills';
import { imposeCondition, oneRound, type RoundTimer } from '#rules/torg/conditions';
import type { Round } from '#rules/torg/psionics/round';
import { playRound } from '#rules/torg/psionics/upkeep';
import { defensiveBonus } from '#rules/torg/roll';
import type { Run } from '#rules/torg/run';
import { runOn, type TorgScene } from '#rules/torg/scene';
import { isUnconscious } from '#rules/torg/sheet';
import { roundAt } from '#rules/torg/time';
import { modifiers, sum } from '#rules/working';
import { Refusal } from '#text/refusal';
import { SIDES } from './fight-rules.ts';

// A turn that is spent on an aim, a dodge, or something that the bot does not run.

function dodge(run: Run, { ranks, roll: rollFor }: Round, round: RoundTimer): void {
  const { sheet } = run;
  const rating = ratingIn(sheet, 'dodge');
  const roll = rollFor(rating.skilled);
  const bonus = defensiveBonus(roll);
  const terms = [...effectTerms(sheet, 'dodge'), ...modifiers({ 'multi-action': -ranks.onAction(0) })];
  const skill = [termOf(rating), ...terms];
  run.events.push({
    type: 'check',
    kind: 'defence',
    round: roundAt(sheet.time),
    skill,
    roll,
    bonus,
    total: sum(skill) + bonus,
    against: [],
  });
  imposeCondition(run, 'dodging', { round, defence: bonus + sum(terms) });
}

export function spendTurn(
  scene: TorgScene,
  { what, actions = 0 }: { what: 'aim' | 'dodge' | 'other'; actions?: number },
): void {
  for (const who of able(scene, (sheet) => !isUnconscious(sheet))) {
    if (what === 'aim' && effectOfKind(who.sheet, 'aiming'))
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
