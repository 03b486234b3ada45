import { headlineOf } from '#commands/alternity/narration';
import { abilityNames, steps } from '#commands/alternity/options';
import type { AlternityCaller } from '#commands/alternity/types';
import { askCommand, askOption } from '#commands/character/ask';
import { aimCheck, checkName, groupHeadline, loneChecker, tending } from '#commands/lib/checks';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, groupRollOptions } from '#commands/lib/options';
import { actorsEvents, type Headline, onTargets } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { checkedSkill, checkTarget, score, takesTurn } from '#commands/lib/verbs';
import { type Medicine, medicineOf } from '#rules/alternity/character/healing';
import { ableToCheck, checkable, checkSkill, TREATED } from '#rules/alternity/character/skill-check';
import { mayTry } from '#rules/alternity/check';
import { heldSkill } from '#rules/alternity/held-skills';
import type { Alternity, AlternityScene } from '#rules/alternity/scene';
import { canAct, type Sheet } from '#rules/alternity/sheet';
import { abilityNamed, listedSkill, STANDARD_SKILLS } from '#rules/alternity/skills';
import { strengthOf } from '#rules/alternity/steps';
import { noteAnswered } from '#rules/asking';
import { putFirst, type Seen } from '#table';
import type { Named } from '#text/names';

export const checkOptions = {
  skill: checkedSkill,
  steps,
  target: checkTarget,
  use: choice('What first aid or treatment restores', TREATED),
};

/** Lists the sheet's skills first. Untrained skills follow, with the medical ones at the front. */
export function skillsToCheck(sheet: Sheet): Named[] {
  const others = STANDARD_SKILLS.filter(({ name }) => !heldSkill(sheet, name) && mayTry(sheet, name));
  return [...checkable(sheet), ...putFirst(others, ({ name }) => medicineOf(name))];
}

export function suggestSkills(caller: AlternityCaller): Named[] {
  const who = loneChecker(caller);
  return who ? skillsToCheck(who.sheet) : [...STANDARD_SKILLS, ...abilityNames];
}

function headline(view: Seen<Alternity, { skill?: string }>): Headline {
  const checks = actorsEvents(view)
    .filter((event) => event.type === 'check')
    .filter(({ kind }) => kind === 'plain');
  const rolled = checks[0]?.skill;
  const typed = view.choices.skill;
  // When an ability is rolled in place of a skill, the title still names the skill that was asked for.
  const standsInFor = typed && abilityNamed(rolled ?? '') && listedSkill(typed)?.name;
  const skill = typed && (standsInFor || rolled);
  const successes = checks.map(({ degree }) => strengthOf(degree) > 0);
  if (checks.length > 1) return groupHeadline(successes, skill);
  return headlineOf(view.own.events, 'plain', `${checkName(view.own.character, skill)}${onTargets(view)}`);
}

function medicineGiven({ skill, target }: { skill?: string; target?: string }): Medicine | undefined {
  return target === undefined ? undefined : medicineOf(skill);
}

export const checkCommand = verbCommand({
  ...COMMANDS.check,
  examples: ['/check skill:Sneak steps:1', '/check score:12', '/check ask:the party skill:Perception'],
  options: { ...checkOptions, score, ask: askOption, turn: takesTurn, ...groupRollOptions },
  suggest: { skill: suggestSkills },
  aim: aimCheck,
  isTurn: (choices, asked) => !asked && (choices.turn === true || medicineGiven(choices)?.stun !== undefined),
  resolve(scene: AlternityScene, { choices: { skill, score, steps, use }, asked }) {
    noteAnswered(scene, asked);
    checkSkill(scene, { skill, score, steps, use });
  },
  headline,
  witnessed: tending,
  chosen: ({ use }) => [use && `treats ${use}`],
  showsHealth: ({ choices }) => medicineGiven(choices) !== undefined,
  repeatable: (view) =>
    canAct(view.own.character.sheet) && !(medicineGiven(view.choices) && headline(view).tone === 'success'),
  repeats: true,
  noNextSteps: true,
});

export const ask = askCommand<Alternity>(checkOptions, ableToCheck);
