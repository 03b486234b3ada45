import { noteAnswered } from '../../../src/rules/asking.ts';
import { ATTRIBUTES, attributeName } from '../../../src/rules/torg/attributes.ts';
import { mayTry, ownSkill } from '../../../src/rules/torg/character/skills.ts';
import { ableToCheck, checkable, checkSkill, isHealingSkill } from '../../../src/rules/torg/checks/skill-check.ts';
import { HIGHEST_VALUE } from '../../../src/rules/torg/power.ts';
import type { Torg, TorgScene } from '../../../src/rules/torg/scene.ts';
import type { Sheet } from '../../../src/rules/torg/sheet.ts';
import { isUnconscious } from '../../../src/rules/torg/sheet.ts';
import type { Seen } from '../../../src/table/index.ts';
import { actors, namedOrCurrentCharacter } from '../../../src/table/index.ts';
import type { Named } from '../../../src/text/names.ts';
import { askCommand, askOption } from '../../character/ask.ts';
import { aimCheck, checkName, groupHeadline, tending } from '../../lib/checks.ts';
import { flag, groupRollOptions, whole } from '../../lib/options.ts';
import { plain } from '../../lib/suggestions.ts';
import type { Headline } from '../../lib/verb-cards.ts';
import { actorsEvents, onTargets } from '../../lib/verb-cards.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { checkedSkill, checkTarget, score, takesTurn, VERBS } from '../../lib/verbs.ts';
import { andKnockout } from '../narration.ts';
import { actions, dnModifier } from '../options.ts';
import type { TorgCaller } from '../types.ts';
import { standardSkills } from './gear.ts';

export const difficulty = whole('The DN to reach', 0, HIGHEST_VALUE);

/** What the GM's request for a roll, and `/odds`, take too. */
export const checkOptions = {
  skill: checkedSkill,
  difficulty,
  'dn-modifier': dnModifier,
  target: checkTarget,
  unskilled: flag('Unskilled, so a 20 does not roll again'),
};

/** The sheet's own skills come first. */
export function skillsToCheck(sheet: Sheet): Named[] {
  return [...checkable(sheet), ...standardSkills.filter(({ name }) => !ownSkill(sheet, name) && mayTry(sheet, name))];
}

export function suggestSkills(caller: TorgCaller): Named[] {
  const [who, another] = caller.call.options.ask === undefined && namedOrCurrentCharacter(caller) ? actors(caller) : [];
  return who && !another ? skillsToCheck(who.sheet) : [...standardSkills, ...plain(...ATTRIBUTES.map(attributeName))];
}

function headline(view: Seen<Torg, { skill?: string }>): Headline {
  const checks = actorsEvents(view)
    .filter((event) => event.type === 'check')
    .filter(({ kind }) => kind === 'plain' || kind === 'healing');
  const skill = view.choices.skill && checks[0]?.skill?.[0]?.label;
  if (checks.length > 1)
    return groupHeadline(
      checks.map(({ success }) => success),
      skill,
    );
  const [made] = checks;
  const check = `${checkName(view.own.character, skill)}${onTargets(view)}`;
  if (made?.success === undefined) return { title: `A total of ${made?.total}: ${check}`, tone: 'info' };
  if (!made.success) return { title: `Failure: ${check}`, tone: 'failure' };
  return { title: `${made.veiled ? 'Success' : `${made.level} success`}: ${check}`, tone: 'success' };
}

function isFirstAid({ skill, target }: { skill?: string; target?: string }): boolean {
  return target !== undefined && isHealingSkill(skill);
}

export const checkCommand = verbCommand({
  ...VERBS.check,
  examples: [
    '/check skill:stealth difficulty:12',
    '/check score:12 difficulty:10',
    '/check ask:the party skill:find difficulty:10',
  ],
  options: {
    ...checkOptions,
    score,
    ask: askOption,
    turn: takesTurn,
    actions,
    ...groupRollOptions,
  },
  suggest: { skill: suggestSkills },
  aim: aimCheck,
  isTurn: (choices, asked) => !asked && (choices.turn === true || isFirstAid(choices)),
  resolve(scene: TorgScene, { choices, asked }) {
    noteAnswered(scene, asked);
    const turn = choices.turn || (!asked && isFirstAid(choices) && scene.read('fight') !== null);
    checkSkill(scene, { ...choices, turn, modifier: choices['dn-modifier'] });
  },
  headline: (view) => andKnockout(headline(view), view.own.events),
  witnessed: tending,
  chosen: ({ difficulty, unskilled }) => [difficulty !== undefined && `DN ${difficulty}`, unskilled && 'unskilled'],
  showsHealth: ({ choices }) => isFirstAid(choices),
  repeatable: (view) => !isUnconscious(view.own.character.sheet) && !isFirstAid(view.choices),
  again: (_, { options }) => options,
  noNextSteps: true,
});

export const ask = askCommand<Torg>(checkOptions, ableToCheck);
