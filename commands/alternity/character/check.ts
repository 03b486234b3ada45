import { medicineOf } from '../../../src/rules/alternity/character/healing.ts';
import { checkable, checkSkill, TREATED } from '../../../src/rules/alternity/character/skill-check.ts';
import type { Alternity, AlternityScene } from '../../../src/rules/alternity/scene.ts';
import { canAct } from '../../../src/rules/alternity/sheet.ts';
import { abilityNamed, STANDARD_SKILLS, sameSkill } from '../../../src/rules/alternity/skills.ts';
import { strengthOf } from '../../../src/rules/alternity/steps.ts';
import { actors, type Seen, suggesting } from '../../../src/table/index.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import { aimCheck, checkName, groupHeadline } from '../../lib/checks.ts';
import { choice, groupRollOptions, text } from '../../lib/options.ts';
import { targets } from '../../lib/suggestions.ts';
import type { Headline } from '../../lib/verb-cards.ts';
import { actorsEvents, onTargets } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { checkedSkill, score, VERBS } from '../../lib/verbs.ts';
import { headlineOf } from '../narration.ts';
import { steps } from '../options.ts';
import type { AlternityCaller } from '../types.ts';

function headline(view: Seen<Alternity, { skill?: string }>): Headline {
  const checks = actorsEvents(view)
    .filter((event) => event.type === 'check')
    .filter(({ kind }) => kind === 'plain');
  // A feat that stands in for a skill is told under the name that was asked for.
  const asked = STANDARD_SKILLS.find(({ name }) => sameSkill(name, view.choices.skill ?? ''))?.name;
  const skill =
    view.choices.skill &&
    ((!abilityNamed(view.choices.skill) && abilityNamed(checks[0]?.skill ?? '') && asked) || checks[0]?.skill);
  if (checks.length > 1)
    return groupHeadline(
      checks.map(({ degree }) => strengthOf(degree) > 0),
      skill,
    );
  return headlineOf(view.own.events, 'plain', `${checkName(view.own.character, skill)}${onTargets(view)}`);
}

export const checkCommand = verbCommand({
  ...VERBS.check,
  examples: ['/check score:12 steps:1', '/check skill:Awareness-perception', '/check skill:First aid target:Guard'],
  options: {
    score,
    skill: checkedSkill,
    steps,
    target: suggesting(
      text('The patient of first aid, treatment or surgery, or whom a social skill is used on'),
      targets,
    ),
    use: choice('What first aid or treatment restores', TREATED),
    ...groupRollOptions,
  },
  suggest: {
    skill: (caller: AlternityCaller) => [
      ...actors(caller)
        .slice(0, 1)
        .flatMap(({ sheet }) => checkable(sheet)),
      ...STANDARD_SKILLS,
    ],
  },
  aim(caller: AlternityCaller, choices) {
    const aim = aimCheck(caller, choices);
    if ((choices.target || choices.use) && !choices.skill)
      throw new Refusal('target: and use: go with skill:. Add it, or leave them out.');
    if ((aim.targetIds?.length ?? 0) > 1) throw new Refusal('A check has one target at most. Name one.');
    return aim;
  },
  resolve: (scene: AlternityScene, { choices }) => checkSkill(scene, choices),
  headline,
  witnessed: (view, target) =>
    view.changes.some(({ events }) => events.length > 0)
      ? { title: `${view.actor?.name ?? 'Someone'} tends ${target}`, tone: 'info' }
      : undefined,
  showsHealth: ({ choices }) => medicineOf(choices.skill ?? '') !== undefined,
  repeatable: ({ own }) => canAct(own.character.sheet),
  again: (_, { options }) => options,
  noNextSteps: true,
});
