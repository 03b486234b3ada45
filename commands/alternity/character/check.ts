import type { Medicine } from '../../../src/rules/alternity/character/healing.ts';
import { medicineOf } from '../../../src/rules/alternity/character/healing.ts';
import { ableToCheck, checkable, checkSkill, TREATED } from '../../../src/rules/alternity/character/skill-check.ts';
import { mayTry } from '../../../src/rules/alternity/check.ts';
import { heldSkill } from '../../../src/rules/alternity/held-skills.ts';
import type { Alternity, AlternityScene } from '../../../src/rules/alternity/scene.ts';
import type { Sheet } from '../../../src/rules/alternity/sheet.ts';
import { canAct } from '../../../src/rules/alternity/sheet.ts';
import {
  ABILITIES,
  abilityName,
  abilityNamed,
  listedSkill,
  STANDARD_SKILLS,
} from '../../../src/rules/alternity/skills.ts';
import { strengthOf } from '../../../src/rules/alternity/steps.ts';
import { noteAnswered } from '../../../src/rules/asking.ts';
import { actors, namedOrCurrentCharacter, type Seen } from '../../../src/table/index.ts';
import type { Named } from '../../../src/text/names.ts';
import { askCommand, askOption } from '../../character/ask.ts';
import { aimCheck, checkName, groupHeadline, tending } from '../../lib/checks.ts';
import { choice, groupRollOptions } from '../../lib/options.ts';
import { plain } from '../../lib/suggestions.ts';
import type { Headline } from '../../lib/verb-cards.ts';
import { actorsEvents, onTargets } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { checkedSkill, checkTarget, score, takesTurn, VERBS } from '../../lib/verbs.ts';
import { headlineOf } from '../narration.ts';
import { steps } from '../options.ts';
import type { AlternityCaller } from '../types.ts';

/** What the GM's request for a roll, and `/odds`, take too. */
export const checkOptions = {
  skill: checkedSkill,
  steps,
  target: checkTarget,
  use: choice('What first aid or treatment restores', TREATED),
};

/** The sheet's own skills come first, and then medicine. */
export function skillsToCheck(sheet: Sheet): Named[] {
  const others = STANDARD_SKILLS.filter(({ name }) => !heldSkill(sheet, name) && mayTry(sheet, name));
  return [
    ...checkable(sheet),
    ...others.filter(({ name }) => medicineOf(name)),
    ...others.filter(({ name }) => !medicineOf(name)),
  ];
}

export function suggestSkills(caller: AlternityCaller): Named[] {
  const [who, another] = caller.call.options.ask === undefined && namedOrCurrentCharacter(caller) ? actors(caller) : [];
  return who && !another ? skillsToCheck(who.sheet) : [...STANDARD_SKILLS, ...plain(...ABILITIES.map(abilityName))];
}

function headline(view: Seen<Alternity, { skill?: string }>): Headline {
  const checks = actorsEvents(view)
    .filter((event) => event.type === 'check')
    .filter(({ kind }) => kind === 'plain');
  // A feat that stands in for a skill is told under the name that was asked for.
  const skill =
    view.choices.skill &&
    ((abilityNamed(checks[0]?.skill ?? '') && listedSkill(view.choices.skill)?.name) || checks[0]?.skill);
  if (checks.length > 1)
    return groupHeadline(
      checks.map(({ degree }) => strengthOf(degree) > 0),
      skill,
    );
  return headlineOf(view.own.events, 'plain', `${checkName(view.own.character, skill)}${onTargets(view)}`);
}

function medicineGiven({ skill, target }: { skill?: string; target?: string }): Medicine | undefined {
  return target === undefined ? undefined : medicineOf(skill);
}

export const checkCommand = verbCommand({
  ...VERBS.check,
  examples: ['/check skill:Sneak steps:1', '/check score:12', '/check ask:the party skill:Perception'],
  options: { ...checkOptions, score, ask: askOption, turn: takesTurn, ...groupRollOptions },
  suggest: { skill: suggestSkills },
  aim: aimCheck,
  isTurn: (choices, asked) => !asked && (choices.turn === true || medicineGiven(choices)?.stun !== undefined),
  resolve(scene: AlternityScene, { choices, asked }) {
    noteAnswered(scene, asked);
    checkSkill(scene, choices);
  },
  headline,
  witnessed: tending,
  chosen: ({ use }) => [use && `treats ${use}`],
  showsHealth: ({ choices }) => medicineGiven(choices) !== undefined,
  repeatable: (view) =>
    canAct(view.own.character.sheet) && !(medicineGiven(view.choices) && headline(view).tone === 'success'),
  again: (_, { options }) => options,
  noNextSteps: true,
});

export const ask = askCommand<Alternity>(checkOptions, ableToCheck);
