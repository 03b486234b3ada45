import { medicineOf, requireTreatable, treat } from '../../../src/rules/alternity/character/healing.ts';
import type { CheckSpec } from '../../../src/rules/alternity/check.ts';
import { plainCheck, plainCheckSpec, skillCheckSpec, WILL_SKILLS } from '../../../src/rules/alternity/check.ts';
import { chosenUse, offerUses } from '../../../src/rules/alternity/chosen-use.ts';
import type { Alternity, AlternityScene } from '../../../src/rules/alternity/scene.ts';
import { runOn } from '../../../src/rules/alternity/scene.ts';
import type { Sheet } from '../../../src/rules/alternity/sheet.ts';
import { canAct, isDead } from '../../../src/rules/alternity/sheet.ts';
import {
  ABILITIES,
  abilityName,
  abilityNamed,
  STANDARD_SKILLS,
  sameSkill,
} from '../../../src/rules/alternity/skills.ts';
import { strengthOf } from '../../../src/rules/alternity/steps.ts';
import { able, living } from '../../../src/rules/combat.ts';
import { actors, type Seen } from '../../../src/table/index.ts';
import { lookUp } from '../../../src/text/lookup.ts';
import type { Named } from '../../../src/text/names.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import { aimCheck, checkName, groupHeadline } from '../../lib/checks.ts';
import { choice, groupRollOptions, text } from '../../lib/options.ts';
import { forActors, plain, targets } from '../../lib/suggestions.ts';
import type { Headline } from '../../lib/verb-cards.ts';
import { actorsEvents, onTargets } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { checkedSkill, score, VERBS } from '../../lib/verbs.ts';
import { headlineOf } from '../narration.ts';
import { steps } from '../options.ts';
import type { AlternityCaller } from '../types.ts';

const TREATED = ['stun', 'wounds'] as const;

function checkable(sheet: Sheet): Named[] {
  const helpers = sheet.running.filter(({ gives }) => gives?.score);
  return [...sheet.skills, ...helpers, ...plain(...ABILITIES.map(abilityName), ...Object.values(WILL_SKILLS))];
}

function trialOf(sheet: Sheet, typed: string): CheckSpec {
  const known = abilityNamed(typed) || STANDARD_SKILLS.some(({ name }) => sameSkill(name, typed)) || /[-:]/.test(typed);
  const search = {
    what: 'skill or ability on the sheet',
    advice: 'Add it with /skill, or give score:.',
    otherwise: STANDARD_SKILLS,
  };
  return skillCheckSpec(sheet, 'plain', known ? typed : lookUp(checkable(sheet), typed, search).name);
}

function headline(view: Seen<Alternity, { skill?: string }>): Headline {
  const checks = actorsEvents(view)
    .filter((event) => event.type === 'check')
    .filter(({ kind }) => kind === 'plain');
  // A feat that stands in for a skill is told under the name that was asked for.
  const asked = STANDARD_SKILLS.find(({ name }) => sameSkill(name, view.choices.skill ?? ''))?.name;
  const skill = view.choices.skill && ((checks[0]?.skill?.endsWith(' feat') && asked) || checks[0]?.skill);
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
    target: text('The patient of first aid, treatment or surgery, or whom a social skill is used on'),
    use: choice('What first aid or treatment restores', TREATED),
    ...groupRollOptions,
  },
  suggest: {
    ...forActors,
    target: targets,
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
  resolve(scene: AlternityScene, { choices }) {
    const [target] = living(scene, 'targets', isDead);
    const actors = able(scene, canAct);
    const attempts = actors.map((who) => {
      const trial =
        choices.skill === undefined ? plainCheckSpec(choices.score ?? 0) : trialOf(who.sheet, choices.skill);
      const medicine = medicineOf(trial.counts?.[0] ?? '');
      const patient = target ?? (scene.aimsAtSelf ? who : undefined);
      if (choices.use && !medicine?.stun) throw new Refusal('use: is for first aid and treatment. Leave it out.');
      if (medicine && patient) requireTreatable(patient, target ? actors : [who], medicine);
      return { id: who.id, trial, medicine, patient: patient?.id };
    });
    for (const { id, trial, medicine, patient } of attempts) {
      const { degree } = runOn(scene, id, (run) => plainCheck(run, { ...trial, target: target?.id }, choices.steps));
      if (!medicine || patient === undefined) continue;
      const chosen = chosenUse(scene, choices.use);
      runOn(scene, patient, (run) =>
        treat(
          run,
          medicine,
          degree,
          TREATED.find((track) => track === chosen),
        ),
      );
      if (medicine.stun && !chosen) offerUses(scene, TREATED, strengthOf(degree) > 0);
    }
  },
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
