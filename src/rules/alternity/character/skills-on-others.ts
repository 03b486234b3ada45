// Skills that are used on another character: those that the target resists, a taunt, and assisting.

import { RESISTED_BY } from '#rules/alternity/book-skills';
import { HELPED, putEffect, TAUNTED } from '#rules/alternity/effects';
import { heldSkill } from '#rules/alternity/held-skills';
import { openScene } from '#rules/alternity/run';
import { type AlternityScene, type Character, editionOf, runOn } from '#rules/alternity/scene';
import type { Edition } from '#rules/alternity/settings';
import type { Sheet } from '#rules/alternity/sheet';
import { type Ability, sameSkill, standardOf } from '#rules/alternity/skills';
import { DEGREES, type Degree, strengthOf } from '#rules/alternity/steps';
import { trained } from '#rules/combat';
import { isHidden } from '#rules/state';
import { Refusal } from '#text';

/** The steps that an assistant gives, by degree from Critical Failure to Amazing. */
const HELP_STEPS = [2, 1, -1, -2, -3];

/** Rolls one actor's check, and returns its degree. */
export type Roll = (id: number) => Degree;

export function resistedBy(skill: string, edition: Edition): Ability | undefined {
  const { name, broad } = standardOf(skill);
  const isListed = (ability: keyof typeof RESISTED_BY): boolean =>
    RESISTED_BY[ability].some((listed) => listed === broad || sameSkill(listed, name));
  return edition === 'aaa' ? (['intelligence', 'will'] as const).find(isListed) : undefined;
}

export function isTaunt(skill: string | undefined, edition: Edition): boolean {
  return edition === 'aaa' && skill !== undefined && sameSkill(skill, 'taunt');
}

export function helpSteps(degree: Degree): number {
  return HELP_STEPS[DEGREES.indexOf(degree)] ?? 0;
}

/** A skill that the book lacks stands for itself. */
export function broadSkillOf(skill: string): string {
  return standardOf(skill).broad ?? skill;
}

/** A refusal would tell whether a secret taunt had worked. So after one, taunts stay secret and are never refused. */
function requireTauntable({ secret }: AlternityScene, { name, sheet }: Character): void {
  if (sheet.tauntedInSecret && !secret)
    throw new Refusal(`Only the GM knows whether a secret taunt has worked on ${name} in this scene. Add secret:true.`);
  if (sheet.wasTaunted && !sheet.tauntedInSecret)
    throw new Refusal(`A taunt has worked on ${name} in this scene, and no other will. Try something else.`);
}

/** Once one of a group is seen to succeed, the rest do not try. */
export function taunt(scene: AlternityScene, target: Character, roll: Roll): void {
  requireTauntable(scene, target);
  for (const who of scene.actors) {
    const { wasTaunted } = scene.character(target.id).sheet;
    if (wasTaunted && !scene.secret) scene.leaveOut([who]);
    else {
      const steps = strengthOf(roll(who.id));
      if (steps === 0 || wasTaunted) continue;
      runOn(scene, target.id, (run) => {
        run.sheet.wasTaunted = true;
        putEffect(run, { ...TAUNTED, steps, scene: true, covert: scene.secret || undefined }, true);
      });
    }
  }
  // Players cannot name a hidden NPC, so they would never meet the refusal.
  if (!scene.secret || isHidden(target)) return;
  runOn(scene, target.id, ({ sheet }) => {
    sheet.tauntedInSecret = true;
    openScene(sheet, {});
  });
}

export function assist(scene: AlternityScene, target: Character, skill: string, roll: Roll): void {
  const on = broadSkillOf(skill);
  const edition = editionOf(scene);
  const advice = 'An assistant needs at least the broad skill.';
  const holds = (sheet: Sheet): boolean => [on, skill].some((name) => heldSkill(sheet, name, edition));
  const assistants = trained(scene, on, holds, advice);
  const early = assistants.find(({ id }) => target.sheet.effects.some(({ by }) => by === id));
  if (early)
    throw new Refusal(`${early.name} is helping ${target.name} already. Wait for ${target.name} to use that help.`);
  const fight = scene.read('fight');
  const lasts = fight ? { lastRound: fight.round } : { scene: true };
  for (const { id } of assistants) {
    const help = { ...HELPED, by: id, on, steps: helpSteps(roll(id)), covert: scene.secret || undefined, ...lasts };
    runOn(scene, target.id, (run) => putEffect(run, help));
  }
}
