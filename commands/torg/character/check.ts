import { askCommand, askOption } from '#commands/character/ask';
import { aimCheck, checkName, groupHeadline, loneChecker, tending } from '#commands/lib/checks';
import { COMMANDS } from '#commands/lib/declarations';
import { flag, groupRollOptions, whole } from '#commands/lib/options';
import { plain } from '#commands/lib/suggestions';
import { actorsEvents, type Headline, onTargets } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { checkTarget, score, checkedSkill as skill, takesTurn } from '#commands/lib/verbs';
import { andKnockout } from '#commands/torg/narration';
import { actions, dnModifier } from '#commands/torg/options';
import { noteAnswered } from '#rules/asking';
import { ATTRIBUTES } from '#rules/torg/attributes';
import { mayTry, ownSkill } from '#rules/torg/character/skills';
import { HIGHEST_VALUE } from '#rules/torg/power';
import { checksIn } from '#rules/torg/roll';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { isUnconscious, type Sheet } from '#rules/torg/sheet';
import { ableToCheck, checkable, checkSkill, healingSkillNamed } from '#rules/torg/skill-check';
import type { Caller, Seen } from '#table';
import { capital, type Named } from '#text';
import { standardSkills } from './gear.ts';

export const difficulty = whole('The DN to reach', 0, HIGHEST_VALUE);
const unskilled = flag('Unskilled, so a 20 does not roll again');

export const checkOptions = { skill, difficulty, 'dn-modifier': dnModifier, target: checkTarget, unskilled };
export const turnOptions = { turn: takesTurn, actions };

export function skillsToCheck(sheet: Sheet): Named[] {
  return [...checkable(sheet), ...standardSkills.filter(({ name }) => !ownSkill(sheet, name) && mayTry(sheet, name))];
}

export function suggestSkills(caller: Caller<Torg>): Named[] {
  const who = loneChecker(caller);
  return who ? skillsToCheck(who.sheet) : [...standardSkills, ...plain(...ATTRIBUTES.map(capital))];
}

function headline(view: Seen<Torg, { skill?: string }>): Headline {
  const checks = checksIn(actorsEvents(view), 'plain', 'healing');
  const skill = view.choices.skill && checks[0]?.skill?.[0]?.label;
  const successes = checks.map(({ success }) => success);
  if (checks.length > 1) return groupHeadline(successes, skill);
  const [made] = checks;
  const check = `${checkName(view.own.character, skill)}${onTargets(view)}`;
  if (made?.success === undefined) return { title: `A total of ${made?.total}: ${check}`, tone: 'info' };
  if (!made.success) return { title: `Failure: ${check}`, tone: 'failure' };
  return { title: `${made.veiled ? 'Success' : `${made.level} success`}: ${check}`, tone: 'success' };
}

function isFirstAid({ skill, target }: { skill?: string; target?: string }): boolean {
  return target !== undefined && healingSkillNamed(skill) !== undefined;
}

export const checkCommand = verbCommand({
  ...COMMANDS.check,
  examples: [
    '/check skill:stealth difficulty:12',
    '/check score:12 difficulty:10',
    '/check ask:the party skill:find difficulty:10',
  ],
  options: { ...checkOptions, score, ask: askOption, ...turnOptions, ...groupRollOptions },
  suggest: { skill: suggestSkills },
  aim: aimCheck,
  isTurn: (choices, asked) => !asked && (choices.turn === true || isFirstAid(choices)),
  resolve(scene: TorgScene, { choices, asked }) {
    noteAnswered(scene, asked);
    const turn = choices.turn || (!asked && isFirstAid(choices) && scene.read('fight') !== null);
    const { skill, score, unskilled, difficulty, 'dn-modifier': modifier, actions } = choices;
    checkSkill(scene, { skill, score, unskilled, difficulty, modifier, turn, actions });
  },
  headline: (view) => andKnockout(headline(view), view.own.events),
  witnessed: tending,
  chosen: ({ difficulty, unskilled }) => [difficulty !== undefined && `DN ${difficulty}`, unskilled && 'unskilled'],
  showsHealth: ({ choices }) => isFirstAid(choices),
  repeatable: (view) => !isUnconscious(view.own.character.sheet) && !isFirstAid(view.choices),
  repeats: true,
  noNextSteps: true,
});

export const ask = askCommand<Torg>(checkOptions, ableToCheck);
