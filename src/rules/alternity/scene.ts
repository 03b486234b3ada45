import { changeMember, memberOf } from '#rules/fight/turns';
import { kindsOn } from '#rules/reactions';
import type { Scene } from '#rules/scene';
import type { Character as AnyCharacter } from '#rules/state';
import { sum } from '#rules/working';
import { capital } from '#text';
import type { Power } from './disciplines.ts';
import { type Edition, editionIn } from './edition.ts';
import type { Event } from './events.ts';
import { beginRun, contextFrom, type RuleContext, type Run } from './run.ts';
import type { SeenEvent } from './secrecy.ts';
import { canAct, dazedSteps, type Sheet } from './sheet.ts';
import { PHASES } from './time.ts';

export type Alternity = { sheet: Sheet; power: Power; event: Event; seenEvent: SeenEvent };
export type AlternityScene = Scene<Alternity>;
export type Character = AnyCharacter<Alternity>;

export function editionOf(scene: AlternityScene): Edition {
  return editionIn(scene.read('settings'));
}

export function contextOf(scene: AlternityScene, who: Character): RuleContext {
  const context = contextFrom(scene.inputsFor(who));
  const fight = scene.read('fight');
  // The surprise phase counts as Marginal, a round's last phase, because a new round follows it.
  if (fight && memberOf(scene, who.id))
    context.phase = PHASES.find((phase) => phase === fight.stages[fight.stage]) ?? 'marginal';
  return context;
}

/** Runs a rule on a character's current sheet, and stores the result in the scene. */
export function runOn<Value>(scene: AlternityScene, id: number, rule: (run: Run) => Value): Value {
  const who = scene.character(id);
  const run = beginRun(who.sheet, contextOf(scene, who));
  const { sheet } = run;
  // Actions in a phase are simultaneous, so damage from this rule must not add penalties until the phase ends.
  const remembers = run.phase && !sheet.unconscious && !sheet.asPhaseBegan;
  const dazedBefore = dazedSteps(sheet, run.undazed);
  if (remembers) sheet.asPhaseBegan = dazedBefore;
  const value = rule(run);
  const isUnchanged = !sheet.unconscious && sum(dazedBefore) === sum(dazedSteps(sheet, run.undazed));
  if (remembers && isUnchanged) sheet.asPhaseBegan = undefined;
  // Being brought round is a result too, so it counts from the next phase.
  if (run.phase && !canAct(who.sheet) && !sheet.unconscious) {
    sheet.comingRound = true;
    changeMember(scene, id, { done: scene.read('fight')?.stage });
  }
  scene.apply(who, run);
  return value;
}

const USES_OFFERED = 3;

/** A use is one of a power's modes. Returns the use that was typed, or else the one chosen with a button. */
export function chosenUse(scene: AlternityScene, typed: string | undefined): string | undefined {
  return typed ?? kindsOn(scene.reactionsOf(scene.actor), 'use').at(-1);
}

export function offerUses(scene: AlternityScene, names: readonly string[], success: boolean): void {
  for (const kind of names.slice(0, USES_OFFERED))
    scene.offer(scene.actor, { label: capital(kind), kind, on: 'use', could: success ? 'improve' : 'nothing' });
}
