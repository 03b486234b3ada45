import { beginAction } from '#rules/acting';
import { able } from '#rules/combat';
import { mayAim } from '#rules/effects';
import { memberOf } from '#rules/fight/turns';
import { ratingIn, termOf } from '#rules/torg/character/skills';
import { imposeCondition, oneRound, type RoundTimer } from '#rules/torg/conditions';
import type { Round } from '#rules/torg/psionics/round';
import { playRound } from '#rules/torg/psionics/upkeep';
import type { Run } from '#rules/torg/run';
import { runOn, type TorgScene } from '#rules/torg/scene';
import { isUnconscious } from '#rules/torg/sheet';
import { sum } from '#rules/working';
import { Refusal } from '#text';
import { defenceCheck, rollDefenceAction } from './defend.ts';
import { SIDES } from './fight-rules.ts';

// The rules of `/fight do`. The character spends a turn aiming, dodging or doing something that the GM resolves.

function dodge(run: Run, round: Round, timer: RoundTimer): void {
  const rating = ratingIn(run.sheet, 'dodge');
  const { roll, bonus, terms } = rollDefenceAction(run, round, rating);
  run.events.push(defenceCheck(run.sheet, rating, [termOf(rating), ...terms], roll, bonus));
  imposeCondition(run, 'dodging', { round: timer, defence: bonus + sum(terms) });
}

export function spendTurn(
  scene: TorgScene,
  { what, actions = 0 }: { what: 'aim' | 'dodge' | 'other'; actions?: number },
): void {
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
